//! Reads the buttons that a script declares.

use super::{Keys, Value};
use crate::model::{Aim, Button, Mark, MediaFiles};

const MAX_BUTTONS: usize = 12;
const MAX_USES: i64 = 1_000_000;

impl Button {
    /// Reads the level key `buttons`.
    pub fn read_all(keys: &mut Keys) -> Vec<Self> {
        let media = keys.context.media.clone();
        let buttons = keys.parse("buttons", |value| {
            let buttons = value.each_record("button", MAX_BUTTONS, |entry| Self::parse(entry, &media))?;
            for (index, button) in buttons.iter().enumerate() {
                if buttons[..index].iter().any(|earlier| earlier.id == button.id) {
                    return Err(format!("two buttons have the id `{}`", button.id));
                }
            }
            Ok(buttons)
        });
        buttons.unwrap_or_default()
    }

    fn parse(entry: &Value, media: &MediaFiles) -> Result<Self, String> {
        entry.allow_only(&["id", "name", "icon", "uses", "aim"])?;
        let Some(Value::String(id)) = entry.field("id") else {
            return Err("it needs an `id`, as in `id = \"zap\"`".into());
        };
        let uses = |uses: &Value| {
            let count = uses.integer().filter(|count| (0..=MAX_USES).contains(count));
            count.map(|count| count as u32).ok_or(format!("`uses` is a whole number from 0 to {MAX_USES}"))
        };
        let aim = |aim: &Value| match aim.wording().as_deref() {
            Some("tile") => Ok(Aim::Tile),
            Some("cell") => Ok(Aim::Cell),
            _ => Err(format!("`aim` is \"tile\" or \"cell\", not {}", aim.describe())),
        };
        Ok(Self {
            id: id.parse()?,
            name: entry.name_or(id)?,
            icon: entry.field("icon").map(|icon| Mark::read(icon, media)).transpose()?,
            uses: entry.field("uses").map(uses).transpose()?,
            aim: entry.field("aim").map(aim).transpose()?,
        })
    }
}
