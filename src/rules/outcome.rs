use serde::{Deserialize, Serialize};

use super::{Cell, Foul, Refusal, Side};
use crate::text::{Language, Text};

/// How a game stands. A game for two is `Won` whichever side wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Playing,
    Won,
    Lost,
    Drawn,
}

impl Status {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Drawn => "drawn",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// With the winner, in a game for two.
    Won(Option<Side>, Reason),
    Lost(Reason),
    Drawn(Reason),
}

impl Outcome {
    pub fn reason(&self) -> &Reason {
        let (Self::Won(_, reason) | Self::Lost(reason) | Self::Drawn(reason)) = self;
        reason
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    Cleared,
    TargetReached,
    TimeUp,
    OutOfMoves,
    Deadlock,
    Resigned,
    /// The winning stones, in order.
    Line(Vec<Cell>),
    Foul(Foul),
    BoardFull,
    NoMove,
    Script(Option<Text>),
}

impl Reason {
    pub fn sentence(&self, language: Language) -> String {
        language.say(match self {
            Self::Line(stones) => return language.fill("reason.line", &[&stones.len()]),
            Self::Foul(foul) => return Refusal::Foul(*foul).sentence(language),
            Self::Script(Some(sentence)) => return sentence.get(language).to_owned(),
            Self::Script(None) => "reason.script",
            Self::Cleared => "reason.cleared",
            Self::TargetReached => "reason.target",
            Self::TimeUp => "reason.time_up",
            Self::OutOfMoves => "reason.out_of_moves",
            Self::Deadlock => "reason.deadlock",
            Self::Resigned => "reason.resigned",
            Self::NoMove => "reason.no_move",
            Self::BoardFull => "reason.board_full",
        })
    }
}
