//! Moves that are written as a letter and a number, as in Reversi and Pente.

use super::game::Shipped;
use super::table::{Start, illegal, take};
use crate::model::{Action, Board, Cell, Side};
use crate::problem::Problem;
use crate::referee::{Referee, Stop};
use crate::replay::foreign::pgn::Word;
use crate::replay::foreign::position::split_point;

/// A list of points that opens with this many legal moves of Reversi is no game of Gomoku by chance.
const TELLING_MOVES: usize = 10;
const PASSES: [&str; 5] = ["--", "pa", "ps", "pass", "-"];
const REVERSI_SIDE: u8 = 8;

/// How a game's records name the points of its board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Points {
    /// `a1` is at the top left.
    Reversi,
    /// `A1` is at the bottom left, and there is no column `I`.
    Pente,
}

impl Points {
    fn columns(self) -> &'static str {
        match self {
            Self::Reversi => "ABCDEFGH",
            Self::Pente => "ABCDEFGHJKLMNOPQRSTUVWXYZ",
        }
    }

    /// Turns a row's number in a record into its number from the top, or back.
    fn flipped(self, row: u8, board: &Board) -> u8 {
        if self == Self::Pente { (board.rows() + 1).saturating_sub(row) } else { row }
    }

    pub fn name(self, point: Cell, board: &Board) -> String {
        let letter = self.columns().chars().nth(usize::from(point.col) - 1).unwrap_or('?');
        format!("{letter}{}", self.flipped(point.row, board))
    }

    fn point(self, name: &str, board: &Board) -> Option<Cell> {
        let ((_, row), _) = split_point(name)?;
        let col = self.columns().find(&name[..1].to_uppercase())? + 1;
        Some(Cell::new(self.flipped(row as u8, board), col as u8)).filter(|&point| board.get(point).is_some())
    }

    /// `text` is what the words were read from.
    pub fn play(self, referee: &mut Referee, words: &[Word], text: &str) -> Result<(), Problem> {
        let mut last_mover = None;
        for word in moves(words) {
            let (state, number) = (referee.state(), referee.state().moves as usize + 1);
            let refuse = |cause| illegal(number, word.text, cause).at_line(word.line, text);
            if is_pass(word.text) {
                // The script passes by itself for a player who has no move.
                if !state.is_over() && last_mover.is_some_and(|mover| mover != state.side_to_move()) {
                    return Err(refuse("record.needless_pass"));
                }
                continue;
            }
            let point = self.point(word.text, &state.board).ok_or_else(|| refuse("record.no_point"))?;
            let cause = match self {
                _ if state.is_over() => "record.over",
                _ if !state.board.is_empty_at(point) => "record.taken",
                Self::Reversi => "record.flips_nothing",
                Self::Pente => "record.not_allowed",
            };
            last_mover = Some(state.side_to_move());
            take(referee, Action::Place(point)).map_err(|stop| match stop {
                Stop::Refused(_) => refuse(cause),
                Stop::Fault(fault) => fault,
            })?;
        }
        Ok(())
    }
}

fn is_pass(word: &str) -> bool {
    PASSES.iter().any(|pass| word.eq_ignore_ascii_case(pass))
}

/// Splits words such as `f5d6--c3` into their moves. What is no move comes whole, to be refused.
fn moves<'a>(words: &[Word<'a>]) -> impl Iterator<Item = Word<'a>> {
    words.iter().flat_map(|&Word { text: mut rest, line }| {
        std::iter::from_fn(move || {
            let pass = ["pass", "--", "pa", "ps"]
                .into_iter()
                .map(str::len)
                .find(|&end| rest.get(..end).is_some_and(is_pass));
            let length = split_point(rest).map(|(_, after)| rest.len() - after.len()).or(pass);
            let (text, after) = rest.split_at(length.unwrap_or(rest.len()));
            rest = after;
            (!text.is_empty()).then_some(Word { text, line })
        })
    })
}

pub fn opens_as_reversi(words: &[Word]) -> bool {
    let opening: Vec<_> = moves(words).filter(|word| !is_pass(word.text)).take(TELLING_MOVES).collect();
    let board = Board::empty(REVERSI_SIDE, REVERSI_SIDE);
    let play = |mut referee| Points::Reversi.play(&mut referee, &opening, "");
    opening.len() == TELLING_MOVES
        && opening.iter().all(|word| Points::Reversi.point(word.text, &board).is_some())
        && Start::usual(Shipped::Reversi.level()).begin().and_then(play).is_ok()
}

/// A Reversi position as its programs write it: `X`, `O` or `-` for each square from `a1` to `h8`, and
/// then who is to move.
pub fn read_position(text: &str) -> Option<(Board, Side)> {
    let code = |symbol| match symbol {
        'X' | 'x' | '*' | 'B' | 'b' => Some(1),
        'O' | 'o' | 'W' | 'w' => Some(2),
        '-' | '.' => Some(0),
        _ => None,
    };
    let codes: Vec<i8> = text.chars().filter(|c| !" /;".contains(*c)).map(code).collect::<Option<_>>()?;
    let side = usize::from(REVERSI_SIDE);
    let (&to_move, squares) = codes.split_last().filter(|(_, squares)| squares.len() == side * side)?;
    let rows: Vec<_> = squares.chunks(side).map(<[i8]>::to_vec).collect();
    Board::from_codes(&rows).zip(Side::of_kind(to_move as u8))
}

pub fn write_position(board: &Board, to_move: Side) -> String {
    let symbol = |code: i8| ['-', 'X', 'O'].get(code as usize).copied().unwrap_or('?');
    let squares: String = board.codes().concat().into_iter().map(symbol).collect();
    format!("{squares} {}", symbol(to_move.kind() as i8))
}
