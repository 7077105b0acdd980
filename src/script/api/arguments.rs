//! Reads a method's arguments in turn. Nothing here runs a script's code: tables are read raw.

use std::borrow::Cow;
use std::collections::BTreeMap;

use lianlian_lua::plain::Plain;
use mlua::Value;

use crate::level::Api;
use crate::model::{Board, Cell, MAX_KINDS, MAX_PLAYERS, Player, Players, Side};
use crate::problem::did_you_mean;
use crate::script::values::{describe, rounded_down, whole_number};
use crate::text::{Text, counted};

pub const MAX_TEXT_CHARS: usize = 500;
pub const MAX_LANGUAGES: usize = 16;
const MAX_LANGUAGE_CHARS: usize = 16;

/// No method reads more.
pub const MAX_ARGUMENTS: usize = 4;

#[derive(Clone, Copy)]
pub enum Argument<'a> {
    Nil,
    Integer(i64),
    /// Any other value, in a call that came through mlua.
    Value(&'a Value),
    /// A string, in a direct call. It can be read only as one of several words.
    Word(&'a [u8]),
    /// A table with a row and a column, in a direct call. It can be read only as a place.
    Place(i64, i64),
    /// A table with two numbers, in a direct call. It can be read as a place or as a step.
    Pair(i64, i64),
}

impl<'a> Argument<'a> {
    pub fn of(value: &'a Value) -> Self {
        match value {
            Value::Nil => Self::Nil,
            Value::Integer(whole) => Self::Integer(*whole),
            other => Self::Value(other),
        }
    }

    /// `None` for a value that only an ordinary call can read.
    ///
    /// # Safety
    /// The result must not outlive the value that was read.
    #[inline]
    pub unsafe fn of_plain(plain: Plain) -> Option<Self> {
        Some(match plain {
            Plain::Nil => Self::Nil,
            Plain::Integer(whole) => Self::Integer(whole),
            // SAFETY: these are the bytes of a string that Lua still holds.
            Plain::Word(start, length) => Self::Word(unsafe { std::slice::from_raw_parts(start, length) }),
            Plain::Place(row, col) => Self::Place(row, col),
            Plain::Pair(first, second) => Self::Pair(first, second),
            Plain::Table(_) | Plain::Object | Plain::Other => return None,
        })
    }

    fn value(self) -> Result<Value, String> {
        match self {
            Self::Nil => Ok(Value::Nil),
            Self::Integer(whole) => Ok(Value::Integer(whole)),
            Self::Value(value) => Ok(value.clone()),
            Self::Word(_) | Self::Place(..) | Self::Pair(..) => Err(needs_mlua()),
        }
    }
}

/// Why a direct call is made again in the ordinary way. No script sees it.
pub fn needs_mlua() -> String {
    "cannot be called directly".into()
}

/// Errors end the sentence "`game:method` …".
pub struct Arguments<'a> {
    rest: &'a [Argument<'a>],
    api: Api,
}

impl<'a> Arguments<'a> {
    pub fn new(all: &'a [Argument<'a>], api: Api) -> Self {
        Self { rest: all, api }
    }

    #[inline]
    fn peek(&self) -> Argument<'a> {
        self.rest.first().copied().unwrap_or(Argument::Nil)
    }

    #[inline]
    fn take(&mut self) -> Argument<'a> {
        self.rest.split_off_first().copied().unwrap_or(Argument::Nil)
    }

    fn read<T>(&mut self, wanted: &str, convert: impl FnOnce(&Value) -> Option<T>) -> Result<T, String> {
        let value = self.take().value()?;
        convert(&value).ok_or_else(|| format!("needs {wanted}, not {}", describe(&value)))
    }

    /// As [`Arguments::read`] for a whole number, and quick for one that is right.
    #[inline]
    fn read_whole<T>(&mut self, wanted: &str, convert: impl Fn(i64) -> Option<T>) -> Result<T, String> {
        if let Argument::Integer(whole) = self.peek()
            && let Some(converted) = convert(whole)
        {
            self.take();
            return Ok(converted);
        }
        self.read(wanted, |value| convert(whole_number(value)?))
    }

    /// `None` for nil, or else what `read` gives.
    #[inline]
    pub fn optional<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, String>,
    ) -> Result<Option<T>, String> {
        if let Argument::Nil = self.peek() {
            self.take();
            return Ok(None);
        }
        read(self).map(Some)
    }

    /// Whatever comes next; `None` for nil.
    pub fn any(&mut self) -> Result<Option<Value>, String> {
        self.optional(|arguments| arguments.take().value())
    }

    #[inline]
    pub fn next_is_table(&self) -> bool {
        matches!(self.peek(), Argument::Place(..) | Argument::Pair(..) | Argument::Value(Value::Table(_)))
    }

    #[inline]
    pub fn next_is_nil(&self) -> bool {
        matches!(self.peek(), Argument::Nil)
    }

    /// `None` unless the next argument is a table of two whole numbers and no more.
    #[inline]
    pub fn pair(&mut self) -> Option<(i64, i64)> {
        match self.take() {
            Argument::Pair(first, second) => Some((first, second)),
            Argument::Value(Value::Table(table)) if table.pairs::<Value, Value>().take(3).count() == 2 => {
                let item = |index: i64| whole_number(&table.raw_get(index).ok()?);
                item(1).zip(item(2))
            }
            _ => None,
        }
    }

    /// Takes the next argument only if it is a string.
    #[inline]
    pub fn if_word(&mut self) -> Option<Cow<'a, [u8]>> {
        let word = match self.peek() {
            Argument::Word(word) => Cow::Borrowed(word),
            Argument::Value(Value::String(word)) => Cow::Owned(word.as_bytes().to_vec()),
            _ => return None,
        };
        self.take();
        Some(word)
    }

    /// Takes the next argument only if it is a short, sound text of a direct call.
    pub fn if_direct_word(&mut self) -> Option<&'a str> {
        let Argument::Word(word) = self.peek() else { return None };
        let word = str::from_utf8(Some(word).filter(|word| word.len() <= MAX_TEXT_CHARS)?).ok()?;
        self.take();
        Some(word)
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

    #[inline]
    pub fn integer(&mut self) -> Result<i64, String> {
        self.read_whole("a whole number", Some)
    }

    #[inline]
    pub fn kind(&mut self) -> Result<u8, String> {
        self.read_whole("a kind from 1 to the limit of 99", |whole| {
            u8::try_from(whole).ok().filter(|kind| (1..=MAX_KINDS).contains(kind))
        })
    }

    /// Takes the next argument only if it is 1 or 2.
    pub fn if_player(&mut self) -> Option<Side> {
        let side = Side::of_kind(u8::try_from(whole_number(&self.peek().value().ok()?)?).ok()?)?;
        self.take();
        Some(side)
    }

    /// The number of one of `count` players.
    #[inline]
    pub fn player(&mut self, count: u8) -> Result<Player, String> {
        let number = self.read_whole("the number of a player", Some)?;
        player_numbered(number, count)
    }

    pub fn next_is_number(&self) -> bool {
        matches!(self.peek(), Argument::Integer(_) | Argument::Value(Value::Number(_)))
    }

    /// Whether a list comes next, and not a table with names such as a text.
    pub fn next_is_list(&self) -> bool {
        match self.peek() {
            Argument::Value(Value::Table(table)) => table.raw_len() > 0 || table.is_empty(),
            _ => false,
        }
    }

    /// One of `count` players, or a list of them.
    pub fn players(&mut self, count: u8) -> Result<Players, String> {
        if !self.next_is_list() {
            return self.player(count).map(Players::from);
        }
        let numbers = self.read("a list of the numbers of up to six players", |value| {
            let list = value.as_table().filter(|list| list.raw_len() <= MAX_PLAYERS)?;
            (1..=list.raw_len())
                .map(|index| whole_number(&list.raw_get(index).ok()?))
                .collect::<Option<Vec<_>>>()
        })?;
        numbers.into_iter().map(|number| player_numbered(number, count)).collect()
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
    #[inline]
    pub fn place(&mut self) -> Result<Option<Cell>, String> {
        let (row, col) = self.coordinates()?;
        Ok(u8::try_from(row).ok().zip(u8::try_from(col).ok()).map(Cell::from))
    }

    /// A place that is on `board`.
    #[inline]
    pub fn cell(&mut self, board: &Board) -> Result<Cell, String> {
        let (row, col) = self.coordinates()?;
        let cell = u8::try_from(row).ok().zip(u8::try_from(col).ok()).map(Cell::from);
        cell.filter(|&cell| board.get(cell).is_some()).ok_or_else(|| {
            if board.topology().is_plain() {
                format!(
                    "was given row {row}, column {col}, which is off the {}×{} board",
                    board.rows(),
                    board.cols()
                )
            } else {
                format!("was given row {row}, column {col}, where the board has no cell")
            }
        })
    }

    #[inline(always)]
    pub fn coordinates(&mut self) -> Result<(i64, i64), String> {
        match *self.rest {
            [Argument::Integer(row), Argument::Integer(col), ref rest @ ..]
            | [Argument::Place(row, col) | Argument::Pair(row, col), ref rest @ ..] => {
                self.rest = rest;
                Ok((row, col))
            }
            _ => self.unusual_coordinates(),
        }
    }

    fn unusual_coordinates(&mut self) -> Result<(i64, i64), String> {
        const WANTED: &str = "a place: `row, col`, or a table with `row` and `col`";
        if !self.next_is_table() {
            return Ok((self.read_whole(WANTED, Some)?, self.read_whole(WANTED, Some)?));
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
        let text = if let Argument::Word(word) = self.peek() {
            self.take();
            bounded_wording(word).as_str().into()
        } else {
            self.read("a string, or a table like { en = \"…\", zh = \"…\" }", text)?
        };
        check_text(&text).map_err(|cause| format!("was given text that {cause}"))?;
        Ok(text)
    }

    /// Takes the next argument only if it is one of `options`.
    pub fn if_one_of<T: Copy>(&mut self, options: &[(&str, T)]) -> Option<T> {
        let named = |word: &[u8]| options.iter().find(|(name, _)| name.as_bytes().eq_ignore_ascii_case(word));
        let &(_, option) = match self.peek() {
            Argument::Word(word) => named(word),
            Argument::Value(Value::String(word)) => named(&word.as_bytes()),
            _ => None,
        }?;
        self.take();
        Some(option)
    }

    pub fn one_of<T: Copy>(&mut self, options: &[(&str, T)]) -> Result<T, String> {
        if let Some(option) = self.if_one_of(options) {
            return Ok(option);
        }
        let given = self.take().value()?;
        let names: Vec<_> = options.iter().map(|(name, _)| *name).collect();
        let help = wording(&given).and_then(|word| did_you_mean(&word, names.iter().copied()));
        let help = help.map(|help| format!("; {help}")).unwrap_or_default();
        Err(format!("needs one of {}, not {}{help}", names.join(", "), describe(&given)))
    }
}

fn player_numbered(number: i64, count: u8) -> Result<Player, String> {
    let found = Player::all(count).find(|player| i64::from(player.number()) == number);
    found.ok_or_else(|| {
        format!("was given player {number}, and this game has {}", counted(count.into(), "player"))
    })
}

/// A string or a number. Of a very long string, enough to show that it is too long.
pub fn wording(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(bounded_wording(&text.as_bytes())),
        Value::Integer(_) | Value::Number(_) => {
            Some(whole_number(value).map_or_else(|| describe(value), |whole| whole.to_string()))
        }
        _ => None,
    }
}

fn bounded_wording(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&bytes[..bytes.len().min(4 * MAX_TEXT_CHARS + 1)]).into_owned()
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
