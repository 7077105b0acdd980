//! What a room tells a viewer. All of it is plain data that can be sent.

use serde::{Deserialize, Serialize};

use super::view::View;
use crate::experts::Advice;
use crate::level::Presentation;
use crate::model::{Action, Millis, Refusal};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Report {
    /// Another game has taken this one's place.
    Opened(Box<(Presentation, View)>),
    Changed {
        view: Box<View>,
        /// Whether the moves that can be made, or what they lead to, are not as before.
        is_new_position: bool,
    },
    /// The clock has run to here, and nothing else has changed.
    Time(Millis),
    Conditions(Conditions),
    /// A request of this viewer was refused.
    Refused(Refusal),
    /// The answer to this viewer's request for a hint.
    Advised(Advice),
}

/// How a game in real time stands, apart from the game itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Conditions {
    pub is_paused: bool,
    /// Whether the clock is running.
    pub is_running: bool,
    /// Whether time that passes is shown, or counts for anything.
    pub is_timed: bool,
    /// While it is, the clock stands and no other action is taken.
    pub is_undoing: bool,
    pub is_about_to_shuffle: bool,
    /// The move that a hint is showing.
    pub hint: Option<Action>,
    pub is_seeking_hint: bool,
    pub setback: Option<Setback>,
}

/// Why the game can no longer be won as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Setback {
    /// A hint found no way to win. That many undos reach a position that has one.
    Doomed { undos: Option<usize> },
    /// A move has let a puzzle's win slip.
    LostWin,
}
