//! Who is in a room, what they have agreed to play, and how far they are.

use serde::{Deserialize, Serialize};

use crate::level::Chosen;
use crate::model::{MAX_RACERS, Racer, Seat};
use crate::replay::Occupant;
use crate::text::Text;

pub const MAX_CHAIRS: u8 = MAX_RACERS;
pub const MAX_CLOCK_SECONDS: u32 = 3 * 60 * 60;

/// A place in a room, counted from 1. In a game by turns it is the seat of the same number. In a race, each
/// chair has a game for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Chair(u8);

impl Chair {
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=MAX_CHAIRS).map(Self)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    pub fn index(self) -> usize {
        usize::from(self.0) - 1
    }

    pub fn seat(self) -> Option<Seat> {
        Seat::try_from(self.0).ok()
    }
}

impl From<Seat> for Chair {
    fn from(seat: Seat) -> Self {
        Self(seat.number())
    }
}

impl From<Racer> for Chair {
    fn from(racer: Racer) -> Self {
        Self(racer.number())
    }
}

impl From<Chair> for Racer {
    fn from(chair: Chair) -> Self {
        Self::try_from(chair.0).expect("there are as many racers as chairs")
    }
}

impl TryFrom<u8> for Chair {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        (1..=MAX_CHAIRS).contains(&number).then_some(Self(number)).ok_or("chairs are numbered from 1 to 40")
    }
}

/// What the host chooses before the game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    /// `None` is what the level and its options say, and at least two.
    pub players: Option<u8>,
    pub options: Chosen,
    /// The seconds that each player has. `None` leaves that to the level.
    pub clock: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OfferedOption {
    pub id: String,
    pub name: Text,
    /// The id and the name of each. The first is the default.
    pub choices: Vec<(String, Text)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sitter {
    pub occupant: Occupant,
    /// The computer always is.
    pub is_present: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    Waiting,
    Playing,
    Over,
    /// A script failed, or the game went past a limit. With the cause.
    Stopped(String),
}

impl Stage {
    pub fn has_ended(&self) -> bool {
        matches!(self, Self::Over | Self::Stopped(_))
    }
}

/// What happens only if the other players agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Proposal {
    Draw,
    /// Of the proposer's last move, and of all that followed it.
    TakeBack,
    /// For everybody, for the rest of this game.
    Hints,
    Rematch,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpenProposal {
    pub proposal: Proposal,
    pub by: Chair,
    /// The proposer is among them.
    pub agreed: Vec<Chair>,
}

/// All that players can say to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Emote {
    Hello,
    WellPlayed,
    Oops,
    Thinking,
    Thanks,
    GoodGame,
}

impl Emote {
    /// Each with the word that `join` takes. Its message is `emote.` and that word.
    pub const NAMED: [(&str, Self); 6] = [
        ("hello", Self::Hello),
        ("well_played", Self::WellPlayed),
        ("oops", Self::Oops),
        ("thinking", Self::Thinking),
        ("thanks", Self::Thanks),
        ("good_game", Self::GoodGame),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

/// A room as one guest sees it, apart from the game itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lobby {
    pub name: Text,
    pub is_race: bool,
    /// The fewest and the most players that the game takes.
    pub player_range: (u8, u8),
    /// Whether the computer can be seated.
    pub takes_computer: bool,
    pub options: Vec<OfferedOption>,
    pub terms: Terms,
    /// `None` is a free chair.
    pub chairs: Vec<Option<Sitter>>,
    pub spectators: usize,
    /// `None` for a spectator.
    pub you: Option<Chair>,
    /// Whether this guest may change the terms, seat the computer and start early.
    pub is_host: bool,
    pub stage: Stage,
    /// How many games have begun here.
    pub game: u32,
    pub proposal: Option<OpenProposal>,
    pub has_hints: bool,
}

/// What anybody with a room's link may know without coming in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub name: Text,
    pub is_race: bool,
    pub chairs: Vec<Option<Sitter>>,
    pub stage: Stage,
    pub game: u32,
    /// Those whom the game is waiting for.
    pub awaited: Vec<Chair>,
    /// The chair of the token that came with the request, if one did.
    pub you: Option<Chair>,
}
