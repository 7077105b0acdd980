//! What scripts put on tiles and cells: faces, locks, covers, badges and floors.

use std::ops::Deref;

use super::{MAX_KINDS, Media, MediaFiles, Value};
use crate::text::Text;

pub const MAX_MARK_CHARS: usize = 24;
const MAX_FACE_CHARS: usize = 60;

/// A lock, a cover, a badge, a floor, or the icon of a button. As a `str` it is its name, text or path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mark {
    /// The name of one of the theme's marks, as in "ice" or "bomb 7". Any other word is shown as text.
    Named(String),
    /// Shown as it is written, even if the theme has a mark of that name.
    Literal(String),
    Picture(Media),
}

impl Mark {
    /// The error is a whole sentence.
    pub fn read(value: &Value, media: &MediaFiles) -> Result<Self, String> {
        let mark = match (value.only_field(), value.wording()) {
            (Some(("picture", Value::String(path))), _) => return media.picture(path).map(Self::Picture),
            (Some(("text", text)), _) => text.wording().map(Self::Literal),
            (_, name) => name.map(Self::Named),
        };
        let mark = mark.ok_or_else(|| {
            let given = value.describe();
            format!(
                "a mark is a name such as \"ice\", {{ text = \"key\" }} or {{ picture = PATH }}, not {given}"
            )
        })?;
        if mark.chars().count() > MAX_MARK_CHARS {
            return Err(format!("a mark is past the limit of {MAX_MARK_CHARS} characters"));
        }
        Ok(mark)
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Face {
    Text(Text),
    Picture(Media),
    /// The theme's picture for this kind.
    Theme(u8),
}

impl Face {
    /// The error is a whole sentence.
    pub fn read(value: &Value, media: &MediaFiles) -> Result<Self, String> {
        match value.only_field() {
            Some(("picture", Value::String(path))) => media.picture(path).map(Self::Picture),
            Some(("theme", number)) => {
                let kind = number.integer().filter(|kind| (1..=MAX_KINDS.into()).contains(kind));
                let kind = kind.ok_or(format!("a face's `theme` is a number from 1 to {MAX_KINDS}"))?;
                Ok(Self::Theme(kind as u8))
            }
            Some(("text", text)) => Self::read_text(text),
            _ => Self::read_text(value),
        }
    }

    fn read_text(value: &Value) -> Result<Self, String> {
        let text = value.shown_text().ok_or_else(|| {
            format!("a face is a text, {{ picture = PATH }} or {{ theme = N }}, not {}", value.describe())
        })?;
        if text.0.values().any(|wording| wording.chars().count() > MAX_FACE_CHARS) {
            return Err(format!("a face is past the limit of {MAX_FACE_CHARS} characters"));
        }
        Ok(Self::Text(text))
    }
}

/// All that scripts have put on one tile.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    /// A locked tile cannot be matched.
    pub lock: Option<Mark>,
    /// A covered tile shows its face only while selected.
    pub cover: Option<Mark>,
    pub badge: Option<Mark>,
    pub face: Option<Face>,
}
