//! What playouts come to, and how each move has fared in them.

use std::hash::BuildHasher;

use fnv::{FnvBuildHasher, FnvHashMap};

use crate::model::{Action, Finish, MAX_PLAYERS, Player};
use crate::rules::State;

/// How much of a playout's worth comes from the scores, in a game that keeps them. It makes a player
/// who is sure to win or to lose still play for points.
const SCORE_SHARE: f32 = 0.1;

/// What a game is worth to each player, from 0 for a loss to 1 for a win.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Worths([f32; MAX_PLAYERS]);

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
}

/// Stands for the same move in any position: who makes it, and with what kind of piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct MoveKey(u64);

impl MoveKey {
    pub fn of(state: &State, action: Action) -> Self {
        let player = state.player();
        // A player cannot choose by what they do not see, such as the top card of a deck.
        let kind = match action.without_choice() {
            Action::Move(from, _) if state.sees(player, from) => state.board.tile(from).map(|tile| tile.kind),
            _ => None,
        };
        Self(FnvBuildHasher::default().hash_one((action, player, kind.unwrap_or(0))))
    }
}

/// A move that was made on the way from the root to the end of a playout.
#[derive(Clone, Copy)]
pub(super) struct Made {
    pub player: Player,
    pub action: Action,
    pub key: MoveKey,
}

impl Made {
    pub fn of(state: &State, action: Action) -> Self {
        Self { player: state.player(), action, key: MoveKey::of(state, action) }
    }
}

/// The worths that some playouts had to one player.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub count: u32,
    total: f32,
}

impl Tally {
    pub fn add(&mut self, worth: f32) {
        self.count += 1;
        self.total += worth;
    }

    pub fn mean(self) -> f32 {
        self.total / self.count.max(1) as f32
    }

    /// The mean, as if there had also been a win and a loss. So a few playouts say little.
    pub fn cautious_mean(self) -> f32 {
        (self.total + 1.0) / (self.count + 2) as f32
    }
}

/// For each move, the playouts in which it was made at any time after one position. This is known as
/// "all moves as first".
#[derive(Default)]
pub(super) struct MoveRecords {
    pub playouts: u32,
    /// With the last playout that was counted, since a move counts once in each.
    tallies: FnvHashMap<MoveKey, (Tally, u32)>,
}

impl MoveRecords {
    pub fn add(&mut self, line: &[Made], worths: Worths) {
        self.playouts += 1;
        for made in line {
            let (tally, last_counted) = self.tallies.entry(made.key).or_default();
            if std::mem::replace(last_counted, self.playouts) != self.playouts {
                tally.add(worths.to(made.player));
            }
        }
    }

    pub fn of(&self, key: MoveKey) -> Tally {
        self.tallies.get(&key).map(|&(tally, _)| tally).unwrap_or_default()
    }
}
