//! What one hint leaves for the next.

use serde::{Deserialize, Serialize};

use crate::model::Action;
use crate::referee::Referee;

/// The last way to win that was found. The player may have left it, so it is checked before each use.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Memory {
    /// Pairs of tiles by their ids, in order of play. Ids outlast gravity and moves out of order.
    pub pairs: Vec<(u32, u32)>,
    /// Every move of the game, from its start.
    game: Vec<Action>,
    /// Whether that game was won.
    pub is_proved: bool,
    /// The budget did not reach the end of even one game, so another search would do no better.
    pub is_cut_short: bool,
}

impl Memory {
    /// Remembers a way to go on from the game as it stands.
    pub fn remember(&mut self, referee: &Referee, line: &[Action], is_proved: bool) {
        self.game = referee.standing_moves().chain(line.iter().copied()).map(Action::normalised).collect();
        self.is_proved = is_proved;
    }

    /// The moves that are still to come. There are none if the player has left the line.
    pub fn rest(&self, referee: &Referee) -> &[Action] {
        let played: Vec<_> = referee.standing_moves().map(Action::normalised).collect();
        self.game.strip_prefix(&played[..]).unwrap_or_default()
    }
}
