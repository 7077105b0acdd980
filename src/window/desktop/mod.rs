//! What the window needs of the desktop that macroquad does not give: above all, to be woken. The
//! event loop sleeps between inputs, which is why a still screen uses no processor time.

#[cfg(not(target_os = "linux"))]
mod plain;
mod waker;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;
#[cfg(target_os = "linux")]
mod x11_layout;

#[cfg(not(target_os = "linux"))]
pub use plain::Desktop;
pub use waker::Waker;
#[cfg(target_os = "linux")]
pub use x11::Desktop;
