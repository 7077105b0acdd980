//! Moves the weights of a network against their slopes, by the Adam method.

use fearless_simd::prelude::*;

use super::network::Network;
use super::row::Row;

const WEIGHT_DECAY: f32 = 0.01;
const MOMENTUM: f32 = 0.9;
const SPREAD_MEMORY: f32 = 0.99;
/// The steps grow over this many, while the means are still those of a few.
const WARM_UP: f32 = 200.0;
/// It keeps the means from sinking to where arithmetic is slow.
const TINY: f32 = 1e-12;

#[derive(Default)]
pub struct Adam {
    /// For each weight, the running means of its slope and of that slope's square.
    moments: Vec<[Row; 2]>,
    steps: u32,
}

impl Adam {
    /// It clears `slopes`.
    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, network: &mut Network, slopes: &mut Network, rate: f32) {
        self.moments.resize(network.rows.len(), Default::default());
        self.steps += 1;
        let rate = rate * (self.steps as f32 / WARM_UP).min(1.0);
        let decay = 1.0 - rate * WEIGHT_DECAY;
        for ((row, slopes), moments) in network.rows.iter_mut().zip(&mut slopes.rows).zip(&mut self.moments) {
            let (mut weights, slopes) = (row.halves(simd), std::mem::take(slopes).halves(simd));
            let (mut means, mut spreads) = (moments[0].halves(simd), moments[1].halves(simd));
            for half in 0..2 {
                let slope = slopes[half] + TINY;
                means[half] = means[half] * MOMENTUM + slope * (1.0 - MOMENTUM);
                spreads[half] = spreads[half] * SPREAD_MEMORY + slope * slope * (1.0 - SPREAD_MEMORY);
                weights[half] = weights[half] * decay - means[half] * rate / (spreads[half].sqrt() + 1e-3);
            }
            (*row, *moments) = (Row::of_halves(weights), [Row::of_halves(means), Row::of_halves(spreads)]);
        }
    }
}
