//! `pack.ron`, which a pack may do without.

use serde::{Deserialize, Deserializer};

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
    /// The name to install it under, so that `frost-2.zip` replaces `frost-1.zip`.
    pub id: Option<String>,
    #[serde(deserialize_with = "wording")]
    pub name: Text,
    #[serde(deserialize_with = "wording")]
    pub description: Text,
    pub version: Option<String>,
    pub author: Option<String>,
    pub license: Option<String>,
    /// The path of its cover.
    pub picture: Option<String>,
    pub unlocks_in_order: bool,
    pub chapters: Vec<ChapterPlan>,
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

fn wording<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Text, D::Error> {
    Name::deserialize(deserializer).map(|name| name.0)
}

impl Manifest {
    pub(super) fn parse(source: String) -> Result<Self, Problem> {
        versioned::check_format(&source, FORMAT)?;
        let manifest = versioned::parse(&source)?;
        Ok(Self { source, ..manifest })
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
