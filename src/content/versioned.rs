//! RON files that people may edit, and that say which `format` they have.

use std::fmt;

use ron::error::SpannedError;
use ron::extensions::Extensions;
use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeOwned, Deserializer, Error, MapAccess, Visitor};

use crate::problem::{Problem, did_you_mean};
use crate::text::Text;

pub fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// Refuses a file from a later release. It looks for the field as text, since nothing else about
/// such a file can be taken for granted.
pub fn check_format(source: &str, known: u32) -> Result<(), Problem> {
    let declared = (1..).zip(source.lines()).find_map(|(line, text)| {
        let code = text.split("//").next()?;
        let value = code.split_once("format")?.1.trim_start().strip_prefix(':')?.trim_start();
        Some((line, value.split(|c: char| !c.is_ascii_digit()).next()?.parse::<u64>().ok()?))
    });
    let Some((line, format)) = declared.filter(|&(_, format)| format > known.into()) else { return Ok(()) };
    let message = format!("this needs a newer Lianlian: its `format` is {format}, and ours is {known}");
    Err(Problem::error(message).at_line(line, source))
}

pub fn parse<T: DeserializeOwned>(source: &str) -> Result<T, Problem> {
    options().from_str(source).map_err(|SpannedError { code, span }| {
        let problem = match code {
            ron::Error::NoSuchStructField { expected, found, .. } => {
                Problem::error(format!("unknown key `{found}`"))
                    .with_help(did_you_mean(&found, expected.iter().copied()))
            }
            other => Problem::error(other.to_string()),
        };
        problem.at_line(span.end.line as u32, source)
    })
}

/// A plain string, or `(en: ..., zh: ...)`.
#[derive(Default)]
pub struct Name(pub Text);

// Untagged enums would read both spellings too, but would lose the line and cause of a mistake.
impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NameVisitor)
    }
}

struct NameVisitor;

impl<'de> Visitor<'de> for NameVisitor {
    type Value = Name;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a name in quotes, or (en: ..., zh: ...)")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Name, E> {
        Ok(Name(name.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Name, A::Error> {
        Text::deserialize(MapAccessDeserializer::new(map)).map(Name)
    }
}
