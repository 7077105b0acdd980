//! Hints by the plain rules: a move that still clears the board, or the news that none does.

use super::line::{Line, Origin, legal_matches};
use crate::experts::advice::Advice;
use crate::experts::memory::Memory;
use crate::games::link::{PAIR_POINTS, Pair, Position, Reach};
use crate::model::Action;
use crate::referee::Referee;
use crate::search::link::{last_chance, solve, solve_for};
use crate::search::{Budget, Verdict};

pub struct PlainHint<'a> {
    referee: &'a Referee,
    reach: Reach,
    position: Position,
    /// Sorted, and never empty.
    legal: Vec<Action>,
    moves_left: usize,
    /// The matches that reach the target score at the plain points.
    matches_to_target: Option<usize>,
}

impl<'a> PlainHint<'a> {
    /// `None` if no pair can be matched.
    pub fn about(referee: &'a Referee, reach: Reach) -> Option<Self> {
        let (state, legal) = (referee.state(), legal_matches(referee));
        if legal.is_empty() {
            return None;
        }
        let matches_to = |target: i64| {
            let gap = target.saturating_sub(state.score).max(1).unsigned_abs();
            usize::try_from(gap.div_ceil(PAIR_POINTS.unsigned_abs())).unwrap_or(usize::MAX)
        };
        Some(Self {
            referee,
            reach,
            position: Position::new(&state.board, reach, state.gravity),
            legal,
            moves_left: state.moves_left().map_or(usize::MAX, |left| left as usize),
            matches_to_target: state.target_score.map(matches_to),
        })
    }

    /// The advice when nothing could be found out.
    pub fn guess(&self) -> Advice {
        if self.referee.bends_rules() {
            Advice::Unproved(self.legal[0])
        } else {
            Advice::Unknown(self.legal[0])
        }
    }

    /// Answers from the last line that was found, or from the dealer's, if one still holds.
    pub fn recall(&self, memory: &mut Memory) -> Option<Advice> {
        let board = &self.referee.state().board;
        if let Some(pairs) = Line(memory.pairs.clone()).rest(board, &self.position) {
            return Some(self.follow(&pairs));
        }
        let planned = Origin::of(self.referee, self.reach)?.plan();
        let pairs = planned.rest(board, &self.position)?;
        memory.pairs = planned.0;
        Some(self.follow(&pairs))
    }

    /// Leaves the line that it finds in `memory`.
    pub fn search(&self, memory: &mut Memory, budget: &mut Budget) -> Advice {
        let (position, bends_rules) = (&self.position, self.referee.bends_rules());
        let clearing = if bends_rules {
            // A script may have left tiles with no partner.
            solve_for(position, position.pairs_left(), budget)
        } else if self.moves_left < position.pairs_left() {
            Verdict::Unsolvable
        } else {
            let share = if self.matches_to_target.is_some() { 0.5 } else { 1.0 };
            budget.lend(share, |part| solve(position, part))
        };
        if let Verdict::Solvable(pairs) = clearing {
            memory.pairs = Line::of(&self.referee.state().board, position, &pairs).0;
            return self.follow(&pairs);
        }
        if bends_rules {
            return self.guess();
        }
        if let Some(advice) = self.play_for_points(budget) {
            return advice;
        }
        if clearing == Verdict::Unknown { self.guess() } else { self.look_back(memory, budget) }
    }

    /// The advice to play a line that takes every pair.
    fn follow(&self, pairs: &[Pair]) -> Advice {
        let wins = !self.referee.bends_rules()
            && pairs.len() <= self.moves_left
            && 2 * pairs.len() == self.position.tiles().count();
        let action = self.first_legal(pairs);
        if wins { Advice::Wins(action) } else { Advice::Unproved(action) }
    }

    /// Locks and scripts may bar a line's first moves, and then a later one is the best guess.
    fn first_legal(&self, pairs: &[Pair]) -> Action {
        let mut actions =
            pairs.iter().map(|&pair| self.position.cells(pair)).map(|(one, other)| Action::Match(one, other));
        actions.find(|action| self.legal.binary_search(action).is_ok()).unwrap_or(self.legal[0])
    }

    /// A board that cannot be cleared may still be won on score, or by a script's own goal within
    /// a move limit. `None` if it cannot.
    fn play_for_points(&self, budget: &mut Budget) -> Option<Advice> {
        let has_hooks = self.referee.has_hooks();
        let possible = self.moves_left.min(self.position.pairs_left());
        let has_own_goal = has_hooks && possible < self.position.pairs_left();
        let wanted = self.matches_to_target.or(has_own_goal.then_some(possible))?;
        if wanted > possible && !has_hooks {
            return None;
        }
        match solve_for(&self.position, wanted.min(possible), budget) {
            Verdict::Solvable(pairs) => Some(Advice::Unproved(self.first_legal(&pairs))),
            Verdict::Unsolvable => has_hooks.then_some(Advice::Unproved(self.legal[0])),
            Verdict::Unknown => Some(self.guess()),
        }
    }

    fn look_back(&self, memory: &mut Memory, budget: &mut Budget) -> Advice {
        // Undoing a match gives back a move and a pair alike, so it cannot mend a lack of moves.
        if self.moves_left < self.position.pairs_left() {
            return Advice::Doomed { undos: None };
        }
        let Some(origin) = Origin::of(self.referee, self.reach) else {
            return Advice::Doomed { undos: None };
        };
        match last_chance(origin.matches(), origin.history(), budget) {
            Ok(chance) => {
                memory.pairs = origin.line_after(chance.index, &chance.line).0;
                Advice::Doomed { undos: Some(origin.undos_back_to(chance.index)) }
            }
            // With no time left to search, the dealer's word for the start is still good.
            Err(_) => Advice::Doomed { undos: origin.is_planned().then(|| origin.undos_back_to(0)) },
        }
    }
}
