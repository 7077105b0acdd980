//! What a whole game draws on its board, apart from the cells and the pieces.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::colours::{Rgb, rgb};
use super::{Keys, Value};
use crate::model::{Board, Media, Topology};
use crate::problem::did_you_mean;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Decor {
    /// Takes the place of the look's own board. The topology says where the cells lie on it.
    pub picture: Option<Media>,
    /// What a tile shows to those who may not see it.
    pub back: Option<Media>,
    /// A thick line is drawn after each so many rows and columns.
    pub blocks: Option<(u8, u8)>,
    pub region_colours: BTreeMap<String, Rgb>,
}

impl Decor {
    /// Reads the keys `board_picture`, `back_picture`, `blocks` and `region_colours`.
    pub fn read(keys: &mut Keys, topology: &Topology) -> Self {
        let media = keys.context.media.clone();
        let read_picture = |value: &Value| match value {
            Value::String(path) => media.picture(path),
            other => Err(format!("it is the path of a picture, not {}", other.describe())),
        };
        let (picture, back) =
            (keys.parse("board_picture", read_picture), keys.parse("back_picture", read_picture));
        let side =
            |value: &Value| u8::try_from(value.integer()?).ok().filter(|n| (1..=Board::MAX_SIDE).contains(n));
        let blocks =
            keys.read("blocks", "the rows and columns of a block, as in `{ 3, 3 }`", |value| match value {
                Value::List(pair) if pair.len() == 2 => side(&pair[0]).zip(side(&pair[1])),
                _ => None,
            });
        // A board that could not be read has lost its regions, and that has been reported.
        let known = keys.is_faultless().then_some(topology);
        let region_colours =
            keys.parse("region_colours", |value| by_region(value, known)).unwrap_or_default();
        Self { picture, back, blocks, region_colours }
    }
}

fn by_region(value: &Value, topology: Option<&Topology>) -> Result<BTreeMap<String, Rgb>, String> {
    let Value::Record(colours) = value else {
        return Err("it is a table by region, as in `{ top = \"#ff8800\" }`".into());
    };
    if let Some(topology) = topology
        && let Some(name) = colours.keys().find(|name| topology.region(name.as_bytes()).is_none())
    {
        let help = did_you_mean(name, topology.regions().map(|(name, _)| name));
        return Err(format!(
            "there is no region `{name}`{}",
            help.map(|help| format!("; {help}")).unwrap_or_default()
        ));
    }
    colours.iter().map(|(name, colour)| Ok((name.clone(), rgb(colour)?))).collect()
}
