//! Input as a queue. Polling would merge two clicks in one frame into one.

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{self, EventHandler, KeyMods};

use super::keyboard::{Keyboard, Layout};
use crate::app::input::{Input, MouseButton};
use crate::scene::Point;

/// How much the system reports for one notch of a mouse wheel.
const WHEEL_NOTCH: f32 = cfg_select! { windows => 120.0, target_os = "macos" => 24.0, _ => 1.0, };

/// Adds up the many small events of a trackpad into whole notches.
#[derive(Default)]
struct Wheel {
    turned: f32,
}

impl Wheel {
    /// Returns 1 or -1 each time that the wheel has turned by `notch`.
    fn turn(&mut self, amount: f32, notch: f32) -> Option<f32> {
        let turned_back = self.turned * amount < 0.0;
        self.turned = if turned_back { amount } else { self.turned + amount };
        (self.turned.abs() >= notch).then(|| std::mem::take(&mut self.turned).signum())
    }
}

pub struct InputQueue {
    pub keyboard: Keyboard,
    wheel: Wheel,
    subscriber: usize,
    queued: Vec<Input>,
}

impl InputQueue {
    pub fn new(layout: Box<dyn Layout>) -> Self {
        Self {
            keyboard: Keyboard::new(layout),
            wheel: Wheel::default(),
            subscriber: register_input_subscriber(),
            queued: Vec::new(),
        }
    }

    pub fn drain(&mut self) -> Vec<Input> {
        repeat_all_miniquad_input(self, self.subscriber);
        std::mem::take(&mut self.queued)
    }
}

impl EventHandler for InputQueue {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.queued.pop_if(|last| matches!(last, Input::Move(_)));
        self.queued.push(Input::Move(Point::new(x, y)));
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        self.queued.extend(self.wheel.turn(y, WHEEL_NOTCH).map(Input::Wheel));
    }

    fn mouse_button_down_event(&mut self, button: miniquad::MouseButton, x: f32, y: f32) {
        self.queued.extend(mouse_button(button).map(|button| Input::Press(button, Point::new(x, y))));
    }

    fn mouse_button_up_event(&mut self, button: miniquad::MouseButton, x: f32, y: f32) {
        self.queued.extend(mouse_button(button).map(|button| Input::Release(button, Point::new(x, y))));
    }

    fn char_event(&mut self, character: char, mods: KeyMods, is_repeat: bool) {
        self.queued.extend(self.keyboard.character(character, mods, is_repeat));
    }

    fn key_down_event(&mut self, key: miniquad::KeyCode, mods: KeyMods, is_repeat: bool) {
        self.queued.extend(self.keyboard.key(key, mods, is_repeat));
    }

    fn window_minimized_event(&mut self) {
        self.queued.push(Input::FocusLost);
    }

    /// X11 reports a loss just before the gain when the focus passes from the pointer to the window.
    fn window_restored_event(&mut self) {
        self.queued.retain(|&input| input != Input::FocusLost);
    }
}

fn mouse_button(button: miniquad::MouseButton) -> Option<MouseButton> {
    match button {
        miniquad::MouseButton::Left => Some(MouseButton::Left),
        miniquad::MouseButton::Middle => Some(MouseButton::Middle),
        miniquad::MouseButton::Right => Some(MouseButton::Right),
        miniquad::MouseButton::Unknown => None,
    }
}

#[cfg(test)]
mod tests {
    use super::Wheel;

    #[test]
    fn a_trackpads_small_events_add_up_to_few_notches() {
        let mut wheel = Wheel::default();
        assert_eq!((0..48).filter_map(|_| wheel.turn(2.0, 24.0)).sum::<f32>(), 4.0);
        assert_eq!([20.0, -20.0, -4.0].map(|amount| wheel.turn(amount, 24.0)), [None, None, Some(-1.0)]);
    }
}
