//! The game's own sound effects, each of which a theme can replace.

use crate::model::Event;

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
    Slide,
    Star,
    Coin,
    Crack,
    Explode,
}

impl Sound {
    pub const ALL: [Self; 16] = {
        use Sound::*;
        [
            Select, Match, Refuse, Shuffle, Hint, Undo, Place, Win, Lose, Click, Tick, Slide, Star, Coin,
            Crack, Explode,
        ]
    };

    /// What an event sounds like, apart from any sound that a script plays for it.
    pub fn of(event: &Event) -> Option<Self> {
        Some(match event {
            Event::Matched { .. } => Self::Match,
            Event::Placed(_) | Event::Moved(..) | Event::Pressed(_, Some(_)) => Self::Place,
            Event::Went(_) | Event::Rolled(_) => Self::Slide,
            Event::Shuffled | Event::Dealt => Self::Shuffle,
            Event::Hinted(_) => Self::Hint,
            Event::Undone => Self::Undo,
            Event::Pressed(_, None)
            | Event::Answered(_)
            | Event::Chose(_)
            | Event::WentOut(_)
            | Event::Step(_)
            | Event::WinBonus(_)
            | Event::Attacked(_)
            | Event::Suffered(_)
            | Event::Effect(_) => return None,
        })
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|sound| sound.name() == name)
    }

    /// What a theme calls it.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}
