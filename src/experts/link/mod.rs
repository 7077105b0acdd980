//! Hints, the solver and review for the link game.

mod expert;
mod guide;
mod line;
mod plain;
mod proof;
mod review;
#[cfg(test)]
mod script_tests;
mod step;
#[cfg(test)]
mod tests;
mod trial;
mod worth;

pub use self::expert::LinkExpert;
