//! A small neural network that says what a position is worth to each player.
//!
//! Its inputs feed a wide layer. Each player to move has a narrow layer of their own after that, and then
//! an output for every player. It uses only sums and products in a fixed order, so every machine agrees.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use serde::{Deserialize, Serialize};

use super::senses::Input;
use crate::model::{MAX_PLAYERS, Player};
use crate::rules::Rng;
use crate::search::general::worths::Worths;

pub const WIDE: usize = 128;
/// All weights are kept in rows of this length.
pub const NARROW: usize = 32;
const ROWS_OF_WIDE: usize = WIDE / NARROW;
/// A player's own part: a row for each unit of the wide layer, the narrow layer's biases, a row for each
/// output, and the outputs' biases.
const ROWS_OF_PLAYER: usize = WIDE + 1 + MAX_PLAYERS + 1;

pub type Row = [f32; NARROW];
pub type Wide = [f32; WIDE];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Network {
    players: usize,
    /// Each player's part, then the wide layer's biases, and then its weights for each input.
    pub rows: Vec<Row>,
}

/// What each layer made of one position.
pub struct Pass {
    /// The units of the wide layer that are above 0.
    active: [u8; WIDE],
    active_count: usize,
    narrow: Row,
    pub worths: Worths,
}

#[inline]
pub fn add_times<const N: usize>(sum: &mut [f32; N], row: &[f32; N], factor: f32) {
    for (sum, weight) in sum.iter_mut().zip(row) {
        *sum += factor * weight;
    }
}

#[inline]
fn dot(one: &Row, other: &Row) -> f32 {
    let mut lanes = [0.0; 8];
    for (one, other) in one.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0) {
        lanes = std::array::from_fn(|lane| lanes[lane] + one[lane] * other[lane]);
    }
    let half: [f32; 4] = std::array::from_fn(|lane| lanes[lane] + lanes[lane + 4]);
    (half[0] + half[2]) + (half[1] + half[3])
}

impl Network {
    pub fn random(inputs: usize, players: usize, rng: &mut Rng) -> Self {
        let mut network = Self::of_zeros(inputs, players);
        let first_input = network.first_row_of(0);
        for (index, row) in network.rows.iter_mut().enumerate() {
            let reach = if index >= first_input { 0.25 } else { 0.15 };
            row.fill_with(|| reach * (2.0 * rng.fraction() - 1.0));
        }
        network
    }

    pub fn of_zeros(inputs: usize, players: usize) -> Self {
        Self { players, rows: vec![[0.0; NARROW]; players * ROWS_OF_PLAYER + (1 + inputs) * ROWS_OF_WIDE] }
    }

    pub fn players(&self) -> usize {
        self.players
    }

    fn first_row_of(&self, input: usize) -> usize {
        self.players * ROWS_OF_PLAYER + (1 + input) * ROWS_OF_WIDE
    }

    fn wide_at(&self, first_row: usize) -> &Wide {
        self.rows[first_row..].as_flattened().first_chunk().expect("each input has its rows")
    }

    fn wide_at_mut(&mut self, first_row: usize) -> &mut Wide {
        self.rows[first_row..].as_flattened_mut().first_chunk_mut().expect("each input has its rows")
    }

    /// The wide layer when every input is 0.
    pub fn wide_biases(&self) -> Wide {
        *self.wide_at(self.first_row_of(0) - ROWS_OF_WIDE)
    }

    #[inline]
    pub fn add_input(&self, wide: &mut Wide, (input, value): Input) {
        add_times(wide, self.wide_at(self.first_row_of(input.into())), value);
    }

    fn part_of(&self, mover: Player) -> &[Row; ROWS_OF_PLAYER] {
        self.rows[mover.index() * ROWS_OF_PLAYER..].first_chunk().expect("each player has a part")
    }

    #[inline]
    pub fn pass(&self, wide: &Wide, mover: Player) -> Pass {
        let (part, mut active, mut active_count) = (self.part_of(mover), [0; WIDE], 0);
        for (unit, &value) in (0..).zip(wide) {
            active[active_count % WIDE] = unit;
            active_count += usize::from(value > 0.0);
        }
        let mut narrow = part[WIDE];
        for &unit in &active[..active_count] {
            let unit = usize::from(unit) % WIDE;
            add_times(&mut narrow, &part[unit], wide[unit]);
        }
        let narrow = narrow.map(|value| if value > 0.0 { value } else { 0.0 });
        let mut worths = Worths::default();
        for (player, worth) in worths.0.iter_mut().enumerate().take(self.players) {
            let sum = dot(&narrow, &part[WIDE + 1 + player]) + part[ROWS_OF_PLAYER - 1][player];
            *worth = 1.0 / (1.0 + libm::expf(-sum.clamp(-12.0, 12.0)));
        }
        Pass { active, active_count, narrow, worths }
    }

    /// Adds to `slopes` how the error on one position grows with each weight.
    pub fn add_slopes(&self, inputs: &[Input], mover: Player, truth: Worths, slopes: &mut Self) {
        let mut wide = self.wide_biases();
        inputs.iter().for_each(|&input| self.add_input(&mut wide, input));
        let (pass, part) = (self.pass(&wide, mover), self.part_of(mover));
        let part_slopes = &mut slopes.rows[mover.index() * ROWS_OF_PLAYER..][..ROWS_OF_PLAYER];

        let mut narrow_errors = [0.0; NARROW];
        for player in 0..self.players {
            let error = pass.worths.0[player] - truth.0[player];
            add_times(&mut part_slopes[WIDE + 1 + player], &pass.narrow, error);
            part_slopes[ROWS_OF_PLAYER - 1][player] += error;
            add_times(&mut narrow_errors, &part[WIDE + 1 + player], error);
        }
        for (error, &value) in narrow_errors.iter_mut().zip(&pass.narrow) {
            *error = if value > 0.0 { *error } else { 0.0 };
        }
        add_times(&mut part_slopes[WIDE], &narrow_errors, 1.0);

        let mut wide_errors = [0.0; WIDE];
        for &unit in &pass.active[..pass.active_count] {
            let unit = usize::from(unit) % WIDE;
            add_times(&mut part_slopes[unit], &narrow_errors, wide[unit]);
            wide_errors[unit] = dot(&narrow_errors, &part[unit]);
        }
        add_times(slopes.wide_at_mut(self.first_row_of(0) - ROWS_OF_WIDE), &wide_errors, 1.0);
        for &(input, value) in inputs {
            add_times(slopes.wide_at_mut(self.first_row_of(input.into())), &wide_errors, value);
        }
    }

    /// Each row becomes its largest weight, and a byte for each weight as a share of that.
    pub fn to_text(&self) -> String {
        let mut bytes = Vec::new();
        for row in &self.rows {
            let largest = row.iter().fold(0.0_f32, |largest, weight| largest.max(weight.abs()));
            bytes.extend(largest.to_le_bytes());
            bytes.extend(row.map(|weight| (weight / largest * 127.0).round() as i8 as u8));
        }
        STANDARD_NO_PAD.encode(bytes)
    }

    /// `None` unless it has the weights for that many inputs and players.
    pub fn from_text(text: &str, inputs: usize, players: usize) -> Option<Self> {
        /// No sum of weights this small can overflow.
        const MAX_WEIGHT: f32 = 1000.0;
        let bytes = STANDARD_NO_PAD.decode(text).ok()?;
        let mut network =
            Self::of_zeros(inputs, Some(players).filter(|count| (2..=MAX_PLAYERS).contains(count))?);
        let (stored, rest) = bytes.as_chunks::<{ 4 + NARROW }>();
        if stored.len() != network.rows.len() || !rest.is_empty() {
            return None;
        }
        for (row, stored) in network.rows.iter_mut().zip(stored) {
            let (largest, shares) = stored.split_first_chunk()?;
            let largest = Some(f32::from_le_bytes(*largest)).filter(|largest| largest.abs() <= MAX_WEIGHT)?;
            *row = std::array::from_fn(|index| f32::from(shares[index] as i8) * largest / 127.0);
        }
        Some(network)
    }
}
