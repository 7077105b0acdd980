//! What the players of a game are called on the screen.

use serde::{Deserialize, Serialize};

use super::{Keys, Value};
use crate::model::{Player, Side};
use crate::text::{Language, Text};

const MAX_NAME_CHARS: usize = 20;

/// Black and White, unless a level names its sides. Commands and JSON always say `black` and `white`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SideNames(Option<Vec<Text>>);

impl SideNames {
    /// Reads the key `sides`.
    pub fn read(keys: &mut Keys) -> Self {
        Self(keys.parse("sides", |value| match value {
            Value::List(pair) if pair.len() == 2 => pair.iter().map(name).collect(),
            _ => Err("it is a list of two names, as in `{ \"South\", \"North\" }`".into()),
        }))
    }

    /// Whether the level gives them names of its own.
    pub fn are_named(&self) -> bool {
        self.0.is_some()
    }

    pub fn of(&self, player: Player, language: Language) -> String {
        match self.0.as_ref().and_then(|names| names.get(player.index())) {
            Some(name) => name.get(language).to_owned(),
            None if player <= Player::SECOND => language.say(&format!("side.{}", Side::of(player).name())),
            None => language.fill("hud.player", &[&player.number()]),
        }
    }

    /// The message `key`, with the player's name filled in.
    pub fn fill(&self, key: &str, player: Player, language: Language) -> String {
        language.fill(key, &[&self.of(player, language)])
    }
}

fn name(value: &Value) -> Result<Text, String> {
    let text = value.text().ok_or_else(|| format!("a name is a text, not {}", value.describe()))?;
    if text.0.values().any(|wording| wording.chars().count() > MAX_NAME_CHARS) {
        return Err(format!("a name is past the limit of {MAX_NAME_CHARS} characters"));
    }
    Ok(text)
}
