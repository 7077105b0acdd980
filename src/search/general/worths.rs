//! What a game comes to for each of its players.

use crate::model::{Finish, MAX_PLAYERS, Player};
use crate::rules::State;

/// How much of a playout's worth comes from the scores, in a game that keeps them. It makes a player
/// who is sure to win or to lose still play for points.
const SCORE_SHARE: f32 = 0.1;

/// What a game is worth to each player, from 0 for a loss to 1 for a win.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Worths(pub [f32; MAX_PLAYERS]);

impl Worths {
    /// A draw is shared among the players, and so is a game that is not over.
    pub fn of_result(state: &State) -> Self {
        let (players, mut worths) = (state.turn.players(), [0.0; MAX_PLAYERS]);
        for player in Player::all(players) {
            worths[player.index()] = match state.outcome.as_ref().map(|outcome| outcome.finish_of(player)) {
                Some(Finish::Won) => 1.0,
                Some(Finish::Lost) => 0.0,
                None if state.turn.is_out(player) => 0.0,
                Some(Finish::Drawn) | None => 1.0 / f32::from(players),
            };
        }
        Self(worths)
    }

    /// The result, and a little for a high score.
    pub fn of_playout(state: &State) -> Self {
        let (Self(mut worths), players) = (Self::of_result(state), || Player::all(state.turn.players()));
        let score = |player: Player| state.score_of(player) as f32;
        let lowest = players().map(score).fold(0.0, f32::min);
        let total: f32 = players().map(|player| score(player) - lowest).sum();
        // Some games are won by the lowest score.
        let best = players().map(score).fold(f32::MIN, f32::max);
        let rewards_scores = players().all(|player| worths[player.index()] < 1.0 || score(player) == best);
        if total > 0.0 && rewards_scores {
            for player in players() {
                let worth = &mut worths[player.index()];
                *worth += SCORE_SHARE * ((score(player) - lowest) / total - *worth);
            }
        }
        Self(worths)
    }

    pub fn to(self, player: Player) -> f32 {
        self.0[player.index()]
    }

    /// Moves this `share` of the way to `other`.
    pub fn approach(&mut self, other: Self, share: f32) {
        for (worth, goal) in self.0.iter_mut().zip(other.0) {
            *worth += share * (goal - *worth);
        }
    }
}
