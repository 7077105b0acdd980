//! Alpha-beta search, for a game for two that has an evaluation and no chance.

use std::collections::HashMap;

use fnv::FnvBuildHasher;

use super::explorer::{Explorer, Halt, WON, result_for};
use super::ranking::{Prospect, Ranking};
use super::table::{Memory, Table};
use crate::model::{Action, Cell, Player};
use crate::rules::State;

/// A position with more placements than this is wide, and only its most promising moves are searched.
const WIDE: usize = 36;
/// The same for moves of any sort. An evaluation says less about a piece's move than about a placement.
const VERY_WIDE: usize = 80;
/// Where pieces have more moves than this, listing them is most of the cost of a position.
const BUSY: usize = 16;
/// A move far from all pieces is searched if it looks better than the near move of this rank.
const RIVAL_OF_FAR_MOVES: usize = 3;
const BEAM: usize = 9;
const ROOT_BEAM: usize = 20;
/// So few moves usually mean that a capture is pending, so the search goes on past its depth.
const FEW: usize = 2;
const MAX_EXTRA_DEPTH: i32 = 4;
const MAX_PLY: u32 = 64;

/// The range of values that still matter to the player to move.
#[derive(Clone, Copy)]
struct Window {
    alpha: f64,
    beta: f64,
}

struct Search<'e, 'a, 'b> {
    explorer: &'e mut Explorer<'a, 'b>,
    table: &'e Table,
    /// How often each move has refuted another, which makes it worth trying early.
    history: HashMap<(Player, Action), u64, FnvBuildHasher>,
    /// Whether some line was cut off before the end of the game, so that going deeper can tell more.
    met_horizon: bool,
}

/// Searches one move deeper at a time, up to `max_depth`. A searcher with a `number` above 0 only helps to fill
/// the table, and so takes the moves in another order.
pub(super) fn rank(
    explorer: &mut Explorer,
    state: &State,
    max_depth: u32,
    (table, number): (&Table, usize),
    ranking: &mut Ranking,
) -> Result<(), Halt> {
    let state = &explorer.imagine(state)?;
    let mut values = estimates(explorer, state, &ranking.moves)?;
    ranking.sort_by_values(&values);
    values.sort_by(|one, other| other.total_cmp(one));
    add_far_moves(explorer, state, values, ranking)?;
    let width = if is_wide(&ranking.moves) { ROOT_BEAM } else { ranking.moves.len() };
    let mut search = Search { explorer, table, history: HashMap::default(), met_horizon: true };
    for depth in 2..=max_depth.min(MAX_PLY) as i32 {
        if !search.met_horizon || !matches!(ranking.prospect, Prospect::Open(_)) {
            break;
        }
        search.met_horizon = false;
        let mut window = Window { alpha: f64::NEG_INFINITY, beta: f64::INFINITY };
        if number > 0 {
            search.explorer.rng.shuffle(&mut ranking.moves[1..width]);
        }
        for index in 0..width {
            let value = search.value_of_move(state, ranking.moves[index], depth, 0, window)?;
            if value > window.alpha {
                window.alpha = value;
                ranking.moves[..=index].rotate_right(1);
            }
        }
        ranking.prospect = Prospect::of_value(window.alpha);
    }
    Ok(())
}

/// In some games, such as Go, a move in open space is often the best. The evaluation shows whether this
/// is one. `values` are those of the ranking's moves.
fn add_far_moves(
    explorer: &mut Explorer,
    state: &State,
    mut values: Vec<f64>,
    ranking: &mut Ranking,
) -> Result<(), Halt> {
    let (near, mut far) = (explorer.candidates(state), explorer.model.moves(state).to_vec());
    far.retain(|action| !near.contains(action));
    explorer.rng.shuffle(&mut far);
    let to_beat = values[RIVAL_OF_FAR_MOVES.min(values.len()) - 1];
    for action in far {
        let value = explorer.estimate_move(state, action)?;
        if value > to_beat {
            ranking.moves.push(action);
            values.push(value);
        }
    }
    ranking.sort_by_values(&values);
    Ok(())
}

fn is_wide(moves: &[Action]) -> bool {
    moves.len() > VERY_WIDE
        || moves.len() > WIDE && moves.iter().filter(|&&action| target(action).is_none()).count() > WIDE
}

/// Where a piece is moved to.
fn target(action: Action) -> Option<Cell> {
    if let Action::Move(_, to) = action.without_choice() { Some(to) } else { None }
}

/// Whether a piece moves onto another.
fn is_capture(state: &State, action: Action) -> bool {
    target(action).is_some_and(|to| state.board.tile(to).is_some())
}

fn estimates(explorer: &mut Explorer, state: &State, moves: &[Action]) -> Result<Vec<f64>, Halt> {
    moves.iter().map(|&action| explorer.estimate_move(state, action)).collect()
}

impl Search<'_, '_, '_> {
    /// The value of a move to the player who makes it. The same player may be the next to move.
    fn value_of_move(
        &mut self,
        state: &State,
        action: Action,
        depth: i32,
        ply: u32,
        window: Window,
    ) -> Result<f64, Halt> {
        if depth <= 1
            && let Some(value) = self.too_little(state, action, window)?
        {
            return Ok(value);
        }
        let next = self.explorer.after(state, action)?;
        if let Some(result) = result_for(&next, state.player()) {
            return Ok(result * (WON - f64::from(next.moves)));
        }
        if next.player() == state.player() {
            return self.value(&next, action, depth - 1, ply + 1, window);
        }
        let mirrored = Window { alpha: -window.beta, beta: -window.alpha };
        Ok(-self.value(&next, action, depth - 1, ply + 1, mirrored)?)
    }

    /// The value of a piece's move at the end of a line, if it falls short even with no reply. That
    /// spares listing the replies.
    fn too_little(&mut self, state: &State, action: Action, window: Window) -> Result<Option<f64>, Halt> {
        let is_busy = target(action).is_some() && self.explorer.model.moves(state).len() > BUSY;
        if !is_busy || window.alpha == f64::NEG_INFINITY {
            return Ok(None);
        }
        let mut next = state.clone();
        self.explorer.glance(&mut next, action)?;
        if next.is_over() || next.player() == state.player() {
            return Ok(None);
        }
        self.met_horizon = true;
        Ok(Some(self.explorer.estimate(&next, state.player())?).filter(|&value| value <= window.alpha))
    }

    /// The value of a position at the end of a line, once its captures have been played out. After the
    /// first of them, only the piece that has just moved may be taken.
    fn settled_value(
        &mut self,
        state: &State,
        last: Action,
        depth: i32,
        ply: u32,
        window: Window,
    ) -> Result<f64, Halt> {
        self.met_horizon = true;
        let mut best = self.explorer.estimate(state, state.player())?;
        if depth <= -MAX_EXTRA_DEPTH || ply >= MAX_PLY {
            return Ok(best);
        }
        for &action in self.explorer.model.moves(state).iter() {
            if best < window.beta
                && is_capture(state, action)
                && (depth == 0 || target(action) == target(last))
            {
                let window = Window { alpha: window.alpha.max(best), ..window };
                best = best.max(self.value_of_move(state, action, depth, ply, window)?);
            }
        }
        Ok(best)
    }

    /// The value to the player to move of the unfinished position that the move `last` led to.
    fn value(
        &mut self,
        state: &State,
        last: Action,
        depth: i32,
        ply: u32,
        window: Window,
    ) -> Result<f64, Halt> {
        let (player, legal_count) = (state.player(), self.explorer.model.moves(state).len());
        let is_unsettled = legal_count <= FEW && depth > -MAX_EXTRA_DEPTH;
        if depth <= 0 && !is_unsettled || ply >= MAX_PLY {
            return self.settled_value(state, last, depth, ply, window);
        }
        // A move that leaves no choice uses up no depth.
        let depth = depth + i32::from(legal_count == 1);
        let key = self.explorer.model.key(state);
        let memory = self.table.get(key);
        if let Some(memory) = memory.filter(|memory| memory.depth >= depth) {
            self.met_horizon |= memory.met_horizon;
            if memory.at_least >= window.beta || memory.at_least == memory.at_most {
                return Ok(memory.at_least);
            }
            if memory.at_most <= window.alpha {
                return Ok(memory.at_most);
            }
        }

        let met_horizon_before = std::mem::take(&mut self.met_horizon);
        let mut moves = self.explorer.candidates(state).to_vec();
        let is_wide = is_wide(&moves);
        if is_wide && depth > 1 {
            moves = self.most_promising(state, moves)?;
        } else {
            let refutations = |action: &Action| self.history.get(&(player, *action)).copied().unwrap_or(0);
            moves.sort_by_cached_key(|action| {
                std::cmp::Reverse((is_capture(state, *action), refutations(action)))
            });
        }
        if let Some(index) =
            moves.iter().position(|&action| memory.is_some_and(|memory| memory.best == action))
        {
            moves[..=index].rotate_right(1);
        }

        let (mut best, mut best_value) = (None, f64::NEG_INFINITY);
        for action in moves {
            let value = if is_wide && depth <= 1 {
                // Listing hundreds of moves only to evaluate the position would take most of the time.
                self.met_horizon = true;
                self.explorer.estimate_move(state, action)?.min(WON - f64::from(state.moves + 1))
            } else {
                self.value_of_move(
                    state,
                    action,
                    depth,
                    ply,
                    Window { alpha: window.alpha.max(best_value), ..window },
                )?
            };
            if value > best_value {
                (best, best_value) = (Some(action), value);
            }
            if value >= window.beta {
                *self.history.entry((player, action)).or_default() += depth.max(1).pow(2) as u64;
                break;
            }
        }
        let met_horizon = self.met_horizon;
        self.met_horizon |= met_horizon_before;
        let Some(best) = best else { return self.explorer.estimate(state, player) };
        let at_least = if best_value > window.alpha { best_value } else { f64::NEG_INFINITY };
        let at_most = if best_value < window.beta { best_value } else { f64::INFINITY };
        self.table.insert(key, Memory { depth, at_least, at_most, best, met_horizon });
        Ok(best_value)
    }

    fn most_promising(&mut self, state: &State, moves: Vec<Action>) -> Result<Vec<Action>, Halt> {
        let values = estimates(self.explorer, state, &moves)?;
        let mut ranking = Ranking { moves, prospect: Prospect::Open(0.0) };
        ranking.sort_by_values(&values);
        ranking.moves.truncate(BEAM);
        Ok(ranking.moves)
    }
}
