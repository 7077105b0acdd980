//! An editable copy of a built-in pack.

use std::path::PathBuf;

use super::mods::{installed, off_switch, remove};
use super::names::same_name;
use crate::content::{Files, Home, MANIFEST_NAME, Pack, io_problem, write_atomic};
use crate::host::{self, storage};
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
    let taken = installed(home)?;
    let (mut id, mut number) = (format!("{}-copy", pack.id), 1);
    while taken.iter().any(|found| same_name(&found.id, &id)) {
        number += 1;
        id = format!("{}-copy-{number}", pack.id);
    }

    // Written under a hidden name first, so that half a copy is never listed.
    let draft = home.mods().join(format!(".copying-{:08x}", host::random() as u32));
    for path in pack.files.paths() {
        write_atomic(draft.join(path), contents_to_copy(&pack.files, path)?)?;
    }
    for (name, text) in EDITOR_FILES {
        write_atomic(draft.join(name), text)?;
    }
    let folder = home.mods().join(&id);
    storage::rename(&draft, &folder)
        .map_err(|error| io_problem("cannot make this folder", &error).in_file(folder.display()))?;
    remove(&off_switch(home, &id))?;
    Ok((id, folder))
}

/// The manifest loses its `id`, since nothing can be installed under the name of a built-in pack.
fn contents_to_copy(files: &Files, path: &str) -> Result<Vec<u8>, Problem> {
    if path != MANIFEST_NAME {
        return files.read(path);
    }
    let manifest = files.read_text(path)?;
    let lines = manifest.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("id:"));
    Ok(lines.collect::<String>().into_bytes())
}
