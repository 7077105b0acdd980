//! An export that is saved under a name that the player chose.

use std::path::{Path, PathBuf};

use super::kind::Kind;
use super::look::ExportLook;
use super::progress::Progress;
use super::task::{encode, fitting_kind};
use crate::content::{Pack, write_atomic};
use crate::host::storage;
use crate::problem::Problem;
use crate::replay::Replay;

/// Writes all of the file or none of it, and returns its path. That is `out`, unless a level needs
/// more than one Lua file: then it is a new zip beside `out`.
pub fn export(
    replay: &Replay,
    out: &Path,
    look: &ExportLook,
    progress: Progress,
) -> Result<PathBuf, Problem> {
    let asked = Kind::of(out)?;
    let kind = fitting_kind(replay, asked);
    let path = if kind == asked { out.to_owned() } else { unused_zip_beside(out) };
    write_atomic(&path, encode(replay, kind, &Pack::id_of(&path), look, progress)?)?;
    Ok(path)
}

/// Nobody asked for this name, so it must not replace a file, nor be one that `install` refuses.
fn unused_zip_beside(asked: &Path) -> PathBuf {
    let stem = asked.file_stem().unwrap_or_default().to_string_lossy();
    let mut path = asked.with_extension("zip");
    let mut number = 1;
    while storage::exists(&path) || storage::is_link(&path) || Pack::is_reserved(&Pack::id_of(&path)) {
        number += 1;
        path.set_file_name(format!("{stem}-{number}.zip"));
    }
    path
}
