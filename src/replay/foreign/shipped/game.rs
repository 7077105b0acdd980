//! The shipped games that other programs keep records of.

use crate::content::{Pack, Script};
use crate::text::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shipped {
    Reversi,
    Pente,
    Checkers,
}

impl Shipped {
    /// The game that `level` is, or is a copy of, going by the name of its file.
    pub fn of(level: &Script) -> Option<Self> {
        let is_named = |game: &Self| level.stem().eq_ignore_ascii_case(game.stem());
        [Self::Reversi, Self::Pente, Self::Checkers].into_iter().find(is_named)
    }

    fn stem(self) -> &'static str {
        match self {
            Self::Reversi => "reversi",
            Self::Pente => "pente",
            Self::Checkers => "checkers",
        }
    }

    pub fn level(self) -> Script {
        shipped_level(self.stem())
    }

    pub fn name(self, language: Language) -> String {
        language.say(&format!("record.{}", self.stem()))
    }
}

/// A level of the built-in pack `games`.
pub fn shipped_level(stem: &str) -> Script {
    let id = format!("games/{stem}");
    let read = |pack: &Pack| pack.read(pack.scripts().iter().find(|file| file.id == id)?).ok();
    Pack::builtins().iter().filter(|pack| pack.id == "games").find_map(read).expect("the level is embedded")
}
