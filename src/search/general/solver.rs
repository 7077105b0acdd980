//! Finds a way to win a game for one player that has no chance and no secrets.

use std::cmp::Ordering;
use std::collections::{BinaryHeap, HashSet};

use fnv::FnvBuildHasher;

use super::explorer::{Explorer, Halt};
use super::model::Model;
use crate::model::{Action, Square, Status};
use crate::problem::Problem;
use crate::rules::{Rng, State};
use crate::search::{Budget, Verdict};

/// The states that wait to be searched may take about this much memory.
const MAX_WAITING_BYTES: usize = 192 << 20;
const MAX_POSITIONS: usize = 4_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solved {
    Verdict(Verdict<Action>),
    /// The game has chance or secrets, so no line is sure to win.
    Uncertain,
}

impl Solved {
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

/// Spends half of the budget on a shortest line, and the rest on any line. A position that the
/// evaluation puts at minus infinity is taken to be lost.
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
    let mut attempt = |order: Order, budget: &mut Budget| match search(
        &mut Explorer::new(model, budget, &mut Rng::for_search(0)),
        state,
        order,
    ) {
        Ok(verdict) => Ok(verdict),
        Err(Halt::OutOfBudget) => Ok(Solved::Verdict(Verdict::Unknown)),
        Err(Halt::Fault(problem)) => Err(problem),
    };
    match budget.lend(0.5, |half| attempt(Order::BreadthFirst, half))? {
        Solved::Verdict(Verdict::Unknown) => attempt(Order::BestFirst, budget),
        decided => Ok(decided),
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

fn search(explorer: &mut Explorer, start: &State, order: Order) -> Result<Solved, Halt> {
    let start = explorer.imagine(start)?;
    let has_move_limit = start.move_limit.is_some();
    let cell_count = usize::from(start.board.rows()) * usize::from(start.board.cols());
    let max_waiting =
        MAX_WAITING_BYTES / (2 * size_of::<State>() + cell_count * size_of::<Square>() + start.own.size());
    // With nothing to steer by, going deep finds more than going wide.
    let goes_deep = order == Order::BestFirst && !explorer.model.has_evaluation();

    let mut seen = HashSet::<u64, FnvBuildHasher>::default();
    seen.insert(explorer.model.key(&start));
    let mut steps: Vec<(Option<u32>, Action)> = Vec::new();
    let mut waiting =
        BinaryHeap::from([Waiting { priority: 0.0, rank: 0, step: None, state: Box::new(start) }]);
    while let Some(Waiting { step, state, .. }) = waiting.pop() {
        if waiting.len() > max_waiting || seen.len() > MAX_POSITIONS {
            return Ok(Solved::Verdict(Verdict::Unknown));
        }
        for &action in explorer.model.moves(&state).iter() {
            let next = explorer.after(&state, action)?;
            if next.rng != state.rng || explorer.model.has_secrets(&next) {
                return Ok(Solved::Uncertain);
            }
            if next.status() == Status::Won {
                return Ok(Solved::Verdict(Verdict::Solvable(line_to(&steps, step, action))));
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
    // Under a move limit, a position that was first reached the long way round may have been given up too soon.
    let is_proof = order == Order::BreadthFirst || !has_move_limit;
    Ok(Solved::Verdict(if is_proof { Verdict::Unsolvable } else { Verdict::Unknown }))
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
