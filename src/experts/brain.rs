use std::path::PathBuf;

use crate::model::Seat;
use crate::replay::Occupant;
use crate::rules::Level;
use crate::search::Strength;

/// Who plays for the computer. A program comes only from the player, never from a level or a replay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Brain {
    Own(Strength),
    /// A program that speaks the Gomocup protocol.
    Program(PathBuf),
}

impl Brain {
    pub fn own(strength: u8) -> Option<Self> {
        Strength::numbered(strength).map(Self::Own)
    }

    /// By seat, as a level asks for them; `None` is a person.
    pub fn of_level(level: &Level) -> Vec<Option<Self>> {
        Self::around_one(level.traits.players, Seat::FIRST, level.traits.opponent.and_then(Self::own))
    }

    /// By seat: one person, and `rival` in every other.
    pub fn around_one(players: u8, person: Seat, rival: Option<Self>) -> Vec<Option<Self>> {
        Seat::all(players).map(|seat| rival.clone().filter(|_| seat != person)).collect()
    }

    /// As a replay names them.
    pub fn players(brains: &[Option<Self>]) -> Vec<Occupant> {
        let occupant = |brain: &Option<Self>| match brain {
            None => Occupant::Human,
            Some(Self::Own(strength)) => Occupant::Computer(strength.number()),
            Some(Self::Program(path)) => {
                Occupant::Named(path.file_stem().unwrap_or_default().to_string_lossy().into())
            }
        };
        brains.iter().map(occupant).collect()
    }
}
