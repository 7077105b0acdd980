//! Chooses each move of one trial.

use std::collections::VecDeque;

use fnv::FnvHashMap;

use super::line::{Line, legal_matches};
use crate::experts::at_random::{any_answer, any_of, any_press};
use crate::experts::preference::MovePreference;
use crate::games::link::{Position, Reach};
use crate::model::{Action, Allowance};
use crate::referee::Referee;
use crate::rules::{Gravity, Rng, State};
use crate::search::link::solve_for;
use crate::search::{Budget, Verdict};

/// The solver's nodes for a board that was just dealt or shuffled, which is known to clear.
const NEW_BOARD_NODES: u64 = 100_000;
/// Its nodes after a script has upset the line, which may happen again at the next move.
const REPAIR_NODES: u64 = 2_000;

/// What a trial should try, in this order.
#[derive(Clone, Default)]
pub struct Plan {
    /// Moves to repeat exactly, for as long as they are legal.
    pub moves: Vec<Action>,
    /// Matches to make at random after those, so that the trial takes a new way.
    pub random_matches: usize,
    /// The chance, in percent, of pressing a button in place of each later match.
    pub press_percent: usize,
    pub preference: Option<MovePreference>,
    /// Pairs to take where the preference picks none. Once they fail, the solver finds others.
    pub line: Line,
    /// Makes random matches where the solver would be asked.
    pub has_no_solver: bool,
    /// Ends at a dead end, and does not wait for a script to open a way.
    pub never_waits: bool,
    /// After `moves`, always takes the first legal action, so that every way can be tried in turn.
    pub goes_in_order: bool,
    /// Never shuffles or presses a button, and is content with clearing this one board.
    pub is_unaided: bool,
}

pub struct Guide {
    moves: VecDeque<Action>,
    pub plan: Plan,
    pub reach: Reach,
    /// The gravity for which the line was found.
    gravity: Gravity,
    /// How many times scripts had called the dealer at the last move.
    script_deals: u32,
    has_new_board: bool,
    /// Moves to make before the solver is asked again, after it has failed.
    solver_pause: usize,
}

impl Guide {
    pub fn new(mut plan: Plan, reach: Reach, state: &State) -> Self {
        Self {
            moves: std::mem::take(&mut plan.moves).into(),
            plan,
            reach,
            gravity: state.gravity,
            script_deals: state.script_deals,
            has_new_board: true,
            solver_pause: 0,
        }
    }

    /// A legal action, or `None` if there is nothing to do but wait.
    pub fn next(&mut self, game: &Referee, rng: &mut Rng, budget: &mut Budget) -> Option<Action> {
        let state = game.state();
        if state.script_deals != self.script_deals {
            (self.script_deals, self.has_new_board, self.solver_pause) = (state.script_deals, true, 0);
        }
        if let Some(action) = self.repeat(game) {
            return Some(action);
        }
        if self.plan.goes_in_order {
            return game.legal_actions().first().copied();
        }
        if state.question().is_some() {
            return any_answer(state, rng);
        }
        if state.stuck {
            return if self.plan.is_unaided { None } else { self.way_out(game, rng) };
        }
        if self.plan.random_matches > 0 {
            self.plan.random_matches -= 1;
            self.has_new_board = false;
            return any_of(&legal_matches(game), rng);
        }
        if rng.below(100) < self.plan.press_percent
            && !self.plan.is_unaided
            && let Some(press) = any_press(game, rng)
        {
            return Some(press);
        }
        let liked = self.plan.preference.and_then(|preference| preference.pick(game, rng));
        liked.or_else(|| self.by_line(game, budget)).or_else(|| any_of(&legal_matches(game), rng))
    }

    fn repeat(&mut self, game: &Referee) -> Option<Action> {
        let action = *self.moves.front()?;
        if game.check(action).is_ok() && (action != Action::Shuffle || game.state().stuck) {
            return self.moves.pop_front();
        }
        // A trial that had to wait for a script has to wait here again.
        if !game.state().stuck {
            self.moves.clear();
        }
        None
    }

    fn way_out(&mut self, game: &Referee, rng: &mut Rng) -> Option<Action> {
        let can_shuffle = game.state().allowances.has(Allowance::Shuffle);
        if (!can_shuffle || self.plan.press_percent > 0)
            && let Some(press) = any_press(game, rng)
        {
            return Some(press);
        }
        (self.has_new_board, self.solver_pause) = (true, 0);
        can_shuffle.then_some(Action::Shuffle)
    }

    fn by_line(&mut self, game: &Referee, budget: &mut Budget) -> Option<Action> {
        let state = game.state();
        let upcoming = self.upcoming(state);
        let is_legal = |action: &Action| game.check(*action).is_ok();
        if state.gravity == self.gravity && upcoming.first().is_some_and(is_legal) {
            self.has_new_board = false;
            return Some(upcoming[0]);
        }
        let position = Position::new(&state.board, self.reach, state.gravity);
        if self.plan.line.rest(&state.board, &position).is_some() {
            // The line still holds, but a lock or a script bars its next pair for now.
            self.gravity = state.gravity;
            return upcoming.into_iter().find(is_legal);
        }
        self.find_line(state, &position, budget);
        self.upcoming(state).into_iter().find(is_legal)
    }

    /// The pairs of the line that are still on the board.
    fn upcoming(&self, state: &State) -> Vec<Action> {
        let cells: FnvHashMap<_, _> = state.board.tiles().map(|(cell, tile)| (tile.id, cell)).collect();
        let action = |(one, other): &(u32, u32)| Some(Action::Match(*cells.get(one)?, *cells.get(other)?));
        self.plan.line.0.iter().filter_map(action).map(Action::normalised).collect()
    }

    fn find_line(&mut self, state: &State, position: &Position, budget: &mut Budget) {
        (self.plan.line, self.gravity) = (Line::default(), state.gravity);
        if self.plan.has_no_solver {
            return;
        }
        if self.solver_pause > 0 {
            self.solver_pause -= 1;
            return;
        }
        let matches = position.pairs_left().min(state.moves_left().map_or(usize::MAX, |left| left as usize));
        let nodes = if std::mem::take(&mut self.has_new_board) { NEW_BOARD_NODES } else { REPAIR_NODES };
        match budget.lend_nodes(nodes, |part| solve_for(position, matches, part)) {
            Verdict::Solvable(pairs) => self.plan.line = Line::of(&state.board, position, &pairs),
            Verdict::Unsolvable | Verdict::Unknown => self.solver_pause = matches / 4,
        }
    }
}
