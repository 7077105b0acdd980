//! Whatever chooses or judges a move: hints, the computer, the bot, outside engines and review.

pub mod bot;
pub mod duel;
pub mod hints;
pub mod opponent;
pub mod pbrain;
pub mod review;
