//! What a search has found out about the moves of one position.

use super::explorer::WON;
use crate::model::Action;

/// How a position stands for the player to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Prospect {
    Win,
    Loss,
    /// In the units of the game's evaluation, or from -1 to 1 if it has none.
    Open(f64),
}

impl Prospect {
    pub(super) fn of_value(value: f64) -> Self {
        const DECIDED: f64 = WON * 0.999;
        if value >= DECIDED {
            Self::Win
        } else if value <= -DECIDED {
            Self::Loss
        } else {
            Self::Open(value)
        }
    }

    pub fn for_other_side(self) -> Self {
        match self {
            Self::Win => Self::Loss,
            Self::Loss => Self::Win,
            Self::Open(value) => Self::Open(-value),
        }
    }
}

/// A search brings this up to date as it goes, so it can be stopped at any moment.
pub(super) struct Ranking {
    /// The best first.
    pub moves: Vec<Action>,
    pub prospect: Prospect,
}

impl Ranking {
    /// Takes its order from the value of each move. Equal moves keep their order.
    pub fn sort_by_values(&mut self, values: &[f64]) {
        let mut valued: Vec<_> = self.moves.iter().copied().zip(values.iter().copied()).collect();
        valued.sort_by(|one, other| other.1.total_cmp(&one.1));
        self.moves = valued.iter().map(|&(action, _)| action).collect();
        if let Some(&(_, best)) = valued.first() {
            self.prospect = Prospect::of_value(best);
        }
    }
}
