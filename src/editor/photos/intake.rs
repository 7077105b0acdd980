//! The photos that have been dropped or picked, on their way into a theme. They are decoded in the
//! background, one after the other, so that they keep their order and memory holds only one at full size.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};

use super::store::PhotoTheme;
use crate::content::theme_files::PICTURE_TYPES;
use crate::content::{MIB, is_litter, read_bytes};
use crate::host::{Job, Jobs, Task, storage};
use crate::model::Media;
use crate::problem::Problem;
use crate::theme::natural_key;
use crate::theme::photos::{Original, Unusable, take_in};

const MAX_PHOTO_BYTES: u64 = 128 * MIB;
/// Of the files that wait in memory. Past this, the next is decoded at once, which slows their coming.
const MAX_HELD_BYTES: usize = 96 * MIB as usize;
/// Cameras save these too. They cannot be used, but whoever drops one is told so.
const OTHER_PHOTO_TYPES: [&str; 7] = ["heic", "heif", "avif", "tif", "tiff", "dng", "jfif"];

pub fn is_named_as_photo(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    PICTURE_TYPES.iter().chain(&OTHER_PHOTO_TYPES).any(|known| extension.eq_ignore_ascii_case(known))
}

#[derive(Clone, Serialize, Deserialize)]
struct Decode(Media);

impl Task for Decode {
    type Output = Result<Original, Unusable>;

    fn run(self, _: &AtomicBool) -> Self::Output {
        take_in(&self.0.bytes)
    }
}

struct Waiting {
    path: PathBuf,
    /// Once it has been read.
    file: Option<Decode>,
}

#[derive(Default)]
pub struct Intake {
    waiting: VecDeque<Waiting>,
    /// For the first of those.
    job: Option<Job<Result<Original, Unusable>>>,
    /// The name of each file that was not added, and why.
    pub refused: Vec<(String, Problem)>,
}

impl Intake {
    /// Takes a file, or the photos in a folder. What `is_fleeting`, as in a browser, is read now.
    pub fn receive(&mut self, path: &Path, is_fleeting: bool, theme: &mut PhotoTheme) {
        let paths = if storage::is_dir(path) { photos_in(path) } else { vec![path.into()] };
        if paths.is_empty() {
            self.refuse(path, Problem::said("pictures.empty_folder", &[]));
        }
        for path in paths {
            match is_fleeting.then(|| read(&path)).transpose() {
                Ok(file) => self.waiting.push_back(Waiting { path, file }),
                Err(problem) => self.refuse(&path, problem),
            }
            while self.held_bytes() > MAX_HELD_BYTES
                && let Some(file) = self.next_file(theme)
            {
                self.finish(file.run(&AtomicBool::new(false)), theme);
            }
        }
    }

    /// How many have yet to be added.
    pub fn count(&self) -> usize {
        self.waiting.len()
    }

    pub fn stop(&mut self) {
        (self.waiting, self.job) = Default::default();
    }

    /// Once a frame.
    pub fn go_on(&mut self, theme: &mut PhotoTheme, jobs: &Jobs) {
        if let Some(decoded) = self.job.as_mut().and_then(Job::take) {
            self.finish(decoded, theme);
        }
        if self.job.is_none() {
            self.job = self.next_file(theme).map(|file| jobs.start(file));
        }
    }

    fn held_bytes(&self) -> usize {
        self.waiting.iter().flat_map(|waiting| &waiting.file).map(|file| file.0.bytes.len()).sum()
    }

    /// Passes over those that cannot be read, or for which there is no room.
    fn next_file(&mut self, theme: &PhotoTheme) -> Option<Decode> {
        loop {
            let Waiting { path, file } = self.waiting.front()?;
            match theme.has_room().and_then(|()| file.clone().map_or_else(|| read(path), Ok)) {
                Ok(file) => return Some(file),
                Err(problem) => {
                    let path = self.waiting.pop_front()?.path;
                    self.refuse(&path, problem);
                }
            }
        }
    }

    fn finish(&mut self, decoded: Result<Original, Unusable>, theme: &mut PhotoTheme) {
        self.job = None;
        let Some(Waiting { path, .. }) = self.waiting.pop_front() else { return };
        if let Err(problem) = decoded.map_err(Unusable::problem).and_then(|original| theme.add(original)) {
            self.refuse(&path, problem);
        }
    }

    fn refuse(&mut self, path: &Path, problem: Problem) {
        self.refused.push((name_of(path), problem));
    }
}

fn read(path: &Path) -> Result<Decode, Problem> {
    Ok(Decode(Media::new("photo", read_bytes(path, MAX_PHOTO_BYTES, "picture")?)))
}

fn photos_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths = storage::list(folder).unwrap_or_default();
    paths.retain(|path| is_named_as_photo(path) && !is_litter(&name_of(path)) && storage::is_file(path));
    paths.sort_by_cached_key(|path| natural_key(&name_of(path).to_lowercase()));
    paths
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}
