//! What the two sides of a game are called on the screen.

use super::{Keys, Side, Value};
use crate::text::{Language, Text};

const MAX_NAME_CHARS: usize = 20;

/// Black and White, unless a level names its sides. Commands and JSON always say `black` and `white`.
#[derive(Clone, Debug, Default)]
pub struct SideNames(Option<[Text; 2]>);

impl SideNames {
    /// Reads the key `sides`.
    pub fn read(keys: &mut Keys) -> Self {
        Self(keys.parse("sides", |value| match value {
            Value::List(pair) if pair.len() == 2 => Ok([name(&pair[0])?, name(&pair[1])?]),
            _ => Err("it is a list of two names, as in `{ \"South\", \"North\" }`".into()),
        }))
    }

    /// Whether the level gives them names of its own.
    pub fn are_named(&self) -> bool {
        self.0.is_some()
    }

    pub fn of(&self, side: Side, language: Language) -> String {
        match &self.0 {
            Some(names) => names[side as usize].get(language).to_owned(),
            None => language.say(&format!("side.{}", side.name())),
        }
    }

    /// The message `key`, with the side's name filled in.
    pub fn fill(&self, key: &str, side: Side, language: Language) -> String {
        language.fill(key, &[&self.of(side, language)])
    }
}

fn name(value: &Value) -> Result<Text, String> {
    let text = value.text().ok_or_else(|| format!("a name is a text, not {}", value.describe()))?;
    if text.0.values().any(|wording| wording.chars().count() > MAX_NAME_CHARS) {
        return Err(format!("a name is past the limit of {MAX_NAME_CHARS} characters"));
    }
    Ok(text)
}
