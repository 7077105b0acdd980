//! Position strings, such as `h8i9h10`: a letter and a row number for each move, with row 1 at the
//! bottom. The moves may be numbered, as in `1. h8 i9 2. h10`. They hold no size and no rule.

use super::record::{Record, point_name};
use crate::model::Millis;
use crate::problem::Problem;
use crate::replay::Replay;

/// The smallest of these that holds every move is the board.
const SIZES: [u32; 3] = [15, 20, 26];

pub fn is_position_string(text: &str) -> bool {
    points(text).is_some()
}

/// The column, and the row from the bottom, of the point that `text` starts with; and what follows it.
pub(super) fn split_point(text: &str) -> Option<((u32, u32), &str)> {
    let letter = text.chars().next().filter(char::is_ascii_alphabetic)?;
    let digits = text[1..].bytes().take_while(u8::is_ascii_digit).count();
    let (row, rest) = text[1..].split_at(digits);
    let row = row.parse().ok().filter(|_| digits <= 2)?;
    Some(((u32::from(letter.to_ascii_lowercase()) - u32::from('a') + 1, row), rest))
}

/// What follows a move number such as `12.`, or all of `text` if it starts with none.
pub(super) fn without_move_number(text: &str) -> &str {
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    if after_digits.len() < text.len() && after_digits.starts_with('.') {
        after_digits.trim_start_matches('.')
    } else {
        text
    }
}

/// The column and the row from the bottom of each move, and its line.
fn points(text: &str) -> Option<Vec<(u32, u32, u32)>> {
    let is_gap = |c: char| c.is_whitespace() || ",;\"'`".contains(c);
    let mut points = Vec::new();
    for (line, words) in (1..).zip(text.lines()) {
        for mut rest in words.split(is_gap).map(without_move_number) {
            while !rest.is_empty() {
                let ((col, row), after) = split_point(rest)?;
                points.push((col, row, line));
                rest = after;
            }
        }
    }
    Some(points).filter(|points| !points.is_empty())
}

pub(super) fn read(text: &str) -> Option<Result<Record, Problem>> {
    let points = points(text)?;
    let reach = points.iter().map(|&(col, row, _)| col.max(row)).max()?;
    let size = SIZES.into_iter().find(|&size| size >= reach).unwrap_or(SIZES[2]);
    Some(Record::new(size, size).and_then(|mut record| {
        for (col, row, line) in points {
            let point = (i64::from(size) + 1 - i64::from(row), col.into());
            record.push(point, Millis(0), Some(line)).map_err(|problem| problem.at_line(line, text))?;
        }
        if size != SIZES[0] {
            let note = format!("a position string has no size, so the board is taken to be {size}×{size}");
            record.notes.push(Problem::warning(note));
        }
        Ok(record)
    }))
}

impl Replay {
    pub(crate) fn to_position_string(&self) -> Result<String, Problem> {
        const FORMAT: &str = "a position string";
        let record = Record::of(self, FORMAT)?;
        Ok(record
            .moves_from_empty(FORMAT)?
            .iter()
            .map(|played| point_name(played.point, &record.board))
            .collect())
    }
}
