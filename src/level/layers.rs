//! The entries of the level key `layers`, and where each of them lies.

use super::{Value, layout, places};
use crate::model::{Layer, Spot};

pub const MAX_LAYERS: usize = 32;

pub struct LayerEntry {
    /// Its layout.
    pub text: String,
    shift: Spot,
    height: Option<u8>,
}

impl LayerEntry {
    pub fn parse_all(value: &Value) -> Result<Vec<Self>, String> {
        value.each_record("layer", MAX_LAYERS, Self::parse)
    }

    fn parse(entry: &Value) -> Result<Self, String> {
        entry.allow_only(&["layout", "shift", "height"])?;
        let text = layout::text_of(entry.field("layout").unwrap_or(entry))
            .ok_or("it is a layout, or a table with one, as in `{ layout = …, shift = { 0.5, 0 } }`")?;
        let shift = entry.field("shift").map(places::spot).transpose();
        let shift = shift.map_err(|cause| format!("for `shift`, {cause}"))?.unwrap_or_default();
        Ok(Self { text, shift, height: entry.field("height").map(places::height).transpose()? })
    }
}

/// Each layer is centred on the first, and lies one higher than the one before it, unless it says otherwise.
/// `sizes` are their rows and columns.
pub fn stack(entries: &[LayerEntry], sizes: &[(u8, u8)]) -> Vec<Layer> {
    let mut layers = Vec::<Layer>::new();
    for (entry, &(rows, cols)) in entries.iter().zip(sizes) {
        let centred = |first: u8, own: u8| Spot::CELL + (i16::from(first) - i16::from(own)) * Spot::CELL / 2;
        let first = Spot {
            down: centred(sizes[0].0, rows) + entry.shift.down,
            across: centred(sizes[0].1, cols) + entry.shift.across,
            height: entry.height.or(layers.last().map(|below| below.first.height + 1)).unwrap_or(0),
        };
        layers.push(Layer { rows, first });
    }
    layers
}
