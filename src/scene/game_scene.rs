//! Everything that one picture of a game is drawn from.

use super::{Motion, Point};
use crate::level::Presentation;
use crate::model::{Action, Cell, Face, Player, Tile};
use crate::room::View;

/// What the player is pointing at. None of it is part of the game.
#[derive(Clone, Debug, Default)]
pub struct Pointers {
    pub hover: Option<Cell>,
    pub selected: Option<Cell>,
    /// Whether the selected move lacks only its choice.
    pub is_choosing: bool,
    /// The keyboard's place on the board.
    pub cursor: Option<Cell>,
    /// The move that a hint shows.
    pub hint: Option<Action>,
    /// Where a piece may be put, or where the selected piece or an aimed button may go.
    pub targets: Vec<Cell>,
    /// The pieces that have a move.
    pub movable: Vec<Cell>,
    /// A piece that is being dragged, and where the pointer holds it.
    pub dragged: Option<(Cell, Point)>,
    pub last_move: Option<Action>,
    /// A move that a review found to be a mistake.
    pub blamed: Vec<Cell>,
    /// The tiles that show this stand out.
    pub highlighted_face: Option<Face>,
    /// How many of the level's stars this game can still be given, if not all.
    pub most_stars: Option<usize>,
    pub move_numbers: bool,
    /// Whether the board is shown on its side.
    pub is_turned: bool,
    /// Whom the board faces in a whole picture, if not the first player.
    pub bottom: Option<Player>,
    /// Whether the turn is announced as "Your turn", and not by its side.
    pub is_awaited: bool,
    /// A sentence to show in place of the goal, such as why a move was refused.
    pub notice: Option<String>,
}

impl Pointers {
    /// Whether `tile` stands out. `None` while no face is highlighted.
    pub fn highlights(&self, tile: &Tile) -> Option<bool> {
        Some(Some(self.highlighted_face.as_ref()?) == tile.visible_face().as_ref())
    }

    pub(super) fn hinted_cells(&self) -> Vec<Cell> {
        self.hint.map(Action::cells).unwrap_or_default()
    }
}

#[derive(Clone, Copy)]
pub struct GameScene<'a> {
    pub level: &'a Presentation,
    pub view: &'a View,
    /// Who sits in each seat, where there are several; empty where the colour is name enough.
    pub players: &'a [String],
    pub pointers: &'a Pointers,
    pub motion: &'a Motion,
    /// On the motion's clock.
    pub now: f64,
}
