//! A theme's own pictures and sounds, each read when it is first needed.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::art::{Art, Slot};
use super::audio::decode_sound;
use super::picture::Picture;
use super::purpose::Purpose;
use crate::content::Files;
use crate::problem::Problem;

/// A face that is this many times as long as it is wide is more likely a row of tiles.
const SHEET_ELONGATION: f32 = 4.0;

struct Entry {
    path: String,
    decoded: OnceLock<Decoded>,
}

struct Decoded {
    picture: Option<Picture>,
    problems: Vec<Problem>,
}

pub(super) struct Store {
    pub files: Files,
    pictures: HashMap<Slot, Entry>,
    sounds: BTreeMap<String, String>,
    warnings: Mutex<Vec<Problem>>,
}

impl Store {
    pub fn new(files: Files, pictures: HashMap<Slot, String>, sounds: BTreeMap<String, String>) -> Store {
        let entry = |(slot, path)| (slot, Entry { path, decoded: OnceLock::new() });
        Store {
            files,
            pictures: pictures.into_iter().map(entry).collect(),
            sounds,
            warnings: Mutex::default(),
        }
    }

    /// `None` if the theme has no such picture, or it is damaged.
    pub fn picture(&self, slot: &Slot) -> Option<&Picture> {
        self.decoded(slot, self.pictures.get(slot)?).picture.as_ref()
    }

    pub fn sound(&self, name: &str) -> Option<Vec<f32>> {
        self.read_sound(name, self.sounds.get(name)?).map_err(|problem| self.warn(&[problem])).ok()
    }

    pub fn used_files(&self) -> impl Iterator<Item = (&str, Purpose)> {
        let pictures =
            self.pictures.iter().map(|(slot, entry)| (entry.path.as_str(), Purpose::of_slot(slot)));
        pictures.chain(self.sounds.iter().map(|(name, path)| (path.as_str(), Purpose::of_sound(name))))
    }

    /// The share of the bitmaps that is decoded, or `None` once all are.
    pub fn loading(&self) -> Option<f32> {
        let all = self.bitmaps().count();
        let done = self.bitmaps().filter(|(_, entry)| entry.decoded.get().is_some()).count();
        (done < all).then(|| done as f32 / all as f32)
    }

    pub fn decode_next(&self) {
        if let Some((slot, entry)) = self.bitmaps().find(|(_, entry)| entry.decoded.get().is_none()) {
            self.decoded(slot, entry);
        }
    }

    pub fn verify(&self) -> Vec<Problem> {
        let pictures =
            self.pictures.iter().flat_map(|(slot, entry)| self.decoded(slot, entry).problems.clone());
        let sounds = self.sounds.iter().filter_map(|(name, path)| self.read_sound(name, path).err());
        let mut problems: Vec<Problem> = pictures.chain(sounds).collect();
        problems.sort_by_cached_key(Problem::one_line);
        problems.dedup();
        problems
    }

    pub fn take_warnings(&self) -> Vec<Problem> {
        std::mem::take(&mut self.warnings.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn warn(&self, problems: &[Problem]) {
        let mut warnings = self.warnings.lock().unwrap_or_else(PoisonError::into_inner);
        for problem in problems {
            if !warnings.contains(problem) {
                warnings.push(problem.clone());
            }
        }
    }

    fn decoded<'a>(&self, slot: &Slot, entry: &'a Entry) -> &'a Decoded {
        entry.decoded.get_or_init(|| {
            let (picture, mut problems) = match self.decode(slot, &entry.path) {
                Ok((picture, warnings)) => (Some(picture), warnings),
                Err(problem) => {
                    let help = "a picture of the default theme stands in for it".to_owned();
                    (None, vec![problem.with_help(help)])
                }
            };
            for problem in &mut problems {
                problem.file = Some(self.files.shown_path(&entry.path));
            }
            let decoded = Decoded { picture, problems };
            self.warn(&decoded.problems);
            decoded
        })
    }

    fn decode(&self, slot: &Slot, path: &str) -> Result<(Picture, Vec<Problem>), Problem> {
        let bytes = self.files.read(path).map_err(|problem| Problem::warning(problem.message))?;
        let (picture, mut warnings) = Picture::decode(&bytes, Purpose::of_slot(slot).max_pixels())?;
        if matches!(slot, Slot::Art(Art::Tile { .. })) && picture.elongation() >= SHEET_ELONGATION {
            let cause =
                "this is so long that it looks like a sheet of several tiles, but it is the face of one";
            warnings
                .push(Problem::warning(cause).with_help("save each tile as a picture of its own".to_owned()));
        }
        Ok((picture, warnings))
    }

    /// The pictures that can be slow to decode. An SVG is quick, since its size is limited.
    fn bitmaps(&self) -> impl Iterator<Item = (&Slot, &Entry)> {
        self.pictures.iter().filter(|(_, entry)| !entry.path.to_lowercase().ends_with(".svg"))
    }

    fn read_sound(&self, name: &str, path: &str) -> Result<Vec<f32>, Problem> {
        let max_seconds = Purpose::of_sound(name).max_seconds();
        let bytes = self.files.read(path).map_err(|problem| problem.message);
        bytes.and_then(|bytes| decode_sound(&bytes, max_seconds)).map_err(|cause| {
            let help = "the built-in sound plays instead".to_owned();
            Problem::warning(cause).in_file(self.files.shown_path(path)).with_help(help)
        })
    }
}
