//! Finds out during a game whether a few amounts, such as the score or the number of pieces, tell who will win.
//!
//! Where they do, a search that goes by them sees many more positions than one that plays each game to its end.

mod amounts;
mod fit;
mod observer;

use self::amounts::Amounts;
use self::fit::Weights;
pub(super) use self::observer::Observer;
use super::judge::{Judge, Reliance};
use super::worths::Worths;
use crate::rules::State;

/// What a position is worth, as a weighted sum of its amounts.
#[derive(Default)]
pub(super) struct Hunch {
    amounts: Amounts,
    weights: Weights,
}

impl Judge for Hunch {
    fn reliance(&self) -> Reliance {
        Reliance::Alone
    }

    fn is_trained(&self) -> bool {
        false
    }

    fn worths(&mut self, state: &State) -> Worths {
        if state.is_over() {
            return Worths::of_playout(state);
        }
        // The sum has no bounds, but no lead is as good as a win.
        let bounded = |sum: f32| {
            let lead = sum - 0.5;
            0.5 + lead / (1.0 + 4.0 * lead * lead).sqrt()
        };
        Worths(self.weights.sums(&self.amounts.read(state)).0.map(bounded))
    }
}
