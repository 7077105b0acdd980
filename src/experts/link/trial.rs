//! One try at winning, played through the level's real scripts on a copy of the game.

use super::guide::Guide;
use super::step::Step;
use super::worth::Worth;
use crate::model::{Action, Millis, Outcome, Reason, Status};
use crate::referee::{Referee, Stop};
use crate::rules::Rng;
use crate::search::Budget;

/// Turns beyond one for each cell, for levels that deal again or put tiles back.
const SPARE_TURNS: usize = 2000;
/// Turns in a row without a match, after which shuffling, pressing and waiting are given up.
const PATIENCE: usize = 40;
/// The referee's work that takes about as long as a node of the solver.
const WORK_PER_NODE: u64 = 40;
/// What a move costs beyond that work, in nodes.
const MOVE_NODES: usize = 30;
/// At a dead end, an unaided trial waits this long each turn for a script to open a way.
const WAIT: Millis = Millis(5000);

/// What it costs to play a game again in a new Lua state, in nodes.
pub fn cost_of_copy(game: &Referee) -> usize {
    MOVE_NODES + (game.work() / WORK_PER_NODE) as usize
}

#[derive(Clone, Default)]
pub struct Trial {
    pub moves: Vec<Action>,
    /// The ids of the tiles of each match.
    pub pairs: Vec<(u32, u32)>,
    pub is_won: bool,
    /// It came to a dead end or lost by the rules. Running out of time or of budget is neither.
    pub is_lost: bool,
    pub ran_out_of_time: bool,
    /// A script failed at the last move, or just after it.
    pub has_fault: bool,
    pub score: i64,
    /// In an unaided trial: whether a script edited the board.
    pub has_seen_edit: bool,
    /// In a trial that goes in order: for each move, the legal action that comes after it.
    pub next_choices: Vec<Option<Action>>,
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
        if !budget.afford(cost_of_copy(root)) {
            return None;
        }
        let mut game = root.fork().ok()?;
        let (mut trial, mut idle_turns) = (Self::default(), 0);
        let (mut step, mut is_cut_short) = (Step::Plain, false);
        for _ in 0..game.state().board.cells().count() + SPARE_TURNS {
            let (now, work_before) = (game.state().now, game.work());
            let action = guide.next(&game, rng, budget);
            let before = guide.plan.is_unaided.then(|| game.state().clone());
            if let Some(action) = action.filter(|_| guide.plan.goes_in_order) {
                trial
                    .next_choices
                    .push(game.legal_actions().into_iter().skip_while(|&other| other != action).nth(1));
            }
            let is_taken = action.is_some_and(|action| trial.take(&mut game, action, worth));
            let is_answer = matches!(action, Some(Action::Answer(_)));
            idle_turns = if matches!(action, Some(Action::Match(..))) {
                0
            } else {
                idle_turns + usize::from(!is_answer)
            };
            let wait = if action.is_none() && guide.plan.is_unaided { WAIT } else { pace };
            let goes_on =
                (is_taken || game.ticks() && !guide.plan.never_waits) && game.advance(now + wait).is_ok();
            if let Some(before) = before {
                step = Step::between(&before, action.filter(|_| is_taken), game.state(), guide.reach);
                trial.has_seen_edit |= step == Step::Edited;
            }
            let nodes = MOVE_NODES + ((game.work() - work_before) / WORK_PER_NODE) as usize;
            is_cut_short = !budget.afford(nodes);
            let is_over = game.state().is_over() || matches!(step, Step::Cleared | Step::Rescued);
            if is_cut_short || is_over || !goes_on || idle_turns > PATIENCE {
                break;
            }
        }
        let state = game.state();
        let is_time_up = state.outcome.as_ref().map(Outcome::reason) == Some(&Reason::TimeUp);
        let has_lost = state.status() == Status::Lost && !is_time_up;
        let is_dead_end = step == Step::Rescued || state.stuck && !is_cut_short;
        trial.has_fault = game.fault().is_some();
        trial.is_won =
            (state.status() == Status::Won || step == Step::Cleared && !has_lost) && !trial.has_fault;
        trial.is_lost = (has_lost || is_dead_end) && !trial.is_won && !trial.has_fault;
        trial.ran_out_of_time = is_time_up;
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
