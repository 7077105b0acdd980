//! The list of games. It is the only place where the shared rules name a particular game.

use super::{GameSpec, gomoku, link, scripted};

/// The first is the default.
pub const GAMES: [&GameSpec; 3] = [&link::SPEC, &gomoku::SPEC, &scripted::SPEC];
