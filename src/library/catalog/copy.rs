//! An editable copy of a built-in pack.

use std::path::PathBuf;

use super::mods::{installed, lock, off_switch, remove, write_folder};
use super::names::{free_name, same_name};
use crate::content::{Files, Home, MANIFEST_NAME, Pack, new_uid, with_key};
use crate::problem::Problem;

/// They give an editor completion and checks for the API.
pub const EDITOR_FILES: [(&str, &str); 2] = [
    ("lianlian.d.lua", include_str!("../../../scripts/lianlian.d.lua")),
    (".luarc.json", include_str!("../../../scripts/.luarc.json")),
];

/// Copies a built-in pack to a new folder in `mods/`, such as `words-copy`. Returns its id and its folder.
pub fn copy_to_mods(home: &Home, pack_id: &str) -> Result<(String, PathBuf), Problem> {
    let pack = Pack::builtins().into_iter().find(|pack| !pack.is_base() && same_name(&pack.id, pack_id));
    let pack =
        pack.ok_or_else(|| Problem::error(format!("there is no built-in pack `{pack_id}` to copy")))?;
    let _lock = lock(home)?;
    let taken = installed(home)?;
    let id = free_name(&format!("{}-copy", pack.id), |id| taken.iter().any(|found| same_name(&found.id, id)));
    let files = pack.files.paths().map(|path| Ok((path, contents_to_copy(&pack.files, path)?)));
    let helpers = EDITOR_FILES.into_iter().map(|(name, text)| Ok((name, text.into())));
    let folder = write_folder(home, &id, files.chain(helpers))?;
    remove(&off_switch(home, &id))?;
    Ok((id, folder))
}

/// The copy is a new pack, with a `uid` of its own. Its manifest loses any `id`, since nothing can be
/// installed under the name of a built-in pack.
fn contents_to_copy(files: &Files, path: &str) -> Result<Vec<u8>, Problem> {
    if path != MANIFEST_NAME {
        return files.read(path);
    }
    let manifest = files.read_text(path)?;
    let lines = manifest.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("id:"));
    Ok(with_key(&lines.collect::<String>(), "uid", &format!("\"{}\"", new_uid())).into_bytes())
}
