//! Reads marks and faces as scripts write them.

use super::Value;
use crate::model::{Face, MAX_KINDS, Mark, MediaFiles};

pub const MAX_MARK_CHARS: usize = 24;
const MAX_FACE_CHARS: usize = 60;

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
