//! The board and its news, as text for a terminal.

use std::collections::{BTreeMap, BTreeSet};
use std::io::IsTerminal;

use super::reply::Reply;
use crate::level::{Gestures, Look, Presentation, Traits};
use crate::model::{
    Allowance, Button, Cell, Effect, Event, Face, Form, Outcome, Player, Reason, Square, Status, Tile,
};
use crate::problem::printable;
use crate::room::{Mirror, View};
use crate::text::Language;

/// Of the 256 that terminals have: far apart, and legible on dark and on light.
const COLOURS: [u8; 12] = [196, 33, 34, 208, 129, 37, 205, 142, 63, 130, 71, 168];
const FAINT: &str = "2";
const STRESSED: &str = "1;7";

#[derive(Clone, Copy)]
pub struct Picture {
    pub coloured: bool,
}

/// The sort of each mark on a tile, its sign on the board, and its name.
pub fn named_marks(tile: &Tile) -> impl Iterator<Item = (&'static str, char, &str)> {
    let marks = tile.marks();
    let all = [("lock", '*', &marks.lock), ("cover", '~', &marks.cover), ("badge", '+', &marks.badge)];
    // An unseen tile is plain to see as such, without a word about its back.
    let is_told = move |sort: &str| sort != "cover" || tile.kind != Tile::UNSEEN;
    all.into_iter()
        .filter(move |(sort, ..)| is_told(sort))
        .filter_map(|(sort, sign, name)| Some((sort, sign, name.as_deref()?)))
}

impl Picture {
    pub fn for_stdout() -> Self {
        Self { coloured: std::io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none() }
    }

    /// `aside` follows the name.
    pub fn title(self, level: &Presentation, aside: &str) -> String {
        let mut lines = vec![format!("{} ({aside})", self.paint("1", &printable(level.name.english())))];
        lines.extend(Some(printable(level.description.english())).filter(|text| !text.is_empty()));
        let first = match level.traits.gestures {
            Gestures::Points => "`place ROW COL`",
            Gestures::Pairs => "`match ROW COL ROW COL`",
            Gestures::Listed => "one of the legal moves",
        };
        lines.push(format!("Type {first}, or `help`."));
        lines.join("\n")
    }

    pub fn draw(self, game: &Mirror, reply: &Reply) -> String {
        let (view, traits) = (&game.view, game.level.traits);
        if let Some(error) = &reply.error {
            return self.paint("31", &printable(error));
        }
        let mut lines =
            vec![String::new(), self.board(view, traits.look, &stressed(view, reply)), String::new()];
        let news = [
            legend(view, &game.level),
            faces(view),
            floors(view),
            Some(figures(view, traits)),
            buttons(view),
            hint(reply),
            reply.chosen.map(|action| format!("The computer played: {action}")),
            legal_moves(game),
        ];
        lines.extend(
            news.into_iter()
                .flatten()
                .chain(scripted(view))
                .chain(reply.events.iter().filter_map(effect))
                .chain(question(view))
                .map(|line| printable(&line)),
        );
        lines.extend(reply.note.clone());
        lines.extend(standing(view, &game.level).map(|line| self.paint("1", &printable(&line))));
        lines.join("\n")
    }

    fn board(self, view: &View, look: Look, stressed: &[Cell]) -> String {
        // A mark's sign needs room, or it would seem to belong to the next tile.
        let marked = view.board.tiles().any(|(_, tile)| named_marks(tile).next().is_some());
        let gap = if marked { " " } else { "" };
        let heading: String = (1..=view.board.cols()).map(|col| format!("{col:>2} {gap}")).collect();
        let (board, topology) = (&view.board, view.board.topology());
        let mut lines = vec![self.paint(FAINT, &format!("    {}", heading.trim_end()))];
        for (row, length) in (1..).zip(topology.row_lengths()) {
            let zone = topology.zone_at(Cell::new(row, 1));
            let last_tile = (1..=length).rfind(|&col| board.tile(Cell::new(row, col)).is_some());
            // The rows of zones and of stacked pieces are mostly empty.
            let length = if row <= board.rows() { length } else { last_tile.unwrap_or(0) };
            let mut text = format!("{}  ", self.paint(FAINT, &format!("{row:>2}")));
            if *topology.form() == Form::Hexagons && row <= board.rows() {
                text += &" ".repeat(usize::from(row - 1) * (3 + gap.len()) / 2);
            }
            for cell in (1..=length).map(|col| Cell::new(row, col)) {
                let (symbol, style) =
                    board.get(cell).map(|square| symbol(view, look, cell, square)).unwrap_or_default();
                let style = if stressed.contains(&cell) { format!("{style};{STRESSED}") } else { style };
                text += &self.paint(&style, &format!("{symbol:>2}"));
                text.push(
                    board
                        .tile(cell)
                        .and_then(|tile| named_marks(tile).next())
                        .map_or(' ', |(_, sign, _)| sign),
                );
                text += gap;
            }
            if let Some(zone) = zone {
                let owner = zone.owner.map(|owner| format!(" of {}", owner.number())).unwrap_or_default();
                text += &self.paint(FAINT, &format!(" ({}{owner})", printable(&zone.id)));
            }
            lines.extend((length > 0 || zone.is_some()).then(|| text.trim_end().to_owned()));
        }
        lines.join("\n")
    }

    fn paint(self, style: &str, text: &str) -> String {
        if self.coloured { format!("\x1b[{style}m{text}\x1b[0m") } else { text.to_owned() }
    }
}

fn symbol(view: &View, look: Look, cell: Cell, square: &Square) -> (String, String) {
    let colour = |kind: u8| format!("1;38;5;{}", COLOURS[usize::from(kind - 1) % COLOURS.len()]);
    match square {
        Square::Tile(tile) if tile.kind == Tile::UNSEEN => ("?".into(), FAINT.into()),
        Square::Tile(tile) if look == Look::Stones && tile.kind <= 2 => {
            (stone(tile.kind).into(), colour(tile.kind))
        }
        Square::Tile(tile) => (tile.kind.to_string(), colour(tile.kind)),
        Square::Wall => ("#".into(), "0".into()),
        Square::Empty if view.guide.fouls.iter().any(|&(_, point)| point == cell) => {
            ("!".into(), "33".into())
        }
        Square::Empty => (".".into(), FAINT.into()),
    }
}

fn stressed(view: &View, reply: &Reply) -> Vec<Cell> {
    if let Some(Reason::Line(stones)) = view.outcome.as_ref().map(Outcome::reason) {
        return stones.clone();
    }
    let cells = |event: &Event| match event {
        Event::Placed(point) => vec![*point],
        Event::Hinted(shown) => shown.cells(),
        _ => Vec::new(),
    };
    reply.events.iter().flat_map(cells).collect()
}

fn legend(view: &View, level: &Presentation) -> Option<String> {
    let marks = view.board.tiles().flat_map(|(_, tile)| named_marks(tile));
    let mut signs: Vec<_> = marks.map(|(sort, sign, name)| format!("{sign} {sort}: {name}")).collect();
    signs.sort();
    signs.dedup();
    if let Some(&(player, _)) = view.guide.fouls.first() {
        signs.push(format!("! forbidden to {}", level.sides.of(player, Language::English)));
    }
    (!signs.is_empty()).then(|| signs.join("   "))
}

fn figures(view: &View, traits: Traits) -> String {
    let of = |limit: Option<String>| limit.map(|limit| format!(" of {limit}")).unwrap_or_default();
    let mut figures = Vec::new();
    if traits.has_score {
        figures.push(format!(
            "Score {}{}",
            view.score,
            of(view.target_score.map(|target| target.to_string()))
        ));
    }
    figures.extend(listing("Scores", view.scores.iter().map(ToString::to_string)));
    figures.extend(listing("Dice", view.dice.iter().map(|die| die.value.to_string())));
    figures.extend(listing("Out", view.turn.out().iter().map(|player| player.number().to_string())));
    if traits.gestures == Gestures::Pairs {
        figures.push(format!("Pairs {}", view.board.tiles().count() / 2));
    }
    figures.push(format!("Moves {}", view.moves));
    figures.extend(view.moves_left.map(|left| format!("Moves left {left}")));
    figures.push(format!("Time {}{}", view.now, of(view.deadline().map(|deadline| deadline.to_string()))));
    let left = |(name, which)| Some(format!("{name} left {}", view.allowances.left(which)?));
    figures.extend(Allowance::NAMED.into_iter().filter_map(left));
    figures.join("   ")
}

/// What each kind shows, where scripts gave it faces. Many tiles share a face, so each is named once.
fn faces(view: &View) -> Option<String> {
    let mut by_kind: BTreeMap<u8, BTreeSet<&str>> = BTreeMap::new();
    for (_, tile) in view.board.tiles() {
        let shown = match &tile.marks().face {
            Some(Face::Text(text)) => text.english(),
            Some(Face::Picture(picture)) => &picture.path,
            Some(Face::Theme(_)) | None => continue,
        };
        by_kind.entry(tile.kind).or_default().insert(shown);
    }
    listing(
        "Faces",
        by_kind.into_iter().map(|(kind, faces)| format!("{kind} = {}", Vec::from_iter(faces).join(" / "))),
    )
}

fn floors(view: &View) -> Option<String> {
    listing("Floors", view.board.floors().map(|(cell, floor)| format!("{} at {cell}", &**floor)))
}

fn buttons(view: &View) -> Option<String> {
    let typed = |button: &Button| {
        let aim = if button.aim.is_some() { " R C" } else { "" };
        let uses = button.uses.map(|uses| format!(" ({uses} left)")).unwrap_or_default();
        format!("`press {}{aim}`{uses}", button.id)
    };
    listing("Buttons", view.buttons.iter().map(typed))
}

/// Only where the board does not tell them, and only the first few.
fn legal_moves(game: &Mirror) -> Option<String> {
    const SHOWN: usize = 12;
    if game.level.traits.gestures != Gestures::Listed || game.view.question.is_some() {
        return None;
    }
    let legal = game.view.offer.moves.all();
    let more = (legal.len() > SHOWN).then(|| format!("and {} more", legal.len() - SHOWN));
    listing("Legal", legal.iter().take(SHOWN).map(ToString::to_string).chain(more))
}

fn listing(heading: &str, items: impl Iterator<Item = String>) -> Option<String> {
    let items: Vec<_> = items.collect();
    (!items.is_empty()).then(|| format!("{heading}: {}", items.join(", ")))
}

/// The effects that have words.
fn effect(event: &Event) -> Option<String> {
    match event {
        Event::Effect(Effect::Callout { text, .. }) => Some(text.english().into()),
        Event::Effect(Effect::Float { cell, text }) => Some(format!("{} (at {cell})", text.english())),
        _ => None,
    }
}

fn question(view: &View) -> Vec<String> {
    let Some(question) = view.question.as_ref() else { return Vec::new() };
    let choices = (1..)
        .zip(&question.choices)
        .map(|(number, choice)| format!("  `answer {number}`  {}", choice.english()));
    [question.text.english().to_owned()].into_iter().chain(choices).collect()
}

fn hint(reply: &Reply) -> Option<String> {
    reply.events.iter().find_map(|event| match event {
        Event::Hinted(shown) => Some(format!("Hint: {shown}")),
        _ => None,
    })
}

fn scripted(view: &View) -> impl Iterator<Item = String> {
    let hud = &view.hud;
    let counters =
        hud.counters.iter().map(|(label, value)| format!("{}: {}", label.english(), value.english()));
    let texts = hud.goal.iter().chain(view.message().map(|(message, _)| message));
    counters.chain(texts.map(|text| text.english().to_owned()))
}

fn standing(view: &View, level: &Presentation) -> Option<String> {
    let name = |player: Player| {
        let sign = if level.traits.look == Look::Stones && player <= Player::SECOND {
            stone(player.number()).into()
        } else {
            player.number().to_string()
        };
        format!("{} ({sign})", level.sides.of(player, Language::English))
    };
    let Some(outcome) = &view.outcome else {
        if view.turn.is_solo() {
            return view.stuck.then(|| "No more matches: `shuffle` or `undo`.".into());
        }
        let choices: Vec<_> = view.guide.choices.iter().map(|choice| choice.name()).collect();
        return Some(match choices[..] {
            _ if view.question.is_some() => {
                format!("{} to answer.", name(view.turn.player_of(view.turn.seat())))
            }
            [] => format!("{} to move.", name(view.turn.to_move)),
            _ => format!("Swap2: `choose {}`.", choices.join("|")),
        });
    };
    let verdict = match (outcome.winner(), outcome.status()) {
        _ if outcome.winners().iter().count() > 1 => {
            format!("{} win.", Vec::from_iter(outcome.winners().iter().map(name)).join(" and "))
        }
        (Some(winner), _) => format!("{} wins.", name(winner)),
        (None, Status::Won) => "You win!".into(),
        (None, Status::Drawn) => "A draw.".into(),
        (None, _) => "You lose.".into(),
    };
    Some(format!("{verdict} {}", outcome.reason().sentence(Language::English)))
}

fn stone(kind: u8) -> &'static str {
    if kind == 1 { "X" } else { "O" }
}
