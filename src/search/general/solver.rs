//! Finds a way to win a game for one player that has no chance and no secrets.

use std::cmp::Ordering;
use std::collections::{BinaryHeap, HashSet};

use fnv::FnvBuildHasher;

use super::dives::{self, Found};
use super::explorer::{Explorer, Halt, Step};
use super::model::Model;
use crate::model::{Action, Square, Status};
use crate::problem::Problem;
use crate::rules::{Rng, State};
use crate::search::{Budget, Verdict};

/// The states that wait to be searched may take about this much memory.
const MAX_WAITING_BYTES: usize = 192 << 20;
const MAX_POSITIONS: usize = 4_000_000;
/// Shares of the budget: for a win that is only a few moves away, for dives, and for a shortest line.
const NEAR_SHARE: f32 = 0.02;
const DIVE_SHARE: f32 = 0.7;
const SHORTEST_SHARE: f32 = 0.5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solved {
    Verdict(Verdict<Action>),
    /// The game has chance or secrets, so no line is sure to win.
    Uncertain,
}

impl Solved {
    fn by(line: Vec<Action>) -> Self {
        Self::Verdict(Verdict::Solvable(line))
    }

    pub fn verdict(self) -> Option<Verdict<Action>> {
        if let Self::Verdict(verdict) = self { Some(verdict) } else { None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    /// Finds a shortest line.
    BreadthFirst,
    /// Follows the evaluation or the score, and reaches much deeper.
    BestFirst,
}

struct Waiting {
    priority: f64,
    /// Decides between equal priorities: the higher goes first.
    rank: i64,
    /// The index of the step that led here.
    step: Option<u32>,
    state: Box<State>,
}

impl Ord for Waiting {
    fn cmp(&self, other: &Self) -> Ordering {
        self.priority.total_cmp(&other.priority).then(self.rank.cmp(&other.rank))
    }
}

impl PartialOrd for Waiting {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Waiting {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Waiting {}

/// Finds a shortest line if it can, and otherwise any line. A position that the evaluation puts at minus
/// infinity is taken to be lost.
pub fn solve(model: &mut dyn Model, state: &State, budget: &mut Budget) -> Result<Solved, Problem> {
    if state.is_over() {
        return Ok(Solved::Verdict(if state.status() == Status::Won {
            Verdict::Solvable(Vec::new())
        } else {
            Verdict::Unsolvable
        }));
    }
    if model.has_secrets(state) {
        return Ok(Solved::Uncertain);
    }
    let mut solver = Solver { model, budget, rng: Rng::for_search(0) };
    let widely = |explorer: &mut Explorer| search(explorer, state, Order::BreadthFirst);
    if let Some(solved) = solver.attempt(NEAR_SHARE, widely)? {
        return Ok(solved);
    }
    // Dives go by positions, and one that is lost with few moves left may be won with more.
    let dived = match state.move_limit {
        None => solver.attempt(DIVE_SHARE, |explorer| dives::search(explorer, state).map(Some))?,
        Some(_) => None,
    };
    let any_win = match dived {
        Some(Found::Win(line, end)) if is_cleared_or_full(&end) => return Ok(Solved::by(line)),
        Some(Found::Win(line, _)) => Some(Solved::by(line)),
        Some(Found::NoWin) => return Ok(Solved::Verdict(Verdict::Unsolvable)),
        Some(Found::Uncertainty) => return Ok(Solved::Uncertain),
        Some(Found::OtherSortOfGame) | None => None,
    };
    if let Some(solved) = solver.attempt(SHORTEST_SHARE, widely)?.or(any_win) {
        return Ok(solved);
    }
    let deeply = solver.attempt(1.0, |explorer| search(explorer, state, Order::BestFirst))?;
    Ok(deeply.unwrap_or(Solved::Verdict(Verdict::Unknown)))
}

/// Where winning means this, one way to win is about as long as another.
fn is_cleared_or_full(end: &State) -> bool {
    end.board.tiles().next().is_none() || end.board.cells().all(|cell| !end.board.is_empty_at(cell))
}

struct Solver<'a, 'b> {
    model: &'a mut dyn Model,
    budget: &'a mut Budget<'b>,
    rng: Rng,
}

impl Solver<'_, '_> {
    /// Gives `work` a share of the budget, or what is left of it. `None` if that is not enough.
    fn attempt<T>(
        &mut self,
        share: f32,
        work: impl FnOnce(&mut Explorer) -> Result<Option<T>, Halt>,
    ) -> Result<Option<T>, Problem> {
        let share = share.min(self.budget.left());
        match self.budget.lend(share, |part| work(&mut Explorer::new(self.model, part, &mut self.rng))) {
            Ok(found) => Ok(found),
            Err(Halt::OutOfBudget) => Ok(None),
            Err(Halt::Fault(problem)) => Err(problem),
        }
    }
}

/// Of the positions of a game that can no longer be won, the last from which it could, with the way.
pub fn last_solvable(
    model: &mut dyn Model,
    states: &[&State],
    budget: &mut Budget,
) -> Option<(usize, Vec<Action>)> {
    let (mut low, mut high, mut found) = (0, states.len(), None);
    while low < high {
        let middle = low.midpoint(high);
        match solve(model, states[middle], budget).ok()? {
            Solved::Verdict(Verdict::Solvable(line)) => (low, found) = (middle + 1, Some((middle, line))),
            Solved::Verdict(Verdict::Unsolvable) => high = middle,
            Solved::Verdict(Verdict::Unknown) | Solved::Uncertain => return None,
        }
    }
    found
}

/// `None` if it cannot tell.
fn search(explorer: &mut Explorer, start: &State, order: Order) -> Result<Option<Solved>, Halt> {
    let start = explorer.imagine(start)?;
    let has_move_limit = start.move_limit.is_some();
    let cell_count = start.board.cells().count();
    let max_waiting =
        MAX_WAITING_BYTES / (2 * size_of::<State>() + cell_count * size_of::<Square>() + start.own.size());
    // With nothing to steer by, going deep finds more than going wide.
    let goes_deep = order == Order::BestFirst && !explorer.model.has_evaluation();

    let mut seen = HashSet::<u64, FnvBuildHasher>::default();
    seen.insert(explorer.model.key(&start));
    let mut met_gamble = false;
    let mut steps: Vec<(Option<u32>, Action)> = Vec::new();
    let mut waiting =
        BinaryHeap::from([Waiting { priority: 0.0, rank: 0, step: None, state: Box::new(start) }]);
    while let Some(Waiting { step, state, .. }) = waiting.pop() {
        if waiting.len() > max_waiting || seen.len() > MAX_POSITIONS {
            return Ok(None);
        }
        for &action in explorer.model.moves(&state).iter() {
            let next = match explorer.step(&state, action)? {
                Step::Sure(next) => next,
                Step::Gamble => {
                    met_gamble = true;
                    continue;
                }
                Step::Uncertain => return Ok(Some(Solved::Uncertain)),
            };
            if next.status() == Status::Won {
                return Ok(Some(Solved::by(line_to(&steps, step, action))));
            }
            if next.is_over() || !seen.insert(explorer.model.key(&next)) {
                continue;
            }
            let value = explorer.model.evaluate(&next)?;
            if value == f64::NEG_INFINITY {
                continue;
            }
            let index = steps.len() as u32;
            steps.push((step, action));
            waiting.push(Waiting {
                priority: if order == Order::BestFirst { value } else { 0.0 },
                rank: if goes_deep { index.into() } else { -i64::from(index) },
                step: Some(index),
                state: Box::new(next),
            });
        }
    }
    if met_gamble {
        return Ok(Some(Solved::Uncertain));
    }
    // Under a move limit, a position that was first reached the long way round may have been given up too soon.
    let is_proof = order == Order::BreadthFirst || !has_move_limit;
    Ok(is_proof.then_some(Solved::Verdict(Verdict::Unsolvable)))
}

fn line_to(steps: &[(Option<u32>, Action)], mut step: Option<u32>, last: Action) -> Vec<Action> {
    let mut line = vec![last];
    while let Some(index) = step {
        let (earlier, action) = steps[index as usize];
        line.push(action);
        step = earlier;
    }
    line.reverse();
    line
}
