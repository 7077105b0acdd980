//! Which tiles each player sees. Views and the computer both go by this.

use super::{Level, State};
use crate::level::Api;
use crate::model::{Audience, Cell, Player};

impl State {
    /// Whether `player` sees the kind of the tile on `cell`. An empty cell hides nothing.
    pub fn sees(&self, player: Player, cell: Cell) -> bool {
        self.board.tile(cell).is_none_or(|tile| !tile.is_covered())
            && self.board.audience(cell).includes(player.into())
    }

    /// Whether it holds anything that a spectator cannot see, apart from the luck that is to come.
    pub fn hides_something(&self) -> bool {
        self.own.has_secrets()
            || self
                .board
                .tiles()
                .any(|(cell, tile)| tile.is_covered() || self.board.audience(cell) != Audience::All)
    }
}

impl Level {
    /// Whether the players of this game, as it stands at `state`, must not learn all that the others do.
    pub fn keeps_secrets(&self, state: &State) -> bool {
        self.api >= Api::V3 && !self.traits.is_solo() && (self.traits.has_secrets || state.hides_something())
    }
}
