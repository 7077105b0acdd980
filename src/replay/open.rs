//! Telling by its content what sort of record a text is.

use std::fmt::Display;
use std::path::Path;

use super::format::{skip_comments, stated_format};
use super::{MAX_REPLAY_BYTES, Replay, foreign, share};
use crate::content::{decode, read_text, too_large};
use crate::problem::Problem;
use crate::rules::gomoku::Rule;

/// A replay, and warnings about what was guessed or left out in reading it.
type Opened = Result<(Replay, Vec<Problem>), Problem>;

impl Replay {
    /// Reads a replay, a share code, a psq or SGF file, or a position string. `rule` overrides the
    /// rule of the last three.
    pub(crate) fn open(path: impl AsRef<Path>, rule: Option<Rule>) -> Opened {
        let path = path.as_ref();
        let text = read_text(path, MAX_REPLAY_BYTES, "replay")?;
        named(recognise(&text, rule), path.display())
    }

    /// As [`Replay::open`], for pasted text.
    pub(crate) fn from_text(text: &str) -> Opened {
        if text.len() as u64 > MAX_REPLAY_BYTES {
            return Err(too_large("replay", MAX_REPLAY_BYTES));
        }
        recognise(&decode(text.as_bytes()), None)
    }

    /// For a command's argument: a file, or else a share code or position string typed in its place.
    pub(crate) fn from_argument(argument: impl AsRef<Path>, rule: Option<Rule>) -> Opened {
        let path = argument.as_ref();
        match Self::sort_of_typed(path) {
            Some(sort) => named(recognise(&path.to_string_lossy(), rule), sort),
            None => Self::open(path, rule),
        }
    }

    /// What to call an argument that is no file but a record in itself.
    pub(crate) fn sort_of_typed(argument: &Path) -> Option<&'static str> {
        let text = argument.to_str().filter(|_| !argument.exists())?;
        if share::unpack(text).is_some() {
            return Some("share code");
        }
        foreign::is_position_string(text).then_some("position string")
    }
}

fn named(opened: Opened, name: impl Display) -> Opened {
    let (mut replay, notes) = opened.map_err(|problem| problem.in_file(&name))?;
    replay.source.file = Some(name.to_string());
    Ok((replay, notes.into_iter().map(|note| note.in_file(&name)).collect()))
}

fn recognise(text: &str, rule: Option<Rule>) -> Opened {
    let own = |ron: &str| Ok((Replay::parse(ron)?, Vec::new()));
    if stated_format(text).is_some() {
        own(text)
    } else if let Some(ron) = share::unpack(text) {
        own(&ron?)
    } else if let Some(record) = foreign::read(text) {
        record?.into_replay(rule, text)
    } else if skip_comments(text).starts_with('(') {
        own(text)
    } else if text.trim().is_empty() {
        Err(Problem::error("this is empty, and so is not a replay"))
    } else {
        Err(Problem::error("this is not a replay, a share code, a psq or SGF file, or a position string"))
    }
}
