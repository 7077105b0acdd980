//! Games in other programs' formats. Each format of Gomoku is read into a `Record` and written from one;
//! `to_replay` and `from_replay` convert between a record and a replay. `shipped` and `sokoban` have the
//! games that are written in Lua.

mod from_replay;
mod heading;
mod listing;
mod pgn;
mod playok;
mod position;
mod psq;
mod record;
mod renlib;
mod sgf;
mod sgf_encoding;
mod sgf_syntax;
mod shipped;
pub mod sokoban;
mod subject;
#[cfg(test)]
mod tests;
mod to_replay;

use std::path::Path;

pub use self::heading::Heading;
pub use self::listing::Reading;
pub(super) use self::listing::{Listing, Syntax, read_game};
pub use self::position::is_position_string;
pub(super) use self::renlib::{is_renlib, read as read_renlib};
pub use self::sgf_encoding::decode_record;
pub use self::subject::Subject;
use crate::problem::Problem;

/// Formats that are recognised by their extension, but not read.
const UNREAD_FORMATS: [(&str, &str); 4] = [
    ("pos", "a binary position file, as RenLib and Yixin save them"),
    ("sav", "a game saved by Yixin"),
    ("rif", "a RIF database of renju games"),
    ("rec", "a game in Piskvork's old `.rec` format"),
];

/// For a file that could not be recognised: the refusal that names its format, if its extension tells.
pub(super) fn unread_format(path: &Path) -> Option<Problem> {
    let extension = path.extension()?;
    let (_, format) = UNREAD_FORMATS.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known))?;
    let help = "save the game as SGF or psq, or copy its moves as text such as `h8i9h10`".to_owned();
    Some(Problem::error(format!("this seems to be {format}, which Lianlian cannot read")).with_help(help))
}
