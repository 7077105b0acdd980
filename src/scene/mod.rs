//! View + theme + size + time → a display list of tinted sprites. The window and every export
//! draw that list, so they all show the same picture.

mod board;
mod canvas;
mod cards;
mod color;
pub mod damage;
mod easing;
mod effects;
mod game;
mod game_scene;
mod geometry;
mod grid;
mod hud;
mod icon;
mod label;
mod layout;
mod marks;
mod motion;
mod pieces;
mod place;
mod question;
mod race;
pub mod renderer;
mod sprite;
mod style;
#[cfg(test)]
mod tests;
mod thumbnail;
mod typeset;

#[cfg(any(test, target_family = "wasm"))]
pub use canvas::Words;
pub use canvas::{Canvas, Prose, Quad, TOUCH_TARGET};
pub use color::Color;
pub use easing::{ease_out, pop_in};
pub use game_scene::{GameScene, Pointers};
pub use geometry::{Point, Rect};
pub use grid::{Grid, Zoom};
pub use hud::rule_notes;
pub use icon::Icon;
pub use layout::GameLayout;
pub use marks::draw_symbol;
pub use motion::Motion;
pub use pieces::{draw_face, draw_player, is_dressed};
pub use question::draw_question;
pub use race::{Field, cut_field, field_width, racer_color};
pub use sprite::Sprite;
pub use style::BoardStyle;
pub use thumbnail::{draw_sample, draw_still, draw_thumbnail};
pub use typeset::{Align, TextStyle};
