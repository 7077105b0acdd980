//! The board as the player sees and handles it, with the figures, notices and sounds that go with it.

use super::controls;
use super::selection::{Intent, Selection};
use crate::app::board_input::{BoardInput, Gesture, Wanted};
use crate::app::context::Context;
use crate::app::cue::Cue;
use crate::app::game_sounds::GameSounds;
use crate::app::screens::words;
use crate::app::ui::Ui;
use crate::play::session::{News, Session};
use crate::players::{Advice, position_changed};
use crate::referee::Referee;
use crate::rules::{Event, Millis, State};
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
    input: BoardInput,
    sounds: GameSounds,
    /// A sentence in place of the goal, and when it goes.
    notice: Option<(String, f64)>,
    is_dealt: bool,
    /// The last second of the countdown that was sounded.
    counted: Option<u32>,
}

impl Table {
    pub fn new(referee: &Referee) -> Self {
        Self {
            selection: Selection::new(referee),
            motion: Motion::default(),
            most_stars: 0,
            input: BoardInput::default(),
            sounds: GameSounds::default(),
            notice: None,
            is_dealt: false,
            counted: None,
        }
    }

    /// The session now holds another game, which is shown with no animation.
    pub fn reload(&mut self, referee: &Referee) {
        self.selection = Selection::new(referee);
        self.motion.clear();
    }

    pub fn tell(&mut self, sentence: String, ui: &Ui) {
        self.notice = Some((sentence, ui.now + NOTICE_TIME));
    }

    /// Brings the hint into view on a zoomed board.
    pub fn reveal_hint(&mut self, session: &Session) {
        if let Some(hint) = session.hint() {
            self.input.zoom.reveal(hint.cells());
        }
    }

    /// Shows and sounds all that has happened in the game since the last call.
    pub fn catch_up(&mut self, session: &mut Session, ui: &mut Ui, context: &mut Context) {
        self.motion.reduced = context.settings.reduced_motion;
        for news in session.update() {
            match news {
                News::Changed(states, events) => {
                    self.follow(session, &states[0], &states[1], &events, ui.now)
                }
                News::Refused(refusal) => self.refuse(refusal.sentence(ui.canvas.language), ui, context),
                News::Advised(Advice::Unproved(_)) => self.tell(ui.text("hint.unproved"), ui),
                News::Advised(Advice::Unknown(_)) => self.tell(ui.text("hint.unknown"), ui),
                News::Advised(Advice::Stuck) => self.tell(ui.text("hint.none"), ui),
                News::Advised(_) => {}
                News::CaughtUp => {
                    self.reload(session.referee());
                    context.toast(ui.text("games.caught_up"));
                }
                News::Trouble(problem) => context.warn(&problem),
            }
        }
        self.count_down(session, ui, context);
        self.sounds.play_due(ui, context);
    }

    fn follow(&mut self, session: &Session, before: &State, after: &State, events: &[Event], now: f64) {
        self.motion.follow(before, after, events, now);
        self.sounds.follow(events, now);
        let was_move =
            events.iter().any(|event| !matches!(event, Event::Hinted(_) | Event::Effect(_) | Event::Step(_)));
        self.selection.follow(before, session.referee(), was_move);
        if was_move {
            self.notice = None;
        }
        if was_move || position_changed(before, after) {
            self.input.let_go();
        }
        if events.iter().any(|event| matches!(event, Event::Hinted(_))) {
            self.notice = None;
            self.reveal_hint(session);
        }
    }

    fn refuse(&mut self, reason: String, ui: &Ui, context: &mut Context) {
        self.tell(reason, ui);
        context.play(Sound::Refuse, &ui.canvas.theme);
    }

    /// Each of the last seconds ticks a little higher.
    fn count_down(&mut self, session: &Session, ui: &Ui, context: &mut Context) {
        let state = session.state();
        let left = state.deadline().map(|deadline| deadline - state.now).filter(|&left| left <= COUNTDOWN);
        let second = left.map(|left| left.0.div_ceil(1000));
        if session.is_running() && second != self.counted {
            self.counted = second;
            if let Some(second) = second {
                context
                    .play(Cue::pitched(Sound::Tick, (COUNTDOWN.0 / 1000 - second) as i8), &ui.canvas.theme);
            }
        }
    }

    /// Takes the player's gestures on the board, and returns where its cells are.
    pub fn play(&mut self, session: &mut Session, area: Rect, ui: &mut Ui, context: &mut Context) -> Grid {
        let (referee, is_panning) = (session.referee(), self.input.is_panning());
        let grid = self.input.zoom.grid(ui, referee.level(), referee.state(), area, is_panning);
        if ui.inert {
            self.input.rest();
            return grid;
        }
        let can_move = can_move(session);
        let wanted = if can_move { self.selection.wanted(referee) } else { Wanted::default() };
        let is_preferred = !referee.state().is_over() && controls::decision(session).is_none();
        if let Some(gesture) = self.input.read(ui, &referee.state().board, &grid, &wanted, is_preferred) {
            if let Gesture::Drop { from, at, .. } = gesture {
                self.motion.release(session.state(), &grid, from, at, ui.now);
            }
            if can_move {
                self.make_move(gesture, session, ui, context);
            }
        }
        // A script may have dealt a board of another size.
        let referee = session.referee();
        Grid::fit(&ui.canvas, referee.level(), referee.state(), area, grid.zoom)
    }

    fn make_move(&mut self, gesture: Gesture, session: &mut Session, ui: &mut Ui, context: &mut Context) {
        let mut refused = Vec::new();
        match self.selection.interpret(gesture, session.referee()) {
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
        session: &Session,
        layout: Option<&GameLayout>,
        grid: Option<&Grid>,
        ui: &mut Ui,
        context: &Context,
    ) {
        let referee = session.referee();
        if grid.is_some() && !std::mem::replace(&mut self.is_dealt, true) {
            self.deal(referee, ui);
        }
        let pointers = Pointers { move_numbers: context.settings.move_numbers, ..self.pointers(session, ui) };
        let scene = GameScene {
            level: referee.level(),
            state: referee.state(),
            players: &player_names(session, ui),
            pointers: &pointers,
            motion: &self.motion,
            now: ui.now,
        };
        if let Some(grid) = grid {
            scene.draw_board(&mut ui.canvas, grid);
        }
        if let Some(layout) = layout {
            scene.draw_hud(&mut ui.canvas, layout);
        }
        if let Some(grid) = grid {
            self.input.zoom.show_buttons(ui, grid);
            scene.draw_overlay(&mut ui.canvas, grid);
            if self.motion.is_busy(ui.now) || session.is_running() && scene.is_animated() {
                ui.redraw_in(0.0);
            }
        }
    }

    /// Brings the tiles on, with whatever a script showed as the game began.
    fn deal(&mut self, referee: &Referee, ui: &Ui) {
        let state = referee.state();
        self.motion.deal(state, ui.now);
        if referee.log().is_empty() {
            self.motion.follow(state, state, referee.opening_events(), ui.now);
            self.sounds.follow(referee.opening_events(), ui.now);
        }
    }

    fn pointers(&mut self, session: &Session, ui: &mut Ui) -> Pointers {
        let mut pointers = Pointers {
            cursor: self.input.shown_cursor,
            hint: session.hint(),
            most_stars: Some(self.most_stars),
            dragged: self.input.dragged(ui),
            last_move: session.referee().standing_moves().last(),
            notice: self.sentence(session, ui),
            ..Pointers::default()
        };
        if can_move(session) {
            self.selection.point_out(session.referee(), self.input.hover, &mut pointers);
        }
        pointers
    }

    /// What stands in place of the goal: the latest notice, or else what the game is waiting for.
    fn sentence(&mut self, session: &Session, ui: &mut Ui) -> Option<String> {
        self.notice.take_if(|(_, until)| *until <= ui.now);
        if let Some((sentence, until)) = &self.notice {
            ui.redraw_in(until - ui.now);
            return Some(sentence.clone());
        }
        if let Some(button) = self.selection.armed().and_then(|id| session.state().button(id)) {
            return Some(ui.fill("notice.aim", &[&button.name.get(ui.canvas.language)]));
        }
        if session.is_about_to_shuffle() {
            return Some(ui.text("notice.shuffling"));
        }
        controls::decision(session).map(|key| ui.text(key))
    }
}

fn can_move(session: &Session) -> bool {
    let state = session.state();
    !state.is_over() && state.question().is_none() && !session.is_computers_turn() && !session.is_undoing()
}

/// A person who faces the computer is "You".
fn player_names(session: &Session, ui: &Ui) -> [String; 2] {
    let mut names = words::players(ui.canvas.language, &session.recorder().meta().players);
    if names.iter().any(|name| !name.is_empty())
        && let Some(you) = names.iter_mut().find(|name| name.is_empty())
    {
        *you = ui.text("race.you");
    }
    names
}
