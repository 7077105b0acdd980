//! The key `players`. A range is offered as an option, so the count travels wherever options do.

use std::ops::RangeInclusive;

use super::options::OptionChoice;
use super::{Api, Chosen, Keys, LevelOption, Value};
use crate::model::MAX_PLAYERS;
use crate::text::{Language, counted};

/// The level's key, and the id of the option that a range makes.
pub const PLAYERS: &str = "players";

/// How many may play a level.
#[derive(Clone, Debug)]
pub struct PlayerCounts(pub RangeInclusive<u8>);

impl PlayerCounts {
    /// Reads the key if it is a range. This comes before `setup`, which is given the chosen count in its place.
    pub fn read_range(keys: &mut Keys) -> Option<Self> {
        let Some(Value::List(_)) = keys.peek(PLAYERS) else { return None };
        let range = |value: &Value| {
            let Value::List(ends) = value else { return None };
            let [fewest, most] = ends.as_slice() else { return None };
            Some(Self(count(fewest)?..=count(most)?)).filter(|counts| !counts.0.is_empty())
        };
        let shape = || {
            format!(
                "a range is the fewest and the most, from 1 to the limit of {MAX_PLAYERS}, as in `{{ 2, 4 }}`"
            )
        };
        keys.since(Api::V3, |keys| keys.parse(PLAYERS, |value| range(value).ok_or_else(shape)))
    }

    /// Reads the key once any range has been settled.
    pub fn read_count(keys: &mut Keys) -> u8 {
        if let Some(Value::List(_)) = keys.peek(PLAYERS).filter(|_| keys.context.api >= Api::V3) {
            let late =
                "a range goes in the table that the level returns, since it is chosen from before `setup`";
            return keys.parse(PLAYERS, |_| Err::<u8, _>(late.into())).unwrap_or(1);
        }
        let is_many = keys.peek(PLAYERS).and_then(count).is_some_and(|count| count > 2);
        let since = if is_many { Api::V3 } else { Api::V2 };
        keys.since(since, |keys| keys.integer(PLAYERS, 1..=MAX_PLAYERS as u8)).unwrap_or(1)
    }

    /// The count that was asked for, or else the lowest. The error is a whole sentence.
    pub fn choose(&self, asked_for: &Chosen) -> Result<u8, String> {
        let (fewest, most) = (*self.0.start(), *self.0.end());
        let Some(wanted) = asked_for.get(PLAYERS) else { return Ok(fewest) };
        self.0.clone().find(|count| count.to_string() == *wanted).ok_or_else(|| {
            let from = if fewest < most { format!("{fewest} to ") } else { String::new() };
            format!("this level is for {from}{}, not {wanted}", counted(most.into(), "player"))
        })
    }

    /// `None` if there is nothing to choose.
    pub fn option(&self) -> Option<LevelOption> {
        let choice = |count: u8| OptionChoice {
            id: count.to_string(),
            name: count.to_string().as_str().into(),
            value: Value::Integer(count.into()),
        };
        let choices: Vec<_> = self.0.clone().map(choice).collect();
        let name = Language::all_wordings("players.count");
        (choices.len() > 1).then(|| LevelOption { id: PLAYERS.into(), name, choices })
    }
}

fn count(value: &Value) -> Option<u8> {
    value.integer().filter(|count| (1..=MAX_PLAYERS as i64).contains(count)).map(|count| count as u8)
}
