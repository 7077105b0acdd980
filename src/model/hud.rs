//! What a script shows beside the board.

use serde::{Deserialize, Serialize};

use super::Millis;
use crate::text::Text;

const MESSAGE_TIME: Millis = Millis(3000);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hud {
    pub goal: Option<Text>,
    /// Label and value, in the order in which they were first set.
    pub counters: Vec<(Text, Text)>,
    /// In the order in which they were first set.
    pub meters: Vec<Meter>,
    /// The latest message, and when it was given.
    pub message: Option<(Text, Millis)>,
}

impl Hud {
    /// The message that is showing at `now`, and when it will go.
    pub fn message_at(&self, now: Millis) -> Option<(&Text, Millis)> {
        let (message, given) = self.message.as_ref()?;
        Some((message, *given + MESSAGE_TIME)).filter(|&(_, until)| now < until)
    }
}

/// A labelled bar.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Meter {
    pub label: Text,
    /// How full it was when it was set, out of [`Meter::FULL`].
    pub filled: u16,
    pub set_at: Millis,
    /// If it drains by itself, when it is empty.
    pub empty_at: Option<Millis>,
}

impl Meter {
    pub const FULL: u16 = 1000;

    /// How full it is at `now` on the game's clock, from 0 to 1.
    pub fn share(&self, now: Millis) -> f32 {
        let left = |empty_at: Millis| (empty_at - now).0 as f32 / (empty_at - self.set_at).0.max(1) as f32;
        f32::from(self.filled) / f32::from(Self::FULL) * self.empty_at.map_or(1.0, left).min(1.0)
    }
}
