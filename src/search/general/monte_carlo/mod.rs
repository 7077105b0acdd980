//! Monte Carlo tree search, for a game with several players and no evaluation.
//!
//! The tree holds moves and no states. Each playout starts from the root in a newly imagined world, so
//! the same tree serves games with chance and with secrets. Without those, it also proves results.

mod playout;
mod record;
mod tree;

use self::playout::Playouts;
pub use self::playout::random_playout;
use self::tree::Tree;
use super::explorer::{Explorer, Halt};
use super::ranking::Ranking;
use crate::rules::State;

pub(super) fn rank(
    explorer: &mut Explorer,
    state: &State,
    max_playouts: u32,
    is_certain: bool,
    ranking: &mut Ranking,
) -> Result<(), Halt> {
    let (mut tree, mut playouts) = (Tree::new(is_certain), Playouts::new());
    let mut grow = || {
        for _ in 0..max_playouts {
            if tree.is_finished() {
                break;
            }
            let world = explorer.imagine(state)?;
            tree.visit(explorer, world, &ranking.moves, &mut playouts)?;
        }
        Ok(())
    };
    let ended = grow();
    tree.rank(state, ranking);
    ended
}
