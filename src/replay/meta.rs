//! What a replay says about a game that the rules never see.

use serde::{Deserialize, Serialize};

use crate::text::Language;

/// How a replay came to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    Played,
    /// Played on from some point of another replay.
    TakenOver,
    Imported,
    /// Played by the solver.
    Solution,
    /// Played while its level was being edited.
    Scratch,
    /// Played from the start with a deal or scripts out of another replay, as in a race.
    Practice,
    /// Played with help that its actions do not show: the player had seen this deal's secrets, or the
    /// computer made some of the player's moves.
    Assisted,
}

impl Origin {
    pub fn is_assisted(self) -> bool {
        matches!(self, Self::TakenOver | Self::Solution | Self::Assisted)
    }
}

/// Who sat at one seat of a game with several.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Occupant {
    #[default]
    Human,
    /// The built-in opponent, at a strength from 1 to 5.
    Computer(u8),
    /// Only ever shown: never a path, and never run.
    Named(String),
}

const MAX_NAME_CHARS: usize = 64;

impl Occupant {
    /// A player with this name made fit to show, or an unnamed one if nothing is left of it.
    pub fn named(name: &str) -> Self {
        let name: String = name.trim().chars().filter(|c| !c.is_control()).take(MAX_NAME_CHARS).collect();
        if name.is_empty() { Self::Human } else { Self::Named(name) }
    }

    /// Empty for a person with no name.
    pub fn shown(&self, language: Language) -> String {
        match self {
            Self::Human => String::new(),
            Self::Computer(strength) => {
                language.fill("player.computer", &[&language.say(&format!("strength.{strength}"))])
            }
            Self::Named(name) => name.clone(),
        }
    }

    /// By seat, for the panels beside a board. More than two have no room for the computer's strength.
    pub fn captions(all: &[Self], language: Language) -> Vec<String> {
        let caption = |occupant: &Self| match occupant {
            Self::Computer(_) if all.len() > 2 => language.say("versus.computer"),
            other => other.shown(language),
        };
        all.iter().map(caption).collect()
    }

    /// The nearest player that a replay may hold.
    pub(super) fn tidied(&self) -> Self {
        match self {
            Self::Human => Self::Human,
            Self::Computer(strength) => Self::Computer((*strength).clamp(1, 5)),
            Self::Named(name) => Self::named(name),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Meta {
    /// When the game began, in Unix seconds.
    pub date: i64,
    pub origin: Origin,
    /// By seat. A seat that is left out is a person's, and a game for one keeps none.
    pub players: Vec<Occupant>,
}

impl Meta {
    /// For a game that begins now, with no computer in it.
    pub fn now(origin: Origin) -> Self {
        Self { date: crate::host::now().as_second(), origin, players: vec![Occupant::Human; 2] }
    }
}
