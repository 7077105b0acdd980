//! Players and seats, which are both numbers. A *player* is a part in the game, such as Black. A *seat*
//! is whoever sits at the board. Seat 1 plays player 1, unless a level or an opening deals the parts otherwise.

use serde::{Deserialize, Serialize};

pub const MAX_PLAYERS: usize = 6;

macro_rules! numbered {
    ($(#[$about:meta])* $name:ident) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(try_from = "u8", into = "u8")]
        pub struct $name(u8);

        impl $name {
            pub const FIRST: Self = Self(0);
            pub const SECOND: Self = Self(1);

            /// The first `count` of them.
            pub fn all(count: u8) -> impl Iterator<Item = Self> {
                (0..count.min(MAX_PLAYERS as u8)).map(Self)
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

        impl From<$name> for u8 {
            fn from(value: $name) -> Self {
                value.number()
            }
        }

        impl TryFrom<u8> for $name {
            type Error = &'static str;

            fn try_from(number: u8) -> Result<Self, Self::Error> {
                Self::all(u8::MAX).find(|found| found.number() == number).ok_or("players are numbered from 1 to 6")
            }
        }
    };
}

numbered! {
    /// Its number is also the kind of its pieces.
    Player
}

numbered! {
    /// Every action comes from one.
    Seat
}

impl Player {
    /// The one who follows this one among `count` players.
    pub fn next_of(self, count: u8) -> Self {
        if self.number() < count { Self(self.number()) } else { Self::FIRST }
    }
}

/// A set of seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seats(u8);

impl Seats {
    pub fn contains(self, seat: Seat) -> bool {
        self.0 >> seat.0 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Seat> {
        Seat::all(u8::MAX).filter(move |&seat| self.contains(seat))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        Self(seats.into_iter().fold(0, |bits, seat| bits | 1 << seat.0))
    }
}
