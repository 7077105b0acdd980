//! The little of the library's `rules` that the engine imports.

#[allow(unused_imports, reason = "its tests are not built here")]
#[path = "../../src/rules/rng.rs"]
mod rng;

pub use rng::Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Black,
    White,
}

impl Side {
    pub fn other(self) -> Side {
        if self == Side::Black { Side::White } else { Side::Black }
    }
}

pub mod gomoku {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Rule {
        Freestyle,
        Standard,
        Renju,
        Caro,
        CaroOverline,
    }

    impl Rule {
        pub fn is_caro(self) -> bool {
            matches!(self, Self::Caro | Self::CaroOverline)
        }
    }
}
