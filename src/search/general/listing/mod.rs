//! Lists the moves in the games that the computer plays by itself, without the script where it can.

mod forecast;
mod look;

use self::forecast::Forecast;
pub(super) use self::forecast::apart;
pub(super) use self::look::Look;
use super::book::{MoveBook, MoveId};
use super::explorer::{Explorer, Halt};
use crate::rules::State;

/// The first games take no shortcut, and nor does one in so many of the rest. They show which shortcuts the
/// rules allow.
const FIRST_CAREFUL: u32 = 2;
const CAREFUL_EVERY: u32 = 48;
/// A forecast that is still not trusted after this many games learns only from the careful ones.
const SCHOOLING: u32 = 1000;

/// What the forecast does in one game.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Part {
    #[default]
    Learns,
    Lists,
    Rests,
}

#[derive(Default)]
pub(super) struct Lister {
    games: u32,
    forecast: Forecast,
    part: Part,
    /// Of the position that was listed last.
    pub look: Look,
    pub legal: Vec<MoveId>,
}

impl Lister {
    /// Whether the next game takes no shortcut.
    pub fn is_careful(&self) -> bool {
        self.games < FIRST_CAREFUL || self.games.is_multiple_of(CAREFUL_EVERY)
    }

    #[cfg(test)]
    pub fn trusts_forecast(&self) -> bool {
        self.forecast.is_trusted()
    }

    /// From now on it always asks the script.
    pub fn abandon_forecast(&mut self) {
        self.forecast.abandon();
    }

    pub fn begin_game(&mut self) {
        self.part = match (self.is_careful(), self.forecast.is_trusted()) {
            (true, _) => Part::Learns,
            (false, true) => Part::Lists,
            (false, false) if self.games < SCHOOLING => Part::Learns,
            (false, false) => Part::Rests,
        };
    }

    /// Passes on how the game `ended`, or `None` if a forecast may have spoilt it.
    pub fn end_game<T>(
        &mut self,
        explorer: &mut Explorer,
        ended: Result<T, Halt>,
    ) -> Result<Option<T>, Halt> {
        self.games += 1;
        match ended {
            // The fault may come from a move that was not legal.
            Err(Halt::Fault(_)) if self.part == Part::Lists => {
                self.abandon_forecast();
                explorer.model.recover();
                Ok(None)
            }
            ended => ended.map(Some),
        }
    }

    /// Fills `look` and `legal`. `is_listed` is whether `state` has its moves already. A player who is stuck may
    /// pass meanwhile, or the game may end.
    #[inline]
    pub fn list(
        &mut self,
        explorer: &mut Explorer,
        state: &mut State,
        is_listed: bool,
        book: &mut MoveBook,
    ) -> Result<(), Halt> {
        self.legal.clear();
        self.look.read(&state.board);
        if self.part == Part::Lists && !is_listed && state.question().is_none() {
            self.forecast.list(&self.look, state.player(), &mut self.legal);
        }
        if self.legal.is_empty() { self.ask_script(explorer, state, is_listed, book) } else { Ok(()) }
    }

    fn ask_script(
        &mut self,
        explorer: &mut Explorer,
        state: &mut State,
        is_listed: bool,
        book: &mut MoveBook,
    ) -> Result<(), Halt> {
        let teaches = self.part == Part::Learns;
        let (player, before) = (state.player(), teaches.then(|| state.board.clone()));
        let was_stuck = !is_listed && explorer.list(state)?;
        if let Some(before) = before.filter(|_| was_stuck || state.is_over()) {
            self.forecast.learn(&before, &self.look, player, &[], book);
        }
        if was_stuck {
            self.look.read(&state.board);
        }
        self.legal.extend(explorer.model.moves(state).iter().map(|&action| book.id_of(state, action)));
        if teaches && !state.is_over() && state.question().is_none() {
            self.forecast.learn(&state.board, &self.look, state.player(), &self.legal, book);
        }
        Ok(())
    }
}
