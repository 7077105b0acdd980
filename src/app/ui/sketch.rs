//! What one pass notes for a screen reader, besides the canvas's transcript.
#![cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only the page has a mirror"))]

use std::hash::BuildHasher;
use std::rc::Rc;

use fnv::FnvBuildHasher;
use serde::Serialize;

use super::control::Control;
use crate::app::input::WidgetKey;
use crate::model::Cell;
use crate::scene::Rect;

#[derive(Default)]
pub struct Sketch {
    pub parts: Vec<Part>,
    /// The words of the transcript that come before this one lie under a dialog.
    pub first_word: usize,
    pub board: Option<Rc<BoardInWords>>,
    /// The keyboard's place on the board, with its pixels.
    pub cursor: Option<(Cell, Rect)>,
}

/// A widget, or one that is disabled and so takes no input.
pub struct Part {
    /// The name by which programs drive it.
    pub id: String,
    pub key: WidgetKey,
    pub control: Control,
    pub is_disabled: bool,
    pub pixels: Rect,
    /// How long the transcript was when it was made.
    pub next_word: usize,
}

#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct BoardInWords {
    pub rows: Vec<Vec<CellInWords>>,
}

#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CellInWords {
    /// `None` for what is only there to be read, such as a tile that is not free.
    pub cell: Option<Cell>,
    pub name: String,
    pub is_selected: bool,
}

impl Sketch {
    /// Stays the same from pass to pass, while other widgets come and go.
    pub fn key_for(&self, id: &str) -> WidgetKey {
        let namesakes = self.parts.iter().filter(|part| part.id == id).count();
        WidgetKey(FnvBuildHasher::default().hash_one((id, namesakes)) as u32)
    }
}

/// What is to be said, until the frame loop has passed it on.
#[derive(Default)]
pub struct Announcements {
    pub sentences: Vec<String>,
    /// Whether what was said before must no longer be there to read.
    pub forgets_earlier: bool,
}
