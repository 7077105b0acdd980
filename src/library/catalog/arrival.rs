//! How a pack that arrives stands to those that are installed. No Lua runs here.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::path::Path;

use super::former_names::FormerNames;
use super::kinship::{Kinship, Opened, has_same_files};
use super::mods::{Mod, installed, refuse_builtin_name};
use super::names::{free_name, same_name, without_copy_mark};
use crate::content::{Edition, Home, Pack, is_litter};
use crate::host::storage;
use crate::outgoing;
use crate::problem::Problem;
use crate::text::Text;

const MAX_ID_BYTES: usize = 200;

/// A pack that is about to be installed or imported.
pub struct Arrival {
    pub(super) new: Opened,
    pub(super) installed: Vec<Mod>,
    /// The installed pack that it is a copy of, or else the one that has its name.
    pub rival: Option<Rival>,
}

pub struct Rival {
    pub(super) found: Mod,
    /// `None` if it cannot be opened.
    pub(super) old: Option<Opened>,
    pub relation: Relation,
}

/// What the pack that arrives is to its rival.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Identical,
    Newer,
    Older,
    /// A copy of the same pack that differs, and is known to be neither newer nor older.
    Changed,
    /// It has the same name, and may be the same pack.
    Unsure,
    /// Another pack of the same name.
    Stranger,
}

impl Arrival {
    /// Opens a folder, zip or Lua file. It asks for the name that its `id` gives, or else its file's.
    pub fn open(home: &Home, path: &Path) -> Result<Self, Problem> {
        let pack = Pack::open(path)?;
        let plain = Some(without_copy_mark(&pack.id)).filter(|plain| !Pack::is_reserved(plain));
        let id = pack.manifest()?.id.unwrap_or_else(|| plain.unwrap_or(&pack.id).to_owned());
        check_name(&id).map_err(|problem| problem.in_file(path.display()))?;
        Self::of(home, Pack { id, ..pack }, path)
    }

    /// `pack` asks for the name that it has, and was read from `source`.
    pub(super) fn of(home: &Home, pack: Pack, source: &Path) -> Result<Self, Problem> {
        let (new, installed) = (Opened::new(pack), installed(home)?);
        let rivals = installed.iter().filter(|found| !found.is_hidden());
        let rivals = rivals.filter_map(|found| Rival::find(&new, source, found));
        let rival = rivals.min_by_key(|rival| {
            let is_namesake = same_name(&rival.found.id, &Pack::id_of(source));
            (rival.relation != Relation::Identical, !rival.is_same_pack(), !is_namesake)
        });
        Ok(Self { new, installed, rival })
    }

    /// What players know it by.
    pub fn name(&self) -> Text {
        self.new.pack.title(&self.new.manifest)
    }

    pub fn edition(&self) -> Edition {
        self.new.manifest.edition()
    }

    pub fn script_count(&self) -> usize {
        self.new.pack.scripts().len()
    }

    /// The rival, if replacing it could undo something, so that the player has to agree first.
    pub fn rival_at_risk(&self) -> Option<&Rival> {
        self.rival.as_ref().filter(|rival| match rival.relation {
            Relation::Older => true,
            // A folder in `mods/` is somebody's work in progress.
            Relation::Changed => rival.is_folder(),
            _ => false,
        })
    }

    /// A name for it beside all that is installed. Progress goes by that name, so a pack that was here
    /// before gets its own again, and never one that another pack has left.
    pub(super) fn free_name(&self, home: &Home) -> String {
        let (former, uid) = (FormerNames::load(home), self.new.manifest.uid.as_deref());
        let wanted = uid.and_then(|uid| former.of(uid)).filter(|name| check_name(name).is_ok());
        free_name(wanted.unwrap_or(&self.new.pack.id), |name| {
            self.installed.iter().any(|found| same_name(&found.id, name))
                || uid.is_some_and(|uid| former.belongs_to_another(name, uid))
        })
    }
}

impl Rival {
    fn find(new: &Opened, source: &Path, found: &Mod) -> Option<Self> {
        let is_source = storage::canonicalize(source).is_ok_and(|source| {
            storage::canonicalize(&found.path).is_ok_and(|installed| installed == source)
        });
        let is_namesake = same_name(&found.id, &new.pack.id);
        let old = found.open().ok().map(Opened::new);
        let relation = match old.as_ref().map(|old| (old, new.kinship(old))) {
            Some(_) if is_source => Relation::Identical,
            Some((old, Kinship::Same)) => compare(new, old),
            Some((_, Kinship::Unsure)) => Relation::Unsure,
            Some((_, Kinship::Other)) if is_namesake => Relation::Stranger,
            None if is_namesake => Relation::Newer,
            _ => return None,
        };
        Some(Self { found: found.clone(), old, relation })
    }

    pub fn is_same_pack(&self) -> bool {
        !matches!(self.relation, Relation::Unsure | Relation::Stranger)
    }

    pub fn id(&self) -> &str {
        &self.found.id
    }

    pub fn name(&self) -> Text {
        self.found.title()
    }

    pub fn edition(&self) -> Edition {
        self.old.as_ref().map(|old| old.manifest.edition()).unwrap_or_default()
    }

    pub(super) fn is_folder(&self) -> bool {
        storage::is_dir(&self.found.path)
    }

    /// The ids of its levels and modifiers that `new` lacks.
    pub(super) fn missing_from(&self, new: &Pack) -> Vec<String> {
        self.old.as_ref().map(|old| missing(&old.pack, new)).unwrap_or_default()
    }
}

fn compare(new: &Opened, old: &Opened) -> Relation {
    let is_its_shared_form = || {
        old.pack.files.disk_path().is_some_and(storage::is_dir)
            && outgoing::of_pack(&old.pack).is_ok_and(|(sent, _)| has_same_files(&new.pack, &sent))
    };
    if has_same_files(&new.pack, &old.pack) || is_its_shared_form() {
        return Relation::Identical;
    }
    let edition = new.manifest.edition();
    let gains_and_losses =
        || (!missing(&new.pack, &old.pack).is_empty(), !missing(&old.pack, &new.pack).is_empty());
    match edition.compare(&old.manifest.edition()) {
        Ordering::Less => Relation::Older,
        Ordering::Greater => Relation::Newer,
        // With no version to go by, packs are taken to grow.
        Ordering::Equal if edition.label().is_none() && gains_and_losses() == (false, true) => {
            Relation::Older
        }
        Ordering::Equal => Relation::Changed,
    }
}

/// The ids of the scripts of `pack` that `other` lacks.
fn missing(pack: &Pack, other: &Pack) -> Vec<String> {
    let other = Pack { id: pack.id.clone(), ..other.clone() };
    let kept: HashSet<_> = other.scripts().iter().map(|file| file.id.to_lowercase()).collect();
    pack.scripts().into_iter().map(|file| file.id).filter(|id| !kept.contains(&id.to_lowercase())).collect()
}

/// Whether a pack can be kept in `mods/` under this name.
fn check_name(id: &str) -> Result<(), Problem> {
    if id.trim().is_empty() {
        return Err(Problem::error("a pack cannot have an empty name"));
    }
    let is_reserved = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
    if id.len() > MAX_ID_BYTES || id.contains(is_reserved) || is_litter(id) {
        let help = r#"a name does not start with a dot, and has none of / \ : * ? " < > |"#.to_owned();
        return Err(Problem::error(format!("a pack cannot be named `{id}`")).with_help(help));
    }
    refuse_builtin_name(id)
}
