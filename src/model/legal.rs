//! What a game's list of legal moves says about each cell of the board.

use fnv::FnvHashSet;
use serde::{Deserialize, Serialize};

use super::{Action, Board, Cell, ZoneShape};

/// More places than this get dots only if they are at most half of the empty cells.
const FEW_PLACES: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LegalMoves(Vec<Action>);

impl LegalMoves {
    pub fn new(actions: Vec<Action>) -> Self {
        Self(actions)
    }

    pub fn all(&self) -> &[Action] {
        &self.0
    }

    pub fn allows(&self, action: Action) -> bool {
        self.0.contains(&action)
    }

    /// The moves that differ from `action` in their choice at most. One of them may have no choice.
    pub fn variants(&self, action: Action) -> Vec<Action> {
        self.0.iter().copied().filter(|listed| listed.without_choice() == action.without_choice()).collect()
    }

    /// The move that is meant by one that was typed, whose choice may be in another letter case, or a number
    /// for a word of digits.
    pub fn spelt_like(&self, typed: Action) -> Action {
        let Some(choice) = typed.choice().filter(|_| !self.allows(typed)) else { return typed };
        let is_meant = |listed: &Action| {
            listed.choice().is_some_and(|it| it.as_str().eq_ignore_ascii_case(choice.as_str()))
        };
        self.variants(typed).into_iter().find(is_meant).unwrap_or(typed)
    }

    /// Each once, whatever choices it has.
    fn without_choices(&self) -> impl Iterator<Item = Action> {
        let mut seen = FnvHashSet::default();
        self.0.iter().map(|action| action.without_choice()).filter(move |&plain| seen.insert(plain))
    }

    pub fn has_directions(&self) -> bool {
        self.0.iter().any(|action| matches!(action, Action::Go(_)))
    }

    pub fn places(&self) -> Vec<Cell> {
        let place = |action| if let Action::Place(cell) = action { Some(cell) } else { None };
        self.without_choices().filter_map(place).collect()
    }

    fn steps(&self) -> impl Iterator<Item = (Cell, Cell)> {
        self.without_choices()
            .filter_map(|action| if let Action::Move(from, to) = action { Some((from, to)) } else { None })
    }

    /// The pieces that have a move.
    pub fn movable(&self) -> Vec<Cell> {
        let mut cells: Vec<_> = self.steps().map(|(from, _)| from).collect();
        cells.sort();
        cells.dedup();
        cells
    }

    pub fn destinations(&self, piece: Cell) -> Vec<Cell> {
        self.steps().filter(|&(from, _)| from == piece).map(|(_, to)| to).collect()
    }

    /// The piece that a click on `cell` picks up. Where pieces lie on each other, any that can move will do.
    pub fn piece_for(&self, cell: Cell, board: &Board) -> Option<Cell> {
        meant(&self.movable(), cell, |piece| is_one_heap(piece, cell, board))
    }

    /// Where a click on `cell` takes `piece`. Any cell of a zone, or of a place for several, stands for all of it.
    pub fn destination_for(&self, piece: Cell, cell: Cell, board: &Board) -> Option<Cell> {
        let near = board.topology().pile_cells(cell);
        meant(&self.destinations(piece), cell, |to| near.contains(&to) && !near.contains(&piece))
    }

    /// Whether pieces move, and only ever by changing places with a neighbour.
    pub fn are_swaps(&self, board: &Board) -> bool {
        let is_swap =
            |(from, to): (Cell, Cell)| board.topology().are_neighbours(from, to) && board.tile(to).is_some();
        self.steps().next().is_some() && self.steps().all(is_swap)
    }

    /// The pieces that the player can pick up. In a puzzle of swaps that is any piece, since spotting
    /// the move is the game.
    pub fn selectable(&self, board: &Board, is_solo: bool) -> Vec<Cell> {
        if is_solo && self.are_swaps(board) {
            board.tiles().map(|(cell, _)| cell).collect()
        } else {
            self.movable()
        }
    }

    /// The first press that may be aimed at `cell`, or with `None`, at any cell.
    pub fn aimed_press(&self, cell: Option<Cell>) -> Option<Action> {
        let is_wanted = |action: &Action| matches!(action, Action::Press(_, aim @ Some(_)) if cell.is_none() || *aim == cell);
        self.0.iter().copied().find(is_wanted)
    }

    /// Where a click on `cell` puts a piece. If pieces drop, a click anywhere in a column will do.
    pub fn place_for(&self, cell: Cell, board: &Board) -> Option<Cell> {
        let places = self.places();
        let place = meant(&places, cell, |place| is_one_heap(place, cell, board));
        if place.is_some() || !board.topology().is_plain() {
            return place;
        }
        let in_column = places.iter().copied().find(|place| place.col == cell.col);
        in_column.filter(|_| pieces_drop(&places, board))
    }

    /// The pieces that one click plays, as a pit is in mancala, if they are few enough to point out.
    pub fn notable_pieces(&self, board: &Board) -> Vec<Cell> {
        let pieces: Vec<_> = self.places().into_iter().filter(|&cell| board.tile(cell).is_some()).collect();
        if pieces.len() <= FEW_PLACES { pieces } else { Vec::new() }
    }

    /// The places that are worth pointing out. Where nearly any empty cell will do, none are.
    pub fn notable_places(&self, board: &Board) -> Vec<Cell> {
        let places = self.places();
        let empty = board.cells().filter(|&cell| board.is_empty_at(cell)).count();
        let are_few = places.len() < empty && (places.len() <= FEW_PLACES || places.len() * 2 <= empty);
        if are_few && places.iter().all(|&cell| board.is_empty_at(cell)) { places } else { Vec::new() }
    }
}

/// `cell` if it is among `cells`, and else the last of them that `is_as_good`.
fn meant(cells: &[Cell], cell: Cell, is_as_good: impl Fn(Cell) -> bool) -> Option<Cell> {
    if cells.contains(&cell) { Some(cell) } else { cells.iter().copied().rfind(|&other| is_as_good(other)) }
}

/// Whether the two lie so close that a click cannot tell them apart. Each card of a fan can be told.
fn is_one_heap(one: Cell, other: Cell, board: &Board) -> bool {
    let topology = board.topology();
    topology.share_a_pile(one, other)
        && topology.zone_at(one).is_none_or(|zone| zone.shape == ZoneShape::Pile)
}

/// Whether every column is open from the top, and can be played only where a dropped piece would land.
fn pieces_drop(places: &[Cell], board: &Board) -> bool {
    (1..=board.cols()).all(|col| {
        let column = (1..=board.rows()).map(|row| Cell::new(row, col));
        let landing = column.take_while(|&cell| board.is_empty_at(cell)).last();
        places.iter().copied().filter(|place| place.col == col).eq(landing)
    })
}
