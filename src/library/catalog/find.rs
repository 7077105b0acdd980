//! From what a person types to a level, modifier or theme. Look-up goes by file names, so one mod's
//! Lua cannot slow or break the finding of another's.

use std::path::{Path, PathBuf};

use super::names::{answers_to, last_part, same_name};
use super::shelf::{Shelf, ambiguous};
use crate::content::theme_files::{PHOTO_LIST, PICTURE_FORMATS};
use crate::content::{Bundle, CarriedTheme, Home, Pack, PackTheme, Script, is_script, pack_around};
use crate::host::storage::{self, Kind};
use crate::problem::Problem;
use crate::script::{self, Described};
use crate::theme::Theme;

/// A level with its modifiers, each named as [`find_level`] and [`find_modifier`] take them.
pub fn bundle(home: &Home, level: &str, modifiers: &[String]) -> Result<Bundle, Problem> {
    let level = find_level(home, level)?;
    let modifiers = modifiers.iter().map(|name| find_modifier(home, name)).collect::<Result<_, _>>()?;
    Ok(Bundle::new(level, modifiers))
}

/// `name` is a path, `pack/stem`, or a stem that only one level has.
pub fn find_level(home: &Home, name: &str) -> Result<Script, Problem> {
    if let Some(script) = Shelf::reserved().with_id(name) {
        return Ok(script);
    }
    if is_script_path(name) {
        return Script::from_file(Path::new(name));
    }
    let shelf = Shelf::open(home);
    let wanted = name.replace('\\', "/");
    let mut found: Vec<_> = shelf.scripts().filter(|(_, file)| answers_to(&file.id, &wanted)).collect();
    if found.len() > 1 {
        let is_modifier = |script: Script| mentions(&script, "modifier") && short_id(&script).is_some();
        found.retain(|(pack, file)| !pack.read(file).is_ok_and(is_modifier));
    }
    shelf.keep_preferred(&mut found, |(_, file)| &file.id);
    match &found[..] {
        [(pack, file)] => pack.read(file),
        [] => Err(shelf.missing("level", name, shelf.scripts().map(|(_, file)| file.id))),
        _ => Err(ambiguous("level", name, found.iter().map(|(_, file)| &file.id))),
    }
}

/// `id` in full. Nothing outside the program is read.
pub fn builtin_level(id: &str) -> Option<Script> {
    Shelf::builtin().with_id(id)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// It is built in or installed.
    Listed,
    /// It has the id of a listed script but other code, as a copy under edit has.
    Namesake,
    Unlisted,
}

pub fn standing(home: &Home, script: &Script) -> Standing {
    match Shelf::reserved().with_id(&script.id).or_else(|| Shelf::open(home).with_id(&script.id)) {
        Some(listed) if listed.has_the_code_of(script) => Standing::Listed,
        Some(_) => Standing::Namesake,
        None => Standing::Unlisted,
    }
}

/// `name` is a path, `pack/stem`, the value of a `modifier` key, or a stem.
pub fn find_modifier(home: &Home, name: &str) -> Result<Script, Problem> {
    if is_script_path(name) {
        return Script::from_file(Path::new(name));
    }
    let shelf = Shelf::open(home);
    if let Some(script) = shelf.with_id(name).filter(|script| script.id.contains('/')) {
        return Ok(script);
    }
    let may_modify =
        |pack: &Pack, file: &_| pack.read_code(file).is_ok_and(|code| mentions(&code, "modifier"));
    let files = shelf.scripts().filter(|(pack, file)| may_modify(pack, file));
    let scripts: Vec<_> = files.filter_map(|(pack, file)| pack.read(&file).ok()).collect();
    let quoted = [format!("\"{name}\""), format!("'{name}'")].map(|quoted| quoted.to_lowercase());
    let may_be_it =
        |script: &&Script| answers_to(&script.id, name) || quoted.iter().any(|id| mentions(script, id));
    let mut candidates: Vec<_> =
        scripts.iter().filter(may_be_it).map(|script| (script, short_id(script))).collect();
    // A broken modifier is still found by its stem, so that its own error is what the player sees.
    let rank = |(script, id): &(&Script, Option<String>)| match id {
        Some(id) if same_name(id, name) => Some(0),
        _ => answers_to(&script.id, name).then_some(if id.is_some() { 1 } else { 2 }),
    };
    candidates.retain(|each| rank(each).is_some());
    shelf.keep_preferred(&mut candidates, |(script, _)| &script.id);
    let best = candidates.iter().filter_map(rank).min();
    let mut found: Vec<_> = candidates.iter().filter(|&each| rank(each) == best).collect();
    // An exported level brings copies of its modifiers.
    found.dedup_by(|(one, _), (other, _)| one.has_the_code_of(other));
    match found[..] {
        [(script, _)] => Ok((*script).clone()),
        [] => Err(shelf.missing("modifier", name, scripts.iter().map(|script| script.id.clone()))),
        _ => Err(ambiguous("modifier", name, found.iter().map(|(script, _)| &script.id))),
    }
}

fn mentions(script: &Script, lower_case: &str) -> bool {
    script.modules.values().chain([&script.source]).any(|source| source.to_lowercase().contains(lower_case))
}

fn short_id(script: &Script) -> Option<String> {
    match script::describe(script) {
        Ok(Described::Modifier { id, .. }) => Some(id),
        _ => None,
    }
}

fn is_script_path(name: &str) -> bool {
    is_script(name) || storage::metadata(Path::new(name)).is_ok_and(|found| found.kind != Kind::Folder)
}

/// `name` is a folder or zip, `pack/folder`, a folder's name, or a pack that has one theme.
pub fn find_theme(home: &Home, name: &str) -> Result<(Theme, Vec<Problem>), Problem> {
    locate_theme(home, name).map(|found| Theme::load(&found.id, &found.files))
}

/// Whether [`find_theme`] would find it. Nothing is loaded.
pub fn has_theme(home: &Home, name: &str) -> bool {
    locate_theme(home, name).is_ok()
}

/// Whether a level or modifier of this id is listed, even if it has an error.
pub fn has_script(home: &Home, id: &str) -> bool {
    Shelf::open(home).scripts().any(|(_, file)| same_name(&file.id, id))
}

/// What to watch for edits to a theme.
pub fn theme_paths(home: &Home, name: &str) -> Vec<PathBuf> {
    locate_theme(home, name).iter().filter_map(|found| found.files.disk_path()).map(Path::to_owned).collect()
}

/// The name of the theme for a level's `theme` key: one that was made of photos here, else the one that
/// came with the level, else the one in its own pack, else any that is listed. A level may come from a
/// stranger, so its key is never taken for a path.
pub fn preferred_theme(home: &Home, level: &Script, key: &str) -> Option<String> {
    let shelf = Shelf::open(home);
    let listed = shelf.theme(key).ok();
    if listed.as_ref().is_some_and(is_made_here) {
        return listed.map(|theme| theme.id);
    }
    let carried = level.theme.as_ref().filter(|theme| theme.key == key).map(CarriedTheme::name);
    let own = |key: &str| match level.id.split_once('/') {
        Some((pack, _)) => shelf.theme(&format!("{pack}/{key}")).ok().map(|found| found.id),
        None => level.origin.as_deref().and_then(|origin| theme_beside(Path::new(origin), key)),
    };
    // A theme that came with a level is saved beside it under the last part of its key.
    carried.or_else(|| own(key)).or(listed.map(|theme| theme.id)).or_else(|| own(last_part(key)))
}

/// Whether the editor made it of the player's photos.
pub(super) fn is_made_here(theme: &PackTheme) -> bool {
    theme.files.contains(PHOTO_LIST)
}

/// Loads the theme that [`preferred_theme`] names.
pub fn theme_of_level(home: &Home, level: &Script, key: &str) -> Option<(Theme, Vec<Problem>)> {
    let name = preferred_theme(home, level, key)?;
    match level.theme.as_ref().filter(|carried| carried.name() == name) {
        Some(carried) => Some(Theme::load(key, &carried.open())),
        None => find_theme(home, &name).ok(),
    }
}

fn theme_beside(level: &Path, key: &str) -> Option<String> {
    let root = pack_around(level);
    let folders = [root.join("themes"), root].into_iter().flat_map(|folder| storage::list(&folder)).flatten();
    let mut folders = folders.filter(|folder| storage::is_dir(folder) && !storage::is_link(folder));
    let folder =
        folders.find(|folder| same_name(&folder.file_name().unwrap_or_default().to_string_lossy(), key))?;
    Some(storage::absolute(&folder).ok()?.display().to_string())
}

pub(super) fn locate_theme(home: &Home, name: &str) -> Result<PackTheme, Problem> {
    let path = Path::new(name);
    let listed = Shelf::open(home).theme(name);
    if listed.is_ok() || !storage::exists(path) {
        return listed;
    }
    let is_manifest = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"));
    let pack =
        Pack::open(&if is_manifest { Path::new(".").join(path).with_file_name("") } else { path.into() })?;
    let mut themes = pack.themes();
    match themes.len() {
        0 => {
            Err(Problem::error(format!("this holds no theme.ron and no {PICTURE_FORMATS} picture"))
                .in_file(name))
        }
        count if count == 1 || themes[0].id == pack.id => Ok(themes.swap_remove(0)),
        _ => Err(ambiguous("theme", name, themes.iter().map(|theme| &theme.id))),
    }
}
