//! Teaches instincts by playouts against themselves: what the winner chose is made more likely, and what the loser
//! chose less. This is known as a policy gradient.

use std::sync::{Arc, Mutex, PoisonError};

use super::instincts::Instincts;
use super::picker::{Choice, Diary};
use super::playout::{Playouts, Start};
use super::records::Line;
use super::surroundings::PATTERNS;
use crate::problem::Problem;
use crate::rules::{Rng, State};
use crate::search::Budget;
use crate::search::general::book::MoveBook;
use crate::search::general::explorer::{Explorer, Halt};
use crate::search::general::model::Model;
use crate::search::general::worths::Worths;

/// The weights change after this many playouts.
const BATCH: usize = 64;
/// A playout opens with up to this many random moves.
const MAX_RANDOM_OPENING: usize = 3;
/// A move must gain this much of a win to be made e times as often. It keeps the playouts varied.
const TEMPERATURE: f32 = 0.015;
/// The size of a weight's first steps. They shrink with the slopes that it has had, by the AdaGrad method.
const RATE: f32 = 0.4;
const FIRST_SQUARES: f32 = 2.0;
/// What a game usually comes to is a running mean over about this many.
const MEMORY: u64 = 500;

/// One core's part in the teaching.
pub struct Drill {
    playouts: Playouts,
    book: MoveBook,
    line: Line,
    games: u64,
    usual: Worths,
    /// By pattern: its slope since the last step, and the sum of the squares of those before.
    slopes: Vec<f32>,
    squares: Vec<f32>,
}

impl Default for Drill {
    fn default() -> Self {
        let (playouts, book, line, games, usual) = Default::default();
        Self {
            playouts,
            book,
            line,
            games,
            usual,
            slopes: vec![0.0; PATTERNS],
            squares: vec![FIRST_SQUARES; PATTERNS],
        }
    }
}

impl Drill {
    /// Practises until `budget` is spent. Several may do so at once on one `shared`. Returns how many games it played.
    pub fn train(
        &mut self,
        model: &mut dyn Model,
        shared: &Mutex<Instincts>,
        budget: &mut Budget,
        rng: &mut Rng,
    ) -> Result<u64, Problem> {
        let (explorer, games_before) = (&mut Explorer::new(model, budget, rng), self.games);
        loop {
            self.step(&mut shared.lock().unwrap_or_else(PoisonError::into_inner));
            let opening = explorer.model.any_opening(explorer.rng)?;
            match (0..BATCH).try_for_each(|_| self.play_one_game(explorer, &opening)) {
                Ok(()) => {}
                Err(Halt::OutOfBudget) => return Ok(self.games - games_before),
                Err(Halt::Fault(problem)) => return Err(problem),
            }
        }
    }

    fn play_one_game(&mut self, explorer: &mut Explorer, opening: &State) -> Result<(), Halt> {
        explorer.spend_step()?;
        let mut state = State { rng: Rng::for_hooks(explorer.rng.next_u64()), ..opening.clone() };
        for _ in 0..explorer.rng.below(MAX_RANDOM_OPENING + 1) {
            let Some(action) = explorer.random_move(&state) else { break };
            explorer.play(&mut state, action)?;
        }
        let open_root = Some(opening).filter(|opening| !explorer.model.has_secrets(opening));
        let diary = self.playouts.picker.diary.get_or_insert_default();
        diary.options.clear();
        diary.choices.clear();
        self.line.moves.clear();
        let start = Start { state, is_listed: true, open_root };
        let ended = self.playouts.play_out(explorer, start, &mut self.book, &mut self.line);
        explorer.model.play_in_place(false);
        if let Some((result, diary)) = ended?.zip(self.playouts.picker.diary.as_ref()) {
            self.games += 1;
            self.usual.approach(result, 1.0 / self.games.min(MEMORY) as f32);
            add_slopes(diary, result, self.usual, &mut self.slopes);
        }
        Ok(())
    }

    /// Moves each weight along its slope, and plays on with the result.
    fn step(&mut self, shared: &mut Instincts) {
        // The first stands for no pattern.
        for (pattern, (slope, squares)) in self.slopes.iter_mut().zip(&mut self.squares).enumerate().skip(1) {
            if *slope != 0.0 {
                *squares += *slope * *slope;
                shared.adjust(pattern, RATE * std::mem::take(slope) / squares.sqrt());
            }
        }
        self.playouts.picker.instincts = Some(Arc::new(shared.clone()));
    }
}

fn add_slopes(diary: &Diary, result: Worths, usual: Worths, slopes: &mut [f32]) {
    let mut rest = &diary.options[..];
    for &Choice { player, count, taken } in &diary.choices {
        let options;
        (options, rest) = rest.split_at(count);
        let (total, (taken, weight)) =
            (options.iter().map(|&(_, weight)| weight).sum::<f32>(), options[taken]);
        let preference = libm::logf(weight * count as f32 / total);
        let gain = result.to(player) - usual.to(player) - TEMPERATURE * preference;
        taken.iter().for_each(|&pattern| slopes[usize::from(pattern)] += gain);
        for (patterns, weight) in options {
            patterns.iter().for_each(|&pattern| slopes[usize::from(pattern)] -= gain / total * weight);
        }
    }
}
