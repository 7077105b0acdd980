use std::path::PathBuf;

use crate::replay::Player;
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
    pub fn of_level(level: &Level) -> [Option<Self>; 2] {
        [None, level.game.opponent().and_then(Self::own)]
    }

    /// As a replay names them.
    pub fn players(brains: &[Option<Self>; 2]) -> [Player; 2] {
        brains.each_ref().map(|brain| match brain {
            None => Player::Human,
            Some(Self::Own(strength)) => Player::Computer(strength.number()),
            Some(Self::Program(path)) => {
                Player::Named(path.file_stem().unwrap_or_default().to_string_lossy().into())
            }
        })
    }
}
