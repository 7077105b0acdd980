//! How a recorded game stood when it was saved.

use serde::{Deserialize, Serialize};

use super::meta::Origin;
use crate::model::{Board, Player, Seat, Side, Status};
use crate::referee::Referee;
use crate::rules::Digest;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ending {
    pub status: Status,
    pub score: i64,
    #[serde(default)]
    pub winner: Option<Side>,
    /// Only where `winner` cannot say it: with three players or more, or when two win together.
    #[serde(default)]
    pub winners: Vec<Player>,
    /// Whether the player who moved first has White.
    #[serde(default)]
    pub first_is_white: bool,
    #[serde(with = "crate::model::rows")]
    pub board: Board,
    /// Of the whole game and its origin.
    pub hash: Digest,
}

impl Ending {
    pub(super) fn of(referee: &Referee, origin: Origin) -> Self {
        let state = referee.state();
        let is_told_by_side = state.turn.is_solo() || state.winning_side().is_some();
        Self {
            winners: if is_told_by_side { Vec::new() } else { state.winners().iter().collect() },
            status: state.status(),
            score: state.score,
            winner: state.winning_side(),
            first_is_white: state.turn.player_of(Seat::FIRST) == Side::White.player(),
            // Lists of replays draw this board.
            board: if state.is_over() { state.board.clone() } else { state.board.without_secret_tiles() },
            hash: referee.hash().then(&[origin as u8]),
        }
    }
}
