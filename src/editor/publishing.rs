//! What the gallery shows about one of the editor's packs, and which pack it may have been made from.

use std::collections::BTreeSet;

use super::own_pack::OwnPack;
use crate::content::{
    MANIFEST_NAME, MAX_SCRIPT_BYTES, Pack, read_text, with_key, with_next_revision, write_durably,
};
use crate::library::catalog::PackInfo;
use crate::problem::Problem;

/// A level is taken for an edited copy of another if it has kept this share of that one's lines.
const KEPT_PERCENT: usize = 60;

/// An empty one is left out of the manifest.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Credits {
    pub author: String,
    pub license: String,
    pub description: String,
}

impl Credits {
    pub fn of(pack: &OwnPack) -> Result<Self, Problem> {
        let manifest = Pack::open(&pack.folder)?.manifest()?;
        Ok(Self {
            description: manifest.description.english().into(),
            author: manifest.author.unwrap_or_default(),
            license: manifest.license.unwrap_or_default(),
        })
    }

    /// Only the keys that differ are written.
    pub fn save_in(&self, pack: &OwnPack) -> Result<(), Problem> {
        let (old, file) = (Self::of(pack)?, pack.folder.join(MANIFEST_NAME));
        if old == *self {
            return Ok(());
        }
        let mut manifest = read_text(&file, MAX_SCRIPT_BYTES, "manifest")?;
        for (key, was, now, blank) in [
            ("description", &old.description, &self.description, "\"\""),
            ("license", &old.license, &self.license, "None"),
            ("author", &old.author, &self.author, "None"),
        ] {
            if was != now {
                let value =
                    if now.is_empty() { blank.into() } else { ron::to_string(now).unwrap_or_default() };
                manifest = with_key(&manifest, key, &value);
            }
        }
        write_durably(file, with_next_revision(&manifest))
    }
}

/// Whether one of the levels of `pack` looks like a copy of one of `original`, edited or not.
pub fn seems_made_from(pack: &PackInfo, original: &PackInfo) -> bool {
    let lines_of = |pack: &PackInfo| -> Vec<BTreeSet<String>> {
        // Lines that every level has, such as a closing bracket, say nothing.
        let is_telling = |line: &&str| line.len() > "return {".len() && !line.starts_with("--");
        let telling =
            |source: &str| source.lines().map(str::trim).filter(is_telling).map(String::from).collect();
        pack.levels().map(|level| telling(&level.script.source)).collect()
    };
    let own = lines_of(pack);
    let is_copied = |theirs: &BTreeSet<String>| {
        own.iter().any(|ours| theirs.intersection(ours).count() * 100 >= theirs.len().max(1) * KEPT_PERCENT)
    };
    lines_of(original).iter().any(is_copied)
}
