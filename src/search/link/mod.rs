//! An exact solver for the link game. It knows the rules alone: no locks and no hooks.

mod order;
mod pairing;
mod richest;
mod solver;
#[cfg(test)]
mod tests;

pub use self::richest::richest_line;
pub use self::solver::{last_chance, solve, solve_for};
