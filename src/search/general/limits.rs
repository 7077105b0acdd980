//! What each strength may do.

use crate::search::Strength;

pub(super) struct Limits {
    pub depth: u32,
    pub playouts: u32,
    /// The share of the budget that its playouts may take, which keeps the strengths apart in a slow game.
    pub share: f32,
    /// How many moves in a hundred are picked at random.
    pub careless: usize,
    pub forms_hunches: bool,
    pub uses_learning: bool,
}

impl Limits {
    pub fn of(strength: Strength) -> Self {
        let (depth, playouts, share, careless) = match strength {
            Strength::Beginner => (1, 20, 0.06, 50),
            Strength::Casual => (2, 100, 0.15, 20),
            Strength::Club => (3, 500, 0.3, 5),
            Strength::Expert => (5, 3000, 0.55, 0),
            Strength::Master => (u32::MAX, u32::MAX, 1.0, 0),
        };
        Self {
            depth,
            playouts,
            share,
            careless,
            forms_hunches: strength >= Strength::Expert,
            uses_learning: strength == Strength::Master,
        }
    }
}
