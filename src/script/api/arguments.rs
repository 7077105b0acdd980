//! Reads a method's arguments in turn. Nothing here runs a script's code: tables are read raw.

use std::collections::BTreeMap;

use mlua::Value;

use crate::problem::did_you_mean;
use crate::rules::{Api, Board, Cell, MAX_KINDS, MAX_MARK_CHARS, Side};
use crate::script::values::{describe, rounded_down, whole_number};
use crate::text::Text;

pub const MAX_TEXT_CHARS: usize = 500;
pub const MAX_LANGUAGES: usize = 16;
const MAX_LANGUAGE_CHARS: usize = 16;

/// Errors end the sentence "`game:method` …".
pub struct Arguments {
    values: std::iter::Peekable<std::array::IntoIter<Value, 4>>,
    api: Api,
}

impl Arguments {
    pub fn new(values: [Value; 4], api: Api) -> Self {
        Self { values: values.into_iter().peekable(), api }
    }

    fn read<T>(&mut self, wanted: &str, convert: impl FnOnce(&Value) -> Option<T>) -> Result<T, String> {
        let value = self.values.next().unwrap_or(Value::Nil);
        convert(&value).ok_or_else(|| format!("needs {wanted}, not {}", describe(&value)))
    }

    /// `None` for nil, or else what `read` gives.
    pub fn optional<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, String>,
    ) -> Result<Option<T>, String> {
        if self.values.next_if(Value::is_nil).is_some() { Ok(None) } else { read(self).map(Some) }
    }

    /// Whatever comes next; `None` for nil.
    pub fn any(&mut self) -> Option<Value> {
        self.values.next().filter(|value| !value.is_nil())
    }

    pub fn next_is_table(&mut self) -> bool {
        self.values.peek().is_some_and(Value::is_table)
    }

    pub fn number(&mut self) -> Result<f64, String> {
        self.read("a number", |value| match *value {
            Value::Integer(whole) => Some(whole as f64),
            Value::Number(number) if !number.is_nan() => Some(number),
            _ => None,
        })
    }

    /// `wanted` says what the string is for.
    pub fn string(&mut self, wanted: &str) -> Result<String, String> {
        self.read(wanted, |value| wording(value).filter(|_| value.is_string()))
    }

    pub fn integer(&mut self) -> Result<i64, String> {
        self.read("a whole number", whole_number)
    }

    pub fn kind(&mut self) -> Result<u8, String> {
        self.read("a kind from 1 to the limit of 99", |value| {
            u8::try_from(whole_number(value)?).ok().filter(|kind| (1..=MAX_KINDS).contains(kind))
        })
    }

    /// Takes the next argument only if it is 1 or 2.
    pub fn if_player(&mut self) -> Option<Side> {
        let side = Side::of_kind(u8::try_from(whole_number(self.values.peek()?)?).ok()?)?;
        self.values.next().map(|_| side)
    }

    /// Any number, rounded down.
    pub fn amount(&mut self) -> Result<i64, String> {
        self.read("a number", rounded_down)
    }

    /// Seconds, as milliseconds.
    pub fn millis(&mut self) -> Result<i64, String> {
        self.read("a number of seconds", |value| match *value {
            Value::Integer(seconds) => Some(seconds.saturating_mul(1000)),
            Value::Number(seconds) if !seconds.is_nan() => Some((seconds * 1000.0).round() as i64),
            _ => None,
        })
    }

    /// `row, col`, a table with both, or since API 2 `{ row, col }`.
    /// `None` if that is too far out to be any board's cell.
    pub fn place(&mut self) -> Result<Option<Cell>, String> {
        let (row, col) = self.coordinates()?;
        Ok(u8::try_from(row).ok().zip(u8::try_from(col).ok()).map(Cell::from))
    }

    /// A place that is on `board`.
    pub fn cell(&mut self, board: &Board) -> Result<Cell, String> {
        let (row, col) = self.coordinates()?;
        let cell = u8::try_from(row).ok().zip(u8::try_from(col).ok()).map(Cell::from);
        let (rows, cols) = (board.rows(), board.cols());
        cell.filter(|&cell| board.get(cell).is_some())
            .ok_or_else(|| format!("was given row {row}, column {col}, which is off the {rows}×{cols} board"))
    }

    fn coordinates(&mut self) -> Result<(i64, i64), String> {
        const WANTED: &str = "a place: `row, col`, or a table with `row` and `col`";
        if !self.next_is_table() {
            return Ok((self.read(WANTED, whole_number)?, self.read(WANTED, whole_number)?));
        }
        let takes_pairs = self.api >= Api::V2;
        self.read(WANTED, |value| {
            let table = value.as_table()?;
            let field = |name: &str| whole_number(&table.raw_get(name).ok()?);
            let item = |index: i64| whole_number(&table.raw_get(index).ok()?).filter(|_| takes_pairs);
            field("row").zip(field("col")).or_else(|| item(1).zip(item(2)))
        })
    }

    pub fn text(&mut self) -> Result<Text, String> {
        let text = self.read("a string, or a table like { en = \"…\", zh = \"…\" }", text)?;
        check_text(&text).map_err(|cause| format!("was given text that {cause}"))?;
        Ok(text)
    }

    pub fn mark(&mut self) -> Result<String, String> {
        let mark = self.read("a mark: a name such as \"ice\", a short text or a number", wording)?;
        if mark.chars().count() > MAX_MARK_CHARS {
            return Err(format!("was given a mark past the limit of {MAX_MARK_CHARS} characters"));
        }
        Ok(mark)
    }

    /// Takes the next argument only if it is one of `options`.
    pub fn if_one_of<T: Copy>(&mut self, options: &[(&str, T)]) -> Option<T> {
        let word = self.values.peek()?.as_string()?.as_bytes();
        let &(_, option) = options.iter().find(|(name, _)| name.as_bytes().eq_ignore_ascii_case(&word))?;
        self.values.next().map(|_| option)
    }

    pub fn one_of<T: Copy>(&mut self, options: &[(&str, T)]) -> Result<T, String> {
        self.if_one_of(options).ok_or_else(|| {
            let given = self.values.next().unwrap_or(Value::Nil);
            let names: Vec<_> = options.iter().map(|(name, _)| *name).collect();
            let help = wording(&given).and_then(|word| did_you_mean(&word, names.iter().copied()));
            let help = help.map(|help| format!("; {help}")).unwrap_or_default();
            format!("needs one of {}, not {}{help}", names.join(", "), describe(&given))
        })
    }
}

/// A string or a number. Of a very long string, enough to show that it is too long.
fn wording(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => {
            let bytes = text.as_bytes();
            Some(String::from_utf8_lossy(&bytes[..bytes.len().min(4 * MAX_TEXT_CHARS + 1)]).into_owned())
        }
        Value::Integer(_) | Value::Number(_) => {
            Some(whole_number(value).map_or_else(|| describe(value), |whole| whole.to_string()))
        }
        _ => None,
    }
}

/// A wording, or a table of them by language.
pub fn text(value: &Value) -> Option<Text> {
    let Value::Table(table) = value else { return Some(wording(value)?.as_str().into()) };
    let entries = table.pairs::<Value, Value>().take(MAX_LANGUAGES + 1).map(|entry| {
        let (language, words) = entry.ok().filter(|(language, _)| language.is_string())?;
        wording(&language).zip(wording(&words))
    });
    entries.collect::<Option<BTreeMap<_, _>>>().filter(|wordings| !wordings.is_empty()).map(Text)
}

/// The error ends the sentence "the text …".
pub fn check_text(text: &Text) -> Result<(), String> {
    if text.0.len() > MAX_LANGUAGES {
        Err(format!("is past the limit of {MAX_LANGUAGES} languages"))
    } else if text.0.keys().any(|language| language.chars().count() > MAX_LANGUAGE_CHARS) {
        Err("has a key that is no language code".into())
    } else if text.0.values().any(|wording| wording.chars().count() > MAX_TEXT_CHARS) {
        Err(format!("is past the limit of {MAX_TEXT_CHARS} characters"))
    } else {
        Ok(())
    }
}
