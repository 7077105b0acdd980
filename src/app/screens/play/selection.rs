//! Turns gestures into moves. It remembers the tile that is selected and the button that is being aimed.

use super::choices::number_of;
use crate::app::board_input::{Gesture, Wanted};
use crate::level::Gestures;
use crate::model::{Action, ButtonId, Cell, Direction, Face, Form, Mark, Refusal, Tile};
use crate::room::View;
use crate::scene::Pointers;

/// What a gesture comes to.
#[derive(Debug, PartialEq)]
pub enum Intent {
    Nothing,
    Selected,
    /// The room may still refuse it.
    Try(Action),
    /// With the key of the message that says why, and the cell to shake.
    Decline(&'static str, Option<Cell>),
    Refuse(Refusal, Cell),
}

#[derive(Default)]
pub struct Selection {
    selected: Option<Cell>,
    /// The button that the next pick aims.
    armed: Option<ButtonId>,
    highlighted_face: Option<Face>,
    /// A move that lacks only its choice.
    choosing: Option<Action>,
}

impl Selection {
    pub fn selected(&self) -> Option<Cell> {
        self.selected
    }

    pub fn armed(&self) -> Option<ButtonId> {
        self.armed
    }

    pub fn choosing(&self) -> Option<Action> {
        self.choosing
    }

    /// Starts to aim a button, or stops if it is being aimed already.
    pub fn toggle_aim(&mut self, button: ButtonId) {
        self.armed = if self.armed == Some(button) { None } else { Some(button) };
        (self.selected, self.choosing) = (None, None);
    }

    /// Returns whether there was anything to clear.
    pub fn clear(&mut self) -> bool {
        let cleared = (self.selected.take(), self.armed.take(), self.highlighted_face.take());
        self.choosing.take().is_some() || cleared != (None, None, None)
    }

    /// Brings the selection up to date after any change. A move clears it, but a hint or a tick does not.
    pub fn follow(&mut self, before: &View, after: &View, was_move: bool) {
        if was_move {
            (self.selected, self.highlighted_face) = (None, None);
        }
        self.choosing.take_if(|&mut plain| was_move || after.offer.moves.variants(plain).is_empty());
        // A script may move tiles between two clicks; the selection goes with its tile.
        if let Some(tile) = self.selected.and_then(|cell| before.board.tile(cell)) {
            let kept = after.board.tiles().find(|(_, other)| other.id == tile.id && !other.is_locked());
            self.selected = kept.map(|(cell, _)| cell);
        }
        // A button with no limit is a mode, such as flagging, and stays on. Any other is aimed once.
        let button = self.armed.and_then(|id| after.button(id));
        if button.is_none_or(|button| button.uses == Some(0) || was_move && button.uses.is_some()) {
            self.armed = None;
        }
    }

    pub fn wanted(&self, gestures: Gestures, view: &View) -> Wanted {
        if self.armed.is_some() || gestures != Gestures::Listed {
            return Wanted { cells: true, ..Wanted::default() };
        }
        let (directions, draggable) = (view.offer.moves.has_directions(), selectable(view));
        Wanted {
            directions,
            cells: !directions || !draggable.is_empty() || !view.offer.moves.places().is_empty(),
            long_press_moves: view.offer.moves.aimed_press(None).is_some(),
            draggable,
        }
    }

    /// Shows the selection, and where it can go. `hover` is the cell under the pointer.
    pub fn point_out(&self, view: &View, hover: Option<Cell>, pointers: &mut Pointers) {
        let board = &view.board;
        (pointers.selected, pointers.highlighted_face) = (self.selected, self.highlighted_face.clone());
        pointers.hover = hover;
        if let Some(id) = self.armed {
            pointers.targets = view.aims(id);
            return;
        }
        if let Some(plain) = self.choosing {
            pointers.is_choosing = true;
            let mut cells = plain.cells().into_iter();
            (pointers.selected, pointers.targets) = (cells.next(), cells.collect());
            // A tile that fills its cell would hide the selection under it.
            if let Action::Place(cell) = plain {
                pointers.targets.extend(board.tile(cell).map(|_| cell));
            }
            return;
        }
        if !view.offer.moves.places().is_empty() && view.offer.moves.movable().is_empty() {
            pointers.hover = hover.and_then(|cell| view.offer.moves.place_for(cell, board));
        }
        if !is_swapping(view) && !is_pairing(view) {
            pointers.movable = view.offer.moves.movable();
            pointers.movable.extend(view.offer.moves.notable_pieces(board));
            pointers.targets = match pointers.dragged.map(|(cell, _)| cell).or(self.selected) {
                Some(piece) => view.offer.moves.destinations(piece),
                None => view.offer.moves.notable_places(board),
            };
        }
    }

    pub fn interpret(&mut self, gesture: Gesture, gestures: Gestures, view: &View) -> Intent {
        let chosen_at = self.choosing.take().and_then(|plain| plain.cells().pop());
        match (gesture, gestures) {
            (Gesture::Pick(cell), _) if chosen_at == Some(cell) => Intent::Nothing,
            (Gesture::Pick(cell), _) if let Some(id) = self.armed => {
                Intent::Try(Action::Press(id, Some(cell)))
            }
            // Rolling a die, say, costs nothing and is all that can be done.
            (Gesture::Pick(_), _)
                if let Some(only) = view.only_press().filter(|only| only.uses.is_none()) =>
            {
                Intent::Try(Action::Press(only.id, None))
            }
            (Gesture::Pick(cell), Gestures::Pairs) => self.pick_for_pair(cell, view),
            (Gesture::Pick(cell), Gestures::Points) => Intent::Try(Action::Place(cell)),
            (Gesture::Pick(cell), Gestures::Listed) if is_pairing(view) => self.pick_from_layers(cell, view),
            (Gesture::Pick(cell), Gestures::Listed) => self.pick_from_list(cell, view),
            (Gesture::Secondary(cell), Gestures::Pairs) => self.highlight_face(cell, view),
            (Gesture::Secondary(None), _) => Intent::Nothing,
            (Gesture::Secondary(cell), _) => {
                view.offer.moves.aimed_press(cell).map_or(Intent::Nothing, Intent::Try)
            }
            (Gesture::Drop { from, to, direction, .. }, _) => self.drop_piece(from, to, direction, view),
            (Gesture::Go(direction), _) => self.attempt(Action::Go(direction), "notice.blocked", view),
        }
    }

    /// If the pair is refused, the second tile stays selected.
    fn pick_for_pair(&mut self, cell: Cell, view: &View) -> Intent {
        match view.board.tile(cell) {
            None => self.selected = None,
            Some(tile) if is_frozen(tile) => return Intent::Decline("notice.frozen", Some(cell)),
            Some(tile) if tile.is_locked() => return Intent::Refuse(Refusal::Locked(cell), cell),
            Some(_) if self.selected == Some(cell) => self.selected = None,
            Some(_) => {
                let first = self.selected.replace(cell);
                return first.map_or(Intent::Selected, |first| Intent::Try(Action::Match(first, cell)));
            }
        }
        Intent::Nothing
    }

    /// It goes by looks and not by what matches, or it would give away a word's translation.
    fn highlight_face(&mut self, cell: Option<Cell>, view: &View) -> Intent {
        let face = cell.and_then(|cell| view.board.tile(cell)?.visible_face());
        self.highlighted_face = if face == self.highlighted_face { None } else { face };
        Intent::Nothing
    }

    fn pick_from_list(&mut self, cell: Cell, view: &View) -> Intent {
        let (board, selectable) = (&view.board, selectable(view));
        let selected = self.selected.take();
        let cell = view.offer.moves.piece_for(cell, board).unwrap_or(cell);
        if let Some(piece) = selected.filter(|&piece| piece != cell) {
            let to = view.offer.moves.destination_for(piece, cell, board);
            let step = Action::Move(piece, to.unwrap_or(cell));
            let is_swap = is_swapping(view) && board.topology().are_neighbours(piece, cell);
            let picks_another = selectable.contains(&cell) || view.offer.moves.places().contains(&cell);
            if to.is_some() || is_swap || !picks_another && board.tile(cell).is_none() {
                self.selected = selected.filter(|_| !is_swap);
                return self.attempt(step, "notice.cannot_go", view);
            }
        }
        if let Some(step) = only_move(cell, view) {
            return self.attempt(step, "notice.cannot_go", view);
        }
        if selectable.contains(&cell) && selected != Some(cell) {
            self.selected = Some(cell);
            return Intent::Selected;
        }
        if let Some(place) = view.offer.moves.place_for(cell, board) {
            return self.attempt(Action::Place(place), "notice.cannot_play", view);
        }
        if board.tile(cell).is_some() && !board.is_free(cell) && board.topology().zone_at(cell).is_none() {
            return Intent::Decline("notice.not_free", Some(cell));
        }
        if !view.offer.moves.places().is_empty() {
            return Intent::Decline("notice.cannot_play", Some(cell));
        }
        match board.tile(cell) {
            _ if selected == Some(cell) => Intent::Nothing,
            Some(_) if !selectable.is_empty() => Intent::Decline("notice.cannot_move", Some(cell)),
            _ if !selectable.is_empty() => Intent::Decline("notice.pick_piece", None),
            _ if view.offer.moves.has_directions() => Intent::Decline("notice.swipe", None),
            _ => Intent::Decline("notice.use_buttons", None),
        }
    }

    /// If the two are no pair, the second tile stays selected.
    fn pick_from_layers(&mut self, cell: Cell, view: &View) -> Intent {
        if view.board.tile(cell).is_none() || self.selected == Some(cell) {
            self.selected = None;
            return Intent::Nothing;
        }
        if !view.board.is_free(cell) {
            return Intent::Decline("notice.not_free", Some(cell));
        }
        match self.selected.replace(cell) {
            Some(first) => self.attempt_pair(first, cell, view),
            None => Intent::Selected,
        }
    }

    /// A game may list a pair only one way round.
    fn attempt_pair(&mut self, first: Cell, second: Cell, view: &View) -> Intent {
        let is_listed = view.offer.moves.destinations(first).contains(&second);
        let pair = if is_listed { Action::Move(first, second) } else { Action::Move(second, first) };
        self.attempt(pair, "notice.no_pair", view)
    }

    fn drop_piece(&mut self, from: Cell, to: Option<Cell>, direction: Direction, view: &View) -> Intent {
        self.selected = Some(from);
        let Some(mut to) = to.filter(|&to| to != from) else { return Intent::Nothing };
        if is_pairing(view) {
            return self.attempt_pair(from, to, view);
        }
        if is_swapping(view) {
            self.selected = None;
            to = view.board.topology().step(from, direction.step()).unwrap_or(to);
        }
        let to = view.offer.moves.destination_for(from, to, &view.board).unwrap_or(to);
        self.attempt(Action::Move(from, to), "notice.cannot_go", view)
    }

    /// `otherwise` is the key of the message for a move that is not legal. A number is asked for even if only
    /// one is left, since finding it is the puzzle.
    fn attempt(&mut self, plain: Action, otherwise: &'static str, view: &View) -> Intent {
        let variants = view.offer.moves.variants(plain);
        let Some(&first) = variants.first() else {
            return Intent::Decline(otherwise, plain.cells().first().copied());
        };
        if number_of(first).is_none() && variants.iter().all(|&other| other == first) {
            return Intent::Try(first);
        }
        (self.selected, self.choosing) = (None, Some(plain));
        Intent::Selected
    }
}

/// In a puzzle of swaps, spotting the move is the game. So no piece is pointed out, and a flick in
/// some direction is enough.
fn is_swapping(view: &View) -> bool {
    view.turn.is_solo() && view.offer.moves.are_swaps(&view.board)
}

/// The same holds where tiles are taken in pairs: from layers, or by any number of players if they are equal.
fn is_pairing(view: &View) -> bool {
    let (board, moves) = (&view.board, &view.offer.moves);
    let is_tile_on_board =
        |cell: Cell| board.tile(cell).is_some() && board.topology().zone_at(cell).is_none();
    let kind_on = |cell: Cell| board.tile(cell).map(|tile| tile.kind).filter(|&kind| kind != Tile::UNSEEN);
    let is_equal_pair = |action: &Action| {
        matches!(*action, Action::Move(from, to)
            if kind_on(from).is_some() && kind_on(from) == kind_on(to) && moves.allows(Action::Move(to, from)))
    };
    let is_on_layers = view.turn.is_solo() && matches!(board.topology().form(), Form::Layers(_));
    (is_on_layers
        || moves.all().iter().filter(|action| !matches!(action, Action::Press(..))).all(is_equal_pair))
        && moves.places().is_empty()
        && !moves.movable().is_empty()
        && moves.all().iter().flat_map(|action| action.cells()).all(is_tile_on_board)
}

/// The move that one tap on `piece` makes. That is for a card, or for a piece whose way a die has decided. A
/// piece that moves across a board is always shown its way first.
fn only_move(piece: Cell, view: &View) -> Option<Action> {
    let (moves, topology) = (&view.offer.moves, view.board.topology());
    let [to] = moves.destinations(piece)[..] else { return None };
    let has_zone = topology.zone_at(piece).or(topology.zone_at(to)).is_some();
    let is_plain = has_zone || topology.stack() > 1 || !view.dice.is_empty();
    (is_plain && !moves.places().contains(&piece)).then_some(Action::Move(piece, to))
}

fn selectable(view: &View) -> Vec<Cell> {
    if is_pairing(view) {
        return view.board.tiles().map(|(cell, _)| cell).filter(|&cell| view.board.is_free(cell)).collect();
    }
    view.offer.moves.selectable(&view.board, view.turn.is_solo())
}

/// The theme's mark `ice` may have a count after it, as in "ice 2".
fn is_frozen(tile: &Tile) -> bool {
    matches!(&tile.marks().lock, Some(Mark::Named(name)) if name.split(' ').next() == Some("ice"))
}
