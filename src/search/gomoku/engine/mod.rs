//! The engine for five in a row.

mod depth;
pub mod forcing;
pub mod grid;
mod leaf;
pub mod model;
pub mod opening;
mod ordering;
pub mod position;
pub mod root;
mod search;
pub mod shape;
mod table;
mod tactics;
pub mod threat;
