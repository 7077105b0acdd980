//! The public names of the two players of a game for two.

use serde::{Deserialize, Serialize};

use super::Player;

/// One of the two players of a game for two. Black is player 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Black,
    White,
}

impl Side {
    pub(crate) const NAMED: [(&str, Self); 2] = [("black", Self::Black), ("white", Self::White)];

    /// In a game for two, the side of `player`.
    pub(crate) fn of(player: Player) -> Self {
        if player == Player::FIRST { Self::Black } else { Self::White }
    }

    pub(crate) fn player(self) -> Player {
        match self {
            Self::Black => Player::FIRST,
            Self::White => Player::SECOND,
        }
    }

    pub(crate) fn other(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }

    /// The kind that this side's stones have on a board.
    pub(crate) fn kind(self) -> u8 {
        self as u8 + 1
    }

    pub(crate) fn of_kind(kind: u8) -> Option<Self> {
        [Self::Black, Self::White].into_iter().find(|side| side.kind() == kind)
    }

    pub(crate) fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

/// An answer to a swap2 opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Choice {
    Black,
    White,
    /// Adds a white and a black stone, and leaves the choice to the opener.
    TwoMore,
}

impl Choice {
    pub(crate) const NAMED: [(&str, Self); 3] =
        [("black", Self::Black), ("white", Self::White), ("two", Self::TwoMore)];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}
