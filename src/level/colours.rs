//! The colours that a level gives its board and its kinds. Where it gives none, the theme decides.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Keys, Value};
use crate::model::MAX_KINDS;

/// Red, green and blue.
pub type Rgb = [u8; 3];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Colours {
    /// The two colours of a chequered board. The top left square has the first.
    pub squares: Option<[Rgb; 2]>,
    /// The colour of a tile's body, or of its text where it has no body.
    pub kinds: BTreeMap<u8, Rgb>,
}

impl Colours {
    /// Reads the keys `square_colours` and `kind_colours`.
    pub fn read(keys: &mut Keys) -> Self {
        let squares = keys.parse("square_colours", |value| match value {
            Value::List(pair) if pair.len() == 2 => Ok([rgb(&pair[0])?, rgb(&pair[1])?]),
            Value::List(one) if one.len() == 1 => Ok([rgb(&one[0])?; 2]),
            Value::List(_) => Err("it is one colour, or a list of one or two".into()),
            one => Ok([rgb(one)?; 2]),
        });
        Self { squares, kinds: keys.parse("kind_colours", by_kind).unwrap_or_default() }
    }
}

fn by_kind(value: &Value) -> Result<BTreeMap<u8, Rgb>, String> {
    let mut colours = BTreeMap::new();
    for (kind, colour) in value.numbered().ok_or("it is a table by kind, as in `{ [1] = \"#ff8800\" }`")? {
        if !(1..=MAX_KINDS.into()).contains(&kind) {
            return Err(format!("there is no kind {kind}; kinds go from 1 to the limit of {MAX_KINDS}"));
        }
        colours.insert(kind as u8, rgb(colour)?);
    }
    Ok(colours)
}

pub(super) fn rgb(value: &Value) -> Result<Rgb, String> {
    if let Value::String(text) = value
        && let Some(digits) = text.strip_prefix('#')
        && digits.len() == 6
        && digits.chars().all(|digit| digit.is_ascii_hexdigit())
        && let Ok(number) = u32::from_str_radix(digits, 16)
    {
        let [_, red, green, blue] = number.to_be_bytes();
        return Ok([red, green, blue]);
    }
    Err(format!("a colour is written as \"#rrggbb\", not {}", value.describe()))
}
