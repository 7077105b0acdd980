use std::fmt;
use std::hash::BuildHasher;

use fnv::FnvBuildHasher;
use serde::{Deserialize, Serialize};

use super::{Attack, ButtonId, Cell, Choice, Direction, MoveChoice, Seat};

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
    /// Moves a piece from the first cell to the second.
    Move(Cell, Cell),
    /// A move that is only a direction.
    Go(Direction),
    /// Presses a script's button, with the cell that it is aimed at if it takes one.
    Press(ButtonId, Option<Cell>),
    /// Answers the question that is showing. Choices count from 1.
    Answer(u8),
    /// Spends a hint, which showed this move.
    HintMove(Cell, Cell),
    /// Spends a hint, which showed this direction.
    HintGo(Direction),
    /// Spends a hint, which showed this press.
    HintPress(ButtonId, Option<Cell>),
    /// Spends a hint, which showed this answer.
    HintAnswer(u8),
    /// [`Action::Place`] with a choice, such as the digit to write.
    PlaceAs(Cell, MoveChoice),
    /// [`Action::Move`] with a choice, such as what a pawn becomes.
    MoveAs(Cell, Cell, MoveChoice),
    /// Spends a hint, which showed this point and choice.
    HintPlaceAs(Cell, MoveChoice),
    /// Spends a hint, which showed this move and choice.
    HintMoveAs(Cell, Cell, MoveChoice),
    /// This seat gives up, though another is to act.
    Forfeit(Seat),
    /// All who are still in have agreed to a draw.
    AgreeDraw,
    /// In a race, a rival's attack lands on the board. Only the race itself takes this action.
    Suffer(Attack),
}

impl Action {
    /// The move that this hint showed, if it is a hint.
    pub(crate) fn hinted_move(self) -> Option<Self> {
        match self {
            Self::Hint(first, second) => Some(Self::Match(first, second)),
            Self::HintAt(point) => Some(Self::Place(point)),
            Self::HintMove(from, to) => Some(Self::Move(from, to)),
            Self::HintGo(direction) => Some(Self::Go(direction)),
            Self::HintPress(id, target) => Some(Self::Press(id, target)),
            Self::HintAnswer(number) => Some(Self::Answer(number)),
            Self::HintPlaceAs(point, choice) => Some(Self::PlaceAs(point, choice)),
            Self::HintMoveAs(from, to, choice) => Some(Self::MoveAs(from, to, choice)),
            _ => None,
        }
    }

    /// Whether it gives up or settles the game, in place of playing it.
    pub(crate) fn is_concession(self) -> bool {
        matches!(self, Self::Resign | Self::Forfeit(_) | Self::AgreeDraw)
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
            Self::Move(from, to) => Some(Self::HintMove(from, to)),
            Self::Go(direction) => Some(Self::HintGo(direction)),
            Self::Press(id, target) => Some(Self::HintPress(id, target)),
            Self::Answer(number) => Some(Self::HintAnswer(number)),
            Self::PlaceAs(point, choice) => Some(Self::HintPlaceAs(point, choice)),
            Self::MoveAs(from, to, choice) => Some(Self::HintMoveAs(from, to, choice)),
            _ => None,
        }
    }

    pub(crate) fn choice(self) -> Option<MoveChoice> {
        if let Self::PlaceAs(_, choice) | Self::MoveAs(_, _, choice) = self { Some(choice) } else { None }
    }

    /// What moves that differ only in their choice have in common.
    pub(crate) fn without_choice(self) -> Self {
        match self {
            Self::PlaceAs(point, _) => Self::Place(point),
            Self::MoveAs(from, to, _) => Self::Move(from, to),
            other => other,
        }
    }

    /// `None` for an action that takes no choice.
    pub(crate) fn with_choice(self, choice: MoveChoice) -> Option<Self> {
        match self.without_choice() {
            Self::Place(point) => Some(Self::PlaceAs(point, choice)),
            Self::Move(from, to) => Some(Self::MoveAs(from, to, choice)),
            _ => None,
        }
    }

    pub(crate) fn cells(self) -> Vec<Cell> {
        match self {
            Self::Match(first, second) | Self::Hint(first, second) => vec![first, second],
            Self::Place(point) | Self::Foul(point) | Self::HintAt(point) => vec![point],
            Self::Move(from, to) | Self::HintMove(from, to) => vec![from, to],
            Self::PlaceAs(point, _) | Self::HintPlaceAs(point, _) => vec![point],
            Self::MoveAs(from, to, _) | Self::HintMoveAs(from, to, _) => vec![from, to],
            Self::Press(_, target) | Self::HintPress(_, target) => target.into_iter().collect(),
            _ => Vec::new(),
        }
    }

    /// A hash of 64 bits, which is quick to make for the usual moves. It may differ between machines.
    #[inline]
    pub(crate) fn fingerprint(self) -> u64 {
        let number = |cell: Cell| u64::from(cell.row) << 8 | u64::from(cell.col);
        let code = match self {
            Self::Place(to) => number(to),
            Self::Move(from, to) => number(from) << 16 | number(to),
            Self::Go(direction) => 1 << 32 | direction as u64,
            other => FnvBuildHasher::default().hash_one(other),
        };
        code.wrapping_mul(0x9e37_79b9_7f4a_7c15)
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
            Self::Hint(..)
            | Self::HintAt(_)
            | Self::HintMove(..)
            | Self::HintGo(_)
            | Self::HintPress(..)
            | Self::HintPlaceAs(..)
            | Self::HintMoveAs(..)
            | Self::HintAnswer(_) => write!(out, "hint"),
            Self::Move(from, to) => write!(out, "move {from} {to}"),
            Self::MoveAs(from, to, choice) => write!(out, "move {from} {to} {choice}"),
            Self::PlaceAs(point, choice) => write!(out, "place {point} {choice}"),
            Self::Go(direction) => write!(out, "go {}", direction.name()),
            Self::Press(id, None) => write!(out, "press {id}"),
            Self::Press(id, Some(target)) => write!(out, "press {id} {target}"),
            Self::Answer(number) => write!(out, "answer {number}"),
            Self::Place(point) => write!(out, "place {point}"),
            Self::Foul(point) => write!(out, "foul {point}"),
            Self::Choose(choice) => write!(out, "choose {}", choice.name()),
            Self::Undo => write!(out, "undo"),
            Self::Redo => write!(out, "redo"),
            Self::Suffer(attack) => write!(out, "{} from racer {}", attack.id, attack.from.number()),
            Self::Resign => write!(out, "resign"),
            Self::Forfeit(seat) => write!(out, "forfeit {}", seat.number()),
            Self::AgreeDraw => write!(out, "agree to a draw"),
        }
    }
}
