//! A theme of photos in its folder: saving each edit, and undoing it.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::crop::Crop;
use super::list::{Edit, FORMAT, MAX_PHOTOS, Photo, PhotoList, Style};
use super::manifest::{Part, Recipe, is_edited_by_hand, name_of};
use crate::content::theme_files::{PHOTO_LIST, THEME_MANIFEST};
use crate::content::{
    Files, Home, MANIFEST_NAME, MAX_SCRIPT_BYTES, MIB, read_bytes, read_text, uid_from, versioned, with_key,
    write_atomic, write_durably,
};
use crate::host::{self, storage};
use crate::model::Media;
use crate::problem::Problem;
use crate::theme::Theme;
use crate::theme::photos::Original;

const MAX_FILE_BYTES: u64 = 32 * MIB;

pub struct PhotoTheme {
    folder: PathBuf,
    list: PhotoList,
    /// What undoes each edit, and what does again each that was undone.
    earlier: Vec<Edit>,
    undone: Vec<Edit>,
    /// The originals that have been taken off the disk, by their paths, for as long as undo may need them.
    removed: HashMap<String, Vec<u8>>,
}

impl PhotoTheme {
    /// An empty one, whose folder is made with its first photo. Its id is random, so that it is not taken
    /// for a friend's.
    pub fn new(home: &Home, style: Style) -> Self {
        Self::at(
            home.mods().join(format!("my-pictures-{:08x}", host::random() as u32)),
            PhotoList::new(style),
        )
    }

    fn at(folder: PathBuf, list: PhotoList) -> Self {
        Self { folder, list, earlier: Vec::new(), undone: Vec::new(), removed: HashMap::new() }
    }

    /// Of those in the player's folder.
    pub fn ids(home: &Home) -> Vec<String> {
        let mut folders = storage::list(&home.mods()).unwrap_or_default();
        folders.retain(|folder| storage::is_file(&folder.join(PHOTO_LIST)));
        folders.sort();
        folders.iter().filter_map(|folder| Some(folder.file_name()?.to_str()?.into())).collect()
    }

    /// `None` unless `id` is among [`Self::ids`]. It finishes what a crash has left half written.
    pub fn open(home: &Home, id: &str) -> Option<Result<Self, Problem>> {
        Self::look_at(home, id)
            .map(|theme| theme.and_then(|theme| theme.write_theme(&theme.list).map(|()| theme)))
    }

    /// As [`Self::open`], but it writes nothing.
    pub fn look_at(home: &Home, id: &str) -> Option<Result<Self, Problem>> {
        let folder = Self::ids(home).iter().any(|known| known == id).then(|| home.mods().join(id))?;
        Some(read_list(&folder)?.map(|list| Self::at(folder, list)))
    }

    /// What a level's `theme` key calls it.
    pub fn id(&self) -> String {
        self.folder.file_name().unwrap_or_default().to_string_lossy().into()
    }

    pub fn list(&self) -> &PhotoList {
        &self.list
    }

    /// Adds a photo as the last tile.
    pub fn add(&mut self, original: Original) -> Result<(), Problem> {
        self.catch_up()?;
        let id = u64::from_str_radix(&uid_from(&original.file.bytes), 16).unwrap_or_default();
        if self.list.index_of(id).is_some() {
            // Two tiles would look the same and not match.
            return Err(Problem::said("pictures.duplicate", &[]));
        }
        self.has_room()?;
        let photo = Photo { id, name: String::new(), crop: Crop::widest(original.size, original.is_cut_out) };
        self.removed.insert(photo.original_path(), original.file.bytes.to_vec());
        self.edit(Edit::Insert(MAX_PHOTOS, photo))
    }

    pub fn has_room(&self) -> Result<(), Problem> {
        if self.list.photos.len() < MAX_PHOTOS {
            Ok(())
        } else {
            Err(Problem::said("pictures.full", &[&MAX_PHOTOS]))
        }
    }

    pub fn edit(&mut self, edit: Edit) -> Result<(), Problem> {
        if let Some(undoing) = self.save(&edit)? {
            if !self.earlier.last().is_some_and(|last| edit.goes_on_from(last)) {
                self.earlier.push(undoing);
            }
            self.undone.clear();
        }
        Ok(())
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self) -> Result<(), Problem> {
        let Some(edit) = self.earlier.last().cloned() else { return Ok(()) };
        let redoing = self.save(&edit)?;
        self.earlier.pop();
        self.undone.extend(redoing);
        Ok(())
    }

    pub fn redo(&mut self) -> Result<(), Problem> {
        let Some(edit) = self.undone.last().cloned() else { return Ok(()) };
        let undoing = self.save(&edit)?;
        self.undone.pop();
        self.earlier.extend(undoing);
        Ok(())
    }

    /// Takes up what another window has saved.
    pub fn catch_up(&mut self) -> Result<(), Problem> {
        match read_list(&self.folder) {
            Some(list) => self.list = list?,
            // It is new, or has been moved to the bin with its photos.
            None => self.list.photos.clear(),
        }
        Ok(())
    }

    /// The whole photo. It is empty if its file is gone.
    pub fn original(&self, photo: &Photo) -> Media {
        Media::new(&photo.original_path(), self.read(&photo.original_path()).unwrap_or_default())
    }

    /// What its tile shows.
    pub fn face(&self, photo: &Photo) -> Media {
        let path = Part::face_of(photo).path();
        Media::new(&path, self.read(&path).unwrap_or_default())
    }

    /// A theme of this style with at most one face, which is quick to make again after an edit.
    pub fn sample(&self, style: &Style, face: Option<(usize, &Photo)>) -> Theme {
        let Recipe { manifest, parts } = Recipe::of(style, face.into_iter());
        let file = |part: &Part| {
            Some((part.path(), self.read(&part.path()).or_else(|| part.make(|path| self.read(path)))?))
        };
        let files = parts.iter().filter_map(file).chain([(THEME_MANIFEST.into(), manifest.into_bytes())]);
        Theme::load(&self.id(), &Files::in_memory(self.id(), files)).0
    }

    fn read(&self, path: &str) -> Option<Vec<u8>> {
        read_bytes(&self.folder.join(path), MAX_FILE_BYTES, "picture").ok()
    }

    /// Returns the edit that undoes it. A file is written before anything names it, and removed only
    /// when nothing does.
    fn save(&mut self, edit: &Edit) -> Result<Option<Edit>, Problem> {
        self.catch_up()?;
        let (old, mut new) = (self.list.clone(), self.list.clone());
        let Some(undoing) = new.apply(edit) else { return Ok(None) };
        if !storage::exists(&self.folder.join(PHOTO_LIST)) {
            if new.photos.is_empty() {
                self.list = new;
                return Ok(Some(undoing));
            }
            // With no manifest, the uncropped originals would pass for a theme.
            self.write_theme(&old)?;
            self.write_list(&old)?;
        }
        for path in new.original_paths() {
            if let Some(bytes) = self.removed.get(&path) {
                write_durably(self.folder.join(&path), bytes)?;
                self.removed.remove(&path);
            }
        }
        self.write_list(&new)?;
        self.list = new;
        self.write_theme(&self.list)?;
        self.remove_files_of(&old);
        Ok(Some(undoing))
    }

    fn write_list(&self, list: &PhotoList) -> Result<(), Problem> {
        let text = ron::ser::to_string_pretty(list, ron::ser::PrettyConfig::new().depth_limit(2));
        write_durably(self.folder.join(PHOTO_LIST), text.expect("a list is plain data") + "\n")
    }

    /// Writes whichever of the theme's files is missing or out of date.
    fn write_theme(&self, list: &PhotoList) -> Result<(), Problem> {
        let Recipe { manifest, parts } = recipe_of(list);
        for part in parts.iter().filter(|part| !storage::exists(&self.folder.join(part.path()))) {
            // The theme itself reports a picture that cannot be made.
            if let Some(bytes) = part.make(|path| self.read(path)) {
                write_durably(self.folder.join(part.path()), bytes)?;
            }
        }
        let text_of = |name| read_text(self.folder.join(name), MAX_SCRIPT_BYTES, "manifest").ok();
        let old = text_of(THEME_MANIFEST);
        if old.as_ref() != Some(&manifest) {
            if let Some(bytes) =
                self.read(THEME_MANIFEST).filter(|_| old.is_none_or(|old| is_edited_by_hand(&old)))
            {
                write_durably(
                    self.folder.join(format!("theme-by-hand-{}.ron", &uid_from(&bytes)[..8])),
                    bytes,
                )?;
            }
            write_atomic(self.folder.join(THEME_MANIFEST), manifest)?;
        }
        // The Mods screen goes by the pack's name.
        let old = text_of(MANIFEST_NAME).unwrap_or_else(|| "(\n    format: 1,\n)\n".into());
        let named = with_key(&old, "name", &name_of(&list.style));
        if named == old { Ok(()) } else { write_atomic(self.folder.join(MANIFEST_NAME), named) }
    }

    /// Those that are no longer needed.
    fn remove_files_of(&mut self, old: &PhotoList) {
        let paths_of = |list: &PhotoList| -> BTreeSet<String> {
            recipe_of(list).parts.iter().map(Part::path).chain(list.original_paths()).collect()
        };
        for path in paths_of(old).difference(&paths_of(&self.list)) {
            if old.original_paths().contains(path) {
                self.removed.extend(self.read(path).map(|bytes| (path.clone(), bytes)));
            }
            // A file that stays is in no manifest, and does no harm.
            storage::remove_file(&self.folder.join(path)).ok();
        }
    }
}

fn recipe_of(list: &PhotoList) -> Recipe {
    Recipe::of(&list.style, (1..).zip(&list.photos))
}

/// `None` if the folder has none.
fn read_list(folder: &Path) -> Option<Result<PhotoList, Problem>> {
    let file = folder.join(PHOTO_LIST);
    let read = || {
        let text = read_text(&file, MAX_SCRIPT_BYTES, "file")?;
        versioned::check_format(&text, FORMAT)?;
        let list: PhotoList = versioned::parse(&text)?;
        if list.photos.len() > MAX_PHOTOS {
            Err(Problem::said("pictures.full", &[&MAX_PHOTOS]))
        } else {
            Ok(list)
        }
    };
    storage::exists(&file).then(|| read().map_err(|problem: Problem| problem.in_file(file.display())))
}
