//! `pack.ron`, which a pack may do without.

use serde::{Deserialize, Deserializer};

use super::identity::Edition;
use crate::content::versioned::{self, Name};
use crate::problem::Problem;
use crate::text::Text;

pub const MANIFEST_NAME: &str = "pack.ron";
const FORMAT: u32 = 1;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename = "Pack", default, deny_unknown_fields)]
pub struct Manifest {
    #[serde(rename = "format")]
    _format: u32,
    /// Tells this pack from every other. It is given once, when the pack is created.
    pub uid: Option<String>,
    /// The name to install it under, so that `frost-2.zip` replaces `frost-1.zip`.
    pub id: Option<String>,
    #[serde(deserialize_with = "wording")]
    pub name: Text,
    #[serde(deserialize_with = "wording")]
    pub description: Text,
    pub version: Option<String>,
    /// Orders the copies that have one `version`. The editor raises it at each change.
    pub revision: u32,
    pub author: Option<String>,
    pub license: Option<String>,
    /// The path of its cover.
    pub picture: Option<String>,
    pub unlocks_in_order: bool,
    pub chapters: Vec<ChapterPlan>,
    /// Whether it was taken out of a replay that did not hold all of its pictures and sounds.
    pub partial: bool,
    /// Kept to point at the line of a mistake.
    #[serde(skip)]
    source: String,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Chapter", deny_unknown_fields)]
pub struct ChapterPlan {
    #[serde(default, deserialize_with = "wording")]
    pub name: Text,
    /// File stems.
    pub levels: Vec<String>,
}

/// A blank wording counts as none, so that another stands in for it.
fn wording<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Text, D::Error> {
    let Name(mut text) = Name::deserialize(deserializer)?;
    text.0.retain(|_, wording| !wording.trim().is_empty());
    Ok(text)
}

impl Manifest {
    pub fn parse(source: String) -> Result<Self, Problem> {
        versioned::check_format(&source, FORMAT)?;
        let manifest = versioned::parse(&source)?;
        Ok(Self { source, ..manifest })
    }

    pub fn edition(&self) -> Edition {
        Edition { version: self.version.clone(), revision: self.revision }
    }

    /// Points at the line that holds `value` in quotes.
    pub fn point_at(&self, value: &str, problem: Problem) -> Problem {
        let quoted = format!("\"{value}\"");
        match (1..).zip(self.source.lines()).find(|(_, text)| text.contains(&quoted)) {
            Some((line, _)) => problem.at_line(line, &self.source),
            None => problem,
        }
    }
}

/// The text of a manifest with its `revision` raised by one.
pub fn with_next_revision(manifest: &str) -> String {
    let revision = versioned::parse::<Manifest>(manifest).map_or(0, |parsed| parsed.revision);
    with_key(manifest, "revision", &revision.saturating_add(1).to_string())
}

/// The text of a manifest with `key` set to `value`, which is RON, on a line of its own. A manifest
/// that is laid out so that this would break it is returned as it is.
pub fn with_key(manifest: &str, key: &str, value: &str) -> String {
    let setting = format!("    {key}: {value},");
    let mut lines: Vec<_> = manifest.lines().map(str::to_owned).collect();
    let opens = |line: &&mut String| !line.trim_start().starts_with(['/', '#']) && line.contains('(');
    if let Some(old) = lines.iter_mut().find(|line| line.trim_start().starts_with(&format!("{key}:"))) {
        *old = setting;
    } else if let Some(first) = lines.iter_mut().find(opens) {
        let (before, rest) = first.split_once('(').unwrap_or_default();
        *first = format!("{before}(\n{setting}\n{rest}").trim_end().to_owned();
    }
    let changed = lines.join("\n") + "\n";
    if versioned::parse::<Manifest>(&changed).is_ok() { changed } else { manifest.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn raising_the_revision_keeps_the_rest_of_the_manifest() {
        let first = with_next_revision("// Mine (all of it).\n(\n    name: \"Frost\", // cold\n)\n");
        assert_eq!(first, "// Mine (all of it).\n(\n    revision: 1,\n    name: \"Frost\", // cold\n)\n");
        assert_eq!(with_next_revision(&first), first.replace("revision: 1", "revision: 2"));
        let parsed: Manifest = versioned::parse(&with_next_revision("(name: \"Frost\")")).unwrap();
        assert_eq!((parsed.revision, parsed.name.english()), (1, "Frost"));
    }
}
