//! The random numbers that scripts draw while they load.

use std::ops::RangeInclusive;

use crate::rules::Rng;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draw {
    /// What it could have been.
    pub range: RangeInclusive<i64>,
    pub value: i64,
}

#[derive(Clone)]
pub struct Draws {
    rng: Rng,
    given: Vec<i64>,
    pub made: Vec<Draw>,
}

impl Draws {
    pub fn from_seed(seed: u64) -> Self {
        Self::starting_with(Vec::new(), seed)
    }

    /// Each draw takes the value at its place in `given`. Where there is none that it could have
    /// been, it comes from the seed.
    pub fn starting_with(given: Vec<i64>, seed: u64) -> Self {
        Self { rng: Rng::for_loading(seed), given, made: Vec::new() }
    }

    /// `generate` gives a number in `range`.
    pub(super) fn draw(&mut self, range: RangeInclusive<i64>, generate: impl FnOnce(&mut Rng) -> i64) -> i64 {
        let given = self.given.get(self.made.len()).copied().filter(|value| range.contains(value));
        let value = given.unwrap_or_else(|| generate(&mut self.rng));
        self.made.push(Draw { range, value });
        value
    }
}
