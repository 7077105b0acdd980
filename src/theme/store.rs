//! A theme's own pictures and sounds, each read when it is first needed.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::picture::{MAX_SIDE, Picture, Unusable, is_raster};
use super::{Art, Look, wav};
use crate::content::{Files, decode};
use crate::problem::Problem;

/// Enough for a tile on a small board on a 4K screen. A larger photo is kept downscaled.
const SMALL_PIXELS: u32 = 448 * 448;
const LARGE_PIXELS: u32 = 2560 * 1600;

/// What a picture is used for. An [`Art::Tile`] here is the face alone.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Slot {
    Art(Art),
    Body(Look),
}

impl Slot {
    pub fn face(kind: u8, look: Look) -> Slot {
        Slot::Art(Art::Tile { kind, look })
    }

    fn max_pixels(&self) -> u32 {
        if matches!(self, Slot::Art(Art::Background | Art::Backdrop(_) | Art::Wood)) {
            LARGE_PIXELS
        } else {
            SMALL_PIXELS
        }
    }
}

struct Entry {
    path: String,
    decoded: OnceLock<Decoded>,
}

struct Decoded {
    picture: Option<Picture>,
    problems: Vec<Problem>,
}

pub(super) struct Store {
    files: Files,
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
        self.read_sound(self.sounds.get(name)?).map_err(|problem| self.warn(&[problem])).ok()
    }

    pub fn verify(&self) -> Vec<Problem> {
        let pictures =
            self.pictures.iter().flat_map(|(slot, entry)| self.decoded(slot, entry).problems.clone());
        let sounds = self.sounds.values().filter_map(|path| self.read_sound(path).err());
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
            let warning = |cause: &str| Problem::warning(cause).in_file(self.files.shown_path(&entry.path));
            let decoded = match self.decode(&entry.path, slot.max_pixels()) {
                Ok((picture, notes)) => {
                    Decoded { picture: Some(picture), problems: notes.into_iter().map(warning).collect() }
                }
                Err(unusable) => {
                    let problem = match unusable {
                        Unusable::Unreadable(cause) => warning(&cause),
                        Unusable::TooLarge { width, height } => Problem::error(format!(
                            "the picture is {width}×{height}, over the limit of {MAX_SIDE}×{MAX_SIDE}"
                        ))
                        .in_file(self.files.shown_path(&entry.path)),
                    };
                    let help = "a picture of the default theme stands in for it".to_owned();
                    Decoded { picture: None, problems: vec![problem.with_help(help)] }
                }
            };
            self.warn(&decoded.problems);
            decoded
        })
    }

    fn decode(&self, path: &str, max_pixels: u32) -> Result<(Picture, Vec<&'static str>), Unusable> {
        let bytes = self.files.read(path).map_err(|problem| Unusable::Unreadable(problem.message))?;
        if is_raster(&bytes) {
            return Ok((Picture::from_raster(&bytes, max_pixels)?, Vec::new()));
        }
        Picture::from_svg(&decode(&bytes)).map_err(Unusable::Unreadable)
    }

    fn read_sound(&self, path: &str) -> Result<Vec<f32>, Problem> {
        let bytes = self.files.read(path).map_err(|problem| problem.message);
        bytes.and_then(|bytes| wav::decode(&bytes)).map_err(|cause| {
            let help = "the built-in effect plays instead".to_owned();
            Problem::warning(cause).in_file(self.files.shown_path(path)).with_help(help)
        })
    }
}
