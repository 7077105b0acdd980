//! A state as a search sees it.

use std::hash::{Hash, Hasher};

use fnv::FnvHasher;

use super::ScriptedState;
use super::game::ScriptedGame;
use crate::model::{Allowance, Cell, Square, Tile};
use crate::rules::{Gravity, Rng, State};

impl ScriptedGame {
    /// A hash of all that decides how the game can go on, apart from its luck.
    pub fn position_key(&self, state: &State) -> u64 {
        let mut hash = FnvHasher::default();
        for square in state.board.all_squares() {
            hash.write_i8(square.code());
            let Some(tile) = square.tile() else { continue };
            if self.reads_tile_ids {
                hash.write_u32(tile.id);
            }
            let marks = tile.marks();
            for (tag, mark) in [(0x81, &marks.lock), (0x82, &marks.cover), (0x83, &marks.badge)] {
                if let Some(mark) = mark {
                    (tag, &**mark).hash(&mut hash);
                }
            }
        }
        if self.reads_tile_ids {
            hash.write_u32(state.board.next_id());
        }
        for (cell, floor) in state.board.floors() {
            (cell, &**floor).hash(&mut hash);
        }
        for button in state.buttons.iter() {
            button.uses.hash(&mut hash);
        }
        for question in state.questions.iter() {
            (question.text.english(), &question.id, question.asker, question.choices.len()).hash(&mut hash);
        }
        if let Gravity::Passes(_) = state.gravity {
            for pass in state.gravity.passes() {
                hash.write(&pass.hashed_bytes());
            }
        }
        for left in Allowance::NAMED.iter().filter_map(|&(_, allowance)| state.allowances.left(allowance)) {
            hash.write_u32(left);
        }
        ScriptedState::of(state).vars.write(&mut hash);
        (state.player(), state.score, state.target_score, state.move_limit, state.gravity.name())
            .hash(&mut hash);
        self.reads_move_count.then_some(state.moves).hash(&mut hash);
        hash.finish()
    }

    /// Whether the state holds something that the player cannot see.
    pub fn has_secrets(&self, state: &State) -> bool {
        state.own.has_secrets() || state.board.tiles().any(|(_, tile)| tile.is_covered())
    }

    /// The state with a new generator, no `vars.hidden`, and the covered tiles' kinds dealt out anew.
    pub fn without_secrets(&self, state: &State, rng: &mut Rng) -> State {
        let mut state = State { rng: Rng::for_hooks(rng.next_u64()), ..state.clone() };
        if state.own.has_secrets() {
            forget_hidden(&mut state);
        }
        let covered = state.board.tiles().filter(|(_, tile)| tile.is_covered());
        let (cells, mut kinds): (Vec<Cell>, Vec<u8>) = covered.map(|(cell, tile)| (cell, tile.kind)).unzip();
        // Sorted first, so that the result does not depend on where the kinds really are.
        kinds.sort_unstable();
        rng.shuffle(&mut kinds);
        for (cell, kind) in cells.into_iter().zip(kinds) {
            if let Some(tile) = state.board.tile_mut(cell) {
                tile.kind = kind;
            }
        }
        // Scripts cannot read faces, and a board without them is much quicker to copy.
        for cell in state.board.cells() {
            if matches!(state.board.get(cell), Some(Square::Tile(tile)) if tile.marks().face.is_some())
                && let Some(tile) = state.board.tile_mut(cell)
            {
                tile.remove_face();
            }
        }
        state
    }
}

/// All that the players can see of a state. It is for comparing, and cannot be played on.
pub fn in_plain_sight(state: &State) -> State {
    let mut seen = State { rng: Rng::for_hooks(0), last_judged: None, ..state.clone() };
    forget_hidden(&mut seen);
    for (cell, _) in state.board.tiles().filter(|(_, tile)| tile.is_covered()) {
        if let Some(tile) = seen.board.tile_mut(cell) {
            tile.set_kind(Tile::UNSEEN);
        }
    }
    seen
}

fn forget_hidden(state: &mut State) {
    ScriptedState::change(state, |own| own.vars = own.vars.without_hidden());
}
