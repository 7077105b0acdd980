//! The people in a race, and what they do to each other's boards.

use serde::{Deserialize, Serialize};

use super::ButtonId;

pub const MAX_RACERS: u8 = 40;

/// One of those in a race. Each plays a game for one, on a board of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Racer(u8);

impl Racer {
    pub const FIRST: Self = Self(0);

    /// The first `count` of them.
    pub fn all(count: usize) -> impl Iterator<Item = Self> + Clone {
        (0..MAX_RACERS).take(count).map(Self)
    }

    /// Counted from 1.
    pub fn number(self) -> u8 {
        self.0 + 1
    }

    /// Counted from 0.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl From<Racer> for u8 {
    fn from(racer: Racer) -> Self {
        racer.number()
    }
}

impl TryFrom<u8> for Racer {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        (1..=MAX_RACERS).contains(&number).then(|| Self(number - 1)).ok_or("racers are numbered from 1 to 40")
    }
}

/// What one racer's script has sent to another's board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub id: ButtonId,
    pub amount: u8,
    pub from: Racer,
}

/// An attack as it leaves a board, which knows neither whose it is nor who the rivals are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Volley {
    pub id: ButtonId,
    pub amount: u8,
    /// Otherwise it goes to the one rival who is the racer's target.
    pub is_for_all: bool,
}

impl Volley {
    pub fn sent_by(self, from: Racer) -> Attack {
        Attack { id: self.id, amount: self.amount, from }
    }
}
