//! A game being played. This file chooses what is shown.

mod apart;
mod by_link;
mod choices;
mod command;
mod controls;
mod duel_result;
mod ending;
mod ghost;
mod goal;
mod obeying;
mod offer;
mod online;
mod passing;
mod pause;
mod question;
mod race;
mod reload;
mod resigning;
mod restart;
mod result;
mod secrets;
mod selection;
mod table;
mod tally;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use self::by_link::PlayByLink;
use self::command::Command;
use self::controls::Controls;
use self::ending::{Ending, Verdict};
pub use self::online::OnlineGame;
use self::passing::Passing;
pub use self::race::{LocalRaceScreen, RaceSetup, Track};
use self::reload::Reloader;
use self::result::ResultCard;
use self::secrets::Secrets;
use self::table::Table;
use self::tally::Tally;
use crate::app::context::Context;
use crate::app::input::{Input, KeyCode};
use crate::app::route::Route;
use crate::app::screen::Screen;
use crate::app::ui::Ui;
use crate::content::LearnedFile;
use crate::experts::Brain;
use crate::host::Job;
use crate::library::catalog::preferred_theme;
use crate::model::Millis;
use crate::play::Launch;
use crate::play::reload::scratch_recorder;
use crate::play::session::Session;
use crate::replay::{Meta, Origin, Recorder, Replay};
use crate::room::Rerun;
use crate::scene::{GameLayout, Grid, Rect, Zoom};
use crate::theme::Sound;

/// Seconds for which a win is celebrated, and any other ending seen, before its result.
const CELEBRATION: f64 = 0.9;
const AFTERMATH: f64 = 0.5;
/// Seconds within which a second press of N leaves a game in progress.
const SECOND_PRESS: f64 = 4.0;

pub struct Play {
    session: Session,
    table: Table,
    /// Whether a win counts towards progress.
    is_ranked: bool,
    secrets: Secrets,
    passing: Passing,
    /// Whether leaving goes back to the editor.
    from_editor: bool,
    ghost: Option<Arc<Rerun>>,
    shows_goal: bool,
    /// When the script's question appears, once the move that led to it has been shown.
    question_at: Option<f64>,
    ending: Option<(Ending, Tally)>,
    solving: Option<Job<Option<Replay>>>,
    reloader: Reloader,
    theme: Option<String>,
    /// When N was last pressed.
    asked_to_leave: Option<f64>,
}

/// What covers the game.
#[derive(Clone, Copy)]
enum Card {
    Fault,
    /// With the share of the theme that is ready.
    Loading(f32),
    Goal,
    Pause,
    /// The device is on its way to the next player.
    Pass,
    /// With the time at which it appeared.
    Question(f64),
    Result,
}

impl Play {
    pub fn new(mut launch: Launch, context: &mut Context) -> Self {
        launch.limit_trial(context.patience());
        let origin = secrets::origin_of(&launch, context);
        let meta = Meta { players: Brain::players(&launch.brains), ..Meta::now(origin) };
        let (ghost, from_editor) = (launch.ghost.clone(), launch.from_editor);
        let recorder = match launch.resumes.clone() {
            Some((file, meta)) => Recorder::continuing(&context.home, &file, meta),
            None if origin == Origin::Scratch => scratch_recorder(&context.home, meta),
            None => context.begin_record(launch.setup().bundle, meta, ghost.as_deref()),
        };
        context.warn_if_failed(LearnedFile::of(&launch.setup().bundle.level).map(drop));
        let mut session = Session::new(launch, recorder, &context.host);
        let is_under_way = session.view().now > Millis(0) || session.view().number > 0;
        let shows_goal = !is_under_way && origin != Origin::Scratch && goal::is_needed(&session);
        // Whoever comes back to a game needs a moment before its clock runs.
        if is_under_way && session.view().time_limit.is_some() {
            session.set_paused(true);
        }
        Self {
            table: Table::new(session.view()),
            is_ranked: matches!(origin, Origin::Played | Origin::Assisted),
            secrets: Secrets::default(),
            passing: Passing::default(),
            from_editor,
            ghost,
            shows_goal,
            question_at: None,
            ending: None,
            solving: None,
            reloader: Reloader::new(session.setup().bundle, from_editor, context),
            theme: theme_of(&session, context),
            asked_to_leave: None,
            session,
        }
    }

    /// Follows the level's file, the session and the search for a solution.
    fn update(&mut self, ui: &mut Ui, context: &mut Context) {
        if self.reloader.poll(&mut self.session, context) {
            (self.is_ranked, self.ghost, self.ending, self.shows_goal) = (false, None, None, false);
            self.table.reload();
            self.theme = theme_of(&self.session, context);
        }
        self.hold(context);
        self.table.catch_up(&mut self.session, ui, context);
        self.passing.follow(&mut self.session, &mut self.table, ui);
        self.secrets.follow(&self.session, context);
        self.follow_question(ui);
        self.follow_ending(ui, context);
        if let Some(solution) = self.solving.as_mut().and_then(Job::take) {
            self.solving = None;
            match solution {
                Some(replay) => context.open(Route::Watch(Arc::new(replay))),
                None => context.toast(ui.text("toast.no_solution")),
            }
        }
    }

    /// No clock runs while the player who is to move cannot see the board.
    fn hold(&mut self, context: &Context) {
        let is_passing = self.session.passes_to().is_some();
        self.session.set_held(self.shows_goal || is_passing || context.themes.loading().is_some());
    }

    fn follow_question(&mut self, ui: &Ui) {
        if self.session.view().question.is_none() || self.session.is_computers_turn() {
            self.question_at = None;
        } else if self.question_at.is_none() {
            self.question_at = Some(self.table.motion.settles_at().max(ui.now));
        }
    }

    fn follow_ending(&mut self, ui: &Ui, context: &mut Context) {
        if !self.session.view().is_over() {
            self.ending = None;
        } else if self.ending.is_none() {
            let is_won = ending::verdict(&self.session) == Verdict::Won;
            let settled = self.table.motion.settles_at().max(ui.now);
            let wait = if is_won && !context.settings.reduced_motion { CELEBRATION } else { AFTERMATH };
            let ending = Ending::record(&self.session, self.is_ranked, settled + wait, context);
            context.play(if is_won { Sound::Win } else { Sound::Lose }, &ui.canvas.theme);
            if is_won {
                self.table.motion.celebrate(ui.now);
            }
            if is_won && self.from_editor {
                context.trial_wins.push(Arc::new(self.session.replay()));
            }
            let tally = Tally::new(&self.session, &ending, self.shows_stars());
            self.ending = Some((ending, tally));
        }
    }

    /// Stars are shown in a game that can be given them, and to an author who is trying a level out.
    fn shows_stars(&self) -> bool {
        self.is_ranked || self.session.recorder().meta().origin == Origin::Scratch
    }

    fn most_stars(&self, context: &Context) -> usize {
        let is_assisted = ending::assistance(&self.session, context).is_some();
        if self.shows_stars() { self.session.level().stars_on_offer(is_assisted).len() } else { 0 }
    }

    fn is_for_two(&self) -> bool {
        !self.session.level().traits.is_solo()
    }

    fn is_result_due(&self, ui: &mut Ui) -> bool {
        self.ending.as_ref().is_some_and(|(ending, _)| ui.has_reached(ending.shown_at))
    }

    fn card(&self, ui: &mut Ui, context: &Context) -> Option<Card> {
        if self.reloader.fault(&self.session).is_some() {
            Some(Card::Fault)
        } else if let Some(share) = context.themes.loading() {
            Some(Card::Loading(share))
        } else if self.shows_goal {
            Some(Card::Goal)
        } else if self.ending.is_some() {
            (!self.is_for_two() && self.is_result_due(ui)).then_some(Card::Result)
        } else if self.session.is_put_down() {
            Some(Card::Pass)
        } else if self.session.conditions().is_paused && !self.reloader.is_previewing() {
            Some(Card::Pause)
        } else {
            self.question_at.filter(|&at| ui.has_reached(at)).map(Card::Question)
        }
    }

    fn controls(&self) -> Controls<'_> {
        Controls {
            session: &self.session,
            buttons: &self.table.buttons,
            armed: self.table.selection.armed(),
            is_solving: self.solving.is_some(),
            from_editor: self.from_editor,
        }
    }

    /// The board, its figures and its buttons.
    fn show_game(&mut self, ui: &mut Ui, context: &mut Context, hides_board: bool) -> Option<Command> {
        let (session, bounds) = (&self.session, ui.canvas.bounds());
        let is_choosing = self.table.selection.choosing().is_some();
        ui.layer(controls::layer(session, is_choosing));
        let count = self.controls().most(ui);
        let mut layout = GameLayout::new(&ui.canvas, bounds, session.level(), session.view(), count);
        if let Some(ghost) = &self.ghost {
            ghost::show(ui, ghost, session.view(), &mut layout.board);
        }
        if self.is_for_two() && self.is_result_due(ui) {
            duel_result::make_room(ui, &mut layout);
        }
        let grid = self.table.play(&mut self.session, layout.board, ui, context);
        self.secrets.follow(&self.session, context);
        self.table.most_stars = self.most_stars(context);
        let grid = Some(grid).filter(|_| !hides_board);
        let shows_duel_result = self.is_for_two() && self.is_result_due(ui);
        self.table.draw(
            &self.session,
            Some(&layout).filter(|_| !shows_duel_result),
            grid.as_ref(),
            ui,
            context,
        );
        let command = match &self.ending {
            Some((ending, _)) if shows_duel_result => {
                duel_result::show(ui, context, &layout, self.controls(), ending)
            }
            _ if is_choosing && let Some(grid) = &grid => {
                self.table.show_choices(&mut self.session, &layout, grid, ui, context);
                self.controls().read_keys(ui)
            }
            _ => {
                layout.keep_buttons(self.controls().count(ui));
                self.controls().show(ui, &layout.buttons)
            }
        };
        command.or_else(|| self.read_keys(ui))
    }

    /// The last board, in the room that the result leaves it.
    fn show_last_board(&mut self, ui: &mut Ui, context: &mut Context, area: Rect) {
        let session = &self.session;
        let grid = Grid::fit(&ui.canvas, session.level(), session.view(), area, Zoom::default());
        self.table.draw(&self.session, None, Some(&grid), ui, context);
    }

    fn result_card(&self) -> Option<ResultCard<'_>> {
        let (ending, tally) = self.ending.as_ref()?;
        let (ghost, has_seen_secrets) = (self.ghost.as_deref(), self.session.has_shown_secrets());
        Some(ResultCard { controls: self.controls(), ending, tally, ghost, has_seen_secrets })
    }

    fn read_keys(&mut self, ui: &mut Ui) -> Option<Command> {
        let view = self.session.view();
        if ui.key(KeyCode::Escape) && !self.table.selection.clear() {
            return Some(if view.is_over() { Command::Exit } else { Command::Pause });
        }
        if !ui.typed("n") {
            return None;
        }
        let is_confirmed =
            self.asked_to_leave.replace(ui.now).is_some_and(|asked| ui.now - asked <= SECOND_PRESS);
        if view.moves == 0 || view.is_over() || is_confirmed {
            return Some(Command::NewGame);
        }
        self.table.tell(ui.text("notice.press_again"), ui);
        None
    }

    fn show_card(&mut self, card: Card, ui: &mut Ui, context: &mut Context) -> Option<Command> {
        match card {
            Card::Fault => pause::show_fault(ui, self.reloader.fault(&self.session)?, self.from_editor),
            Card::Loading(share) => pause::show_loading(ui, share),
            Card::Goal => goal::show(ui, context, &self.session),
            Card::Pause => {
                let is_turned = self.table.turning(self.session.view());
                pause::show_pause(ui, self.controls(), context.settings.move_numbers, is_turned)
            }
            Card::Pass => passing::show(ui, &self.session, self.from_editor),
            Card::Question(since) => {
                let fades = !context.settings.reduced_motion;
                question::show(ui, self.session.view().question.as_ref()?, self.controls(), since, fades)
            }
            Card::Result => self.result_card()?.show(ui, context),
        }
    }
}

fn theme_of(session: &Session, context: &Context) -> Option<String> {
    preferred_theme(&context.home, &session.setup().bundle.level, session.level().theme.as_ref()?)
}

impl Screen for Play {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        if ui.took(Input::FocusLost) {
            self.suspend();
            self.reloader.notice_focus_lost(&self.session);
        }
        self.reloader.follow_author(ui, &mut self.session, context);
        self.is_ranked &= !self.reloader.is_previewing();
        self.update(ui, context);

        let (card, is_covered) = (self.card(ui, context), ui.inert);
        ui.inert |= card.is_some();
        ui.canvas.backdrop(self.session.level().backdrop.as_deref());
        let mut command = match card {
            Some(Card::Loading(_) | Card::Goal) => None,
            Some(Card::Result)
                if let Some(area) = self.result_card().and_then(|card| card.board_area(ui)) =>
            {
                self.show_last_board(ui, context, area);
                None
            }
            _ => self.show_game(ui, context, matches!(card, Some(Card::Pause))),
        };
        ui.inert = is_covered;
        if let Some(card) = card.filter(|_| !is_covered) {
            command = self.show_card(card, ui, context);
        }
        self.reloader.show_error(ui, context);
        if self.from_editor && ui.typed("e") {
            command = Some(Command::Exit);
        }
        if let Some(command) = command {
            self.obey(command, context);
        }
        self.hold(context);
        if self.reloader.has_yet_to_ask(&self.session) {
            ui.redraw_in(0.0);
        }
        if let Some(wait) = self.session.next_tick() {
            ui.redraw_in(wait.as_secs_f64() + 0.002);
        }
    }

    fn preferred_theme(&self) -> Option<&str> {
        self.theme.as_deref()
    }

    fn suspend(&mut self) {
        if self.session.conditions().is_timed && !self.session.view().is_over() {
            self.session.set_paused(true);
        }
    }
}
