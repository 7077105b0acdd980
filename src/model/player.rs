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

macro_rules! set_of {
    ($(#[$about:meta])* $name:ident, $member:ident) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub struct $name(u8);

        impl $name {
            pub fn contains(self, member: $member) -> bool {
                self.0 >> member.0 & 1 == 1
            }

            pub fn iter(self) -> impl Iterator<Item = $member> {
                $member::all(u8::MAX).filter(move |&member| self.contains(member))
            }

            pub fn is_empty(self) -> bool {
                self.0 == 0
            }
        }

        impl FromIterator<$member> for $name {
            fn from_iter<I: IntoIterator<Item = $member>>(members: I) -> Self {
                Self(members.into_iter().fold(0, |bits, member| bits | 1 << member.0))
            }
        }

        impl From<$member> for $name {
            fn from(member: $member) -> Self {
                Self(1 << member.0)
            }
        }
    };
}

set_of! {
    /// A set of seats.
    Seats, Seat
}

set_of! {
    /// A set of players.
    Players, Player
}

impl Players {
    pub const NONE: Self = Self(0);

    pub fn and(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// Player 1 is the lowest bit. It is part of the replay format.
    pub fn bits(self) -> u8 {
        self.0
    }
}
