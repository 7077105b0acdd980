//! The board as the player sees and handles it, with the figures, notices and sounds that go with it.

use super::choices::{Keypad, Picked, number_of};
use super::controls::{self, ShownButtons};
use super::selection::{Intent, Selection};
use crate::app::board_input::{BoardInput, Gesture, Wanted};
use crate::app::context::Context;
use crate::app::cue::Cue;
use crate::app::game_sounds::GameSounds;
use crate::app::narration::Narrator;
use crate::app::ui::Ui;
use crate::experts::Advice;
use crate::model::{Action, Event, Millis, Player};
use crate::play::Sitting;
use crate::play::session::News;
use crate::room::View;
use crate::scene::{GameLayout, GameScene, Grid, Motion, Pointers, Rect};
use crate::theme::Sound;

/// The last seconds, which are counted aloud.
const COUNTDOWN: Millis = Millis(10_000);
/// How many seconds a notice stays.
const NOTICE_TIME: f64 = 2.8;

pub struct Table {
    pub selection: Selection,
    pub motion: Motion,
    /// How many stars the game can still be given.
    pub most_stars: usize,
    pub buttons: ShownButtons,
    /// What the screen has to say while the game has nothing, such as that a draw is on offer.
    pub status: Option<String>,
    /// How many seats further round the player has turned the board.
    turned_by: usize,
    input: BoardInput,
    sounds: GameSounds,
    narrator: Narrator,
    /// A sentence in place of the goal, and when it goes.
    notice: Option<(String, f64)>,
    /// The first view, until its tiles have been brought on.
    undealt: Option<View>,
    /// The last second of the countdown that was sounded.
    counted: Option<u32>,
}

impl Table {
    pub fn new(view: &View) -> Self {
        Self {
            selection: Selection::default(),
            motion: Motion::default(),
            most_stars: 0,
            buttons: ShownButtons::default(),
            status: None,
            turned_by: 0,
            input: BoardInput::default(),
            sounds: GameSounds::default(),
            narrator: Narrator::default(),
            notice: None,
            undealt: Some(view.clone()),
            counted: None,
        }
    }

    /// The session now holds another game, which is shown with no animation.
    pub fn reload(&mut self) {
        self.selection = Selection::default();
        self.motion.clear();
        self.notice = None;
        self.buttons.forget();
        self.narrator.restart();
    }

    /// Whether the board has been turned, if it can be: on its side, or to face another player.
    pub fn turning(&self, view: &View) -> Option<bool> {
        if view.board.topology().turns_to_its_viewer() {
            return Some(self.turned_by > 0);
        }
        self.input.zoom.can_turn.then(|| self.input.zoom.is_turned())
    }

    pub fn turn_board(&mut self, view: &View, context: &mut Context) {
        if self.input.zoom.can_turn {
            context.turns_boards = Some(!self.input.zoom.is_turned());
        } else {
            self.turned_by = (self.turned_by + 1) % usize::from(view.turn.players());
        }
    }

    /// The player at the bottom of the screen.
    fn bottom(&self, session: &dyn Sitting) -> Player {
        (0..self.turned_by).fold(session.facing(), |player, _| player.next_of(session.view().turn.players()))
    }

    pub fn tell(&mut self, sentence: String, ui: &Ui) {
        self.narrator.say(&sentence, ui);
        self.notice = Some((sentence, ui.now + NOTICE_TIME));
    }

    /// Brings the hint into view on a zoomed board.
    pub fn reveal_hint(&mut self, session: &dyn Sitting) {
        if let Some(hint) = session.conditions().hint {
            self.input.zoom.reveal(hint.cells());
        }
    }

    /// Shows and sounds all that has happened in the game since the last call.
    pub fn catch_up(&mut self, session: &mut dyn Sitting, ui: &mut Ui, context: &mut Context) {
        self.motion.reduced = context.settings.reduced_motion;
        for news in session.update() {
            match news {
                News::Changed { before, after, is_new_position } => {
                    self.narrator.follow(ui, session.level(), &before, &after);
                    self.follow(session, &before, &after, is_new_position, ui.now)
                }
                News::Refused(refusal) => self.refuse(refusal.sentence(ui.canvas.language), ui, context),
                News::Advised(Advice::Unproved(_)) => self.tell(ui.text("hint.unproved"), ui),
                News::Advised(Advice::Unknown(_)) => self.tell(ui.text("hint.unknown"), ui),
                News::Advised(Advice::Stuck) => self.tell(ui.text("hint.none"), ui),
                News::Advised(_) => {}
                News::CaughtUp => {
                    self.reload();
                    context.toast(ui.text("games.caught_up"));
                }
                News::Trouble(problem) => context.warn(&problem),
            }
        }
        session.select(self.selection.selected());
        self.buttons.follow(session.level(), session.view());
        if let Some(gone) = self.selection.armed().filter(|&id| !self.buttons.contains(id)) {
            self.selection.toggle_aim(gone);
        }
        self.count_down(session, ui, context);
        self.sounds.play_due(ui, context);
    }

    fn follow(
        &mut self,
        session: &dyn Sitting,
        before: &View,
        after: &View,
        is_new_position: bool,
        now: f64,
    ) {
        let events = &after.events;
        self.motion.follow(before, after, now);
        self.sounds.follow(events, now);
        let was_move =
            events.iter().any(|event| !matches!(event, Event::Hinted(_) | Event::Effect(_) | Event::Step(_)));
        self.selection.follow(before, after, was_move);
        if was_move {
            self.notice = None;
        }
        if was_move || is_new_position {
            self.input.let_go();
        }
        if events.iter().any(|event| matches!(event, Event::Hinted(_))) {
            self.notice = None;
            self.reveal_hint(session);
        }
    }

    pub fn refuse(&mut self, reason: String, ui: &Ui, context: &mut Context) {
        self.tell(reason, ui);
        context.play(Sound::Refuse, &ui.canvas.theme);
    }

    /// Each of the last seconds ticks a little higher.
    fn count_down(&mut self, session: &dyn Sitting, ui: &Ui, context: &mut Context) {
        let view = session.view();
        let left = view.deadline().map(|deadline| deadline - view.now).filter(|&left| left <= COUNTDOWN);
        let second = left.map(|left| left.0.div_ceil(1000));
        if session.conditions().is_running && second != self.counted {
            self.counted = second;
            if let Some(second) = second {
                context
                    .play(Cue::pitched(Sound::Tick, (COUNTDOWN.0 / 1000 - second) as i8), &ui.canvas.theme);
            }
        }
    }

    /// Takes the player's gestures on the board, and returns where its cells are.
    pub fn play(
        &mut self,
        session: &mut dyn Sitting,
        area: Rect,
        ui: &mut Ui,
        context: &mut Context,
    ) -> Grid {
        self.input.zoom.face(self.bottom(session));
        self.read_typed_choice(session, ui, context);
        let (level, view, is_panning) = (session.level(), session.view(), self.input.is_panning());
        let grid = self.input.zoom.grid(ui, level, view, area, is_panning, context.turns_boards);
        if ui.inert {
            self.input.rest();
            return grid;
        }
        let can_move = can_move(session);
        let wanted =
            if can_move { self.selection.wanted(level.traits.gestures, view) } else { Wanted::default() };
        let is_choosing = self.selection.choosing().is_some();
        let is_preferred = !view.is_over() && controls::decision(session).is_none() && !is_choosing;
        self.input.covered.take_if(|_| !is_choosing);
        if let Some(gesture) = self.input.read(ui, view.board.topology(), &grid, &wanted, is_preferred) {
            if let Gesture::Drop { from, at, .. } = gesture {
                self.motion.release(session.view(), &grid, from, at, ui.now);
            }
            if can_move {
                let intent =
                    self.selection.interpret(gesture, session.level().traits.gestures, session.view());
                self.carry_out(intent, session, ui, context);
            }
        }
        // A script may have dealt a board of another size.
        Grid::fit(&ui.canvas, session.level(), session.view(), area, grid.zoom)
    }

    /// Shows the keys for the choice of a move, if one is being made.
    pub fn show_choices(
        &mut self,
        session: &mut dyn Sitting,
        layout: &GameLayout,
        grid: &Grid,
        ui: &mut Ui,
        context: &mut Context,
    ) {
        let Some(plain) = self.selection.choosing() else { return };
        let keypad = Keypad::new(session.level(), session.view(), plain);
        let pad = *self.input.covered.insert(keypad.place(ui.canvas.bounds(), layout, grid));
        if let Some(picked) = keypad.show(ui, pad, session.conditions().hint) {
            self.choose(picked, plain, session, ui, context);
        }
    }

    /// Where moves write numbers, a digit needs no Enter before it.
    fn read_typed_choice(&mut self, session: &mut dyn Sitting, ui: &mut Ui, context: &mut Context) {
        let view = session.view();
        let writes_number =
            |&action: &Action| matches!(action, Action::PlaceAs(..)) && number_of(action).is_some();
        let at_cursor = self.input.shown_cursor.filter(|_| view.offer.moves.all().iter().any(writes_number));
        if let Some(plain) = at_cursor.map(Action::Place).or(self.selection.choosing())
            && can_move(session)
            && let Some(picked) = Keypad::new(session.level(), view, plain).read_keys(ui)
        {
            self.choose(picked, plain, session, ui, context);
        }
    }

    fn choose(
        &mut self,
        picked: Picked,
        plain: Action,
        session: &mut dyn Sitting,
        ui: &mut Ui,
        context: &mut Context,
    ) {
        let intent = match picked {
            Picked::Move(action) => Intent::Try(action),
            Picked::Refused => Intent::Decline("choice.blocked", plain.cells().pop()),
            Picked::Nothing => {
                self.selection.clear();
                Intent::Nothing
            }
        };
        self.carry_out(intent, session, ui, context);
    }

    fn carry_out(&mut self, intent: Intent, session: &mut dyn Sitting, ui: &mut Ui, context: &mut Context) {
        let mut refused = Vec::new();
        match intent {
            Intent::Nothing => {}
            Intent::Selected => context.play(Sound::Select, &ui.canvas.theme),
            Intent::Try(action) => {
                if !session.act(action) {
                    refused = action.cells();
                }
            }
            Intent::Decline(key, cell) => {
                self.refuse(ui.text(key), ui, context);
                refused.extend(cell);
            }
            Intent::Refuse(refusal, cell) => {
                self.refuse(refusal.sentence(ui.canvas.language), ui, context);
                refused.push(cell);
            }
        }
        for cell in refused {
            self.motion.shake(cell, ui.now);
        }
        self.catch_up(session, ui, context);
    }

    /// Draws the figures if it is given a `layout`, and the board if it is given a `grid`.
    pub fn draw(
        &mut self,
        session: &dyn Sitting,
        layout: Option<&GameLayout>,
        grid: Option<&Grid>,
        ui: &mut Ui,
        context: &Context,
    ) {
        if let Some(first) = self.undealt.take_if(|_| grid.is_some()) {
            self.deal(&first, session.view(), ui);
        }
        let pointers = Pointers { move_numbers: context.settings.move_numbers, ..self.pointers(session, ui) };
        let scene = GameScene {
            level: session.level(),
            view: session.view(),
            players: &session.names(ui.canvas.language),
            pointers: &pointers,
            motion: &self.motion,
            now: ui.now,
        };
        let prompt = ui.is_mirrored().then(|| self.prompt(session, ui)).flatten();
        self.narrator.narrate(ui, &scene, prompt);
        if let Some(grid) = grid {
            if let Some(cursor) = self.input.place {
                self.input.sent_to = self.narrator.answer(ui, &scene, grid, cursor);
            }
            self.narrator.mirror_board(ui, &scene, grid, self.input.place);
            scene.draw_board(&mut ui.canvas, grid);
        }
        if let Some(layout) = layout {
            scene.draw_hud(&mut ui.canvas, layout);
        }
        if let Some(grid) = grid {
            self.input.zoom.show_buttons(ui, grid);
            scene.draw_overlay(&mut ui.canvas, grid);
            if self.motion.is_busy(ui.now) || session.conditions().is_running && scene.is_animated() {
                ui.redraw_in(0.0);
            }
        }
    }

    /// Brings the tiles on, with whatever a script showed as the game began.
    fn deal(&mut self, first: &View, latest: &View, ui: &Ui) {
        self.motion.deal(latest, ui.now);
        self.motion.follow(first, first, ui.now);
        self.sounds.follow(&first.events, ui.now);
    }

    fn pointers(&mut self, session: &dyn Sitting, ui: &mut Ui) -> Pointers {
        let mut pointers = Pointers {
            cursor: self.input.shown_cursor,
            hint: shown_hint(session),
            most_stars: Some(self.most_stars),
            dragged: self.input.dragged(ui),
            last_move: session.view().history.last_move.map(Action::without_choice),
            is_turned: self.input.zoom.is_turned(),
            is_awaited: session.is_awaited(),
            notice: self.sentence(session, ui),
            ..Pointers::default()
        };
        if can_move(session) {
            self.selection.point_out(session.view(), self.input.hover, &mut pointers);
        }
        pointers
    }

    /// What stands in place of the goal: the latest notice, or else what the game is waiting for.
    fn sentence(&mut self, session: &dyn Sitting, ui: &mut Ui) -> Option<String> {
        self.notice.take_if(|(_, until)| *until <= ui.now);
        if let Some((sentence, until)) = &self.notice {
            ui.redraw_in(until - ui.now);
            return Some(sentence.clone());
        }
        self.prompt(session, ui)
    }

    /// What the game is waiting for, if that is not a plain move.
    fn prompt(&self, session: &dyn Sitting, ui: &Ui) -> Option<String> {
        if let Some(button) = self.selection.armed().and_then(|id| session.view().button(id)) {
            return Some(ui.fill("notice.aim", &[&button.name.get(ui.canvas.language)]));
        }
        if let Some(choice) = shown_hint(session).and_then(Action::choice) {
            return Some(
                ui.fill("choice.hinted", &[&session.level().choices.name(choice, ui.canvas.language)]),
            );
        }
        if let Some(Action::Move(..)) = self.selection.choosing() {
            return Some(ui.text("choice.prompt"));
        }
        if session.conditions().is_about_to_shuffle {
            return Some(ui.text("notice.shuffling"));
        }
        controls::decision(session).map(|key| ui.text(key)).or_else(|| self.status.clone())
    }
}

fn can_move(session: &dyn Sitting) -> bool {
    let view = session.view();
    view.offer.is_turn
        && view.question.is_none()
        && !session.is_others_turn()
        && !session.conditions().is_undoing
}

/// A hint is only for the player who is to move.
fn shown_hint(session: &dyn Sitting) -> Option<Action> {
    session.conditions().hint.filter(|_| session.view().offer.is_turn)
}
