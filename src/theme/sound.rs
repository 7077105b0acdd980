//! The game's own sound effects, each of which a theme can replace.

use super::audio::Samples;
use super::render::Theme;
use super::synth;
use crate::rules::Event;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sound {
    Select,
    Match,
    Refuse,
    Shuffle,
    Hint,
    Undo,
    Place,
    Win,
    Lose,
    Click,
    Tick,
}

impl Sound {
    pub fn of(event: &Event) -> Self {
        match event {
            Event::Matched { .. } => Self::Match,
            Event::Placed(_) => Self::Place,
            Event::Shuffled => Self::Shuffle,
            Event::Hinted(_) => Self::Hint,
            Event::Undone => Self::Undo,
            Event::Moved(..) | Event::Went(_) | Event::Step(_) => Self::Place,
            Event::Dealt => Self::Shuffle,
            Event::Pressed(..) | Event::Answered(_) | Event::Effect(_) => Self::Click,
        }
    }

    /// What a theme calls it.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn samples(self, theme: &Theme) -> Samples {
        theme.sound(&self.name()).unwrap_or_else(|| synth::synthesise(self)).into()
    }
}
