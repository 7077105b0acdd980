//! Wins by a chain of threats: fours alone (VCF), or fours and threes (VCT).

use std::collections::HashMap;

use super::grid::Point;
use super::position::Position;
use super::threat::Threat;
use crate::search::Budget;

/// The moves that the attacker may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attack {
    Fours,
    FoursAndThrees,
}

/// A forced win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Win {
    pub first: Point,
    /// The attacker's moves against the longest defence, the five included.
    pub moves: u32,
}

/// Proves wins. Nothing is pruned on a guess, so a win that it reports holds against every defence.
pub struct Prover {
    attack: Attack,
    /// The most moves with which the attacker is known to fail from a position.
    failures: HashMap<u64, u32>,
    moves: Vec<Point>,
    /// Whether some line ran out of moves, so that a longer search might yet succeed.
    cut_short: bool,
}

impl Prover {
    /// Keeps the memory of failures to about 4 MiB.
    const MAX_FAILURES: usize = 200_000;
    const ALWAYS: u32 = u32::MAX;

    pub fn new(attack: Attack) -> Prover {
        Prover { attack, failures: HashMap::new(), moves: Vec::new(), cut_short: false }
    }

    /// The shortest forced win for the side to move in at most `max_moves`, if the budget finds one.
    pub fn shortest(&mut self, position: &mut Position, max_moves: u32, budget: &mut Budget) -> Option<Win> {
        for moves in 1..=max_moves {
            self.cut_short = false;
            if let Some(first) = self.attack(position, moves, budget) {
                return Some(Win { first, moves });
            }
            if !self.cut_short || budget.is_spent() {
                break;
            }
        }
        None
    }

    fn attack(&mut self, position: &mut Position, moves: u32, budget: &mut Budget) -> Option<Point> {
        let me = position.to_move;
        if position.tally(me).fives() > 0 {
            return position.points_with(me, Threat::Five).next();
        }
        let failed_with = self.failures.get(&position.hash()).copied().unwrap_or(1);
        if failed_with >= moves || !budget.afford(1) {
            self.cut_short |= failed_with != Prover::ALWAYS;
            return None;
        }
        if position.sure_win() == Some(3) {
            return position.points_with(me, Threat::Unstoppable).next();
        }
        let start = self.moves.len();
        self.add_attacks(position, moves);
        let cut_short_elsewhere = std::mem::take(&mut self.cut_short);
        let mut win = None;
        for at in start..self.moves.len() {
            let point = self.moves[at];
            position.play_blind(point);
            let wins = self.is_defenceless(position, moves - 1, budget);
            position.undo();
            if wins {
                win = Some(point);
                break;
            }
        }
        self.moves.truncate(start);
        self.cut_short |= self.attack == Attack::FoursAndThrees;
        if win.is_none() && !budget.is_spent() && self.failures.len() < Prover::MAX_FAILURES {
            self.failures.insert(position.hash(), if self.cut_short { moves } else { Prover::ALWAYS });
        }
        self.cut_short |= cut_short_elsewhere;
        win
    }

    fn add_attacks(&mut self, position: &Position, moves: u32) {
        let (me, start) = (position.to_move, self.moves.len());
        let legal = |&point: &Point| !position.is_foul(point, me);
        if position.must_block() {
            position.add_blocks(&mut self.moves);
        } else if self.attack == Attack::Fours || moves < 3 {
            self.moves.extend(position.fours(me).filter(legal));
        } else {
            let threats =
                position.empty_points().filter(|&point| position.threat(point, me) >= Threat::Three);
            self.moves.extend(threats.filter(legal));
        }
        position.sort_by_prior(&mut self.moves[start..]);
    }

    /// Whether the side to move loses within `moves` of the attacker's, whatever it plays.
    fn is_defenceless(&mut self, position: &mut Position, moves: u32, budget: &mut Budget) -> bool {
        if position.tally(position.to_move).fives() > 0 {
            return false;
        }
        let start = self.moves.len();
        if position.must_block() {
            position.add_blocks(&mut self.moves);
        } else {
            let attacker = position.to_move.other();
            let has_three = || position.points_with(attacker, Threat::Unstoppable).next().is_some();
            if self.attack == Attack::Fours || moves < 2 || !has_three() {
                return false;
            }
            position.add_defences(&mut self.moves);
        }
        let defenceless = (start..self.moves.len()).all(|at| {
            position.play_blind(self.moves[at]);
            let loses = self.attack(position, moves, budget).is_some();
            position.undo();
            loses
        });
        self.moves.truncate(start);
        defenceless
    }
}
