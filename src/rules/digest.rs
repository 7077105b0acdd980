//! The state hash that replays store. What goes into it is part of the replay format: a later
//! field may be added only in a way that leaves every existing game's hash as it is.

use std::fmt;
use std::hash::Hasher;

use fnv::FnvHasher;
use serde::{Deserialize, Serialize};

use super::{Gravity, State};
use crate::model::{Allowance, Audience, Face, Mark, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Digest(u32);

impl Digest {
    /// 64-bit FNV-1a, folded in half, of little-endian fields.
    pub fn of(state: &State, seed: u64) -> Self {
        let mut hash = FnvHasher::default();
        let mut number = |value: Option<i64>| hash.write(&value.unwrap_or(i64::MIN).to_le_bytes());
        number(Some(seed as i64));
        number(Some(state.now.0.into()));
        number(Some(state.score));
        number(state.target_score);
        number(state.time_limit.map(|limit| limit.0.into()));
        number(Some(state.moves.into()));
        number(state.move_limit.map(i64::from));
        for (_, allowance) in Allowance::NAMED {
            number(state.allowances.left(allowance).map(i64::from));
        }
        number(Some(state.rng.clone().next_u32().into()));
        number(state.winner().map(|player| player.number().into()));
        let turn = &state.turn;
        if !turn.is_solo() {
            hash.write(&[
                turn.to_move.number(),
                turn.player_of(Seat::FIRST).number(),
                turn.seat().index() as u8,
            ]);
        }
        hash.write(state.status().name().as_bytes());
        hash.write(state.gravity.name().as_bytes());
        hash.write(&[state.board.rows(), state.board.cols()]);
        for (_, square) in state.board.squares() {
            hash.write(&square.code().to_le_bytes());
            let Some(marks) = square.tile().map(|tile| tile.marks()) else { continue };
            for (tag, mark) in [(0xf8, &marks.lock), (0xf9, &marks.cover), (0xfa, &marks.badge)] {
                if let Some(mark) = mark {
                    hash.write(&[tag]);
                    write_mark(&mut hash, mark);
                }
            }
            match &marks.face {
                None => {}
                Some(Face::Text(text)) => write_tagged(&mut hash, 0xf0, text.english()),
                Some(Face::Picture(picture)) => write_tagged(&mut hash, 0xf1, &picture.path),
                Some(Face::Theme(kind)) => hash.write(&[0xf2, *kind]),
            }
            match marks.audience {
                None => {}
                Some(Audience::All) => hash.write(&[0xe0]),
                Some(Audience::Only(players)) => hash.write(&[0xe1, players.bits()]),
            }
        }
        write_api_2_state(&mut hash, state);
        write_players(&mut hash, state);
        Self::folded(&hash)
    }

    /// A hash of this one and then `bytes`, which chains an action to all that came before it.
    pub fn then(self, bytes: &[u8]) -> Self {
        let mut hash = FnvHasher::default();
        hash.write(&self.0.to_le_bytes());
        hash.write(bytes);
        Self::folded(&hash)
    }

    /// A hash of this one and then `next`.
    pub fn and(self, next: Self) -> Self {
        self.then(&next.0.to_le_bytes())
    }

    fn folded(hash: &FnvHasher) -> Self {
        let wide = hash.finish();
        Self((wide >> 32) as u32 ^ wide as u32)
    }
}

/// A game that uses none of this adds nothing to its hash.
fn write_api_2_state(hash: &mut FnvHasher, state: &State) {
    if let Gravity::Passes(_) = state.gravity {
        for pass in state.gravity.passes() {
            hash.write(&pass.hashed_bytes());
        }
    }
    for (cell, floor) in state.board.floors() {
        hash.write(&[0xf3, cell.row, cell.col]);
        write_mark(hash, floor);
    }
    for button in state.buttons.iter() {
        write_tagged(hash, 0xf4, button.id.as_str());
        hash.write(&button.uses.map_or(-1, i64::from).to_le_bytes());
    }
    state.own.write_hash(hash);
    for question in state.questions.iter() {
        hash.write(&[0xf5, question.choices.len() as u8]);
    }
}

/// A game for one or two, with no score for each and no shared win, adds nothing to its hash.
fn write_players(hash: &mut FnvHasher, state: &State) {
    let (turn, winners) = (&state.turn, state.winners());
    if turn.players() > 2 || winners.iter().count() > 1 {
        hash.write(&[0xe2, turn.players(), turn.out().bits(), winners.bits()]);
    }
    if state.scores.iter().any(|&score| score != 0) {
        hash.write(&[0xe3]);
        state.scores.iter().for_each(|score| hash.write(&score.to_le_bytes()));
    }
}

fn write_mark(hash: &mut FnvHasher, mark: &Mark) {
    match mark {
        Mark::Named(name) => hash.write(name.as_bytes()),
        Mark::Literal(text) => write_tagged(hash, 0xf6, text),
        Mark::Picture(picture) => write_tagged(hash, 0xf7, &picture.path),
    }
}

fn write_tagged(hash: &mut FnvHasher, tag: u8, text: &str) {
    hash.write(&[tag]);
    hash.write(text.as_bytes());
}

impl fmt::Display for Digest {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:08x}", self.0)
    }
}

impl From<Digest> for String {
    fn from(digest: Digest) -> Self {
        digest.to_string()
    }
}

impl TryFrom<String> for Digest {
    type Error = &'static str;
    fn try_from(hex: String) -> Result<Self, Self::Error> {
        u32::from_str_radix(&hex, 16).map(Self).map_err(|_| "a hash is eight hexadecimal digits")
    }
}
