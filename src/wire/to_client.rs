//! What a server says.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::lobby::{Chair, Emote, Lobby};
use super::rejection::Rejection;
use super::secret::Id;
use crate::model::{Board, Refusal};
use crate::room::Report;
use crate::room::race::RaceReport;
use crate::text::Language;

/// The response to a [`NewRoom`](super::NewRoom).
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RoomMade {
    pub id: Id,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ToClient {
    /// The first message, and again after each change. It comes before the news of the same change.
    Lobby(Box<Lobby>),
    /// Of a game by turns. Each connection, and each game, begins with [`Report::Opened`].
    Game(Report),
    /// Of a race. Each connection, and each race, begins with [`RaceReport::Opened`].
    Race(RaceReport),
    /// The text of the replay, once the game has ended.
    Replay(Arc<str>),
    Emote(Chair, Emote),
    /// It follows the news of whatever was asked for.
    Answer {
        id: u32,
        denial: Option<Denial>,
    },
    Pong,
    /// The last message of a connection.
    Rejected(Rejection),
}

impl ToClient {
    /// The board in it, if that is likely to be much like an earlier one, and which of a room's boards it is.
    pub(super) fn changed_board(&mut self) -> Option<(usize, &mut Board)> {
        match self {
            Self::Game(Report::Opened(opened)) => Some((0, &mut opened.1.board)),
            Self::Game(Report::Changed { view, .. }) => Some((0, &mut view.board)),
            Self::Race(RaceReport::Opened(opened)) => Some((0, &mut opened.board.as_mut()?.view.board)),
            Self::Race(RaceReport::Board(own)) => Some((0, &mut own.view.board)),
            _ => None,
        }
    }
}

/// Why a room did not do what a guest asked. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Denial {
    Refused(Refusal),
    NotSeated,
    NotHost,
    NotStarted,
    AlreadyStarted,
    NotOver,
    ChairTaken,
    TooFewPlayers,
    /// With the cause.
    BadTerms(String),
    NeedsAgreement,
    NoSuchProposal,
    ProposalOpen,
    AlreadyDeclined,
    NoDrawWithComputer,
    ComputerCannotRace,
    NotInARoom,
    TooSoon,
}

impl Denial {
    pub fn sentence(&self, language: Language) -> String {
        language.say(match self {
            Self::Refused(refusal) => return refusal.sentence(language),
            Self::BadTerms(cause) => return language.fill("denial.bad_terms", &[cause]),
            Self::NotSeated => "denial.not_seated",
            Self::NotHost => "denial.not_host",
            Self::NotStarted => "denial.not_started",
            Self::AlreadyStarted => "denial.already_started",
            Self::NotOver => "denial.not_over",
            Self::ChairTaken => "denial.chair_taken",
            Self::TooFewPlayers => "denial.too_few_players",
            Self::NeedsAgreement => "denial.needs_agreement",
            Self::NoSuchProposal => "denial.no_such_proposal",
            Self::ProposalOpen => "denial.proposal_open",
            Self::AlreadyDeclined => "denial.already_declined",
            Self::NoDrawWithComputer => "denial.no_draw_with_computer",
            Self::ComputerCannotRace => "race.no_computer",
            Self::NotInARoom => "denial.not_in_a_room",
            Self::TooSoon => "denial.too_soon",
        })
    }
}

impl From<Refusal> for Denial {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}
