//! Any desktop but X11. Where the event loop cannot be woken from another thread, it never sleeps.

use std::path::PathBuf;

use macroquad::miniquad::{self, KeyCode as Key};

use super::Waker;

use crate::window::keyboard::Layout;

pub struct Desktop;

impl Desktop {
    pub fn connect() -> Result<Self, String> {
        Ok(Self)
    }

    pub fn window_class() -> &'static str {
        "lianlian"
    }

    pub fn keyboard_layout(&self) -> Box<dyn Layout> {
        Box::new(PhysicalKeys)
    }

    /// The largest that the window can be with all of it in view, in pixels. macOS sees to that itself.
    pub fn room(&self) -> Option<(u32, u32)> {
        cfg_select! { windows => super::windows::room(), _ => None, }
    }

    pub fn dropped_files(&self) -> Vec<PathBuf> {
        cfg_select! { windows => super::windows::take_dropped_files(), _ => macroquad::input::get_dropped_files().into_iter().filter_map(|file| file.path).collect(), }
    }

    /// `None` if the window cannot be woken.
    pub fn adopt_window(&mut self) -> Option<Waker> {
        cfg_select! {
            windows => super::windows::adopt_window(),
            _ => None,
        }
    }

    /// miniquad has no way to change it, so on macOS it stays as it is.
    pub fn set_title(&self, title: &str) {
        cfg_select! { windows => super::windows::set_title(title), _ => _ = title, }
    }

    pub fn set_fullscreen(&self, on: bool) {
        miniquad::window::set_fullscreen(on);
    }
}

/// On Windows and macOS, miniquad names a key by its place on an English keyboard.
struct PhysicalKeys;

impl Layout for PhysicalKeys {
    fn latin_letter(&self, _character: char, last_key: Key) -> Option<char> {
        // The letter keys are numbered as ASCII numbers their capitals.
        char::from_u32(last_key as u32)
            .filter(char::is_ascii_uppercase)
            .map(|capital| capital.to_ascii_lowercase())
    }

    /// A Mac's keypad always types digits.
    fn has_num_lock(&self, _just_typed: bool) -> bool {
        cfg_select! { windows => super::windows::has_num_lock(), _ => true, }
    }
}
