//! Shows the player's own move while it is on its way to the server.

use crate::level::{Gestures, Presentation};
use crate::model::{Action, Board, Cell, Event, Square};
use crate::room::View;

/// A move that has been sent and not answered. Only the server knows what its scripts make of it, so the
/// guess goes no further than putting the piece where the player did.
pub(super) struct Guess {
    pub view: View,
}

impl Guess {
    pub fn new(level: &Presentation, before: &View, action: Action) -> Self {
        let mut view = before.clone();
        (view.offer, view.events, view.turned_up) = Default::default();
        let board = match action.without_choice() {
            Action::Place(cell) if action.choice().is_none() => with_new_piece(level, before, cell),
            Action::Move(from, to) => with_piece_moved(&before.board, from, to),
            _ => None,
        };
        if let Some(board) = board {
            view.board = board;
            view.events.extend(Event::of_move(action));
            view.history.last_move = Some(action);
        }
        Self { view }
    }

    pub fn shows_a_move(&self) -> bool {
        !self.view.events.is_empty()
    }

    /// Returns the guess as the view before `after`, and takes from `after` what has been shown already.
    pub fn give_way_to(self, after: &mut View) -> View {
        let mut shown = self.view;
        let Some(index) = after.events.iter().position(|event| shown.events.contains(event)) else {
            return shown;
        };
        let (Event::Placed(to) | Event::Moved(_, to)) = after.events.remove(index) else { return shown };
        if let (Some(guessed), Some(real)) = (shown.board.tile_mut(to), after.board.tile(to))
            && matches!(shown.events[..], [Event::Placed(_)])
        {
            guessed.id = real.id;
        }
        // The piece does not go back to the steps of its way there.
        let mut is_on_its_way = true;
        after.events.retain(|event| {
            let Event::Step(board) = event else { return true };
            is_on_its_way &= board.tile(to).is_none();
            !is_on_its_way
        });
        shown
    }
}

/// In a game with secrets, picking an empty cell is more often a question than a piece.
fn with_new_piece(level: &Presentation, view: &View, cell: Cell) -> Option<Board> {
    let puts_a_piece = level.traits.gestures == Gestures::Points || !level.traits.has_secrets;
    if !puts_a_piece || !view.board.is_empty_at(cell) || view.barred.contains(&cell) {
        return None;
    }
    let (mut board, player) = (view.board.clone(), view.turn.to_move);
    let unused_id = board.tiles().map(|(_, tile)| tile.id).max().unwrap_or(0).wrapping_add(1);
    board.put(cell, player.number());
    let piece = board.tile_mut(cell)?;
    piece.id = unused_id;
    if let Some(Some(face)) = level.pieces.get(player.index()) {
        piece.marks_mut().face = Some(face.clone());
    }
    Some(board)
}

fn with_piece_moved(board: &Board, from: Cell, to: Cell) -> Option<Board> {
    let mut board = board.clone();
    let piece @ Square::Tile(_) = board.take(from) else { return None };
    let to = board.make_room(to).unwrap_or(to);
    board.replace(to, piece);
    Some(board)
}
