//! What the dealer gave scripts that called `game:deal` or `game:shuffle`. A replay stores this, so
//! that it still plays once the dealer has changed.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Board, Digest, Game, Rng, State, rows};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ScriptDeal {
    Board(#[serde(with = "rows")] Board),
    /// A shuffle, as [`Board::permuted`] takes it.
    Order(Vec<u16>),
    /// The dealer found no arrangement that can be cleared.
    Failed,
}

/// Each is filed under a hash of the state and of what the script asked for.
pub type ScriptDeals = BTreeMap<Digest, ScriptDeal>;

/// Clones share one log, so a game that is played again for an undo finds its deals ready.
#[derive(Clone, Default)]
pub struct DealLog {
    seed: u64,
    deals: Rc<RefCell<ScriptDeals>>,
}

impl DealLog {
    /// `known` are used in place of the dealer's own.
    pub fn new(seed: u64, known: ScriptDeals) -> Self {
        Self { seed, deals: Rc::new(RefCell::new(known)) }
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn deals(&self) -> ScriptDeals {
        self.deals.borrow().clone()
    }

    /// A board for the level that `game` and `start` describe, dealt at `state`.
    pub fn deal(&self, game: &dyn Game, start: &State, state: &mut State) -> Option<Board> {
        let asked_for = Digest::of(&State { board: game.outline(start), ..start.clone() }, self.seed)
            .then(&game.kinds(start));
        let made = self.find_or_make(state, asked_for, |_, rng| match game.deal(start, rng) {
            Ok(dealt) => ScriptDeal::Board(Board::empty(1, 1).dealt_as(&dealt.board)),
            Err(_) => ScriptDeal::Failed,
        });
        match made {
            ScriptDeal::Board(board) if game.could_deal(start, &board) => {
                Some(state.board.followed_by(&board))
            }
            _ => None,
        }
    }

    /// The board of `state`, shuffled.
    pub fn shuffle(&self, game: &dyn Game, state: &mut State) -> Option<Board> {
        let asked_for = Digest::of(state, self.seed);
        let made = self.find_or_make(state, asked_for, |state, rng| match game.shuffle(state, rng) {
            Ok(shuffled) => ScriptDeal::Order(shuffled.order),
            Err(_) => ScriptDeal::Failed,
        });
        match made {
            ScriptDeal::Order(order) => state.board.permuted(&order),
            _ => None,
        }
    }

    fn find_or_make(
        &self,
        state: &mut State,
        asked_for: Digest,
        make: impl FnOnce(&State, &mut Rng) -> ScriptDeal,
    ) -> ScriptDeal {
        let round = state.script_deals;
        state.script_deals = round.wrapping_add(1);
        let key = Digest::of(state, self.seed).and(asked_for).then(&round.to_le_bytes());
        let mut deals = self.deals.borrow_mut();
        deals.entry(key).or_insert_with(|| make(state, &mut Rng::for_script_deal(self.seed, round))).clone()
    }
}
