//! Seeded streams. The bounded draw and the shuffle are our own, because replays depend on them
//! for ever and `rand` has changed both between versions.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng as _;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rng(Pcg32);

const HOOK_STREAM: u64 = 1;
const LOAD_STREAM: u64 = 2;
const SEARCH_STREAM: u64 = 3;
const FIRST_DEALER_STREAM: u64 = 1 << 32;
const FIRST_SCRIPT_DEAL_STREAM: u64 = 2 << 32;

impl Rng {
    /// For the deal (round 0) and for each shuffle, so that one does not depend on how many draws
    /// the last one took.
    pub fn for_dealer(seed: u64, round: u32) -> Self {
        Self(Pcg32::new(seed, FIRST_DEALER_STREAM + u64::from(round)))
    }

    /// For each `game:deal` and `game:shuffle`, numbered from 0.
    pub fn for_script_deal(seed: u64, round: u32) -> Self {
        Self(Pcg32::new(seed, FIRST_SCRIPT_DEAL_STREAM + u64::from(round)))
    }

    pub fn for_hooks(seed: u64) -> Self {
        Self(Pcg32::new(seed, HOOK_STREAM))
    }

    /// For a script's top level, which runs before there is a game.
    pub fn for_loading(seed: u64) -> Self {
        Self(Pcg32::new(seed, LOAD_STREAM))
    }

    /// For whatever never steers a game: solvers, bots, tests.
    pub fn for_search(seed: u64) -> Self {
        Self(Pcg32::new(seed, SEARCH_STREAM))
    }

    pub fn next_u32(&mut self) -> u32 {
        self.0.next_u32()
    }

    pub fn next_u64(&mut self) -> u64 {
        u64::from(self.next_u32()) << 32 | u64::from(self.next_u32())
    }

    /// Uniform from 0 up to 1.
    #[inline]
    pub fn fraction(&mut self) -> f32 {
        (self.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// Uniform in `0..bound`; 0 for a bound of 0.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = u32::try_from(bound).unwrap_or(u32::MAX).max(1);
        loop {
            let product = u64::from(self.next_u32()) * u64::from(bound);
            // Rejecting the short first stretch removes the bias (Lemire).
            if product as u32 >= bound || product as u32 >= bound.wrapping_neg() % bound {
                return (product >> 32) as usize;
            }
        }
    }

    /// Uniform in `low..=high`, for `low <= high`.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        let span = high.wrapping_sub(low) as u64;
        let mask = u64::MAX.checked_shr(span.leading_zeros()).unwrap_or(0);
        loop {
            let draw = self.next_u64() & mask;
            if draw <= span {
                return low.wrapping_add(draw as i64);
            }
        }
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn draws_are_pinned() {
        let reference = || Rng(Pcg32::new(42, 54));
        assert_eq!(reference().next_u64(), 0xa15c_02b7_7b47_f409);
        assert_eq!(reference().below(100), 63);
        assert_eq!(reference().between(1, 16), 10);
        let mut items = [1, 2, 3];
        reference().shuffle(&mut items);
        assert_eq!(items, [3, 1, 2]);
    }

    #[test]
    fn between_reaches_both_ends_and_no_further() {
        let mut rng = Rng::for_search(1);
        let seen: std::collections::BTreeSet<_> = (0..200).map(|_| rng.between(-2, 2)).collect();
        assert_eq!(Vec::from_iter(seen), [-2, -1, 0, 1, 2]);
        assert_eq!(rng.between(i64::MAX, i64::MAX), i64::MAX);
    }
}
