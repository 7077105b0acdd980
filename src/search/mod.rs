//! Looking ahead. Search never steers a game: what it finds is played as plain actions.

pub mod gomoku;
pub mod link;
