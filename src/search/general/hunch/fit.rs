//! Fits the weights of a hunch to whole games, so that each position is worth what the next one is, and the last
//! one the result. This is known as LSTD(λ). It needs far fewer games than a fit to their results alone.

use super::amounts::{MAX_AMOUNTS, Reading};
use crate::model::MAX_PLAYERS;
use crate::search::general::worths::Worths;

/// How much of a position's worth is taken from the rest of the game.
const LAMBDA: f64 = 0.6;
/// Each weight is drawn toward 0, as if by about this many games in which its amount had not mattered.
const CAUTION: f64 = 8.0;

/// The factors of one equation, and then its right side for each player.
type Equation = [f64; MAX_AMOUNTS + MAX_PLAYERS];

/// For each amount, what one unit of it is worth to each player.
#[derive(Default)]
pub(super) struct Weights(Vec<[f32; MAX_PLAYERS]>);

impl Weights {
    #[inline]
    pub fn sums(&self, reading: &Reading) -> Worths {
        let mut sums = [0.0; MAX_PLAYERS];
        for (weights, value) in self.0.iter().zip(reading) {
            sums = std::array::from_fn(|player| sums[player] + weights[player] * value);
        }
        Worths(sums)
    }
}

#[derive(Default)]
pub(super) struct Fit {
    /// One for each amount.
    equations: Vec<Equation>,
    /// By amount, how many values it has had, their sum, and the sum of their squares.
    spreads: Vec<[f64; 3]>,
}

impl Fit {
    /// Lets new games count for more than those so far.
    pub fn fade(&mut self, kept_share: f64) {
        let all = self.equations.as_flattened_mut().iter_mut().chain(self.spreads.as_flattened_mut());
        all.for_each(|sum| *sum *= kept_share);
    }

    /// Takes in the positions of one game, which has `amounts` amounts, and its result.
    pub fn add(&mut self, readings: &[Reading], amounts: usize, result: Worths) {
        self.equations.resize(amounts, [0.0; _]);
        self.spreads.resize(amounts, [0.0; 3]);
        let mut traces = [0.0; MAX_AMOUNTS];
        for (number, reading) in readings.iter().enumerate() {
            let mut change: Equation = [0.0; _];
            let next = readings.get(number + 1);
            for (place, change) in change[..amounts].iter_mut().enumerate() {
                *change = f64::from(reading[place]) - next.map_or(0.0, |next| f64::from(next[place]));
            }
            if next.is_none() {
                change[MAX_AMOUNTS..].copy_from_slice(&result.0.map(f64::from));
            }
            let width = if next.is_some() { amounts } else { change.len() };
            for (place, (equation, spread)) in self.equations.iter_mut().zip(&mut self.spreads).enumerate() {
                let value = f64::from(reading[place]);
                *spread = [spread[0] + 1.0, spread[1] + value, spread[2] + value * value];
                traces[place] = LAMBDA * traces[place] + value;
                add_times(&mut equation[..width], &change, traces[place]);
            }
        }
    }

    /// By Gauss-Jordan elimination.
    pub fn solve(&self) -> Weights {
        let mut equations = self.equations.clone();
        for (place, &[count, sum, squares]) in self.spreads.iter().enumerate() {
            let variance = (squares / count - (sum / count).powi(2)).max(0.0);
            equations[place][place] += if place < MAX_PLAYERS { 1e-3 } else { CAUTION * variance + 0.1 };
        }
        for place in 0..equations.len() {
            let size = |row: &usize| equations[*row][place].abs();
            let best = (place..equations.len()).max_by(|one, other| size(one).total_cmp(&size(other)));
            equations.swap(place, best.unwrap_or(place));
            let pivot = equations[place].map(|factor| factor / equations[place][place]);
            for equation in &mut equations {
                let factor = equation[place];
                add_times(equation, &pivot, -factor);
            }
            equations[place] = pivot;
        }
        // Equations that contradict each other give no number, or a huge one.
        let weight = |solved: f64| if solved.abs() < 1e3 { solved as f32 } else { 0.0 };
        Weights(
            equations
                .iter()
                .map(|solved| std::array::from_fn(|player| weight(solved[MAX_AMOUNTS + player])))
                .collect(),
        )
    }
}

#[inline]
fn add_times(sums: &mut [f64], row: &Equation, factor: f64) {
    sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += factor * value);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rng;

    /// A walk from 5 that ends at 0 or at 10 reaches 10 from `n` in `n` of 10 cases.
    #[test]
    fn it_finds_what_a_step_of_a_random_walk_is_worth_and_ignores_noise() {
        let (mut fit, rng) = (Fit::default(), &mut Rng::for_search(1));
        for _ in 0..300 {
            let (mut readings, mut place) = (Vec::new(), 5);
            while (1..10).contains(&place) {
                let mut reading = [0.0; MAX_AMOUNTS];
                (reading[0], reading[MAX_PLAYERS], reading[MAX_PLAYERS + 1]) =
                    (1.0, place as f32, rng.fraction());
                readings.push(reading);
                place += 2 * rng.between(0, 1) - 1;
            }
            fit.add(&readings, MAX_PLAYERS + 2, Worths([place as f32 / 10.0; _]));
        }
        let Weights(weights) = fit.solve();
        let (step, noise) = (weights[MAX_PLAYERS][0], weights[MAX_PLAYERS + 1][0]);
        assert!((step - 0.1).abs() < 0.005 && noise.abs() < 0.01, "{step}, {noise}");
    }
}
