//! A finished game against the computer.

use serde::{Deserialize, Serialize};

use crate::model::{Seat, Status};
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
    pub(super) fn of(referee: &Referee, players: &[Occupant; 2]) -> Option<Self> {
        let (strength, seat) = match players {
            [Occupant::Human, Occupant::Computer(strength)] => (*strength, Seat::FIRST),
            [Occupant::Computer(strength), Occupant::Human] => (*strength, Seat::SECOND),
            _ => return None,
        };
        let (level, state) = (referee.level(), referee.state());
        if !state.is_over() || level.is_puzzle() {
            return None;
        }
        let result = if state.status() == Status::Drawn {
            DuelResult::Drawn
        } else if state.winning_seat() == Some(seat) {
            DuelResult::Won
        } else {
            DuelResult::Lost
        };
        Some(Self { name: level.name.clone(), strength, result })
    }
}
