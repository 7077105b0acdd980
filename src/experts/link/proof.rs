//! The search for a win under a level's scripts.
//!
//! Scripts keep their state in Lua, where it cannot be copied, so there is no tree to search. The
//! plain solver proposes a line, and a trial plays it on a new copy of the game. While trials lose,
//! later ones change the end of the best so far, go after the tiles that paid well, or follow a preference.

use super::guide::{Guide, Plan};
use super::line::Line;
use super::trial::Trial;
use super::worth::Worth;
use crate::experts::limits::{Effort, Limits};
use crate::experts::memory::Memory;
use crate::experts::preference::MovePreference;
use crate::games::link::{Position, Reach};
use crate::model::Millis;
use crate::referee::Referee;
use crate::rules::Rng;
use crate::search::Budget;
use crate::search::link::richest_line;

/// Once this share of the budget is gone, a win that needs aid or haste is good enough.
const SETTLE_AFTER: f32 = 0.2;
/// How many times faster a player in a hurry moves.
const HASTE: u32 = 5;
const RICHEST_NODES: u64 = 10_000;
const PRESS_PERCENT: usize = 10;

/// From the worst to the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Grade {
    Lost,
    WonInHaste,
    /// With a shuffle or a button, which the player might rather keep.
    WonWithAid,
    Won,
}

pub struct Prover<'a> {
    referee: &'a Referee,
    reach: Reach,
    limits: Limits<'a>,
    worth: Worth,
    rng: Rng,
    best: Option<(Grade, Trial)>,
    has_finished_a_trial: bool,
    is_unaided: bool,
}

impl<'a> Prover<'a> {
    pub fn new(referee: &'a Referee, reach: Reach, limits: Limits<'a>) -> Self {
        let rng = Rng::for_search(referee.state().moves.into());
        Self {
            referee,
            reach,
            limits,
            worth: Worth::default(),
            rng,
            best: None,
            has_finished_a_trial: false,
            is_unaided: false,
        }
    }

    /// Its trials never shuffle or press a button, and count a cleared board as a win.
    pub fn unaided(self) -> Self {
        Self { is_unaided: true, ..self }
    }

    /// Whether the budget ended before any trial did.
    pub fn is_cut_short(&self) -> bool {
        !self.has_finished_a_trial && self.grade() == Grade::Lost
    }

    /// The trial that won, or else the one that came nearest.
    pub fn into_best(self) -> Option<Trial> {
        self.best.map(|(_, trial)| trial)
    }

    /// Plays what is left of the last hint's line, and returns whether that still wins.
    pub fn try_again(&mut self, memory: &Memory, budget: &mut Budget) -> bool {
        let moves = memory.rest(self.referee).to_vec();
        if !moves.is_empty() {
            self.attempt(Plan { moves, line: Line(memory.pairs.clone()), ..Plan::default() }, budget);
        }
        self.grade() >= Grade::WonWithAid
    }

    /// Tries `pairs` first, and then other ways until one wins or the budget is spent.
    pub fn search(&mut self, pairs: &[(u32, u32)], budget: &mut Budget) {
        self.attempt(Plan { line: Line(pairs.to_vec()), ..Plan::default() }, budget);
        let mut preferences = MovePreference::ALL.into_iter().cycle();
        let state = self.referee.state();
        let plays_for_points = state.target_score.is_some();
        for round in 0.. {
            if self.is_done(budget) {
                return;
            }
            let plan = match round % 4 {
                0 if plays_for_points => self.richest(budget),
                1 => Plan { preference: preferences.next(), ..Plan::default() },
                _ => self.revision(),
            };
            self.attempt(plan, budget);
        }
    }

    fn is_done(&self, budget: &Budget) -> bool {
        let Some((grade, best)) = &self.best else { return true };
        match grade {
            Grade::Won => true,
            Grade::WonWithAid | Grade::WonInHaste => budget.used() >= SETTLE_AFTER,
            Grade::Lost => budget.used() >= 1.0 || self.is_wanted_fault(best),
        }
    }

    /// The bot of `check` is there to meet a script's faults, so it must not steer around them.
    fn is_wanted_fault(&self, trial: &Trial) -> bool {
        trial.has_fault && self.limits.effort == Effort::Quick
    }

    fn grade(&self) -> Grade {
        self.best.as_ref().map_or(Grade::Lost, |(grade, _)| *grade)
    }

    fn attempt(&mut self, plan: Plan, budget: &mut Budget) {
        let Some(trial) = self.play(plan, self.limits.pace, budget) else { return };
        self.has_finished_a_trial |= !budget.is_spent();
        if trial.ran_out_of_time && self.grade() == Grade::Lost {
            let plan = Plan { moves: trial.moves.clone(), ..Plan::default() };
            let hasty = self.play(plan, Millis(self.limits.pace.0 / HASTE), budget);
            if let Some(hasty) = hasty.filter(|hasty| hasty.is_won) {
                self.keep_if_better(Grade::WonInHaste, hasty);
            }
        }
        let grade = match trial.first_aid() {
            _ if !trial.is_won => Grade::Lost,
            Some(_) => Grade::WonWithAid,
            None => Grade::Won,
        };
        self.keep_if_better(grade, trial);
    }

    fn play(&mut self, plan: Plan, pace: Millis, budget: &mut Budget) -> Option<Trial> {
        let guide =
            Guide::new(Plan { is_unaided: self.is_unaided, ..plan }, self.reach, self.referee.state());
        Trial::play(self.referee, guide, pace, &mut self.worth, &mut self.rng, budget)
    }

    fn keep_if_better(&mut self, grade: Grade, trial: Trial) {
        let is_better = match &self.best {
            None => true,
            Some((best_grade, best)) => self.rank(grade, &trial) > self.rank(*best_grade, best),
        };
        if is_better {
            self.best = Some((grade, trial));
        }
    }

    /// Of two wins, the one that gets further without aid is nearer to needing none.
    fn rank(&self, grade: Grade, trial: &Trial) -> (Grade, bool, i64, i64) {
        let (matches, fault) = (trial.pairs.len() as i64, self.is_wanted_fault(trial));
        if grade != Grade::Lost {
            (grade, fault, trial.first_aid().unwrap_or(0) as i64, 0)
        } else if self.referee.state().target_score.is_some() {
            (grade, fault, trial.score, matches)
        } else {
            (grade, fault, matches, trial.score)
        }
    }

    /// The line that would score most if tiles paid what they have paid so far.
    fn richest(&mut self, budget: &mut Budget) -> Plan {
        let state = self.referee.state();
        let position = Position::new(&state.board, self.reach, state.gravity);
        let worth_of = |tile| state.board.tile(position.place(tile)).map_or(0, |tile| self.worth.of(tile));
        let worth: Vec<i64> = position.all().map(worth_of).collect();
        let matches = state.moves_left().map_or(usize::MAX, |left| left as usize);
        let rng = &mut self.rng;
        let pairs =
            budget.lend_nodes(RICHEST_NODES, |part| richest_line(&position, &worth, matches, rng, part));
        Plan { line: Line::of(&state.board, &position, &pairs), ..Plan::default() }
    }

    /// The best trial up to some move, and another way from there. A game is most often lost near
    /// its end, so short endings are tried as often as long ones.
    fn revision(&mut self) -> Plan {
        let Some((grade, best)) = &self.best else { return Plan::default() };
        let rng = &mut self.rng;
        let end = best.first_aid().filter(|_| *grade != Grade::Lost).unwrap_or(best.moves.len());
        let longest_cut = 4 << rng.below(end.max(1).ilog2() as usize + 1);
        let kept = end.saturating_sub(1 + rng.below(longest_cut));
        Plan {
            moves: best.moves[..kept].to_vec(),
            random_matches: rng.below(4),
            press_percent: if *grade == Grade::Lost && rng.below(2) == 0 { PRESS_PERCENT } else { 0 },
            preference: (rng.below(3) == 0)
                .then(|| MovePreference::ALL[rng.below(MovePreference::ALL.len())]),
            ..Plan::default()
        }
    }
}
