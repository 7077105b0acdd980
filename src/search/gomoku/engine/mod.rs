//! The engine for five in a row. It needs nothing from the rest of the crate but the budget and
//! the names of the rules and colours, so the benches can build it alone.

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
