//! The computer learns a game in Lua by playing it against itself.

mod course;
mod sparring;

pub use self::course::{Course, Graduation, Pace};
