//! What the computer is asked to do, copied out of the referee.

use crate::referee::Referee;
use crate::rules::gomoku::Gomoku;
use crate::rules::{Action, Choice, Rng, Side, Stage};
use crate::search::gomoku::{Budget, Question, Strength, Thinker};

pub struct Task {
    pub question: Question,
    pub stage: Stage,
    stones_played: u32,
    seed: u64,
}

impl Task {
    /// None unless the game is Gomoku and someone can act.
    pub fn of(referee: &Referee) -> Option<Task> {
        let (state, lines) = (referee.state(), referee.level().rules::<Gomoku>()?.lines);
        referee.legal_actions().first()?;
        // The length of the log makes the weaker strengths think afresh after an undo.
        let seed = referee.seed().wrapping_mul(1_000_003).wrapping_add(referee.log().len() as u64);
        let (question, stage) = (Question::of(state, lines)?, state.turn.as_ref()?.stage);
        Some(Task { question, stage, stones_played: state.moves, seed })
    }

    pub fn answer(&self, thinker: &mut Thinker, strength: Strength, budget: &mut Budget) -> Option<Action> {
        let (question, rng) = (&self.question, &mut Rng::for_search(self.seed));
        match self.stage {
            Stage::Play => thinker.choose(question, strength, budget, rng).map(Action::Place),
            Stage::FirstThree | Stage::TwoMore => {
                let last = matches!(self.stones_played, 2 | 4);
                thinker.opening_stone(question, last, budget, rng).map(Action::Place)
            }
            Stage::FirstChoice | Stage::LastChoice => {
                Some(Action::Choose(match thinker.better_side(question, budget) {
                    Side::Black => Choice::Black,
                    Side::White => Choice::White,
                }))
            }
        }
    }
}
