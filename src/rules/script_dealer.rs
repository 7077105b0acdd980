//! Deals and shuffles for scripts, by the game's own dealer unless the log already has them.

use super::deal_log::ScriptDeal;
use super::{DealLog, Dealer, Digest, State};
use crate::model::Board;

impl DealLog {
    /// A board for the level that `dealer` and `start` describe, dealt at `state`.
    pub fn deal(&self, dealer: &dyn Dealer, start: &State, state: &mut State) -> Option<Board> {
        let asked_for = Digest::of(&State { board: dealer.outline(start), ..start.clone() }, self.seed())
            .then(&dealer.kinds(start));
        let made = self.find_or_make(state, asked_for, |_, rng| match dealer.deal(start, rng) {
            Ok(dealt) => ScriptDeal::Board(Board::empty(1, 1).dealt_as(&dealt.board)),
            Err(_) => ScriptDeal::Failed,
        });
        match made {
            ScriptDeal::Board(board) if dealer.could_deal(start, &board) => {
                Some(state.board.followed_by(&board))
            }
            _ => None,
        }
    }

    /// The board of `state`, shuffled.
    pub fn shuffle(&self, dealer: &dyn Dealer, state: &mut State) -> Option<Board> {
        let asked_for = Digest::of(state, self.seed());
        let made = self.find_or_make(state, asked_for, |state, rng| match dealer.shuffle(state, rng) {
            Ok(shuffled) => ScriptDeal::Order(shuffled.order),
            Err(_) => ScriptDeal::Failed,
        });
        match made {
            ScriptDeal::Order(order) => state.board.permuted(&order),
            _ => None,
        }
    }
}
