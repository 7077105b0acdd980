//! Plays a game against itself, looking one move ahead, and notes what each position turned out to be worth.
//!
//! That worth is partly the network's own view of the best next position, and partly what came after. This is
//! known as TD(λ).

use super::appraiser::Appraiser;
use super::senses::Input;
use crate::model::{Action, Player};
use crate::rules::{Rng, State};
use crate::search::general::explorer::{Explorer, Halt};
use crate::search::general::judge::Judge;
use crate::search::general::worths::Worths;

const MAX_MOVES: usize = 400;
/// A game opens with up to this many random moves.
const MAX_RANDOM_OPENING: usize = 6;
/// Of its later moves, this share is random.
const STRAY_SHARE: f32 = 0.1;
/// How much of a position's worth is taken from the rest of the game.
const LAMBDA: f32 = 0.6;
/// Of more moves than this, only so many are looked at.
const MAX_CANDIDATES: usize = 96;
/// The moves of a position that depend on luck share about this many throws.
const THROWS: usize = 24;

pub struct Example {
    pub inputs: Box<[Input]>,
    pub mover: Player,
    pub worths: Worths,
}

/// Returns how many positions it judged.
pub fn play_one_game(
    explorer: &mut Explorer,
    judge: &mut Appraiser,
    examples: &mut Vec<Example>,
) -> Result<usize, Halt> {
    let mut state = explorer.model.any_opening(explorer.rng)?;
    let (random_opening, mut judged) = (explorer.rng.below(MAX_RANDOM_OPENING + 1), 0);
    // Each with whether the best move was made in it.
    let mut game: Vec<(Example, bool)> = Vec::new();
    for number in 0..MAX_MOVES {
        // A search asks about a position before its moves are listed.
        let (inputs, mover) = (judge.valuer().senses.read(&state).into(), state.player());
        if number > 0 {
            explorer.list(&mut state)?;
        }
        let mut moves = explorer.model.moves(&state).to_vec();
        explorer.rng.shuffle(&mut moves);
        moves.truncate(MAX_CANDIDATES);
        let Some((best, worths)) = best_move(explorer, judge, &state, &moves, &mut judged)? else {
            game.push((Example { inputs, mover, worths: Worths::of_playout(&state) }, false));
            break;
        };
        let strays = number < random_opening || explorer.rng.fraction() < STRAY_SHARE;
        let action = if strays { moves[0] } else { best };
        game.push((Example { inputs, mover, worths }, action == best));
        state.rng = Rng::for_hooks(explorer.rng.next_u64());
        explorer.glance(&mut state, action)?;
        if state.is_over() {
            break;
        }
    }
    let mut later = None;
    for (mut example, was_best) in game.into_iter().rev() {
        if let Some(later) = later.filter(|_| was_best) {
            example.worths.approach(later, LAMBDA);
        }
        later = Some(example.worths);
        examples.push(example);
    }
    Ok(judged)
}

fn best_move(
    explorer: &mut Explorer,
    judge: &mut Appraiser,
    state: &State,
    moves: &[Action],
    judged: &mut usize,
) -> Result<Option<(Action, Worths)>, Halt> {
    // Every move meets the same throws, so that luck does not decide between them.
    let (first_luck, player, mut best) = (explorer.rng.next_u64(), state.player(), None::<(Action, Worths)>);
    for &action in moves {
        let mut worths = Worths::default();
        for throw in 0..(THROWS / moves.len()).max(2) {
            let luck = Rng::for_hooks(first_luck.wrapping_add((throw as u64) << 32));
            let mut next = state.clone();
            next.rng = luck.clone();
            explorer.glance(&mut next, action)?;
            worths.approach(judge.worths(&next), 1.0 / (throw + 1) as f32);
            *judged += 1;
            if next.rng == luck {
                break;
            }
        }
        if best.is_none_or(|(_, highest)| worths.to(player) > highest.to(player)) {
            best = Some((action, worths));
        }
    }
    Ok(best)
}
