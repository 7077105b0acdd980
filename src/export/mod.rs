//! Turns a replay into a file to share. Pictures are drawn from the scene's display lists in
//! software, so no display is needed.

mod animation;
mod film;
mod page;
mod painter;
mod poster;
mod source;
mod stage;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::Arc;

#[cfg(test)]
pub use self::painter::Painter;
use self::stage::Stage;
use crate::content::write_atomic;
use crate::problem::{Problem, did_you_mean};
use crate::replay::Replay;
use crate::text::Language;
use crate::theme::Theme;

#[derive(Clone)]
pub struct ExportLook {
    pub theme: Arc<Theme>,
    pub language: Language,
}

/// Is told the share that is done, and answers false to cancel.
pub type Progress<'a> = &'a (dyn Fn(f32) -> bool + Sync);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

impl Kind {
    const EXTENSIONS: [(&str, Self); 10] = [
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
}

/// Writes all of the file or none of it, and returns its path. That is `out`, unless a level needs
/// more than one Lua file: then it is a new zip beside `out`.
pub fn export(
    replay: &Replay,
    out: &Path,
    look: &ExportLook,
    progress: Progress,
) -> Result<PathBuf, Problem> {
    let kind = Kind::of(out)?;
    report(progress, 0.0)?;
    // Drawing plays the replay anyway, and the scripts are worth having even from one that differs.
    if matches!(kind, Kind::Replay | Kind::ShareCode | Kind::Psq | Kind::Sgf | Kind::Position) {
        replay.check()?;
    }
    let bytes = match kind {
        Kind::Gif => animation::gif(&Stage::new(replay, look)?, progress)?,
        Kind::Png => poster::png(&Stage::new(replay, look)?)?,
        Kind::Html => page::html(&Stage::new(replay, look)?, progress)?.into_bytes(),
        Kind::Lua if source::is_one_file(replay) => replay.bundle.level.source.clone().into_bytes(),
        Kind::Lua => return source::write_pack(replay, source::unused_zip_beside(out)),
        Kind::Pack => return source::write_pack(replay, out.into()),
        Kind::Replay => replay.to_ron().into_bytes(),
        Kind::ShareCode => format!("{}\n", replay.share_code()).into_bytes(),
        Kind::Psq => replay.to_psq()?.into_bytes(),
        Kind::Position => format!("{}\n", replay.to_position_string()?).into_bytes(),
        Kind::Sgf => replay.to_sgf()?.into_bytes(),
    };
    report(progress, 1.0)?;
    write_atomic(out, bytes).map(|()| out.into())
}

fn report(progress: Progress, share: f32) -> Result<(), Problem> {
    if progress(share) { Ok(()) } else { Err(Problem::error("the export was cancelled")) }
}

fn cannot_encode(error: impl std::error::Error) -> Problem {
    Problem::error(format!("cannot encode the picture: {error}"))
}
