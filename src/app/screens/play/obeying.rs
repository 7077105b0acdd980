//! Carries out the commands of a game's buttons, keys and cards.

use std::sync::Arc;

use super::command::Command;
use super::ending::Ending;
use super::{Play, restart};
use crate::app::context::Context;
use crate::app::gallery_route::GalleryRoute;
use crate::app::route::{Invite, Route};
use crate::app::screens::option_rows;
use crate::editor::coding::Coding;
use crate::library::progress::is_run;
use crate::model::Action;
use crate::play::Launch;
use crate::problem::Problem;

impl Play {
    pub(super) fn obey(&mut self, command: Command, context: &mut Context) {
        let session = &mut self.session;
        match command {
            Command::Act(action) => drop(session.act(action)),
            Command::UndoMany(count) => drop((0..count).all(|_| session.act(Action::Undo))),
            Command::Hint => {
                session.ask_for_hint();
                self.table.reveal_hint(session);
            }
            Command::Aim(button) => self.table.selection.toggle_aim(button),
            Command::Start => {
                self.shows_goal = false;
                session.set_paused(false);
            }
            Command::Pause => session.set_paused(true),
            Command::Resume => self.resume_play(),
            Command::TakeDevice => {
                session.take_device();
                session.set_paused(false);
                self.table.reload();
            }
            Command::Rules => context.open(Route::Rules(Box::new(session.level().clone()))),
            Command::GiveUp => {
                session.set_paused(false);
                session.act(Action::Resign);
            }
            Command::ToggleNumbers => context.settings.move_numbers ^= true,
            Command::TurnBoard => {
                self.table.turn_board(session.view(), context);
                self.resume_play();
            }
            Command::DealWithOptions => {
                let launch = restart::with_options(session, context);
                self.start_again(launch, true, context);
            }
            Command::Retry => {
                let launch = restart::on_deal(session, session.setup().seed);
                self.start_again(
                    launch.map(|launch| Launch { ghost: self.ghost.clone(), ..launch }),
                    false,
                    context,
                );
            }
            Command::NewGame => {
                let has_options = option_rows::count(session.setup()) > 0;
                let launch = restart::on_new_deal(session, context);
                self.start_again(launch, has_options, context);
            }
            Command::RaceBest => {
                if let Some((ending, _)) = &self.ending {
                    let launch = restart::against_best(session, ending, context);
                    self.start_again(launch, false, context);
                }
            }
            Command::NextLevel => {
                if let Some(next) =
                    self.ending.as_ref().and_then(|(ending, _)| ending.next_level(session, context))
                {
                    let launch = context.launch(next, None);
                    context.replace(launch);
                }
            }
            Command::ShowSolution => {
                self.solving.get_or_insert_with(|| context.host.jobs.start(session.solution()));
            }
            Command::Watch => context.open(Route::Watch(Arc::new(session.replay()))),
            Command::Review => context.open(Route::Review(Arc::new(session.replay()))),
            Command::Share => context.open(Route::Share(Arc::new(session.replay()))),
            Command::SeeCode => context.open(Coding::of_game(&context.home, session.setup().bundle)),
            Command::Invite => {
                let is_between_people =
                    session.view().moves > 0 && session.brains().iter().all(Option::is_none);
                let game = is_between_people.then(|| Arc::new(session.replay()));
                context.open(context.invitation(Invite { bundle: session.setup().bundle.clone(), game }));
            }
            Command::EnterScore => {
                let game = session.replay();
                if let Some(attempt) = context.saved_attempt(&game).or_else(|| context.attempt(game)) {
                    context.open(GalleryRoute::Attempt(attempt));
                }
            }
            Command::Settings => context.open(Route::Settings),
            Command::Help => context.open(Route::Help),
            Command::Exit => context.back(),
        }
    }

    /// After a pause, the device may be in other hands.
    fn resume_play(&mut self) {
        self.session.set_paused(false);
        self.session.put_device_down();
        if self.session.is_put_down() {
            self.table.reload();
        }
    }

    /// The player has chosen another game in this one's place. A run ends here, and keeps its score.
    fn discard(&mut self, context: &mut Context) {
        let session = &mut self.session;
        let is_run_under_way = is_run(session) && !session.view().is_over();
        if is_run_under_way && self.is_ranked && session.act(Action::Resign) {
            Ending::record(session, true, 0.0, context);
        }
        context.discard_game(session.recorder(), &session.replay());
    }

    /// Puts another game of this level in this one's place. The player has read the goal card already.
    fn start_again(
        &mut self,
        launch: Result<Launch, Vec<Problem>>,
        repeats_goal: bool,
        context: &mut Context,
    ) {
        match launch {
            Ok(launch) => {
                self.discard(context);
                *self = Self::new(Launch { from_editor: self.from_editor, ..launch }, context);
                self.shows_goal &= repeats_goal;
            }
            Err(problems) => context.open(Route::Trouble(problems)),
        }
    }
}
