//! What a level says about how its board is drawn.

use std::collections::BTreeMap;

use super::Color;
use crate::level::{Decor, Gestures, Look, Presentation};
use crate::model::Player;

#[derive(Clone)]
pub struct BoardStyle {
    pub look: Look,
    /// Links may not run outside the board.
    pub is_fenced: bool,
    /// A tray shows its empty cells, since they are places to play.
    pub has_sockets: bool,
    /// The two colours of a board of squares, starting at the top left.
    pub square_colors: Option<[Color; 2]>,
    pub kind_colors: BTreeMap<u8, Color>,
    pub decor: Decor,
    /// By player.
    pub side_colors: Vec<Option<Color>>,
}

impl BoardStyle {
    /// `None` for the black and white of a game for two.
    pub fn color_of(&self, player: Player) -> Option<Color> {
        *self.side_colors.get(player.index())?
    }
}

impl From<Look> for BoardStyle {
    fn from(look: Look) -> Self {
        Self {
            look,
            is_fenced: false,
            has_sockets: false,
            square_colors: None,
            kind_colors: BTreeMap::new(),
            decor: Decor::default(),
            side_colors: Vec::new(),
        }
    }
}

impl From<&Presentation> for BoardStyle {
    fn from(level: &Presentation) -> Self {
        let players = Player::all(level.traits.players);
        Self {
            look: level.traits.look,
            is_fenced: level.is_fenced(),
            has_sockets: level.traits.gestures != Gestures::Pairs,
            square_colors: level.colours.squares.map(|pair| pair.map(Color::from)),
            kind_colors: level.colours.kinds.iter().map(|(&kind, &rgb)| (kind, rgb.into())).collect(),
            decor: level.decor.clone(),
            side_colors: players.map(|player| level.sides.colour(player).map(Color::from)).collect(),
        }
    }
}
