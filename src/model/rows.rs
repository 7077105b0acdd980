//! A board as a replay shows it: one string for each row, with the symbols of a link layout.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

use super::Board;

pub fn write(board: &Board) -> Vec<String> {
    let width = if board.tiles().any(|(_, tile)| tile.kind > 9) { 2 } else { 1 };
    let symbol = |code: &i8| match code {
        0 => format!("{:>width$}", '.'),
        -1 => format!("{:>width$}", '#'),
        kind => format!("{kind:>width$}"),
    };
    board.codes().iter().map(|row| row.iter().map(symbol).collect::<Vec<_>>().join(" ")).collect()
}

pub fn serialize<S: Serializer>(board: &Board, out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(write(board))
}

pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Board, D::Error> {
    let code = |symbol: &str| match symbol {
        "." => Some(0),
        "#" => Some(-1),
        kind => kind.parse().ok().filter(|&kind| kind > 0),
    };
    let rows = Vec::<String>::deserialize(input)?;
    let codes: Option<Vec<Vec<i8>>> =
        rows.iter().map(|row| row.split_whitespace().map(code).collect()).collect();
    codes.and_then(|codes| Board::from_codes(&codes)).ok_or_else(|| {
        D::Error::custom(
            "a board is equal rows of `.`, `#` and kinds from 1 to 99, within the limit of 48×48",
        )
    })
}
