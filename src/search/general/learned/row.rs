//! The numbers of a network, in rows that the processor works on all at once.
//!
//! Each operation gives the same bits with every set of instructions, so all machines agree. The functions are
//! inlined so that they take on the instructions that their caller was dispatched for.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[repr(align(64))]
pub struct Row(pub [f32; Row::LEN]);

/// A row is worked on in two of these.
pub type Half<S> = f32x16<S>;

impl Row {
    pub const LEN: usize = 32;

    #[inline(always)]
    pub fn halves<S: Simd>(&self, simd: S) -> [Half<S>; 2] {
        let (low, high) = self.0.split_at(Self::LEN / 2);
        [Half::from_slice(simd, low), Half::from_slice(simd, high)]
    }

    #[inline(always)]
    pub fn of_halves<S: Simd>([low, high]: [Half<S>; 2]) -> Self {
        let mut row = Self::default();
        low.store_slice(&mut row.0[..Self::LEN / 2]);
        high.store_slice(&mut row.0[Self::LEN / 2..]);
        row
    }

    #[inline(always)]
    pub fn add_times<S: Simd>(&mut self, simd: S, other: &Self, factor: f32) {
        let ([low, high], other) = (self.halves(simd), other.halves(simd));
        *self = Self::of_halves([low + other[0] * factor, high + other[1] * factor]);
    }

    #[inline(always)]
    pub fn dot<S: Simd>(&self, simd: S, other: &Self) -> f32 {
        let ([low, high], other) = (self.halves(simd), other.halves(simd));
        (low * other[0] + high * other[1]).reduce_sum()
    }

    /// A bit for each number that is above 0.
    #[inline(always)]
    pub fn positives<S: Simd>(&self, simd: S) -> u64 {
        let [low, high] = self.halves(simd);
        low.simd_gt(0.0).to_bitmask() | high.simd_gt(0.0).to_bitmask() << (Self::LEN / 2)
    }

    /// It is 0 wherever `gate` is not above 0.
    #[inline(always)]
    pub fn gated_by<S: Simd>(&self, simd: S, gate: &Self) -> Self {
        let ([low, high], gate, zero) = (self.halves(simd), gate.halves(simd), Half::splat(simd, 0.0));
        Self::of_halves([gate[0].simd_gt(zero).select(low, zero), gate[1].simd_gt(zero).select(high, zero)])
    }
}

#[inline(always)]
pub fn add_rows_times<S: Simd>(simd: S, sums: &mut [Row], rows: &[Row], factor: f32) {
    for (sum, row) in sums.iter_mut().zip(rows) {
        sum.add_times(simd, row, factor);
    }
}
