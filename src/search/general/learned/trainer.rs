//! Improves a network on its own games, with the Adam method.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use super::Valuer;
use super::appraiser::Appraiser;
use super::network::Network;
use super::practice::{Example, play_one_game};
use crate::problem::Problem;
use crate::rules::Rng;
use crate::search::Budget;
use crate::search::general::explorer::{Explorer, Halt};
use crate::search::general::judge::Reliance;
use crate::search::general::model::Model;

/// The latest examples that are kept, counted in their inputs.
const MAX_KEPT_INPUTS: usize = 4 << 20;
const BATCH: usize = 128;
/// It judges about this many positions between two lessons.
const JUDGED_PER_LESSON: usize = 4096;
/// It studies one example for so many positions that it has judged, which takes about a quarter of the time.
const JUDGED_PER_STUDY: usize = 2;
/// The size of its steps, which falls to nearly nothing by the end of the course.
const FIRST_RATE: f32 = 0.003;
const WEIGHT_DECAY: f32 = 0.01;
const MOMENTUM: f32 = 0.9;
const SPREAD_MEMORY: f32 = 0.99;

/// One core's part in the learning. It may be dropped at any time, at the cost of its examples.
#[derive(Default)]
pub struct Trainer {
    examples: VecDeque<Example>,
    kept_inputs: usize,
    /// For each weight, the running means of its slope and of that slope's square.
    moments: Vec<(f32, f32)>,
    steps: u32,
    games: u64,
}

impl Trainer {
    /// Practises until `budget` is spent. Several may do so at once on one `shared`. `progress` says how much of
    /// the whole course is done at the start and at the end of this, from 0 to 1. Returns how many games it played.
    pub fn train(
        &mut self,
        model: &mut dyn Model,
        shared: &Mutex<Valuer>,
        progress: [f32; 2],
        budget: &mut Budget,
        rng: &mut Rng,
    ) -> Result<u64, Problem> {
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut explorer, mut valuer) = (Explorer::new(model, budget, rng), Arc::new(lock().clone()));
        loop {
            let judged =
                match self.practise(&mut explorer, &mut Appraiser::new(valuer.clone(), Reliance::Alone)) {
                    Ok(judged) => judged,
                    Err(Halt::OutOfBudget) => return Ok(std::mem::take(&mut self.games)),
                    Err(Halt::Fault(problem)) => return Err(problem),
                };
            let done = progress[0] + (progress[1] - progress[0]) * explorer.budget.used().min(1.0);
            let rate = FIRST_RATE * (1.02 - done);
            let mut improved = valuer.network.clone();
            let mut slopes = Network::of_zeros(valuer.senses.len(), improved.players());
            for _ in 0..(judged / JUDGED_PER_STUDY).min(self.examples.len() * 4).div_ceil(BATCH) {
                for _ in 0..BATCH {
                    let example = &self.examples[explorer.rng.below(self.examples.len())];
                    improved.add_slopes(&example.inputs, example.mover, example.worths, &mut slopes);
                }
                self.step(&mut improved, &mut slopes, rate);
            }
            // Only this core's own change is added, since the others have made theirs meanwhile.
            let (mut shared, own) = (lock(), &mut Arc::make_mut(&mut valuer).network);
            let weights = own.rows.as_flattened_mut().iter_mut().zip(improved.rows.as_flattened());
            for (common, (before, after)) in shared.network.rows.as_flattened_mut().iter_mut().zip(weights) {
                *common += after - *before;
                *before = *common;
            }
        }
    }

    fn practise(&mut self, explorer: &mut Explorer, judge: &mut Appraiser) -> Result<usize, Halt> {
        let (mut judged, mut fresh) = (0, Vec::new());
        while judged < JUDGED_PER_LESSON {
            explorer.spend_step()?;
            judged += 1 + play_one_game(explorer, judge, &mut fresh)?;
            self.games += 1;
        }
        self.kept_inputs += fresh.iter().map(|example| 8 + example.inputs.len()).sum::<usize>();
        self.examples.extend(fresh);
        while self.kept_inputs > MAX_KEPT_INPUTS
            && let Some(oldest) = self.examples.pop_front()
        {
            self.kept_inputs -= 8 + oldest.inputs.len();
        }
        Ok(judged)
    }

    /// Moves each weight against its slope, and clears that.
    fn step(&mut self, network: &mut Network, slopes: &mut Network, rate: f32) {
        /// It keeps the means from sinking to where arithmetic is slow.
        const TINY: f32 = 1e-12;
        let (weights, slopes) = (network.rows.as_flattened_mut(), slopes.rows.as_flattened_mut());
        self.moments.resize(weights.len(), (0.0, 0.0));
        self.steps += 1;
        // The first steps are small, while the means are still those of a few.
        let rate = rate * (self.steps as f32 / 200.0).min(1.0);
        let decay = 1.0 - rate * WEIGHT_DECAY;
        for ((weight, slope), (mean, spread)) in weights.iter_mut().zip(slopes).zip(&mut self.moments) {
            let slope = std::mem::take(slope) + TINY;
            *mean = MOMENTUM * *mean + (1.0 - MOMENTUM) * slope;
            *spread = SPREAD_MEMORY * *spread + (1.0 - SPREAD_MEMORY) * slope * slope;
            *weight = decay * *weight - rate * *mean / (spread.sqrt() + 1e-3);
        }
    }
}
