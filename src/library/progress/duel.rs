//! A finished game against the computer.

use serde::{Deserialize, Serialize};

use crate::referee::Referee;
use crate::replay::Player;
use crate::rules::{Seat, Status};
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
    pub(super) fn of(referee: &Referee, players: &[Player; 2]) -> Option<Self> {
        let (strength, seat) = match players {
            [Player::Human, Player::Computer(strength)] => (*strength, Seat::First),
            [Player::Computer(strength), Player::Human] => (*strength, Seat::Second),
            _ => return None,
        };
        let (level, state) = (referee.level(), referee.state());
        if !state.is_over() || level.game.opponent().is_some() && level.start.move_limit.is_some() {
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
