//! The square of a photo that its tile shows.

use serde::{Deserialize, Serialize};

use crate::theme::photos::Square;

const MAX_ZOOM: f32 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crop {
    /// Of the original, in pixels, before it is turned.
    pub size: (u32, u32),
    /// A cut-out is shown whole until it is zoomed. A photo always fills its tile.
    pub is_cut_out: bool,
    /// Clockwise.
    pub quarter_turns: u8,
    /// The middle of the square, in shares of the turned photo's width and height.
    center: (f32, f32),
    zoom: f32,
}

impl Crop {
    pub fn widest(size: (u32, u32), is_cut_out: bool) -> Self {
        Self { size, is_cut_out, quarter_turns: 0, center: (0.5, 0.5), zoom: 1.0 }
    }

    pub fn turned_size(self) -> (f32, f32) {
        let (width, height) = (self.size.0.max(1) as f32, self.size.1.max(1) as f32);
        if self.quarter_turns.is_multiple_of(2) { (width, height) } else { (height, width) }
    }

    pub fn zoom(self) -> f32 {
        if self.zoom.is_finite() { self.zoom.clamp(1.0, MAX_ZOOM) } else { 1.0 }
    }

    /// In the pixels of the turned photo. It is in range even if the list was edited by hand.
    pub fn square(self) -> Square {
        let (width, height) = self.turned_size();
        let side = if self.is_cut_out { width.max(height) } else { width.min(height) } / self.zoom();
        let start = |center: f32, length: f32| {
            let room = length - side;
            if room > 0.0 && center.is_finite() {
                (center * length - side / 2.0).clamp(0.0, room)
            } else {
                room / 2.0
            }
        };
        Square { left: start(self.center.0, width), top: start(self.center.1, height), side }
    }

    /// Moves the photo under its tile, by shares of the tile's side.
    pub fn moved(self, right: f32, down: f32) -> Self {
        let Square { left, top, side } = self.square();
        self.around(left + side * (0.5 - right), top + side * (0.5 - down)).settled()
    }

    /// The point that is `anchor` of the way across and down the tile stays where it is.
    pub fn zoomed(self, factor: f32, anchor: (f32, f32)) -> Self {
        let (before, zoomed) = (self.square(), Self { zoom: self.zoom() * factor, ..self });
        let side = zoomed.square().side;
        let center = |start: f32, share: f32| start + before.side * share + side * (0.5 - share);
        zoomed.around(center(before.left, anchor.0), center(before.top, anchor.1)).settled()
    }

    /// The same part of the photo, a quarter turn further.
    pub fn turned(self) -> Self {
        let (across, down) = self.center;
        Self { quarter_turns: (self.quarter_turns % 4 + 1) % 4, center: (1.0 - down, across), ..self }
    }

    pub fn reset(self) -> Self {
        Self { center: (0.5, 0.5), zoom: 1.0, ..self }
    }

    fn around(self, x: f32, y: f32) -> Self {
        let (width, height) = self.turned_size();
        Self { center: (x / width, y / height), ..self }
    }

    /// With the values that are in effect, so that a drag past the edge need not be dragged back.
    fn settled(self) -> Self {
        let Square { left, top, side } = self.square();
        Self { zoom: self.zoom(), ..self.around(left + side / 2.0, top + side / 2.0) }
    }
}
