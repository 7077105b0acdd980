use std::path::{Path, PathBuf};

use super::output::even_if_unread;
use super::{Outcome, print};
use crate::content::{Files, MANIFEST_NAME, Pack, is_script, new_uid, pack_around, write_atomic};
use crate::library::catalog::EDITOR_FILES;
use crate::problem::{Problem, printable};
use crate::theme::THEME_MANIFEST;

const LEVEL: &str = include_str!("starts/level.lua");
const GAME: &str = include_str!("starts/game.lua");
const MODIFIER: &str = include_str!("starts/modifier.lua");
/// Borrowed from the default theme, for the author to replace.
const FACES: [&str; 6] = ["cat", "fox", "owl", "pig", "bee", "fish"];
const MAX_NAME_CHARS: usize = 64;

/// Writes a working, commented start. It never overwrites a file
#[derive(clap::Args)]
pub struct Args {
    what: Start,
    /// A Lua file for a level, game or modifier; a folder for a theme or pack
    path: PathBuf,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Start {
    Level,
    Game,
    Modifier,
    Theme,
    Pack,
}

pub fn run(Args { what, mut path }: Args) -> Outcome {
    let is_lua = matches!(what, Start::Level | Start::Game | Start::Modifier);
    if is_lua && !is_script(&path.to_string_lossy()) && !path.is_dir() {
        path.as_mut_os_string().push(".lua");
    }
    let mut files = start(what, &path)?;
    if let Some((taken, _)) = files.iter().find(|(file, _)| exists(file)) {
        let problem = Problem::error("this exists already, so nothing was written");
        return Err(problem.in_file(taken.display()).with_help("choose another name".to_owned()).into());
    }
    if what != Start::Theme {
        let root = if is_lua { pack_around(&path) } else { path.clone() };
        let helpers = EDITOR_FILES.map(|(name, text)| (root.join(name), text.into()));
        files.extend(helpers.into_iter().filter(|(file, _)| !exists(file)));
    }
    for (file, bytes) in &files {
        write_atomic(file, bytes)?;
        even_if_unread(print(printable(&format!("Wrote {}", file.display()))))?;
    }
    let shown = |path: &Path| match path.to_string_lossy() {
        text if text.contains(' ') => format!("\"{text}\""),
        text => text.into_owned(),
    };
    let arguments = match what {
        Start::Level | Start::Game => shown(&path),
        Start::Modifier => format!("classic --mod {}", shown(&path)),
        Start::Theme => format!("classic --theme {}", shown(&path)),
        Start::Pack => shown(&path.join("first.lua")),
    };
    print(printable(&format!("Try it: lianlian play {arguments}")))
}

/// A link that leads nowhere counts, since writing would follow it.
fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn start(what: Start, path: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>, Problem> {
    let name = match what {
        Start::Theme | Start::Pack if !path.is_dir() => {
            path.file_name().unwrap_or_default().to_string_lossy().into()
        }
        _ => Pack::id_of(path),
    };
    // Lua and RON escape the same two characters.
    let name: String = printable(&name).chars().take(MAX_NAME_CHARS).collect();
    if what == Start::Pack && name.trim().is_empty() {
        return Err(Problem::error("a pack cannot have an empty name").in_file(path.display()));
    }
    let named =
        |text: &str| text.replace("NAME", &name.replace('\\', "\\\\").replace('"', "\\\"")).into_bytes();
    Ok(match what {
        Start::Level => vec![(path.into(), named(LEVEL))],
        Start::Game => vec![(path.into(), named(GAME))],
        Start::Modifier => vec![(path.into(), named(MODIFIER))],
        Start::Pack => vec![
            (path.join(MANIFEST_NAME), named(&include_str!("starts/pack.ron").replace("UID", &new_uid()))),
            (path.join("first.lua"), LEVEL.replace("NAME", "First steps").into()),
            (path.join("second.lua"), include_str!("starts/second.lua").into()),
            (path.join("lib/bonus.lua"), include_str!("starts/bonus.lua").into()),
        ],
        Start::Theme => {
            let mut files = vec![(path.join(THEME_MANIFEST), named(include_str!("starts/theme.ron")))];
            // A folder that has files in it has the author's own pictures.
            if !Files::open(path).is_ok_and(|found| found.paths().next().is_some()) {
                for (number, face) in (1..).zip(FACES) {
                    let picture = Files::builtin_themes().read(&format!("default/faces/{face}.svg"))?;
                    files.push((path.join(format!("{number}.svg")), picture));
                }
            }
            files
        }
    })
}
