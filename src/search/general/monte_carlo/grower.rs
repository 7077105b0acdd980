//! What one searcher keeps.

use super::playout::Playouts;
use super::records::Line;
use super::terms::Terms;
use super::tree::{Edge, NodeId, Tree};
use super::votes::Vote;
use crate::model::Player;
use crate::rules::State;
use crate::search::general::book::MoveBook;
use crate::search::general::explorer::Explorer;

/// The tree, and all else that one searcher keeps from move to move.
#[derive(Default)]
pub struct Grower {
    pub(super) tree: Tree,
    pub(super) book: MoveBook,
    pub(super) playouts: Playouts,
    /// The player whose secrets all this was found with.
    confidant: Option<Player>,
    has_judge: bool,
    /// Whether the game is for two, with neither chance nor secrets.
    pub(super) is_duel_of_skill: bool,
    /// Each node that the present walk has left, with the index of its move.
    pub(super) path: Vec<(NodeId, usize)>,
    pub(super) line: Line,
    pub(super) walks: u64,
}

impl Grower {
    pub fn forget_tree(&mut self) {
        self.tree = Tree::default();
    }

    /// How many walks it has made in all.
    pub fn walks(&self) -> u64 {
        self.walks
    }

    #[cfg(test)]
    pub fn shortcuts(&self) -> (bool, usize) {
        self.playouts.shortcuts()
    }

    pub(super) fn prepare(&mut self, explorer: &Explorer, state: &State, terms: &Terms) {
        let confidant = explorer.model.has_secrets(state).then(|| state.player());
        if self.confidant.is_some_and(|last| last != state.player()) {
            *self = Self { walks: self.walks, ..Self::default() };
        }
        // What was believed before the last moves may have been ruled out since. And a judge needs its own estimates.
        let had_judge = std::mem::replace(&mut self.has_judge, terms.judge.is_some());
        if confidant.is_some() || had_judge != self.has_judge {
            self.forget_tree();
        }
        self.confidant = confidant.or(self.confidant);
        self.is_duel_of_skill = terms.is_certain && state.turn.players() == 2;
        self.tree.make_room(state.moves);
        self.playouts.picker.habits.begin_search();
        self.playouts.picker.instincts.clone_from(&terms.instincts);
    }

    pub(super) fn votes(&self, root: NodeId) -> Vec<Vote> {
        let records = &self.tree.node(root).records;
        let vote = |edge: &Edge| Vote {
            action: self.book.get(edge.id).action,
            visits: edge.visits,
            worth: if edge.visits > 0 || edge.is_proved || records.playouts == 0 {
                edge.mean
            } else {
                records.of(edge.id).cautious_mean(0.5, 2.0)
            },
            is_proved: edge.is_proved,
        };
        self.tree.edges(root).iter().map(vote).collect()
    }
}
