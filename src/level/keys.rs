//! Reads a level's table key by key, noting every fault and not only the first.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Api, Value};
use crate::model::{Alike, MediaFiles, Millis};
use crate::problem::did_you_mean;
use crate::text::Text;

/// What a table's keys are read against.
#[derive(Clone, Default)]
pub struct KeyContext {
    /// The newest version among the scripts that wrote the table.
    pub api: Api,
    pub media: Arc<MediaFiles>,
    /// The answers of the level's `alike`, once it has been asked.
    pub alike: Option<Arc<Alike>>,
    /// The methods of `game` that the scripts name. Only a whole game is told them.
    pub methods: BTreeSet<&'static str>,
    /// Whether the scripts of a whole game may tell tiles apart by their ids.
    pub reads_tile_ids: bool,
    /// The range that `players` was before a count was chosen from it.
    pub player_counts: Option<RangeInclusive<u8>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyError {
    pub key: String,
    pub fault: KeyFault,
    pub message: String,
    pub help: Option<String>,
    /// The faulty row of a layout, trimmed, by which its line can be found.
    pub row_text: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyFault {
    BadValue,
    /// The value is a list, and its items are not what the key takes.
    BadList,
    /// Nothing asked for this key.
    Unknown,
    NeedsLaterApi,
}

/// Each reader returns `None` both for an absent key and for a faulty one, which it notes.
pub struct Keys {
    pub context: KeyContext,
    /// Set while the keys that are being read belong to API 2.
    /// The version that the keys now being read came with.
    reading: Api,
    values: BTreeMap<String, Value>,
    known: Vec<&'static str>,
    errors: Vec<KeyError>,
}

impl Keys {
    pub fn new(values: BTreeMap<String, Value>) -> Self {
        Self::in_context(values, KeyContext::default())
    }

    pub fn in_context(values: BTreeMap<String, Value>, context: KeyContext) -> Self {
        Self { context, reading: Api::V1, values, known: Vec::new(), errors: Vec::new() }
    }

    /// Runs `read`, whose keys came with `api`. In an older script, each of them that is there is a fault.
    pub fn since<T>(&mut self, api: Api, read: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.reading, api);
        let found = read(self);
        self.reading = before;
        found
    }

    /// The value as it was given, with nothing noted about it.
    pub fn peek(&self, key: &str) -> Option<&Value> {
        self.values.get(key)
    }

    /// Reads `key` with `parse`, whose error says what is wrong inside the value.
    pub fn parse<T>(
        &mut self,
        key: &'static str,
        parse: impl FnOnce(&Value) -> Result<T, String>,
    ) -> Option<T> {
        let parsed = parse(self.ask_for(key)?);
        parsed
            .map_err(|cause| {
                self.fail(key, format!("`{key}` cannot be read: {cause}"));
            })
            .ok()
    }

    fn ask_for(&mut self, key: &'static str) -> Option<&Value> {
        self.known.push(key);
        let needed = self.reading;
        if self.context.api < needed && self.has(key) {
            let error = self.fail(key, format!("this use of `{key}` needs `api = {}`", needed.number()));
            (error.fault, error.help) = (KeyFault::NeedsLaterApi, Some(needed.upgrade_help()));
            return None;
        }
        self.values.get(key)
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
            fault: KeyFault::BadValue,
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
        let value = self.ask_for(key)?;
        let converted = convert(value);
        if converted.is_none() {
            let message = format!("`{key}` must be {expected}, not {}", value.describe());
            let is_list = matches!(value, Value::List(items) if !items.is_empty());
            self.fail(key, message).fault = if is_list { KeyFault::BadList } else { KeyFault::BadValue };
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
            let error = self.fail(&key, format!("unknown key `{key}`"));
            (error.fault, error.help) = (KeyFault::Unknown, help);
        }
        self.errors
    }
}

impl Api {
    /// Levels and modifiers both have this key.
    pub fn read(keys: &mut Keys) -> Self {
        let Some(number) = keys.integer("api", 1..=i64::MAX) else { return Self::V1 };
        Self::numbered(number).unwrap_or_else(|| {
            let ours = Self::NEWEST.number();
            keys.fail(
                "api",
                format!("this needs a newer Lianlian: its `api` is {number}, and ours is {ours}"),
            );
            Self::NEWEST
        })
    }
}
