//! The level keys `kind_names` and `picture_names`, which tell a screen reader what to call things.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Keys, Value};
use crate::model::{MAX_KINDS, MediaFiles};
use crate::text::Text;

const MAX_PICTURES: usize = 500;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Names {
    pub kinds: BTreeMap<u8, Text>,
    /// By path. One with an empty name is only there to look nice.
    pub pictures: BTreeMap<String, Text>,
}

impl Names {
    pub fn read(keys: &mut Keys) -> Self {
        let media = keys.context.media.clone();
        Self {
            kinds: keys.parse("kind_names", by_kind).unwrap_or_default(),
            pictures: keys.parse("picture_names", |value| by_path(value, &media)).unwrap_or_default(),
        }
    }
}

fn by_kind(value: &Value) -> Result<BTreeMap<u8, Text>, String> {
    let mut names = BTreeMap::new();
    for (kind, name) in value.numbered().ok_or("it is a table by kind, as in `{ [1] = \"Pawn\" }`")? {
        if !(1..=MAX_KINDS.into()).contains(&kind) {
            return Err(format!("there is no kind {kind}; kinds go from 1 to the limit of {MAX_KINDS}"));
        }
        names.insert(kind as u8, name.name().map_err(|cause| format!("the name of kind {kind} {cause}"))?);
    }
    Ok(names)
}

fn by_path(value: &Value, media: &MediaFiles) -> Result<BTreeMap<String, Text>, String> {
    let entry = |(path, name): (&String, &Value)| {
        let name = name.name().map_err(|cause| format!("the name of `{path}` {cause}"))?;
        Ok((media.picture(path)?.path.to_string(), name))
    };
    match value {
        Value::Record(names) if names.len() > MAX_PICTURES => {
            Err(format!("it is past the limit of {MAX_PICTURES} entries"))
        }
        Value::Record(names) => names.iter().map(entry).collect(),
        Value::List(none) if none.is_empty() => Ok(BTreeMap::new()),
        _ => Err("it is a table by path, as in `{ [\"art/goal.svg\"] = \"Goal\" }`".into()),
    }
}
