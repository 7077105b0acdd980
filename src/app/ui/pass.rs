//! One pass over a screen: its canvas, its one input, and the widgets that it makes.

use std::rc::Rc;

use super::control::Control;
use super::memory::{Memory, Widget};
use super::sketch::{Announcements, BoardInWords, Part, Sketch};
use crate::app::input::{Input, KeyCode, MouseButton, WidgetKey};
use crate::model::Cell;
use crate::scene::{Canvas, Color, Point, Rect, TextStyle};

/// How far a finger moves before it scrolls, and before it swipes.
const SCROLL_START: f32 = 10.0;
const SWIPE_LENGTH: f32 = 44.0;

#[derive(Clone, Copy, Default)]
pub struct Response {
    pub hovered: bool,
    pub held: bool,
    pub focused: bool,
    /// Clicked, or chosen with Enter or Space.
    pub activated: bool,
}

/// What one pass leaves for the frame loop.
pub struct Pass {
    pub canvas: Canvas,
    /// In how many seconds the picture will change by itself.
    pub changes_in: Option<f64>,
    pub clicked: bool,
    /// The pixels of the field that is being typed in, for a phone's keyboard or an input method.
    pub text_field: Option<Rect>,
    #[cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "only the page has a mirror"))]
    pub sketch: Sketch,
}

pub struct Ui<'a> {
    pub canvas: Canvas,
    /// Seconds since the window opened.
    pub now: f64,
    /// While set, widgets are drawn but take no input: they lie under a dialog.
    pub inert: bool,
    /// The clipboard's text, in a pass whose input is Ctrl+V.
    pub pasted: Option<String>,
    pub(super) input: Option<Input>,
    pub(super) memory: &'a mut Memory,
    pub(super) widgets: Vec<Widget>,
    /// Inside a scrolling area, the part of the screen in which widgets show.
    pub(super) window: Option<Rect>,
    pub(super) scroll_offsets: Vec<(&'static str, f32)>,
    pub(super) tooltip: Option<(String, Rect)>,
    pub(super) clicked: bool,
    pub(super) text_field: Option<Rect>,
    sketch: Sketch,
    /// Whether something has been drawn that a dialog will cover.
    has_covered_screen: bool,
    layer: &'static str,
    changes_in: Option<f64>,
}

impl<'a> Ui<'a> {
    pub fn new(canvas: Canvas, now: f64, input: Option<Input>, memory: &'a mut Memory) -> Self {
        let input = input.and_then(|input| memory.touch.translate(input, now, canvas.scale()));
        memory.notice(input);
        Self {
            canvas,
            now,
            inert: false,
            pasted: None,
            text_field: None,
            input,
            memory,
            sketch: Sketch::default(),
            has_covered_screen: false,
            layer: "",
            widgets: Vec::new(),
            window: None,
            scroll_offsets: Vec::new(),
            tooltip: None,
            changes_in: None,
            clicked: false,
        }
    }

    pub fn finish(mut self) -> Pass {
        if let Some((text, owner)) = self.tooltip.take() {
            self.draw_tooltip(&text, owner);
        }
        self.memory.scroll_offsets = self.scroll_offsets;
        self.memory.conclude(self.layer, self.widgets, self.input);
        Pass {
            canvas: self.canvas,
            changes_in: self.changes_in,
            clicked: self.clicked,
            text_field: self.text_field,
            sketch: self.sketch,
        }
    }

    /// Names what the player is looking at. When that changes, the focus starts afresh.
    pub fn layer(&mut self, name: &'static str) {
        let was_covered = std::mem::replace(&mut self.has_covered_screen, self.inert);
        if !self.inert {
            self.layer = name;
            if was_covered {
                self.sketch.first_word = self.words_so_far();
            }
        }
    }

    /// As a phone that is held upright.
    pub fn is_narrow(&self) -> bool {
        self.canvas.is_narrow()
    }

    /// As a phone that is held sideways.
    pub fn is_short(&self) -> bool {
        self.canvas.is_short()
    }

    pub fn is_small(&self) -> bool {
        self.is_narrow() || self.is_short()
    }

    pub fn text(&self, key: &str) -> String {
        self.canvas.say(key)
    }

    pub fn fill(&self, key: &str, values: &[&dyn std::fmt::Display]) -> String {
        self.canvas.language.fill(key, values)
    }

    pub fn body(&self, size: f32) -> TextStyle {
        TextStyle::new(size, self.canvas.ink())
    }

    pub fn aside(&self, size: f32) -> TextStyle {
        TextStyle::new(size, self.canvas.soft_ink())
    }

    pub fn redraw_in(&mut self, seconds: f64) {
        self.changes_in = Some(self.changes_in.map_or(seconds, |sooner| sooner.min(seconds)));
    }

    /// From 0 to 1 over `length` seconds from `start`, asking for frames until then.
    pub fn animate(&mut self, start: f64, length: f64) -> f32 {
        if self.now < start + length {
            self.redraw_in((start - self.now).max(0.0));
        }
        ((self.now - start) / length.max(1e-6)).clamp(0.0, 1.0) as f32
    }

    /// Whether `time` has come. Until then, it asks for a frame at that time.
    pub fn has_reached(&mut self, time: f64) -> bool {
        if self.now < time {
            self.redraw_in(time - self.now);
        }
        self.now >= time
    }

    /// Whether this pass has an input that nothing has taken yet.
    pub fn has_input(&self) -> bool {
        self.input.is_some()
    }

    pub fn pointer(&self) -> Option<Point> {
        self.memory.pointer.filter(|_| !self.inert).map(|pixel| self.in_units(pixel))
    }

    fn in_units(&self, pixel: Point) -> Point {
        Point::new(pixel.x / self.canvas.scale(), pixel.y / self.canvas.scale())
    }

    pub fn is_over(&self, rect: Rect) -> bool {
        self.pointer().is_some_and(|pointer| rect.contains(pointer))
    }

    /// How far a drag that began in `area` has just moved down. Such a drag presses nothing.
    pub(super) fn dragged_down(&mut self, area: Rect) -> f32 {
        let (Some(mut drag), Some(pointer)) = (self.memory.drag, self.pointer()) else { return 0.0 };
        let start = self.in_units(drag.start);
        if !area.contains(start) || !drag.scrolls && (pointer.y - start.y).abs() < SCROLL_START {
            return 0.0;
        }
        let from = if drag.scrolls { self.in_units(drag.previous) } else { start };
        drag.scrolls = true;
        (self.memory.drag, self.memory.held) = (Some(drag), None);
        pointer.y - from.y
    }

    /// 1 when a swipe to the left or upward has just ended, -1 for the other ways, and otherwise 0.
    /// Ask before making the widgets that it passed over, so that none takes it for a click.
    pub(super) fn swipe(&mut self) -> i32 {
        let (Some(drag), Some(end)) = (self.memory.drag, self.pointer()) else { return 0 };
        let start = self.in_units(drag.start);
        if drag.scrolls || start.distance(end) < SWIPE_LENGTH {
            return 0;
        }
        let (right, down) = (end.x - start.x, end.y - start.y);
        let along = if right.abs() > down.abs() { right } else { down };
        let lifted = self.take(|input| matches!(input, Input::Release(MouseButton::Left, _)).then_some(()));
        if lifted.is_some() { -along.signum() as i32 } else { 0 }
    }

    /// Whether the keyboard was used more recently than the mouse.
    pub fn by_keyboard(&self) -> bool {
        self.memory.by_keyboard
    }

    /// Whether the latest press was a finger's.
    pub fn by_finger(&self) -> bool {
        self.memory.touch.is_finger
    }

    pub fn is_down(&self, button: MouseButton) -> bool {
        self.memory.down == Some(button)
    }

    /// Whether a key or a mouse button has just gone down. The input is left for others.
    pub fn any_press(&self) -> bool {
        !self.inert && matches!(self.input, Some(Input::Press(..) | Input::Key(_)))
    }

    /// Takes the input if `pick` wants it, so that nothing else acts on it too.
    pub fn take<T>(&mut self, pick: impl FnOnce(Input) -> Option<T>) -> Option<T> {
        let picked = self.input.filter(|_| !self.inert).and_then(pick)?;
        self.input = None;
        Some(picked)
    }

    pub fn took(&mut self, wanted: Input) -> bool {
        self.take(|input| (input == wanted).then_some(())).is_some()
    }

    pub fn key(&mut self, key: KeyCode) -> bool {
        self.took(Input::Key(key))
    }

    /// One of `letters`, in either case.
    pub fn typed(&mut self, letters: &str) -> bool {
        let wanted = |input| matches!(input, Input::Typed(c) if letters.contains(c.to_ascii_lowercase()));
        self.take(|input| wanted(input).then_some(())).is_some()
    }

    /// -1 for the first key and 1 for the second.
    pub fn axis(&mut self, less: KeyCode, more: KeyCode) -> i32 {
        i32::from(self.key(more)) - i32::from(self.key(less))
    }

    pub fn wheel(&mut self) -> f32 {
        self.take(|input| if let Input::Wheel(turn) = input { Some(turn) } else { None }).unwrap_or(0.0)
    }

    /// Where `button` went down, if that was just now and within `rect`.
    pub fn pressed(&mut self, button: MouseButton, rect: Rect) -> Option<Point> {
        let pointer = self.pointer().filter(|&pointer| rect.contains(pointer))?;
        self.take(|input| matches!(input, Input::Press(pressed, _) if pressed == button).then_some(pointer))
    }

    /// Makes `rect` something that can be clicked and focused. A `preferred` widget has the focus first.
    /// `name` is for programs that drive the window, and `control` for people who cannot see it.
    pub fn widget(&mut self, name: &str, rect: Rect, preferred: bool, control: Control) -> Response {
        let key = self.note_part(name, rect, control, false);
        if self.inert {
            return Response::default();
        }
        let index = Some(self.widgets.len());
        let visible = self.window.map_or(Some(rect), |window| rect.intersection(window));
        self.widgets.push(Widget {
            name: name.into(),
            key,
            pixels: self.canvas.in_pixels(rect),
            visible: visible.map(|visible| self.canvas.in_pixels(visible)),
            preferred,
        });
        let hovered = visible.is_some_and(|visible| self.is_over(visible));
        if hovered && matches!(self.input, Some(Input::Press(MouseButton::Left, _))) {
            self.memory.held = Some((name.into(), self.namesakes(name)));
        }
        let held = self
            .memory
            .held
            .as_ref()
            .is_some_and(|(held, place)| held == name && *place == self.namesakes(name));
        let focused = self.memory.focus == index;
        let activates = |input| match input {
            Input::Release(MouseButton::Left, _) => held && hovered,
            Input::Key(KeyCode::Enter | KeyCode::Space) => focused,
            Input::Activate(activated) => Some(activated) == key,
            _ => false,
        };
        if key.is_some() && self.input == key.map(Input::Activate) {
            self.focus_last();
        }
        let activated = self.take(|input| activates(input).then_some(())).is_some();
        Response { hovered: hovered && !self.by_keyboard(), held, focused, activated }
    }

    /// How many widgets of this name came before the latest one.
    fn namesakes(&self, name: &str) -> usize {
        self.widgets.iter().filter(|widget| widget.name == name).count().saturating_sub(1)
    }

    #[cfg(test)]
    pub fn note_grid(&mut self, grid: &crate::scene::Grid) {
        self.memory.grid = Some(grid.clone());
    }

    /// Gives the focus to the widget that was made last.
    pub fn focus_last(&mut self) {
        if !self.inert {
            self.memory.focus = self.widgets.len().checked_sub(1);
        }
    }

    /// As [`Ui::focus_last`], and shows the focus as if a key had brought it there.
    pub fn focus_last_by_keyboard(&mut self) {
        self.focus_last();
        self.memory.by_keyboard = true;
    }

    /// Gives the focus back to the widget that has it first.
    pub fn reset_focus(&mut self) {
        self.memory.focus = None;
    }

    pub fn focus_ring(&mut self, response: Response, rect: Rect, radius: f32) {
        if response.focused && self.by_keyboard() {
            self.canvas.ring(rect.inset(-5.0), radius + 5.0, 5.0, Color::WHITE);
            self.canvas.ring(rect.inset(-4.0), radius + 4.0, 2.5, self.canvas.ink());
        }
    }

    fn draw_tooltip(&mut self, text: &str, owner: Rect) {
        let (style, bounds) = (TextStyle::new(13.0, Color::WHITE).centered(), self.canvas.bounds());
        let y = if owner.y > 40.0 { owner.y - 18.0 } else { owner.bottom() + 18.0 };
        let mut tip = Rect::around(Point::new(owner.center().x, y), style.width(text) + 20.0, 24.0);
        tip.x = tip.x.min(bounds.w - tip.w - 4.0).max(4.0);
        self.canvas.pill(tip, Color::SHADE.faded(0.92));
        self.canvas.unspoken_text(text, tip, style);
    }
}

/// For screen readers. None of it does anything unless the screen is mirrored.
impl Ui<'_> {
    pub fn is_mirrored(&self) -> bool {
        self.canvas.is_transcribing()
    }

    /// Has `sentence` read out. Text that appears on the screen is read out without this.
    pub fn announce(&mut self, sentence: impl Into<String>) {
        if self.is_mirrored() {
            self.memory.announcements.sentences.push(sentence.into());
        }
    }

    /// The next player at this device must not read what the last one was told.
    pub fn forget_announcements(&mut self) {
        self.memory.announcements = Announcements { sentences: Vec::new(), forgets_earlier: true };
    }

    /// Gives the cells of the screen's board, which is the widget or the part with the role of a grid.
    pub fn mirror_board(&mut self, board: Rc<BoardInWords>, cursor: Option<(Cell, Rect)>) {
        self.sketch.board = Some(board);
        self.sketch.cursor = cursor.map(|(cell, rect)| (cell, self.canvas.in_pixels(rect)));
    }

    /// Something that would be a widget, but takes no input.
    pub fn disabled_widget(&mut self, name: &str, rect: Rect, control: Control) -> Response {
        self.note_part(name, rect, control, true);
        Response::default()
    }

    fn note_part(&mut self, id: &str, rect: Rect, control: Control, is_disabled: bool) -> Option<WidgetKey> {
        self.has_covered_screen |= self.inert;
        if self.inert || !self.is_mirrored() {
            return None;
        }
        let (key, pixels, next_word) =
            (self.sketch.key_for(id), self.canvas.in_pixels(rect), self.words_so_far());
        self.sketch.parts.push(Part { id: id.into(), key, control, is_disabled, pixels, next_word });
        Some(key)
    }

    fn words_so_far(&self) -> usize {
        self.canvas.transcript.as_ref().map_or(0, Vec::len)
    }
}
