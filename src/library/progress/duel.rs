//! A finished game against the computer.

use serde::{Deserialize, Serialize};

use crate::model::{Finish, Seat};
use crate::referee::Referee;
use crate::replay::Occupant;
use crate::text::Text;

/// From the player's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DuelResult {
    Won,
    Drawn,
    Lost,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Duel {
    /// The level's name, which a custom game has in no catalog.
    pub name: Text,
    pub strength: u8,
    pub result: DuelResult,
}

impl Duel {
    /// `None` unless the game is over and one person played our own computer. A puzzle is no duel.
    pub(super) fn of(referee: &Referee, players: &[Occupant]) -> Option<Self> {
        let seat = Seat::all(players.len() as u8).find(|seat| players[seat.index()] == Occupant::Human)?;
        let rivals = Seat::all(players.len() as u8).filter(|&other| other != seat);
        let strength_of = |rival: Seat| match players[rival.index()] {
            Occupant::Computer(strength) => Some(strength),
            _ => None,
        };
        // Among several computers it counts as a game against the weakest.
        let strength = rivals.map(strength_of).min()??;
        let (level, state) = (referee.level(), referee.state());
        let outcome = state.outcome.as_ref().filter(|_| !level.is_puzzle())?;
        let result = match outcome.finish_of(state.turn.player_of(seat)) {
            Finish::Won => DuelResult::Won,
            Finish::Drawn => DuelResult::Drawn,
            Finish::Lost => DuelResult::Lost,
        };
        Some(Self { name: level.name.clone(), strength, result })
    }
}
