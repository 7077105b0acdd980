//! The syntax of `theme.ron`.

use std::collections::BTreeMap;
use std::fmt;

use ron::error::{Position, SpannedError};
use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::art::Look;
use super::report::{Report, unknown};
use crate::content::versioned::{Name, options};
use crate::problem::Problem;

pub use crate::content::theme_files::THEME_MANIFEST as FILE_NAME;
const FORMAT: u32 = 1;
/// Each unknown key costs one more parse.
const MAX_UNKNOWN_KEYS: usize = 20;

#[derive(Deserialize, Default)]
#[serde(rename = "Theme", default, deny_unknown_fields)]
pub(super) struct Manifest {
    #[serde(rename = "format")]
    _format: u32,
    pub name: Option<Name>,
    pub palette: Colours,
    pub tile_aspect: Option<f32>,
    pub face_area: Option<Area>,
    pub body: Option<Looks>,
    pub tiles: Option<Tiles>,
    /// What a screen reader calls each kind.
    pub names: BTreeMap<i64, Name>,
    pub pieces: bool,
    pub wall: Option<String>,
    pub background: Option<String>,
    pub backdrops: BTreeMap<String, String>,
    pub wood: Option<String>,
    pub black_stone: Option<String>,
    pub white_stone: Option<String>,
    pub marks: BTreeMap<String, String>,
    pub sounds: BTreeMap<String, String>,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Colours {
    pub accent: Option<String>,
    pub ink: Option<String>,
    pub panel: Option<String>,
    pub tray: Option<String>,
    pub link: Option<String>,
    pub hint: Option<String>,
    pub grid: Option<String>,
}

/// A part of the tile, with each side as a fraction of the tile's width or height.
#[derive(Deserialize, Clone, Copy, Debug)]
#[serde(deny_unknown_fields)]
pub(super) struct Area {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

/// The file for each look of one thing: a plain string, or `(normal: ..., selected: ..., matched: ...)`.
pub(super) struct Looks(pub Vec<(Look, String)>);

/// The faces: a map from kind, or a list that starts at kind 1.
pub(super) struct Tiles(pub Vec<(i64, Looks)>);

impl Manifest {
    /// Unknown keys are reported and passed over, so that one slip does not cost the whole theme.
    pub fn parse(source: &str, report: &mut Report) -> Option<Manifest> {
        if let Some(format) = declared_format(source).filter(|&format| format > FORMAT) {
            let message = format!("this theme has format {format}, but this version reads format {FORMAT}");
            report.about("format", Problem::error(message).with_help("update Lianlian".to_owned()));
            return None;
        }
        let mut source = source.to_owned();
        for _ in 0..MAX_UNKNOWN_KEYS {
            let SpannedError { code, span } = match options().from_str(&source) {
                Ok(manifest) => return Some(manifest),
                Err(error) => error,
            };
            let line = Some(span.end.line);
            let ron::Error::NoSuchStructField { expected, found, .. } = code else {
                report.at(line, Problem::error(code.to_string()));
                return None;
            };
            report.at(line, unknown("key", &found, expected));
            source = without_field(&source, &found, span.end)?;
        }
        None
    }
}

fn declared_format(source: &str) -> Option<u32> {
    #[derive(Deserialize)]
    #[serde(rename = "Theme")]
    struct Header {
        format: u32,
    }
    options().from_str::<Header>(source).ok().map(|header| header.format)
}

/// Cuts out the field whose key ends at `key_end`, and keeps every line's number.
fn without_field(source: &str, key: &str, key_end: Position) -> Option<String> {
    let line_start: usize = source.split_inclusive('\n').take(key_end.line - 1).map(str::len).sum();
    let columns: usize = source[line_start..].chars().take(key_end.col - 1).map(char::len_utf8).sum();
    let (before, after) = source.split_at(line_start + columns);
    let before = before.strip_suffix(key)?;
    let mut value = ron::Deserializer::from_str(after.trim_start().strip_prefix(':')?).ok()?;
    IgnoredAny::deserialize(&mut value).ok()?;
    let rest = value.remainder().trim_start();
    let rest = rest.strip_prefix(',').unwrap_or(rest);
    let lines_cut = after[..after.len() - rest.len()].matches('\n').count();
    Some([before, &"\n".repeat(lines_cut), rest].concat())
}

// Untagged enums would read these spellings too, but would lose the line and cause of a mistake.
impl<'de> Deserialize<'de> for Looks {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(LooksVisitor)
    }
}

struct LooksVisitor;

impl<'de> Visitor<'de> for LooksVisitor {
    type Value = Looks;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a file name in quotes, or (normal: ..., selected: ..., matched: ...)")
    }

    fn visit_str<E: Error>(self, path: &str) -> Result<Looks, E> {
        Ok(Looks(vec![(Look::Normal, path.to_owned())]))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Looks, A::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Pictures {
            normal: String,
            selected: Option<String>,
            matched: Option<String>,
        }
        let Pictures { normal, selected, matched } = Pictures::deserialize(MapAccessDeserializer::new(map))?;
        let looks = [(Look::Normal, Some(normal)), (Look::Selected, selected), (Look::Matched, matched)];
        Ok(Looks(looks.into_iter().filter_map(|(look, path)| Some((look, path?))).collect()))
    }
}

impl<'de> Deserialize<'de> for Tiles {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TilesVisitor)
    }
}

struct TilesVisitor;

impl<'de> Visitor<'de> for TilesVisitor {
    type Value = Tiles;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(r#"a map such as { 1: "cat.png" }, or a list such as ["cat.png"]"#)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Tiles, A::Error> {
        Ok(Tiles((1..).zip(Vec::deserialize(SeqAccessDeserializer::new(list))?).collect()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Tiles, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Tiles)
    }
}
