//! A game being played.

mod controls;
mod dialogs;
mod race;
mod reload;

use std::sync::Arc;

use self::reload::Reloader;
use super::{Screen, words};
use crate::app::board_input::{BoardInput, Touch};
use crate::app::context::Context;
use crate::app::input::{Input, KeyCode};
use crate::app::route::{Launch, Route};
use crate::app::ui::Ui;
use crate::host::Job;
use crate::library::catalog::{Standing, preferred_theme, standing};
use crate::library::custom::seed_for;
use crate::play::reload::scratch_recorder;
use crate::play::session::{News, Session};
use crate::players::Advice;
use crate::players::Brain;
use crate::referee::Referee;
use crate::replay::{Meta, Origin, Recorder, Replay, Timeline};
use crate::rules::{Action, Cell, Event, Millis, Refusal, State, Status};
use crate::scene::{GameLayout, GameScene, Motion, Pointers};
use crate::theme::Sound;

/// The last seconds, which are counted aloud.
const COUNTDOWN: Millis = Millis(5000);

pub struct Play {
    session: Session,
    /// Whether a win counts towards progress.
    ranked: bool,
    ghost: Option<Arc<Timeline>>,
    board: BoardInput,
    pointers: Pointers,
    motion: Motion,
    dealt: bool,
    /// A hint found that the board cannot be cleared, and how many undos would mend that.
    doomed: Option<Option<usize>>,
    ending: Option<Ending>,
    solving: Option<Job<Option<Replay>>>,
    reloader: Reloader,
    theme: Option<String>,
    last_tick: u32,
    /// When New game was last pressed, on the window's clock.
    asked_to_leave: Option<f64>,
}

struct Ending {
    /// On the window's clock.
    at: f64,
    is_new_best: bool,
}

impl Play {
    pub fn new(launch: Launch, context: &mut Context) -> Self {
        let meta = Meta { players: Brain::players(&launch.brains), ..Meta::now(launch.origin) };
        let Launch { referee, brains, resumes, ghost, origin } = launch;
        // Whoever comes back to a game needs a moment before its clock runs.
        let starts_paused = referee.state().now > Millis(0) && referee.state().time_limit.is_some();
        let recorder = match resumes {
            Some((file, meta)) => Recorder::new(file, meta),
            None if meta.origin == Origin::Scratch => scratch_recorder(&context.home, meta),
            None => Recorder::in_home(&context.home, referee.bundle(), meta),
        };
        let reloader = Reloader::new(referee.bundle(), context);
        let theme = theme_of(&referee, context);
        let jobs = context.host.jobs.clone();
        let mut session = Session::new(referee, recorder, brains, Arc::new(move || jobs.wake()));
        session.set_paused(starts_paused);
        Self {
            session,
            ranked: origin == Origin::Played,
            ghost,
            board: BoardInput::default(),
            pointers: Pointers::default(),
            motion: Motion::default(),
            dealt: false,
            doomed: None,
            ending: None,
            solving: None,
            reloader,
            theme,
            last_tick: 0,
            asked_to_leave: None,
        }
    }

    fn replay(&self) -> Arc<Replay> {
        Arc::new(Replay::of(self.session.referee(), self.session.recorder().meta()))
    }

    fn is_assisted(&self) -> bool {
        self.session.referee().is_assisted() || self.session.recorder().meta().origin == Origin::TakenOver
    }

    /// By a person.
    fn is_won(&self) -> bool {
        self.session.state().status() == Status::Won && !self.session.has_computer_won()
    }

    fn hides_board(&self) -> bool {
        self.session.is_paused() && !self.reloader.is_previewing()
    }

    /// The same level and players again: on the same deal, or on a new one.
    fn restart(&self, same_deal: bool, context: &mut Context) {
        let referee = self.session.referee();
        let seed = if same_deal { referee.seed() } else { seed_for(&referee.bundle().level) };
        // A stranger's replay may claim any level's name.
        let is_listed = |script| standing(&context.home, script) == Standing::Listed;
        let origin = match self.session.recorder().meta().origin {
            origin @ (Origin::Played | Origin::Scratch) => origin,
            _ if !same_deal && referee.bundle().scripts().all(is_listed) => Origin::Played,
            _ => Origin::Practice,
        };
        let launch = Referee::start(referee.bundle().clone(), seed).map(|referee| Launch {
            brains: self.session.brains(),
            ghost: self.ghost.clone().filter(|_| same_deal),
            origin,
            ..Launch::of(referee)
        });
        context.replace(launch);
    }

    fn touch(&mut self, touch: Touch, ui: &Ui, context: &mut Context) {
        let state = self.session.state();
        match touch {
            Touch::Inspect(cell) => {
                let tile =
                    cell.and_then(|cell| state.board.tile(cell)).filter(|tile| tile.marks().cover.is_none());
                let kind = tile.map(|tile| tile.kind);
                self.pointers.highlighted_kind = kind.filter(|_| kind != self.pointers.highlighted_kind);
            }
            Touch::Choose(_) if state.is_over() || self.session.is_computers_turn() => {}
            Touch::Choose(point) if state.turn.is_some() => {
                if !self.session.act(Action::Place(point)) {
                    self.motion.shake(point, ui.now);
                }
            }
            Touch::Choose(cell) => self.choose_tile(cell, ui, context),
        }
    }

    fn choose_tile(&mut self, cell: Cell, ui: &Ui, context: &mut Context) {
        let Some(tile) = self.session.state().board.tile(cell) else { return self.pointers.selected = None };
        if tile.is_locked() {
            self.motion.shake(cell, ui.now);
            return refuse(&Refusal::Locked(cell), ui, context);
        }
        match self.pointers.selected.take() {
            Some(first) if first == cell => {}
            Some(first) => {
                if !self.session.act(Action::Match(first, cell)) {
                    self.motion.shake(first, ui.now);
                    self.motion.shake(cell, ui.now);
                    self.pointers.selected = Some(cell);
                }
            }
            None => {
                self.pointers.selected = Some(cell);
                context.play(Sound::Select, &ui.canvas.theme);
            }
        }
    }

    fn catch_up(&mut self, ui: &Ui, context: &mut Context) {
        for news in self.session.update() {
            match news {
                News::Changed(states, events) => self.follow(&states[0], &states[1], &events, ui, context),
                News::Refused(refusal) => refuse(&refusal, ui, context),
                News::Advised(Advice::Doomed { undos }) => self.doomed = Some(undos),
                News::Advised(Advice::Unproved(_)) => context.toast(ui.text("hint.unproved")),
                News::Advised(Advice::Unknown(_)) => context.toast(ui.text("hint.unknown")),
                News::Advised(Advice::Wins(_) | Advice::Best(_) | Advice::Stuck) => {}
                News::Trouble(problem) => context.warn(&problem),
            }
        }
        let state = self.session.state();
        let left = state.deadline().map(|deadline| deadline - state.now).filter(|&left| left <= COUNTDOWN);
        let tick = left.map_or(0, |left| left.0.div_ceil(1000));
        if std::mem::replace(&mut self.last_tick, tick) != tick && tick > 0 {
            context.play(Sound::Tick, &ui.canvas.theme);
        }
        if !state.is_over() {
            self.ending = None;
        } else if self.ending.is_none() {
            let won = self.is_won();
            context.play(if won { Sound::Win } else { Sound::Lose }, &ui.canvas.theme);
            self.ending = Some(Ending { at: ui.now, is_new_best: won && self.record_result(context) });
        }
    }

    fn follow(&mut self, before: &State, after: &State, events: &[Event], ui: &Ui, context: &mut Context) {
        self.motion.follow(before, after, events, ui.now);
        if before.board != after.board {
            // A script may move tiles between two clicks; the selection goes with its tile.
            let id = self.pointers.selected.and_then(|cell| before.board.tile(cell)).map(|tile| tile.id);
            let kept = after.board.tiles().find(|(_, tile)| Some(tile.id) == id && !tile.is_locked());
            self.pointers.selected = kept.filter(|_| events.is_empty()).map(|(cell, _)| cell);
            (self.pointers.hinted, self.doomed) = (Vec::new(), None);
        }
        for event in events {
            self.pointers.highlighted_kind = None;
            context.clear_toast();
            if let Event::Hinted(shown) = event {
                self.pointers.hinted = shown.cells();
                self.board.reveal(shown.cells());
            }
            self.pointers.selected = None;
            context.play(Sound::of(event), &ui.canvas.theme);
        }
    }

    fn record_result(&mut self, context: &mut Context) -> bool {
        self.ranked &= standing(&context.home, &self.session.referee().bundle().level) != Standing::Namesake;
        let file = self.session.recorder().path().file_name().unwrap_or_default().to_string_lossy();
        self.ranked
            && (context.progress.record(&context.home, self.session.referee(), self.is_assisted(), &file))
                .inspect_err(|problem| context.warn(problem))
                .unwrap_or(false)
    }

    fn play_board(&mut self, ui: &mut Ui, context: &mut Context, mut layout: GameLayout) {
        if let Some(ghost) = &self.ghost {
            race::show(ui, ghost, self.session.state(), layout.board.cut_right(150.0));
        }
        let banner = self.banner_rect(&mut layout.board);
        let grid = self.board.grid(ui, self.session.referee().level(), self.session.state(), layout.board);
        if let Some(touch) = self.board.touch(ui, self.session.state(), &grid, banner, &mut self.pointers) {
            self.touch(touch, ui, context);
            self.catch_up(ui, context);
        }
        if self.session.is_computers_turn() {
            self.pointers.hover = None;
        }
        if !self.hides_board() {
            if !std::mem::replace(&mut self.dealt, true) {
                self.motion.deal(self.session.state(), ui.now);
            }
            self.with_scene(ui, |scene, ui| scene.draw_board(&mut ui.canvas, &grid));
            self.board.zoom_buttons(ui, &grid);
            self.show_banner(ui, banner);
        }
        self.pointers.notice = context.has_toast(ui).then(String::new);
        self.with_scene(ui, |scene, ui| scene.draw_hud(&mut ui.canvas, &layout));
        if !self.hides_board() {
            self.with_scene(ui, |scene, ui| scene.draw_overlay(&mut ui.canvas, &grid));
        }
        self.show_controls(ui, context, layout.controls);
    }

    fn with_scene(&self, ui: &mut Ui, draw: impl FnOnce(&GameScene, &mut Ui)) {
        let mut players = words::players(ui.canvas.language, &self.session.recorder().meta().players);
        if players.iter().any(|name| !name.is_empty())
            && let Some(you) = players.iter_mut().find(|name| name.is_empty())
        {
            *you = ui.text("race.you");
        }
        let players = &players;
        let (level, state) = (self.session.referee().level(), self.session.state());
        draw(
            &GameScene { level, state, players, pointers: &self.pointers, motion: &self.motion, now: ui.now },
            ui,
        );
    }
}

fn theme_of(referee: &Referee, context: &Context) -> Option<String> {
    preferred_theme(&context.home, &referee.bundle().level, referee.level().theme.as_ref()?)
}

fn refuse(refusal: &Refusal, ui: &Ui, context: &mut Context) {
    context.toast(refusal.sentence(ui.canvas.language));
    context.play(Sound::Refuse, &ui.canvas.theme);
}

impl Screen for Play {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        if ui.took(Input::FocusLost) {
            self.suspend();
            self.reloader.notice_focus_lost(&self.session);
        }
        self.reloader.follow_author(ui, &mut self.session, context);
        self.ranked &= !self.reloader.is_previewing();
        self.motion.reduced = context.settings.reduced_motion;
        self.pointers.move_numbers = context.settings.move_numbers;
        if self.reloader.poll(&mut self.session, context) {
            (self.ranked, self.ghost, self.doomed) = (false, None, None);
            self.pointers = Pointers::default();
            self.motion.clear();
            self.theme = theme_of(self.session.referee(), context);
        }
        self.catch_up(ui, context);
        if let Some(solution) = self.solving.as_mut().and_then(Job::take) {
            self.solving = None;
            match solution {
                Some(replay) => context.open(Route::Watch(Arc::new(replay))),
                None => context.toast(ui.text("toast.no_solution")),
            }
        }

        ui.layer("play");
        ui.canvas.background();
        let dialog = self.dialog(ui);
        let covered = ui.inert;
        ui.inert |= dialog.is_some();
        let (level, state) = (self.session.referee().level(), self.session.state());
        let layout = GameLayout::new(
            &ui.canvas,
            ui.canvas.bounds(),
            level,
            state,
            if state.turn.is_some() { 8 } else { 6 },
        );
        self.play_board(ui, context, layout);
        let Pointers { selected, highlighted_kind, .. } = &mut self.pointers;
        if ui.key(KeyCode::Escape) && (selected.take(), highlighted_kind.take()) == (None, None) {
            if self.session.state().is_over() { context.back() } else { self.session.set_paused(true) }
        }
        ui.inert = covered;
        if let Some(dialog) = dialog.filter(|_| !covered) {
            self.show_dialog(dialog, ui, context);
        }
        self.reloader.show_error(ui);

        self.catch_up(ui, context);
        if self.motion.is_busy(ui.now) {
            ui.redraw_in(0.0);
        } else if let Some(wait) = self.session.next_tick() {
            ui.redraw_in(wait.as_secs_f64() + 0.002);
        }
    }

    fn preferred_theme(&self) -> Option<&str> {
        self.theme.as_deref()
    }

    fn suspend(&mut self) {
        if self.session.is_timed() && !self.session.state().is_over() {
            self.session.set_paused(true);
        }
    }
}
