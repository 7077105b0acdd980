//! What a finger does differently from a mouse.

use crate::app::input::{Input, MouseButton};
use crate::scene::Point;

/// A second tap within this many seconds and layout units of the first makes a double tap.
const DOUBLE_TAP_TIME: f64 = 0.35;
const DOUBLE_TAP_DISTANCE: f32 = 30.0;

struct Tap {
    at: Point,
    time: f64,
    /// Whether the screen or card that it landed on has given way to another.
    is_outdated: bool,
}

#[derive(Default)]
pub(super) struct Touch {
    /// Whether the latest press was a finger's.
    pub is_finger: bool,
    last_tap: Option<Tap>,
}

impl Touch {
    /// Turns a finger's landing into a press of the left button. The second half of a double tap is
    /// dropped if the first half opened something, since it was not meant for that.
    pub fn translate(&mut self, input: Input, now: f64, scale: f32) -> Option<Input> {
        match input {
            Input::Touch(at) => {
                let is_second_half = self.last_tap.take().is_some_and(|tap| {
                    let is_near = tap.at.distance(at) < DOUBLE_TAP_DISTANCE * scale;
                    tap.is_outdated && is_near && now - tap.time < DOUBLE_TAP_TIME
                });
                self.is_finger = true;
                return (!is_second_half).then_some(Input::Press(MouseButton::Left, at));
            }
            Input::Press(..) => self.is_finger = false,
            Input::Release(_, at) if self.is_finger => {
                self.last_tap = Some(Tap { at, time: now, is_outdated: false });
            }
            _ => {}
        }
        Some(input)
    }

    pub fn notice_new_screen(&mut self) {
        if let Some(tap) = &mut self.last_tap {
            tap.is_outdated = true;
        }
    }
}
