//! All that a hint depends on, copied out of the game so that another thread can search it.

use super::Advice;
use super::line::{Line, Origin};
use crate::referee::Referee;
use crate::rules::link::{LinkGame, PAIR_POINTS, Pair, Position};
use crate::rules::{Action, Board};
use crate::search::link::{Budget, Verdict, last_chance, solve, solve_for};

pub struct Question {
    board: Board,
    position: Position,
    /// Sorted, and never empty.
    legal: Vec<Action>,
    bends_rules: bool,
    /// Whether a script could give more than the plain points.
    has_hooks: bool,
    moves_left: usize,
    /// The matches that reach the target score at the plain points.
    matches_to_target: Option<usize>,
    origin: Option<Origin>,
}

pub struct Answer {
    pub advice: Advice,
    /// Worth remembering for the next hint.
    pub line: Option<Line>,
}

impl From<Advice> for Answer {
    fn from(advice: Advice) -> Self {
        Self { advice, line: None }
    }
}

impl Question {
    /// `None` if no pair can go.
    pub fn about(referee: &Referee) -> Option<Self> {
        let (state, reach) = (referee.state(), referee.level().rules::<LinkGame>()?.reach);
        let legal = Some(referee.legal_actions()).filter(|legal| !legal.is_empty())?;
        let matches_to = |target: i64| {
            let gap = target.saturating_sub(state.score).max(1).unsigned_abs();
            usize::try_from(gap.div_ceil(PAIR_POINTS.unsigned_abs())).unwrap_or(usize::MAX)
        };
        Some(Self {
            board: state.board.clone(),
            position: Position::new(&state.board, reach, state.gravity),
            legal,
            bends_rules: referee.bends_rules(),
            has_hooks: referee.has_hooks(),
            moves_left: state.moves_left().map_or(usize::MAX, |left| left as usize),
            matches_to_target: state.target_score.map(matches_to),
            origin: None,
        })
    }

    pub fn with_origin(self, origin: Option<Origin>) -> Self {
        Self { origin, ..self }
    }

    /// The advice when nothing could be found out.
    pub fn guess(&self) -> Advice {
        if self.bends_rules { Advice::Unproved(self.legal[0]) } else { Advice::Unknown(self.legal[0]) }
    }

    pub fn by_line(&self, line: &Line) -> Option<Advice> {
        line.rest(&self.board, &self.position).map(|pairs| self.follow(&pairs))
    }

    pub fn answer(&self, budget: &mut Budget) -> Answer {
        let position = &self.position;
        let clearing = if self.bends_rules {
            // A script may have left tiles with no partner.
            solve_for(position, position.pairs_left(), budget)
        } else if self.moves_left < position.pairs_left() {
            Verdict::Unsolvable
        } else {
            budget.share(if self.matches_to_target.is_some() { 2 } else { 1 }, |share| solve(position, share))
        };
        if let Verdict::Solvable(pairs) = clearing {
            return Answer {
                advice: self.follow(&pairs),
                line: Some(Line::of(&self.board, position, &pairs)),
            };
        }
        if self.bends_rules {
            return self.guess().into();
        }
        if let Some(advice) = self.play_for_points(budget) {
            return advice.into();
        }
        if clearing == Verdict::Unknown { self.guess().into() } else { self.look_back(budget) }
    }

    /// The advice to play a line that takes every pair.
    fn follow(&self, pairs: &[Pair]) -> Advice {
        let wins = !self.bends_rules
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
        let possible = self.moves_left.min(self.position.pairs_left());
        let has_own_goal = self.has_hooks && possible < self.position.pairs_left();
        let wanted = self.matches_to_target.or(has_own_goal.then_some(possible))?;
        if wanted > possible && !self.has_hooks {
            return None;
        }
        match solve_for(&self.position, wanted.min(possible), budget) {
            Verdict::Solvable(pairs) => Some(Advice::Unproved(self.first_legal(&pairs))),
            Verdict::Unsolvable => self.has_hooks.then_some(Advice::Unproved(self.legal[0])),
            Verdict::Unknown => Some(self.guess()),
        }
    }

    fn look_back(&self, budget: &mut Budget) -> Answer {
        // Undoing a match gives back a move and a pair alike, so it cannot mend a lack of moves.
        let origin = self.origin.as_ref().filter(|_| self.moves_left >= self.position.pairs_left());
        let Some(origin) = origin else { return Advice::Doomed { undos: None }.into() };
        match last_chance(origin.matches(), origin.history(), budget) {
            Ok(chance) => Answer {
                advice: Advice::Doomed { undos: Some(origin.matches() - chance.index) },
                line: Some(origin.line_after(chance.index, &chance.line)),
            },
            // With no time left to search, the dealer's word for the start is still good.
            Err(_) => Advice::Doomed { undos: origin.is_planned().then(|| origin.matches()) }.into(),
        }
    }
}
