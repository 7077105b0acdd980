//! The pictures and sounds that scripts name. The rules only carry them; themes decode them.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::problem::did_you_mean;

const SOUND_TYPES: [&str; 3] = ["wav", "ogg", "mp3"];
/// In a replay, the entry that stands for all the files that its game did not need.
const THE_REST: &str = "*";

/// One file of a pack.
#[derive(Clone, PartialEq, Eq)]
pub struct Media {
    /// From the pack's folder, with `/` between the parts.
    pub path: Arc<str>,
    /// Empty if the file was left out of the replay or pack that it came in.
    pub bytes: Arc<[u8]>,
}

impl Media {
    pub fn new(path: &str, bytes: impl Into<Arc<[u8]>>) -> Self {
        Self { path: path.into(), bytes: bytes.into() }
    }

    /// Whether `path` ends as the name of a sound file does.
    pub fn names_sound(path: &str) -> bool {
        let Some((_, extension)) = path.rsplit_once('.') else { return false };
        SOUND_TYPES.iter().any(|known| extension.eq_ignore_ascii_case(known))
    }
}

thread_local! {
    /// Serde hands a value no context, so the album that is open waits here.
    static OPEN_ALBUM: RefCell<Option<Album>> = const { RefCell::new(None) };
}

/// The files that have crossed one connection. Each is sent whole once, and after that by name.
#[derive(Default)]
pub struct Album(BTreeMap<Arc<str>, Media>);

impl Album {
    /// Runs `work`, which writes or reads messages of this connection.
    pub fn open_for<T>(&mut self, work: impl FnOnce() -> T) -> T {
        OPEN_ALBUM.set(Some(std::mem::take(self)));
        let done = work();
        *self = OPEN_ALBUM.take().unwrap_or_default();
        done
    }

    /// Puts the file in the open album, and says whether it was there already.
    fn note(media: &Media) -> bool {
        let before =
            OPEN_ALBUM.with_borrow_mut(|album| album.as_mut()?.0.insert(media.path.clone(), media.clone()));
        before.is_some_and(|before| Arc::ptr_eq(&before.bytes, &media.bytes) || before == *media)
    }

    fn find(path: &str) -> Option<Media> {
        OPEN_ALBUM.with_borrow(|album| album.as_ref()?.0.get(path).cloned())
    }
}

impl Serialize for Media {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        (&self.path, (!Album::note(self)).then(|| BASE64.encode(&self.bytes))).serialize(out)
    }
}

impl<'de> Deserialize<'de> for Media {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let (path, code) = <(String, Option<String>)>::deserialize(input)?;
        let Some(code) = code else {
            return Album::find(&path).ok_or_else(|| D::Error::custom(format!("`{path}` was never sent")));
        };
        let media = Self::new(&path, BASE64.decode(code).map_err(D::Error::custom)?);
        Album::note(&media);
        Ok(media)
    }
}

impl fmt::Debug for Media {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} ({} bytes)", self.path, self.bytes.len())
    }
}

/// Which files the scripts of one game have asked for.
#[derive(Clone, Debug, Default)]
pub struct Requests {
    pub found: BTreeSet<Arc<str>>,
    /// Whether a script was told that a file is not there.
    pub any_missing: bool,
}

impl Requests {
    pub fn has(&self, media: &Media) -> bool {
        self.found.contains(&media.path)
    }
}

/// Where the copies of a game's files note what is asked of them.
#[derive(Clone, Debug, Default)]
pub struct RequestLog(Arc<Mutex<Requests>>);

impl RequestLog {
    fn lock(&self) -> MutexGuard<'_, Requests> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The files that one script may name.
#[derive(Clone, Debug, Default)]
pub struct MediaFiles {
    files: BTreeMap<Arc<str>, Media>,
    /// Whether its author has more, which were not sent. Any path then gives a file, if only an empty one.
    is_partial: bool,
    log: Option<RequestLog>,
}

impl PartialEq for MediaFiles {
    fn eq(&self, other: &Self) -> bool {
        (&self.files, self.is_partial) == (&other.files, other.is_partial)
    }
}

impl Eq for MediaFiles {}

impl MediaFiles {
    /// The files of several scripts together. Of two with one path, the later is kept.
    pub fn overlaid<'a>(layers: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut all = Self::default();
        for layer in layers {
            all.files.extend(layer.files.clone());
            all.is_partial |= layer.is_partial;
            all.log = all.log.or_else(|| layer.log.clone());
        }
        all
    }

    /// With each file changed. No requests are noted in it.
    pub fn map(&self, change: impl FnMut(&Media) -> Media) -> Self {
        self.iter().map(change).collect::<Self>().partial(self.is_partial)
    }

    pub fn partial(self, is_partial: bool) -> Self {
        Self { is_partial, ..self }
    }

    pub fn is_partial(&self) -> bool {
        self.is_partial
    }

    pub fn note_requests_in(&mut self, log: &RequestLog) {
        self.log = Some(log.clone());
    }

    /// `None` unless they are being noted.
    pub fn requests(&self) -> Option<Requests> {
        Some(self.log.as_ref()?.lock().clone())
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && !self.is_partial
    }

    /// In the order of their paths.
    pub fn iter(&self) -> impl Iterator<Item = &Media> {
        self.files.values()
    }

    /// As a replay lists them.
    pub fn stored(&self) -> impl Iterator<Item = (&str, StoredMedia)> {
        let files = self.iter().map(|media| (&*media.path, StoredMedia::of(media)));
        files.chain(self.is_partial.then_some((THE_REST, StoredMedia::LeftOut)))
    }

    /// The error is a whole sentence.
    pub fn picture(&self, path: &str) -> Result<Media, String> {
        if Media::names_sound(path) {
            return Err(format!("`{path}` is a sound, not a picture"));
        }
        self.find(path, "picture")
    }

    /// The error is a whole sentence.
    pub fn sound(&self, path: &str) -> Result<Media, String> {
        self.find(path, "sound")
    }

    /// Letter case and the direction of slashes do not matter, so a pack made on Windows works everywhere.
    fn find(&self, path: &str, sort: &str) -> Result<Media, String> {
        let wanted = path.replace('\\', "/");
        let wanted = wanted.trim_start_matches("./");
        let in_any_case = || self.iter().find(|media| media.path.to_lowercase() == wanted.to_lowercase());
        let found = self.files.get(wanted).or_else(in_any_case).cloned();
        let found = found.or_else(|| self.is_partial.then(|| Media::new(wanted, [])));
        if let Some(mut requests) = self.log.as_ref().map(RequestLog::lock) {
            requests.found.extend(found.iter().map(|media| media.path.clone()));
            requests.any_missing |= found.is_none();
        }
        found.ok_or_else(|| {
            let help = did_you_mean(wanted, self.files.keys().map(|known| &**known));
            let help = help.unwrap_or_else(|| "give its path from the pack's folder".into());
            format!("there is no {sort} `{path}` in the pack; {help}")
        })
    }
}

/// Of two files with one path, the later is kept.
impl FromIterator<Media> for MediaFiles {
    fn from_iter<I: IntoIterator<Item = Media>>(files: I) -> Self {
        Self {
            files: files.into_iter().map(|media| (media.path.clone(), media)).collect(),
            ..Self::default()
        }
    }
}

/// A file's contents as a replay spells them. An SVG picture stays readable, and packs well in a share code.
#[derive(Serialize, Deserialize)]
pub enum StoredMedia {
    Text(String),
    Base64(String),
    LeftOut,
}

impl StoredMedia {
    fn of(media: &Media) -> Self {
        match str::from_utf8(&media.bytes) {
            Ok("") => Self::LeftOut,
            Ok(text) if !text.contains('\0') => Self::Text(text.into()),
            _ => Self::Base64(BASE64.encode(&media.bytes)),
        }
    }
}

impl Serialize for MediaFiles {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.stored())
    }
}

impl<'de> Deserialize<'de> for MediaFiles {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let restore = |(path, stored): (String, StoredMedia)| {
            let bytes = match stored {
                StoredMedia::Text(text) => text.into_bytes(),
                StoredMedia::Base64(code) => {
                    BASE64.decode(code).map_err(|_| D::Error::custom(format!("`{path}` is damaged")))?
                }
                StoredMedia::LeftOut => Vec::new(),
            };
            Ok(Media::new(&path, bytes))
        };
        let mut stored = BTreeMap::<String, StoredMedia>::deserialize(input)?;
        let is_partial = stored.remove(THE_REST).is_some();
        Ok(stored.into_iter().map(restore).collect::<Result<Self, _>>()?.partial(is_partial))
    }
}
