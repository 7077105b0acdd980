//! Watches a replay.

mod review;
mod transport;

use std::sync::Arc;
use std::time::Duration;

use self::review::Review;
use super::{Screen, words};
use crate::app::board_input::BoardInput;
use crate::app::context::Context;
use crate::app::input::KeyCode;
use crate::app::route::{Launch, Route};
use crate::app::ui::{Button, Tone, Ui};
use crate::host::Job;
use crate::library::catalog::preferred_theme;
use crate::play::playback::Playback;
use crate::problem::Problem;
use crate::replay::{Origin, Replay, Timeline};
use crate::rules::{Event, Millis};
use crate::scene::{GameLayout, GameScene, Icon, Motion, Pointers, Rect};
use crate::theme::Sound;

pub struct Viewer {
    replay: Arc<Replay>,
    loading: Job<Result<Timeline, Problem>>,
    showing: Option<Showing>,
}

struct Showing {
    playback: Playback,
    theme: Option<String>,
    board: BoardInput,
    motion: Motion,
    /// The frame that the animation has reached.
    animated: usize,
    /// When the playback last ran, while it is playing.
    last_run: Option<f64>,
    review: Option<Review>,
}

impl Viewer {
    pub fn new(replay: Arc<Replay>, context: &Context) -> Self {
        let source = replay.clone();
        let mut loading = context.host.jobs.spawn(move |_| Timeline::of(&source));
        loading.wait(Duration::from_millis(100));
        Self { replay, loading, showing: None }
    }
}

impl Showing {
    fn new(timeline: Timeline, replay: &Replay, context: &mut Context) -> Self {
        timeline.divergence.iter().for_each(|problem| context.warn(problem));
        let theme = timeline
            .level
            .theme
            .as_ref()
            .and_then(|key| preferred_theme(&context.home, &replay.bundle.level, key));
        let (board, motion) = (BoardInput::default(), Motion::default());
        Self {
            playback: Playback::new(Arc::new(timeline)),
            theme,
            board,
            motion,
            animated: 0,
            last_run: None,
            review: None,
        }
    }

    fn run_playback(&mut self, ui: &mut Ui) {
        let running = self.playback.playing && !ui.inert;
        let last = std::mem::replace(&mut self.last_run, running.then_some(ui.now));
        if running {
            self.playback.run(last.map_or(0.0, |last| ui.now - last));
        }
    }

    /// A short way forward is animated. Any other move is a cut.
    fn animate(&mut self, ui: &Ui, context: &mut Context) {
        let (from, to) =
            (std::mem::replace(&mut self.animated, self.playback.index()), self.playback.index());
        if !(from..from + 4).contains(&to) {
            return self.motion.clear();
        }
        for pair in self.playback.timeline().frames[from..=to].windows(2) {
            self.motion.follow(&pair[0].state, &pair[1].state, &pair[1].events, ui.now);
            for event in pair[1].events.iter().filter(|_| self.playback.speed() <= 2.0) {
                context.play(Sound::of(event), &ui.canvas.theme);
            }
        }
    }

    fn draw_game(&mut self, ui: &mut Ui, context: &Context, area: Rect, replay: &Replay) {
        let state = self.playback.state();
        let mut layout = GameLayout::new(&ui.canvas, area, &self.playback.timeline().level, &state, 0);
        let mut pointers = Pointers {
            move_numbers: context.settings.move_numbers,
            notice: context.has_toast(ui).then(String::new),
            ..Pointers::default()
        };
        if let [Event::Hinted(shown)] = self.playback.frame().events[..] {
            pointers.hint = Some(shown);
        }
        let beside_stones = state.turn.is_some();
        if let Some(review) = &mut self.review {
            let room = if beside_stones {
                layout.side.unwrap_or(layout.hud)
            } else {
                layout.board.cut_right(240.0).padded(0.0, 2.0).cut_right(230.0)
            };
            review.show(ui, room, &mut self.playback, &mut pointers);
        }
        let grid = self.board.grid(ui, &self.playback.timeline().level, &state, layout.board);
        let (level, players) =
            (&self.playback.timeline().level, &words::players(ui.canvas.language, &replay.players));
        let scene = GameScene {
            level,
            state: &state,
            players,
            pointers: &pointers,
            motion: &self.motion,
            now: ui.now,
        };
        scene.draw_board(&mut ui.canvas, &grid);
        if !beside_stones || self.review.is_none() {
            scene.draw_hud(&mut ui.canvas, &layout);
        }
        scene.draw_overlay(&mut ui.canvas, &grid);
        if let Some(outcome) =
            state.outcome.as_ref().filter(|_| !beside_stones && !self.motion.is_busy(ui.now))
        {
            let language = ui.canvas.language;
            let mut card = layout.board.centered(320.0, 104.0);
            ui.canvas.card(card, 20.0);
            card = card.inset(14.0);
            ui.canvas.text(
                &words::result(language, state.status(), None),
                card.cut_top(42.0),
                ui.body(28.0).bold().centered(),
            );
            ui.canvas.text(&outcome.reason().sentence(language), card, ui.aside(15.0).centered());
        }
        self.board.zoom_buttons(ui, &grid);
    }

    fn show_tools(&mut self, ui: &mut Ui, context: &mut Context, area: Rect, replay: &Arc<Replay>) {
        let state = self.playback.state();
        let [review, take_over, third, share] = area.columns(7.0);
        let button =
            |key, icon| if area.w > 480.0 { Button::new(key, icon) } else { Button::icon(key, icon) };
        if ui.button(review, button("viewer.review", Icon::Review).toned(Tone::Chosen, self.review.is_some()))
            | ui.typed("v")
        {
            self.review = self
                .review
                .take()
                .map_or_else(|| Some(Review::start(replay, self.playback.timeline(), context)), |_| None);
            self.playback.playing = false;
        }
        if (ui.button(take_over, button("viewer.take_over", Icon::Person).enabled(!state.is_over()))
            | ui.typed("t"))
            && !state.is_over()
        {
            let taken = replay.referee_at(self.playback.frame().actions_taken, state.now).map(|referee| {
                Launch { origin: Origin::TakenOver, ..Launch::of(referee).seated_as(&replay.players) }
            });
            context.open(taken.map_or_else(Route::from, Route::from));
        }
        if state.turn.is_some() {
            context.settings.move_numbers ^= ui.button(
                third,
                button("button.numbers", Icon::Numbers).toned(Tone::Chosen, context.settings.move_numbers),
            );
        } else if ui.button(third, button("race.title", Icon::Race)) {
            let ghost = Some(self.playback.timeline().clone());
            let race = replay.referee_at(0, Millis(0)).map(|referee| Launch {
                ghost,
                origin: Origin::Practice,
                ..Launch::of(referee)
            });
            context.open(race.map_or_else(Route::from, Route::from));
        }
        if ui.button(share, button("button.share", Icon::Share)) {
            context.open(Route::Share(replay.clone()));
        }
    }
}

impl Screen for Viewer {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        ui.canvas.background();
        match self.loading.take() {
            Some(Ok(timeline)) => self.showing = Some(Showing::new(timeline, &self.replay, context)),
            Some(Err(problem)) => {
                context.back();
                context.open(problem);
            }
            None => {}
        }
        if ui.key(KeyCode::Escape) {
            context.back();
        }
        let mut area = ui.canvas.bounds();
        let Some(showing) = &mut self.showing else {
            ui.layer("loading");
            return ui.placeholder(area, "common.loading");
        };
        ui.layer("viewer");
        showing.motion.reduced = context.settings.reduced_motion;
        showing.run_playback(ui);
        let mut bar = area.cut_bottom(98.0).padded(12.0, 0.0).no_wider_than(1040.0).cut_top(88.0);
        let (mut buttons, track) = (bar.cut_bottom(42.0), bar.cut_top(38.0));
        let marks = showing.review.as_mut().map(Review::mistakes).unwrap_or_default();
        transport::show_track(ui, track, &mut showing.playback, &marks);
        if ui.button(buttons.cut_left(46.0), Button::icon("button.back", Icon::Back)) {
            context.back();
        }
        buttons.cut_left(14.0);
        transport::show_buttons(ui, buttons.cut_left(356.0), &mut showing.playback);
        buttons.cut_left(14.0);
        showing.show_tools(
            ui,
            context,
            buttons.cut_right(if buttons.w > 480.0 { 560.0 } else { 240.0 }),
            &self.replay,
        );
        showing.animate(ui, context);
        showing.draw_game(ui, context, Rect { h: area.h + 4.0, ..area }, &self.replay);

        if showing.motion.is_busy(ui.now) || showing.animated != showing.playback.index() {
            ui.redraw_in(0.0);
        } else if showing.playback.playing && !ui.inert {
            ui.redraw_in(showing.playback.until_next_frame().min(0.1));
        }
    }

    fn preferred_theme(&self) -> Option<&str> {
        self.showing.as_ref()?.theme.as_deref()
    }

    fn suspend(&mut self) {
        if let Some(showing) = &mut self.showing {
            (showing.playback.playing, showing.last_run) = (false, None);
        }
    }
}
