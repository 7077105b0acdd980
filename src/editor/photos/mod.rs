//! A theme that is made of the player's own photos, without its screen.
//!
//! It is an ordinary theme in a folder of `mods/`, which a level names by its `theme` key. Beside the theme's
//! files lie the photos, scaled down, and a list of their crops, from which those files are made. Every edit
//! is saved at once, so there is no draft.

mod crop;
mod frame;
mod intake;
pub mod levels;
mod list;
mod manifest;
mod store;
#[cfg(test)]
pub mod tests;

pub use self::crop::Crop;
pub use self::frame::PhotoFrame;
pub use self::intake::{Intake, is_named_as_photo};
pub use self::list::{Backdrop, Edit, Photo, PhotoList, Style};
pub use self::store::PhotoTheme;

/// With fewer, a link level shows the same photos again inside coloured shapes.
pub const ENOUGH_PHOTOS: usize = 6;
