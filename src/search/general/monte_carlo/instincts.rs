//! Which moves a playout prefers, going by what stands around them. A [`Drill`](super::Drill) teaches this.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use serde::{Deserialize, Serialize};

use super::surroundings::{PATTERNS, Patterns};

/// In a file, each weight is a byte: its logarithm in this many steps for each unit.
const STEPS: f32 = 16.0;
const MAX_WEIGHT: f32 = 1000.0;

/// By pattern, how many times as often a move with it is made.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Instincts(Vec<f32>);

impl Default for Instincts {
    fn default() -> Self {
        Self(vec![1.0; PATTERNS])
    }
}

impl Instincts {
    #[inline]
    pub(super) fn weight(&self, patterns: Patterns) -> f32 {
        patterns.iter().map(|&pattern| self.0[usize::from(pattern)]).product()
    }

    /// The weight of `action` as the answer to `last`.
    #[cfg(test)]
    pub fn weight_in(
        &self,
        state: &crate::rules::State,
        last: crate::model::Action,
        action: crate::model::Action,
    ) -> f32 {
        let (mut book, mut look) = (
            crate::search::general::book::MoveBook::default(),
            crate::search::general::listing::Look::default(),
        );
        let [last, id] = [last, action].map(|action| book.id_of(state, action));
        look.read(&state.board);
        let mut surroundings = super::surroundings::Surroundings::default();
        surroundings.follow(state.board.topology(), &look, book.get(last).to);
        self.weight(surroundings.patterns(book.get(id)))
    }

    /// Adds `step` to the logarithm of one weight.
    pub(super) fn adjust(&mut self, pattern: usize, step: f32) {
        self.0[pattern] = (self.0[pattern] * libm::expf(step)).clamp(1.0 / MAX_WEIGHT, MAX_WEIGHT);
    }

    pub fn to_text(&self) -> String {
        let byte = |weight: &f32| (libm::logf(*weight) * STEPS).round() as i8 as u8;
        STANDARD_NO_PAD.encode(Vec::from_iter(self.0.iter().map(byte)))
    }

    pub fn from_text(text: &str) -> Option<Self> {
        let bytes = STANDARD_NO_PAD.decode(text).ok().filter(|bytes| bytes.len() == PATTERNS)?;
        let weights: [f32; 256] = std::array::from_fn(|byte| libm::expf(f32::from(byte as i8) / STEPS));
        Some(Self(bytes.iter().map(|&byte| weights[usize::from(byte)]).collect()))
    }
}
