//! Input as a queue. Polling would merge two clicks in one frame into one.

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{self, EventHandler, KeyMods};

use crate::app::input::{Input, KeyCode, MouseButton};
use crate::scene::Point;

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

    fn mouse_button_down_event(&mut self, button: miniquad::MouseButton, x: f32, y: f32) {
        self.queued.extend(mouse_button(button).map(|button| Input::Press(button, Point::new(x, y))));
    }

    fn mouse_button_up_event(&mut self, button: miniquad::MouseButton, x: f32, y: f32) {
        self.queued.extend(mouse_button(button).map(|button| Input::Release(button, Point::new(x, y))));
    }

    fn char_event(&mut self, character: char, mods: KeyMods, _repeat: bool) {
        // AltGr is reported as Ctrl and Alt on some systems.
        if !character.is_control() && (!mods.ctrl || mods.alt) && !mods.logo {
            self.queued.push(Input::Typed(character));
        }
    }

    fn key_down_event(&mut self, key: miniquad::KeyCode, mods: KeyMods, _repeat: bool) {
        self.queued.extend(match key {
            miniquad::KeyCode::Tab if mods.shift => Some(Input::ShiftTab),
            _ if mods.ctrl || mods.logo => letter(key).map(Input::Command),
            _ => key_code(key).map(Input::Key),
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

fn key_code(key: miniquad::KeyCode) -> Option<KeyCode> {
    use miniquad::KeyCode as Key;
    Some(match key {
        Key::Backspace => KeyCode::Backspace,
        Key::Delete => KeyCode::Delete,
        Key::Down => KeyCode::Down,
        Key::End => KeyCode::End,
        Key::Enter | Key::KpEnter => KeyCode::Enter,
        Key::Escape => KeyCode::Escape,
        Key::F1 => KeyCode::F1,
        Key::F11 => KeyCode::F11,
        Key::Home => KeyCode::Home,
        Key::Left => KeyCode::Left,
        Key::PageDown => KeyCode::PageDown,
        Key::PageUp => KeyCode::PageUp,
        Key::Right => KeyCode::Right,
        Key::Space => KeyCode::Space,
        Key::Tab => KeyCode::Tab,
        Key::Up => KeyCode::Up,
        _ => return None,
    })
}

/// miniquad numbers the letter keys as ASCII does their capitals.
fn letter(key: miniquad::KeyCode) -> Option<char> {
    char::from_u32(key as u32).filter(char::is_ascii_uppercase).map(|capital| capital.to_ascii_lowercase())
}

fn mouse_button(button: miniquad::MouseButton) -> Option<MouseButton> {
    match button {
        miniquad::MouseButton::Left => Some(MouseButton::Left),
        miniquad::MouseButton::Middle => Some(MouseButton::Middle),
        miniquad::MouseButton::Right => Some(MouseButton::Right),
        miniquad::MouseButton::Unknown => None,
    }
}
