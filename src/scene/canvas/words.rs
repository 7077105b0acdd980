//! Text in a line, in a paragraph, or fitted to a tile.

use super::{Canvas, Prose};
use crate::scene::{Align, Color, Point, Rect, Sprite, TextStyle, typeset};

impl Canvas {
    /// One line, centred from top to bottom. If it is too wide it is set a little smaller, then cut short.
    pub fn text(&mut self, text: &str, rect: Rect, style: TextStyle) {
        self.transcribe(text, rect, Prose::Plain, style.size);
        self.unspoken_text(text, rect, style);
    }

    /// As [`Canvas::text`], for the title of a screen or of a part of it.
    pub fn heading(&mut self, text: &str, rect: Rect, style: TextStyle) {
        self.transcribe(text, rect, Prose::Heading, style.size);
        self.unspoken_text(text, rect, style);
    }

    /// As [`Canvas::text`], for a part of something that is in the transcript whole.
    pub fn unspoken_text(&mut self, text: &str, rect: Rect, mut style: TextStyle) {
        let shrink = (rect.w / style.width(text).max(1.0)).clamp(0.8, 1.0);
        let pixels = style.size * self.scale;
        let size = (if shrink < 1.0 { (pixels * shrink).floor() } else { pixels.round() }).max(1.0);
        style.size = size / self.scale;
        let text = style.fit(text, if shrink < 1.0 { rect.w } else { f32::INFINITY });
        let width = style.width(&text);
        let x = match style.align {
            Align::Left => rect.x + width / 2.0,
            Align::Center => rect.center().x,
            Align::Right => rect.right() - width / 2.0,
        };
        let outline = style.outline.map(|color| (style.weight + 0.2, color));
        for (weight, color) in outline.into_iter().chain([(style.weight, style.color)]) {
            let (size, stroke) = (size as u32, (weight * size * 64.0) as u32);
            let extent = typeset::extent(&text, size, stroke);
            let sprite = Sprite::Text { text: text.clone(), size, stroke };
            self.stamp(sprite, Point::new(x, rect.center().y), extent, 1.0, 0.0, color);
        }
    }

    /// As many wrapped lines as fit, centred from top to bottom.
    pub fn paragraph(&mut self, text: &str, rect: Rect, style: TextStyle) {
        self.transcribe(text, rect, Prose::Plain, style.size);
        let lines = style.wrap(text, rect.w, ((rect.h / style.line_height()) as usize).max(1));
        let mut block = rect.centered(rect.w, style.line_height() * lines.len() as f32);
        for line in lines {
            self.unspoken_text(&line, block.cut_top(style.line_height()), style);
        }
    }

    /// Text that is made as large as fits in `rect`, on as many lines as suit it.
    pub fn label(&mut self, text: &str, rect: Rect, color: Color) {
        let (width, height) = (self.whole(rect.w), self.whole(rect.h));
        let sprite = Sprite::Label { text: text.into(), width, height };
        self.stamp(sprite, rect.center(), (width, height), 1.0, 0.0, color);
    }
}
