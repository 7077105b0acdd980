//! Puts a game's position to the Gomoku engine.

use std::sync::atomic::AtomicBool;

use super::review::review;
use crate::experts::advice::Advice;
use crate::experts::expert::Expert;
use crate::experts::limits::{Effort, Limits};
use crate::experts::memory::Memory;
use crate::experts::review::Review;
use crate::games::gomoku::Lines;
use crate::games::gomoku::Stage;
use crate::model::{Action, Choice, Seat, Side};
use crate::referee::Referee;
use crate::replay::{Replay, Timeline};
use crate::rules::Rng;
use crate::search::gomoku::{Query, Thinker, balanced_opening, moves_to_win};
use crate::search::{Budget, Strength};

const TABLE_BYTES: usize = 16 << 20;
/// Stands in for the top strength's time where the answer must be repeatable, and in hints.
const REPEATABLE_NODES: u64 = 150_000;
const PUZZLE_NODES: u64 = 600_000;

pub struct GomokuExpert {
    lines: Lines,
    /// Made for the first timed move, and kept for the rest of the game.
    thinker: Option<Thinker>,
}

impl GomokuExpert {
    pub fn new(lines: Lines) -> Self {
        Self { lines, thinker: None }
    }

    fn search(
        &mut self,
        referee: &Referee,
        strength: Strength,
        nodes: u64,
        limits: Limits,
    ) -> Option<Action> {
        if let Effort::Timed(time) = limits.effort {
            let thinker = self.thinker.get_or_insert_with(|| Thinker::new(TABLE_BYTES));
            let budget = &mut Budget::nodes(nodes).within(time).until(limits.stop);
            return choose(referee, self.lines, thinker, strength, budget);
        }
        // A new table, so that the answer depends on the position alone.
        let nodes = nodes.min(REPEATABLE_NODES);
        choose(
            referee,
            self.lines,
            &mut Thinker::new(nodes as usize * 16),
            strength,
            &mut limits.budget(nodes),
        )
    }
}

impl Expert for GomokuExpert {
    /// The proof knows only the plain rules of five in a row.
    fn forced_win(&mut self, referee: &Referee, budget: &mut Budget) -> Option<(Side, u32)> {
        const LONGEST_PROOF: u32 = 15;
        if referee.bends_rules() || !matches!(referee.legal_actions().first(), Some(Action::Place(_))) {
            return None;
        }
        let query = Query::of(referee.state(), self.lines);
        Some((query.to_move, moves_to_win(&query, LONGEST_PROOF, budget)?))
    }

    fn side_with_line(&self, referee: &Referee) -> Option<Side> {
        let board = &referee.state().board;
        let (_, stone) = board.tiles().find(|&(cell, _)| self.lines.winning_line(board, cell).is_some())?;
        Side::of_kind(stone.kind)
    }

    fn hint(&mut self, referee: &Referee, _memory: &mut Memory, limits: Limits) -> Advice {
        self.search(referee, Strength::Master, REPEATABLE_NODES, limits).map_or(Advice::Stuck, Advice::Best)
    }

    fn play(&mut self, referee: &Referee, strength: Strength, limits: Limits) -> Option<Action> {
        self.search(referee, strength, strength.nodes(), limits)
    }

    fn review(&mut self, _replay: &Replay, timeline: &Timeline, stop: &AtomicBool) -> Review {
        review(timeline, self.lines, stop).unwrap_or_default()
    }

    fn has_lost_win(&mut self, referee: &Referee, stop: &AtomicBool) -> bool {
        let state = referee.state();
        let Some(moves) = state.moves_left() else { return false };
        // The engine knows only the plain rules.
        if referee.bends_rules() || Stage::of(state) != Stage::Play {
            return false;
        }
        let (mut thinker, budget) = (Thinker::new(4 << 20), &mut Budget::nodes(PUZZLE_NODES).until(stop));
        thinker.is_win_gone(
            &Query::of(state, self.lines),
            Side::of(state.turn.player_of(Seat::FIRST)),
            moves,
            budget,
        )
    }

    /// Three to six stones. A level that sets up stones of its own, or opens by swap2, needs none.
    fn opening(&mut self, referee: &Referee, rng: &mut Rng) -> Option<Vec<Action>> {
        let state = referee.state();
        if state.board.tiles().next().is_some() || Stage::of(state) != Stage::Play {
            return Some(Vec::new());
        }
        let stones = balanced_opening(&Query::of(state, self.lines), 3 + rng.below(4), rng);
        (!stones.is_empty()).then(|| stones.into_iter().map(Action::Place).collect())
    }
}

/// The move for whoever is to act, or `None` if nothing may be played.
fn choose(
    referee: &Referee,
    lines: Lines,
    thinker: &mut Thinker,
    strength: Strength,
    budget: &mut Budget,
) -> Option<Action> {
    let state = referee.state();
    let first_legal = *referee.legal_actions().first()?;
    if !matches!(first_legal, Action::Place(_) | Action::Choose(_)) {
        // A script has asked a question, of which the engine knows nothing.
        return Some(first_legal);
    }
    let query = Query::of(state, lines);
    // The length of the log makes the weaker strengths think afresh after an undo.
    let seed = referee.seed().wrapping_mul(1_000_003).wrapping_add(referee.log().len() as u64);
    let rng = &mut Rng::for_search(seed);
    match Stage::of(state) {
        Stage::Play => thinker.choose(&query, strength, budget, rng).map(Action::Place),
        Stage::FirstThree | Stage::TwoMore => {
            let is_last = matches!(state.moves, 2 | 4);
            thinker.opening_stone(&query, is_last, budget, rng).map(Action::Place)
        }
        Stage::FirstChoice | Stage::LastChoice => {
            Some(Action::Choose(match thinker.better_side(&query, budget) {
                Side::Black => Choice::Black,
                Side::White => Choice::White,
            }))
        }
    }
}
