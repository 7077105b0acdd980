//! The forms in which a replay can be exported.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::problem::{Problem, did_you_mean};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Gif,
    Png,
    Html,
    Lua,
    Pack,
    Replay,
    ShareCode,
    Psq,
    Sgf,
    Position,
    Pgn,
    Pdn,
    Sok,
    Lurd,
}

impl Kind {
    const EXTENSIONS: [(&str, Self); 14] = [
        ("gif", Self::Gif),
        ("png", Self::Png),
        ("html", Self::Html),
        ("lua", Self::Lua),
        ("zip", Self::Pack),
        ("ron", Self::Replay),
        ("txt", Self::ShareCode),
        ("psq", Self::Psq),
        ("sgf", Self::Sgf),
        ("pos", Self::Position),
        ("pgn", Self::Pgn),
        ("pdn", Self::Pdn),
        ("sok", Self::Sok),
        ("lurd", Self::Lurd),
    ];

    /// By the extension.
    pub fn of(path: &Path) -> Result<Self, Problem> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let found = Self::EXTENSIONS.iter().find(|(known, _)| *known == extension);
        found.map(|&(_, kind)| kind).ok_or_else(|| {
            let known = Self::EXTENSIONS.map(|(known, _)| known);
            Problem::error(format!("the name to export to must end in one of .{}", known.join(", .")))
                .in_file(path.display())
                .with_help(did_you_mean(&extension, known))
        })
    }

    pub fn extension(self) -> &'static str {
        Self::EXTENSIONS[self as usize].0
    }
}
