//! The player's stored games, as the screens meet them: beginning one, going back to it, giving it up
//! for another, and keeping one that was sent.

use std::sync::Arc;

use super::context::Context;
use super::route::Route;
use crate::content::Bundle;
use crate::library::catalog::{with_own_learned, with_own_media};
use crate::library::unfinished;
use crate::play::Launch;
use crate::problem::Problem;
use crate::replay::{GameId, Meta, Origin, Recorder, Replay, Store};
use crate::room::Rerun;

impl Context {
    /// Opens the game in the replay of this name, as it stands now.
    pub fn continue_game(&mut self, file: &str) {
        self.open(self.resumed(file).map_or_else(Route::from, Route::from));
    }

    fn resumed(&self, file: &str) -> Result<Launch, Problem> {
        let (replay, _) = Replay::open(Store::of(&self.home).path(file), None)?;
        let ghost = unfinished::ghost_of(&self.home, &GameId::of_file(file));
        Ok(Launch {
            resumes: Some((file.into(), replay.meta())),
            ghost: ghost.and_then(|ghost| Rerun::of(&ghost).ok()).map(Arc::new),
            ..Launch::resuming(&with_own_learned(&self.home, with_own_media(&self.home, &replay)))?
        })
    }

    /// For a new game. A race keeps its ghost, so that it can be continued.
    pub fn begin_record(&mut self, bundle: &Bundle, meta: Meta, ghost: Option<&Rerun>) -> Recorder {
        let recorder = Recorder::in_home(&self.home, bundle, meta);
        if let Some(ghost) = ghost {
            self.warn_if_failed(unfinished::keep_ghost(&self.home, recorder.game(), &ghost.replay));
        }
        recorder
    }

    /// Continue no longer offers this game.
    pub fn discard_game(&mut self, recorder: &Recorder, game: &Replay) {
        if game.origin != Origin::Scratch {
            self.warn_if_failed(unfinished::discard(&self.home, recorder.game(), game));
        }
    }

    /// Puts a replay that came as a link, a code or a file into the list.
    pub fn keep_received(&mut self, replay: &Replay) {
        if !replay.was_converted() {
            let kept = Store::of(&self.home).receive(replay);
            self.warn_if_failed(kept.map(drop));
            self.games.forget();
        }
    }

    pub fn warn_if_failed(&mut self, done: Result<(), Problem>) {
        if let Err(problem) = done {
            self.warn(&problem);
        }
    }
}
