//! What a level says about how its board is drawn.

use std::collections::BTreeMap;

use super::Color;
use crate::level::{Gestures, Look, Presentation};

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
}

impl From<Look> for BoardStyle {
    fn from(look: Look) -> Self {
        Self { look, is_fenced: false, has_sockets: false, square_colors: None, kind_colors: BTreeMap::new() }
    }
}

impl From<&Presentation> for BoardStyle {
    fn from(level: &Presentation) -> Self {
        let color = |[red, green, blue]: [u8; 3]| Color([red, green, blue, 255]);
        Self {
            look: level.traits.look,
            is_fenced: level.is_fenced(),
            has_sockets: level.traits.gestures != Gestures::Pairs,
            square_colors: level.colours.squares.map(|pair| pair.map(color)),
            kind_colors: level.colours.kinds.iter().map(|(&kind, &rgb)| (kind, color(rgb))).collect(),
        }
    }
}
