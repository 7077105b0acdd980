//! Monte Carlo tree search, for a game with several players and no evaluation, or that has been learned.
//!
//! It serves games with chance and with secrets too. Where there are secrets, each walk starts from the root
//! in a newly imagined world, and a node stands for all positions that look the same to the player to move.
//! Moves that are free of both are also proved to win or lose.

mod drill;
mod finishes;
mod grower;
mod habits;
mod instincts;
mod picker;
mod playout;
mod records;
mod selection;
mod surroundings;
mod terms;
mod tree;
mod votes;
mod walk;

pub use self::drill::Drill;
pub(super) use self::grower::Grower;
pub(super) use self::habits::OFTEN;
pub use self::instincts::Instincts;
pub use self::playout::random_playout;
pub(super) use self::terms::Terms;
pub(super) use self::votes::Ballot;
use self::walk::Walk;
use super::explorer::{Explorer, Halt};
use super::ranking::Ranking;
use crate::rules::State;

/// A searcher tells its colleagues what it has found after this many walks.
const WALKS_BETWEEN_VOTES: u32 = 128;

pub(super) fn rank(
    grower: &mut Grower,
    explorer: &mut Explorer,
    state: &State,
    terms: Terms,
    ranking: &mut Ranking,
) -> Result<(), Halt> {
    grower.prepare(explorer, state, &terms);
    let root_state = &explorer.imagine(state)?;
    let mut walk =
        Walk { grower, explorer, judge: terms.judge.map(|judge| judge as _), real: state, root_state };
    let Some((root, _)) = walk.node_for(root_state, &ranking.moves, true)? else { return Ok(()) };
    // A proof may have outlasted the moves that make it.
    walk.sum_up(root);
    if walk.grower.tree.node(root).is_open {
        walk.grower.tree.keep_state(root, root_state);
    }
    let ((ballot, voter), position) = (terms.ballot, walk.grower.tree.node(root).key.unwrap_or_default());
    let mut grow = || {
        for walks in 1..=terms.max_walks {
            if walk.grower.tree.node(root).proved.is_some() {
                break;
            }
            walk.visit(root)?;
            walk.grower.walks += 1;
            if voter > 0 && walks % WALKS_BETWEEN_VOTES == 0 {
                ballot.cast(voter, position, walk.grower.votes(root));
            }
        }
        Ok(())
    };
    let ended = grow();
    ballot.cast(voter, position, grower.votes(root));
    ballot.count(position, ranking);
    ended
}
