//! Input as a queue. Polling would merge two clicks in one frame into one.

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyMods};
pub use macroquad::miniquad::{KeyCode, MouseButton};

use crate::scene::Point;

/// Points are in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    Move(Point),
    Press(MouseButton, Point),
    Release(MouseButton, Point),
    /// Positive is away from the player.
    Wheel(f32),
    Key(KeyCode),
    ShiftTab,
    /// With Ctrl, or on a Mac, Command.
    Command(KeyCode),
    /// Letters arrive as this as well as `Key`, in the player's own keyboard layout.
    Typed(char),
    FocusLost,
}

pub struct InputQueue {
    subscriber: usize,
    queued: Vec<Input>,
}

impl InputQueue {
    pub fn new() -> Self {
        Self { subscriber: register_input_subscriber(), queued: Vec::new() }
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
        if y != 0.0 {
            self.queued.push(Input::Wheel(y.signum()));
        }
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.queued.push(Input::Press(button, Point::new(x, y)));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.queued.push(Input::Release(button, Point::new(x, y)));
    }

    fn char_event(&mut self, character: char, mods: KeyMods, _repeat: bool) {
        // AltGr is reported as Ctrl and Alt on some systems.
        if !character.is_control() && (!mods.ctrl || mods.alt) && !mods.logo {
            self.queued.push(Input::Typed(character));
        }
    }

    fn key_down_event(&mut self, key: KeyCode, mods: KeyMods, _repeat: bool) {
        self.queued.push(match key {
            KeyCode::Tab if mods.shift => Input::ShiftTab,
            KeyCode::KpEnter => Input::Key(KeyCode::Enter),
            _ if mods.ctrl || mods.logo => Input::Command(key),
            _ => Input::Key(key),
        });
    }

    fn window_minimized_event(&mut self) {
        self.queued.push(Input::FocusLost);
    }

    /// X11 reports a loss just before the gain when the focus passes from the pointer to the window.
    fn window_restored_event(&mut self) {
        self.queued.retain(|&input| input != Input::FocusLost);
    }
}
