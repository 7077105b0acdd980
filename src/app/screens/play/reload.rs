//! Plays on with a level's new version each time its author saves it.

use crate::app::context::Context;
use crate::app::ui::Ui;
use crate::app::watch::until_edited;
use crate::content::Bundle;
use crate::host::Job;
use crate::play::reload;
use crate::play::session::Session;
use crate::problem::Problem;
use crate::replay::Origin;
use crate::scene::Color;

pub struct Reloader {
    edited: Option<Job<()>>,
    /// Shown until a later save mends it.
    error: Option<Problem>,
    theme_edits: usize,
    /// An author works in another window, which pauses the game, yet must see each edit. So the board
    /// is then shown with its clock stopped, until the next key or click.
    previewing: bool,
}

impl Reloader {
    pub fn new(bundle: &Bundle, context: &Context) -> Self {
        Self {
            edited: until_edited(&context.host.jobs, reload::files(bundle)),
            error: None,
            theme_edits: context.theme_edits(),
            previewing: false,
        }
    }

    pub fn is_previewing(&self) -> bool {
        self.previewing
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
        if self.edited.as_mut().and_then(Job::take).is_none() {
            return false;
        }
        self.edited = until_edited(&context.host.jobs, reload::files(session.setup().bundle));
        let played = session.view().number;
        self.error = reload::reload(&context.home, session).err();
        if self.error.is_none() {
            self.previewing = session.conditions().is_paused;
            context.toast(context.language().fill("toast.reloaded", &[&session.view().number, &played]));
        }
        self.error.is_none()
    }

    pub fn show_error(&self, ui: &mut Ui) {
        if let Some(error) = &self.error {
            let card = ui.canvas.bounds().inset(8.0).moved(0.0, 64.0).cut_top(98.0).no_wider_than(640.0);
            ui.canvas.card(card, 16.0);
            ui.canvas.ring(card, 16.0, 2.5, Color::BAD);
            ui.problem(card.padded(16.0, 8.0), error);
        }
    }
}
