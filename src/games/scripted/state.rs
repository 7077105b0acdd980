//! What only a whole game keeps.

use std::sync::{Arc, LazyLock};

use fnv::FnvHasher;

use super::traces::note_entries;
use super::vars::Vars;
use crate::model::{Action, Player};
use crate::rules::{OwnState, State, TraceName};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScriptedState {
    /// The scripts' `game.vars`.
    pub vars: Vars,
    /// What `moves` returned for this position.
    pub listed_moves: Arc<[Action]>,
    /// Set while a move is being made, if a script has said who makes the next one.
    pub next_mover: Option<Player>,
    /// How often the same player has moved again in this turn.
    pub(super) extra_moves: u32,
}

impl ScriptedState {
    /// In any other game it is empty.
    pub fn of(state: &State) -> &Self {
        static EMPTY: LazyLock<ScriptedState> = LazyLock::new(ScriptedState::default);
        state.own.get::<Self>().unwrap_or_else(|| &EMPTY)
    }

    /// In any other game this does nothing.
    pub fn change(state: &mut State, change: impl FnOnce(&mut Self)) {
        if let Some(own) = state.own.get_mut() {
            change(own);
        }
    }

    /// Hands the move to the next player. A lone player keeps it.
    pub fn pass(state: &mut State) {
        Self::pass_to(state, state.turn.next_player());
    }

    /// As [`ScriptedState::pass`], to a certain player.
    pub fn pass_to(state: &mut State, player: Player) {
        if !state.turn.is_solo() {
            state.turn.pass_to(player, state.now);
            if Self::of(state).extra_moves > 0 {
                Self::change(state, |own| own.extra_moves = 0);
            }
        }
    }
}

impl OwnState for ScriptedState {
    fn write_hash(&self, hash: &mut FnvHasher) {
        self.vars.write(hash);
    }

    fn note_traces(&self, note: &mut dyn FnMut(u64, f32)) {
        if let Some(entries) = self.vars.of(0) {
            note_entries(TraceName::of("vars"), entries, note);
        }
    }

    fn has_secrets(&self) -> bool {
        self.vars.has_hidden()
    }

    fn size(&self) -> usize {
        self.vars.size()
    }
}
