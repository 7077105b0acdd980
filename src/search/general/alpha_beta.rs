//! Alpha-beta search, for a game for two that has an evaluation and no chance.

use std::collections::HashMap;

use fnv::FnvBuildHasher;

use super::explorer::{Explorer, Halt, WON, result_for};
use super::ranking::{Prospect, Ranking};
use crate::model::{Action, Player};
use crate::rules::State;

/// A position with more candidates than this is wide, and only its most promising ones are searched.
const WIDE: usize = 36;
const BEAM: usize = 9;
const ROOT_BEAM: usize = 20;
/// So few moves usually mean that a capture is pending, so the search goes on past its depth.
const FEW: usize = 2;
const MAX_EXTRA_DEPTH: i32 = 4;
const MAX_PLY: u32 = 64;
const MAX_REMEMBERED: usize = 500_000;

/// The range of values that still matter to the player to move.
#[derive(Clone, Copy)]
struct Window {
    alpha: f64,
    beta: f64,
}

/// What an earlier visit learnt about a position.
#[derive(Clone, Copy)]
struct Memory {
    depth: i32,
    at_least: f64,
    at_most: f64,
    best: Action,
}

struct Search<'e, 'a, 'b> {
    explorer: &'e mut Explorer<'a, 'b>,
    memories: HashMap<u64, Memory, FnvBuildHasher>,
    /// How often each move has refuted another, which makes it worth trying early.
    history: HashMap<(Player, Action), u64, FnvBuildHasher>,
    /// Whether some line was cut off before the end of the game, so that going deeper can tell more.
    met_horizon: bool,
}

/// Searches one move deeper at a time, up to `max_depth`.
pub(super) fn rank(
    explorer: &mut Explorer,
    state: &State,
    max_depth: u32,
    ranking: &mut Ranking,
) -> Result<(), Halt> {
    let state = &explorer.imagine(state)?;
    let values = estimates(explorer, state, &ranking.moves)?;
    ranking.sort_by_values(&values);
    let width = if ranking.moves.len() > WIDE { ROOT_BEAM } else { ranking.moves.len() };
    let mut search =
        Search { explorer, memories: HashMap::default(), history: HashMap::default(), met_horizon: true };
    for depth in 2..=max_depth.min(MAX_PLY) as i32 {
        if !search.met_horizon || !matches!(ranking.prospect, Prospect::Open(_)) {
            break;
        }
        search.met_horizon = false;
        let mut window = Window { alpha: f64::NEG_INFINITY, beta: f64::INFINITY };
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
        let next = self.explorer.after(state, action)?;
        if let Some(result) = result_for(&next, state.player()) {
            return Ok(result * (WON - f64::from(ply)));
        }
        if next.player() == state.player() {
            return self.value(&next, depth - 1, ply + 1, window);
        }
        let mirrored = Window { alpha: -window.beta, beta: -window.alpha };
        Ok(-self.value(&next, depth - 1, ply + 1, mirrored)?)
    }

    /// The value of an unfinished position to the player to move.
    fn value(&mut self, state: &State, depth: i32, ply: u32, window: Window) -> Result<f64, Halt> {
        let (player, legal_count) = (state.player(), self.explorer.model.moves(state).len());
        let is_unsettled = legal_count <= FEW && depth > -MAX_EXTRA_DEPTH;
        if depth <= 0 && !is_unsettled || ply >= MAX_PLY {
            self.met_horizon = true;
            return self.explorer.estimate(state, player);
        }
        // A move that leaves no choice uses up no depth.
        let depth = depth + i32::from(legal_count == 1);
        let key = self.explorer.model.key(state);
        let memory = self.memories.get(&key).copied();
        if let Some(memory) = memory.filter(|memory| memory.depth >= depth) {
            if memory.at_least >= window.beta || memory.at_least == memory.at_most {
                return Ok(memory.at_least);
            }
            if memory.at_most <= window.alpha {
                return Ok(memory.at_most);
            }
        }

        let mut moves = self.explorer.candidates(state).to_vec();
        let is_wide = moves.len() > WIDE;
        if is_wide && depth > 1 {
            moves = self.most_promising(state, moves)?;
        } else {
            let refutations = |action: &Action| self.history.get(&(player, *action)).copied().unwrap_or(0);
            moves.sort_by_cached_key(|action| std::cmp::Reverse(refutations(action)));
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
                self.explorer.estimate_move(state, action)?.min(WON - f64::from(ply))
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
        let Some(best) = best else { return self.explorer.estimate(state, player) };
        if memory.is_some() || self.memories.len() < MAX_REMEMBERED {
            let at_least = if best_value > window.alpha { best_value } else { f64::NEG_INFINITY };
            let at_most = if best_value < window.beta { best_value } else { f64::INFINITY };
            self.memories.insert(key, Memory { depth, at_least, at_most, best });
        }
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
