//! The notation of English draughts. The dark squares are numbered from 1 to 32, from Black's side.

use super::table::{illegal, take};
use crate::model::{Action, Board, Cell, Side};
use crate::problem::Problem;
use crate::referee::{Referee, Stop};
use crate::replay::foreign::pgn::Word;

const SQUARES: u8 = 32;
/// A king's kind is this much more than that of a man of its side.
const CROWN: u8 = 2;
const JOINS: [char; 6] = ['-', 'x', 'X', ':', '×', '–'];

/// Black is at the bottom of the shipped board, so square 1 is at the bottom right.
fn cell_of(square: u8) -> Option<Cell> {
    let index = square.checked_sub(1).filter(|&index| index < SQUARES)?;
    let row = index / 4;
    Some(Cell::new(8 - row, 7 + row % 2 - 2 * (index % 4)))
}

fn square_of(cell: Cell) -> u8 {
    (1..=SQUARES).find(|&square| cell_of(square) == Some(cell)).unwrap_or(0)
}

/// The numbers in a move such as `11-15` or `26x17x10`.
pub fn squares_of_move(word: &str) -> Option<Vec<u8>> {
    let squares: Vec<u8> = word.split(JOINS).map(|square| square.parse().ok()).collect::<Option<_>>()?;
    (squares.len() >= 2).then_some(squares)
}

/// Writes every square on which the piece lands.
pub fn write_move(path: &[Cell]) -> String {
    let join = if is_jump(path[0], path[1]) { "x" } else { "-" };
    path.iter().map(|&cell| square_of(cell).to_string()).collect::<Vec<_>>().join(join)
}

fn is_jump(from: Cell, to: Cell) -> bool {
    from.row.abs_diff(to.row) == 2 && from.col.abs_diff(to.col) == 2
}

fn owner(board: &Board, cell: Cell) -> Option<Side> {
    Side::of_kind((board.tile(cell)?.kind - 1) % CROWN + 1)
}

/// Plays the moves. The last may stop in the middle of its jumps if the game `is_unfinished`.
pub fn play(referee: &mut Referee, words: &[Word], is_unfinished: bool, text: &str) -> Result<(), Problem> {
    let (mut words, mut number) = (words.iter().peekable(), 0);
    while let Some(word) = words.next() {
        number += 1;
        let mut written = word.text.to_owned();
        // Programs that align their columns write `10- 6`.
        while let Some(more) = words.next_if(|next| written.ends_with(JOINS) || next.text.starts_with(JOINS))
        {
            written += more.text;
        }
        let refuse = |cause| illegal(number, &written, cause).at_line(word.line, text);
        let may_stop_short = is_unfinished && words.peek().is_none();
        let path = path_of(referee, &written, may_stop_short).map_err(refuse)?;
        for hop in path.windows(2) {
            take(referee, Action::Move(hop[0], hop[1])).map_err(|stop| match stop {
                Stop::Refused(_) => refuse("record.not_allowed"),
                Stop::Fault(fault) => fault,
            })?;
        }
    }
    Ok(())
}

/// Every square that the move `written` lands on. The error is a message's key.
fn path_of(referee: &Referee, written: &str, may_stop_short: bool) -> Result<Vec<Cell>, &'static str> {
    let state = referee.state();
    let named = squares_of_move(written).and_then(|squares| squares.into_iter().map(cell_of).collect());
    let named: Vec<Cell> = named.ok_or("record.no_squares")?;
    if state.is_over() {
        return Err("record.over");
    }
    if owner(&state.board, named[0]) != Some(state.side_to_move()) {
        return Err("record.no_piece");
    }
    let jumps = |action: &Action| matches!(*action, Action::Move(from, to) if is_jump(from, to));
    if !referee.legal_actions().iter().any(jumps) {
        return if named.len() == 2 { Ok(named) } else { Err("record.not_allowed") };
    }
    let mut paths = Vec::new();
    find_jumps(state.board.clone(), vec![named[0]], &mut paths);
    let is_begun = paths.iter().any(|path| path.starts_with(&named));
    if paths.contains(&named) {
        return Ok(named);
    }
    paths.retain(|path| is_shortened_to(path, &named));
    match &paths[..] {
        // A king that goes round a ring takes the same pieces whichever way it goes.
        [first, others @ ..] if others.iter().all(|other| captured(other) == captured(first)) => {
            Ok(first.clone())
        }
        [_, ..] => Err("record.ambiguous_jump"),
        [] if is_begun && may_stop_short => Ok(named),
        [] if is_begun => Err("record.unfinished_jump"),
        [] if named[0].row.abs_diff(named[1].row) == 1 => Err("record.must_jump"),
        [] => Err("record.not_allowed"),
    }
}

/// Adds each whole run of jumps that goes on from `path`. It only spells out what a short notation leaves
/// unsaid: the script still judges each jump.
fn find_jumps(board: Board, path: Vec<Cell>, found: &mut Vec<Vec<Cell>>) {
    let from = path[path.len() - 1];
    let (Some(piece), Some(side)) = (board.tile(from), owner(&board, from)) else { return };
    let (forward, count) = (if side == Side::Black { -1 } else { 1 }, found.len());
    for (down, right) in [(-1, -1), (-1, 1), (1, -1), (1, 1)] {
        let Some((over, to)) = from.offset(down, right).zip(from.offset(2 * down, 2 * right)) else {
            continue;
        };
        let may_go = down == forward || piece.kind > CROWN;
        if may_go && owner(&board, over) == Some(side.other()) && board.is_empty_at(to) {
            let mut after = board.clone();
            after.take(from);
            after.take(over);
            after.put(to, piece.kind);
            find_jumps(after, [&path[..], &[to]].concat(), found);
        }
    }
    if found.len() == count && path.len() > 1 {
        found.push(path);
    }
}

/// Whether `named` has the two ends of `path`, and between them only squares of it, in order.
fn is_shortened_to(path: &[Cell], named: &[Cell]) -> bool {
    let mut landings = path.iter();
    path.last() == named.last() && named.iter().all(|cell| landings.any(|landing| landing == cell))
}

fn captured(path: &[Cell]) -> Vec<Cell> {
    let between = |hop: &[Cell]| Cell::new(hop[0].row.midpoint(hop[1].row), hop[0].col.midpoint(hop[1].col));
    let mut cells: Vec<_> = path.windows(2).map(between).collect();
    cells.sort();
    cells
}

/// Reads a `FEN` tag such as `W:W18,K24:B1-4,12`: who is to move, and then each side's pieces.
pub fn read_position(text: &str) -> Option<(Board, Side)> {
    let text = text.to_uppercase().replace(' ', "");
    let side = |letter| match letter {
        "B" | "R" => Some(Side::Black),
        "W" => Some(Side::White),
        _ => None,
    };
    let mut fields = text.trim_end_matches('.').split(':');
    let (to_move, mut board) = (side(fields.next()?)?, Board::empty(8, 8));
    // `H` and `F` count the moves made so far.
    for field in fields.filter(|field| !field.starts_with(['H', 'F'])) {
        let (letter, pieces) = field.split_at_checked(1)?;
        for piece in pieces.split(',').filter(|piece| !piece.is_empty()) {
            let (crown, squares) = piece.strip_prefix('K').map_or((0, piece), |squares| (CROWN, squares));
            let (first, last) = squares.split_once('-').unwrap_or((squares, squares));
            let (first, last): (u8, u8) = first.parse().ok().zip(last.parse().ok())?;
            for square in first.min(last)..=first.max(last) {
                let cell = cell_of(square).filter(|&cell| board.is_empty_at(cell))?;
                board.put(cell, side(letter)?.kind() + crown);
            }
        }
    }
    let has_pieces = board.tiles().next().is_some();
    has_pieces.then_some((board, to_move))
}

pub fn write_position(board: &Board, to_move: Side) -> String {
    let pieces = |side: Side| {
        let piece = |square| {
            let cell = cell_of(square).filter(|&cell| owner(board, cell) == Some(side))?;
            Some(format!("{}{square}", if board.tile(cell)?.kind > CROWN { "K" } else { "" }))
        };
        (1..=SQUARES).filter_map(piece).collect::<Vec<_>>().join(",")
    };
    let letter = if to_move == Side::Black { 'B' } else { 'W' };
    format!("{letter}:W{}:B{}", pieces(Side::White), pieces(Side::Black))
}
