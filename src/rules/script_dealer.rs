//! Deals and shuffles for scripts, by the game's own dealer unless the log already has them.

use super::deal_log::ScriptDeal;
use super::{Board, DealLog, Digest, Game, State};

impl DealLog {
    /// A board for the level that `game` and `start` describe, dealt at `state`.
    pub fn deal(&self, game: &dyn Game, start: &State, state: &mut State) -> Option<Board> {
        let asked_for = Digest::of(&State { board: game.outline(start), ..start.clone() }, self.seed())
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
        let asked_for = Digest::of(state, self.seed());
        let made = self.find_or_make(state, asked_for, |state, rng| match game.shuffle(state, rng) {
            Ok(shuffled) => ScriptDeal::Order(shuffled.order),
            Err(_) => ScriptDeal::Failed,
        });
        match made {
            ScriptDeal::Order(order) => state.board.permuted(&order),
            _ => None,
        }
    }
}
