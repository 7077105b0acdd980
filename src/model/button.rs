//! The buttons that a script gives the player.

use serde::{Deserialize, Serialize};

use super::{Action, Board, ButtonId, Cell, Mark, Refusal};
use crate::text::Text;

/// What the player points at after pressing a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aim {
    Tile,
    Cell,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Button {
    pub id: ButtonId,
    pub name: Text,
    pub icon: Option<Mark>,
    /// What is left; `None` is unlimited.
    pub uses: Option<u32>,
    pub aim: Option<Aim>,
}

impl Button {
    /// Judges a press by its uses and its aim. The referee adds the answers of `can_press`.
    pub fn check(&self, board: &Board, target: Option<Cell>) -> Result<(), Refusal> {
        match (self.aim, target) {
            _ if self.uses == Some(0) => Err(Refusal::NoUsesLeft),
            (None, None) => Ok(()),
            (None, Some(_)) => Err(Refusal::TakesNoAim),
            (Some(_), None) => Err(Refusal::NeedsAim),
            (Some(_), Some(cell)) if board.get(cell).is_none() => Err(Refusal::OffBoard(cell)),
            (Some(Aim::Tile), Some(cell)) if board.tile(cell).is_none() => Err(Refusal::NotATile(cell)),
            (Some(_), Some(_)) => Ok(()),
        }
    }

    /// Every press that [`Button::check`] allows, row by row.
    pub fn presses(&self, board: &Board) -> Vec<Action> {
        let targets = if self.aim.is_some() { board.cells().map(Some).collect() } else { vec![None] };
        let allowed = targets.into_iter().filter(|&target| self.check(board, target).is_ok());
        allowed.map(|target| Action::Press(self.id, target)).collect()
    }
}
