//! Opens the first game of a file or a text, where there is nobody to choose another.

use std::path::Path;

use super::foreign::{Reading, decode_record};
use super::game_file::{GameFile, Opened};
use super::{MAX_REPLAY_BYTES, Replay};
use crate::content::{read_bytes, tidy};
use crate::games::gomoku::Rule;
use crate::problem::Problem;

impl Replay {
    /// Reads a replay, a share code, or another program's record. `rule` overrides the rule of a Gomoku
    /// record.
    pub(crate) fn open(path: impl AsRef<Path>, rule: Option<Rule>) -> Opened {
        let path = path.as_ref();
        Self::from_bytes(path, &read_bytes(path, MAX_REPLAY_BYTES, "replay")?, rule)
    }

    /// As [`Replay::open`], for the contents of the file `path`.
    pub(crate) fn from_bytes(path: &Path, bytes: &[u8], rule: Option<Rule>) -> Opened {
        let file = GameFile::of_bytes(path, bytes).and_then(|file| file.ok_or_else(no_replay));
        file.map_err(|problem| problem.in_file(path.display()))?.open(0, Reading { rule, level: None })
    }

    /// As [`Replay::open`], for pasted text.
    pub(crate) fn from_text(text: &str) -> Opened {
        GameFile::of_text(&tidy(text)).ok_or_else(no_replay)?.open(0, Reading::default())
    }
}

impl GameFile {
    /// The games in the file `path`, whose contents are `bytes`. `None` if it is text that holds none.
    pub fn of_bytes(path: &Path, bytes: &[u8]) -> Result<Option<Self>, Problem> {
        let found = match Self::of_binary(bytes) {
            Some(file) => Ok(Some(file)),
            None => decode_record(bytes).map(|text| Self::of_text(&text)),
        };
        let found = match found {
            Ok(Some(file)) => Some(file),
            other => Self::of_extension(path).map_or(other, |file| Ok(Some(file)))?,
        };
        Ok(found.map(|file| file.named(path.display())))
    }
}

fn no_replay() -> Problem {
    Problem::said("record.no_replay", &[])
}
