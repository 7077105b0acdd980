//! A position to move in, detached from its game so that another thread can think about it.

use super::engine::grid::Point;
use super::engine::position::Position;
use crate::games::gomoku::Lines;
use crate::model::{Action, Board, Cell, Side, Square};
use crate::rules::State;

#[derive(Clone, Debug)]
pub struct Query {
    pub board: Board,
    pub lines: Lines,
    pub to_move: Side,
    /// The points that may be played. Scripts can forbid more than the rules do.
    pub allowed: Vec<Cell>,
    /// How many moves the side to move has to win in, if it loses otherwise.
    pub moves_left: Option<u32>,
}

impl Query {
    /// A position in which every point that the rules allow may be played.
    pub fn new(board: Board, lines: Lines, to_move: Side) -> Query {
        let fouls = if to_move == Side::Black { lines.fouls(&board) } else { Vec::new() };
        let allowed =
            board.cells().filter(|&cell| board.is_empty_at(cell) && !fouls.contains(&cell)).collect();
        Query { board, lines, to_move, allowed, moves_left: None }
    }

    /// The position of a game, with its scripts' answers.
    pub fn of(state: &State, lines: Lines) -> Query {
        let mut query = Query::new(state.board.clone(), lines, state.side_to_move());
        query.allowed.retain(|&cell| !state.barred.contains_key(&Action::Place(cell)));
        let is_first_mover = state.moves.is_multiple_of(2);
        query.moves_left =
            state.move_limit.filter(|_| is_first_mover).map(|n| n.saturating_sub(state.moves / 2));
        query
    }

    /// The position that follows a move, under the rules alone.
    pub fn after(&self, cell: Cell) -> Query {
        let mut board = self.board.clone();
        let last = board.tiles().map(|(_, stone)| stone.number).max().unwrap_or(0);
        board.put(cell, self.to_move.kind());
        if let Some(stone) = board.tile_mut(cell) {
            stone.number = last.saturating_add(1);
        }
        Query::new(board, self.lines, self.to_move.other())
    }

    /// The stones, oldest first.
    pub fn stones(&self) -> Vec<(Cell, Side)> {
        let mut tiles: Vec<_> = self.board.tiles().collect();
        tiles.sort_by_key(|(_, tile)| tile.number);
        tiles.into_iter().filter_map(|(cell, tile)| Some((cell, Side::of_kind(tile.kind)?))).collect()
    }

    pub fn walls(&self) -> impl Iterator<Item = Cell> {
        self.board.squares().filter(|(_, square)| **square == Square::Wall).map(|(cell, _)| cell)
    }

    /// The engine's view of the position and of the allowed points. It knows only five in a row.
    pub(super) fn for_engine(&self) -> Option<(Position, Vec<Point>)> {
        (self.lines.win_length == 5).then(|| {
            let walls: Vec<Point> = self.walls().map(point).collect();
            let mut position = Position::new(self.lines.rule, self.board.rows(), self.board.cols(), &walls);
            self.stones().into_iter().for_each(|(cell, side)| position.put(point(cell), side));
            position.to_move = self.to_move;
            (position, self.allowed.iter().copied().map(point).collect())
        })
    }
}

pub(super) fn point(cell: Cell) -> Point {
    Point::new(cell.row - 1, cell.col - 1)
}

pub(super) fn cell(point: Point) -> Cell {
    Cell::new(point.row() + 1, point.col() + 1)
}
