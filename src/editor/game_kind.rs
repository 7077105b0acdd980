//! The games whose layouts and keys the editor knows.

use std::ops::RangeInclusive;

use super::drawing::{DEALT, Drawing, EMPTY};
use crate::games::{gomoku, scripted};
use crate::level::{Look, Value};
use crate::model::Board;
use crate::script::Values;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameKind {
    Link,
    Gomoku,
    /// A whole game in Lua.
    Scripted,
}

impl GameKind {
    pub fn of(values: &Values) -> Self {
        let name = values.get("game").and_then(Value::wording).unwrap_or_default().to_lowercase();
        if name == gomoku::SPEC.name {
            Self::Gomoku
        } else if name == scripted::SPEC.name {
            Self::Scripted
        } else {
            Self::Link
        }
    }

    /// How many rows or columns a board can be given.
    pub fn sides(self) -> RangeInclusive<u8> {
        if self == Self::Gomoku { gomoku::SIDES } else { 2..=Board::MAX_SIDE }
    }

    /// For a level that does not load, and so cannot be asked.
    pub fn usual_look(self) -> Look {
        match self {
            Self::Link => Look::Tiles,
            Self::Gomoku => Look::Stones,
            Self::Scripted => Look::Squares,
        }
    }

    /// The board of a level that has no `layout`.
    pub fn plain_board(self, values: &Values) -> Drawing {
        let side = |key: &str, usual: i64| {
            values.get(key).and_then(Value::integer).unwrap_or(usual).clamp(1, Board::MAX_SIDE.into()) as u8
        };
        match self {
            Self::Link => Drawing::filled(side("rows", 5), side("cols", 10), DEALT),
            Self::Gomoku => Drawing::filled(side("size", 11), side("size", 11), EMPTY),
            Self::Scripted => Drawing::filled(side("rows", 8), side("cols", 8), EMPTY),
        }
    }
}
