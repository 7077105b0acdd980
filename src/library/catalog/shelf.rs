//! Looking among the packs by file names alone.

use super::mods;
use super::names::{answers_to, last_part, same_name};
use crate::content::{Home, Pack, PackTheme, Script, ScriptFile};
use crate::problem::{Problem, did_you_mean};

/// The packs that can be used now.
pub(super) struct Shelf {
    packs: Vec<Pack>,
    /// The others, with the reason.
    absent: Vec<(String, Problem)>,
}

impl Shelf {
    pub fn builtin() -> Self {
        Self { packs: Pack::builtins(), absent: Vec::new() }
    }

    /// The packs that nothing installed can replace. Nothing outside the program is read.
    pub fn reserved() -> Self {
        let mut shelf = Self::builtin();
        shelf.packs.retain(|pack| !pack.gives_way());
        shelf
    }

    /// Where several things answer to a name, drops those from packs that give way, unless that is all.
    pub fn keep_preferred<T>(&self, found: &mut Vec<T>, id_of: impl Fn(&T) -> &str) {
        let gives_way = |item: &T| {
            let pack_id = id_of(item).split('/').next();
            self.packs.iter().any(|pack| pack.gives_way() && Some(pack.id.as_str()) == pack_id)
        };
        if !found.iter().all(gives_way) {
            found.retain(|item| !gives_way(item));
        }
    }

    pub fn open(home: &Home) -> Self {
        let installed = mods::installed(home).unwrap_or_default();
        let mut shelf = Self { packs: mods::builtins_beside(&installed), absent: Vec::new() };
        for found in installed {
            let switched_off = || {
                let help = "switch it on in the Mods screen, or install it again".to_owned();
                Problem::error(format!("the pack `{}` is switched off", found.id)).with_help(help)
            };
            match if found.enabled { found.open() } else { Err(switched_off()) } {
                Ok(pack) => shelf.packs.push(pack),
                Err(problem) => shelf.absent.push((found.id, problem)),
            }
        }
        shelf
    }

    pub fn scripts(&self) -> impl Iterator<Item = (&Pack, ScriptFile)> {
        self.packs.iter().flat_map(|pack| pack.scripts().into_iter().map(move |file| (pack, file)))
    }

    pub fn with_id(&self, id: &str) -> Option<Script> {
        let (pack, file) = self.scripts().find(|(_, file)| same_name(&file.id, id))?;
        pack.read(&file).ok()
    }

    pub fn all_themes(&self) -> impl Iterator<Item = PackTheme> {
        self.packs.iter().flat_map(Pack::themes)
    }

    pub fn theme(&self, name: &str) -> Result<PackTheme, Problem> {
        let all = || self.all_themes();
        if let Some(exact) = all().find(|theme| same_name(&theme.id, name)) {
            return Ok(exact);
        }
        let mut found: Vec<_> = all().filter(|theme| answers_to(&theme.id, name)).collect();
        if found.is_empty() {
            found.extend(self.packs.iter().filter(|pack| same_name(&pack.id, name)).flat_map(Pack::themes));
        }
        self.keep_preferred(&mut found, |theme| &theme.id);
        match found.len() {
            0 => Err(self.missing("theme", name, all().map(|theme| theme.id))),
            1 => Ok(found.remove(0)),
            _ => Err(ambiguous("theme", name, found.iter().map(|theme| &theme.id))),
        }
    }

    pub fn missing(&self, what: &str, name: &str, known: impl Iterator<Item = String>) -> Problem {
        let pack = name.split('/').next().unwrap_or(name);
        if let Some((_, problem)) = self.absent.iter().find(|(id, _)| same_name(id, pack)) {
            return problem.clone();
        }
        let known: Vec<_> = known.collect();
        let help = did_you_mean(name, known.iter().flat_map(|id| [id, last_part(id)]));
        let help = help.unwrap_or_else(|| "`lianlian list` shows what there is".into());
        Problem::error(format!("there is no {what} `{name}`")).with_help(help)
    }
}

pub(super) fn ambiguous<'a>(what: &str, name: &str, ids: impl Iterator<Item = &'a String>) -> Problem {
    let ids: Vec<_> = ids.map(|id| format!("`{id}`")).collect();
    Problem::error(format!("`{name}` could be more than one {what}"))
        .with_help(format!("write {}", ids.join(" or ")))
}
