//! Gomoku games in other programs' formats. Each format is read into a [`Record`] and written from
//! one. `to_replay` and `from_replay` convert between a record and a replay.

mod from_replay;
mod playok;
mod position;
mod psq;
mod record;
mod renlib;
mod sgf;
mod sgf_encoding;
mod sgf_syntax;
#[cfg(test)]
mod tests;
mod to_replay;

use std::path::Path;

pub(super) use self::position::is_position_string;
use self::record::Record;
pub(super) use self::renlib::read as read_renlib;
pub use self::sgf_encoding::decode_record;
use crate::problem::Problem;

/// Formats that are recognised by their extension, but not read.
const UNREAD_FORMATS: [(&str, &str); 4] = [
    ("pos", "a binary position file, as RenLib and Yixin save them"),
    ("sav", "a game saved by Yixin"),
    ("rif", "a RIF database of renju games"),
    ("rec", "a game in Piskvork's old `.rec` format"),
];

/// `None` if the text is in none of these formats.
pub(super) fn read(text: &str) -> Option<Result<Record, Problem>> {
    psq::read(text)
        .or_else(|| sgf::read(text))
        .or_else(|| playok::read(text))
        .or_else(|| position::read(text))
}

/// For a file that could not be recognised: the refusal that names its format, if its extension tells.
pub(super) fn unread_format(path: &Path) -> Option<Problem> {
    let extension = path.extension()?;
    let (_, format) = UNREAD_FORMATS.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known))?;
    let help = "save the game as SGF or psq, or copy its moves as text such as `h8i9h10`".to_owned();
    Some(Problem::error(format!("this seems to be {format}, which Lianlian cannot read")).with_help(help))
}
