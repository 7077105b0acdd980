//! Watches a replay.

mod graph;
mod review;
mod stage;
#[cfg(test)]
mod tests;
mod transport;

use std::sync::Arc;
use std::time::Duration;

use self::review::ReviewPanel;
use self::stage::Stage;
use crate::app::context::Context;
use crate::app::input::KeyCode;
use crate::app::route::{Launch, Route};
use crate::app::screen::Screen;
use crate::app::ui::{Button, Tone, Ui};
use crate::host::Job;
use crate::library::catalog::preferred_theme;
use crate::play::playback::Playback;
use crate::problem::Problem;
use crate::replay::{Origin, Replay, Timeline};
use crate::rules::{Look, Millis, Players};
use crate::scene::{Icon, Rect};

const BUTTON_HEIGHT: f32 = 48.0;
const GAP: f32 = 5.0;

pub struct Viewer {
    replay: Arc<Replay>,
    loading: Job<Result<Timeline, Problem>>,
    opens_review: bool,
    showing: Option<Showing>,
}

struct Showing {
    replay: Arc<Replay>,
    playback: Playback,
    stage: Stage,
    theme: Option<String>,
    /// When the playback last ran, while it is playing.
    last_run: Option<f64>,
    review: Option<ReviewPanel>,
}

impl Viewer {
    pub fn new(replay: Arc<Replay>, context: &Context) -> Self {
        let source = replay.clone();
        let mut loading = context.host.jobs.in_steps(move || Timeline::in_steps(source));
        loading.wait(Duration::from_millis(100));
        Self { replay, loading, opens_review: false, showing: None }
    }

    /// It opens with the review.
    pub fn reviewing(replay: Arc<Replay>, context: &Context) -> Self {
        Self { opens_review: true, ..Self::new(replay, context) }
    }
}

impl Showing {
    fn new(timeline: Timeline, replay: Arc<Replay>, context: &mut Context) -> Self {
        let wanted_theme = timeline.level.theme.as_deref();
        let theme = wanted_theme.and_then(|name| preferred_theme(&context.home, &replay.bundle.level, name));
        if let Some(name) = wanted_theme.filter(|_| theme.is_none()) {
            context.warn(&Problem::error(context.language().fill("viewer.theme_missing", &[&name])));
        }
        if let Some(problem) = &timeline.divergence {
            context.warn(problem);
        }
        let playback = Playback::new(Arc::new(timeline));
        Self { replay, playback, stage: Stage::default(), theme, last_run: None, review: None }
    }

    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        ui.layer("viewer");
        ui.canvas.backdrop(self.playback.timeline().level.backdrop.as_deref());
        let is_running = self.playback.playing && !ui.inert && context.themes.loading().is_none();
        let last_run = std::mem::replace(&mut self.last_run, is_running.then_some(ui.now));
        if is_running {
            self.playback.run(last_run.map_or(0.0, |last| ui.now - last));
        }
        if let Some(review) = &mut self.review {
            review.update(&mut self.playback);
        }

        let mut area = ui.canvas.bounds();
        let (track, transport_row, tool_row) = cut_bar(ui, &mut area);
        let mistakes = self.review.as_ref().map(ReviewPanel::mistakes).unwrap_or_default();
        transport::show_track(ui, track, &mut self.playback, &mistakes);
        transport::show_buttons(ui, transport_row.columns(GAP), &mut self.playback);
        self.show_tools(ui, context, tool_row);

        let mut mistake = None;
        if let Some(review) = &self.review {
            let panel = if area.w > area.h { area.cut_right(262.0) } else { area.cut_bottom(area.h * 0.44) };
            review.show(ui, panel.inset(7.0), &mut self.playback);
            mistake = review.mistake_after(self.playback.index());
        }
        // Beside a review there is room for the figures only above a wide board.
        let has_two = self.playback.timeline().level.traits().players == Players::Two;
        let shows_figures = self.review.is_none() || !(has_two || ui.is_small());
        self.stage.animate(&self.playback, ui, context);
        self.stage.draw(ui, context, area, shows_figures, &self.playback, &self.replay, mistake);
        if self.playback.playing && !ui.inert {
            ui.redraw_in(self.playback.until_next_frame().min(0.1));
        }
    }

    fn toggle_review(&mut self, context: &Context) {
        self.review = match self.review {
            Some(_) => None,
            None => Some(ReviewPanel::start(&self.replay, context)),
        };
        self.playback.playing = false;
    }

    fn show_tools(&mut self, ui: &mut Ui, context: &mut Context, row: Rect) {
        let (state, traits) = (self.playback.state(), self.playback.timeline().level.traits());
        let has_third = traits.players == Players::One || traits.look == Look::Stones;
        let slots = row.table(1, if has_third { 5 } else { 4 }, GAP);
        let [review, take_over, third, ..] = slots[..] else { return };
        let [.., share, exit] = slots[..] else { return };

        let button = Button::new("viewer.review", Icon::Review)
            .stacked(true)
            .toned(Tone::Chosen, self.review.is_some());
        if ui.button(review, button) || ui.typed("v") {
            self.toggle_review(context);
        }
        let button = Button::new("viewer.take_over", Icon::Person).stacked(true).enabled(!state.is_over());
        if ui.button(take_over, button) || !state.is_over() && ui.typed("t") {
            let taken =
                self.replay.referee_at(self.playback.frame().actions_taken, state.now).map(|referee| {
                    Launch {
                        origin: Origin::TakenOver,
                        ..Launch::of(referee).seated_as(&self.replay.players)
                    }
                });
            context.open(taken.map_or_else(Route::from, Route::from));
        }
        if traits.players == Players::One {
            if ui.button(third, Button::new("race.title", Icon::Race).stacked(true)) {
                let ghost = Some(self.playback.timeline().clone());
                let race = self.replay.referee_at(0, Millis(0));
                let race = race.map(|referee| Launch { ghost, ..Launch::of(referee).for_practice() });
                context.open(race.map_or_else(Route::from, Route::from));
            }
        } else if has_third {
            let button = Button::new("button.numbers", Icon::Numbers)
                .stacked(true)
                .toned(Tone::Chosen, context.settings.move_numbers);
            context.settings.move_numbers ^= ui.button(third, button);
        }
        if ui.button(share, Button::new("button.share", Icon::Share).stacked(true)) {
            context.open(Route::Share(self.replay.clone()));
        }
        if ui.button(exit, Button::new("button.exit", Icon::Exit).stacked(true).named("button.back")) {
            context.back();
        }
    }
}

/// Takes the timeline, the row of playing controls and the row of tools off the foot of `area`. The
/// two rows share a line where there is room.
fn cut_bar(ui: &Ui, area: &mut Rect) -> (Rect, Rect, Rect) {
    let rows = if ui.is_narrow() { 2.0 } else { 1.0 };
    let track_height = if ui.is_short() { 30.0 } else { 38.0 };
    let height = track_height + rows * (BUTTON_HEIGHT + GAP);
    let mut bar = area.cut_bottom(height + 6.0).padded(6.0, 0.0).no_wider_than(1040.0).cut_top(height);
    let track = bar.cut_top(track_height);
    bar.cut_top(GAP);
    if ui.is_narrow() {
        return (track, bar.cut_top(BUTTON_HEIGHT), bar.cut_bottom(BUTTON_HEIGHT));
    }
    let transport = bar.cut_left(bar.w * 0.55);
    bar.cut_left(3.0 * GAP);
    (track, transport, bar)
}

impl Screen for Viewer {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        match self.loading.take() {
            Some(Ok(timeline)) => {
                let showing = self.showing.insert(Showing::new(timeline, self.replay.clone(), context));
                if self.opens_review {
                    showing.playback.seek(1.0);
                    showing.toggle_review(context);
                }
            }
            Some(Err(problem)) => {
                context.back();
                context.open(problem);
            }
            None => {}
        }
        if ui.key(KeyCode::Escape) {
            context.back();
        }
        match &mut self.showing {
            Some(showing) => showing.run(ui, context),
            None => {
                let page = ui.page("loading", "");
                ui.placeholder(page.body, "common.loading");
                if page.left {
                    context.back();
                }
            }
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
