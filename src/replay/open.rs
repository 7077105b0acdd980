//! Telling by its content what sort of record a text is.

use std::fmt::Display;
use std::path::Path;

use super::format::{skip_comments, stated_format};
use super::{MAX_REPLAY_BYTES, Replay, foreign, share};
use crate::content::{read_bytes, tidy, too_large};
use crate::host::storage;
use crate::problem::Problem;
use crate::rules::gomoku::Rule;

/// A replay, and warnings about what was guessed or left out in reading it.
type Opened = Result<(Replay, Vec<Problem>), Problem>;

impl Replay {
    /// Reads a replay, a share code, or another program's record of a Gomoku game. `rule` overrides
    /// the rule of such a record.
    pub(crate) fn open(path: impl AsRef<Path>, rule: Option<Rule>) -> Opened {
        let path = path.as_ref();
        Self::from_bytes(path, &read_bytes(path, MAX_REPLAY_BYTES, "replay")?, rule)
    }

    /// As [`Replay::open`], for the contents of the file `path`.
    pub(crate) fn from_bytes(path: &Path, bytes: &[u8], rule: Option<Rule>) -> Opened {
        named(recognise_file(path, bytes, rule), path.display())
    }

    /// As [`Replay::open`], for pasted text.
    pub(crate) fn from_text(text: &str) -> Opened {
        if text.len() as u64 > MAX_REPLAY_BYTES {
            return Err(too_large("replay", MAX_REPLAY_BYTES));
        }
        recognise(&tidy(text), None)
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
        let text = argument.to_str().filter(|_| !storage::exists(argument))?;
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

fn recognise_file(path: &Path, bytes: &[u8], rule: Option<Rule>) -> Opened {
    if let Some(record) = foreign::read_renlib(bytes) {
        return record?.into_replay(rule, "");
    }
    let text =
        foreign::decode_record(bytes).map_err(|refusal| foreign::unread_format(path).unwrap_or(refusal))?;
    if text.len() as u64 > MAX_REPLAY_BYTES {
        return Err(too_large("replay", MAX_REPLAY_BYTES));
    }
    read_known_format(&text, rule)
        .unwrap_or_else(|| foreign::unread_format(path).map_or_else(|| read_unknown_format(&text), Err))
}

fn recognise(text: &str, rule: Option<Rule>) -> Opened {
    read_known_format(text, rule).unwrap_or_else(|| read_unknown_format(text))
}

/// `None` if the text does not start as any format does.
fn read_known_format(text: &str, rule: Option<Rule>) -> Option<Opened> {
    if stated_format(text).is_some() {
        return Some(read_ron(text));
    }
    if let Some(ron) = share::unpack(text) {
        return Some(ron.and_then(|ron| read_ron(&ron)));
    }
    Some(foreign::read(text)?.and_then(|record| record.into_replay(rule, text)))
}

/// It may still be a replay whose fields have been put in another order.
fn read_unknown_format(text: &str) -> Opened {
    if skip_comments(text).starts_with('(') {
        read_ron(text)
    } else if text.trim().is_empty() {
        Err(Problem::error("this is empty, and so is not a replay"))
    } else {
        let help = "PlayOK records and RenLib libraries open too".to_owned();
        let cause = "this is not a replay, a share code, a psq or SGF file, or a position string";
        Err(Problem::error(cause).with_help(help))
    }
}

fn read_ron(text: &str) -> Opened {
    Ok((Replay::parse(text)?, Vec::new()))
}
