//! The keys that the editor offers for each game, and the values that each steps through.

use super::game_kind::GameKind;
use crate::games::gomoku::Rule;
use crate::level::{Api, Value};
use crate::model::MAX_KINDS;
use crate::rules::Gravity;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    Name,
    Description,
    TimeLimit,
    Target,
    MoveLimit,
    Stars,
    Tiles,
    Gravity,
    Turns,
    Ring,
    Hints,
    Shuffles,
    Undos,
    Modifiers,
    Theme,
    Backdrop,
    Rule,
    WinLength,
    ToMove,
    Opponent,
    Grid,
}

const SECONDS: [i64; 22] = [
    15, 30, 45, 60, 75, 90, 105, 120, 150, 180, 210, 240, 270, 300, 360, 420, 480, 600, 900, 1200, 1800, 3600,
];
const ALLOWANCES: [i64; 8] = [0, 1, 2, 3, 4, 5, 10, 20];
/// Those of the default theme. The first is its usual background.
pub const BACKDROPS: [&str; 9] =
    ["meadow", "pond", "fortress", "autumn", "shore", "bamboo", "snow", "festival", "peaks"];

impl Property {
    pub fn of_game(game: GameKind) -> &'static [Self] {
        use Property::*;
        match game {
            GameKind::Link => &[
                Name,
                Description,
                TimeLimit,
                Tiles,
                Gravity,
                Modifiers,
                Target,
                MoveLimit,
                Stars,
                Turns,
                Ring,
                Hints,
                Shuffles,
                Undos,
                Backdrop,
                Theme,
            ],
            GameKind::Gomoku => &[
                Name,
                Description,
                ToMove,
                MoveLimit,
                Opponent,
                Rule,
                WinLength,
                TimeLimit,
                Modifiers,
                Hints,
                Undos,
                Backdrop,
                Theme,
            ],
            GameKind::Scripted => {
                &[Name, Description, Grid, TimeLimit, MoveLimit, Modifiers, Hints, Undos, Backdrop, Theme]
            }
        }
    }

    pub fn key(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Description => "description",
            Self::TimeLimit => "time_limit",
            Self::Target => "target_score",
            Self::MoveLimit => "move_limit",
            Self::Stars => "stars",
            Self::Tiles => "tiles",
            Self::Gravity => "gravity",
            Self::Turns => "max_turns",
            Self::Ring => "ring",
            Self::Hints => "hints",
            Self::Shuffles => "shuffles",
            Self::Undos => "undos",
            Self::Modifiers => "modifiers",
            Self::Theme => "theme",
            Self::Backdrop => "backdrop",
            Self::Rule => "rule",
            Self::WinLength => "win_length",
            Self::ToMove => "to_move",
            Self::Opponent => "opponent",
            Self::Grid => "grid",
        }
    }

    /// What the game uses if the key is left out. `None` for no limit, or no choice.
    pub fn default_value(self) -> Option<Value> {
        match self {
            Self::Tiles => Some(Value::Integer(6)),
            Self::Turns => Some(Value::Integer(2)),
            Self::WinLength => Some(Value::Integer(5)),
            Self::Ring => Some(Value::Boolean(true)),
            Self::Gravity => Some(Value::String("none".into())),
            Self::Rule => Some(Value::String("freestyle".into())),
            Self::Grid => Some(Value::String("square".into())),
            Self::ToMove => Some(Value::String("black".into())),
            _ => None,
        }
    }

    /// The value one `step` after `current`, going round at the ends. `themes` are those installed.
    pub fn stepped(self, current: Option<&Value>, step: i32, themes: &[String]) -> Option<Value> {
        let mut options: Vec<_> = self.options(themes).into_iter().map(Some).collect();
        let current = current.cloned().or(self.default_value());
        if self.default_value().is_none() {
            options.insert(0, None);
        }
        let index = options.iter().position(|option| *option == current).unwrap_or_else(|| {
            // A value that was written by hand takes its place among the others.
            let number = |value: &Option<Value>| value.as_ref().and_then(Value::integer);
            let place = options.partition_point(|option| number(option) < number(&current));
            options.insert(place, current.clone());
            place
        });
        options.swap_remove((index as i32 + step).rem_euclid(options.len() as i32) as usize)
    }

    fn options(self, themes: &[String]) -> Vec<Value> {
        fn numbers(numbers: impl IntoIterator<Item = i64>) -> Vec<Value> {
            numbers.into_iter().map(Value::Integer).collect()
        }
        fn names<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<Value> {
            names.into_iter().map(|name| Value::String(name.into())).collect()
        }
        match self {
            Self::TimeLimit => numbers(SECONDS),
            Self::Target => numbers((500..=20_000).step_by(500)),
            Self::MoveLimit => numbers((1..=60).chain((65..=200).step_by(5))),
            Self::Tiles => numbers(1..=MAX_KINDS.into()),
            Self::Turns => numbers(0..=4),
            Self::Hints | Self::Shuffles | Self::Undos => numbers(ALLOWANCES),
            Self::WinLength => numbers(3..=7),
            Self::Opponent => numbers(1..=5),
            Self::Gravity => names(Gravity::NAMED.map(|(name, _)| name)),
            Self::Rule => names(Rule::NAMED.map(|(name, _)| name)),
            Self::ToMove => names(["black", "white"]),
            Self::Grid => names(["square", "hex"]),
            Self::Backdrop => names(BACKDROPS),
            Self::Theme => names(themes.iter().map(String::as_str)),
            Self::Ring => vec![Value::Boolean(true), Value::Boolean(false)],
            Self::Name | Self::Description | Self::Stars | Self::Modifiers => Vec::new(),
        }
    }

    /// What to set so that the key has `value`.
    pub fn changes(self, value: Option<Value>) -> Vec<(&'static str, Option<Value>)> {
        vec![(self.key(), value)]
    }

    /// `changes`, and the newest version of the API if a level whose `api` is this could not have them.
    pub fn with_needed_api(
        mut changes: Vec<(&'static str, Option<Value>)>,
        api: Option<&Value>,
    ) -> Vec<(&'static str, Option<Value>)> {
        let number = api.and_then(Value::integer).unwrap_or(1);
        let is_too_new = |(key, value): &(&str, Option<Value>)| {
            let firsts = [(Self::Backdrop, Api::V2), (Self::Grid, Api::V3)];
            value.is_some()
                && firsts.iter().any(|(new, first)| *key == new.key() && number < first.number().into())
        };
        if changes.iter().any(is_too_new) {
            changes.push(("api", Some(Value::Integer(Api::NEWEST.number().into()))));
        }
        changes
    }
}

/// The kinds that a value of `tiles` deals.
pub fn kinds_in(tiles: Option<&Value>) -> Vec<u8> {
    let kind = |value: &Value| value.integer().map(|kind| kind.clamp(1, MAX_KINDS.into()) as u8);
    match tiles.cloned().or(Property::Tiles.default_value()) {
        Some(Value::List(kinds)) => kinds.iter().filter_map(kind).collect(),
        count => (1..=count.as_ref().and_then(kind).unwrap_or(1)).collect(),
    }
}

/// The shortest value of `tiles` that deals these kinds.
pub fn tiles_for(kinds: &[u8]) -> Value {
    if kinds.iter().copied().eq(1..=kinds.len() as u8) {
        return Value::Integer(kinds.len() as i64);
    }
    list_of_kinds(kinds)
}

pub fn list_of_kinds(kinds: &[u8]) -> Value {
    Value::List(kinds.iter().map(|&kind| Value::Integer(kind.into())).collect())
}

/// The value of `stars` for the numbers in a typed text, in rising order.
pub fn stars_in(typed: &str) -> Option<Value> {
    let mut scores: Vec<i64> =
        typed.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect();
    scores.sort();
    (!scores.is_empty()).then(|| Value::List(scores.into_iter().map(Value::Integer).collect()))
}

/// Whether a typed text has nothing that [`stars_in`] leaves out.
pub fn is_only_stars(typed: &str) -> bool {
    let mut scores = typed.split([',', '，', '、', ' ']).filter(|score| !score.is_empty());
    scores.all(|score| score.parse::<u32>().is_ok())
}
