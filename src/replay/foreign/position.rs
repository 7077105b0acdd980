//! Position strings, such as `h8i9h10`: a letter and a row number for each move, with row 1 at the
//! bottom. They hold no size and no rule.

use super::Record;
use crate::problem::Problem;
use crate::replay::Replay;
use crate::rules::{Board, Cell, Millis};

/// The smallest of these that holds every move is the board.
const SIZES: [u32; 3] = [15, 20, 26];

pub(super) fn name(point: Cell, board: &Board) -> String {
    format!("{}{}", char::from(b'a' + point.col - 1), board.rows() + 1 - point.row)
}

pub fn is_position_string(text: &str) -> bool {
    points(text).is_some()
}

/// The column and the row from the bottom of each move, and its line.
fn points(text: &str) -> Option<Vec<(u32, u32, u32)>> {
    let is_gap = |c: char| c.is_whitespace() || ",;\"'`".contains(c);
    let mut points = Vec::new();
    for (line, mut rest) in (1..).zip(text.lines().map(|line| line.trim_start_matches(is_gap))) {
        while let Some(letter) = rest.chars().next() {
            let after = rest.get(1..).filter(|_| letter.is_ascii_alphabetic())?;
            let digits = after.bytes().take_while(u8::is_ascii_digit).count();
            let row = after[..digits].parse().ok().filter(|_| digits <= 2)?;
            points.push((u32::from(letter.to_ascii_lowercase()) - u32::from('a') + 1, row, line));
            rest = after[digits..].trim_start_matches(is_gap);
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
            record.push(point, Millis(0), line).map_err(|problem| problem.at_line(line, text))?;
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
        Ok(record.moves_from_empty(FORMAT)?.iter().map(|played| name(played.point, &record.board)).collect())
    }
}
