//! State + theme + size + time → a display list of tinted sprites. The window and every export
//! draw that list, so they all show the same picture.

mod canvas;
mod color;
mod game;
mod geometry;
mod grid;
mod hud;
mod icon;
mod marks;
mod motion;
pub mod renderer;
mod sprite;
mod stones;
mod thumbnail;
mod tiles;
mod typeset;

pub use canvas::{Canvas, Quad, TOUCH_TARGET};
pub use color::Color;
pub use game::{GameLayout, GameScene, Pointers};
pub use geometry::{Point, Rect};
pub use grid::{Grid, Zoom};
pub use icon::Icon;
pub use motion::{Motion, ease_out, pop_in};
pub use sprite::Sprite;
pub use thumbnail::draw_thumbnail;
pub use typeset::{Align, TextStyle};
