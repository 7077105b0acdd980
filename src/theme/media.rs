//! The pictures and sounds that scripts name. Each is decoded once, under the same limits as a theme's.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use resvg::tiny_skia::Pixmap;

use super::audio::{MAX_SOUND_SECONDS, Samples, decode_sound};
use super::picture::{Fit, Picture, TILE_PIXELS};
use super::purpose::BACKDROP_PIXELS;
use super::strip;
use crate::model::Media;
use crate::problem::Problem;

/// By the contents of the file, since two packs may use one path. Files that no script holds are dropped.
static CACHE: Mutex<Vec<CachedFile>> = Mutex::new(Vec::new());

/// A file's contents, and what they decode to.
type CachedFile = (Arc<[u8]>, Arc<OnceLock<Decoded>>);

#[derive(Default)]
struct Decoded {
    picture: Option<Picture>,
    /// A bitmap with more of its pixels, once it has been drawn larger than a tile.
    large: OnceLock<Option<Picture>>,
    sound: Option<Samples>,
    problems: Vec<Problem>,
    stripped: OnceLock<Arc<[u8]>>,
}

/// Premultiplied pixels: a photo covers the box, and a picture with transparency is fitted whole.
/// `None` if the file is damaged, or was left out of its replay.
pub fn draw(media: &Media, width: u32, height: u32) -> Option<Pixmap> {
    with_decoded(media, |decoded| {
        let mut picture = decoded.picture.as_ref()?;
        if picture.bitmap().is_some() && width.saturating_mul(height) > TILE_PIXELS {
            let decode = || Picture::decode(&media.bytes, BACKDROP_PIXELS).ok().map(|(large, _)| large);
            picture = decoded.large.get_or_init(decode).as_ref().unwrap_or(picture);
        }
        Some(picture.draw(width, height, if picture.opaque { Fit::Cover } else { Fit::Contain }))
    })
}

/// `None` if the file is damaged, too long, or was left out of its replay.
pub fn sound(media: &Media) -> Option<Samples> {
    with_decoded(media, |decoded| decoded.sound.clone())
}

/// The file with only what is drawn or heard. It is empty if nothing is.
pub fn stripped(media: &Media) -> Media {
    let bytes = with_decoded(media, |decoded| {
        let strip = || match (&decoded.picture, &decoded.sound) {
            (Some(picture), _) => strip::picture(&media.bytes, picture),
            (_, Some(_)) => strip::sound(&media.bytes),
            _ => None,
        };
        decoded.stripped.get_or_init(|| strip().unwrap_or_default().into()).clone()
    });
    Media { path: media.path.clone(), bytes }
}

/// Decodes the file, and says what is wrong with it.
pub fn verify(media: &Media) -> Vec<Problem> {
    let problems = with_decoded(media, |decoded| decoded.problems.clone());
    problems.into_iter().map(|problem| problem.in_file(&media.path)).collect()
}

/// Whether using the file now would be quick.
pub fn is_decoded(media: &Media) -> bool {
    cached(media).get().is_some()
}

fn with_decoded<T>(media: &Media, read: impl FnOnce(&Decoded) -> T) -> T {
    read(cached(media).get_or_init(|| decode(media)))
}

fn cached(media: &Media) -> Arc<OnceLock<Decoded>> {
    let mut cache = CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    let is_same = |bytes: &Arc<[u8]>| Arc::ptr_eq(bytes, &media.bytes) || *bytes == media.bytes;
    if let Some((bytes, decoded)) = cache.iter_mut().find(|(bytes, _)| is_same(bytes)) {
        // Follows the copy in use, as after a reload.
        *bytes = media.bytes.clone();
        return decoded.clone();
    }
    cache.retain(|(bytes, _)| Arc::strong_count(bytes) > 1);
    let decoded = Arc::new(OnceLock::new());
    cache.push((media.bytes.clone(), decoded.clone()));
    decoded
}

fn decode(media: &Media) -> Decoded {
    let mut decoded = Decoded::default();
    if Media::names_sound(&media.path) {
        match decode_sound(&media.bytes, MAX_SOUND_SECONDS) {
            Ok(samples) => decoded.sound = Some(samples.into()),
            Err(cause) => decoded.problems.push(Problem::error(cause)),
        }
    } else {
        match Picture::decode(&media.bytes, TILE_PIXELS) {
            Ok((picture, warnings)) => (decoded.picture, decoded.problems) = (Some(picture), warnings),
            Err(problem) => decoded.problems.push(Problem::error(problem.message)),
        }
    }
    decoded
}
