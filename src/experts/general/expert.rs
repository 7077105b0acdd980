use std::sync::atomic::{AtomicBool, Ordering};

use super::review;
use crate::experts::advice::Advice;
use crate::experts::expert::Expert;
use crate::experts::learned::learned_for;
use crate::experts::limits::{Effort, Limits};
use crate::experts::memory::Memory;
use crate::experts::review::Review;
use crate::experts::snapshot::replay_of;
use crate::games::scripted::ScriptedGame;
use crate::host::{Machine, side_by_side};
use crate::model::{Action, Millis};
use crate::problem::Problem;
use crate::referee::{Lookahead, Referee};
use crate::replay::{Replay, Timeline};
use crate::rules::{Game, Rng};
use crate::script::quietly;
use crate::search::general::{self, Model, Solved, Suggested, Thinker};
use crate::search::{Budget, Strength, Verdict};

/// These stand in for a time limit where the answer must be repeatable.
const MOVE_NODES: u64 = 1_500_000;
const SOLVER_NODES: u64 = 6_000_000;
/// The share of a hint's budget that the solver may use. The rest finds a move if it gives up.
const SOLVER_SHARE: f32 = 0.8;
/// The share in which a game's own suggestions are followed, to see whether they win.
const SUGGESTION_SHARE: f32 = 0.15;
/// Each core has a tree of its own, so more would take much memory and add little.
const MAX_CORES: usize = 4;

pub struct GeneralExpert {
    game: ScriptedGame,
    /// The one who chooses, and then one for each further core. There are none before the first search.
    thinkers: Vec<Thinker>,
    /// What they were gathered for.
    strength: Strength,
}

impl GeneralExpert {
    pub fn new(game: ScriptedGame) -> Self {
        Self { game, thinkers: Vec::new(), strength: Strength::Master }
    }

    fn is_for_one(&self) -> bool {
        self.game.traits().is_solo()
    }

    /// A hint for a lone player: from the solver where it can say, and otherwise from a look ahead.
    fn lone_hint(&mut self, referee: &Referee, memory: &mut Memory, limits: Limits) -> Option<Advice> {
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
            .lend(1.0 - SOLVER_SHARE, |rest| self.choose(referee, Strength::Master, limits, rest))
            .map(label)
    }

    /// If the scripts fail while looking ahead, the move is still a legal one.
    fn choose(
        &mut self,
        referee: &Referee,
        strength: Strength,
        limits: Limits,
        budget: &mut Budget,
    ) -> Option<Action> {
        let (legal, is_timed) = (referee.legal_actions(), matches!(limits.effort, Effort::Timed(_)));
        let is_worth_help = is_timed && strength == Strength::Master && !self.is_for_one() && legal.len() > 1;
        // An answer that can be repeated must not depend on earlier searches.
        if !is_timed {
            self.thinkers.clear();
        }
        let cores = if is_worth_help { limits.machine.cores().min(MAX_CORES) } else { 1 };
        self.muster(referee, strength, cores);
        let choice = Lookahead::of(referee, &self.game).ok().and_then(|mut model| {
            let mut rng = self.dice(referee, &model, limits.effort);
            let (leader, helpers) = self.thinkers[..cores].split_first_mut()?;
            let mut helpers: Vec<_> = helpers.iter_mut().map(|helper| (helper, rng.next_u64())).collect();
            with_help(&mut helpers, referee, &self.game, budget.clone(), || {
                leader.choose(&mut model, referee.state(), strength, budget, &mut rng)
            })
        });
        if limits.machine == Machine::Shared {
            self.thinkers.clear();
        }
        choice.map(|choice| choice.action).filter(|action| legal.contains(action)).or(legal.first().copied())
    }

    /// Makes sure that there are at least `count` thinkers.
    fn muster(&mut self, referee: &Referee, strength: Strength, count: usize) {
        if self.strength != strength || self.thinkers.is_empty() {
            let learned = (strength == Strength::Master).then(|| learned_for(referee)).flatten();
            (self.thinkers, self.strength) = (vec![Thinker::knowing(learned)], strength);
        }
        for number in self.thinkers.len()..count {
            self.thinkers.push(self.thinkers[0].colleague(number));
        }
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

/// Runs `choose`, while each of `helpers` thinks about the same position on a core of its own, with its own seed.
fn with_help<T>(
    helpers: &mut [(&mut Thinker, u64)],
    referee: &Referee,
    game: &ScriptedGame,
    budget: Budget,
    choose: impl FnOnce() -> T,
) -> T {
    let (replay, is_chosen) = ((!helpers.is_empty()).then(|| replay_of(referee)), AtomicBool::new(false));
    let help = |(helper, seed): &mut (&mut Thinker, u64)| {
        quietly(|| {
            let referee = replay.as_ref()?.resume().ok()?;
            let (budget, rng) = (&mut budget.clone().until(&is_chosen), &mut Rng::for_search(*seed));
            helper.ponder(&mut Lookahead::of(&referee, game).ok()?, referee.state(), budget, rng);
            Some(())
        });
    };
    side_by_side(helpers, help, || {
        let choice = choose();
        is_chosen.store(true, Ordering::Relaxed);
        choice
    })
}

impl Expert for GeneralExpert {
    fn hint(&mut self, referee: &Referee, memory: &mut Memory, limits: Limits) -> Advice {
        let advice = quietly(|| {
            if self.is_for_one() {
                self.hint_at_once(referee, memory).or_else(|| self.lone_hint(referee, memory, limits))
            } else {
                self.choose(referee, Strength::Master, limits, &mut limits.budget(MOVE_NODES))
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
        quietly(|| self.choose(referee, strength, limits, &mut limits.budget(MOVE_NODES)))
    }

    fn ponder(&mut self, referee: &Referee, limits: Limits) {
        // It would see what the player to move sees.
        let Some(mut model) =
            Lookahead::of(referee, &self.game).ok().filter(|model| !model.has_secrets(referee.state()))
        else {
            return;
        };
        self.muster(referee, Strength::Master, 1);
        let rng = &mut self.dice(referee, &model, limits.effort);
        self.thinkers[0].ponder(&mut model, referee.state(), &mut limits.budget(MOVE_NODES), rng);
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
