//! A race against the computer, with no server.

use std::sync::Arc;

use super::track::Track;
use crate::app::context::Context;
use crate::app::input::Input;
use crate::app::route::Route;
use crate::app::screen::Screen;
use crate::app::ui::Ui;
use crate::content::Home;
use crate::editor::coding::Coding;
use crate::library::catalog::preferred_theme;
use crate::play::race::{Heard, LocalRace, RaceSession, Transport};
use crate::problem::Problem;
use crate::replay::Replay;

pub struct LocalRaceScreen {
    track: Track<LocalRace>,
    home: Home,
    theme: Option<String>,
    /// Once the race is over, and has been saved.
    replay: Option<Arc<Replay>>,
}

impl LocalRaceScreen {
    pub fn new(mut race: LocalRace, context: &mut Context) -> Self {
        context.themes.decode_media(race.bundle(), &context.host.jobs);
        let level = race.bundle().level.clone();
        let session = match race.receive().remove(0) {
            Heard::Report(opening) => RaceSession::new(race, opening, &context.host.clock).ok(),
            Heard::Emote(..) => None,
        };
        let session = session.expect("a race begins with its opening");
        let key = session.race().card.level.theme.as_deref();
        let theme = key.and_then(|key| preferred_theme(&context.home, &level, key));
        Self { track: Track::new(session), home: context.home.clone(), theme, replay: None }
    }

    fn save(&mut self) -> Result<(), Problem> {
        self.track.session.transport.save(&self.home)
    }

    fn follow_ending(&mut self, context: &mut Context) {
        let clock = self.track.session.race().clock().clone();
        if !clock.is_over {
            self.replay = None;
        } else if self.replay.is_none() {
            self.replay = Some(Arc::new(self.track.session.transport.replay()));
            let saved = self.save();
            context.warn_if_failed(saved);
            clock.fault.into_iter().for_each(|fault| context.open(Problem::error(fault)));
        }
    }
}

impl Screen for LocalRaceScreen {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        // A browser's tab may be closed next.
        if ui.took(Input::FocusLost) {
            self.suspend();
            let saved = self.save();
            context.warn_if_failed(saved);
        }
        if self.track.show(ui, context, self.replay.clone()) {
            context.open(Coding::of_game(&context.home, self.track.session.transport.bundle()));
        }
        self.follow_ending(context);
        let trouble = std::mem::take(&mut self.track.session.transport.trouble);
        if !trouble.is_empty() {
            context.open(Route::Trouble(trouble));
        }
    }

    fn preferred_theme(&self) -> Option<&str> {
        self.theme.as_deref()
    }

    fn suspend(&mut self) {
        self.track.pause();
    }
}

impl Drop for LocalRaceScreen {
    /// A window tries a write that fails again by itself.
    fn drop(&mut self) {
        if self.replay.is_none() {
            self.save().ok();
        }
    }
}
