//! How the players of a game are shown: each has a name, and may have a colour and a face.

use serde::{Deserialize, Serialize};

use super::colours::{Rgb, rgb};
use super::{Api, Keys, Value};
use crate::model::{Face, MAX_PLAYERS, MediaFiles, Player, Side};
use crate::text::{Language, Text};

const MAX_NAME_CHARS: usize = 20;
const FIELDS: [&str; 3] = ["name", "colour", "face"];
/// Red, blue, green, yellow, purple and brown.
const USUAL_COLOURS: [Rgb; MAX_PLAYERS] = [
    [0xe5, 0x48, 0x4d],
    [0x3b, 0x82, 0xe6],
    [0x3a, 0xa8, 0x5b],
    [0xf2, 0xc0, 0x2e],
    [0x9b, 0x5c, 0xd6],
    [0x8d, 0x5a, 0x3b],
];

/// Two players are Black and White, and more are numbered, unless a level names its sides.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SideNames {
    /// By player. It is empty if the level has no `sides`.
    given: Vec<Given>,
    /// Whether they are numbered and have colours by default, as they do if more than two may play or they hold cards.
    are_numbered: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Given {
    name: Option<Text>,
    colour: Option<Rgb>,
    face: Option<Face>,
}

impl SideNames {
    /// Reads the key `sides` for a game of `players`.
    pub fn read(keys: &mut Keys, players: u8, are_numbered: bool) -> Self {
        let (api, media) = (keys.context.api, keys.context.media.clone());
        let has_records =
            matches!(keys.peek("sides"), Some(Value::List(sides)) if sides.iter().any(Given::is_record));
        let parse = |value: &Value| match value {
            Value::List(sides) if api < Api::V3 && sides.len() == 2 => {
                sides.iter().map(|side| Given::parse(side, &media)).collect()
            }
            _ if api < Api::V3 => Err("it is a list of two names, as in `{ \"South\", \"North\" }`".into()),
            Value::List(sides) if sides.len() >= players.into() => {
                value.each_record("side", MAX_PLAYERS, |side| Given::parse(side, &media))
            }
            _ => Err(format!("it is a list with a name or a table for each of the {players} players")),
        };
        let given =
            keys.since(if has_records { Api::V3 } else { Api::V2 }, |keys| keys.parse("sides", parse));
        Self { given: given.unwrap_or_default(), are_numbered }
    }

    /// For a level that cannot be asked: Player 1, Player 2 and so on.
    pub fn numbered() -> Self {
        Self { given: Vec::new(), are_numbered: true }
    }

    /// Whether they are called anything but Black and White.
    pub fn are_named(&self) -> bool {
        self.are_numbered || self.given.iter().any(|side| side.name.is_some())
    }

    pub fn of(&self, player: Player, language: Language) -> String {
        match self.given.get(player.index()).and_then(|side| side.name.as_ref()) {
            Some(name) => name.get(language).to_owned(),
            None if player <= Player::SECOND && !self.are_named() && self.colour(player).is_none() => {
                language.say(&format!("side.{}", Side::of(player).name()))
            }
            None => language.fill("hud.player", &[&player.number()]),
        }
    }

    /// `None` for the black and white of a game for two.
    pub fn colour(&self, player: Player) -> Option<Rgb> {
        let usual = self.are_numbered.then_some(USUAL_COLOURS[player.index()]);
        self.given.get(player.index()).and_then(|side| side.colour).or(usual)
    }

    /// What stands for `player` beside the board, where `piece` is the face of the kind with that number.
    /// A side that was given only a colour is shown by that.
    pub fn face(&self, player: Player, piece: Option<&Face>) -> Option<Face> {
        match self.given.get(player.index()) {
            Some(side) if side.face.is_some() || side.colour.is_some() => side.face.clone(),
            _ => piece.cloned(),
        }
    }

    /// As "Red wins" or "Red and Blue win". `None` if there are no `winners`.
    pub fn victory(&self, winners: impl IntoIterator<Item = Player>, language: Language) -> Option<String> {
        let mut names: Vec<_> = winners.into_iter().map(|player| self.of(player, language)).collect();
        let last = names.pop()?;
        if names.is_empty() {
            return Some(language.fill("result.side_wins", &[&last]));
        }
        let all = [names.join(&language.say("seating.comma")), language.say("seating.and"), last].concat();
        Some(language.fill("seating.winners", &[&all]))
    }

    /// The message `key`, with the player's name filled in.
    pub fn fill(&self, key: &str, player: Player, language: Language) -> String {
        language.fill(key, &[&self.of(player, language)])
    }
}

impl Given {
    /// A name is a table too, if it is in several languages.
    fn is_record(value: &Value) -> bool {
        FIELDS.iter().any(|field| value.field(field).is_some())
    }

    fn parse(value: &Value, media: &MediaFiles) -> Result<Self, String> {
        if !Self::is_record(value) {
            return Ok(Self { name: Some(name(value)?), colour: None, face: None });
        }
        value.allow_only(&FIELDS)?;
        Ok(Self {
            name: value.field("name").map(name).transpose()?,
            colour: value.field("colour").map(rgb).transpose()?,
            face: value.field("face").map(|face| Face::read(face, media)).transpose()?,
        })
    }
}

fn name(value: &Value) -> Result<Text, String> {
    let text = value.text().ok_or_else(|| format!("a name is a text, not {}", value.describe()))?;
    if text.0.values().any(|wording| wording.chars().count() > MAX_NAME_CHARS) {
        return Err(format!("a name is past the limit of {MAX_NAME_CHARS} characters"));
    }
    Ok(text)
}
