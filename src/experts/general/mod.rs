//! Hints, the computer, the solver and review for whole games written in Lua.

mod expert;
mod review;
#[cfg(test)]
mod tests;

pub use self::expert::GeneralExpert;
