//! The theme that a level names, on its way to a friend.

use std::sync::Arc;

use super::find::{Standing, is_made_here, locate_theme, preferred_theme, standing};
use super::shelf::Shelf;
use crate::content::{Bundle, CarriedTheme, Files, Home, Pack, PackTheme};
use crate::outgoing;
use crate::problem::Problem;
use crate::replay::Replay;
use crate::script;

/// The scripts with the theme that they show here, unless everybody has that, or nobody has.
pub fn with_theme(home: &Home, bundle: &Bundle) -> Arc<Bundle> {
    let mut bundle = bundle.clone();
    bundle.level.theme = theme_to_send(home, &bundle, |_| true);
    Arc::new(bundle)
}

/// The same for a replay. One that came from elsewhere could name any theme that the player has
/// installed, and gets none of those.
pub fn replay_with_theme(home: &Home, replay: &Replay) -> Replay {
    let level = &replay.bundle.level;
    let may_go = |theme: &PackTheme| {
        is_made_here(theme) || level.origin.is_some() || standing(home, level) == Standing::Listed
    };
    replay.carrying(theme_to_send(home, &replay.bundle, may_go))
}

fn theme_to_send(home: &Home, bundle: &Bundle, may_go: impl Fn(&PackTheme) -> bool) -> Option<CarriedTheme> {
    if !bundle.scripts().any(|script| script.writes("theme")) {
        return None;
    }
    let key = script::quietly(|| script::load(bundle, 0)).ok()?.level.presentation.theme.clone()?;
    let name = preferred_theme(home, &bundle.level, &key)?;
    if let Some(carried) = bundle.level.theme.as_ref().filter(|carried| carried.name() == name) {
        return Some(carried.clone());
    }
    let theme = locate_theme(home, &name).ok().filter(|theme| theme.files.disk_path().is_some())?;
    may_go(&theme).then(|| outgoing::of_theme(&key, &theme.files))
}

/// The pack with each theme of the player's own photos that one of its levels names, in `themes/`.
pub fn pack_with_themes(home: &Home, pack: &Pack) -> Result<Pack, Problem> {
    let scripts: Vec<_> = pack.scripts().iter().filter_map(|file| pack.read_code(file).ok()).collect();
    let is_named = |theme: &PackTheme| {
        let quoted = ['"', '\''].map(|quote| format!("{quote}{}{quote}", theme.id));
        scripts.iter().any(|script| quoted.iter().any(|id| script.writes(id)))
    };
    let themes = Shelf::open(home).all_themes().filter(is_made_here).filter(is_named).collect::<Vec<_>>();
    if themes.is_empty() {
        return Ok(pack.clone());
    }
    let themes: Vec<_> = themes.iter().map(|theme| outgoing::of_theme(&theme.id, &theme.files)).collect();
    let is_replaced = |path: &str| themes.iter().any(|theme| path.starts_with(&(theme.folder() + "/")));
    let mut files: Vec<_> = themes.iter().flat_map(CarriedTheme::in_pack).collect();
    for path in pack.files.paths().filter(|path| !is_replaced(path)) {
        files.push((path.into(), pack.files.read(path)?));
    }
    Ok(Pack { files: Files::in_memory(pack.files.shown_path(""), files), ..pack.clone() })
}
