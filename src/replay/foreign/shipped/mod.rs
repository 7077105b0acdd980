//! Records of the board games that ship with Lianlian. Their Lua scripts judge every move.

mod draughts;
mod game;
mod points;
mod read;
mod table;
#[cfg(test)]
mod tests;
mod write;

pub use self::draughts::squares_of_move;
pub use self::game::{Shipped, shipped_level};
pub use self::points::opens_as_reversi;
pub use self::read::{players, read};
pub use self::table::{Start, illegal, take};
