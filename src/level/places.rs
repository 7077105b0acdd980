//! Reads cells and positions as a level's keys write them. Each error is a whole sentence.

use super::Value;
use crate::model::{Cell, Spot};

/// `{ row, col }`, a table with both fields, or a number for that cell of the first row.
pub fn cell(value: &Value) -> Result<Cell, String> {
    let line = |value: &Value| u8::try_from(value.integer()?).ok();
    let address = match value {
        Value::List(pair) if pair.len() == 2 => line(&pair[0]).zip(line(&pair[1])),
        Value::Record(_) => value.field("row").and_then(line).zip(value.field("col").and_then(line)),
        number => Some(1).zip(line(number)),
    };
    address
        .map(Cell::from)
        .ok_or_else(|| format!("a cell is written as {{ row, col }}, not {}", value.describe()))
}

pub fn cells(value: &Value) -> Result<Vec<Cell>, String> {
    match value {
        Value::List(cells) => cells.iter().map(cell).collect(),
        other => Err(format!(
            "it is a list of cells, as in `{{ {{ 1, 1 }}, {{ 1, 2 }} }}`, not {}",
            other.describe()
        )),
    }
}

/// A number of cells, in the units of a [`Spot`].
pub fn length(value: &Value) -> Option<i16> {
    let cells = match *value {
        Value::Integer(whole) => whole as f64,
        Value::Number(number) => number,
        _ => return None,
    };
    let units = (cells * f64::from(Spot::CELL)).round();
    (units.abs() <= Spot::FARTHEST.into()).then_some(units as i16)
}

/// Counted from 1 in a script, and from 0 in a [`Spot`].
pub fn height(value: &Value) -> Result<u8, String> {
    let height = value.integer().and_then(|height| u8::try_from(height).ok()?.checked_sub(1));
    height.filter(|&height| height <= Spot::HIGHEST).ok_or_else(|| {
        format!("a height is from 1 to the limit of {}, not {}", Spot::HIGHEST + 1, value.describe())
    })
}

/// `{ row, col }` or `{ row, col, height }`, where the first two need not be whole.
pub fn spot(value: &Value) -> Result<Spot, String> {
    if let Value::List(parts) = value
        && let [down, across, rest @ ..] = &parts[..]
        && rest.len() <= 1
        && let Some((down, across)) = length(down).zip(length(across))
    {
        return Ok(Spot { down, across, height: rest.first().map_or(Ok(0), height)? });
    }
    let farthest = Spot::FARTHEST / Spot::CELL;
    Err(format!("a position is {{ row, col }}, with numbers from -{farthest} to the limit of {farthest}"))
}
