//! A game in a form that can go to another thread.

use crate::referee::Referee;
use crate::replay::{Meta, Origin, Replay};

/// A game as a task is given it. The task plays it again in a Lua state of its own, so that no
/// search can change the live game.
pub(super) fn replay_of(referee: &Referee) -> Replay {
    Replay::of(referee, &Meta { date: 0, origin: Origin::Played, players: Default::default() })
}
