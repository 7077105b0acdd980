//! Decides which search answers a request: the plain solver, or trials through the scripts.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::line::{Line, Origin};
use super::plain::PlainHint;
use super::proof::Prover;
use super::review::review;
use crate::experts::advice::Advice;
use crate::experts::expert::Expert;
use crate::experts::limits::{Effort, Limits};
use crate::experts::memory::Memory;
use crate::experts::review::Review;
use crate::games::link::{LinkGame, Position, Reach};
use crate::model::Action;
use crate::problem::Problem;
use crate::referee::Referee;
use crate::replay::{Replay, Timeline};
use crate::search::link::solve;
use crate::search::{Budget, Verdict};

const NODES: u64 = 1_000_000;
const REVIEW_TIME: Duration = Duration::from_secs(10);
/// A game that has cost this much takes about a second to play again, which leaves no time for trials.
const TOO_COSTLY_TO_TRY: u64 = 150_000_000;

pub struct LinkExpert {
    reach: Reach,
}

impl LinkExpert {
    pub fn new(rules: &LinkGame) -> Self {
        Self { reach: rules.reach }
    }

    /// The advice by the plain rules. It leaves the line that it follows in `memory`.
    fn plain_hint(&self, referee: &Referee, memory: &mut Memory, budget: &mut Budget) -> Advice {
        let Some(hint) = PlainHint::about(referee, self.reach) else { return Advice::Stuck };
        hint.recall(memory).unwrap_or_else(|| hint.search(memory, budget))
    }

    fn scripted_hint(&self, referee: &Referee, memory: &mut Memory, limits: Limits) -> Advice {
        let state = referee.state();
        if state.stuck && state.question().is_none() && referee.legal_presses().is_empty() {
            return Advice::Stuck;
        }
        // A bot keeps to the pace of the trials, so their line needs no second look.
        let trusts_the_line = limits.effort == Effort::Quick || memory.is_cut_short;
        if let Some(&next) = memory.rest(referee).first()
            && trusts_the_line
            && referee.check(next).is_ok()
        {
            return advice_to_play(next, memory.is_proved);
        }
        let budget = &mut limits.budget(2 * NODES);
        let mut prover = Prover::new(referee, self.reach, limits);
        let mut plain = Advice::Stuck;
        if !prover.try_again(memory, budget) {
            // Where scripts change the board, a line of the plain rules is only a first try.
            let share = if referee.bends_rules() { 0.05 } else { 0.5 };
            plain = budget.lend(share, |part| self.plain_hint(referee, memory, part));
            // Only a goal of the script's own can save a doomed board, and that shows soon or never.
            let share = if matches!(plain, Advice::Doomed { .. }) { 0.15 } else { budget.left() };
            budget.lend(share, |part| prover.search(&memory.pairs, part));
        }
        memory.is_cut_short = prover.is_cut_short();
        let Some(best) = prover.into_best() else { return without_proof(referee, plain) };
        if matches!(plain, Advice::Doomed { .. }) && (!best.is_won || best.moves.contains(&Action::Shuffle)) {
            return plain;
        }
        memory.remember(referee, &best.moves, best.is_won);
        memory.pairs = best.pairs;
        match best.moves.first() {
            Some(&first) if referee.check(first).is_ok() => advice_to_play(first, best.is_won),
            _ => without_proof(referee, plain),
        }
    }
}

/// No hint shows a shuffle. A trial shuffles only when no pair can be matched, and the player is told that.
fn advice_to_play(action: Action, is_proved: bool) -> Advice {
    match action {
        Action::Shuffle => Advice::Stuck,
        _ if is_proved => Advice::Wins(action),
        _ => Advice::Unproved(action),
    }
}

/// The plain rules' advice, for a level whose scripts were not seen to agree.
fn without_proof(referee: &Referee, plain: Advice) -> Advice {
    match plain {
        _ if referee.state().question().is_some() => Advice::Unproved(Action::Answer(1)),
        Advice::Wins(action) => Advice::Unproved(action),
        other => other,
    }
}

impl Expert for LinkExpert {
    fn hint(&mut self, referee: &Referee, memory: &mut Memory, limits: Limits) -> Advice {
        if referee.state().is_over() || referee.fault().is_some() {
            Advice::Stuck
        } else if !referee.has_hooks() {
            self.plain_hint(referee, memory, &mut limits.budget(NODES))
        } else if referee.work() > TOO_COSTLY_TO_TRY {
            without_proof(referee, self.plain_hint(referee, memory, &mut limits.budget(NODES)))
        } else {
            self.scripted_hint(referee, memory, limits)
        }
    }

    fn hint_at_once(&mut self, referee: &Referee, memory: &mut Memory) -> Option<Advice> {
        let hint = PlainHint::about(referee, self.reach);
        if !referee.has_hooks() {
            return hint.map_or(Some(Advice::Stuck), |hint| hint.recall(memory));
        }
        // A job would have to play the whole game again before it could begin.
        (referee.work() > TOO_COSTLY_TO_TRY).then(|| {
            let plain = hint.map(|hint| hint.recall(memory).unwrap_or(hint.guess()));
            without_proof(referee, plain.unwrap_or(Advice::Stuck))
        })
    }

    fn can_solve(&self) -> bool {
        true
    }

    /// By the plain rules. Where the budget runs out, the dealer's line serves if it still holds.
    fn solve(&mut self, referee: &Referee, budget: &mut Budget) -> Result<Option<Verdict<Action>>, Problem> {
        let state = referee.state();
        let position = Position::new(&state.board, self.reach, state.gravity);
        let planned = || -> Option<Line> { Some(Origin::of(referee, self.reach)?.plan()) };
        let pairs = match solve(&position, budget) {
            Verdict::Solvable(pairs) => Some(pairs),
            Verdict::Unsolvable => return Ok(Some(Verdict::Unsolvable)),
            Verdict::Unknown => planned().and_then(|line| line.rest(&state.board, &position)),
        };
        let Some(pairs) = pairs else { return Ok(Some(Verdict::Unknown)) };
        let clicks = position.plan(&pairs).into_iter();
        Ok(Some(Verdict::Solvable(clicks.map(|(one, other)| Action::Match(one, other)).collect())))
    }

    fn review(&mut self, replay: &Replay, timeline: &Timeline, stop: &AtomicBool) -> Review {
        review(replay, timeline, self.reach, &mut Budget::time(REVIEW_TIME).until(stop))
    }
}
