//! The things that a theme has a picture for.

use crate::model::Side;

/// The backdrops of the default theme, in the order of the campaign's chapters.
pub const BACKDROPS: [&str; 9] =
    ["meadow", "pond", "fortress", "autumn", "shore", "bamboo", "snow", "festival", "peaks"];

/// Something that a theme can draw.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum Art {
    /// Body and face together.
    Tile {
        kind: u8,
        look: Look,
    },
    /// A tile with no face.
    Body(Look),
    /// The face of a kind, with no tile under it.
    Face(u8),
    /// The face of a kind as a round piece of a board game.
    Piece(u8),
    Wall,
    /// A lock, cover or badge. It is blank unless the theme has that mark.
    Mark(String),
    Stone(Side),
    Wood,
    Background,
    /// A background that a level asks for by name.
    Backdrop(String),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Look {
    Normal,
    Selected,
    Matched,
}

impl Look {
    /// This look, then those that may stand in for it.
    pub(super) fn and_stand_ins(self) -> &'static [Look] {
        match self {
            Look::Normal => &[Look::Normal],
            Look::Selected => &[Look::Selected, Look::Normal],
            Look::Matched => &[Look::Matched, Look::Selected, Look::Normal],
        }
    }
}

/// What a picture is used for. An [`Art::Tile`] here is the face alone.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Slot {
    Art(Art),
    Body(Look),
}

impl Slot {
    pub fn face(kind: u8, look: Look) -> Slot {
        Slot::Art(Art::Tile { kind, look })
    }
}
