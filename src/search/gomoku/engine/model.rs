//! The fitted numbers: what a position is worth, and which moves look best before any search.
//!
//! Every empty point adds a short vector for its pattern to a sum for each colour. A position's
//! value is a small function of the two sums, so a move updates it by touching only its four lines.

use std::sync::OnceLock;

use super::grid::Point;
use super::shape::Shape;
use super::threat::{Pattern, Threat};

/// The length of a pattern's vector, and the number of hidden units that read the two sums.
pub const WIDTH: usize = 16;
pub const HIDDEN: usize = 16;
/// A score of this much multiplies the odds of winning by e.
pub const SCORE_UNIT: f32 = 200.0;
/// A prior higher by this much makes a move e times as likely to be best.
pub const PRIOR_UNIT: f32 = 64.0;
pub const MAX_SCORE: i32 = 3000;
/// Weights are stored as whole multiples of one over this.
pub const STORED_UNIT: f32 = 4096.0;
pub const FORMAT: &str = "gomoku weights, format 1";
const SUM_UNIT: f32 = 512.0;
const UNIT_WEIGHT: f32 = 512.0;

pub type Vector = [i16; WIDTH];

/// How hard the side to move is pressed, which changes what a good move looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pressure {
    Calm,
    /// The other side is about to make a four-three or two threes.
    Pressed,
    /// The other side has a three.
    Threatened,
}

/// Where each weight stands in the stored list.
pub mod layout {
    use super::{HIDDEN, Threat, WIDTH};

    /// A pattern is described by its shapes, their pairs and its threat.
    pub const FEATURES: usize = 16 + 136 + Threat::COUNT;
    pub const VECTORS: usize = 0;
    /// Each unit has a weight for both sums and a bias. The last one is linear.
    pub const UNITS: usize = VECTORS + FEATURES * WIDTH;
    pub const UNIT_LEN: usize = 2 * WIDTH + 1;
    pub const OUTPUTS: usize = UNITS + (HIDDEN + 1) * UNIT_LEN;
    /// One block of priors for each pressure, made of the five parts below.
    pub const PRIORS: usize = OUTPUTS + HIDDEN;
    pub const OWN: usize = 0;
    pub const ENEMY: usize = OWN + FEATURES;
    pub const BOTH: usize = ENEMY + FEATURES;
    pub const FROM_LAST: usize = BOTH + Threat::COUNT * Threat::COUNT;
    pub const FROM_OWN_LAST: usize = FROM_LAST + DISTANCES;
    pub const DISTANCES: usize = 22;
    pub const PRIOR_LEN: usize = FROM_OWN_LAST + DISTANCES;
    pub const LEN: usize = PRIORS + 3 * PRIOR_LEN;
}

fn pair(a: usize, b: usize) -> usize {
    a.min(b) + a.max(b) * (a.max(b) + 1) / 2
}

/// A pattern's features. Those that a point has with no stone near it are left out unless `bare`,
/// so that a position's value does not depend on how much empty board surrounds it.
pub fn features(shapes: [Shape; 4], bare: bool) -> Vec<usize> {
    let counts = |shape: Shape| bare || shape > Shape::OpenOne;
    let mut features = Vec::with_capacity(11);
    for (direction, &shape) in shapes.iter().enumerate() {
        features.extend(counts(shape).then_some(shape as usize));
        let others = shapes[..direction].iter().filter(|&&other| counts(shape) || counts(other));
        features.extend(others.map(|&other| 16 + pair(shape as usize, other as usize)));
    }
    let threat = Threat::of(shapes);
    features.extend((threat != Threat::Quiet).then_some(16 + 136 + threat as usize));
    features
}

/// The class of the distance between two points: 0 when they are more than five apart.
pub fn distance(from: Point, to: Point) -> usize {
    match (from.row().abs_diff(to.row()), from.col().abs_diff(to.col())) {
        (rows @ 0..6, cols @ 0..6) => 1 + pair(rows.into(), cols.into()),
        _ => 0,
    }
}

/// The parts of a move's prior under one pressure.
pub struct Priors {
    /// What the mover's pattern and the enemy's pattern at the point add.
    patterns: Box<[[i16; 2]; Pattern::LIMIT]>,
    threats: [[i16; Threat::COUNT]; Threat::COUNT],
    /// By the difference of the point's index from that of the last move, and of the one before.
    nearness: [[i16; Point::LIMIT]; 2],
}

impl Priors {
    fn new(weights: &[f32]) -> Priors {
        let fixed = |weight: f32| (weight * PRIOR_UNIT).round() as i16;
        let mut patterns = Box::new([[0; 2]; Pattern::LIMIT]);
        for (shapes, pattern) in Pattern::all().zip(patterns.iter_mut()) {
            let features = features(shapes, true);
            *pattern =
                [layout::OWN, layout::ENEMY].map(|at| fixed(features.iter().map(|f| weights[at + f]).sum()));
        }
        let threats = std::array::from_fn(|own| {
            std::array::from_fn(|enemy| fixed(weights[layout::BOTH + own * Threat::COUNT + enemy]))
        });
        let centre = Point::new(16, 16);
        let nearness = [layout::FROM_LAST, layout::FROM_OWN_LAST].map(|at| {
            std::array::from_fn(|offset| {
                fixed(weights[at + distance(centre, Point::from_index(centre.index() + offset))])
            })
        });
        Priors { patterns, threats, nearness }
    }

    #[inline(always)]
    pub fn of(&self, point: Point, own: Pattern, enemy: Pattern, recent: [Point; 2]) -> i32 {
        let near =
            |age: usize| self.nearness[age][point.index().wrapping_sub(recent[age].index()) % Point::LIMIT];
        let both = self.threats[own.threat() as usize][enemy.threat() as usize];
        i32::from(self.patterns[own.index()][0] + self.patterns[enemy.index()][1] + both + near(0) + near(1))
    }
}

pub struct Model {
    pub vectors: Box<[Vector; Pattern::LIMIT]>,
    units: [([i16; 2 * WIDTH], i32); HIDDEN + 1],
    outputs: [i64; HIDDEN],
    priors: [Priors; 3],
}

impl Model {
    pub fn built_in() -> &'static Model {
        static MODEL: OnceLock<Model> = OnceLock::new();
        MODEL.get_or_init(|| Model::new(&Model::built_in_weights()))
    }

    pub fn built_in_weights() -> Vec<f32> {
        Model::parse(include_str!("weights.txt")).expect("weights.txt is written by the fitting bench")
    }

    pub fn parse(text: &str) -> Option<Vec<f32>> {
        let numbers = text.strip_prefix(FORMAT)?.split_whitespace();
        let weights = numbers.map(|number| Some(number.parse::<f32>().ok()? / STORED_UNIT));
        weights.collect::<Option<Vec<f32>>>().filter(|weights| weights.len() == layout::LEN)
    }

    pub fn new(weights: &[f32]) -> Model {
        let mut vectors = Box::new([[0; WIDTH]; Pattern::LIMIT]);
        for (shapes, vector) in Pattern::all().zip(vectors.iter_mut()) {
            let features = features(shapes, false);
            *vector = std::array::from_fn(|lane| {
                let sum: f32 = features.iter().map(|f| weights[layout::VECTORS + f * WIDTH + lane]).sum();
                (sum * SUM_UNIT).round() as i16
            });
        }
        let units = std::array::from_fn(|unit| {
            let row = &weights[layout::UNITS + unit * layout::UNIT_LEN..];
            let bias = (row[2 * WIDTH] * SUM_UNIT * UNIT_WEIGHT) as i32;
            (std::array::from_fn(|input| (row[input] * UNIT_WEIGHT).round() as i16), bias)
        });
        let outputs = std::array::from_fn(|unit| (weights[layout::OUTPUTS + unit] * STORED_UNIT) as i64);
        let priors =
            [0, 1, 2].map(|block| Priors::new(&weights[layout::PRIORS + block * layout::PRIOR_LEN..]));
        Model { vectors, units, outputs, priors }
    }

    pub fn priors(&self, pressure: Pressure) -> &Priors {
        &self.priors[pressure as usize]
    }

    /// The score for the side to move, whose sum is `own`.
    pub fn value(&self, own: &Vector, enemy: &Vector) -> i32 {
        let mut inputs = [0; 2 * WIDTH];
        inputs[..WIDTH].copy_from_slice(own);
        inputs[WIDTH..].copy_from_slice(enemy);
        let fire =
            |(weights, bias): &([i16; 2 * WIDTH], i32)| i64::from(dot(weights, &inputs).wrapping_add(*bias));
        let hidden: i64 =
            self.units.iter().zip(self.outputs).map(|(unit, output)| fire(unit).max(0) * output).sum();
        let total = hidden + fire(&self.units[HIDDEN]) * STORED_UNIT as i64;
        let score = total * SCORE_UNIT as i64 / (SUM_UNIT * UNIT_WEIGHT * STORED_UNIT) as i64;
        score.clamp((-MAX_SCORE).into(), MAX_SCORE.into()) as i32
    }
}

#[inline(always)]
fn dot(weights: &[i16; 2 * WIDTH], inputs: &[i16; 2 * WIDTH]) -> i32 {
    weights.iter().zip(inputs).fold(0, |sum: i32, (&w, &x)| sum.wrapping_add(i32::from(w) * i32::from(x)))
}
