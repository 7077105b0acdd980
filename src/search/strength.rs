use serde::{Deserialize, Serialize};

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Strength {
    /// In Gomoku it builds its own lines, overlooks the other side's, and never sees a fork coming.
    Beginner,
    /// In Gomoku it answers every three and four, but does not look ahead.
    Casual,
    Club,
    Expert,
    Master,
}

impl Strength {
    pub const ALL: [Self; 5] = [Self::Beginner, Self::Casual, Self::Club, Self::Expert, Self::Master];

    /// By its number from 1 to 5, as a level's `opponent` key gives it.
    pub fn numbered(number: u8) -> Option<Self> {
        Self::ALL.get(usize::from(number).checked_sub(1)?).copied()
    }

    pub fn number(self) -> u8 {
        self as u8 + 1
    }

    /// The positions that the Gomoku engine may look at for one move. The top strength is limited by time alone.
    pub fn nodes(self) -> u64 {
        match self {
            Self::Beginner | Self::Casual => 64,
            Self::Club => 400,
            Self::Expert => 10_000,
            Self::Master => u64::MAX,
        }
    }
}
