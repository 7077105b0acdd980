//! Plays a game on to its end, quickly, and a little better each time.

use super::finishes::Finishes;
use super::picker::Picker;
use super::records::Line;
use crate::problem::Problem;
use crate::rules::{Rng, State};
use crate::search::general::LONGEST_GAME;
use crate::search::general::book::MoveBook;
use crate::search::general::explorer::{Explorer, Halt};
use crate::search::general::listing::Lister;
use crate::search::general::model::Model;
use crate::search::general::worths::Worths;

#[derive(Default)]
pub(super) struct Playouts {
    pub picker: Picker,
    lister: Lister,
    finishes: Finishes,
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
        self.lister.is_careful()
    }

    /// Whether it trusts its forecast, and how many finishes it has found.
    #[cfg(test)]
    pub fn shortcuts(&self) -> (bool, usize) {
        (self.lister.trusts_forecast(), self.finishes.count())
    }

    /// Adds its moves to `line`. Returns `None` if a shortcut spoilt it.
    pub fn play_out(
        &mut self,
        explorer: &mut Explorer,
        start: Start,
        book: &mut MoveBook,
        line: &mut Line,
    ) -> Result<Option<Worths>, Halt> {
        explorer.model.play_in_place(!self.is_careful());
        self.lister.begin_game();
        let ended = self.play_on(explorer, start, book, line);
        self.lister.end_game(explorer, ended)
    }

    fn play_on(
        &mut self,
        explorer: &mut Explorer,
        Start { mut state, mut is_listed, open_root }: Start,
        book: &mut MoveBook,
        line: &mut Line,
    ) -> Result<Worths, Halt> {
        for step in 0..LONGEST_GAME {
            if state.is_over() {
                break;
            }
            self.lister.list(explorer, &mut state, is_listed, book)?;
            let Lister { look, legal, .. } = &self.lister;
            if step == 0 {
                self.finishes.begin_playout(look);
            }
            let urgent = open_root.and_then(|_| self.finishes.advise(look, state.player(), legal, book));
            let last = line.moves.last().copied();
            let drawn = || self.picker.pick((&state, look), legal, last, book, explorer.rng);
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
