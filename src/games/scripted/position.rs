//! A state as a search sees it.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use fnv::FnvHasher;

use super::ScriptedState;
use super::game::ScriptedGame;
use super::vars::Vars;
use crate::model::{Action, Allowance, Audience, Cell, Player, Square, Tile};
use crate::rules::{Gravity, Rng, State};

impl ScriptedGame {
    /// A hash of all that decides how the game can go on, apart from its luck.
    pub fn position_key(&self, state: &State) -> u64 {
        self.key(state, &ScriptedState::of(state).vars, |_| true)
    }

    /// As [`ScriptedGame::position_key`], of no more than `player` sees.
    pub fn key_in_sight_of(&self, state: &State, player: Player) -> u64 {
        let mut cells = state.board.topology().addresses();
        let is_seen = |_: &Square| cells.next().is_some_and(|cell| state.sees(player, cell));
        self.key(state, &ScriptedState::of(state).vars.without_hidden(), is_seen)
    }

    /// `is_seen` is asked about each square in turn.
    fn key(&self, state: &State, vars: &Vars, mut is_seen: impl FnMut(&Square) -> bool) -> u64 {
        let mut hash = FnvHasher::default();
        for square in state.board.all_squares() {
            let is_seen = is_seen(square);
            hash.write_i8(if is_seen { square.code() } else { Tile::UNSEEN as i8 });
            let Some(tile) = square.tile() else { continue };
            if self.reads_tile_ids && is_seen {
                hash.write_u32(tile.id);
            }
            let marks = tile.marks();
            for (tag, mark) in [(0x81, &marks.lock), (0x82, &marks.cover), (0x83, &marks.badge)] {
                if let Some(mark) = mark {
                    (tag, &**mark).hash(&mut hash);
                }
            }
            if let Some(Audience::Only(players)) = marks.audience {
                hash.write(&[0x84, players.bits()]);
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
        vars.write(&mut hash);
        (state.player(), state.score, state.target_score, state.move_limit, state.gravity.name())
            .hash(&mut hash);
        if !state.turn.is_solo() {
            (state.scores, state.turn.out().bits()).hash(&mut hash);
        }
        self.reads_move_count.then_some(state.moves).hash(&mut hash);
        hash.finish()
    }
}

/// The moves that a search may try: those that are listed and not forbidden, or the answers to a question.
pub fn legal_moves(state: &State) -> Arc<[Action]> {
    if state.is_over() {
        return Arc::default();
    }
    if let Some(question) = state.question() {
        return (1..=question.choices.len() as u8).map(Action::Answer).collect();
    }
    let listed = &ScriptedState::of(state).listed_moves;
    if state.barred.is_empty() {
        return listed.clone();
    }
    listed.iter().copied().filter(|action| !state.barred.contains_key(action)).collect()
}

/// All that `player` may know of a state. A tile that they cannot see has the kind [`Tile::UNSEEN`].
pub fn seen_by(state: &State, player: Player) -> State {
    let mut seen = in_sight_of(state, player);
    let unseen = seen.board.tiles().filter(|(_, tile)| tile.kind == Tile::UNSEEN);
    // An id tells in what order a script made its tiles, and so what they are.
    let (cells, mut ids): (Vec<Cell>, Vec<u32>) = unseen.map(|(cell, tile)| (cell, tile.id)).unzip();
    ids.sort_unstable();
    for (cell, id) in cells.into_iter().zip(ids) {
        if let Some(tile) = seen.board.tile_mut(cell) {
            tile.id = id;
        }
    }
    // Scripts cannot read faces, and a board without them is much quicker to copy.
    for (cell, _) in state.board.tiles().filter(|(_, tile)| tile.marks().face.is_some()) {
        if let Some(tile) = seen.board.tile_mut(cell) {
            tile.remove_face();
        }
    }
    seen
}

/// As [`seen_by`], but with the faces that are seen. It is for comparing.
pub fn in_sight_of(state: &State, player: Player) -> State {
    let mut seen = State { rng: Rng::for_hooks(0), last_judged: None, ..state.clone() };
    forget_hidden(&mut seen);
    if state.player() != player {
        seen.barred = Arc::default();
        ScriptedState::change(&mut seen, |own| own.listed_moves = Arc::default());
    }
    for (cell, _) in state.board.tiles().filter(|&(cell, _)| !state.sees(player, cell)) {
        if let Some(tile) = seen.board.tile_mut(cell) {
            tile.set_kind(Tile::UNSEEN);
        }
    }
    seen
}

/// Takes `hidden` out of every script's `game.vars`.
pub fn forget_hidden(state: &mut State) {
    if state.own.has_secrets() {
        ScriptedState::change(state, |own| own.vars = own.vars.without_hidden());
    }
}
