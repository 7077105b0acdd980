//! Plays a game on to its end, quickly, and a little better each time.

use super::book::{MoveBook, MoveId};
use super::finishes::Finishes;
use super::forecast::Forecast;
use super::look::Look;
use super::picker::Picker;
use super::records::Line;
use crate::problem::Problem;
use crate::rules::{Rng, State};
use crate::search::general::explorer::{Explorer, Halt};
use crate::search::general::model::Model;
use crate::search::general::worths::Worths;

/// A playout that is still going after this many moves counts as a draw.
const MAX_MOVES: usize = 400;
/// The first playouts take no shortcut, and nor does one in so many of the rest. They show which
/// shortcuts the game allows.
const FIRST_CAREFUL: u32 = 2;
const CAREFUL_EVERY: u32 = 48;
/// A forecast that is still not trusted after this many playouts learns only from the careful ones.
const SCHOOLING: u32 = 1000;

#[derive(Default)]
pub(super) struct Playouts {
    played: u32,
    pub picker: Picker,
    forecast: Forecast,
    finishes: Finishes,
    look: Look,
    legal: Vec<MoveId>,
}

/// Where a playout begins.
pub(super) struct Start<'a> {
    pub state: State,
    /// Whether its moves have been listed.
    pub is_listed: bool,
    /// The root of the search, if nothing in it is secret.
    pub open_root: Option<&'a State>,
}

impl Playouts {
    /// Whether the next one takes no shortcut.
    pub fn is_careful(&self) -> bool {
        self.played < FIRST_CAREFUL || self.played.is_multiple_of(CAREFUL_EVERY)
    }

    /// Whether it trusts its forecast, and how many finishes it has found.
    #[cfg(test)]
    pub fn shortcuts(&self) -> (bool, usize) {
        (self.forecast.is_trusted(), self.finishes.count())
    }

    /// Adds its moves to `line`. Returns `None` if a shortcut spoilt it.
    pub fn play_out(
        &mut self,
        explorer: &mut Explorer,
        start: Start,
        book: &mut MoveBook,
        line: &mut Line,
    ) -> Result<Option<Worths>, Halt> {
        let forecasts = !self.is_careful() && self.forecast.is_trusted();
        explorer.model.play_in_place(!self.is_careful());
        let ended = self.play_on(explorer, start, forecasts, book, line);
        self.played += 1;
        match ended {
            // The fault may come from a move that was not legal.
            Err(Halt::Fault(_)) if forecasts => {
                self.forecast.abandon();
                explorer.model.recover();
                Ok(None)
            }
            ended => ended.map(Some),
        }
    }

    fn play_on(
        &mut self,
        explorer: &mut Explorer,
        Start { mut state, mut is_listed, open_root }: Start,
        forecasts: bool,
        book: &mut MoveBook,
        line: &mut Line,
    ) -> Result<Worths, Halt> {
        let teaches = self.is_careful() || !forecasts && self.played < SCHOOLING;
        for step in 0..MAX_MOVES {
            self.legal.clear();
            if state.is_over() {
                break;
            }
            self.look.read(&state.board);
            if forecasts && !is_listed && state.question().is_none() {
                self.forecast.list(&self.look, state.player(), &mut self.legal);
            }
            if self.legal.is_empty() {
                self.ask_for_moves(explorer, &mut state, is_listed, teaches, book)?;
            }
            if step == 0 {
                self.finishes.begin_playout(&self.look);
            }
            let urgent =
                open_root.and_then(|_| self.finishes.advise(&self.look, state.player(), &self.legal, book));
            let last = line.moves.last().copied();
            let drawn = || self.picker.pick((&state, &self.look), &self.legal, last, book, explorer.rng);
            let Some(id) = urgent.or_else(drawn) else { break };
            line.moves.push(id);
            explorer.glance(&mut state, book.get(id).action)?;
            is_listed = false;
            if let Some(root) = open_root {
                self.finishes.note_move(explorer, (id, book), &state, root)?;
            }
        }
        Ok(Worths::of_playout(&state))
    }

    /// Has the script fill `legal`. A player who is stuck may pass meanwhile, or the game may end.
    fn ask_for_moves(
        &mut self,
        explorer: &mut Explorer,
        state: &mut State,
        is_listed: bool,
        teaches: bool,
        book: &mut MoveBook,
    ) -> Result<(), Halt> {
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

/// How a game ends that is played on from `state` with every legal move as likely as any other.
pub fn random_playout(model: &mut dyn Model, state: &State, rng: &mut Rng) -> Result<State, Problem> {
    const LONGEST: usize = 10_000;
    let mut state = model.imagine(state, rng)?;
    for _ in 0..LONGEST {
        let moves = model.moves(&state);
        let Some(&action) = moves.get(rng.below(moves.len())) else { break };
        model.play(&mut state, action)?;
    }
    Ok(state)
}
