//! Where the event loop cannot be woken from another thread, it never sleeps.

use macroquad::miniquad;

#[derive(Clone)]
pub struct Desktop;

impl Desktop {
    pub fn connect() -> Result<Self, String> {
        Ok(Self)
    }

    pub fn window_class() -> &'static str {
        "lianlian"
    }

    /// Returns whether the window can be woken.
    pub fn adopt_window(&mut self) -> bool {
        false
    }

    pub fn wake(&self) {}

    pub fn set_fullscreen(&self, on: bool) {
        miniquad::window::set_fullscreen(on);
    }
}
