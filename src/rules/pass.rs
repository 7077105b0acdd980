//! Gravity that a level spells out as a list of passes, each a direction and a region.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::level::Value;
use crate::model::{Board, Way};
use crate::problem::did_you_mean;

const MAX_PASSES: usize = 8;

/// Each with its step, in rows down and columns right.
pub const DIRECTIONS: [(&str, (i8, i8)); 8] = [
    ("down", (1, 0)),
    ("up", (-1, 0)),
    ("left", (0, -1)),
    ("right", (0, 1)),
    ("down_left", (1, -1)),
    ("down_right", (1, 1)),
    ("up_left", (-1, -1)),
    ("up_right", (-1, 1)),
];

/// Each with its rows and its columns.
pub const REGIONS: [(&str, (Span, Span)); 9] = [
    ("all", (Span::All, Span::All)),
    ("top", (Span::FirstHalf, Span::All)),
    ("bottom", (Span::SecondHalf, Span::All)),
    ("left", (Span::All, Span::FirstHalf)),
    ("right", (Span::All, Span::SecondHalf)),
    ("top_left", (Span::FirstHalf, Span::FirstHalf)),
    ("top_right", (Span::FirstHalf, Span::SecondHalf)),
    ("bottom_left", (Span::SecondHalf, Span::FirstHalf)),
    ("bottom_right", (Span::SecondHalf, Span::SecondHalf)),
];

/// Some of a board's rows, or some of its columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Span {
    All,
    FirstHalf,
    /// Of an odd number of lines, this has the middle one.
    SecondHalf,
    /// The first and the last, counted from 1.
    Lines(u8, u8),
}

impl Span {
    /// Which of `count` lines it covers.
    pub fn lines(self, count: u8) -> RangeInclusive<u8> {
        match self {
            Self::All => 1..=count,
            Self::FirstHalf => 1..=count / 2,
            Self::SecondHalf => count / 2 + 1..=count,
            Self::Lines(first, last) => first..=last.min(count),
        }
    }

    fn parse(value: Option<&Value>) -> Result<Self, String> {
        let line = |value: &Value| {
            u8::try_from(value.integer()?).ok().filter(|line| (1..=Board::MAX_SIDE).contains(line))
        };
        let ends = match value {
            None => return Ok(Self::All),
            Some(Value::List(ends)) if ends.len() == 2 => line(&ends[0]).zip(line(&ends[1])),
            Some(_) => None,
        };
        match ends {
            Some((first, last)) if first <= last => Ok(Self::Lines(first, last)),
            _ => Err("a region's `rows` and `cols` are each a first and a last, as in `{ 1, 3 }`".into()),
        }
    }
}

/// The tiles in a region slide one way, as far as walls, other tiles and the region's edge let them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pass {
    /// Rows down and columns right, each -1, 0 or 1.
    pub step: (i8, i8),
    pub rows: Span,
    pub cols: Span,
}

impl Pass {
    /// A pass is `{ direction = D, region = R }`, `{ D, R }`, or only a direction.
    fn parse(value: &Value) -> Result<Self, String> {
        value.allow_only(&["direction", "region"])?;
        let (direction, region) = match value {
            Value::List(parts) if parts.len() <= 2 => (parts.first(), parts.get(1)),
            Value::Record(_) => (value.field("direction"), value.field("region")),
            alone => (Some(alone), None),
        };
        let (rows, cols) = match region {
            None => (Span::All, Span::All),
            Some(lines @ Value::Record(_)) => {
                lines.allow_only(&["rows", "cols"])?;
                (Span::parse(lines.field("rows"))?, Span::parse(lines.field("cols"))?)
            }
            name => one_of("region", name, &REGIONS)?,
        };
        Ok(Self { step: one_of("direction", direction, &DIRECTIONS)?, rows, cols })
    }

    pub fn way(self) -> Way {
        (self.step.0.into(), self.step.1.into())
    }

    /// As a script would write it.
    pub fn to_value(self) -> Value {
        let direction =
            DIRECTIONS.iter().find(|(_, step)| *step == self.step).map_or("down", |(name, _)| name);
        let ends = |span: Span| {
            let lines = span.lines(Board::MAX_SIDE);
            Value::List(vec![Value::Integer((*lines.start()).into()), Value::Integer((*lines.end()).into())])
        };
        let region = match REGIONS.iter().find(|(_, spans)| *spans == (self.rows, self.cols)) {
            Some((name, _)) => Value::String((*name).into()),
            None => {
                Value::Record([("rows".into(), ends(self.rows)), ("cols".into(), ends(self.cols))].into())
            }
        };
        Value::Record(
            [("direction".into(), Value::String(direction.into())), ("region".into(), region)].into(),
        )
    }

    /// Part of the replay format.
    pub fn hashed_bytes(self) -> [u8; 6] {
        let ends = |span| match span {
            Span::All => (0, 0),
            Span::FirstHalf => (0, 1),
            Span::SecondHalf => (0, 2),
            Span::Lines(first, last) => (first, last),
        };
        let (rows, cols) = (ends(self.rows), ends(self.cols));
        [self.step.0 as u8, self.step.1 as u8, rows.0, rows.1, cols.0, cols.1]
    }
}

fn one_of<T: Copy>(what: &str, given: Option<&Value>, options: &[(&str, T)]) -> Result<T, String> {
    let word = given.and_then(Value::wording).unwrap_or_default();
    if let Some(&(_, found)) = options.iter().find(|(name, _)| name.eq_ignore_ascii_case(&word)) {
        return Ok(found);
    }
    let names: Vec<_> = options.iter().map(|(name, _)| *name).collect();
    let help = did_you_mean(&word, names.iter().copied()).map(|help| format!("; {help}")).unwrap_or_default();
    Err(format!("the {what} is one of {}{help}", names.join(", ")))
}

/// A list of passes, stored in place so that a gravity can be copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Passes([Option<Pass>; MAX_PASSES]);

impl Passes {
    /// The error ends the sentence "`gravity` cannot be read: …".
    pub fn parse(value: &Value) -> Result<Self, String> {
        let passes = value.each_record("pass", MAX_PASSES, Pass::parse)?;
        Ok(Self::of(&passes))
    }

    /// Leaves out any that are past the limit, or lead nowhere.
    pub fn of(passes: &[Pass]) -> Self {
        let has_direction = |pass: &Pass| DIRECTIONS.iter().any(|(_, step)| *step == pass.step);
        Self(std::array::from_fn(|index| passes.get(index).copied().filter(has_direction)))
    }

    pub fn iter(self) -> impl Iterator<Item = Pass> {
        self.0.into_iter().flatten()
    }
}
