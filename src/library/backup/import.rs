//! Adding a data export to the player's folder.

use std::path::{Path, PathBuf};

use super::imported::Imported;
use super::is_kept;
use crate::content::{BackupZip, Home, Pack, write_atomic};
use crate::host::{self, storage};
use crate::library::catalog::{self, Merge, SWITCHED_OFF};
use crate::library::mending::mend;
use crate::library::merging::Merger;
use crate::library::settings::Settings;
use crate::library::{bin, migration};
use crate::problem::Problem;

/// It fails only if the zip as a whole cannot be used, and then nothing has changed.
pub fn import(home: &Home, mut zip: BackupZip) -> Result<Imported, Problem> {
    migration::update_export(&mut zip)?;
    let mut names = zip.names()?;
    // This folder has had migrations of its own.
    names.retain(|name| is_kept(name) && !name.starts_with("migrations/"));
    let is_unused = ["settings.ron", "mods", "replays"].iter().all(|name| !storage::exists(&home.file(name)));
    let mut import =
        Import { home, zip, merger: Merger::new(home), imported: Imported::default(), is_unused };

    // Results and favourites name packs and replays, which may be called something else here.
    let (packs, mut others): (Vec<_>, Vec<_>) = names.into_iter().partition(|name| name.starts_with("mods/"));
    others.sort_by_key(|name| !name.starts_with("replays/"));
    import.add_packs(&packs);
    for name in &others {
        let added = import.add_file(name);
        import.note(name, added);
    }
    bin::gather(home);
    import.imported.left_out.extend(mend(home).err());
    Ok(Imported { new: import.merger.new, ..import.imported })
}

struct Import<'a> {
    home: &'a Home,
    zip: BackupZip,
    merger: Merger<'a>,
    imported: Imported,
    /// Whether nothing had been played, installed or chosen here.
    is_unused: bool,
}

impl Import<'_> {
    fn note(&mut self, name: &str, added: Result<(), Problem>) {
        self.imported.left_out.extend(added.err().map(|problem| problem.in_file(name)));
    }

    fn add_file(&mut self, name: &str) -> Result<(), Problem> {
        let (path, bytes) = (self.home.file(name), self.zip.read(name)?);
        if name != "settings.ron" {
            return self.merger.merge(&path, &bytes);
        }
        self.imported.has_settings = Settings::take_copy(self.home, &bytes, self.is_unused)?;
        Ok(())
    }

    /// A pack is compared as a whole, so all are unpacked first. A browser does not store its exports.
    fn add_packs(&mut self, names: &[String]) {
        let unpacked = self.home.file("exports").join(format!(".import-{:08x}", host::random() as u32));
        let (mut tops, mut incomplete) = (Vec::new(), Vec::new());
        for name in names {
            let written = self.zip.read(name).and_then(|bytes| write_atomic(unpacked.join(name), bytes));
            incomplete.extend(written.is_err().then(|| top_of(name)));
            self.note(name, written);
            tops.push(top_of(name));
        }
        tops.sort();
        tops.dedup();
        tops.retain(|top| !incomplete.contains(top) && !top.ends_with(SWITCHED_OFF));
        let (packs, shared): (Vec<_>, Vec<_>) =
            tops.into_iter().partition(|top| catalog::is_pack(&unpacked.join(top)));
        // Such as `lib/`, which the loose scripts beside it need.
        for name in names.iter().filter(|name| shared.contains(&top_of(name))) {
            let added = self.add_file(name);
            self.note(name, added);
        }
        for pack in packs {
            let added = self.add_pack(&unpacked.join(&pack));
            self.note(&pack.to_string_lossy(), added);
        }
        // What cannot be cleared away is hidden, and is in no export.
        storage::remove_folder(&unpacked).ok();
    }

    /// A pack that is new here comes with its switch. One that was here keeps its own.
    fn add_pack(&mut self, path: &Path) -> Result<(), Problem> {
        let merged = catalog::merge_pack(self.home, path)?;
        let switch = path.with_file_name(SWITCHED_OFF).join(Pack::id_of(path).to_lowercase());
        if merged.how == Merge::Added && storage::exists(&switch) {
            catalog::set_enabled(self.home, &merged.id, false)?;
        }
        let renamed = merged.renamed.iter().map(|(there, here)| (there.to_lowercase(), here.to_lowercase()));
        self.merger.scripts.extend(renamed);
        self.imported.packs.push((merged.id, merged.how));
        Ok(())
    }
}

/// The file or folder directly in `mods/` that holds this one.
fn top_of(name: &str) -> PathBuf {
    name.split('/').take(2).collect()
}
