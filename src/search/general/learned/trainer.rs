//! Improves a network on its own games.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use fearless_simd::{Level, Simd, dispatch};

use super::Valuer;
use super::adam::Adam;
use super::appraiser::Appraiser;
use super::network::Network;
use super::practice::{Example, Practice};
use super::row::add_rows_times;
use super::senses::Mirror;
use crate::problem::Problem;
use crate::rules::Rng;
use crate::search::Budget;
use crate::search::general::explorer::{Explorer, Halt};
use crate::search::general::judge::Reliance;
use crate::search::general::model::Model;

/// The latest examples that are kept, counted in their inputs.
const MAX_KEPT_INPUTS: usize = 1 << 19;
const BATCH: usize = 128;
/// It practises for this many nodes between two lessons, and then studies so many examples for each new one.
const NODES_PER_LESSON: u64 = 25_000;
const STUDIES_PER_EXAMPLE: usize = 6;
/// The size of its steps, which falls to nearly nothing by the end of the course.
const FIRST_RATE: f32 = 0.002;

/// One core's part in the learning. It may be dropped at any time, at the cost of its examples.
#[derive(Default)]
pub struct Trainer {
    examples: VecDeque<Example>,
    kept_inputs: usize,
    practice: Practice,
    adam: Adam,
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
        let mirrors = valuer.mirrors();
        loop {
            let fresh =
                match self.practise(&mut explorer, &mut Appraiser::new(valuer.clone(), Reliance::Alone)) {
                    Ok(fresh) => fresh,
                    Err(Halt::OutOfBudget) => return Ok(std::mem::take(&mut self.games)),
                    Err(Halt::Fault(problem)) => return Err(problem),
                };
            let done = progress[0] + (progress[1] - progress[0]) * explorer.budget.used().min(1.0);
            let rate = FIRST_RATE * (1.02 - done);
            let studies = fresh * STUDIES_PER_EXAMPLE;
            dispatch!(Level::new(), simd => {
                let improved = self.study(simd, &valuer.network, &mirrors, studies, rate, explorer.rng);
                // Only this core's own change is added, since the others have made theirs meanwhile.
                let (common, own) = (&mut lock().network.rows, &mut Arc::make_mut(&mut valuer).network.rows);
                add_rows_times(simd, own, &improved.rows, -1.0);
                add_rows_times(simd, common, own, -1.0);
                own.clone_from(common);
            });
        }
    }

    /// What becomes of `network` when it has studied about `count` of the examples.
    #[inline(always)]
    fn study<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        mirrors: &[Mirror],
        count: usize,
        rate: f32,
        rng: &mut Rng,
    ) -> Network {
        let (mut network, mut slopes) = (network.clone(), network.clone());
        let mut mirrored = Vec::new();
        slopes.rows.fill(Default::default());
        for _ in 0..count.div_ceil(BATCH) {
            for _ in 0..BATCH {
                let example = &self.examples[rng.below(self.examples.len())];
                let inputs = match mirrors.get(rng.below(mirrors.len() + 1)) {
                    Some(mirror) => mirror.reflect(&example.inputs, &mut mirrored),
                    None => &example.inputs,
                };
                network.add_slopes(simd, inputs, example.mover, example.worths, &mut slopes);
            }
            self.adam.step(simd, &mut network, &mut slopes, rate);
        }
        network
    }

    /// Returns how many examples it has added.
    fn practise(&mut self, explorer: &mut Explorer, judge: &mut Appraiser) -> Result<usize, Halt> {
        let (until, mut fresh) = (explorer.budget.spent() + NODES_PER_LESSON, Vec::new());
        while explorer.budget.spent() < until {
            explorer.spend_step()?;
            self.practice.play_one_game(explorer, judge, &mut fresh)?;
            self.games += 1;
        }
        self.kept_inputs += fresh.iter().map(|example| 8 + example.inputs.len()).sum::<usize>();
        let count = fresh.len();
        self.examples.extend(fresh);
        while self.kept_inputs > MAX_KEPT_INPUTS
            && let Some(oldest) = self.examples.pop_front()
        {
            self.kept_inputs -= 8 + oldest.inputs.len();
        }
        Ok(count)
    }
}
