//! A line that shows for a moment over any screen.

use super::ui::Ui;
use crate::scene::{Color, Icon, Point, Rect, TextStyle};

/// At the very top, where it covers a heading and no board.
const TOP: f32 = 14.0;

pub struct Toast {
    text: String,
    is_warning: bool,
    /// Set when it is first shown.
    until: Option<f64>,
}

impl Toast {
    pub fn new(text: String, is_warning: bool) -> Self {
        Self { text, is_warning, until: None }
    }

    /// Returns whether it is still showing.
    pub fn show(&mut self, ui: &mut Ui) -> bool {
        if self.until.is_none() {
            ui.announce(&self.text);
        }
        let time_to_read = (self.text.len() as f64 / 15.0).clamp(2.6, 7.0);
        let until = *self.until.get_or_insert(ui.now + if self.is_warning { 7.0 } else { time_to_read });
        if ui.now >= until {
            return false;
        }
        ui.redraw_in(until - ui.now);
        let (style, bounds) = (TextStyle::new(15.0, Color::WHITE).bold().centered(), ui.canvas.bounds());
        let lead = if self.is_warning { 30.0 } else { 0.0 };
        let width = (style.width(&self.text) + 2.0).min(bounds.w - lead - 52.0);
        let height = style.wrap(&self.text, width, 4).len() as f32 * style.line_height() + 13.0;
        let card =
            Rect::around(Point::new(bounds.center().x, TOP + height / 2.0), width + lead + 36.0, height);
        ui.canvas.glow(card.moved(0.0, 2.0), 17.0, 5.0, Color::SHADE.faded(0.3));
        ui.canvas.rounded(
            card,
            17.0,
            if self.is_warning { Color::BAD.darker(0.25) } else { Color::SHADE.lighter(0.08) },
        );
        let mut inner = card.padded(18.0, 0.0);
        if self.is_warning {
            ui.canvas.icon(Icon::Warning, inner.cut_left(lead).at(0.3, 0.5), 20.0, Color::WHITE);
        }
        ui.canvas.unspoken(|canvas| canvas.paragraph(&self.text, inner, style));
        true
    }
}
