//! A small neural network that says what a position is worth to each player.
//!
//! Its inputs feed a wide layer. Each player to move has a narrow layer of their own after that, and then
//! an output for every player.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use fearless_simd::{Level, Simd, dispatch};
use serde::{Deserialize, Serialize};

use super::row::{Row, add_rows_times};
use super::senses::Input;
use crate::model::{MAX_PLAYERS, Player};
use crate::rules::Rng;
use crate::search::general::worths::Worths;

const WIDE: usize = 128;
/// The narrow layer is one row.
const ROWS_OF_WIDE: usize = WIDE / Row::LEN;
/// A player's own part: a row for each unit of the wide layer, the narrow layer's biases, a row for each
/// output, and the outputs' biases.
const ROWS_OF_PLAYER: usize = WIDE + 1 + MAX_PLAYERS + 1;
/// How far from 0 a new network's weights may lie. Those of the inputs start smaller, which learns faster.
const FIRST_REACH: f32 = 0.2;
const FIRST_INPUT_REACH: f32 = 0.08;

pub type Wide = [Row; ROWS_OF_WIDE];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Network {
    players: usize,
    /// Each player's part, then the wide layer's biases, and then its weights for each input.
    pub rows: Vec<Row>,
}

/// Each unit of the wide layer that is above 0, with its value. The others count for nothing.
struct Active<'a> {
    wide: &'a Wide,
    units: u128,
}

impl<'a> Active<'a> {
    #[inline(always)]
    fn of<S: Simd>(simd: S, wide: &'a Wide) -> Self {
        let mut units = 0;
        for (index, row) in wide.iter().enumerate() {
            units |= u128::from(row.positives(simd)) << (index * Row::LEN);
        }
        Self { wide, units }
    }
}

impl Iterator for Active<'_> {
    type Item = (usize, f32);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let unit = std::num::NonZero::new(self.units)?.trailing_zeros() as usize;
        self.units &= self.units - 1;
        Some((unit, self.wide[unit / Row::LEN].0[unit % Row::LEN]))
    }
}

impl Network {
    pub fn random(inputs: usize, players: usize, rng: &mut Rng) -> Self {
        let mut network = Self::of_zeros(inputs, players);
        let first_input = network.first_row_of(0);
        for (index, row) in network.rows.iter_mut().enumerate() {
            let reach = if index >= first_input { FIRST_INPUT_REACH } else { FIRST_REACH };
            row.0.fill_with(|| reach * (2.0 * rng.fraction() - 1.0));
        }
        network
    }

    fn of_zeros(inputs: usize, players: usize) -> Self {
        Self { players, rows: vec![Row::default(); players * ROWS_OF_PLAYER + (1 + inputs) * ROWS_OF_WIDE] }
    }

    fn first_row_of(&self, input: usize) -> usize {
        self.players * ROWS_OF_PLAYER + (1 + input) * ROWS_OF_WIDE
    }

    fn wide_at(&self, first_row: usize) -> &Wide {
        self.rows[first_row..].first_chunk().expect("each input has its rows")
    }

    fn wide_at_mut(&mut self, first_row: usize) -> &mut Wide {
        self.rows[first_row..].first_chunk_mut().expect("each input has its rows")
    }

    /// The wide layer when every input is 0.
    pub fn wide_biases(&self) -> Wide {
        *self.wide_at(self.first_row_of(0) - ROWS_OF_WIDE)
    }

    #[inline(always)]
    pub fn add_input<S: Simd>(&self, simd: S, wide: &mut Wide, (input, value): Input) {
        add_rows_times(simd, wide, self.wide_at(self.first_row_of(input.into())), value);
    }

    #[inline(always)]
    fn part_of(&self, mover: Player) -> &[Row; ROWS_OF_PLAYER] {
        self.rows[mover.index() * ROWS_OF_PLAYER..].first_chunk().expect("each player has a part")
    }

    /// For a wide layer that is `wide` and `added` together.
    pub fn worths(&self, wide: &Wide, added: Option<&Wide>, mover: Player) -> Worths {
        dispatch!(Level::new(), simd => {
            let mut wide = *wide;
            if let Some(added) = added {
                add_rows_times(simd, &mut wide, added, 1.0);
            }
            self.pass(simd, &wide, mover).1
        })
    }

    /// The narrow layer and the outputs.
    #[inline(always)]
    fn pass<S: Simd>(&self, simd: S, wide: &Wide, mover: Player) -> (Row, Worths) {
        let part = self.part_of(mover);
        let mut narrow = part[WIDE];
        for (unit, value) in Active::of(simd, wide) {
            narrow.add_times(simd, &part[unit], value);
        }
        let (narrow, mut worths) = (narrow.gated_by(simd, &narrow), Worths::default());
        for (player, worth) in worths.0.iter_mut().enumerate().take(self.players) {
            let sum = narrow.dot(simd, &part[WIDE + 1 + player]) + part[ROWS_OF_PLAYER - 1].0[player];
            *worth = 1.0 / (1.0 + libm::expf(-sum.clamp(-12.0, 12.0)));
        }
        (narrow, worths)
    }

    /// Adds to `slopes` how the error on one position grows with each weight.
    #[inline(always)]
    pub fn add_slopes<S: Simd>(
        &self,
        simd: S,
        inputs: &[Input],
        mover: Player,
        truth: Worths,
        slopes: &mut Self,
    ) {
        let mut wide = self.wide_biases();
        for &input in inputs {
            self.add_input(simd, &mut wide, input);
        }
        let ((narrow, worths), part) = (self.pass(simd, &wide, mover), self.part_of(mover));
        let part_slopes = &mut slopes.rows[mover.index() * ROWS_OF_PLAYER..][..ROWS_OF_PLAYER];

        let mut narrow_errors = Row::default();
        for player in 0..self.players {
            let error = worths.0[player] - truth.0[player];
            part_slopes[WIDE + 1 + player].add_times(simd, &narrow, error);
            part_slopes[ROWS_OF_PLAYER - 1].0[player] += error;
            narrow_errors.add_times(simd, &part[WIDE + 1 + player], error);
        }
        let narrow_errors = narrow_errors.gated_by(simd, &narrow);
        part_slopes[WIDE].add_times(simd, &narrow_errors, 1.0);

        let mut wide_errors = Wide::default();
        for (unit, value) in Active::of(simd, &wide) {
            part_slopes[unit].add_times(simd, &narrow_errors, value);
            wide_errors[unit / Row::LEN].0[unit % Row::LEN] = narrow_errors.dot(simd, &part[unit]);
        }
        add_rows_times(simd, slopes.wide_at_mut(self.first_row_of(0) - ROWS_OF_WIDE), &wide_errors, 1.0);
        for &(input, value) in inputs {
            add_rows_times(simd, slopes.wide_at_mut(self.first_row_of(input.into())), &wide_errors, value);
        }
    }

    /// Each row becomes its largest weight, and a byte for each weight as a share of that.
    pub fn to_text(&self) -> String {
        let mut bytes = Vec::new();
        for Row(row) in &self.rows {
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
        let (stored, rest) = bytes.as_chunks::<{ 4 + Row::LEN }>();
        if stored.len() != network.rows.len() || !rest.is_empty() {
            return None;
        }
        for (row, stored) in network.rows.iter_mut().zip(stored) {
            let (largest, shares) = stored.split_first_chunk()?;
            let largest = Some(f32::from_le_bytes(*largest)).filter(|largest| largest.abs() <= MAX_WEIGHT)?;
            row.0 = std::array::from_fn(|index| f32::from(shares[index] as i8) * largest / 127.0);
        }
        Some(network)
    }
}
