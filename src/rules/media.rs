//! The pictures and sounds that scripts name. The rules only carry them; themes decode them.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::problem::did_you_mean;

const SOUND_TYPES: [&str; 3] = ["wav", "ogg", "mp3"];

/// One file of a pack.
#[derive(Clone, PartialEq, Eq)]
pub struct Media {
    /// From the pack's folder, with `/` between the parts.
    pub path: Arc<str>,
    /// Empty if the file was too large for the replay that it came in.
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

impl fmt::Debug for Media {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} ({} bytes)", self.path, self.bytes.len())
    }
}

/// The files that one script may name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MediaFiles(BTreeMap<Arc<str>, Media>);

impl MediaFiles {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// In the order of their paths.
    pub fn iter(&self) -> impl Iterator<Item = &Media> {
        self.0.values()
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
        self.0.get(wanted).or_else(in_any_case).cloned().ok_or_else(|| {
            let help = did_you_mean(wanted, self.0.keys().map(|known| &**known));
            let help = help.unwrap_or_else(|| "give its path from the pack's folder".into());
            format!("there is no {sort} `{path}` in the pack; {help}")
        })
    }
}

/// Of two files with one path, the later is kept.
impl FromIterator<Media> for MediaFiles {
    fn from_iter<I: IntoIterator<Item = Media>>(files: I) -> Self {
        Self(files.into_iter().map(|media| (media.path.clone(), media)).collect())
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
    pub fn of(media: &Media) -> Self {
        match str::from_utf8(&media.bytes) {
            Ok("") => Self::LeftOut,
            Ok(text) if !text.contains('\0') => Self::Text(text.into()),
            _ => Self::Base64(BASE64.encode(&media.bytes)),
        }
    }
}

impl Serialize for MediaFiles {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.iter().map(|media| (&media.path, StoredMedia::of(media))))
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
        BTreeMap::<String, StoredMedia>::deserialize(input)?.into_iter().map(restore).collect()
    }
}
