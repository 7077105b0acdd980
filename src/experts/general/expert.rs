use std::sync::atomic::AtomicBool;

use super::review;
use crate::experts::advice::Advice;
use crate::experts::expert::Expert;
use crate::experts::limits::{Effort, Limits};
use crate::experts::memory::Memory;
use crate::experts::review::Review;
use crate::games::scripted::ScriptedGame;
use crate::model::{Action, Millis};
use crate::problem::Problem;
use crate::referee::{Lookahead, Referee};
use crate::replay::{Replay, Timeline};
use crate::rules::{Game, Rng};
use crate::script::quietly;
use crate::search::general::{self, Model, Solved, Suggested};
use crate::search::{Budget, Strength, Verdict};

/// These stand in for a time limit where the answer must be repeatable.
const MOVE_NODES: u64 = 1_500_000;
const SOLVER_NODES: u64 = 6_000_000;
/// The share of a hint's budget that the solver may use. The rest finds a move if it gives up.
const SOLVER_SHARE: f32 = 0.8;
/// The share in which a game's own suggestions are followed, to see whether they win.
const SUGGESTION_SHARE: f32 = 0.15;

pub struct GeneralExpert {
    game: ScriptedGame,
}

impl GeneralExpert {
    pub fn new(game: ScriptedGame) -> Self {
        Self { game }
    }

    fn is_for_one(&self) -> bool {
        self.game.traits().is_solo()
    }

    /// A hint for a lone player: from the solver where it can say, and otherwise from a look ahead.
    fn lone_hint(&self, referee: &Referee, memory: &mut Memory, limits: Limits) -> Option<Advice> {
        let (state, model) = (referee.state(), &mut Lookahead::of(referee, &self.game).ok()?);
        let mut budget = limits.budget(SOLVER_NODES);
        let suggested =
            budget.lend(SUGGESTION_SHARE, |share| general::follow_suggestions(model, state, share));
        let solved = match suggested {
            Some(Suggested::Untested(action)) => return Some(Advice::Best(action)),
            Some(Suggested::Win(line)) => Ok(Solved::Verdict(Verdict::Solvable(line))),
            None => budget.lend(SOLVER_SHARE, |share| general::solve(model, state, share)),
        };
        let plays_for_score = self.game.traits().has_score && state.target_score.is_none();
        let label = match solved {
            Ok(Solved::Verdict(Verdict::Solvable(line))) => {
                memory.remember(referee, &line, true);
                return line.first().copied().map(Advice::Wins);
            }
            Ok(Solved::Uncertain) => Advice::Best,
            Ok(Solved::Verdict(_)) if plays_for_score => Advice::Best,
            Ok(Solved::Verdict(Verdict::Unsolvable)) => {
                let earlier: Vec<_> = referee.earlier_states().collect();
                let last_chance = general::last_solvable(model, &earlier, &mut budget);
                return Some(Advice::Doomed { undos: last_chance.map(|(index, _)| earlier.len() - index) });
            }
            Ok(Solved::Verdict(Verdict::Unknown)) => Advice::Unknown,
            Err(_) => Advice::Unproved,
        };
        budget
            .lend(1.0 - SOLVER_SHARE, |rest| self.choose(referee, Strength::Master, limits.effort, rest))
            .map(label)
    }

    /// If the scripts fail while looking ahead, the move is still a legal one.
    fn choose(
        &self,
        referee: &Referee,
        strength: Strength,
        effort: Effort,
        budget: &mut Budget,
    ) -> Option<Action> {
        let legal = referee.legal_actions();
        let choice = Lookahead::of(referee, &self.game).ok().and_then(|mut model| {
            let rng = &mut self.dice(referee, &model, effort);
            general::choose(&mut model, referee.state(), strength, budget, rng)
        });
        choice.map(|choice| choice.action).filter(|action| legal.contains(action)).or(legal.first().copied())
    }

    /// The search's own random numbers. They are new after each action, an undo too.
    fn dice(&self, referee: &Referee, model: &Lookahead, effort: Effort) -> Rng {
        let seed_is_secret = self.game.draws_random_numbers
            || self.game.traits().has_secrets
            || model.has_secrets(referee.state());
        // The seed makes an opponent vary from game to game. But where it decides something that the seat
        // cannot see, an answer that can be repeated must not depend on it at all.
        let varies = !self.is_for_one() && (!seed_is_secret || matches!(effort, Effort::Timed(_)));
        let variety = if varies { referee.seed() } else { 0 };
        Rng::for_search(variety.wrapping_mul(1_000_003).wrapping_add(referee.log().len() as u64))
    }
}

impl Expert for GeneralExpert {
    fn hint(&mut self, referee: &Referee, memory: &mut Memory, limits: Limits) -> Advice {
        let advice = quietly(|| {
            if self.is_for_one() {
                self.hint_at_once(referee, memory).or_else(|| self.lone_hint(referee, memory, limits))
            } else {
                self.choose(referee, Strength::Master, limits.effort, &mut limits.budget(MOVE_NODES))
                    .map(Advice::Best)
            }
        });
        advice.filter(|_| !referee.legal_actions().is_empty()).unwrap_or(Advice::Stuck)
    }

    fn hint_at_once(&mut self, referee: &Referee, memory: &mut Memory) -> Option<Advice> {
        let next = *memory.rest(referee).first()?;
        // The line was found without the clock, so a script that ticks may have spoilt it.
        (!referee.ticks() && referee.check(next).is_ok()).then_some(Advice::Wins(next))
    }

    fn play(&mut self, referee: &Referee, strength: Strength, limits: Limits) -> Option<Action> {
        if self.is_for_one()
            && strength == Strength::Master
            && let Some(action) = self.hint(referee, &mut Memory::default(), limits).action()
        {
            return Some(action);
        }
        quietly(|| self.choose(referee, strength, limits.effort, &mut limits.budget(MOVE_NODES)))
    }

    fn can_solve(&self) -> bool {
        self.is_for_one() && !self.game.draws_random_numbers
    }

    fn solve(&mut self, referee: &Referee, budget: &mut Budget) -> Result<Option<Verdict<Action>>, Problem> {
        if !self.is_for_one() {
            return Ok(None);
        }
        let model = &mut Lookahead::of(referee, &self.game)?;
        Ok(general::solve(model, referee.state(), budget)?.verdict())
    }

    fn review(&mut self, replay: &Replay, timeline: &Timeline, stop: &AtomicBool) -> Review {
        let Ok(mut model) =
            replay.referee_at(0, Millis(0)).and_then(|opening| Lookahead::of(&opening, &self.game))
        else {
            return Review::default();
        };
        let review = match self.game.traits().players {
            1 => review::of_one_player,
            2 => review::of_two_players,
            _ => return Review::default(),
        };
        review(&mut model, timeline, stop).unwrap_or_default()
    }
}
