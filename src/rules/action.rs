use std::fmt;

use serde::{Deserialize, Serialize};

use super::link::Link;
use super::{Cell, Choice};

/// Something that a player does. These are all that a replay records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Action {
    /// Takes two equal tiles off the board.
    Match(Cell, Cell),
    Shuffle,
    /// Spends a hint, which showed this pair.
    Hint(Cell, Cell),
    /// Puts down a stone of the side to move.
    Place(Cell),
    /// Black plays a point that Renju forbids, and loses. Imported games can end so.
    Foul(Cell),
    /// Spends a hint, which showed this point.
    HintAt(Cell),
    /// Answers a swap2 opening.
    Choose(Choice),
    Undo,
    Redo,
    /// Whoever is to act gives up.
    Resign,
}

impl Action {
    /// The move that this hint showed, if it is a hint.
    pub(crate) fn hinted_move(self) -> Option<Self> {
        match self {
            Self::Hint(first, second) => Some(Self::Match(first, second)),
            Self::HintAt(point) => Some(Self::Place(point)),
            _ => None,
        }
    }

    /// Whether taking it marks a game as assisted.
    pub(crate) fn is_help(self) -> bool {
        self == Self::Undo || self.hinted_move().is_some()
    }

    /// The hint that shows this move, if one can.
    pub(crate) fn as_hint(self) -> Option<Self> {
        match self {
            Self::Match(first, second) => Some(Self::Hint(first, second)),
            Self::Place(point) => Some(Self::HintAt(point)),
            _ => None,
        }
    }

    pub(crate) fn cells(self) -> Vec<Cell> {
        match self {
            Self::Match(first, second) | Self::Hint(first, second) => vec![first, second],
            Self::Place(point) | Self::Foul(point) | Self::HintAt(point) => vec![point],
            _ => Vec::new(),
        }
    }

    /// A pair is the same move whichever tile was clicked first.
    pub(crate) fn normalised(self) -> Self {
        match self {
            Self::Match(first, second) => Self::Match(first.min(second), first.max(second)),
            other => other,
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Match(first, second) => write!(out, "match {first} {second}"),
            Self::Shuffle => write!(out, "shuffle"),
            Self::Hint(..) | Self::HintAt(_) => write!(out, "hint"),
            Self::Place(point) => write!(out, "place {point}"),
            Self::Foul(point) => write!(out, "foul {point}"),
            Self::Choose(choice) => write!(out, "choose {}", choice.name()),
            Self::Undo => write!(out, "undo"),
            Self::Redo => write!(out, "redo"),
            Self::Resign => write!(out, "resign"),
        }
    }
}

/// What an action did that the states before and after it do not tell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Matched {
        link: Link,
        kind: u8,
        points: i64,
    },
    Placed(Cell),
    Shuffled,
    /// The move that was shown.
    Hinted(Action),
    Undone,
}
