//! Compares what a match did, through a level's scripts, with what the plain rules would have done.

use crate::games::link::{Reach, has_pair};
use crate::model::{Action, Board};
use crate::rules::State;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Scripts changed nothing that the solver goes by, though they may have locked or marked tiles.
    Plain,
    /// The last pair went. A script may have dealt the next board.
    Cleared,
    /// No pair was left, and a script shuffled or dealt, as Arcade does for a life.
    Rescued,
    /// A script moved, added or removed tiles, or changed the gravity, the move limit or the target.
    Edited,
}

impl Step {
    /// `action` is a match, or else only time has passed.
    pub fn between(before: &State, action: Option<Action>, after: &State, reach: Reach) -> Self {
        let board = plain_board_after(before, action);
        let rules = |state: &State| (state.gravity, state.move_limit, state.target_score);
        if board.tiles().next().is_none() {
            Self::Cleared
        } else if after.board.has_the_codes_of(&board) && rules(before) == rules(after) {
            Self::Plain
        } else if after.script_deals != before.script_deals && !has_pair(&board, reach) {
            Self::Rescued
        } else {
            Self::Edited
        }
    }
}

pub fn plain_board_after(before: &State, action: Option<Action>) -> Board {
    let mut board = before.board.clone();
    if let Some(Action::Match(one, other)) = action {
        board.take(one);
        board.take(other);
        before.gravity.apply(&mut board);
    }
    board
}
