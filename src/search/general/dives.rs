//! Solves a puzzle in which every move uses something up, as taking tiles off a board does.
//!
//! There an early mistake shows only near the end, so a search that backs up move by move stays lost
//! for a long time. This one starts again from the top, in a new random order, and remembers only which
//! positions it has proved lost.

use fnv::FnvHashSet;

use super::explorer::{Explorer, Halt, Step};
use crate::model::{Action, Status};
use crate::rules::State;

/// How many lost positions the first dive may meet. Each later one may meet a few more.
const FIRST_SETBACKS: u32 = 24;
const MORE_SETBACKS: u32 = 4;
/// How often in a hundred a dive follows the evaluation's second choice, so that no two are the same.
const STRAYING: usize = 12;
const MAX_DEPTH: usize = 400;
const MAX_LOST: usize = 4_000_000;

pub(super) enum Found {
    /// With the position that the line ends in.
    Win(Vec<Action>, Box<State>),
    NoWin,
    /// Luck or a secret has a say.
    Uncertainty,
    /// The game can go round in circles or on and on, so a line found this way would be needlessly long.
    OtherSortOfGame,
}

/// Why a dive came up before it had proved its position lost.
enum Surfaced {
    With(Found),
    OutOfSetbacks,
    Halted(Halt),
}

impl From<Halt> for Surfaced {
    fn from(halt: Halt) -> Self {
        Self::Halted(halt)
    }
}

struct Diver<'e, 'a, 'b> {
    explorer: &'e mut Explorer<'a, 'b>,
    lost: FnvHashSet<u64>,
    /// The key of each position on the way down, and the move that left it.
    path: Vec<(u64, Action)>,
    max_depth: usize,
    setbacks_left: u32,
    met_gamble: bool,
}

pub(super) fn search(explorer: &mut Explorer, start: &State) -> Result<Found, Halt> {
    let start = explorer.imagine(start)?;
    let (key, max_depth) = (explorer.model.key(&start), start.board.cells().count().min(MAX_DEPTH));
    let mut diver = Diver {
        explorer,
        lost: FnvHashSet::default(),
        path: Vec::new(),
        max_depth,
        setbacks_left: 0,
        met_gamble: false,
    };
    let mut setbacks = FIRST_SETBACKS;
    while diver.lost.len() < MAX_LOST {
        diver.path.clear();
        diver.setbacks_left = setbacks;
        match diver.refute(&start, key) {
            Ok(()) if diver.met_gamble => return Ok(Found::Uncertainty),
            Ok(()) => return Ok(Found::NoWin),
            Err(Surfaced::With(found)) => return Ok(found),
            Err(Surfaced::Halted(halt)) => return Err(halt),
            Err(Surfaced::OutOfSetbacks) => setbacks += MORE_SETBACKS,
        }
    }
    Err(Halt::OutOfBudget)
}

impl Diver<'_, '_, '_> {
    /// Returns `Ok` once every move from `state` is proved to lose.
    fn refute(&mut self, state: &State, key: u64) -> Result<(), Surfaced> {
        if self.path.len() >= self.max_depth {
            return Err(Surfaced::With(Found::OtherSortOfGame));
        }
        for action in self.in_order(state, key)? {
            let next = match self.explorer.step(state, action)? {
                Step::Sure(next) => next,
                Step::Gamble => {
                    self.met_gamble = true;
                    continue;
                }
                Step::Uncertain => return Err(Surfaced::With(Found::Uncertainty)),
            };
            self.path.push((key, action));
            if next.status() == Status::Won {
                let line = self.path.iter().map(|&(_, action)| action).collect();
                return Err(Surfaced::With(Found::Win(line, Box::new(next))));
            }
            if !next.is_over() {
                let next_key = self.new_key(&next, key)?;
                if !self.lost.contains(&next_key) && self.value(&next)? > f64::NEG_INFINITY {
                    self.refute(&next, next_key)?;
                }
            }
            self.path.pop();
        }
        self.lost.insert(key);
        if !self.path.is_empty() {
            self.setbacks_left = self.setbacks_left.checked_sub(1).ok_or(Surfaced::OutOfSetbacks)?;
        }
        Ok(())
    }

    /// At random, or as the evaluation likes them.
    fn in_order(&mut self, state: &State, key: u64) -> Result<Vec<Action>, Surfaced> {
        let mut moves = self.explorer.model.moves(state).to_vec();
        self.explorer.rng.shuffle(&mut moves);
        if !self.explorer.model.has_evaluation() || moves.len() < 2 {
            return Ok(moves);
        }
        let mut valued = Vec::with_capacity(moves.len());
        for action in moves {
            let mut next = state.clone();
            self.explorer.glance(&mut next, action)?;
            if !next.is_over() && next.rng == state.rng {
                self.new_key(&next, key)?;
            }
            valued.push((action, self.explorer.estimate(&next, state.player())?));
        }
        valued.sort_by(|one, other| other.1.total_cmp(&one.1));
        if self.explorer.rng.below(100) < STRAYING {
            valued.swap(0, 1);
        }
        Ok(valued.into_iter().map(|(action, _)| action).collect())
    }

    /// The key of a position one move after `parent`, unless the dive has been there on its way down.
    fn new_key(&self, state: &State, parent: u64) -> Result<u64, Surfaced> {
        let key = self.explorer.model.key(state);
        let is_circle = key == parent || self.path.iter().any(|&(passed, _)| passed == key);
        if is_circle { Err(Surfaced::With(Found::OtherSortOfGame)) } else { Ok(key) }
    }

    fn value(&mut self, state: &State) -> Result<f64, Halt> {
        Ok(self.explorer.model.evaluate(state)?)
    }
}
