//! Draws the moves of a playout, each as often as its weight says.

use std::sync::Arc;

use super::habits::Habits;
use super::instincts::Instincts;
use super::surroundings::{Patterns, Surroundings};
use crate::model::Player;
use crate::rules::{Rng, State};
use crate::search::general::book::{MoveBook, MoveId};
use crate::search::general::listing::Look;

#[derive(Default)]
pub(super) struct Picker {
    pub habits: Habits,
    pub instincts: Option<Arc<Instincts>>,
    surroundings: Surroundings,
    /// For each legal move, the sum of the weights up to it.
    sums: Vec<f32>,
    /// It is kept only while the instincts are being learned.
    pub diary: Option<Diary>,
}

/// The choices that the instincts made in one playout.
#[derive(Default)]
pub(super) struct Diary {
    /// Each move that was open to them, with its weight.
    pub options: Vec<(Patterns, f32)>,
    pub choices: Vec<Choice>,
}

pub(super) struct Choice {
    pub player: Player,
    /// How many of the diary's options were this choice's, and which of those was taken.
    pub count: usize,
    pub taken: usize,
}

impl Picker {
    /// `look` is that of `state`, and `last` the move that led there.
    #[inline]
    pub fn pick(
        &mut self,
        (state, look): (&State, &Look),
        legal: &[MoveId],
        last: Option<MoveId>,
        book: &MoveBook,
        rng: &mut Rng,
    ) -> Option<MoveId> {
        let (Self { habits, instincts, surroundings, sums, diary }, mut sum) = (self, 0.0);
        let mut add = |weight: f32| {
            sum += weight;
            sum
        };
        sums.clear();
        if let Some(instincts) = instincts {
            surroundings.follow(state.board.topology(), look, last.and_then(|last| book.get(last).to));
            sums.extend(legal.iter().map(|&id| {
                let patterns = surroundings.patterns(book.get(id));
                let weight = habits.weight(id) * instincts.weight(patterns);
                diary.iter_mut().for_each(|diary| diary.options.push((patterns, weight)));
                add(weight)
            }));
        } else {
            sums.extend(legal.iter().map(|&id| add(habits.weight(id))));
        }
        let (total, before) = sums.split_last()?;
        let drawn = total * rng.fraction();
        let taken = before.iter().map(|&sum| u32::from(sum <= drawn)).sum::<u32>() as usize;
        if let Some(diary) = diary {
            diary.choices.push(Choice { player: state.player(), count: legal.len(), taken });
        }
        Some(legal[taken])
    }
}
