//! One state of the author's work, and the difference between two.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::content::Script;
use crate::model::MediaFiles;

/// By the name of a field: its text, while that cannot be put into the level yet.
pub type Unfinished = BTreeMap<String, String>;

/// By their paths: files of the level's pack that are being edited and are no part of the level, such as `pack.ron`.
pub type Manifests = BTreeMap<String, String>;

#[derive(Clone)]
pub struct Version {
    pub script: Script,
    pub unfinished: Unfinished,
    pub manifests: Manifests,
}

/// Turns one version into another. It is small, since a draft holds one for each step of undo.
#[derive(Clone, Serialize, Deserialize)]
pub struct Change {
    source: Splice,
    /// The modules and media, if the media or the names of the modules differ.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    files: Option<(BTreeMap<String, String>, MediaFiles)>,
    /// Otherwise, the modules whose text differs.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    modules: BTreeMap<String, Splice>,
    /// All of them, if any differs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    manifests: Option<Manifests>,
    /// A field that is not named here is finished.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    unfinished: BTreeMap<String, Splice>,
}

impl Change {
    pub fn between(from: &Version, to: &Version) -> Self {
        let (old, new) = (&from.script, &to.script);
        let has_other_files = old.modules.keys().ne(new.modules.keys()) || old.media != new.media;
        let pairs = old.modules.iter().zip(new.modules.values());
        let edited = pairs.filter(|((_, old), new)| !has_other_files && old != new);
        let of_field =
            |(field, text): (&String, &String)| (field.clone(), Splice::between(from.text_of(field), text));
        Self {
            source: Splice::between(&old.source, &new.source),
            files: has_other_files.then(|| (new.modules.clone(), new.media.clone())),
            modules: edited.map(|((name, old), new)| (name.clone(), Splice::between(old, new))).collect(),
            manifests: (from.manifests != to.manifests).then(|| to.manifests.clone()),
            unfinished: to.unfinished.iter().map(of_field).collect(),
        }
    }

    /// `None` if it was not made for this version, as in a damaged draft.
    pub fn apply(&self, from: &Version) -> Option<Version> {
        let mut script = Script { source: self.source.apply(&from.script.source)?, ..from.script.clone() };
        if let Some(files) = &self.files {
            (script.modules, script.media) = files.clone();
        }
        for (name, splice) in &self.modules {
            let text = script.modules.get_mut(name)?;
            *text = splice.apply(text)?;
        }
        let manifests = self.manifests.as_ref().unwrap_or(&from.manifests).clone();
        let of_field =
            |(field, splice): (&String, &Splice)| Some((field.clone(), splice.apply(from.text_of(field))?));
        Some(Version {
            script,
            manifests,
            unfinished: self.unfinished.iter().map(of_field).collect::<Option<_>>()?,
        })
    }
}

impl Version {
    fn text_of(&self, field: &str) -> &str {
        self.unfinished.get(field).map_or("", String::as_str)
    }
}

/// Replaces the bytes from `start` to `end` of a text.
#[derive(Clone, Serialize, Deserialize)]
struct Splice {
    start: usize,
    end: usize,
    text: String,
}

impl Splice {
    fn between(old: &str, new: &str) -> Self {
        let start = shared_bytes(old.chars(), new.chars());
        let tail = shared_bytes(old[start..].chars().rev(), new[start..].chars().rev());
        Self { start, end: old.len() - tail, text: new[start..new.len() - tail].into() }
    }

    fn apply(&self, old: &str) -> Option<String> {
        Some([old.get(..self.start)?, &self.text, old.get(self.end..)?].concat())
    }
}

fn shared_bytes(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    one.zip(other).take_while(|(one, other)| one == other).map(|(shared, _)| shared.len_utf8()).sum()
}

/// Whether one key makes `new` of `old`, without starting a line. A paste or a cut does more.
pub fn is_one_letter_apart(old: &str, new: &str) -> bool {
    let Splice { start, end, text } = Splice::between(old, new);
    text != "\n" && text.chars().count() + old[start..end].chars().count() == 1
}
