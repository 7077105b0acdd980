//! The level key `choices`, which says how the choices of moves are shown.

use serde::{Deserialize, Serialize};

use super::{Keys, Value};
use crate::model::{Face, MAX_PLAYERS, MediaFiles, MoveChoice, Player};
use crate::text::{Language, Text};

const MAX_ENTRIES: usize = 100;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct MoveChoices(Vec<Entry>);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Entry {
    id: MoveChoice,
    name: Text,
    /// None, one for all, or one for each player.
    faces: Vec<Face>,
}

impl MoveChoices {
    pub fn read(keys: &mut Keys) -> Self {
        let media = keys.context.media.clone();
        let entries = keys.parse("choices", |value| {
            let entries = value.each_record("choice", MAX_ENTRIES, |entry| Entry::parse(entry, &media))?;
            for (index, entry) in entries.iter().enumerate() {
                if entries[..index].iter().any(|earlier| earlier.id.as_str() == entry.id.as_str()) {
                    return Err(format!("two choices have the id `{}`", entry.id));
                }
            }
            Ok(entries)
        });
        Self(entries.unwrap_or_default())
    }

    /// A choice that the level does not name is shown as it is written.
    pub fn name(&self, choice: MoveChoice, language: Language) -> String {
        self.entry(choice).map_or(choice.as_str(), |entry| entry.name.get(language)).to_owned()
    }

    /// As `player` is offered it.
    pub fn face(&self, choice: MoveChoice, player: Player) -> Option<&Face> {
        let faces = &self.entry(choice)?.faces;
        faces.get(player.index()).or(faces.first())
    }

    fn entry(&self, choice: MoveChoice) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.id.as_str() == choice.as_str())
    }
}

impl Entry {
    fn parse(entry: &Value, media: &MediaFiles) -> Result<Self, String> {
        entry.allow_only(&["id", "name", "face"])?;
        let id = match entry.field("id").ok_or("it needs an `id`, as in `{ id = \"queen\", name = TEXT }`")? {
            Value::String(word) => MoveChoice::word(word),
            other => other.integer().map(MoveChoice::from),
        };
        let id = id.ok_or(MoveChoice::SHAPE)?;
        let faces = match entry.field("face") {
            None => &[],
            Some(Value::List(faces)) if (1..=MAX_PLAYERS).contains(&faces.len()) => faces.as_slice(),
            Some(one) => std::slice::from_ref(one),
        };
        let faces = faces.iter().map(|face| Face::read(face, media)).collect::<Result<_, _>>()?;
        Ok(Self { id, name: entry.name_or(id.as_str())?, faces })
    }
}
