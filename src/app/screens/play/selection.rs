//! Turns gestures into moves. It remembers the tile that is selected and the button that is being aimed.

use super::legal::LegalMoves;
use crate::app::board_input::{Gesture, Wanted};
use crate::referee::Referee;
use crate::rules::{Action, ButtonId, Cell, Direction, Face, Gestures, Mark, Players, Refusal, State, Tile};
use crate::scene::Pointers;

/// What a gesture comes to.
#[derive(Debug, PartialEq)]
pub enum Intent {
    Nothing,
    Selected,
    /// The referee may still refuse it.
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
    /// Empty unless the game's gestures come from its list of moves.
    legal: LegalMoves,
}

impl Selection {
    pub fn new(referee: &Referee) -> Self {
        let mut selection = Self::default();
        selection.list_moves(referee);
        selection
    }

    fn list_moves(&mut self, referee: &Referee) {
        if referee.level().traits().gestures == Gestures::Listed {
            self.legal = LegalMoves::new(referee.legal_actions());
        }
    }

    pub fn armed(&self) -> Option<ButtonId> {
        self.armed
    }

    /// Whether the selected tile is a covered one, which shows its face while it is selected.
    pub fn is_peeking(&self, state: &State) -> bool {
        self.selected.and_then(|cell| state.board.tile(cell)).is_some_and(|tile| tile.marks().cover.is_some())
    }

    /// Starts to aim a button, or stops if it is being aimed already.
    pub fn toggle_aim(&mut self, button: ButtonId) {
        self.armed = if self.armed == Some(button) { None } else { Some(button) };
        self.selected = None;
    }

    /// Returns whether there was anything to clear.
    pub fn clear(&mut self) -> bool {
        let cleared = (self.selected.take(), self.armed.take(), self.highlighted_face.take());
        cleared != (None, None, None)
    }

    /// Brings the selection up to date after any change. A move clears it, but a hint or a tick does not.
    pub fn follow(&mut self, before: &State, referee: &Referee, was_move: bool) {
        let after = referee.state();
        self.list_moves(referee);
        if was_move {
            (self.selected, self.highlighted_face) = (None, None);
        }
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

    pub fn wanted(&self, referee: &Referee) -> Wanted {
        if self.armed.is_some() || referee.level().traits().gestures != Gestures::Listed {
            return Wanted { cells: true, ..Wanted::default() };
        }
        let (directions, draggable) = (self.legal.has_directions(), self.selectable(referee));
        Wanted {
            directions,
            cells: !directions || !draggable.is_empty() || !self.legal.places().is_empty(),
            long_press_moves: self.legal.aimed_press(None).is_some(),
            draggable,
        }
    }

    /// In a puzzle of swaps, spotting the move is the game. So any piece can be picked up, none is
    /// pointed out, and a flick in some direction is enough.
    fn is_swapping(&self, referee: &Referee) -> bool {
        referee.level().traits().players == Players::One && self.legal.are_swaps(&referee.state().board)
    }

    fn selectable(&self, referee: &Referee) -> Vec<Cell> {
        if self.is_swapping(referee) {
            referee.state().board.tiles().map(|(cell, _)| cell).collect()
        } else {
            self.legal.movable()
        }
    }

    /// Shows the selection, and where it can go. `hover` is the cell under the pointer.
    pub fn point_out(&self, referee: &Referee, hover: Option<Cell>, pointers: &mut Pointers) {
        let board = &referee.state().board;
        (pointers.selected, pointers.highlighted_face) = (self.selected, self.highlighted_face.clone());
        pointers.hover = hover;
        if let Some(id) = self.armed {
            let can_aim = |&cell: &Cell| referee.check(Action::Press(id, Some(cell))).is_ok();
            pointers.targets = board.cells().filter(can_aim).collect();
            return;
        }
        if !self.legal.places().is_empty() && self.legal.movable().is_empty() {
            pointers.hover = hover.and_then(|cell| self.legal.place_for(cell, board));
        }
        if !self.is_swapping(referee) {
            pointers.movable = self.legal.movable();
            // A piece that is played by one click, as a pit is in mancala.
            pointers
                .movable
                .extend(self.legal.places().into_iter().filter(|&cell| board.tile(cell).is_some()));
            pointers.targets = match pointers.dragged.map(|(cell, _)| cell).or(self.selected) {
                Some(piece) => self.legal.destinations(piece),
                None => self.legal.notable_places(board),
            };
        }
    }

    pub fn interpret(&mut self, gesture: Gesture, referee: &Referee) -> Intent {
        match (gesture, referee.level().traits().gestures) {
            (Gesture::Pick(cell), _) if let Some(id) = self.armed => {
                Intent::Try(Action::Press(id, Some(cell)))
            }
            (Gesture::Pick(cell), Gestures::Pairs) => self.pick_for_pair(cell, referee.state()),
            (Gesture::Pick(cell), Gestures::Points) => Intent::Try(Action::Place(cell)),
            (Gesture::Pick(cell), Gestures::Listed) => self.pick_from_list(cell, referee),
            (Gesture::Secondary(cell), Gestures::Pairs) => self.highlight_face(cell, referee.state()),
            (Gesture::Secondary(None), _) => Intent::Nothing,
            (Gesture::Secondary(cell), _) => {
                self.legal.aimed_press(cell).map_or(Intent::Nothing, Intent::Try)
            }
            (Gesture::Drop { from, to, direction, .. }, _) => self.drop_piece(from, to, direction, referee),
            (Gesture::Go(direction), _) => self.attempt(Action::Go(direction), "notice.blocked", referee),
        }
    }

    /// If the pair is refused, the second tile stays selected.
    fn pick_for_pair(&mut self, cell: Cell, state: &State) -> Intent {
        match state.board.tile(cell) {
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
    fn highlight_face(&mut self, cell: Option<Cell>, state: &State) -> Intent {
        let face = cell.and_then(|cell| state.board.tile(cell)?.visible_face());
        self.highlighted_face = if face == self.highlighted_face { None } else { face };
        Intent::Nothing
    }

    fn pick_from_list(&mut self, cell: Cell, referee: &Referee) -> Intent {
        let (board, selectable) = (&referee.state().board, self.selectable(referee));
        let selected = self.selected.take();
        if let Some(piece) = selected.filter(|&piece| piece != cell) {
            let step = Action::Move(piece, cell);
            let is_swap = self.is_swapping(referee) && piece.distance(cell) == 1;
            let picks_another = selectable.contains(&cell) || self.legal.allows(Action::Place(cell));
            if self.legal.allows(step) || is_swap || !picks_another && board.tile(cell).is_none() {
                self.selected = selected.filter(|_| !is_swap);
                return self.attempt(step, "notice.cannot_go", referee);
            }
        }
        if selectable.contains(&cell) && selected != Some(cell) {
            self.selected = Some(cell);
            return Intent::Selected;
        }
        if let Some(place) = self.legal.place_for(cell, board) {
            return Intent::Try(Action::Place(place));
        }
        if !self.legal.places().is_empty() {
            return self.attempt(Action::Place(cell), "notice.cannot_play", referee);
        }
        match board.tile(cell) {
            _ if selected == Some(cell) => Intent::Nothing,
            Some(_) if !selectable.is_empty() => Intent::Decline("notice.cannot_move", Some(cell)),
            _ if !selectable.is_empty() => Intent::Decline("notice.pick_piece", None),
            _ if self.legal.has_directions() => Intent::Decline("notice.swipe", None),
            _ => Intent::Decline("notice.use_buttons", None),
        }
    }

    fn drop_piece(
        &mut self,
        from: Cell,
        to: Option<Cell>,
        direction: Direction,
        referee: &Referee,
    ) -> Intent {
        self.selected = Some(from);
        let Some(mut to) = to.filter(|&to| to != from) else { return Intent::Nothing };
        if self.is_swapping(referee) {
            self.selected = None;
            let (down, right) = direction.step();
            to = from.offset(down, right).unwrap_or(to);
        }
        self.attempt(Action::Move(from, to), "notice.cannot_go", referee)
    }

    /// A script's own reason for forbidding the move is better than the general one, `otherwise`.
    fn attempt(&self, action: Action, otherwise: &'static str, referee: &Referee) -> Intent {
        match referee.check(action) {
            Ok(()) | Err(Refusal::Forbidden(Some(_))) => Intent::Try(action),
            Err(_) => Intent::Decline(otherwise, action.cells().first().copied()),
        }
    }
}

/// The theme's mark `ice` may have a count after it, as in "ice 2".
fn is_frozen(tile: &Tile) -> bool {
    matches!(&tile.marks().lock, Some(Mark::Named(name)) if name.split(' ').next() == Some("ice"))
}
