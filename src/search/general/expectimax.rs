//! Looks a few moves ahead where luck plays a part, by trying each move with several made-up lucks
//! and taking the mean. It also advises a lone player whose game the solver cannot decide.

use super::explorer::{Explorer, Halt};
use super::ranking::{Prospect, Ranking};
use crate::model::{Action, Player};
use crate::rules::{Rng, State};

/// How many lucks each move is tried with: at the root, and further down.
const ROOT_SAMPLES: usize = 12;
const SAMPLES: usize = 2;
const MAX_DEPTH: u32 = 12;

pub(super) fn rank(
    explorer: &mut Explorer,
    state: &State,
    max_depth: u32,
    is_certain: bool,
    ranking: &mut Ranking,
) -> Result<(), Halt> {
    // Every move meets the same worlds, so that luck does not decide between them.
    let world_count = if is_certain { 1 } else { ROOT_SAMPLES };
    let worlds = (0..world_count).map(|_| explorer.imagine(state)).collect::<Result<Vec<_>, _>>()?;
    for depth in 1..=max_depth.min(MAX_DEPTH) {
        let mut values = vec![0.0; ranking.moves.len()];
        for (value, &action) in values.iter_mut().zip(&ranking.moves) {
            for world in &worlds {
                let next = explorer.after(world, action)?;
                *value += value_for(explorer, &next, state.player(), depth - 1)? / world_count as f64;
            }
        }
        ranking.sort_by_values(&values);
        if !matches!(ranking.prospect, Prospect::Open(_)) {
            break;
        }
    }
    Ok(())
}

fn value_for(explorer: &mut Explorer, state: &State, player: Player, depth: u32) -> Result<f64, Halt> {
    if state.is_over() {
        // Of two endings that are otherwise the same, a lone player prefers the higher score.
        let score =
            if explorer.model.has_opponent() { 0.0 } else { state.score.clamp(-1 << 29, 1 << 29) as f64 };
        return Ok(explorer.estimate(state, player)? + score);
    }
    if depth == 0 {
        return explorer.estimate(state, player);
    }
    let sign = if state.player() == player { 1.0 } else { -1.0 };
    let mut best = f64::NEG_INFINITY;
    for &action in explorer.candidates(state).iter() {
        best = best.max(sign * mean_after(explorer, state, action, player, depth)?);
    }
    Ok(sign * best)
}

fn mean_after(
    explorer: &mut Explorer,
    state: &State,
    action: Action,
    player: Player,
    depth: u32,
) -> Result<f64, Halt> {
    let mut total = 0.0;
    for _ in 0..SAMPLES {
        let luck = Rng::for_hooks(explorer.rng.next_u64());
        let mut next = State { rng: luck.clone(), ..state.clone() };
        explorer.play(&mut next, action)?;
        let value = value_for(explorer, &next, player, depth - 1)?;
        let drew_nothing = next.rng == luck;
        if drew_nothing {
            return Ok(value);
        }
        total += value;
    }
    Ok(total / SAMPLES as f64)
}
