//! A board as a replay shows it: one string for each row, with the symbols of a link layout.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

use super::{Board, Square};

/// Starts each row that comes after the board proper, such as a zone.
const FURTHER_ROW: &str = "+ ";

pub fn write(board: &Board) -> Vec<String> {
    let width = if board.tiles().any(|(_, tile)| tile.kind > 9) { 2 } else { 1 };
    let symbol = |code: &i8| match *code {
        0 => format!("{:>width$}", '.'),
        -1 => format!("{:>width$}", '#'),
        Square::ABSENT => format!("{:>width$}", '_'),
        kind => format!("{kind:>width$}"),
    };
    let line = |(row, codes): (u8, Vec<i8>)| {
        let start = if row > board.rows() { FURTHER_ROW } else { "" };
        start.to_owned() + &codes.iter().map(symbol).collect::<Vec<_>>().join(" ")
    };
    (1..).zip(board.codes()).map(line).collect()
}

pub fn serialize<S: Serializer>(board: &Board, out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(write(board))
}

pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Board, D::Error> {
    let code = |symbol: &str| match symbol {
        "." => Some(0),
        "#" => Some(-1),
        "_" => Some(Square::ABSENT),
        kind => kind.parse().ok().filter(|&kind| kind > 0),
    };
    let rows = Vec::<String>::deserialize(input)?;
    let proper = rows.iter().take_while(|row| !row.starts_with(FURTHER_ROW)).count();
    let codes_of =
        |row: &String| row.strip_prefix(FURTHER_ROW).unwrap_or(row).split_whitespace().map(code).collect();
    let codes: Option<Vec<Vec<i8>>> = rows.iter().map(codes_of).collect();
    codes.and_then(|codes| Board::recorded(&codes, proper)).ok_or_else(|| {
        D::Error::custom(
            "a board is equal rows of `.`, `#`, `_` and kinds from 1 to 99, within the limit of 48×48 cells",
        )
    })
}
