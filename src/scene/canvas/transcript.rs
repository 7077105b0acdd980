//! The words of a picture, whole and in order, for those who hear it read out.
#![cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only the page reads it"))]

use super::Canvas;
use crate::scene::Rect;

/// No more of a stranger's text is read out in one piece.
const MAX_CHARS: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prose {
    Heading,
    Plain,
    /// It changes all the time, or is announced in another way, so a change in it is no news.
    Figure,
}

/// Text before it is wrapped or cut short, or what a picture stands for.
pub struct Words {
    pub text: String,
    pub prose: Prose,
    /// The size of its type, or 0 for a picture.
    pub size: f32,
    pub pixels: Rect,
}

impl Canvas {
    /// Keeps a transcript, if it `is_wanted`.
    pub fn transcribing(mut self, is_wanted: bool) -> Self {
        self.transcript = is_wanted.then(Vec::new);
        self
    }

    pub fn is_transcribing(&self) -> bool {
        self.transcript.is_some()
    }

    pub fn transcribe(&mut self, text: &str, rect: Rect, prose: Prose, size: f32) {
        let (pixels, text) = (self.in_pixels(rect), text.trim());
        if let Some(transcript) = self.transcript.as_mut().filter(|_| !text.is_empty()) {
            transcript.push(Words { text: text.chars().take(MAX_CHARS).collect(), prose, size, pixels });
        }
    }

    /// Says what a picture in `rect` stands for.
    pub fn describe(&mut self, text: &str, rect: Rect) {
        self.transcribe(text, rect, Prose::Plain, 0.0);
    }

    /// Leaves the text that `draw` draws out of the transcript.
    pub fn unspoken<T>(&mut self, draw: impl FnOnce(&mut Self) -> T) -> T {
        let transcript = self.transcript.take();
        let drawn = draw(self);
        self.transcript = transcript;
        drawn
    }
}
