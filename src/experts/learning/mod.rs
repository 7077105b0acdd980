//! The computer learns a game in Lua by playing it against itself.

mod cores;
mod course;
mod pupil;
mod sparring;

pub use self::course::{Course, Graduation, Pace};
