//! A theme that travels with a level, in a replay, a link or a room.

use serde::{Deserialize, Serialize};

use super::files::Files;
use super::pack::{is_media, uid_from};
use super::theme_files::THEME_MANIFEST;
use crate::model::MediaFiles;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CarriedTheme {
    /// The value of the level's `theme` key that it stands for.
    pub key: String,
    /// By their paths in the theme's folder.
    pub files: MediaFiles,
}

impl CarriedTheme {
    /// A name that follows from its contents, and that no installed theme has.
    pub fn name(&self) -> String {
        let digests = self.files.iter().map(|file| format!("{}{}", file.path, uid_from(&file.bytes)));
        format!("carried:{}", uid_from(digests.collect::<String>().as_bytes()))
    }

    pub fn open(&self) -> Files {
        Files::in_memory(
            self.key.clone(),
            self.files.iter().map(|file| (file.path.to_string(), &*file.bytes)),
        )
    }

    /// Where a pack keeps it.
    pub fn folder(&self) -> String {
        let name = self.key.rsplit('/').next().unwrap_or_default();
        format!("themes/{}", if is_plain(name) { name } else { "carried" })
    }

    /// Its files, each with its path in a pack. It may come from a stranger, so only a theme's sorts of
    /// file are given, and only paths that stay in its folder.
    pub fn in_pack(&self) -> impl Iterator<Item = (String, Vec<u8>)> {
        let belongs =
            |path: &str| (is_media(path) || path == THEME_MANIFEST) && path.split('/').all(is_plain);
        let files = self.files.iter().filter(move |file| belongs(&file.path));
        files.map(|file| (format!("{}/{}", self.folder(), file.path), file.bytes.to_vec()))
    }
}

fn is_plain(name: &str) -> bool {
    !name.is_empty() && !name.starts_with('.') && !name.contains(['\\', ':'])
}
