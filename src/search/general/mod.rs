//! Looks ahead in any game, knowing only how to list its moves and make them.

mod alpha_beta;
mod book;
mod decision;
mod dives;
mod expectimax;
mod explorer;
mod greedy;
mod hunch;
mod judge;
mod learned;
mod limits;
mod listing;
mod method;
mod model;
mod monte_carlo;
mod ranking;
mod solver;
mod suggestions;
mod table;
mod tactics;
mod worths;

pub use self::decision::{Thinker, assess};
pub use self::judge::Reliance;
pub use self::learned::{Learned, Stored, Trainer, Valuer};
pub use self::model::Model;
pub use self::monte_carlo::{Drill, Instincts, random_playout};
pub use self::ranking::Prospect;
pub use self::solver::{Solved, last_solvable, solve};
pub use self::suggestions::{Suggested, follow_suggestions};

/// A playout or a game of a learning course counts as a draw if it is still going after this many moves.
pub const LONGEST_GAME: usize = 400;
