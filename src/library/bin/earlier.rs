//! What earlier releases put aside: levels and packs in `deleted/<id>/`, and packs in `mods/.set-aside-<id>/`.

use std::path::Path;

use super::{Entry, FORMAT, Note, Sort};
use crate::content::{Home, Pack, is_litter};
use crate::host::storage;

const SET_ASIDE: &str = ".set-aside-";

/// Moves all of that into the bin. What cannot be moved stays where it is, for the next time.
pub fn gather(home: &Home) {
    for holder in storage::list(&home.file("deleted")).unwrap_or_default() {
        gather_from(home, &holder, |item| if storage::is_dir(item) { Sort::Pack } else { Sort::Level });
    }
    for holder in storage::list(&home.mods()).unwrap_or_default() {
        if name_of(&holder).starts_with(SET_ASIDE) {
            gather_from(home, &holder, |_| Sort::Pack);
        }
    }
}

fn gather_from(home: &Home, holder: &Path, sort_of: fn(&Path) -> Sort) {
    let mut items = storage::list(holder).unwrap_or_default();
    items.retain(|item| !is_litter(&name_of(item)));
    for item in items {
        let (sort, file_name) = (sort_of(&item), name_of(&item));
        let manifest = Pack::open(&item).and_then(|pack| pack.manifest()).ok();
        let name =
            manifest.map(|manifest| manifest.name).filter(|name| sort == Sort::Pack && !name.is_empty());
        let note = Note {
            format: FORMAT,
            sort,
            name: name.unwrap_or_else(|| Pack::id_of(&item).as_str().into()),
            binned: storage::metadata(holder).map_or(0, |found| found.modified.as_microsecond()),
            from: format!("mods/{file_name}"),
        };
        // The id follows from the old place, so importing one old export twice makes one entry.
        let id = format!("{}-{file_name}", name_of(holder).trim_start_matches(SET_ASIDE));
        if Entry::read(home.file(super::FOLDER).join(&id)).is_some() {
            remove(&item);
        } else {
            Entry::begin(home, &id, note).and_then(|entry| entry.take_in(&item)).ok();
        }
    }
    if storage::list(holder).is_ok_and(|left| left.is_empty()) {
        remove(holder);
    }
}

fn remove(path: &Path) {
    storage::remove_file(path).or_else(|_| storage::remove_folder(path)).ok();
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}
