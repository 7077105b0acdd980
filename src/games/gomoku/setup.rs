//! The level keys of Gomoku.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::state::GomokuState;
use super::{Gomoku, Lines, Rule, Stage};
use crate::level::{Keys, layout};
use crate::model::{Board, Side, Turn};
use crate::rules::{Game, Own, State};

/// How many lines a board may have each way.
pub const SIDES: RangeInclusive<u8> = 5..=26;

const LEGEND: &str = "`X` (black), `O` (white), `.` (empty) or `#` (wall)";

pub(super) fn read(keys: &mut Keys) -> (Arc<dyn Game>, State) {
    let rule = keys.one_of("rule", &Rule::NAMED).unwrap_or(Rule::Freestyle);
    let win_length = keys.integer("win_length", 3..=*SIDES.end()).unwrap_or(5);
    if rule == Rule::Renju && win_length != 5 {
        keys.fail("win_length", "Renju's fouls are defined only for a `win_length` of 5");
    }
    let to_move = keys.one_of("to_move", &Side::NAMED).unwrap_or(Side::Black);
    let stage =
        keys.one_of("opening", &[("free", Stage::Play), ("swap2", Stage::FirstThree)]).unwrap_or(Stage::Play);
    if stage != Stage::Play && to_move != Side::Black {
        keys.fail("opening", "a swap2 opening starts with Black to move");
    }
    let mut state = State::new(read_board(keys));
    if keys.has("win_length") && win_length > state.board.rows().max(state.board.cols()) {
        keys.fail("win_length", format!("a line of {win_length} does not fit on this board"));
    }
    (state.turn, state.own) = (Turn::new(2, to_move.player()), Own::new(GomokuState::default()));
    stage.enter(&mut state);
    (Arc::new(Gomoku { lines: Lines { rule, win_length }, opponent: keys.integer("opponent", 1..=5) }), state)
}

fn read_board(keys: &mut Keys) -> Board {
    let size = keys.integer("size", SIDES);
    let codes = layout::read(keys, LEGEND, |token| match token {
        "X" | "x" => Some(Side::Black.kind() as i8),
        "O" | "o" => Some(Side::White.kind() as i8),
        _ => layout::plain_code(token),
    });
    let Some(board) = codes.and_then(|codes| Board::from_codes(&codes)) else {
        return Board::empty(size.unwrap_or(11), size.unwrap_or(11));
    };
    let (rows, cols) = (board.rows(), board.cols());
    if !SIDES.contains(&rows) || !SIDES.contains(&cols) {
        keys.fail(
            "layout",
            format!("`layout` is {rows}×{cols}; a Gomoku board is from 5×5 to the limit of 26×26"),
        );
    } else if let Some(size) = size.filter(|&size| (size, size) != (rows, cols)) {
        keys.fail("size", format!("`size` is {size}, but `layout` is {rows}×{cols}")).help =
            Some("a layout sets the size, so leave `size` out".into());
    }
    board
}
