//! Levels and packs as codes, links and zips.
//!
//! A level's code is the share code of a game with no moves. With a ghost, it is the code of the
//! author's win followed by the word `race`. A pack's code holds its name and its zip.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD as BASE64;

use super::own_pack::{OwnPack, file_stem, supporting_files};
use crate::content::{Files, Pack, Script, released_text, write_atomic};
use crate::library::custom::fresh_seed;
use crate::problem::Problem;
use crate::referee::Referee;
use crate::replay::share::code_of_link;
use crate::replay::{Meta, Origin, Replay};

const RACE: &str = "race";
const PACK_PREFIX: &str = "lianlianpack1:";

/// Fails if the level cannot be started.
pub fn level_code(level: &Script) -> Result<String, Problem> {
    let bundle = Arc::new(level.clone().into());
    let opening = Referee::start(bundle, fresh_seed()).map_err(|mut problems| problems.remove(0))?;
    Ok(Replay::of(&opening, &Meta::now(Origin::Practice)).share_code())
}

/// A release that knows nothing of races stops reading at the full stop, and shows the replay.
pub fn race_code(win: &Replay) -> String {
    win.share_code() + RACE
}

/// Whether the replay in a code or link is meant to be raced, and not watched.
pub fn is_race(text: &str) -> bool {
    let text = code_of_link(text);
    let after_code = text.rsplit_once(':').and_then(|(_, code)| code.split_once('.'));
    after_code.is_some_and(|(_, after)| after.starts_with(RACE))
}

/// A pack, ready to be sent or just received.
pub struct Parcel {
    stem: String,
    zip: Vec<u8>,
}

impl Parcel {
    pub fn of_pack(pack: &OwnPack) -> Result<Self, Problem> {
        Self::of(file_stem(pack.name.english()), &Pack::open(&pack.folder)?)
    }

    /// A pack of this level alone.
    pub fn of_level(level: &Script, name: &str) -> Result<Self, Problem> {
        let (stem, mut files) = (file_stem(name), supporting_files(level));
        files.push((format!("{stem}.lua"), level.source.clone().into()));
        let pack = Pack { id: stem.clone(), builtin: false, files: Files::in_memory(stem.clone(), files) };
        Self::of(stem, &pack)
    }

    /// Text that is not UTF-8 is refused, so a code that holds any was made by the first release.
    fn of(stem: String, pack: &Pack) -> Result<Self, Problem> {
        released_text::refuse_unconverted(&pack.files)?;
        Ok(Self { stem, zip: pack.zip_bytes()? })
    }

    pub fn code(&self) -> String {
        format!("{PACK_PREFIX}{}.", BASE64.encode([self.stem.as_bytes(), b"\n", &self.zip].concat()))
    }

    /// `None` if there is no pack's code in `text`.
    pub fn from_code(text: &str) -> Option<Result<Self, Problem>> {
        // Mail and chat add only what a code never holds.
        let is_kept = |c: &char| c.is_ascii_alphanumeric() || "+/:.".contains(*c);
        let bare: String = code_of_link(text).chars().filter(is_kept).collect();
        let (_, code) = bare.split_once(PACK_PREFIX)?;
        let help = format!("copy all of it, from `{PACK_PREFIX}` to the full stop");
        let damaged = Problem::error("this pack's code is cut short or damaged").with_help(help);
        Some(Self::decode(code.split('.').next().unwrap_or(code)).ok_or(damaged))
    }

    fn decode(code: &str) -> Option<Self> {
        let bytes = BASE64.decode(code).ok()?;
        let (name, zip) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')?);
        let zip = released_text::zip_as_utf8(&zip[1..]).unwrap_or_else(|| zip[1..].to_vec());
        Some(Self { stem: file_stem(&String::from_utf8_lossy(name)), zip })
    }

    /// Writes the zip, and returns its path.
    pub fn write_in(&self, folder: &Path) -> Result<PathBuf, Problem> {
        let file = folder.join(format!("{}.zip", self.stem));
        write_atomic(&file, &self.zip).map(|()| file)
    }
}
