//! Turns a position into the inputs of a network: one for each kind on each square, and one for each other trace.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::symmetry::Symmetry;
use crate::rules::State;

pub const MAX_INPUTS: usize = 1024;
/// An amount counts for at most this many times the largest that was seen when the senses were chosen.
const MAX_AMOUNT: f32 = 4.0;
/// A game with more kinds than this may use them as numbers, as mancala does for its seeds.
const FEW_KINDS: usize = 14;

/// What one input stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Sense {
    /// The square with this index has this kind, or with 0, a wall.
    Kind(u16, u8),
    /// The kind on that square, as a number.
    Level(u16),
    /// How many of this kind there are.
    Count(u8),
    Trace(u64),
}

/// The number of an input, and its value.
pub type Input = (u16, f32);

/// Each sense with the largest amount that was seen of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "Vec<(Sense, f32)>", from = "Vec<(Sense, f32)>")]
pub struct Senses {
    list: Vec<(Sense, f32)>,
    /// By kind and then by square.
    kinds: Vec<Vec<Option<u16>>>,
    levels: Vec<(u16, Input)>,
    counts: Vec<(u8, Input)>,
    traces: FxHashMap<u64, Input>,
}

impl From<Senses> for Vec<(Sense, f32)> {
    fn from(senses: Senses) -> Self {
        senses.list
    }
}

impl From<Vec<(Sense, f32)>> for Senses {
    fn from(mut list: Vec<(Sense, f32)>) -> Self {
        list.truncate(MAX_INPUTS);
        let (mut kinds, mut levels, mut counts) = (Vec::<Vec<_>>::new(), Vec::new(), Vec::new());
        let mut traces = FxHashMap::default();
        for (input, &(sense, largest)) in (0..).zip(&list) {
            let scaled = (input, 1.0 / largest.max(1.0));
            match sense {
                Sense::Kind(square, kind) => {
                    let (square, kind) = (usize::from(square), usize::from(kind));
                    kinds.resize_with(kinds.len().max(kind + 1), Vec::new);
                    let squares = &mut kinds[kind];
                    squares.resize(squares.len().max(square + 1), None);
                    squares[square] = Some(input);
                }
                Sense::Level(square) => levels.push((square, scaled)),
                Sense::Count(kind) => counts.push((kind, scaled)),
                Sense::Trace(name) => _ = traces.insert(name, scaled),
            }
        }
        Self { list, kinds, levels, counts, traces }
    }
}

impl Senses {
    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// The input that is on when `square` has this [code](crate::model::Square::code).
    #[inline]
    pub fn of_square(&self, square: usize, code: i8) -> Option<u16> {
        let kind = (code != 0).then_some(code.max(0) as usize)?;
        *self.kinds.get(kind)?.get(square)?
    }

    /// Gives `note` each input that is not of one square's kind.
    #[inline]
    pub fn note_others(&self, state: &State, codes: &[i8], mut note: impl FnMut(Input)) {
        let mut scaled = |(input, scale): Input, amount: f32| {
            // A NaN is left out too.
            if amount.abs() > 0.0 {
                note((input, (amount * scale).clamp(-MAX_AMOUNT, MAX_AMOUNT)));
            }
        };
        for &(square, input) in &self.levels {
            scaled(input, codes.get(usize::from(square)).map_or(0.0, |&code| code.into()));
        }
        for &(kind, input) in &self.counts {
            scaled(input, codes.iter().map(|&code| u16::from(code == kind as i8)).sum::<u16>().into());
        }
        state.note_traces(&mut |name, amount| {
            self.traces.get(&name).into_iter().for_each(|&input| scaled(input, amount))
        });
    }

    /// All the inputs that are not 0.
    pub fn read(&self, state: &State) -> Vec<Input> {
        let codes: Vec<_> = state.board.all_squares().iter().map(|square| square.code()).collect();
        let of_squares = codes.iter().enumerate().filter_map(|(square, &code)| self.of_square(square, code));
        let mut inputs: Vec<_> = of_squares.map(|input| (input, 1.0)).collect();
        self.note_others(state, &codes, |input| inputs.push(input));
        inputs
    }

    pub fn mirror(&self, symmetry: &Symmetry) -> Mirror {
        let inputs: FxHashMap<Sense, u16> = self.list.iter().map(|&(sense, _)| sense).zip(0..).collect();
        let image = |sense| match sense {
            Sense::Kind(square, kind) => Sense::Kind(symmetry.image_of(square), kind),
            Sense::Level(square) => Sense::Level(symmetry.image_of(square)),
            Sense::Count(_) | Sense::Trace(_) => sense,
        };
        Mirror(self.list.iter().map(|&(sense, _)| inputs.get(&image(sense)).copied()).collect())
    }
}

/// By input, the one that takes its place under a symmetry. A rare one may have none.
pub struct Mirror(Vec<Option<u16>>);

impl Mirror {
    /// The answer is kept in `images`.
    pub fn reflect<'a>(&self, inputs: &[Input], images: &'a mut Vec<Input>) -> &'a [Input] {
        images.clear();
        images.extend(inputs.iter().filter_map(|&(input, value)| Some((self.0[usize::from(input)]?, value))));
        images
    }
}

/// Finds out from some positions which senses a game needs.
#[derive(Default)]
pub struct Census {
    positions: u32,
    /// In how many positions each was met, and its least and its largest amount.
    met: BTreeMap<Sense, (u32, f32, f32)>,
}

impl Census {
    pub fn add(&mut self, state: &State) {
        self.positions += 1;
        let mut note = |sense, amount: f32| {
            let (count, least, largest) = self.met.entry(sense).or_insert((0, f32::MAX, 0.0));
            let amount = amount.abs().min(f32::MAX);
            (*count, *least, *largest) = (*count + 1, least.min(amount), largest.max(amount));
        };
        let mut counts = BTreeMap::<u8, f32>::new();
        for (index, square) in (0..).zip(state.board.all_squares()).filter(|(_, square)| square.code() != 0) {
            let kind = square.code().max(0) as u8;
            note(Sense::Kind(index, kind), 1.0);
            note(Sense::Level(index), kind.into());
            *counts.entry(kind).or_default() += 1.0;
        }
        counts
            .into_iter()
            .filter(|&(kind, _)| kind > 0)
            .for_each(|(kind, count)| note(Sense::Count(kind), count));
        state.note_traces(&mut |name, amount| note(Sense::Trace(name), amount));
    }

    /// Those that were met most often, but none that never changes.
    pub fn senses(self) -> Senses {
        let has_many_kinds =
            self.met.keys().filter(|sense| matches!(sense, Sense::Count(_))).count() > FEW_KINDS;
        let is_telling = |&(sense, (count, least, largest)): &(Sense, (u32, f32, f32))| {
            (count < self.positions || least < largest)
                && match sense {
                    Sense::Level(_) => has_many_kinds,
                    Sense::Count(_) => !has_many_kinds,
                    Sense::Kind(..) | Sense::Trace(_) => true,
                }
        };
        let mut met: Vec<_> = self.met.into_iter().filter(is_telling).collect();
        met.sort_by_key(|&(_, (count, ..))| std::cmp::Reverse(count));
        met.into_iter().map(|(sense, (_, _, largest))| (sense, largest)).collect::<Vec<_>>().into()
    }
}
