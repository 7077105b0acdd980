//! Which move of a position to try next.
//!
//! A move that has seldom been tried in a position is judged by how it did later in playouts through the
//! nearest position above that has had enough of them. This is GRAVE: generalised rapid action value
//! estimation. With a judge, its estimate counts too.

use super::records::MoveRecords;
use super::tree::{Edge, Node};
use crate::search::general::judge::Reliance;

/// How much a move gains from having been tried seldom. Where the records guide the search, it is divided among
/// the legal moves.
const SHARED_EXPLORATION: f32 = 3.5;
const MAX_EXPLORATION: f32 = 0.6;
const UNGUIDED_EXPLORATION: f32 = 0.4;
const JUDGED_EXPLORATION: f32 = 0.14;
const TRAINED_EXPLORATION: f32 = 0.075;
/// With luck or secrets, a few visits say little even with a judge.
const JUDGED_EXPLORATION_IN_DOUBT: f32 = 0.3;
/// How much of a move's promise comes from the judge's best line, and not from the mean.
const ESTIMATE_SHARE: f32 = 0.55;
/// A move's own playouts weigh as much as the records once it has this many for each legal move. Where
/// moves are few, their order matters more, and the records say less.
const OWN_VISITS_PER_MOVE: f32 = 3.0;
const OWN_VISITS_IF_TIMING_MATTERS: f32 = 0.05;

/// How the moves of one search are weighed.
#[derive(Clone, Copy)]
pub(super) struct Manner {
    pub reliance: Option<Reliance>,
    pub is_judge_trained: bool,
    pub is_duel_of_skill: bool,
    /// See [`Habits::timing_matters`](super::habits::Habits::timing_matters).
    pub timing_matters: bool,
}

/// The index of the move that promises most.
#[inline]
pub(super) fn select(node: &Node, edges: &[Edge], guide: &MoveRecords, manner: Manner) -> usize {
    let (move_count, doubt) = (edges.len() as f32, libm::logf((node.visits + 2) as f32).sqrt());
    let (exploration, share) = match manner.reliance {
        Some(Reliance::Alone) if manner.is_duel_of_skill && manner.is_judge_trained => {
            (TRAINED_EXPLORATION, ESTIMATE_SHARE)
        }
        Some(_) if manner.is_duel_of_skill => (JUDGED_EXPLORATION, ESTIMATE_SHARE),
        Some(Reliance::Alone) => (JUDGED_EXPLORATION_IN_DOUBT, ESTIMATE_SHARE),
        Some(Reliance::WithPlayouts) => (UNGUIDED_EXPLORATION, ESTIMATE_SHARE),
        None if manner.timing_matters => (UNGUIDED_EXPLORATION, 0.0),
        None => ((SHARED_EXPLORATION / move_count).min(MAX_EXPLORATION), 0.0),
    };
    let promise = |edge: &Edge, worth: f32| {
        worth + share * (edge.estimate - worth) + exploration * doubt / ((edge.visits + 1) as f32).sqrt()
    };
    if manner.reliance == Some(Reliance::Alone) {
        return best(edges, |edge| promise(edge, edge.mean));
    }
    let bias = 1.0
        / (move_count
            * if manner.timing_matters { OWN_VISITS_IF_TIMING_MATTERS } else { OWN_VISITS_PER_MOVE });
    best(edges, |edge| {
        // The record counts as if it had one more win and one more loss.
        let (recorded, own) = (guide.of(edge.id), edge.visits as f32);
        let (count, recorded_mean) = (recorded.count + 2.0, recorded.cautious_mean(0.5, 2.0));
        promise(edge, edge.mean + (recorded_mean - edge.mean) * count / (count + own + own * count * bias))
    })
}

#[inline]
fn best(edges: &[Edge], promise_of: impl Fn(&Edge) -> f32) -> usize {
    let (mut best, mut highest) = (0, f32::MIN);
    for (index, edge) in edges.iter().enumerate() {
        let promise = match (edge.is_proved, edge.mean) {
            (true, 0.0) => -1.0,
            (true, worth) => worth,
            (false, _) => promise_of(edge),
        };
        if promise > highest {
            (best, highest) = (index, promise);
        }
    }
    best
}
