//! Which tiles each player sees. Views and the computer both go by this.

use super::{Level, State};
use crate::level::Api;
use crate::model::{Audience, Cell, Player, Square, Tile};

impl State {
    /// Whether `player` sees the kind of the tile on `cell`. An empty cell hides nothing.
    pub fn sees(&self, player: Player, cell: Cell) -> bool {
        self.board.tile(cell).is_none_or(|tile| !tile.is_covered())
            && self.board.audience(cell).includes(player.into())
    }

    /// Whether it holds anything that a spectator cannot see, apart from the luck that is to come.
    pub fn hides_something(&self) -> bool {
        let board = &self.board;
        let is_marked = |tile: &Tile| tile.is_covered() || tile.marks().audience.is_some();
        // Every view asks this, and most boards need no look at where their tiles lie.
        let may_hide = board.topology().zones().next().is_some()
            || board.all_squares().iter().filter_map(Square::tile).any(is_marked);
        let is_hidden =
            |(cell, tile): (Cell, &Tile)| tile.is_covered() || board.audience(cell) != Audience::All;
        self.own.has_secrets() || may_hide && board.tiles().any(is_hidden)
    }
}

impl Level {
    /// Whether the players of this game, as it stands at `state`, must not learn all that the others do.
    pub fn keeps_secrets(&self, state: &State) -> bool {
        self.api >= Api::V3 && !self.traits.is_solo() && (self.traits.has_secrets || state.hides_something())
    }
}
