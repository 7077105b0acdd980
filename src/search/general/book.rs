//! Numbers the moves that a search meets, so that whatever it notes about them fits in plain lists.

use rustc_hash::FxHashMap;

use crate::model::{Action, Cell, Player, Tile};
use crate::rules::{State, TraceName};

/// Stands for the same move in any position: who makes it, and which kinds are on its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct MoveId(u32);

impl MoveId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy)]
pub(super) struct KnownMove {
    pub action: Action,
    pub player: Player,
    /// Where the piece comes from and where it goes, among the board's squares.
    pub from: Option<usize>,
    pub to: Option<usize>,
    /// The same for all moves that differ only in where on the board they are made.
    pub manner: u32,
}

#[derive(Default)]
pub(super) struct MoveBook {
    ids: FxHashMap<(u64, u32), MoveId>,
    moves: Vec<KnownMove>,
}

/// The cell that a piece comes from, and the one that it goes to.
pub(super) fn ends(action: Action) -> (Option<Cell>, Option<Cell>) {
    match action.without_choice() {
        Action::Move(from, to) => (Some(from), Some(to)),
        Action::Place(to) | Action::Press(_, Some(to)) => (None, Some(to)),
        _ => (None, None),
    }
}

/// The same on every machine and in every release, since learned files go by it.
fn manner_of(action: Action, player: Player) -> u32 {
    let word = match action.without_choice() {
        Action::Place(_) => String::new(),
        Action::Move(from, to) => {
            format!("{} {}", to.row.wrapping_sub(from.row), to.col.wrapping_sub(from.col))
        }
        Action::Press(id, _) => id.as_str().into(),
        other => other.to_string(),
    };
    let choice = action.choice().map(|choice| choice.as_str().to_owned()).unwrap_or_default();
    TraceName::of(&word).and_bytes(choice.as_bytes()).and(player.number().into()).0 as u32
}

impl MoveBook {
    pub fn id_of(&mut self, state: &State, action: Action) -> MoveId {
        let (player, (from, to)) = (state.player(), ends(action));
        // A player cannot choose by what they do not see, such as the top card of a deck.
        let kind_on = |cell: Option<Cell>| match cell.and_then(|cell| Some((cell, state.board.tile(cell)?))) {
            Some((cell, tile)) if state.sees(player, cell) => tile.kind,
            Some(_) => Tile::UNSEEN,
            None => 0,
        };
        let setting = u32::from_le_bytes([player.number(), kind_on(from), kind_on(to), 0]);
        *self.ids.entry((action.fingerprint(), setting)).or_insert_with(|| {
            let index = |cell: Option<Cell>| state.board.topology().index(cell?);
            self.moves.push(KnownMove {
                action,
                player,
                from: index(from),
                to: index(to),
                manner: manner_of(action, player),
            });
            MoveId(self.moves.len() as u32 - 1)
        })
    }

    pub fn all(&self) -> &[KnownMove] {
        &self.moves
    }

    #[inline]
    pub fn get(&self, id: MoveId) -> &KnownMove {
        &self.moves[id.index()]
    }
}
