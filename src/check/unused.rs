//! Finds the modules, pictures and sounds of a pack that nothing in it uses.

use std::collections::HashSet;

use crate::content::theme_files::{PICTURE_TYPES, SHOWCASE_NAMES, SOUND_TYPES};
use crate::content::{Pack, PackTheme, Script};
use crate::problem::Problem;

const MAX_LISTED: usize = 20;

/// `scripts` and `themes` are all that the pack has.
pub fn unused_files(pack: &Pack, scripts: &[&Script], themes: &[PackTheme]) -> Vec<Problem> {
    let named: HashSet<_> = pack.named_media().iter().map(|path| path.to_lowercase()).collect();
    let required: HashSet<_> = scripts.iter().flat_map(|script| script.modules.keys()).collect();
    // A theme reports the files that it passes over itself.
    let mut accounted_for: HashSet<_> = scripts.iter().map(|script| script.shown_name()).collect();
    for theme in themes {
        accounted_for.extend(theme.files.paths().map(|path| theme.files.shown_path(path)));
    }

    let mut problems = Vec::new();
    for path in pack.files.paths() {
        let (lowercase, shown) = (path.to_lowercase(), pack.files.shown_path(path));
        let Some((stem, extension)) = lowercase.rsplit_once('.') else { continue };
        if accounted_for.contains(&shown) {
            continue;
        }
        let (message, help) = if extension == "lua" {
            let Some((_, module)) = stem.split_once("lib/") else { continue };
            if module.ends_with(".d") || required.contains(&module.to_owned()) {
                continue;
            }
            ("no script requires this module", format!("delete it, or load it with `require(\"{module}\")`"))
        } else if PICTURE_TYPES.contains(&extension) || SOUND_TYPES.contains(&extension) {
            let name = stem.rsplit('/').next().unwrap_or(stem);
            if named.contains(&lowercase) || name == "cover" || SHOWCASE_NAMES.contains(&name) {
                continue;
            }
            (
                "no script or theme uses this file",
                format!("delete it, or name it as \"{path}\" in a script with `api = 2`"),
            )
        } else {
            continue;
        };
        problems.push(Problem::warning(message).in_file(shown).with_help(help));
    }
    problems.truncate(MAX_LISTED);
    problems
}
