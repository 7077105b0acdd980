//! Scripts that have been run, and whose game has not been dealt yet.

use std::sync::Arc;

use super::Referee;
use crate::content::Bundle;
use crate::problem::Problem;
use crate::script::{self, Loaded};

/// For whoever must see the level before its seed is known, as a room's lobby does.
pub struct Prepared {
    pub loaded: Loaded,
    bundle: Arc<Bundle>,
    seed: u64,
}

impl Prepared {
    pub fn new(bundle: Arc<Bundle>, seed: u64) -> Result<Self, Vec<Problem>> {
        let bundle = bundle.noting_requests();
        Ok(Self { loaded: script::load(&bundle, seed)?, bundle, seed })
    }

    /// Gives the same game as [`Referee::start`].
    pub fn start(self, seed: u64) -> Result<Referee, Vec<Problem>> {
        let asked_for = self.with_seed(seed)?;
        let playable = asked_for.loaded.level.playable_seed(seed);
        let Self { bundle, loaded, .. } = asked_for.with_seed(playable)?;
        Referee::open(bundle, playable, loaded, None)
    }

    /// The scripts run again only if the seed can make a difference to them.
    fn with_seed(self, seed: u64) -> Result<Self, Vec<Problem>> {
        if self.loaded.drew_from_seed && seed != self.seed { Self::new(self.bundle, seed) } else { Ok(self) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Script;

    fn prepared(keys: &str, seed: u64) -> Prepared {
        let source = format!("return {{ api = 2, rows = 2, tiles = 2, {keys} }}");
        Prepared::new(Arc::new(Bundle::new(Script::inline("level", &source), Vec::new())), seed).ok().unwrap()
    }

    #[test]
    fn scripts_that_were_run_with_another_seed_give_the_same_game() {
        for keys in
            ["cols = 6", "cols = 2 * math.random(2, 9)", "cols = 2 * math.random(2, 9), seeds = { 5, 6 }"]
        {
            for seed in 1..8 {
                let [early, direct] = [0, seed].map(|first| prepared(keys, first).start(seed).ok().unwrap());
                assert_eq!((early.seed, early.opening_hash), (direct.seed, direct.opening_hash), "{keys}");
            }
        }
    }

    #[test]
    fn scripts_run_again_only_if_they_drew_from_the_seed() {
        let seed_of_the_run = |keys| prepared(keys, 0).with_seed(7).ok().unwrap().seed;
        assert_eq!(["cols = 6", "cols = 2 * math.random(2, 9)"].map(seed_of_the_run), [0, 7]);
    }
}
