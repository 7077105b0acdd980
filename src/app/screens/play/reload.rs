//! Plays on with a level's new version each time its author saves it, or changes it in the editor.

use std::sync::Arc;

use crate::app::context::Context;
use crate::app::ui::Ui;
use crate::app::watch::until_edited;
use crate::content::Bundle;
use crate::host::Job;
use crate::host::Task;
use crate::play::reload::{self, Carrier, Kept, Rehearsal};
use crate::play::session::Session;
use crate::problem::Problem;
use crate::replay::Origin;
use crate::scene::Color;

pub struct Reloader {
    edited: Option<Job<()>>,
    /// Whether the game tries out the editor's draft.
    is_trial: bool,
    /// A version from the editor, while the moves are tried on it in the background.
    rehearsing: Option<(Arc<Bundle>, Job<<Rehearsal as Task>::Output>)>,
    /// The editor's last version, whether or not the game could go on with it.
    latest: Arc<Bundle>,
    /// Whether the game was interrupted, and that step has been sent to be tried in the background.
    is_asking: bool,
    carrier: Carrier,
    /// Shown until a later save mends it.
    error: Option<Problem>,
    theme_edits: usize,
    /// An author works in another window, which pauses the game, yet must see each edit. So the board
    /// is then shown with its clock stopped, until the next key or click.
    previewing: bool,
}

impl Reloader {
    pub fn new(bundle: &Arc<Bundle>, is_trial: bool, context: &mut Context) -> Self {
        if is_trial {
            context.trial.kept = None;
        }
        Self {
            edited: until_edited(&context.host.jobs, reload::files(bundle)),
            is_trial,
            rehearsing: None,
            latest: bundle.clone(),
            is_asking: false,
            carrier: Carrier::default(),
            error: None,
            theme_edits: context.theme_edits(),
            previewing: false,
        }
    }

    pub fn is_previewing(&self) -> bool {
        self.previewing
    }

    /// Whether the game has been interrupted since the last [`Reloader::poll`].
    pub fn has_yet_to_ask(&self, session: &Session) -> bool {
        session.is_interrupted() && !self.is_asking
    }

    /// What has stopped the game. After an interruption, that is known only once the step has been tried out.
    pub fn fault<'a>(&'a self, session: &'a Session) -> Option<&'a Problem> {
        if session.is_interrupted() {
            self.error.as_ref().filter(|_| self.is_asking)
        } else {
            session.fault()
        }
    }

    pub fn notice_focus_lost(&mut self, session: &Session) {
        self.previewing |=
            session.recorder().meta().origin == Origin::Scratch && session.conditions().is_paused;
    }

    /// Starts a preview for an edited theme, and ends any once the author is back.
    pub fn follow_author(&mut self, ui: &Ui, session: &mut Session, context: &Context) {
        self.previewing |= context.theme_edits() != self.theme_edits && session.conditions().is_paused;
        self.theme_edits = context.theme_edits();
        if ui.any_press() && std::mem::take(&mut self.previewing) {
            session.set_paused(false);
        }
    }

    /// Returns whether the session now holds another game.
    pub fn poll(&mut self, session: &mut Session, context: &mut Context) -> bool {
        let version =
            if self.is_trial { self.next_draft(session, context) } else { self.next_save(session, context) };
        let reloaded = version.map(|version| self.carrier.reload(&context.home, session, &*version?));
        let has_reloaded = matches!(reloaded, Some(Ok(_)));
        match reloaded {
            Some(Ok(kept @ Kept(replayed, played))) => {
                (self.error, self.previewing) = (None, session.conditions().is_paused);
                self.is_asking = false;
                if self.is_trial {
                    context.trial.kept = Some(kept);
                }
                if !(self.is_trial && context.trial.has_pane) {
                    let language = context.language();
                    context.toast(match played {
                        0 => language.say("toast.reloaded_at_start"),
                        _ => language.fill("toast.reloaded", &[&replayed, &played]),
                    });
                }
            }
            Some(Err(problem)) => self.error = Some(problem),
            None => {}
        }
        if self.is_trial {
            context.trial.game_error = self.error.as_ref().or(self.fault(session)).cloned();
        }
        has_reloaded
    }

    fn next_save(&mut self, session: &Session, context: &Context) -> Option<Result<Arc<Bundle>, Problem>> {
        self.edited.as_mut()?.take()?;
        self.edited = until_edited(&context.host.jobs, reload::files(session.setup().bundle));
        Some(reload::read_again(session).map(Arc::new))
    }

    /// A move may lead into an endless loop that was just typed, so the moves are first played in the background.
    /// So is a new move that has taken too long here.
    fn next_draft(
        &mut self,
        session: &Session,
        context: &mut Context,
    ) -> Option<Result<Arc<Bundle>, Problem>> {
        if self.has_yet_to_ask(session) {
            (self.is_asking, self.error, self.rehearsing) = (true, None, None);
            context.trial.version.get_or_insert_with(|| self.latest.clone());
        }
        let latest = context.trial.version.clone()?;
        self.latest = latest.clone();
        let (tried, job) = self.rehearsing.get_or_insert_with(|| {
            (latest.clone(), context.host.jobs.start(self.carrier.rehearsal(session, &latest)))
        });
        let (failure, is_latest) = (job.take()?, Arc::ptr_eq(tried, &latest));
        self.rehearsing = None;
        if !is_latest {
            return self.next_draft(session, context);
        }
        let (problem, printed) = failure.unzip();
        context.trial.version = None;
        context.trial.begin_run(printed.unwrap_or_default());
        Some(problem.map_or(Ok(latest), Err))
    }

    pub fn show_error(&self, ui: &mut Ui, context: &Context) {
        let error = match &context.trial {
            trial if self.is_trial => {
                trial.draft_error.as_ref().or(self.error.as_ref()).filter(|_| !trial.has_pane)
            }
            _ => self.error.as_ref(),
        };
        if let Some(error) = error {
            let card = ui.canvas.bounds().inset(8.0).moved(0.0, 64.0).cut_top(98.0).no_wider_than(640.0);
            ui.canvas.card(card, 16.0);
            ui.canvas.ring(card, 16.0, 2.5, Color::BAD);
            ui.problem(card.padded(16.0, 8.0), error);
        }
    }
}
