//! What the dealer gave scripts that called `game:deal` or `game:shuffle`. A replay stores this, so
//! that it still plays once the dealer has changed.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Digest, Rng, State};
use crate::model::Board;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ScriptDeal {
    Board(#[serde(with = "crate::model::rows")] Board),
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
    /// What new deals are drawn from. It is the seed, unless [`DealLog::drawing_from`] gave another.
    stream: u64,
    deals: Rc<RefCell<ScriptDeals>>,
}

impl DealLog {
    /// `known` are used in place of the dealer's own.
    pub fn new(seed: u64, known: ScriptDeals) -> Self {
        Self { seed, stream: seed, deals: Rc::new(RefCell::new(known)) }
    }

    /// The same log, for a deal that must follow from the state alone, as all of a whole game does.
    pub fn drawing_from(&self, rng: &mut Rng) -> Self {
        Self { stream: rng.next_u64(), ..self.clone() }
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn deals(&self) -> ScriptDeals {
        self.deals.borrow().clone()
    }

    pub(super) fn find_or_make(
        &self,
        state: &mut State,
        asked_for: Digest,
        make: impl FnOnce(&State, &mut Rng) -> ScriptDeal,
    ) -> ScriptDeal {
        let round = state.script_deals;
        state.script_deals = round.wrapping_add(1);
        let key = Digest::of(state, self.seed).and(asked_for).then(&round.to_le_bytes());
        let mut deals = self.deals.borrow_mut();
        deals.entry(key).or_insert_with(|| make(state, &mut Rng::for_script_deal(self.stream, round))).clone()
    }
}
