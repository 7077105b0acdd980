use serde::{Deserialize, Serialize};

use super::{Cell, Foul, MAX_PLAYERS, Player, Players, Refusal};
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

/// How a game ended for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Finish {
    Won,
    Drawn,
    Lost,
}

/// How a game ended for each of its players, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// By player, with `None` past the last.
    finishes: [Option<Finish>; MAX_PLAYERS],
    reason: Reason,
}

impl Outcome {
    /// Each of `those` has this `finish`, and the rest of the `players` have lost.
    pub fn shared_by(players: u8, those: Players, finish: Finish, reason: Reason) -> Self {
        let mut finishes = [None; MAX_PLAYERS];
        for player in Player::all(players) {
            finishes[player.index()] = Some(if those.contains(player) { finish } else { Finish::Lost });
        }
        Self { finishes, reason }
    }

    /// All who have won. A lone player may be one.
    pub fn winners(&self) -> Players {
        Player::all(MAX_PLAYERS as u8).filter(|&player| self.finish_of(player) == Finish::Won).collect()
    }

    pub fn reason(&self) -> &Reason {
        &self.reason
    }

    /// Whoever is not among the players has not won.
    pub fn finish_of(&self, player: Player) -> Finish {
        self.finishes[player.index()].unwrap_or(Finish::Lost)
    }

    /// `Won` if anybody has.
    pub fn status(&self) -> Status {
        if self.finishes.contains(&Some(Finish::Won)) {
            Status::Won
        } else if self.finishes.contains(&Some(Finish::Drawn)) {
            Status::Drawn
        } else {
            Status::Lost
        }
    }

    /// The first who has beaten another player. A lone player beats nobody.
    pub fn winner(&self) -> Option<Player> {
        let has_loser = self.finishes.contains(&Some(Finish::Lost));
        Player::all(MAX_PLAYERS as u8).find(|&player| has_loser && self.finish_of(player) == Finish::Won)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    Cleared,
    TargetReached,
    TimeUp,
    OutOfMoves,
    Deadlock,
    Resigned,
    Agreed,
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
            Self::Agreed => "reason.agreed",
            Self::NoMove => "reason.no_move",
            Self::BoardFull => "reason.board_full",
        })
    }
}

#[cfg(test)]
impl Outcome {
    pub fn alone(finish: Finish, reason: Reason) -> Self {
        Self::shared_by(1, Player::FIRST.into(), finish, reason)
    }

    pub fn won_by(side: super::Side, reason: Reason) -> Self {
        Self::shared_by(2, side.player().into(), Finish::Won, reason)
    }
}
