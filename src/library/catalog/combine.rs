//! Adding the levels of one copy of a pack to another copy, which is a folder in `mods/`.

use std::collections::HashSet;
use std::path::PathBuf;

use super::arrival::Rival;
use super::kinship::Opened;
use super::names::{free_name, last_part, same_name};
use crate::content::{MANIFEST_NAME, Pack, ScriptFile, with_key, write_durably};
use crate::problem::Problem;

/// What is to be added. No file of the folder is written over, except its manifest.
pub(super) struct Combination {
    folder: PathBuf,
    /// In the order of writing, so that no level is there before what it needs.
    files: Vec<(String, Vec<u8>)>,
    /// The id of each level of the other copy, with the id that it has here.
    pub level_ids: Vec<(String, String)>,
}

impl Combination {
    /// `None` if the two have different modules, pictures or sounds under one name. Two levels under
    /// one name may be two people's work, so both are kept.
    pub fn plan(new: &Opened, rival: &Rival) -> Option<Self> {
        let old = rival.old.as_ref().filter(|_| rival.is_folder())?;
        let (here, scripts) = (&old.pack, new.pack.scripts());
        let mut plan =
            Self { folder: here.files.disk_path()?.into(), files: Vec::new(), level_ids: Vec::new() };
        for path in new.pack.zipped_paths() {
            let is_script = scripts.iter().any(|file| file.path() == path);
            if is_script || same_name(path, MANIFEST_NAME) || path.ends_with(".d.lua") {
                continue;
            }
            let bytes = new.pack.files.read(path).ok()?;
            if !here.files.contains(path) {
                plan.files.push((path.into(), bytes));
            } else if here.files.read(path).ok()? != bytes {
                return None;
            }
        }
        plan.add_levels(&new.pack, here)?;
        let revision = old.manifest.revision.max(new.manifest.revision);
        if revision > 0 && !plan.files.is_empty() {
            let manifest = here.files.read_text(MANIFEST_NAME).ok()?;
            let raised = with_key(&manifest, "revision", &revision.saturating_add(1).to_string());
            plan.files.push((MANIFEST_NAME.into(), raised.into_bytes()));
        }
        // On Windows a colon in a name leads to another file.
        plan.files.iter().all(|(path, _)| !path.contains(':')).then_some(plan)
    }

    fn add_levels(&mut self, new: &Pack, here: &Pack) -> Option<()> {
        let read = |file: ScriptFile| Some((here.files.read(file.path()).ok()?, file));
        let held: Vec<_> = here.scripts().into_iter().map(read).collect::<Option<_>>()?;
        let stem = |file: &ScriptFile| last_part(&file.id).to_lowercase();
        let held_stems: HashSet<_> = held.iter().map(|(_, file)| stem(file)).collect();
        let mut taken: HashSet<_> = new.scripts().iter().map(stem).chain(held_stems.clone()).collect();
        for file in new.scripts() {
            let source = new.files.read(file.path()).ok()?;
            let twins = held.iter().filter(|(bytes, _)| *bytes == source).map(|(_, twin)| twin);
            if let Some(twin) = twins.max_by_key(|twin| twin.path() == file.path()) {
                self.level_ids.push((file.id, twin.id.clone()));
                continue;
            }
            let mut name = last_part(&file.id).to_owned();
            if held_stems.contains(&stem(&file)) {
                name = free_name(&name, |name| taken.contains(&name.to_lowercase()));
                taken.insert(name.to_lowercase());
            }
            let folder = file.path().strip_suffix(last_part(file.path()))?;
            self.files.push((format!("{folder}{name}.lua"), source));
            self.level_ids.push((file.id, format!("{}/{name}", here.id)));
        }
        Some(())
    }

    pub fn adds_anything(&self) -> bool {
        !self.files.is_empty()
    }

    pub fn write(&self) -> Result<(), Problem> {
        self.files.iter().try_for_each(|(path, bytes)| write_durably(self.folder.join(path), bytes))
    }
}
