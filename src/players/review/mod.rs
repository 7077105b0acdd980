//! Finding the moves that threw a game away.

pub mod gomoku;
pub mod link;
