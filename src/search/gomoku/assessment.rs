//! What the computer thinks of a position.

use crate::model::Cell;

/// How a position stands for the side to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    Win,
    Loss,
    /// Nothing is proved. From -1, nearly lost, to 1, nearly won.
    Open(f32),
}

impl Standing {
    /// From -1 to 1.
    pub fn lead(self) -> f32 {
        match self {
            Self::Win => 1.0,
            Self::Loss => -1.0,
            Self::Open(lead) => lead,
        }
    }

    pub fn for_other_side(self) -> Self {
        match self {
            Self::Win => Self::Loss,
            Self::Loss => Self::Win,
            Self::Open(lead) => Self::Open(-lead),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Assessment {
    pub best: Cell,
    pub standing: Standing,
}
