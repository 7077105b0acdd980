//! A Gomoku game as other programs store it: stones in turn, with little else.

use crate::games::gomoku::{Rule, SIDES};
use crate::model::{Board, Cell, Millis, Side};
use crate::problem::Problem;
use crate::replay::Occupant;

/// What an untimed move is given, so that the game can be watched.
pub const UNTIMED_MOVE: Millis = Millis(1000);

/// A game of alternating stones, not yet checked against any rule.
pub struct Record {
    /// With any stones that were set up.
    pub board: Board,
    pub first: Side,
    pub rule: Option<Rule>,
    /// The rule is only hinted at, so it gives way if the moves break it.
    pub rule_is_a_guess: bool,
    pub moves: Vec<Move>,
    /// Black's, then White's.
    pub players: [Occupant; 2],
    pub result: Option<GameResult>,
    pub notes: Vec<Problem>,
}

#[derive(Clone, Copy)]
pub struct Move {
    pub point: Cell,
    pub thought: Millis,
    /// Where it was read, counted from 1. A binary file has no lines.
    pub line: Option<u32>,
}

/// How a record says that its game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    Won(Side, WonBy),
    Drawn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WonBy {
    Resignation,
    Time,
    Forfeit,
    /// A line of five, or a reason that the record does not give.
    Unstated,
}

impl GameResult {
    pub fn winner(self) -> Option<Side> {
        if let Self::Won(winner, _) = self { Some(winner) } else { None }
    }

    /// The call by which a script ends a game so.
    pub fn as_lua(self) -> String {
        let (english, chinese) = self.in_words();
        let reason =
            format!("{{ en = \"The record says that {english}.\", zh = \"棋谱记录：{chinese}。\" }}");
        match self {
            Self::Won(winner, _) => format!("game:win(\"{}\", {reason})", winner.name()),
            Self::Drawn => format!("game:draw({reason})"),
        }
    }

    /// In English and in Chinese, since the imported level carries both.
    pub fn in_words(self) -> (String, String) {
        let GameResult::Won(winner, by) = self else {
            return ("the game was drawn".into(), "和棋".into());
        };
        let (winner, winner_zh) = match winner {
            Side::Black => ("Black", "黑方"),
            Side::White => ("White", "白方"),
        };
        let (by, by_zh) = match by {
            WonBy::Resignation => (" by resignation", "，对方认输"),
            WonBy::Time => (" on time", "，对方超时"),
            WonBy::Forfeit => (" by forfeit", "，对方判负"),
            WonBy::Unstated => ("", ""),
        };
        (format!("{winner} won{by}"), format!("{winner_zh}胜{by_zh}"))
    }
}

/// As in `h8`, with row 1 at the bottom.
pub fn point_name(point: Cell, board: &Board) -> String {
    format!("{}{}", char::from(b'a' + point.col - 1), board.rows() + 1 - point.row)
}

impl Record {
    pub fn new(rows: u32, cols: u32) -> Result<Self, Problem> {
        let side = |lines: u32| u8::try_from(lines).ok().filter(|lines| SIDES.contains(lines));
        let (Some(rows), Some(cols)) = (side(rows), side(cols)) else {
            let cause =
                format!("the board is {cols}×{rows}; a Gomoku board is from 5×5 to the limit of 26×26");
            return Err(Problem::error(cause));
        };
        Ok(Self::on(Board::empty(rows, cols)))
    }

    pub fn on(board: Board) -> Self {
        Self {
            board,
            first: Side::Black,
            rule: None,
            rule_is_a_guess: false,
            moves: Vec::new(),
            players: Default::default(),
            result: None,
            notes: Vec::new(),
        }
    }

    /// Adds a move by its row and column from the top left, counted from 1.
    pub fn push(
        &mut self,
        (row, col): (i64, i64),
        thought: Millis,
        line: Option<u32>,
    ) -> Result<(), Problem> {
        let (number, rows, cols) = (self.moves.len() + 1, self.board.rows(), self.board.cols());
        let point = u8::try_from(row).ok().zip(u8::try_from(col).ok()).map(Cell::from);
        let Some(point) = point.filter(|&point| self.board.get(point).is_some()) else {
            return Err(Problem::error(format!("move {number} is off the {cols}×{rows} board")));
        };
        self.moves.push(Move { point, thought, line });
        Ok(())
    }

    /// `index` counts from 0.
    pub fn side_of_move(&self, index: usize) -> Side {
        if index.is_multiple_of(2) { self.first } else { self.first.other() }
    }
}
