//! Finds the file that a draft belongs to. The level may have moved to another pack, and the draft may
//! have come from another machine. So the level is known by its name and by `baseline`, the text that
//! the edits started from. Where it is not found, the draft is saved as a new level.

use std::path::{Component, Path, PathBuf};

use super::own_pack::OwnPack;
use crate::content::{Home, MAX_SCRIPT_BYTES, is_script, read_text};
use crate::host::storage;

/// The path of `file` from the player's folder, if it is in there.
pub fn place_in(home: &Home, file: &Path) -> Option<String> {
    let within = file.strip_prefix(storage::absolute(&home.file("")).ok()?).ok()?;
    let parts: Vec<_> = within.iter().map(|part| part.to_str()).collect::<Option<_>>()?;
    Some(parts.join("/")).filter(|place| is_plain(place))
}

/// For a file that was at `place` in the player's folder.
pub fn of_place(home: &Home, place: &str, baseline: &str) -> Option<PathBuf> {
    let named = storage::absolute(&home.file(place)).ok().filter(|_| is_plain(place))?;
    unchanged(home, &named, baseline).or_else(|| if_it_can_be_saved(named))
}

/// For a file that is known by its whole path, which may be one in the player's folder of another machine.
pub fn of_path(home: &Home, file: &Path, baseline: &str) -> Option<PathBuf> {
    if let Some(place) = place_in(home, file) {
        return of_place(home, &place, baseline);
    }
    let path = file.to_string_lossy().replace('\\', "/");
    let Some((_, in_mods)) = path.rsplit_once("/mods/") else { return if_it_can_be_saved(file.into()) };
    let here = of_place(home, &format!("mods/{in_mods}"), baseline);
    // A pack that the editor made is in some player's folder, and that is not this one.
    let is_authors_own = storage::is_file(file) && file.parent().and_then(OwnPack::open).is_none();
    if is_authors_own { if_it_can_be_saved(file.into()) } else { here }
}

/// `named` if it still holds `baseline`, or else a level of that name elsewhere that does.
fn unchanged(home: &Home, named: &Path, baseline: &str) -> Option<PathBuf> {
    let is_it = |file: &Path| read_text(file, MAX_SCRIPT_BYTES, "script").is_ok_and(|text| text == baseline);
    if is_it(named) {
        return Some(named.into());
    }
    let wanted = without_numbers(named.file_stem()?.to_str()?);
    let packs = OwnPack::all(home);
    let namesakes = packs.iter().flat_map(|pack| {
        pack.levels.iter().filter(|stem| without_numbers(stem) == wanted).map(|stem| pack.file_of(stem))
    });
    let mut files = namesakes.filter_map(|file| storage::absolute(&file).ok());
    // An import keeps two levels of one name side by side. But where the level is gone, one beside
    // it with the same text is another level.
    files.find(|file| (file.parent() != named.parent() || storage::exists(named)) && is_it(file))
}

/// A level gets a number when its name is taken in the pack that it joins.
fn without_numbers(stem: &str) -> &str {
    stem.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-')
}

fn if_it_can_be_saved(file: PathBuf) -> Option<PathBuf> {
    (is_script(file.file_name()?.to_str()?) && storage::is_dir(file.parent()?)).then_some(file)
}

fn is_plain(place: &str) -> bool {
    Path::new(place).components().all(|part| matches!(part, Component::Normal(_)))
}
