//! A script's values, copied out of Lua as plain data.

use std::collections::BTreeMap;

use crate::problem::did_you_mean;
use crate::text::Text;

/// For the name of a button, an option or a choice.
const MAX_NAME_CHARS: usize = 60;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Boolean(bool),
    Integer(i64),
    Number(f64),
    String(String),
    /// An empty table is an empty list.
    List(Vec<Value>),
    Record(BTreeMap<String, Value>),
    /// A table whose keys are whole numbers with gaps, as in `{ [1] = "a", [5] = "b" }`.
    Sparse(BTreeMap<i64, Value>),
    Function,
    /// Anything else, described for an error: "a table with both names and positions".
    Other(&'static str),
}

impl Value {
    pub fn integer(&self) -> Option<i64> {
        match *self {
            Self::Integer(whole) => Some(whole),
            Self::Number(number) if number.fract() == 0.0 && number.abs() < 9e15 => Some(number as i64),
            _ => None,
        }
    }

    /// A string, or a record of strings by language.
    pub fn text(&self) -> Option<Text> {
        let wording = |(language, value): (&String, &Self)| match value {
            Self::String(wording) => Some((language.clone(), wording.clone())),
            _ => None,
        };
        match self {
            Self::String(wording) => Some(wording.as_str().into()),
            Self::Record(wordings) => wordings.iter().map(wording).collect::<Option<_>>().map(Text),
            _ => None,
        }
    }

    /// For an error message.
    pub fn describe(&self) -> String {
        match self {
            Self::Boolean(value) => value.to_string(),
            Self::Integer(value) => value.to_string(),
            Self::Number(value) => value.to_string(),
            Self::String(value) => format!("\"{}\"", value.chars().take(40).collect::<String>()),
            Self::List(items) if items.is_empty() => "an empty table".into(),
            Self::List(_) => "this list".into(),
            Self::Record(_) => "a table".into(),
            Self::Sparse(_) => "a list with gaps".into(),
            Self::Function => "a function".into(),
            Self::Other(what) => (*what).into(),
        }
    }

    /// A string, or a number as it is written.
    pub fn wording(&self) -> Option<String> {
        match self {
            Self::String(wording) => Some(wording.clone()),
            Self::Integer(_) | Self::Number(_) => {
                Some(self.integer().map_or_else(|| self.describe(), |whole| whole.to_string()))
            }
            _ => None,
        }
    }

    /// A number, a string, or strings by language code. A table with other keys is no text, so that
    /// a misspelt `{ pictur = "a.png" }` is not shown as words.
    pub fn shown_text(&self) -> Option<Text> {
        let is_language = |code: &String| code.split(['-', '_']).next().is_some_and(|base| base.len() <= 3);
        let text = self.text().or_else(|| Some(self.wording()?.as_str().into()))?;
        text.0.keys().all(is_language).then_some(text)
    }

    pub fn field(&self, name: &str) -> Option<&Self> {
        if let Self::Record(fields) = self { fields.get(name) } else { None }
    }

    /// The name and value in a table with exactly one field.
    pub fn only_field(&self) -> Option<(&str, &Self)> {
        match self {
            Self::Record(fields) if fields.len() == 1 => {
                fields.iter().next().map(|(name, value)| (name.as_str(), value))
            }
            _ => None,
        }
    }

    /// The entries of a list, with or without gaps, each with its number.
    pub fn numbered(&self) -> Option<Vec<(i64, &Self)>> {
        match self {
            Self::List(items) => Some((1..).zip(items).collect()),
            Self::Sparse(items) => Some(items.iter().map(|(&number, item)| (number, item)).collect()),
            _ => None,
        }
    }

    /// Refuses a field that is not among `known`.
    pub fn allow_only(&self, known: &[&str]) -> Result<(), String> {
        let Self::Record(fields) = self else { return Ok(()) };
        let Some(unknown) = fields.keys().find(|name| !known.contains(&name.as_str())) else { return Ok(()) };
        let help = did_you_mean(unknown, known.iter().copied())
            .unwrap_or_else(|| format!("it takes {}", known.join(", ")));
        Err(format!("it has an unknown field `{unknown}`; {help}"))
    }

    /// The text in the field `name`, or else `id`.
    pub fn name_or(&self, id: &str) -> Result<Text, String> {
        let Some(name) = self.field("name") else { return Ok(id.into()) };
        name.name().map_err(|cause| format!("`name` {cause}"))
    }

    /// A short text. The error is a sentence that lacks its subject.
    pub fn name(&self) -> Result<Text, String> {
        let fits = |name: &Text| name.0.values().all(|wording| wording.chars().count() <= MAX_NAME_CHARS);
        self.shown_text()
            .filter(fits)
            .ok_or(format!("is a text within the limit of {MAX_NAME_CHARS} characters"))
    }

    /// Reads a list of up to `limit` tables. An error names the entry by `noun` and its number.
    pub fn each_record<T>(
        &self,
        noun: &str,
        limit: usize,
        read: impl Fn(&Self) -> Result<T, String>,
    ) -> Result<Vec<T>, String> {
        let Self::List(entries) = self else {
            return Err(format!("it is a list with a table for each {noun}, as in `{{ {{ … }}, {{ … }} }}`"));
        };
        if entries.len() > limit {
            return Err(format!("it is past the limit of {limit} entries"));
        }
        (1..)
            .zip(entries)
            .map(|(number, entry)| read(entry).map_err(|cause| format!("in {noun} {number}, {cause}")))
            .collect()
    }
}
