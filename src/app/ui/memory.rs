//! What the widgets remember between passes, and how the keyboard moves among them.

use super::caret::Caret;
use super::sketch::Announcements;
use super::touch::Touch;
use crate::app::input::{Input, KeyCode, MouseButton, WidgetKey};
use crate::scene::{Point, Rect};

pub(super) struct Widget {
    pub name: String,
    /// `None` unless the screen is mirrored.
    pub key: Option<WidgetKey>,
    pub pixels: Rect,
    /// The part of it that is not scrolled out of view.
    pub visible: Option<Rect>,
    pub preferred: bool,
}

/// The left button or a finger, from when it goes down until the pass after it lifts. In pixels.
#[derive(Clone, Copy)]
pub(super) struct Drag {
    pub start: Point,
    /// Where it was before the latest input.
    pub previous: Point,
    /// Once it scrolls something, it can no longer press a widget or turn a page.
    pub scrolls: bool,
}

/// A widget is known by its place in the order in which a pass makes them.
#[derive(Default)]
pub struct Memory {
    /// In pixels.
    pub(super) pointer: Option<Point>,
    pub(super) down: Option<MouseButton>,
    /// The widget that the press began on: its name, and how many before it have that name. Others may
    /// appear before the press ends, as Continue does on the menu.
    pub(super) held: Option<(String, usize)>,
    pub(super) focus: Option<usize>,
    pub(super) focus_has_moved: bool,
    pub(super) by_keyboard: bool,
    pub(super) drag: Option<Drag>,
    /// How far each scrolling area of the last pass was scrolled.
    pub(super) scroll_offsets: Vec<(&'static str, f32)>,
    pub(super) caret: Caret,
    pub(super) touch: Touch,
    /// What was copied in a text field, until the frame loop puts it on the clipboard.
    pub copied: Option<String>,
    pub announcements: Announcements,
    /// The last board that took input, by which tests find its cells.
    #[cfg(test)]
    pub grid: Option<crate::scene::Grid>,
    /// Turns of the wheel that do not yet add up to a notch.
    spare_wheel: f32,
    layer: &'static str,
    widgets: Vec<Widget>,
}

impl Memory {
    pub fn start_afresh(&mut self) {
        self.layer = "";
    }

    /// A pass that changes this was drawn with the old focus or scrolling, and is to be run again.
    pub fn outlook(&self) -> impl PartialEq + use<> {
        (self.layer, self.focus, self.scroll_offsets.clone())
    }

    /// The screen's name, and where its widgets are, as far as they can be seen.
    pub fn describe(&self) -> serde_json::Value {
        let mut widgets = Vec::new();
        for widget in &self.widgets {
            if let Some(Rect { x, y, w, h }) = widget.visible {
                widgets.push(serde_json::json!([widget.name, x, y, w, h]));
            }
        }
        let focus = self.focus.and_then(|index| self.widgets.get(index)).map(|widget| &widget.name);
        serde_json::json!({ "screen": self.layer, "focus": focus, "widgets": widgets })
    }

    #[cfg(any(test, target_family = "wasm"))]
    pub fn focused_key(&self) -> Option<WidgetKey> {
        self.widgets.get(self.focus?)?.key
    }

    pub(super) fn scroll_offset(&self, name: &str) -> f32 {
        let found = self.scroll_offsets.iter().find(|(known, _)| *known == name);
        found.map_or(0.0, |&(_, offset)| offset)
    }

    /// A trackpad sends many small turns, and only a whole notch should step something.
    pub(super) fn whole_notches(&mut self, turn: f32) -> i32 {
        self.spare_wheel += turn;
        let notches = self.spare_wheel.trunc();
        self.spare_wheel -= notches;
        notches as i32
    }

    pub(super) fn notice(&mut self, input: Option<Input>) {
        if let Some(Input::Press(MouseButton::Left, start)) = input {
            self.drag = Some(Drag { start, previous: start, scrolls: false });
        } else if let (Some(drag), Some(pointer)) = (&mut self.drag, self.pointer) {
            drag.previous = pointer;
        }
        match input {
            Some(Input::Move(at)) => (self.pointer, self.by_keyboard) = (Some(at), false),
            Some(Input::Press(button, at)) => {
                (self.pointer, self.down, self.held, self.by_keyboard) =
                    (Some(at), Some(button), None, false);
            }
            Some(Input::Release(_, at)) => (self.pointer, self.down) = (Some(at), None),
            Some(Input::FocusLost) => self.down = None,
            Some(Input::PointerGone) => (self.pointer, self.down) = (None, None),
            Some(Input::Key(
                KeyCode::Tab
                | KeyCode::Enter
                | KeyCode::Space
                | KeyCode::Left
                | KeyCode::Right
                | KeyCode::Up
                | KeyCode::Down,
            ))
            | Some(
                Input::ShiftTab
                | Input::Focus(_)
                | Input::Activate(_)
                | Input::FocusCell(_)
                | Input::ActivateCell(_),
            ) => self.by_keyboard = true,
            _ => {}
        }
    }

    /// `unused` is the input that no widget took.
    pub(super) fn conclude(&mut self, layer: &'static str, widgets: Vec<Widget>, unused: Option<Input>) {
        // Widgets come and go, as buttons are enabled; the focus stays with the one in the same place.
        let was_at = self.focus.and_then(|index| self.widgets.get(index)).map(|widget| widget.pixels);
        if widgets.len() != self.widgets.len() {
            self.focus = widgets.iter().position(|widget| Some(widget.pixels) == was_at);
        }
        if std::mem::replace(&mut self.layer, layer) != layer {
            (self.focus, self.held, self.drag, self.caret) = (None, None, None, Caret::default());
            self.touch.notice_new_screen();
        }
        if self.down.is_none() {
            (self.held, self.drag) = (None, None);
        }
        let old_focus = self.focus;
        self.widgets = widgets;
        let count = self.widgets.len();
        let first = || self.widgets.iter().position(|widget| widget.preferred).or((count > 0).then_some(0));
        self.focus = self.focus.filter(|&index| index < count).or_else(first).map(|index| match unused {
            Some(Input::Key(KeyCode::Tab)) => (index + 1) % count,
            Some(Input::ShiftTab) => (index + count - 1) % count,
            Some(Input::Key(KeyCode::Left)) => self.neighbour(index, -1.0, 0.0),
            Some(Input::Key(KeyCode::Right)) => self.neighbour(index, 1.0, 0.0),
            Some(Input::Key(KeyCode::Up)) => self.neighbour(index, 0.0, -1.0),
            Some(Input::Key(KeyCode::Down)) => self.neighbour(index, 0.0, 1.0),
            Some(Input::Focus(key)) => {
                self.widgets.iter().position(|widget| widget.key == Some(key)).unwrap_or(index)
            }
            _ => index,
        });
        self.focus_has_moved = self.focus != old_focus;
    }

    /// The nearest widget in that direction, favouring those that are in line.
    fn neighbour(&self, from: usize, right: f32, down: f32) -> usize {
        let here = self.widgets[from].pixels;
        let cost = |there: Rect| {
            let gap_across = (there.x - here.right()).max(here.x - there.right());
            let gap_down = (there.y - here.bottom()).max(here.y - there.bottom());
            let (ahead, aside) = if down == 0.0 { (gap_across, gap_down) } else { (gap_down, gap_across) };
            let (from, to) = (here.center(), there.center());
            let leads = (to.x - from.x) * right + (to.y - from.y) * down > 0.0 && ahead > -2.0;
            leads.then(|| ahead + aside.max(0.0) * 4.0 + from.distance(to) * 0.1)
        };
        let costs =
            self.widgets.iter().enumerate().filter_map(|(index, widget)| Some((index, cost(widget.pixels)?)));
        costs.min_by(|one, other| one.1.total_cmp(&other.1)).map_or(from, |(index, _)| index)
    }
}
