//! One try at winning, played through the level's real scripts on a copy of the game.

use super::guide::Guide;
use super::worth::Worth;
use crate::referee::{Referee, Stop};
use crate::rules::{Action, Millis, Outcome, Reason, Rng, Status};
use crate::search::Budget;

/// Turns beyond one for each cell, for levels that deal again or put tiles back.
const SPARE_TURNS: usize = 2000;
/// Turns in a row without a match, after which shuffling, pressing and waiting are given up.
const PATIENCE: usize = 40;
/// The referee's work that takes about as long as a node of the solver.
const WORK_PER_NODE: u64 = 40;
/// What a move costs beyond that work, in nodes.
const MOVE_NODES: usize = 30;

#[derive(Clone, Default)]
pub struct Trial {
    pub moves: Vec<Action>,
    /// The ids of the tiles of each match.
    pub pairs: Vec<(u32, u32)>,
    pub is_won: bool,
    pub ran_out_of_time: bool,
    /// A script failed at the last move, or just after it.
    pub has_fault: bool,
    pub score: i64,
}

impl Trial {
    /// Plays on from `root`, with the first move at once and another after each `pace`.
    pub fn play(
        root: &Referee,
        mut guide: Guide,
        pace: Millis,
        worth: &mut Worth,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Option<Self> {
        if !budget.afford(MOVE_NODES + (root.work() / WORK_PER_NODE) as usize) {
            return None;
        }
        let mut game = root.fork().ok()?;
        let (mut trial, mut idle_turns) = (Self::default(), 0);
        for _ in 0..game.state().board.cells().count() + SPARE_TURNS {
            let (now, work_before) = (game.state().now, game.work());
            let action = guide.next(&game, rng, budget);
            let is_taken = action.is_some_and(|action| trial.take(&mut game, action, worth));
            let is_answer = matches!(action, Some(Action::Answer(_)));
            idle_turns = if matches!(action, Some(Action::Match(..))) {
                0
            } else {
                idle_turns + usize::from(!is_answer)
            };
            let goes_on = (is_taken || game.ticks()) && game.advance(now + pace).is_ok();
            let nodes = MOVE_NODES + ((game.work() - work_before) / WORK_PER_NODE) as usize;
            if !budget.afford(nodes) || !goes_on || game.state().is_over() || idle_turns > PATIENCE {
                break;
            }
        }
        let state = game.state();
        trial.is_won = state.status() == Status::Won && game.fault().is_none();
        trial.ran_out_of_time = state.outcome == Some(Outcome::Lost(Reason::TimeUp));
        trial.has_fault = game.fault().is_some();
        trial.score = state.score;
        Some(trial)
    }

    /// Returns whether the game took the action.
    fn take(&mut self, game: &mut Referee, action: Action, worth: &mut Worth) -> bool {
        let state = game.state();
        let (now, score) = (state.now, state.score);
        let tiles = match action {
            Action::Match(one, other) => state.board.tile(one).cloned().zip(state.board.tile(other).cloned()),
            _ => None,
        };
        if matches!(game.apply(now, action), Err(Stop::Refused(_))) {
            return false;
        }
        self.moves.push(action);
        if let Some((one, other)) = tiles {
            self.pairs.push((one.id, other.id));
            // A closing bonus says nothing about the tiles.
            if !game.state().is_over() {
                worth.note([&one, &other], game.state().score.saturating_sub(score));
            }
        }
        true
    }

    /// How many moves come before the first shuffle or press, if there is one.
    pub fn first_aid(&self) -> Option<usize> {
        self.moves.iter().position(|action| matches!(action, Action::Shuffle | Action::Press(..)))
    }
}
