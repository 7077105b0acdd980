//! The choices that a level or a modifier offers before the game.

use std::collections::BTreeMap;

use super::{Keys, Value};
use crate::problem::did_you_mean;
use crate::text::Text;

const MAX_OPTIONS: usize = 8;
const MAX_CHOICES: usize = 32;
const MAX_ID_CHARS: usize = 40;

/// The id of a choice, by the id of its option.
pub type Chosen = BTreeMap<String, String>;

#[derive(Clone, Debug, PartialEq)]
pub struct LevelOption {
    pub id: String,
    pub name: Text,
    /// Never empty. The first is the default.
    pub choices: Vec<OptionChoice>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OptionChoice {
    /// How `--set` and replays spell it.
    pub id: String,
    pub name: Text,
    /// What `setup` is given: a string, a number or a boolean, as the script wrote it.
    pub value: Value,
}

impl LevelOption {
    /// Reads the key `options`.
    pub fn read_all(keys: &mut Keys) -> Vec<Self> {
        keys.parse("options", |value| value.each_record("option", MAX_OPTIONS, Self::parse))
            .unwrap_or_default()
    }

    fn parse(entry: &Value) -> Result<Self, String> {
        entry.allow_only(&["id", "name", "choices"])?;
        let id = match entry.field("id") {
            Some(Value::String(id)) if is_id(id) && !id.contains('=') => id,
            _ => {
                return Err(format!(
                    "it needs an `id` of up to {MAX_ID_CHARS} characters, as in `id = \"size\"`"
                ));
            }
        };
        let choices = match entry.field("choices") {
            Some(Value::List(choices)) if (1..=MAX_CHOICES).contains(&choices.len()) => choices,
            _ => {
                return Err(format!("it needs `choices`: a list, from one up to the limit of {MAX_CHOICES}"));
            }
        };
        let choices = choices.iter().map(OptionChoice::parse).collect::<Result<_, _>>()?;
        Ok(Self { id: id.clone(), name: entry.name_or(id)?, choices })
    }

    /// The player's choice, or the default if there is none. The error is a whole sentence.
    pub fn choice(&self, chosen: &Chosen) -> Result<&OptionChoice, String> {
        let Some(wanted) = chosen.get(&self.id) else { return Ok(&self.choices[0]) };
        self.choices.iter().find(|choice| choice.id == *wanted).ok_or_else(|| {
            let ids: Vec<_> = self.choices.iter().map(|choice| choice.id.as_str()).collect();
            format!("the option `{}` has no choice `{wanted}`; its choices are {}", self.id, ids.join(", "))
        })
    }

    /// Refuses a choice for an option that is not among `options`. The error is a whole sentence.
    pub fn check_offered(options: &[Self], chosen: &Chosen) -> Result<(), String> {
        let ids: Vec<_> = options.iter().map(|option| option.id.as_str()).collect();
        let Some(unknown) = chosen.keys().find(|id| !ids.contains(&id.as_str())) else { return Ok(()) };
        let listing =
            if ids.is_empty() { "it has none".into() } else { format!("it has {}", ids.join(", ")) };
        Err(format!(
            "this level has no option `{unknown}`; {}",
            did_you_mean(unknown, ids).unwrap_or(listing)
        ))
    }
}

impl OptionChoice {
    fn parse(entry: &Value) -> Result<Self, String> {
        let value = entry.field("id").unwrap_or(entry);
        let id = match value {
            Value::Boolean(flag) => Some(flag.to_string()),
            other => other.wording().filter(|id| is_id(id)),
        };
        let id = id.ok_or(format!(
            "a choice is a number, a word of up to {MAX_ID_CHARS} characters, or {{ id = \"small\", name = TEXT }}"
        ))?;
        entry.allow_only(&["id", "name"])?;
        Ok(Self { name: entry.name_or(&id)?, id, value: value.clone() })
    }
}

fn is_id(id: &str) -> bool {
    (1..=MAX_ID_CHARS).contains(&id.chars().count())
}
