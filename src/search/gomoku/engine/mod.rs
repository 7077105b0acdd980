//! The engine for five in a row: an alpha-beta search with a small learned evaluation.
//!
//! - **Patterns.** Each empty point holds one of 16 shapes for each colour and direction, looked up from the
//!   five cells on either side. The tables are derived from the rule at start-up.
//! - **Evaluation.** Each point's four shapes select a vector of 16 numbers. The vectors are summed for each
//!   colour, and the two sums feed a layer of 16 hidden units.
//! - **Move order.** Each move gets a learned prior, from both colours' shapes at its point and its distance
//!   from the last two moves. The history, killer and counter-move heuristics refine that order.
//! - **Search.** It is a principal variation search with iterative deepening, aspiration windows and a
//!   transposition table. Moves are reduced and pruned by their prior. Blocks cost no depth, and threes and
//!   fours cost half. Against a three or a coming four-three, only real defences are tried.
//! - **Forced wins.** The leaves have a quick search for a win by fours, and the root a complete one. An exact
//!   search by threes and fours finds the shortest win under a move limit, and the longest defence.
//!
//! The 4,700 numbers in `weights.txt` serve every rule. They were fitted to the engine's own games of 15×15
//! freestyle, in four rounds of the benchmark `gomoku_selfplay`. Each round starts from the weights that are
//! built in. The last used 11,000 games, at 1,500 to 2,000 positions a move.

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
