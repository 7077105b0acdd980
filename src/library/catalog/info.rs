//! A pack once its scripts have said what they are.

use std::collections::HashMap;
use std::sync::Arc;

use super::mods::Mod;
use super::names::last_part;
use crate::content::{Edition, MANIFEST_NAME, Manifest, Pack, PackTheme, Script};
use crate::model::Media;
use crate::problem::{Problem, did_you_mean};
use crate::rules::Level;
use crate::script::{self, Described};
use crate::text::Text;
use crate::theme::Theme;

/// Nobody reads past the first few faults of a manifest.
const MAX_PROBLEMS: usize = 100;

#[derive(Clone, Default)]
pub struct PackInfo {
    pub id: String,
    pub name: Text,
    pub description: Text,
    pub uid: Option<String>,
    pub edition: Edition,
    pub author: Option<String>,
    pub license: Option<String>,
    pub cover: Option<Media>,
    pub builtin: bool,
    /// Nothing in a pack that is switched off is run or listed.
    pub enabled: bool,
    pub unlocks_in_order: bool,
    /// None is empty. Levels that the manifest does not place come last, in one without a name.
    pub chapters: Vec<Chapter>,
    pub modifiers: Vec<ModifierInfo>,
    pub themes: Vec<ThemeInfo>,
    pub problems: Vec<Problem>,
    /// Set only in what `install` returns.
    pub placed: Placed,
}

/// What installing a pack did about the packs that were there.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Placed {
    #[default]
    New,
    AlreadyHere,
    /// It got a name of its own, beside the pack that has this id.
    Beside(String),
    /// Its levels were added to the player's own folder of the same pack.
    Combined,
    Replacing {
        edition: Edition,
        /// The ids of the old pack's levels and modifiers that the new one lacks.
        dropped: Vec<String>,
    },
}

#[derive(Clone)]
pub struct Chapter {
    pub name: Text,
    pub levels: Vec<LevelInfo>,
}

#[derive(Clone)]
pub struct LevelInfo {
    pub script: Script,
    pub level: Level,
}

#[derive(Clone)]
pub struct ModifierInfo {
    pub script: Script,
    /// `pack/stem`, which no other has. Settings and progress keep this one.
    pub id: String,
    /// The value of its `modifier` key.
    pub short_id: String,
    pub name: Text,
    pub description: Text,
    /// The only game that it suits, if it names one.
    pub game: Option<&'static str>,
}

#[derive(Clone)]
pub struct ThemeInfo {
    pub id: String,
    pub name: Text,
}

impl PackInfo {
    pub fn read(pack: &Pack) -> Self {
        Self::read_with(pack, script::describe)
    }

    fn read_with(pack: &Pack, mut describe: impl FnMut(&Script) -> Result<Described, Vec<Problem>>) -> Self {
        let (mut info, manifest) = Self::heading(pack);
        let mut levels = Vec::new();
        let mut shared_media = HashMap::new();
        for file in pack.scripts() {
            let mut script = pack.read(&file).map_err(|problem| vec![problem]);
            if let Ok(script) = &mut script {
                share_media(script, &mut shared_media);
            }
            match script.and_then(|script| Ok((describe(&script)?, script))) {
                Ok((Described::Level(level), script)) => levels.push(LevelInfo { script, level }),
                Ok((Described::Modifier { id: short_id, name, description, game }, script)) => {
                    info.modifiers.push(ModifierInfo {
                        id: file.id,
                        script,
                        short_id,
                        name,
                        description,
                        game,
                    });
                }
                Err(problems) => info.problems.extend(problems),
            }
        }
        info.arrange(pack, &manifest, levels);
        for PackTheme { id, files } in pack.themes() {
            let (theme, problems) = Theme::load(&id, &files);
            info.themes.push(ThemeInfo { id, name: theme.name().clone() });
            info.problems.extend(problems);
        }
        if info.is_empty() && !info.problems.iter().any(Problem::is_error) {
            let problem = Problem::error("this pack has no level, modifier or theme");
            info.problems.push(problem.in_file(pack.files.shown_path("")));
        }
        info
    }

    pub(super) fn of_mod(
        found: &Mod,
        describe: impl FnMut(&Script) -> Result<Described, Vec<Problem>>,
    ) -> Self {
        let (id, enabled) = (found.id.clone(), found.enabled);
        match found.open() {
            Ok(pack) if enabled => Self::read_with(&pack, describe),
            Ok(pack) => Self { enabled, ..Self::heading(&pack).0 },
            Err(problem) => {
                Self { name: id.as_str().into(), id, enabled, problems: vec![problem], ..Self::default() }
            }
        }
    }

    /// A broken manifest costs the names and the chapters, not the levels.
    fn heading(pack: &Pack) -> (Self, Manifest) {
        let mut problems = Vec::new();
        let manifest = pack.manifest().map_err(|problem| problems.push(problem)).unwrap_or_default();
        let cover = pack.cover(&manifest).map_err(|problem| problems.push(problem)).unwrap_or_default();
        let info = Self {
            id: pack.id.clone(),
            name: pack.title(&manifest),
            description: manifest.description.clone(),
            uid: manifest.uid.clone(),
            edition: manifest.edition(),
            author: manifest.author.clone(),
            license: manifest.license.clone(),
            cover,
            builtin: pack.builtin,
            enabled: true,
            unlocks_in_order: manifest.unlocks_in_order,
            problems,
            ..Self::default()
        };
        (info, manifest)
    }

    fn arrange(&mut self, pack: &Pack, manifest: &Manifest, levels: Vec<LevelInfo>) {
        let inner = |id: &str| id.split_once('/').map_or(id, |(_, inner)| inner).to_lowercase();
        // A broken level has been reported already, so it counts as there.
        let known: Vec<_> = pack.scripts().iter().map(|file| inner(&file.id)).collect();
        let mut unplaced: HashMap<_, _> =
            levels.into_iter().map(|info| (inner(&info.script.id), info)).collect();
        let mut listed = vec![false; known.len()];
        for plan in &manifest.chapters {
            let mut levels = Vec::new();
            for stem in &plan.levels {
                let fault = match position(&known, stem) {
                    Some(index) if !std::mem::replace(&mut listed[index], true) => {
                        levels.extend(unplaced.remove(&known[index]));
                        continue;
                    }
                    _ if self.problems.len() >= MAX_PROBLEMS => continue,
                    Some(_) => Problem::warning(format!("the level `{stem}` is listed twice")),
                    None => Problem::error(format!("this pack has no level `{stem}`"))
                        .with_help(did_you_mean(stem, known.iter().map(String::as_str))),
                };
                self.problems
                    .push(manifest.point_at(stem, fault).in_file(pack.files.shown_path(MANIFEST_NAME)));
            }
            self.chapters.push(Chapter { name: plan.name.clone(), levels });
        }
        let levels = known.iter().filter_map(|stem| unplaced.remove(stem)).collect();
        self.chapters.push(Chapter { name: Text::default(), levels });
        self.chapters.retain(|chapter| !chapter.levels.is_empty());
    }

    /// In the order of play.
    pub fn levels(&self) -> impl Iterator<Item = &LevelInfo> {
        self.chapters.iter().flat_map(|chapter| &chapter.levels)
    }

    pub fn is_empty(&self) -> bool {
        self.chapters.is_empty() && self.modifiers.is_empty() && self.themes.is_empty()
    }
}

/// Lets the scripts of a pack hold one copy of each picture between them.
fn share_media(script: &mut Script, shared: &mut HashMap<Arc<str>, Media>) {
    let one_copy = |media: &Media| {
        let first = shared.entry(media.path.clone()).or_insert_with(|| media.clone());
        // Packs that are zipped together may each have their own file of this name.
        if first == media { first.clone() } else { media.clone() }
    };
    script.media = script.media.map(one_copy);
}

/// A manifest may also give a level's folder and extension.
fn position(known: &[String], written: &str) -> Option<usize> {
    let written = written.to_lowercase().replace('\\', "/");
    let path = written.strip_suffix(".lua").unwrap_or(&written);
    [path, last_part(path)].into_iter().find_map(|name| known.iter().position(|stem| stem == name))
}
