//! A game in words, for a screen reader: its cells, what happens in it, and answers to the player's keys.
//!
//! Like the scene, it knows only views. It does nothing unless the screen is mirrored.

mod cells;
mod changes;
mod finding;
mod places;
#[cfg(test)]
mod tests;
mod things;

use std::rc::Rc;
use std::sync::Arc;

use self::things::Namer;
use super::ui::{BoardInWords, Ui};
use crate::level::Presentation;
use crate::model::{Action, Board, Cell, Millis, Question};
use crate::room::View;
use crate::scene::{GameScene, Grid, Prose, Rect};
use crate::text::{Language, Text};
use crate::theme::Theme;

/// The player is told when this many seconds are left.
const WARNINGS: [u32; 3] = [10, 30, 60];

/// What the player can ask by a key.
#[derive(Clone, Copy)]
enum Query {
    Moves,
    Around,
    Board,
    Figures,
    NextLead,
    LastMove,
}

const QUERY_KEYS: [(&str, Query); 6] = [
    ("l", Query::Moves),
    ("o", Query::Around),
    ("b", Query::Board),
    ("i", Query::Figures),
    ("j", Query::NextLead),
    ("g", Query::LastMove),
];

#[derive(Default)]
pub struct Narrator {
    /// What is to be said with the next picture.
    queue: Vec<String>,
    told: Told,
    is_introduced: bool,
    /// Whether all that has been said is to be wiped.
    must_forget: bool,
    /// From a restart until the board can be reached again.
    is_restarting: bool,
    /// Whether a move has been made since the player was told whose turn it is.
    owes_turn: bool,
    /// The cells are named again only when something about them has changed.
    cells: Option<(Picture, Rc<BoardInWords>)>,
}

/// The last that the player heard of each thing that stays true for a while.
#[derive(Default)]
struct Told {
    standing: String,
    prompt: Option<String>,
    goal: Option<Text>,
    message: Option<(Text, Millis)>,
    /// With the number of its view, since two in a row may be the same.
    question: Option<(Question, usize)>,
    /// With whether its face shows, which for a covered tile may be known only later.
    selected: Option<(Cell, bool)>,
    hint: Option<Action>,
    warning: Option<u32>,
    is_over: bool,
}

/// All that the names of the cells depend on.
#[derive(PartialEq)]
struct Picture {
    board: Board,
    number: usize,
    is_over: bool,
    pointed_out: (Option<Cell>, Option<Action>, Vec<Cell>, Vec<Cell>),
    area: Rect,
    language: Language,
    theme: *const Theme,
}

impl Narrator {
    pub fn say(&mut self, sentence: &str, ui: &Ui) {
        self.queue.extend(ui.is_mirrored().then(|| sentence.to_owned()));
    }

    /// The screen now has another game, or is in other hands. Nothing of the last one stays to be read.
    pub fn restart(&mut self) {
        *self = Self {
            must_forget: true,
            is_restarting: true,
            is_introduced: self.is_introduced,
            told: Told { goal: self.told.goal.take(), ..Told::default() },
            ..Self::default()
        };
    }

    /// Tells what has led from one view to the next.
    pub fn follow(&mut self, ui: &Ui, level: &Presentation, before: &View, after: &View) {
        if ui.is_mirrored() && !self.is_restarting {
            self.queue.extend(Namer::new(&ui.canvas, level, after, None).changes_since(before));
            self.owes_turn |= before.moves != after.moves;
        }
    }

    /// Says what is new in `scene`. `prompt` is what the screen is waiting for, if not a plain move.
    pub fn narrate(&mut self, ui: &mut Ui, scene: &GameScene, prompt: Option<String>) {
        if !ui.is_mirrored() {
            return;
        }
        if std::mem::take(&mut self.must_forget) {
            ui.forget_announcements();
        }
        let namer = Namer::new(&ui.canvas, scene.level, scene.view, scene.pointers.selected);
        if !ui.inert && std::mem::take(&mut self.is_restarting) {
            self.recall_last_move(&namer);
        }
        self.tell_of_script(&namer);
        self.tell_of_pointers(&namer, scene);
        self.tell_standing(&namer, scene);
        // A prompt may count the seconds.
        let gist = prompt.as_ref().map(|prompt| prompt.replace(|c: char| c.is_ascii_digit(), ""));
        if is_new(&mut self.told.prompt, gist) {
            self.queue.extend(prompt);
        }
        self.queue.drain(..).for_each(|sentence| ui.announce(sentence));
    }

    /// Gives the mirror the board's cells. With no `cursor` they can only be read.
    pub fn mirror_board(&mut self, ui: &mut Ui, scene: &GameScene, grid: &Grid, cursor: Option<Cell>) {
        if !ui.is_mirrored() || ui.inert {
            return;
        }
        let (view, pointers) = (scene.view, scene.pointers);
        let picture = Picture {
            board: view.board.clone(),
            number: view.number,
            is_over: view.is_over(),
            pointed_out: (
                pointers.selected,
                pointers.hint,
                pointers.targets.clone(),
                pointers.movable.clone(),
            ),
            area: grid.area,
            language: ui.canvas.language,
            theme: Arc::as_ptr(&ui.canvas.theme),
        };
        self.cells.take_if(|(known, _)| *known != picture);
        let (_, cells) = self.cells.get_or_insert_with(|| {
            let rows = Namer::new(&ui.canvas, scene.level, view, pointers.selected).rows(grid, pointers);
            (picture, Rc::new(BoardInWords { rows }))
        });
        if cursor.is_some() && !std::mem::replace(&mut self.is_introduced, true) {
            let topology = view.board.topology();
            if topology.has_full_squares() {
                ui.announce(ui.fill("spoken.size", &[&topology.rows_each(), &topology.cols()]));
            }
            ui.announce(ui.text("spoken.ask_for_keys"));
        }
        if cursor.is_some() {
            ui.canvas.transcribe(&ui.text(help(view)), grid.area, Prose::Figure, 0.0);
        }
        ui.mirror_board(cells.clone(), cursor.map(|cell| (cell, grid.rect(cell))));
    }

    /// Answers a key that asks about the game. Returns the cell to which it sends the cursor, if any.
    pub fn answer(&self, ui: &mut Ui, scene: &GameScene, grid: &Grid, cursor: Cell) -> Option<Cell> {
        let (_, query) = QUERY_KEYS.into_iter().find(|(letter, _)| ui.is_mirrored() && ui.typed(letter))?;
        let (pointers, language) = (scene.pointers, ui.canvas.language);
        let namer = Namer::new(&ui.canvas, scene.level, scene.view, pointers.selected);
        let sentences = match query {
            Query::Moves | Query::NextLead if pointers.is_choosing => vec![language.say("choice.prompt")],
            Query::Moves => vec![namer.moves(pointers, cursor)],
            Query::Around => vec![namer.around(grid, cursor)],
            Query::Board => namer.whole_board(grid),
            Query::Figures => {
                [scene.figures_in_words(language), vec![language.say(help(scene.view))]].concat()
            }
            Query::NextLead => match next_stop(&namer, grid, &namer.leads(pointers, cursor), cursor) {
                Some(next) => return Some(next),
                None => vec![namer.moves(pointers, cursor)],
            },
            Query::LastMove => {
                let end = Vec::from_iter(pointers.last_move.and_then(|action| action.cells().pop()));
                match next_stop(&namer, grid, &end, cursor) {
                    Some(next) => return Some(next),
                    None => vec![last_move(&namer).unwrap_or_else(|| language.say("spoken.no_last_move"))],
                }
            }
        };
        sentences.into_iter().for_each(|sentence| ui.announce(sentence));
        None
    }

    /// Whoever takes the device has not heard the others' moves.
    fn recall_last_move(&mut self, namer: &Namer) {
        if !namer.view.turn.is_solo() {
            self.queue.extend(last_move(namer));
            self.owes_turn = true;
        }
    }

    /// The goal, a message and a question.
    fn tell_of_script(&mut self, namer: &Namer) {
        let (view, language) = (namer.view, namer.language);
        let goal = view.hud.goal.as_ref().unwrap_or(&namer.level.description);
        if self.told.goal.as_ref() != Some(goal) {
            self.queue.push(self.told.goal.insert(goal.clone()).get(language).into());
        }
        if self.told.message != view.hud.message {
            self.told.message.clone_from(&view.hud.message);
            self.queue.extend(view.message().map(|(message, _)| message.get(language).into()));
        }
        let asked = view.question.clone().map(|question| (question, view.number));
        if is_new(&mut self.told.question, asked)
            && let Some(question) = &view.question
        {
            let picture = question
                .picture
                .as_ref()
                .map(|picture| namer.picture(picture))
                .filter(|name| !name.is_empty());
            self.queue.extend(picture.map(|name| language.fill("spoken.picture", &[&name])));
            self.queue.push(question.text.get(language).into());
            if !question.is_page() {
                let numbered = (1..).zip(&question.choices).map(|(number, choice): (u8, _)| {
                    language.fill("spoken.figure", &[&number, &choice.get(language)])
                });
                self.queue.push(namer.series(numbered));
            }
        }
    }

    /// The selection, with where it can go, and a hint.
    fn tell_of_pointers(&mut self, namer: &Namer, scene: &GameScene) {
        let (view, pointers, language) = (scene.view, scene.pointers, namer.language);
        let selected = pointers.selected.map(|cell| (cell, namer.seen(&view.board, cell).is_some()));
        if is_new(&mut self.told.selected, selected) {
            match pointers.selected {
                Some(cell) => {
                    self.queue.push(language.fill("spoken.selected", &[&namer.thing_at(&view.board, cell)]));
                    // Each choice has its own button.
                    self.queue.extend((!pointers.is_choosing).then(|| namer.moves(pointers, cell)));
                }
                None if self.queue.is_empty() && view.offer.is_turn => {
                    self.queue.push(language.say("spoken.unselected"))
                }
                None => {}
            }
        }
        if is_new(&mut self.told.hint, pointers.hint) {
            self.queue
                .extend(pointers.hint.map(|hint| language.fill("spoken.hint", &[&namer.action(view, hint)])));
        }
    }

    /// Whose turn it is, that time is short, or how the game has ended.
    fn tell_standing(&mut self, namer: &Namer, scene: &GameScene) {
        let (view, language) = (scene.view, namer.language);
        let owes_turn = std::mem::take(&mut self.owes_turn);
        if !view.turn.is_solo() && is_new(&mut self.told.standing, scene.standing(language)) | owes_turn {
            self.queue.push(self.told.standing.clone());
        }
        if is_new(&mut self.told.is_over, view.is_over()) {
            self.queue.extend(view.outcome.as_ref().map(|outcome| outcome.reason().sentence(language)));
        }
        let left =
            view.time_left(view.turn.seat()).filter(|_| view.offer.is_turn).map(|left| left.0.div_ceil(1000));
        let warning = left.and_then(|left| WARNINGS.into_iter().find(|&warning| left <= warning));
        if is_new(&mut self.told.warning, warning) && warning.is_some() {
            self.queue.extend(left.map(|left| language.fill("spoken.seconds_left", &[&left])));
        }
    }
}

/// The key of the message that lists the keys.
fn help(view: &View) -> &'static str {
    if view.offer.moves.has_directions() { "spoken.help_directions" } else { "spoken.help" }
}

/// Notes `now` in `told`, and returns whether that changed it.
fn is_new<T: PartialEq>(told: &mut T, now: T) -> bool {
    std::mem::replace(told, now) != *told
}

/// By its places, since its piece has left the first.
fn last_move(namer: &Namer) -> Option<String> {
    let (view, action) = (namer.view, namer.view.history.last_move?);
    let words = match action.without_choice() {
        Action::Move(from, to) => namer
            .language
            .fill("spoken.from_to", &[&namer.place(&view.board, from), &namer.thing_at(&view.board, to)]),
        _ => namer.action(view, action),
    };
    (!words.is_empty()).then(|| namer.language.fill("spoken.last_move_was", &[&words]))
}

/// The cursor's next stop after `cursor` that is one of `cells`, or is the top of the pile of one. `None` if it
/// would stay where it is.
fn next_stop(namer: &Namer, grid: &Grid, cells: &[Cell], cursor: Cell) -> Option<Cell> {
    let (shown, topology) = (grid.shown_cells(), namer.view.board.topology());
    let stop_for = |&cell: &Cell| {
        if shown.contains(&cell) {
            Some(cell)
        } else {
            shown.iter().copied().rfind(|&other| topology.share_a_pile(other, cell))
        }
    };
    cells.iter().filter_map(stop_for).filter(|&stop| stop != cursor).min_by_key(|&stop| (stop < cursor, stop))
}
