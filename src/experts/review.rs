//! What a review found, in the same terms for every game.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::model::{Action, Millis, Player, Side};
use crate::replay::Frame;
use crate::rules::State;
use crate::text::Language;

const PAUSES: usize = 3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Review {
    /// One point for each move that stands. It is empty in a game for one.
    pub graph: Vec<GraphPoint>,
    /// In order of play.
    pub mistakes: Vec<Mistake>,
    /// The one of them that cost the game.
    pub losing_move: Option<Mistake>,
    /// The longest waits, longest first. It is empty in a game for two.
    pub pauses: Vec<Pause>,
    /// In a game for one that ran out of time or moves.
    pub shortfall: Option<Shortfall>,
    /// In a game that ran out of time: what scripts took off the clock, each with the frame after it.
    pub penalties: Vec<Pause>,
    pub certainty: Certainty,
}

/// Which limit ended a game, and how far the player was from winning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shortfall {
    /// `more_time` is what the rest would have taken at the player's own pace.
    Time {
        missing: Missing,
        more_time: Option<Millis>,
    },
    Moves {
        missing: Missing,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Missing {
    Pairs(usize),
    Points(i64),
}

impl Shortfall {
    pub fn sentence(self, language: Language) -> String {
        let (key, missing, more_time) = match self {
            Self::Time { missing, more_time } => ("review.out_of_time", missing, more_time),
            Self::Moves { missing } => ("review.out_of_moves", missing, None),
        };
        let missing = match missing {
            Missing::Pairs(1) => language.say("review.one_pair_left"),
            Missing::Pairs(pairs) => language.fill("review.pairs_left", &[&pairs]),
            Missing::Points(points) => language.fill("review.points_short", &[&points]),
        };
        let sentence = language.fill(key, &[&missing]);
        match more_time {
            Some(time) => language.fill("review.more_time", &[&sentence, &time]),
            None => sentence,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GraphPoint {
    /// The timeline's frame after the move.
    pub frame: usize,
    /// From -1, a proved win for White, to 1, a proved win for Black.
    pub lead: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mistake {
    /// The frame that it led to. The one before shows the board on which it was played.
    pub frame: usize,
    /// Counted from 1 among the moves that stand.
    pub number: usize,
    /// Who made it, in a game for two.
    pub player: Option<Player>,
    pub kind: MistakeKind,
    pub played: Action,
    pub better: Action,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MistakeKind {
    /// A game for one could be won before it, and not after it without a shuffle or a button.
    Fatal,
    /// It loses by force, and no forced loss was found after the better move.
    Losing,
    /// The better move forced a win, and no win was found after this one.
    MissedWin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pause {
    /// The frame of the action that ended it.
    pub frame: usize,
    pub length: Millis,
}

/// How far a review can be trusted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Certainty {
    Decided,
    /// The search could not judge every position.
    #[default]
    Undecided,
    /// In Gomoku, a script may edit the board or forbid moves, and the review knows only the plain rules.
    BentByScripts,
}

impl Review {
    /// The mistake to show first: the losing move, or in a game for one, the last win that was found.
    pub fn chief_mistake(&self) -> Option<Mistake> {
        self.losing_move.or(self.mistakes.last().copied().filter(|mistake| mistake.player.is_none()))
    }

    /// In a game for two that ended as `ending`, the last mistake of the side that lost. If nobody
    /// has won yet, the loser is the side that the graph shows as lost by force.
    pub fn last_mistake_of_loser(&self, ending: &State) -> Option<Mistake> {
        let winner = match self.graph.last()?.lead {
            _ if ending.is_over() => ending.winning_side()?,
            1.0 => Side::Black,
            -1.0 => Side::White,
            _ => return None,
        };
        self.mistakes.iter().rfind(|mistake| mistake.player == Some(winner.other().player())).copied()
    }
}

/// The longest waits before an action, longest first.
pub fn longest_pauses(frames: &[Frame]) -> Vec<Pause> {
    let mut pauses = Vec::new();
    let mut last_action = Millis(0);
    for (index, frame) in frames.iter().enumerate() {
        if frame.action.is_some_and(|action| !action.is_concession()) && frame.state.now > last_action {
            pauses.push(Pause { frame: index, length: frame.state.now - last_action });
            last_action = frame.state.now;
        }
    }
    pauses.sort_by_key(|pause| Reverse(pause.length));
    pauses.truncate(PAUSES);
    pauses
}
