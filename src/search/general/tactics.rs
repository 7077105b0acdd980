//! The two things that the computer gets right at every strength: it takes a win in one turn, and
//! it does not allow one.

use super::explorer::{Explorer, Halt, result_for};
use crate::model::{Action, Player};
use crate::rules::State;

/// A turn of several moves, such as a multiple jump, is followed this far, and only while it
/// offers this few choices.
const MAX_TURN_MOVES: u32 = 12;
const MAX_TURN_CHOICES: usize = 8;
/// As [`result_for`] gives them.
const WIN: f64 = 1.0;
const LOSS: f64 = -1.0;

/// Each question is answered "yes" only if that holds in all of `worlds`.
pub(super) struct Tactics {
    worlds: Vec<State>,
    /// The reply that last won. It usually wins against the next move too.
    refutation: Option<Action>,
}

impl Tactics {
    pub fn new(worlds: Vec<State>) -> Self {
        Self { worlds, refutation: None }
    }

    /// A move that wins at once, or else one that begins a winning turn.
    pub fn winning_move(&self, explorer: &mut Explorer, moves: &[Action]) -> Option<Action> {
        let mut wins_everywhere = |action: Action, further_moves: u32| {
            self.worlds.iter().all(|world| {
                ends_as(explorer, world, action, further_moves, (world.player(), WIN)).unwrap_or(false)
            })
        };
        let slow_win = moves.iter().copied().find(|&action| wins_everywhere(action, MAX_TURN_MOVES))?;
        Some(moves.iter().copied().find(|&action| wins_everywhere(action, 0)).unwrap_or(slow_win))
    }

    /// Whether the move loses, lets the next player beat its maker in one turn, or makes a script fail.
    pub fn is_blunder(&mut self, explorer: &mut Explorer, action: Action) -> bool {
        for world in self.worlds.clone() {
            match self.loses(explorer, &world, action, MAX_TURN_MOVES) {
                Ok(true) => {}
                Ok(false) | Err(Halt::OutOfBudget) => return false,
                // Where the state is guessed, the fault may lie with the guess.
                Err(Halt::Fault(_)) => return !explorer.model.has_secrets(&world),
            }
        }
        true
    }

    /// Whether the move itself loses, as giving up does.
    pub fn loses_at_once(&self, explorer: &mut Explorer, action: Action) -> bool {
        self.worlds
            .iter()
            .all(|world| ends_as(explorer, world, action, 0, (world.player(), LOSS)).unwrap_or(false))
    }

    fn loses(
        &mut self,
        explorer: &mut Explorer,
        state: &State,
        action: Action,
        further_moves: u32,
    ) -> Result<bool, Halt> {
        let player = state.player();
        let next = explorer.after(state, action)?;
        if let Some(result) = result_for(&next, player) {
            return Ok(result < 0.0);
        }
        let replies = explorer.model.moves(&next);
        if next.player() == player {
            if !goes_on(explorer, &next, player, further_moves) {
                return Ok(false);
            }
            for &own_move in replies.iter() {
                if !self.loses(explorer, &next, own_move, further_moves - 1)? {
                    return Ok(false);
                }
            }
            return Ok(true);
        }
        let likely = self.refutation.filter(|reply| replies.contains(reply));
        for reply in likely.into_iter().chain(replies.iter().copied()) {
            if ends_as(explorer, &next, reply, MAX_TURN_MOVES, (player, LOSS))? {
                self.refutation = Some(reply);
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Whether the turn that begins with `action` can bring about `ending`: a player, and their result.
fn ends_as(
    explorer: &mut Explorer,
    state: &State,
    action: Action,
    further_moves: u32,
    ending: (Player, f64),
) -> Result<bool, Halt> {
    let next = explorer.after(state, action)?;
    if let Some(result) = result_for(&next, ending.0) {
        return Ok(result == ending.1);
    }
    if goes_on(explorer, &next, state.player(), further_moves) {
        for &own_move in explorer.model.moves(&next).iter() {
            if ends_as(explorer, &next, own_move, further_moves - 1, ending)? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Whether it is still the turn of `player`, and that turn is small enough to follow.
fn goes_on(explorer: &Explorer, state: &State, player: Player, further_moves: u32) -> bool {
    explorer.model.has_opponent()
        && state.player() == player
        && further_moves > 0
        && explorer.model.moves(state).len() <= MAX_TURN_CHOICES
}
