//! Watches a replay.

mod game;
mod graph;
mod race;
mod review;
#[cfg(test)]
mod tests;
mod transport;

use std::sync::Arc;
use std::time::Duration;

use self::game::ShownGame;
use self::review::ReviewPanel;
use crate::app::context::Context;
use crate::app::input::KeyCode;
use crate::app::route::Route;
use crate::app::screen::Screen;
use crate::app::screens::words;
use crate::app::ui::{Button, Ui};
use crate::editor::coding::Coding;
use crate::host::Job;
use crate::level::Look;
use crate::library::catalog::preferred_theme;
use crate::model::Racer;
use crate::play::Launch;
use crate::play::playback::Playback;
use crate::problem::Problem;
use crate::replay::Replay;
use crate::room::Rerun;
use crate::scene::{Icon, Rect};

const BUTTON_HEIGHT: f32 = 48.0;
const GAP: f32 = 5.0;

pub struct Viewer {
    replay: Arc<Replay>,
    loading: Job<Result<Rerun, Problem>>,
    opens_review: bool,
    /// Where it opens, and whether it is playing then.
    opens_at: Option<(f64, bool)>,
    showing: Option<Showing>,
}

struct Showing {
    replay: Arc<Replay>,
    playback: Playback,
    game: ShownGame,
    theme: Option<String>,
    /// When the playback last ran, while it is playing.
    last_run: Option<f64>,
    review: Option<ReviewPanel>,
}

impl Viewer {
    pub fn new(replay: Arc<Replay>, context: &Context) -> Self {
        let source = replay.clone();
        let mut loading = context.host.jobs.in_steps(move || Rerun::in_steps(source));
        loading.wait(Duration::from_millis(100));
        Self { replay, loading, opens_review: false, opens_at: None, showing: None }
    }

    /// It opens with the review.
    pub fn reviewing(replay: Arc<Replay>, context: &Context) -> Self {
        Self { opens_review: true, ..Self::new(replay, context) }
    }
}

impl Showing {
    fn new(rerun: Rerun, replay: Arc<Replay>, context: &mut Context) -> Self {
        let wanted_theme = rerun.level.theme.as_deref();
        let theme = wanted_theme.and_then(|name| preferred_theme(&context.home, &replay.bundle.level, name));
        if let Some(name) = wanted_theme.filter(|_| theme.is_none()) {
            context.warn(&Problem::error(context.language().fill("viewer.theme_missing", &[&name])));
        }
        if let Some(problem) = &rerun.divergence {
            context.warn(problem);
        }
        if rerun.withholds_secrets() && !rerun.level.traits.is_solo() {
            context.toast(context.language().say("perspective.unfinished"));
        }
        let playback = Playback::new(Arc::new(rerun));
        Self { replay, playback, game: ShownGame::default(), theme, last_run: None, review: None }
    }

    /// Returns the racer that the player wants to follow.
    fn run(&mut self, ui: &mut Ui, context: &mut Context) -> Option<Racer> {
        ui.layer("viewer");
        ui.canvas.backdrop(self.playback.rerun().level.backdrop.as_deref());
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

        let followed = race::show(ui, &self.playback, &mut area);
        let mut mistake = None;
        if let Some(review) = &self.review {
            let panel = if area.w > area.h { area.cut_right(262.0) } else { area.cut_bottom(area.h * 0.44) };
            review.show(ui, panel.inset(7.0), &mut self.playback);
            mistake = review.mistake_after(self.playback.index());
        }
        // Beside a review there is room for the figures only above a wide board.
        let has_two = !self.playback.rerun().level.traits.is_solo();
        let shows_figures = self.review.is_none() || !(has_two || ui.is_small());
        self.game.animate(&self.playback, ui, context);
        self.game.draw(ui, context, area, shows_figures, &self.playback, &self.replay, mistake);
        if self.playback.playing && !ui.inert {
            ui.redraw_in(self.playback.until_next_frame().min(0.1));
        }
        followed
    }

    fn toggle_review(&mut self, context: &Context) {
        self.review = match self.review {
            Some(_) => None,
            None => Some(ReviewPanel::start(&self.replay, context)),
        };
        self.playback.playing = false;
    }

    /// `None` if the game looks the same to everybody.
    fn view_button(&self, ui: &Ui) -> Option<Button> {
        let rerun = self.playback.rerun();
        if rerun.perspectives().len() > 1 {
            let name = words::perspective(ui.canvas.language, &rerun.level, rerun.perspective);
            return Some(Button::text(name, Icon::Eye));
        }
        let turns = rerun.last_view().board.topology().turns_to_its_viewer();
        turns.then(|| Button::new("perspective.turn", Icon::Turns))
    }

    fn show_tools(&mut self, ui: &mut Ui, context: &mut Context, row: Rect) {
        // One board of a race cannot be reviewed or played on alone.
        if self.replay.race.is_some() {
            return self.show_ways_out(ui, context, row.columns(GAP));
        }
        let (view, traits) = (self.playback.view(), self.playback.rerun().level.traits);
        let has_third = traits.is_solo() || traits.look == Look::Stones;
        let view_button = self.view_button(ui);
        let mut slots = row.table(1, 5 + usize::from(has_third) + usize::from(view_button.is_some()), GAP);
        if let Some(button) = view_button
            && (ui.button(slots.remove(0), button.stacked(true).named("perspective.title")) || ui.typed("o"))
        {
            self.game.change_view(&mut self.playback);
        }
        let [review, take_over, third, ..] = slots[..] else { return };
        let [.., code, share, exit] = slots[..] else { return };

        // A review, or playing on, would tell what the players hold.
        let withholds_secrets = self.playback.rerun().withholds_secrets();
        let button = Button::new("viewer.review", Icon::Review)
            .enabled(!withholds_secrets)
            .stacked(true)
            .pressed(self.review.is_some());
        if ui.button(review, button) || !withholds_secrets && ui.typed("v") {
            self.toggle_review(context);
        }
        let can_take_over = !view.is_over() && !withholds_secrets;
        let button = Button::new("viewer.take_over", Icon::Person).stacked(true).enabled(can_take_over);
        if ui.button(take_over, button) || can_take_over && ui.typed("t") {
            let taken = Launch::taking_over(&self.replay, view.number, view.now);
            context.open(taken.map_or_else(Route::from, Route::from));
        }
        if traits.is_solo() {
            if ui.button(third, Button::new("ghost.title", Icon::Race).stacked(true)) {
                let race = Launch::against(self.playback.rerun().clone());
                context.open(race.map_or_else(Route::from, Route::from));
            }
        } else if has_third {
            let button = Button::new("button.numbers", Icon::Numbers)
                .stacked(true)
                .pressed(context.settings.move_numbers);
            context.settings.move_numbers ^= ui.button(third, button);
        }
        self.show_ways_out(ui, context, [code, share, exit]);
    }

    fn show_ways_out(&self, ui: &mut Ui, context: &mut Context, [code, share, exit]: [Rect; 3]) {
        if ui.button(code, Button::new("code.short", Icon::Code).named("code.see").stacked(true)) {
            context.open(Coding::of_game(&context.home, &self.replay.bundle));
        }
        if ui.button(share, Button::new("button.share", Icon::Share).stacked(true)) {
            context.open(Route::Share(self.replay.clone()));
        }
        if ui.button(exit, Button::new("button.exit", Icon::Exit).stacked(true).named("button.back")) {
            context.back();
        }
    }
}

/// Takes the rerun, the row of playing controls and the row of tools off the foot of `area`. The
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
    let transport = bar.cut_left(bar.w * 0.5);
    bar.cut_left(3.0 * GAP);
    (track, transport, bar)
}

impl Screen for Viewer {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        match self.loading.take() {
            Some(Ok(rerun)) => {
                let showing = self.showing.insert(Showing::new(rerun, self.replay.clone(), context));
                if let Some((share, is_playing)) = self.opens_at {
                    showing.playback.seek(share);
                    showing.playback.playing = is_playing;
                }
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
            Some(showing) => {
                if let Some(racer) = showing.run(ui, context) {
                    let opens_at = Some((showing.playback.share(), showing.playback.playing));
                    *self = Self { opens_at, ..Self::new(self.replay.of_racer(racer).into(), context) };
                }
            }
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
