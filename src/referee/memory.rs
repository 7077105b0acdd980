//! What a player knows of the tiles that have gone out of sight.

use std::collections::BTreeMap;

use super::Referee;
use crate::model::{Action, Board, Cell, Player, Tile};
use crate::rules::{State, Witness};

impl Referee {
    /// In a whole game, the kinds that `player` last saw of tiles that are now unseen. It goes by what that
    /// player was shown, so it is wrong about a tile that was changed in secret. Within a hand, it knows that a
    /// card is there and not where.
    pub fn remembered(&self, player: Player) -> Vec<(Cell, u8)> {
        let mut known = BTreeMap::new();
        let afters = self.earlier_states().skip(1).chain([self.state()]);
        for ((before, action), after) in self.earlier_states().zip(self.standing_moves()).zip(afters) {
            // Any draw may have been a shuffle.
            known = if before.rng == after.rng {
                follow(known, before, action, after, player)
            } else {
                BTreeMap::new()
            };
        }
        known.into_iter().collect()
    }
}

fn follow(
    mut known: BTreeMap<Cell, u8>,
    before: &State,
    action: Action,
    after: &State,
    player: Player,
) -> BTreeMap<Cell, u8> {
    let (was, is) = (before.board.seen_by(player.into()), after.board.seen_by(player.into()));
    known.extend(
        was.tiles().filter(|(_, tile)| tile.kind != Tile::UNSEEN).map(|(cell, tile)| (cell, tile.kind)),
    );
    if let Some(Action::Move(from, to)) =
        Witness::new(&before.board, &after.board, player.into()).told(action)
    {
        let is_plain_which = was.topology().zone_at(from).is_none() || before.sees(player, from);
        let moved = known.remove(&from).filter(|_| is_plain_which);
        known.remove(&to);
        known.extend(moved.map(|kind| (to, kind)));
    }
    // Of a zone that has lost a tile, there is no telling which.
    let size = |board: &Board, cell| board.topology().zone_at(cell).map(|_| board.pile(cell).len());
    known.retain(|&cell, _| {
        is.tile(cell).is_some_and(|tile| tile.kind == Tile::UNSEEN) && size(&is, cell) >= size(&was, cell)
    });
    known
}
