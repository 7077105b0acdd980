//! The few numbers by which a hunch judges a position.

use rustc_hash::FxHashMap;

use crate::model::{Board, MAX_PLAYERS};
use crate::rules::{State, TraceName};

pub(super) const MAX_AMOUNTS: usize = 48;
/// The pieces of this many kinds are counted, and of the first few it is also noted where they stand.
const COUNTED_KINDS: usize = 14;
const PLACED_KINDS: usize = 4;
/// On a board with at most this many squares, a high kind may be a number, such as that of the seeds in a pit.
const SMALL_BOARD: usize = 32;
const HIGH_KIND: f32 = 5.0;

/// The value of each amount in one position. The first ones say who is to move, with a 1.
pub(super) type Reading = [f32; MAX_AMOUNTS];

/// The amounts that a game has shown so far, each with its place in a [`Reading`].
#[derive(Default)]
pub(super) struct Amounts(FxHashMap<u64, usize>);

impl Amounts {
    pub fn len(&self) -> usize {
        MAX_PLAYERS + self.0.len()
    }

    pub fn discover(&mut self, state: &State) {
        note_numbers(state, |name, value, least| {
            let next = self.len();
            if value.abs() >= least && next < MAX_AMOUNTS {
                self.0.entry(name).or_insert(next);
            }
        });
    }

    pub fn read(&self, state: &State) -> Reading {
        /// A script may keep any number, and the fit must stay finite.
        const LARGEST: f32 = 1e6;
        let mut reading = [0.0; MAX_AMOUNTS];
        reading[state.player().index()] = 1.0;
        note_numbers(state, |name, value, _| {
            if let Some(&place) = self.0.get(&name).filter(|_| value.abs() < LARGEST) {
                reading[place] = value;
            }
        });
        reading
    }
}

/// Gives `note` the name and the value of each number, and the value from which it is more than a yes or a no.
#[inline]
fn note_numbers(state: &State, mut note: impl FnMut(u64, f32, f32)) {
    state.note_traces(&mut |name, value| note(name, value, 2.0));
    let (squares, name) =
        (state.board.all_squares(), |word, number: usize| TraceName::of(word).and(number as i64).0);
    let mut counts = [0_u16; COUNTED_KINDS + 1];
    for (index, tile) in
        squares.iter().enumerate().filter_map(|(index, square)| Some((index, square.tile()?)))
    {
        counts.get_mut(usize::from(tile.kind)).into_iter().for_each(|count| *count += 1);
        if squares.len() <= SMALL_BOARD {
            note(name("level", index), tile.kind.into(), HIGH_KIND);
        }
    }
    for (kind, &count) in counts.iter().enumerate().filter(|&(_, &count)| count > 0) {
        note(name("count", kind), count.into(), 1.0);
    }
    for (number, &sum) in
        whereabouts(&state.board).as_flattened().iter().enumerate().filter(|&(_, &sum)| sum != 0)
    {
        note(name("place", number), sum as f32, 1.0);
    }
}

/// By kind: how far its pieces stand below the middle in all, how far to the right, and how far out.
#[inline]
fn whereabouts(board: &Board) -> [[i32; 3]; PLACED_KINDS + 1] {
    let (mut sums, from_middle) = ([[0; 3]; _], |index: i32, count: u8| 2 * index + 1 - i32::from(count));
    for (row, squares) in (0..).zip(board.square_rows()) {
        for (col, square) in (0..).zip(squares) {
            if let Some(sums) = square.tile().and_then(|tile| sums.get_mut(usize::from(tile.kind))) {
                let (down, right) = (from_middle(row, board.rows()), from_middle(col, board.cols()));
                *sums = [sums[0] + down, sums[1] + right, sums[2] + down * down + right * right];
            }
        }
    }
    sums
}
