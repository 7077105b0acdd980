//! What scripts put on tiles and cells: faces, locks, covers, badges and floors.

use std::ops::Deref;

use serde::{Deserialize, Serialize};

use super::{Audience, Media};
use crate::text::Text;

/// A lock, a cover, a badge, a floor, or the icon of a button. As a `str` it is its name, text or path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mark {
    /// The name of one of the theme's marks, as in "ice" or "bomb 7". Any other word is shown as text.
    Named(String),
    /// Shown as it is written, even if the theme has a mark of that name.
    Literal(String),
    Picture(Media),
}

impl Mark {
    /// The theme's back of a tile.
    pub fn back() -> Self {
        Self::Named("back".into())
    }
}

impl Deref for Mark {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            Self::Named(text) | Self::Literal(text) => text,
            Self::Picture(picture) => &picture.path,
        }
    }
}

/// What a tile shows in place of its kind's picture. It has no say in what matches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Face {
    Text(Text),
    Picture(Media),
    /// The theme's picture for this kind.
    Theme(u8),
}

/// All that scripts have put on one tile.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks {
    /// A locked tile cannot be matched.
    pub lock: Option<Mark>,
    /// A covered tile shows its face only while selected.
    pub cover: Option<Mark>,
    pub badge: Option<Mark>,
    pub face: Option<Face>,
    /// Who sees its kind and face, if a script has said so.
    pub audience: Option<Audience>,
}
