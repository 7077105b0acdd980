//! Typed code may never end, so it is first run in the background. Only code that has ended quickly there,
//! or has started a game, is run where the screens are drawn.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::document::Document;
use super::game_kind::GameKind;
use crate::content::{Bundle, Script, learned_beside};
use crate::host::{Task, processor_time};
use crate::library::catalog::builtin_level;
use crate::problem::Problem;
use crate::referee::Referee;
use crate::script::{self, Values};

/// A failure that takes longer than this would be felt, if it were repeated between two frames.
const QUICK: Duration = Duration::from_millis(50);
const SEED: u64 = 1;
const MODIFIER: &str = "modifier";

#[derive(Serialize, Deserialize)]
pub struct Tryout(pub Script);

#[derive(Default, Serialize, Deserialize)]
pub struct Tried {
    /// Why no game can start. It is empty if one can.
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
    /// What was printed before an error. A game that starts prints for itself.
    pub printed: Vec<String>,
    pub was_quick: bool,
}

impl Task for Tryout {
    type Output = Tried;

    fn run(self, _stop: &AtomicBool) -> Tried {
        let (script, began) = (self.0, processor_time());
        let was_quick = || processor_time().saturating_sub(began) < QUICK;
        let start = |bundle: Bundle| {
            script::overhear(|| match Referee::start(Arc::new(bundle), SEED) {
                Ok(referee) => Vec::from_iter(referee.fault().cloned()),
                Err(problems) => problems,
            })
        };
        let (mut errors, mut printed) = start(script.clone().into());
        if !errors.is_empty()
            && let Ok(values) = script::values_of(&script)
            && values.contains_key(MODIFIER)
        {
            (errors, printed) = start(game_of(&script, &values));
        }
        if errors.is_empty() {
            printed.clear();
        }
        let was_quick = was_quick();
        Tried { errors, warnings: script::hazards(&script), printed, was_quick }
    }
}

/// A modifier is tried on a plain level of its game.
fn game_of(script: &Script, values: &Values) -> Bundle {
    let plain = match GameKind::of(values) {
        _ if !values.contains_key(MODIFIER) => None,
        GameKind::Link => builtin_level("free/medium"),
        GameKind::Gomoku => builtin_level("gomoku"),
        GameKind::Scripted => builtin_level("games/reversi"),
    };
    plain.map_or_else(|| script.clone().into(), |level| Bundle::new(level, vec![script.clone()]))
}

impl Document {
    /// Whether the script has yet to be run, so that the board and the keys are an earlier version's.
    pub fn is_behind(&self) -> bool {
        self.reading.is_behind
    }

    pub fn is_typed(&self) -> bool {
        self.is_typed
    }

    pub fn is_modifier(&self) -> bool {
        self.value(MODIFIER).is_some()
    }

    /// What a trial game is played with.
    pub fn bundle(&self) -> Arc<Bundle> {
        let mut game = game_of(self.script(), &self.reading.values);
        game.level.learned = self.file().and_then(learned_beside);
        Arc::new(game)
    }

    /// Runs the script, unless its tryout has shown that it fails slowly.
    pub fn catch_up(&mut self, tried: &Tried) {
        match tried.errors.first() {
            _ if !self.is_behind() => {}
            Some(error) if !tried.was_quick => self.reading.level = Err(error.clone()),
            _ => self.show(self.read(self.script().clone())),
        }
    }
}
