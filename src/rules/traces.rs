//! What a position has besides the kinds on its board, as named numbers from which a computer can learn.

use std::hash::Hasher;

use fnv::FnvHasher;

use super::State;
use crate::model::{Audience, Player};

/// The name of a trace. It is stored in learned files, so it is the same on every machine and in every release.
#[derive(Clone, Copy)]
pub struct TraceName(pub u64);

impl TraceName {
    pub fn of(word: &str) -> Self {
        Self(FnvHasher::default().finish()).and_bytes(word.as_bytes())
    }

    pub fn and_bytes(self, bytes: &[u8]) -> Self {
        let mut hash = FnvHasher::with_key(self.0);
        hash.write(bytes);
        Self(hash.finish())
    }

    pub fn and(self, number: i64) -> Self {
        let mixed = (self.0 ^ number as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self(mixed ^ mixed >> 32)
    }
}

impl State {
    /// Gives `note` the name and the amount of each trace. One that is simply there has the amount 1.
    pub fn note_traces(&self, note: &mut impl FnMut(u64, f32)) {
        note(TraceName::of("moves").0, self.moves as f32);
        note(TraceName::of("player").and(self.player().number().into()).0, 1.0);
        if self.scores.iter().any(|&score| score != 0) {
            let best =
                Player::all(self.turn.players()).map(|player| self.score_of(player)).max().unwrap_or(0);
            for player in Player::all(self.turn.players()) {
                let (number, score) = (player.number().into(), self.score_of(player));
                note_count(TraceName::of("score").and(number), score, note);
                note_count(TraceName::of("behind").and(number), best.saturating_sub(score), note);
            }
        }
        for player in self.turn.out().iter() {
            note(TraceName::of("out").and(player.number().into()).0, 1.0);
        }
        for (number, button) in (0..).zip(self.buttons.iter()) {
            button
                .uses
                .into_iter()
                .for_each(|uses| note_count(TraceName::of("uses").and(number), uses.into(), note));
        }
        for (index, square) in (0..).zip(self.board.all_squares()) {
            let Some(marks) = square.tile().and_then(|tile| tile.own_marks()) else { continue };
            for (word, mark) in [("lock", &marks.lock), ("cover", &marks.cover), ("badge", &marks.badge)] {
                mark.iter()
                    .for_each(|mark| note(TraceName::of(word).and(index).and_bytes(mark.as_bytes()).0, 1.0));
            }
            if let Some(Audience::Only(players)) = marks.audience {
                note(TraceName::of("shown").and(index).and(players.bits().into()).0, 1.0);
            }
        }
        self.own.note_traces(note);
    }
}

/// A number counts as an amount, so that 7 is like 8, and as a case of its own.
pub fn note_count(name: TraceName, count: i64, note: &mut dyn FnMut(u64, f32)) {
    note(name.0, count as f32);
    note(name.and(count).0, 1.0);
}
