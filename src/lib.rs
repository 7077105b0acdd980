//! Lianliankan and Gomoku on one deterministic core: a game is a pure function of its scripts, its
//! seed and its timed actions.
//!
//! Load a [`Level`], play a [`Game`], solve it, and write, read and verify its [`Replay`]:
//!
//! ```
//! use std::time::Duration;
//!
//! use lianlian::{Game, Hint, Level, Replay, Solution, Status};
//!
//! let mut game = Game::start(&Level::find("classic", &[])?, 42)?;
//! let Solution::Solvable(matches) = game.solve(Duration::from_secs(10)) else {
//!     unreachable!("every deal can be cleared");
//! };
//! for pair in matches {
//!     game.wait(Duration::from_millis(1500))?;
//!     game.play(pair)?;
//! }
//!
//! let text = game.replay().to_ron();
//! let again = Replay::parse(&text)?.verify()?;
//! assert_eq!((again.status(), again.score()), (Status::Won, 2500));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Each platform leaves some of the shared code unused. What neither uses shows in the desktop's build.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod api;
mod app;
#[cfg(target_family = "wasm")]
mod browser;
mod check;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod content;
mod editor;
mod experts;
mod export;
mod games;
mod host;
mod hosted;
mod level;
mod library;
mod messages;
mod model;
mod outgoing;
mod play;
mod problem;
mod referee;
mod remote;
mod replay;
mod room;
mod rules;
mod scene;
mod script;
mod search;
#[cfg(not(target_family = "wasm"))]
mod server;
mod text;
mod theme;
#[cfg(not(target_family = "wasm"))]
mod window;
mod wire;

/// What the benchmarks need to fit and to test the Gomoku engine. It may change in any release.
#[doc(hidden)]
pub mod training {
    pub use crate::games::gomoku::Rule;
    pub use crate::rules::Rng;
    pub use crate::search::Budget;
    pub use crate::search::gomoku::engine;
}

/// What the benchmark of the gallery needs. It may change in any release.
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use server::gallery::filling::FilledGallery;

pub use api::{Game, Hint, Level, Rejected, Solution};
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub use cli::main;
pub use model::{Action, ButtonId, Cell, Choice, Direction, MoveChoice, Side, Status};
pub use problem::Problem;
pub use replay::Replay;
