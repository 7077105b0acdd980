//! Content that is taller than its room. It moves by dragging, by the wheel, by Page Up and Page
//! Down, and to keep the keyboard's focus in view.

use super::pass::Ui;
use crate::app::input::KeyCode;
use crate::scene::Rect;

/// How far one notch of the wheel scrolls.
const WHEEL_STEP: f32 = 56.0;
/// Room around the content in which its shadows and focus rings still show.
const MARGIN: f32 = 6.0;

impl Ui<'_> {
    /// Calls `content` with a rectangle as wide as `view` and `height` high. Only the part of it
    /// that lies within `view` is drawn or can be clicked. `name` keeps the place between passes.
    pub fn scroll(
        &mut self,
        name: &'static str,
        view: Rect,
        height: f32,
        content: impl FnOnce(&mut Self, Rect),
    ) {
        let furthest = height - view.h;
        if furthest < 1.0 {
            return content(self, Rect { h: height, ..view });
        }
        let offset = (self.memory.scroll_offset(name) + self.scroll_input(view)).clamp(0.0, furthest);
        let window = view.inset(-MARGIN);
        let first_widget = self.widgets.len();

        let outer_window = self.window.replace(window);
        let outer_clip = self.canvas.begin_clip(window);
        content(self, Rect { y: view.y - offset, h: height, ..view });
        self.canvas.end_clip(outer_clip);
        self.window = outer_window;

        self.draw_scroll_bar(view, offset / height, view.h / height);
        let to_focus = self.distance_to_focus(view, first_widget);
        self.scroll_offsets.push((name, (offset + to_focus).clamp(0.0, furthest)));
    }

    /// How far down the player has just asked to go.
    fn scroll_input(&mut self, view: Rect) -> f32 {
        let pages = self.axis(KeyCode::PageUp, KeyCode::PageDown) as f32;
        let wheel = if self.is_over(view) { self.wheel() } else { 0.0 };
        pages * view.h * 0.85 - wheel * WHEEL_STEP - self.dragged_down(view)
    }

    /// How far to scroll so that a widget to which the keyboard has just moved comes into view.
    fn distance_to_focus(&self, view: Rect, first_widget: usize) -> f32 {
        let Some(focus) = self.memory.focus else { return 0.0 };
        if !self.memory.focus_has_moved || !self.by_keyboard() || focus < first_widget {
            return 0.0;
        }
        let Some(widget) = self.widgets.get(focus) else { return 0.0 };
        let view = self.canvas.in_pixels(view);
        let above = (widget.pixels.y - view.y).min(0.0);
        let below = (widget.pixels.bottom() - view.bottom()).max(0.0);
        (above + below) / self.canvas.scale()
    }

    /// `start` and `length` are shares of the whole content.
    pub(super) fn draw_scroll_bar(&mut self, view: Rect, start: f32, length: f32) {
        let track = Rect::new(view.right() + 3.0, view.y, 4.0, view.h);
        self.canvas.pill(track, self.canvas.ink().faded(0.1));
        let thumb = Rect { y: track.y + track.h * start, h: (track.h * length).max(12.0), ..track }
            .kept_within(track);
        self.canvas.pill(thumb, self.canvas.ink().faded(0.45));
    }
}
