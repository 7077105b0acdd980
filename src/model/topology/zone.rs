//! A named list of cells beside the board: a hand, a deck, a tray or a yard.

use serde::{Deserialize, Serialize};

use super::spot::Spot;
use crate::model::{Audience, Player};
use crate::text::Text;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Zone {
    /// The zones of all players have the same.
    pub id: String,
    /// The words that are shown with it.
    pub name: Option<Text>,
    pub size: u8,
    pub shape: ZoneShape,
    pub owner: Option<Player>,
    pub seen_by: SeenBy,
    /// How many cells long it is drawn. A row goes on in another line.
    pub span: u8,
    /// `None` if it lies beside the board.
    pub site: Option<Site>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ZoneShape {
    /// Each cell has a place of its own, whether or not it is empty.
    Row,
    /// The tiles overlap from left to right.
    Fan,
    /// The tiles overlap from top to bottom.
    Column,
    /// Only the last tile shows.
    Pile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SeenBy {
    All,
    Owner,
    Nobody,
}

/// Where on the board a zone lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Site {
    pub first: Spot,
    /// It is then carried this many degrees clockwise round the middle of the board.
    pub turn: u16,
}

impl Zone {
    pub const MAX_SIZE: u8 = 250;

    /// A row that says nothing about itself.
    pub fn plain(size: u8) -> Self {
        let (shape, seen_by) = (ZoneShape::Row, SeenBy::All);
        Self { id: String::new(), name: None, size, shape, owner: None, seen_by, span: size, site: None }
    }

    /// Who sees the kinds of its tiles.
    pub fn audience(&self) -> Audience {
        match (self.seen_by, self.owner) {
            (SeenBy::All, _) => Audience::All,
            (SeenBy::Owner, Some(owner)) => Audience::Only(owner.into()),
            _ => Audience::NOBODY,
        }
    }

    pub(super) fn is_sound(&self) -> bool {
        (1..=Self::MAX_SIZE).contains(&self.size)
            && self.span > 0
            && self.site.is_none_or(|site| site.first.is_near())
    }
}
