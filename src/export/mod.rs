//! Turns a replay into a file to share. Pictures are drawn from the scene's display lists in
//! software, so no display is needed.

mod animation;
#[cfg(not(target_family = "wasm"))]
pub mod cover;
mod film;
mod kind;
mod look;
mod page;
mod painter;
mod poster;
mod progress;
mod recording;
mod save;
mod source;
mod task;
#[cfg(test)]
mod tests;

pub use self::kind::Kind;
pub use self::look::ExportLook;
#[cfg(test)]
pub use self::painter::Painter;
pub use self::save::export;
pub use self::task::{Export, Exported};
