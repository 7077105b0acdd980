//! Reads a level's table key by key, noting every fault and not only the first.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::Millis;
use crate::problem::did_you_mean;
use crate::text::Text;

/// A script's value, copied out of its interpreter.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Boolean(bool),
    Integer(i64),
    Number(f64),
    String(String),
    /// An empty table is an empty list.
    List(Vec<Value>),
    Record(BTreeMap<String, Value>),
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

    fn describe(&self) -> String {
        match self {
            Self::Boolean(value) => value.to_string(),
            Self::Integer(value) => value.to_string(),
            Self::Number(value) => value.to_string(),
            Self::String(value) => format!("\"{}\"", value.chars().take(40).collect::<String>()),
            Self::List(items) if items.is_empty() => "an empty table".into(),
            Self::List(_) => "this list".into(),
            Self::Record(_) => "a table".into(),
            Self::Function => "a function".into(),
            Self::Other(what) => (*what).into(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyError {
    pub key: String,
    pub message: String,
    pub help: Option<String>,
    /// The faulty row of a layout, trimmed, by which its line can be found.
    pub row_text: Option<String>,
}

/// Each reader returns `None` both for an absent key and for a faulty one, which it notes.
pub struct Keys {
    values: BTreeMap<String, Value>,
    known: Vec<&'static str>,
    errors: Vec<KeyError>,
}

impl Keys {
    pub fn new(values: BTreeMap<String, Value>) -> Self {
        Self { values, known: Vec::new(), errors: Vec::new() }
    }

    pub fn has(&self, key: &str) -> bool {
        self.values.contains_key(key)
    }

    pub fn is_faultless(&self) -> bool {
        self.errors.is_empty()
    }

    /// The keys that have been asked for.
    #[cfg(test)]
    pub fn known(&self) -> &[&'static str] {
        &self.known
    }

    pub fn fail(&mut self, key: &str, message: impl Into<String>) -> &mut KeyError {
        self.errors.push_mut(KeyError {
            key: key.into(),
            message: message.into(),
            help: None,
            row_text: None,
        })
    }

    /// Reads `key` with `convert`; `expected` ends the sentence "`key` must be …".
    pub fn read<T>(
        &mut self,
        key: &'static str,
        expected: &str,
        convert: impl Fn(&Value) -> Option<T>,
    ) -> Option<T> {
        self.known.push(key);
        let value = self.values.get(key)?;
        let converted = convert(value);
        if converted.is_none() {
            let message = format!("`{key}` must be {expected}, not {}", value.describe());
            self.fail(key, message);
        }
        converted
    }

    pub fn integer<T>(&mut self, key: &'static str, range: RangeInclusive<T>) -> Option<T>
    where
        T: TryFrom<i64> + PartialOrd + std::fmt::Display,
    {
        let expected = format!("a whole number from {} to {}", range.start(), range.end());
        self.read(key, &expected, |value| T::try_from(value.integer()?).ok().filter(|n| range.contains(n)))
    }

    pub fn integers(&mut self, key: &'static str) -> Vec<i64> {
        let list = self.read(key, "a list of whole numbers", |value| match value {
            Value::List(items) => items.iter().map(Value::integer).collect(),
            _ => None,
        });
        list.unwrap_or_default()
    }

    pub fn seconds(&mut self, key: &'static str) -> Option<Millis> {
        self.read(key, "a number of seconds above 0, up to the limit of 86400 (24 hours)", |value| {
            let millis = match *value {
                Value::Integer(seconds) => seconds.checked_mul(1000)?,
                Value::Number(seconds) => (seconds * 1000.0).round() as i64,
                _ => return None,
            };
            u32::try_from(millis).ok().map(Millis).filter(|time| (Millis(1)..=Millis::LIMIT).contains(time))
        })
    }

    pub fn boolean(&mut self, key: &'static str) -> Option<bool> {
        self.read(
            key,
            "true or false",
            |value| if let Value::Boolean(flag) = value { Some(*flag) } else { None },
        )
    }

    pub fn string(&mut self, key: &'static str) -> Option<String> {
        self.read(
            key,
            "a string",
            |value| if let Value::String(text) = value { Some(text.clone()) } else { None },
        )
    }

    pub fn text(&mut self, key: &'static str) -> Option<Text> {
        self.read(key, "a string, or a table like { en = \"…\", zh = \"…\" }", Value::text)
    }

    pub fn function(&mut self, key: &'static str) {
        self.read(key, "a function", |value| (*value == Value::Function).then_some(()));
    }

    /// One of several names, in any letter case.
    pub fn one_of<T: Copy>(&mut self, key: &'static str, options: &[(&str, T)]) -> Option<T> {
        let word = self.string(key)?;
        let found = options.iter().find(|(name, _)| name.eq_ignore_ascii_case(&word));
        if found.is_none() {
            let names: Vec<_> = options.iter().map(|(name, _)| *name).collect();
            let given = Value::String(word.clone()).describe();
            let message = format!("`{key}` must be one of {}, not {given}", names.join(", "));
            self.fail(key, message).help = did_you_mean(&word, names);
        }
        found.map(|&(_, option)| option)
    }

    /// The faults so far, for when it is not known which keys should be there.
    pub fn abandon(self) -> Vec<KeyError> {
        self.errors
    }

    /// Every fault, with each key that nothing asked for.
    pub fn finish(mut self) -> Vec<KeyError> {
        let unknown: Vec<_> =
            self.values.keys().filter(|key| !self.known.contains(&key.as_str())).cloned().collect();
        for key in unknown {
            let help = did_you_mean(&key, self.known.iter().copied());
            self.fail(&key, format!("unknown key `{key}`")).help = help;
        }
        self.errors
    }
}
