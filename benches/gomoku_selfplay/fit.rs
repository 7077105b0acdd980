//! Gradient descent on the value and the priors, starting from the built-in weights.

use std::ops::Range;

use lianlian::Side;
use lianlian::training::Rng;
use lianlian::training::engine::model::{self, HIDDEN, Model, SCORE_UNIT, STORED_UNIT, WIDTH, layout};
use lianlian::training::engine::position::Position;
use lianlian::training::engine::threat::{Pattern, Threat};

use crate::games::{Game, empty_board};

/// How much a position's target follows the game's result rather than the search's score.
const RESULT_SHARE: f32 = 0.15;
const BATCH: usize = 256;

trait Example {
    /// Adds this example's gradient and returns its loss.
    fn learn(&self, weights: &[f32], gradient: &mut [f32]) -> f32;
}

fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

fn add_scaled(to: &mut [f32], from: &[f32], scale: f32) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to += from * scale);
}

/// How often each feature occurs for the mover and for the enemy, and the mover's chance to win.
struct ValueExample {
    counts: [Vec<(u16, u16)>; 2],
    target: f32,
}

impl Example for ValueExample {
    fn learn(&self, weights: &[f32], gradient: &mut [f32]) -> f32 {
        let vector = |feature: u16| layout::VECTORS + usize::from(feature) * WIDTH;
        let unit = |unit: usize| layout::UNITS + unit * layout::UNIT_LEN;
        let mut inputs = [0.0; layout::UNIT_LEN];
        inputs[2 * WIDTH] = 1.0;
        for (sum, counts) in inputs.chunks_mut(WIDTH).zip(&self.counts) {
            counts
                .iter()
                .for_each(|&(feature, count)| add_scaled(sum, &weights[vector(feature)..], count.into()));
        }
        let fired: [f32; HIDDEN + 1] =
            std::array::from_fn(|at| inputs.iter().zip(&weights[unit(at)..]).map(|(x, w)| x * w).sum());
        let hidden: f32 = (0..HIDDEN).map(|at| fired[at].max(0.0) * weights[layout::OUTPUTS + at]).sum();
        let chance = sigmoid(hidden + fired[HIDDEN]);

        let error = chance - self.target;
        let mut blame = [0.0; 2 * WIDTH];
        for at in (0..=HIDDEN).filter(|&at| at == HIDDEN || fired[at] > 0.0) {
            let mut share = error;
            if at < HIDDEN {
                gradient[layout::OUTPUTS + at] += error * fired[at];
                share *= weights[layout::OUTPUTS + at];
            }
            add_scaled(&mut gradient[unit(at)..], &inputs, share);
            add_scaled(&mut blame, &weights[unit(at)..], share);
        }
        for (blame, counts) in blame.chunks(WIDTH).zip(&self.counts) {
            counts
                .iter()
                .for_each(|&(feature, n)| add_scaled(&mut gradient[vector(feature)..], blame, n.into()));
        }
        error * error
    }
}

/// For each move: the mover's and the enemy's pattern, and the weights that it uses directly.
struct PriorExample<'a> {
    features: &'a [Vec<usize>],
    block: usize,
    moves: Vec<([u16; 2], [u16; 3])>,
    best: usize,
}

impl PriorExample<'_> {
    fn each_weight(&self, at: usize, mut visit: impl FnMut(usize)) {
        let (patterns, direct) = self.moves[at];
        for (pattern, part) in patterns.into_iter().zip([layout::OWN, layout::ENEMY]) {
            self.features[usize::from(pattern)].iter().for_each(|feature| visit(self.block + part + feature));
        }
        direct.into_iter().for_each(|weight| visit(self.block + usize::from(weight)));
    }
}

impl Example for PriorExample<'_> {
    fn learn(&self, weights: &[f32], gradient: &mut [f32]) -> f32 {
        let odds = (0..self.moves.len()).map(|at| {
            let mut logit = 0.0;
            self.each_weight(at, |weight| logit += weights[weight]);
            f32::exp(logit)
        });
        let odds: Vec<f32> = odds.collect();
        let total: f32 = odds.iter().sum();
        for (at, odds) in odds.iter().enumerate() {
            let error = odds / total - f32::from(at == self.best);
            self.each_weight(at, |weight| gradient[weight] += error);
        }
        (total / odds[self.best]).ln()
    }
}

/// Adam with weight decay and a falling rate. The last twentieth of the examples is only measured.
fn descend(weights: &mut [f32], part: Range<usize>, examples: &mut [impl Example], passes: usize, rate: f32) {
    let (training, held_out) = examples.split_at_mut(examples.len() * 19 / 20);
    let (mut rng, mut gradient) = (Rng::for_search(1), vec![0.0; layout::LEN]);
    let (mut mean, mut variance) = (gradient.clone(), gradient.clone());
    let (mut step, steps) = (0, passes * training.len().div_ceil(BATCH));
    for pass in 0..=passes {
        if pass % passes.div_ceil(4) == 0 || pass == passes {
            let loss: f32 = held_out.iter().map(|example| example.learn(weights, &mut gradient)).sum();
            eprintln!(
                "{} examples, pass {pass}: held-out loss {:.5}",
                training.len(),
                loss / held_out.len() as f32
            );
        }
        rng.shuffle(training);
        for batch in training.chunks(BATCH).filter(|_| pass < passes) {
            gradient.fill(0.0);
            batch.iter().for_each(|example| _ = example.learn(weights, &mut gradient));
            step += 1;
            let rate = rate * (1.0 - step as f32 / steps as f32) * (step as f32 / 300.0).min(1.0);
            for at in part.clone() {
                mean[at] += 0.1 * (gradient[at] - mean[at]);
                variance[at] += 0.005 * (gradient[at] * gradient[at] - variance[at]);
                weights[at] -= rate * (mean[at] / (variance[at].sqrt() + 0.05) + 0.02 * weights[at]);
            }
        }
    }
}

fn value_example(position: &Position, features: &[Vec<usize>], target: f32) -> ValueExample {
    let counts = with_opponent(position.to_move).map(|side| {
        let mut counts = [0; layout::FEATURES];
        let patterns = position.empty_points().map(|point| position.pattern(point, side));
        patterns.flat_map(|pattern| &features[pattern.index()]).for_each(|&feature| counts[feature] += 1);
        (0..).zip(counts).filter(|&(_, count)| count > 0).collect()
    });
    ValueExample { counts, target }
}

/// The text of a new `weights.txt`.
pub fn fit(games: &[Game]) -> String {
    let [value_features, prior_features]: [Vec<_>; 2] =
        [false, true].map(|bare| Pattern::all().map(|shapes| model::features(shapes, bare)).collect());
    let (mut values, mut priors) = (Vec::new(), Vec::new());
    for game in games {
        let mut position = empty_board();
        for turn in &game.turns {
            let is_open = position.sure_win().is_none() && !position.must_block();
            if let Some((best, score)) = turn.searched.filter(|_| is_open) {
                let me = position.to_move;
                let result = (1 + if me == Side::Black { game.result } else { -game.result }) as f32 / 2.0;
                let target =
                    sigmoid(score as f32 / SCORE_UNIT) * (1.0 - RESULT_SHARE) + result * RESULT_SHARE;
                values.push(value_example(&position, &value_features, target));

                let mut points = Vec::new();
                position.add_moves(&mut points);
                let moves = points.iter().map(|&point| {
                    let [own, enemy] = with_opponent(me).map(|side| position.pattern(point, side));
                    let [last, own_last] = position.recent().map(|from| model::distance(from, point));
                    let both = own.threat() as usize * Threat::COUNT + enemy.threat() as usize;
                    let direct =
                        [layout::BOTH + both, layout::FROM_LAST + last, layout::FROM_OWN_LAST + own_last];
                    ([own.index() as u16, enemy.index() as u16], direct.map(|weight| weight as u16))
                });
                // In a lost position the "best" move only delays.
                if let Some(best) = points.iter().position(|&point| point == best).filter(|_| score > -1000) {
                    let block = layout::PRIORS + position.pressure() as usize * layout::PRIOR_LEN;
                    priors.push(PriorExample {
                        features: &prior_features,
                        block,
                        moves: moves.collect(),
                        best,
                    });
                }
            }
            position.play(turn.played);
        }
    }
    let mut weights = Model::built_in_weights();
    descend(&mut weights, 0..layout::PRIORS, &mut values, 16, 0.002);
    descend(&mut weights, layout::PRIORS..layout::LEN, &mut priors, 2, 0.01);
    let row = |row: &[f32]| {
        Vec::from_iter(row.iter().map(|w| ((w * STORED_UNIT).round() as i32).to_string())).join(" ")
    };
    format!("{}\n{}\n", model::FORMAT, Vec::from_iter(weights.chunks(WIDTH).map(row)).join("\n"))
}

fn with_opponent(side: Side) -> [Side; 2] {
    [side, if side == Side::Black { Side::White } else { Side::Black }]
}
