//! What one player, or a spectator, learns of somebody else's move: only what it can be seen to do.

use crate::model::{Action, Board, Cell, Players};

/// One change of a board, as some players see it, or with none, as a spectator does.
pub struct Witness {
    before: Board,
    after: Board,
}

impl Witness {
    pub fn new(before: &Board, after: &Board, eyes: Players) -> Self {
        Self { before: before.seen_by(eyes), after: after.seen_by(eyes) }
    }

    pub fn saw_nothing(&self) -> bool {
        self.before == self.after
    }

    pub fn saw_change(&self, cell: Cell) -> bool {
        self.before.get(cell) != self.after.get(cell) || self.before.floor(cell) != self.after.floor(cell)
    }

    /// As much of `action` as was seen. A choice, a hint, and a move that shows on no cell never are.
    pub fn told(&self, action: Action) -> Option<Action> {
        match action.without_choice() {
            Action::Move(from, to) => {
                let to = self.seen_at(to)?;
                Some(self.seen_at(from).map_or(Action::Place(to), |from| Action::Move(from, to)))
            }
            Action::Place(to) => self.seen_at(to).map(Action::Place),
            Action::Press(id, Some(to)) => self.seen_at(to).map(|to| Action::Press(id, Some(to))),
            Action::Press(_, None) | Action::Go(_) | Action::Answer(_) => None,
            other => Some(other).filter(|other| other.hinted_move().is_none()),
        }
    }

    /// Where something was seen to happen, of a move at `cell`. In a hand or a pile, that may be elsewhere.
    fn seen_at(&self, cell: Cell) -> Option<Cell> {
        let topology = self.after.topology();
        let pile = topology.pile_cells(cell).into_iter().filter(|&other| topology.share_a_pile(cell, other));
        pile.rev().find(|&other| self.saw_change(other))
    }
}
