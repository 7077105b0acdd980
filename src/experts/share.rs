//! How sure a score from a few games is.

use serde::{Deserialize, Serialize};

/// A share of some games, from 0 to 1.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Share {
    pub share: f64,
    /// Half the width of its 95% interval.
    pub margin: f64,
}

impl Share {
    /// The margin counts two more games each way, or a clean sweep would claim no error at all.
    pub fn of(points: f64, games: usize) -> Self {
        let (padded, padded_games) = (points + 2.0, games as f64 + 4.0);
        let variance = padded * (padded_games - padded) / padded_games.powi(3);
        Self { share: points / games.max(1) as f64, margin: 1.96 * variance.sqrt() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_margin_is_that_of_a_poll() {
        assert!((0.095..0.097).contains(&Share::of(50.0, 100).margin));
        assert!(Share::of(10.0, 10).margin > 0.15);
    }
}
