//! Any desktop but X11. Where the event loop cannot be woken from another thread, it never sleeps.

use macroquad::miniquad;

use super::Waker;

pub struct Desktop;

impl Desktop {
    pub fn connect() -> Result<Self, String> {
        Ok(Self)
    }

    pub fn window_class() -> &'static str {
        "lianlian"
    }

    /// `None` if the window cannot be woken.
    pub fn adopt_window(&mut self) -> Option<Waker> {
        cfg_select! {
            windows => super::windows::waker(),
            _ => None,
        }
    }

    pub fn set_fullscreen(&self, on: bool) {
        miniquad::window::set_fullscreen(on);
    }
}
