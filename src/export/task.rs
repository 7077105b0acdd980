//! An export as a job. It touches no file, so the caller may save its bytes or offer a download.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::kind::Kind;
use super::look::ExportLook;
use super::progress::{Progress, report};
use super::recording::Recording;
use super::{animation, page, poster, source};
use crate::host::{self, Task};
use crate::problem::Problem;
use crate::replay::Replay;

#[derive(Serialize, Deserialize)]
pub struct Export {
    replay: Arc<Replay>,
    kind: Kind,
    look: ExportLook,
}

#[derive(Serialize, Deserialize)]
pub struct Exported {
    /// With its extension. A level that needs more than one Lua file becomes a zip.
    pub file_name: String,
    #[serde(serialize_with = "write_base64", deserialize_with = "read_base64")]
    pub bytes: Vec<u8>,
}

impl Export {
    pub fn new(replay: Arc<Replay>, kind: Kind, look: ExportLook) -> Self {
        Self { replay, kind, look }
    }
}

impl Task for Export {
    /// The error is one line for the player.
    type Output = Result<Exported, String>;

    fn run(self, stop: &AtomicBool) -> Self::Output {
        let progress = |share| {
            host::report_progress(share);
            !stop.load(Ordering::Relaxed)
        };
        let (stem, kind) = (self.replay.file_stem(), fitting_kind(&self.replay, self.kind));
        match encode(&self.replay, kind, &stem, &self.look, &progress) {
            Ok(bytes) => Ok(Exported { file_name: format!("{stem}.{}", kind.extension()), bytes }),
            Err(problem) => Err(problem.one_line()),
        }
    }
}

/// The kind that is made when `asked` is asked for.
pub(super) fn fitting_kind(replay: &Replay, asked: Kind) -> Kind {
    if asked == Kind::Lua && !source::is_one_file(replay) { Kind::Pack } else { asked }
}

/// The contents of a file whose name, without its extension, is `stem`.
pub(super) fn encode(
    replay: &Replay,
    kind: Kind,
    stem: &str,
    look: &ExportLook,
    progress: Progress,
) -> Result<Vec<u8>, Problem> {
    report(progress, 0.0)?;
    // Drawing plays the replay anyway, and the scripts are worth having even from one that differs.
    if matches!(kind, Kind::Replay | Kind::ShareCode | Kind::Psq | Kind::Sgf | Kind::Position) {
        replay.check()?;
    }
    let bytes = match kind {
        Kind::Gif => animation::gif(&Recording::new(replay, look)?, progress)?,
        Kind::Png => poster::png(&Recording::new(replay, look)?)?,
        Kind::Html => page::html(&Recording::new(replay, look)?, progress)?.into_bytes(),
        Kind::Lua => replay.bundle.level.source.clone().into_bytes(),
        Kind::Pack => source::zip(replay, stem)?,
        Kind::Replay => replay.to_ron().into_bytes(),
        Kind::ShareCode => format!("{}\n", replay.share_code()).into_bytes(),
        Kind::Psq => replay.to_psq()?.into_bytes(),
        Kind::Position => {
            let moves = replay.to_reversi_transcript().unwrap_or_else(|| replay.to_position_string())?;
            format!("{moves}\n").into_bytes()
        }
        Kind::Pgn => replay.to_pgn()?.into_bytes(),
        Kind::Pdn => replay.to_pdn()?.into_bytes(),
        Kind::Sok => replay.to_sok()?.into_bytes(),
        Kind::Lurd => replay.to_lurd()?.into_bytes(),
        Kind::Sgf => replay.to_sgf()?.into_bytes(),
    };
    report(progress, 1.0)?;
    Ok(bytes)
}

fn write_base64<S: Serializer>(bytes: &[u8], out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(&BASE64_STANDARD.encode(bytes))
}

fn read_base64<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<u8>, D::Error> {
    BASE64_STANDARD.decode(String::deserialize(input)?).map_err(serde::de::Error::custom)
}
