//! Text that the player types: one line, or several.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::caret::{Caret, line_around};
use super::control::Control;
use super::pass::{Response, Ui};
use crate::app::input::{Input, KeyCode, MouseButton};
use crate::content::tidy;
use crate::scene::{Color, Point, Rect, TextStyle};

const LINE_HEIGHT: f32 = 23.0;
const TEXT_SIZE: f32 = 15.0;
const SHOWN_TAB: &str = "  ·  ";
/// Seconds within which a second click selects a word.
const DOUBLE_CLICK: f64 = 0.4;

/// What a box of several lines points out. Lines count from 1.
#[derive(Clone, Copy, Default)]
pub struct LineMarks<'a> {
    /// In rising order.
    pub bad: &'a [u32],
    /// A line to select, and to scroll to.
    pub go_to: Option<u32>,
}

struct Field<'a> {
    name: &'a str,
    frame: Rect,
    /// Where the text goes.
    inner: Rect,
    has_lines: bool,
    placeholder: &'a str,
    marks: LineMarks<'a>,
    /// The input as it was before the field's widget could take it.
    input: Option<Input>,
}

impl Ui<'_> {
    /// A labelled line of text. Returns whether Enter was pressed in it.
    pub fn field(&mut self, rect: Rect, key: &str, text: &mut String, placeholder: &str) -> bool {
        let (input, label) = (self.input, self.text(key));
        let label_width = (self.body(16.0).width(&label) + 28.0).max(rect.w * 0.15);
        let (response, control) =
            self.row(rect, key, Control::textbox(label, text), rect.w - label_width - 6.0);
        let frame = control.padded(0.0, 5.0);
        let inner = frame.centered(frame.w - 20.0, LINE_HEIGHT);
        self.run_field(
            &Field {
                name: key,
                frame,
                inner,
                has_lines: false,
                placeholder,
                marks: LineMarks::default(),
                input,
            },
            response,
            text,
        );
        response.activated && input == Some(Input::Key(KeyCode::Enter))
    }

    /// Several lines of text. It has the focus first. `name` is the key of the message that a screen reader calls it.
    pub fn text_area(
        &mut self,
        frame: Rect,
        name: &str,
        text: &mut String,
        placeholder: &str,
        marks: LineMarks,
    ) {
        let (input, inner) = (self.input, frame.padded(10.0, 6.0));
        let response = self.widget(name, frame, true, Control::textbox(self.text(name), text));
        if let Some(line) = marks.go_to {
            self.focus_last();
            self.select_line(name, text, line, inner.h);
        }
        self.run_field(
            &Field { name, frame, inner, has_lines: true, placeholder, marks, input },
            response,
            text,
        );
    }

    fn select_line(&mut self, name: &str, text: &str, number: u32, height: f32) {
        let row = number.saturating_sub(1) as usize;
        let line = line_around(text, start_of_row(text, row));
        let scroll = Point::new(0.0, (row as f32 * LINE_HEIGHT - height / 3.0).max(0.0));
        self.memory.caret =
            Caret { field: name.into(), anchor: line.end, at: line.start, scroll, ..Caret::default() };
    }

    /// What is selected in this field, or where its caret is. `None` if another was typed in last.
    pub fn selection_in(&self, name: &str) -> Option<Range<usize>> {
        (self.memory.caret.field == name).then(|| self.memory.caret.selection())
    }

    /// A field that is entered afresh has its caret at the end, and shows it.
    pub fn leave_caret(&mut self) {
        self.memory.caret = Caret::default();
    }

    fn run_field(&mut self, field: &Field, response: Response, text: &mut String) {
        let is_press = matches!(field.input, Some(Input::Press(MouseButton::Left, _)));
        let is_pressed = is_press && response.held;
        if is_pressed {
            self.focus_last();
        } else if is_press && response.focused {
            // A click elsewhere ends the typing, so that letters are shortcuts again.
            self.reset_focus();
        }
        if !response.focused && !is_pressed {
            if field.has_lines && self.is_over(field.frame) {
                self.scroll_without_focus(field, text);
            }
            return self.draw_field(field, text, None);
        }
        let mut caret = std::mem::take(&mut self.memory.caret);
        let is_new = caret.field != field.name;
        if is_new {
            caret = Caret { field: field.name.into(), ..Caret::default() };
            caret.put(text.len());
        }
        caret.keep_within(text);
        let before = (caret.at, text.len());
        self.follow_pointer(field, text, &mut caret, is_pressed);
        if field.has_lines && response.activated && field.input == Some(Input::Key(KeyCode::Enter)) {
            caret.replace_selection(text, "\n");
        }
        self.move_caret(text, &mut caret);
        self.type_into(field, text, &mut caret);
        let has_moved = is_new || before != (caret.at, text.len());
        self.scroll_text(field, text, &mut caret, has_moved);
        self.draw_field(field, text, Some(&caret));
        self.text_field = Some(self.canvas.in_pixels(field.frame));
        self.memory.caret = caret;
    }

    fn scroll_without_focus(&mut self, field: &Field, text: &str) {
        let mut caret = std::mem::take(&mut self.memory.caret);
        if caret.field != field.name {
            caret =
                Caret { field: field.name.into(), at: text.len(), anchor: text.len(), ..Caret::default() };
        }
        caret.keep_within(text);
        self.scroll_text(field, text, &mut caret, false);
        self.memory.caret = caret;
    }

    fn follow_pointer(&mut self, field: &Field, text: &str, caret: &mut Caret, is_pressed: bool) {
        caret.is_dragged &= self.is_down(MouseButton::Left);
        let has_moved = caret.is_dragged && matches!(field.input, Some(Input::Move(_)));
        let Some(pointer) = self.pointer().filter(|_| is_pressed || has_moved) else { return };
        let point = pointer.moved(caret.scroll.x - field.inner.x, caret.scroll.y - field.inner.y);
        let place = place_at(text, point, self.body(TEXT_SIZE));
        if !is_pressed {
            caret.at = place;
            return;
        }
        caret.put(place);
        let earlier = caret.last_press.replace((self.now, place));
        let is_double = earlier.is_some_and(|(time, at)| at == place && self.now - time < DOUBLE_CLICK);
        // A finger that moves in a box of several lines scrolls it.
        caret.is_dragged = !(is_double || field.has_lines && self.by_finger());
        if is_double {
            caret.select_word(text);
        }
    }

    /// An arrow that has nowhere to go in the text is left to move the focus.
    fn move_caret(&mut self, text: &str, caret: &mut Caret) {
        let selection = caret.selection();
        let moved = self.take(|input| match input {
            _ if text.is_empty() => None,
            Input::Key(KeyCode::Left) if !selection.is_empty() => Some((selection.start, false)),
            Input::Key(KeyCode::Right) if !selection.is_empty() => Some((selection.end, false)),
            Input::Key(key) => Some((caret.place_after(text, key)?, false)),
            Input::ShiftKey(key) => Some((caret.place_after(text, key)?, true)),
            _ => None,
        });
        if let Some((place, _)) = moved {
            // The page's own field is always empty, so a screen reader cannot follow the caret there.
            let line = line_around(text, place);
            let is_same_line = line == line_around(text, caret.at);
            self.announce(if is_same_line {
                text[place..].graphemes(true).next().unwrap_or_default()
            } else {
                &text[line]
            });
        }
        match moved {
            Some((place, true)) => caret.at = place,
            Some((place, false)) => caret.put(place),
            None => {}
        }
    }

    fn type_into(&mut self, field: &Field, text: &mut String, caret: &mut Caret) {
        let is_ours = |input: &Input| {
            matches!(
                input,
                Input::Typed(_)
                    | Input::Composing
                    | Input::Composed
                    | Input::Key(KeyCode::Backspace | KeyCode::Delete)
                    | Input::Command('a' | 'c' | 'v' | 'x')
            )
        };
        match self.take(|input| Some(input).filter(is_ours)) {
            Some(Input::Typed(character)) => caret.replace_selection(text, &character.to_string()),
            Some(Input::Composing) => caret.compose_again(text),
            Some(Input::Composed) => caret.composing_from = None,
            Some(Input::Key(KeyCode::Backspace)) => {
                let before = text[..caret.selection().end].to_owned();
                caret.delete(text, KeyCode::Left);
                self.announce(before.get(caret.at..).unwrap_or_default());
            }
            Some(Input::Key(KeyCode::Delete)) => caret.delete(text, KeyCode::Right),
            Some(Input::Command('a')) => (caret.anchor, caret.at) = (0, text.len()),
            Some(Input::Command('v')) => {
                let pasted = tidy(&self.pasted.take().unwrap_or_default());
                let mut pasted =
                    if field.has_lines { pasted } else { pasted.trim().replace(['\n', '\t'], " ") };
                pasted.retain(|character| !character.is_control() || character == '\n' || character == '\t');
                caret.replace_selection(text, &pasted);
            }
            Some(Input::Command(letter)) if !caret.selection().is_empty() => {
                self.memory.copied = Some(text[caret.selection()].into());
                if letter == 'x' {
                    caret.replace_selection(text, "");
                }
            }
            _ => {}
        }
    }

    fn scroll_text(&mut self, field: &Field, text: &str, caret: &mut Caret, follows_caret: bool) {
        let (inner, style) = (field.inner, self.body(TEXT_SIZE));
        if field.has_lines && self.is_over(field.frame) {
            caret.scroll.y -= self.wheel() * 2.0 * LINE_HEIGHT;
        }
        if field.has_lines && self.by_finger() {
            caret.scroll.y -= self.dragged_down(field.frame);
        }
        let line = line_around(text, caret.at);
        let x = width_of(&text[line.start..caret.at], style);
        caret.scroll.x =
            caret.scroll.x.min(width_of(&text[line], style) - inner.w).min(x).max(x - inner.w).max(0.0);
        if follows_caret {
            let y = text[..caret.at].matches('\n').count() as f32 * LINE_HEIGHT;
            caret.scroll.y = caret.scroll.y.max(y + LINE_HEIGHT - inner.h).min(y);
        }
        caret.scroll.y = caret.scroll.y.min(text.split('\n').count() as f32 * LINE_HEIGHT - inner.h).max(0.0);
    }

    fn draw_field(&mut self, field: &Field, text: &str, caret: Option<&Caret>) {
        let (inner, accent) = (field.inner, self.canvas.accent());
        let (style, faint) = (TextStyle::new(TEXT_SIZE, Color::SHADE), Color::SHADE.faded(0.45));
        self.canvas.rounded(field.frame, 8.0, Color::WHITE);
        self.canvas.ring(field.frame, 8.0, 1.5, if caret.is_some() { accent } else { faint.faded(0.45) });
        let outer = self.canvas.begin_clip(field.frame.padded(6.0, 2.0));
        let mut rest = inner.moved(4.0, 0.0);
        for line in field.placeholder.lines().filter(|_| text.is_empty()) {
            self.canvas.text(line, rest.cut_top(LINE_HEIGHT), TextStyle::new(TEXT_SIZE, faint));
        }

        // A box stays where it was scrolled to while a button has the focus.
        let resting = Some(&self.memory.caret).filter(|last| field.has_lines && last.field == field.name);
        let scroll = caret.or(resting).map_or(Point::default(), |caret| caret.scroll);
        let (mut row, mut next_start) = (Rect { y: inner.y - scroll.y, h: LINE_HEIGHT, ..inner }, 0);
        for (number, line) in (1..).zip(text.split('\n')) {
            let (start, end) = (next_start, next_start + line.len());
            let x_of =
                |place: usize| inner.x - scroll.x + width_of(&text[start..place.clamp(start, end)], style);
            if row.intersection(field.frame).is_some() {
                if field.marks.bad.binary_search(&number).is_ok() {
                    self.canvas.fill(row.padded(-4.0, 0.5), Color::BAD.faded(0.2));
                }
                if let Some(caret) = caret {
                    let (left, right) = (x_of(caret.selection().start), x_of(caret.selection().end));
                    if left < right {
                        self.canvas.fill(Rect { x: left, w: right - left, ..row }, accent.faded(0.3));
                    }
                    if let Some(left) = caret.composing_from.map(x_of).filter(|&left| left < right) {
                        self.canvas.fill(Rect::new(left, row.bottom() - 2.5, right - left, 1.5), style.color);
                    }
                    if (start..=end).contains(&caret.at) {
                        self.canvas.fill(
                            Rect::around(Point::new(x_of(caret.at), row.center().y), 1.5, 18.0),
                            style.color,
                        );
                    }
                }
                // Only the part that shows is set, since a line may be very long.
                let [from, to] =
                    [-30.0, inner.w + 30.0].map(|x| place_at(line, Point::new(scroll.x + x, 0.0), style));
                let room = Rect { x: x_of(start + from), w: inner.w + 120.0, ..row };
                self.canvas.unspoken_text(&line[from..to].replace('\t', SHOWN_TAB), room, style);
            }
            (row.y, next_start) = (row.y + LINE_HEIGHT, end + 1);
        }
        self.canvas.end_clip(outer);
        let height = row.y + scroll.y - inner.y;
        if height > inner.h + 1.0 {
            self.draw_scroll_bar(inner, scroll.y / height, inner.h / height);
        }
    }
}

fn advance_of(character: char, style: TextStyle) -> f32 {
    if character == '\t' { style.width(SHOWN_TAB) } else { style.width(character.encode_utf8(&mut [0; 4])) }
}

fn width_of(text: &str, style: TextStyle) -> f32 {
    text.chars().map(|character| advance_of(character, style)).sum()
}

/// Rows count from 0. Past the last, it is the start of the last.
fn start_of_row(text: &str, row: usize) -> usize {
    text.match_indices('\n').take(row).last().map_or(0, |(newline, _)| newline + 1)
}

/// The gap between characters that is nearest to a point, measured from the top left of the text.
fn place_at(text: &str, point: Point, style: TextStyle) -> usize {
    let row = (point.y / LINE_HEIGHT).max(0.0) as usize;
    let start = start_of_row(text, row);
    let (line, mut x) = (line_around(text, start), 0.0);
    for (offset, character) in text[line.clone()].grapheme_indices(true) {
        let advance = width_of(character, style);
        if point.x < x + advance / 2.0 {
            return start + offset;
        }
        x += advance;
    }
    line.end
}
