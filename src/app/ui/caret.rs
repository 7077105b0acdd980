//! The caret and the selection of the text field that has the focus.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use crate::app::input::KeyCode;
use crate::scene::Point;

/// Places are byte offsets into the field's text.
#[derive(Default)]
pub(super) struct Caret {
    /// The name of the field.
    pub field: String,
    pub at: usize,
    /// The other end of the selection. With nothing selected it is `at`.
    pub anchor: usize,
    /// How far the text is scrolled to the left and up.
    pub scroll: Point,
    /// When and where the field was last pressed, to tell a double click.
    pub last_press: Option<(f64, usize)>,
    /// Whether moving the pointer now selects.
    pub is_dragged: bool,
    /// Where the text begins that an input method is composing. It ends at the caret.
    pub composing_from: Option<usize>,
}

impl Caret {
    /// The field's owner may have changed the text since the last pass.
    pub fn keep_within(&mut self, text: &str) {
        self.at = text.floor_char_boundary(self.at);
        self.anchor = text.floor_char_boundary(self.anchor);
        self.composing_from = self.composing_from.map(|from| text.floor_char_boundary(from).min(self.at));
    }

    pub fn selection(&self) -> Range<usize> {
        self.at.min(self.anchor)..self.at.max(self.anchor)
    }

    pub fn put(&mut self, at: usize) {
        (self.at, self.anchor) = (at, at);
    }

    pub fn replace_selection(&mut self, text: &mut String, new: &str) {
        let selection = self.selection();
        text.replace_range(selection.clone(), new);
        self.put(selection.start + new.len());
    }

    /// Makes room for an input method's new version of its text, in place of the last one or of the selection.
    pub fn compose_again(&mut self, text: &mut String) {
        self.anchor = self.composing_from.unwrap_or(self.anchor);
        self.replace_selection(text, "");
        self.composing_from = Some(self.at);
    }

    /// Deletes the selection, or if there is none, the character that `key` would step over.
    pub fn delete(&mut self, text: &mut String, key: KeyCode) {
        if self.selection().is_empty() {
            self.at = self.place_after(text, key).unwrap_or(self.at);
        }
        self.replace_selection(text, "");
    }

    pub fn select_word(&mut self, text: &str) {
        let in_word = |character: char| character.is_alphanumeric();
        self.anchor = text[..self.at].trim_end_matches(in_word).len();
        self.at = text.len() - text[self.at..].trim_start_matches(in_word).len();
    }

    /// Where a key would take the caret, which steps over a letter with its accents, or a whole emoji. `None` for any other key, and past the first or the last line.
    pub fn place_after(&self, text: &str, key: KeyCode) -> Option<usize> {
        let line = line_around(text, self.at);
        let in_same_column = |other: Range<usize>| {
            let column = text[line.start..self.at].graphemes(true).count();
            other.start + text[other].graphemes(true).take(column).map(str::len).sum::<usize>()
        };
        match key {
            KeyCode::Left => Some(self.at - text[..self.at].graphemes(true).next_back().map_or(0, str::len)),
            KeyCode::Right => Some(self.at + text[self.at..].graphemes(true).next().map_or(0, str::len)),
            KeyCode::Home => Some(line.start),
            KeyCode::End => Some(line.end),
            KeyCode::Up if line.start > 0 => Some(in_same_column(line_around(text, line.start - 1))),
            KeyCode::Down if line.end < text.len() => Some(in_same_column(line_around(text, line.end + 1))),
            _ => None,
        }
    }
}

/// Without its line break.
pub(super) fn line_around(text: &str, place: usize) -> Range<usize> {
    let start = text[..place].rfind('\n').map_or(0, |newline| newline + 1);
    start..text[place..].find('\n').map_or(text.len(), |length| place + length)
}
