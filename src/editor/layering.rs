//! A level whose board has layers, of which one is painted at a time.

use super::document::{Document, Refused};
use super::drawing::Drawing;
use super::layout_text;
use super::reading::{LAYERS, LAYOUT, value_of};
use crate::level::layers::MAX_LAYERS;

impl Document {
    pub fn has_layers(&self) -> bool {
        !self.reading.layers.is_empty()
    }

    /// A board without layers counts as one.
    pub fn layer_count(&self) -> usize {
        self.reading.drawings.len()
    }

    /// The one that is being painted, counted from 0 at the table.
    pub fn layer(&self) -> usize {
        self.layer.min(self.layer_count() - 1)
    }

    pub fn show_layer(&mut self, layer: usize) {
        self.layer = layer;
    }

    pub fn is_blank(&self) -> bool {
        self.reading.drawings.iter().all(Drawing::is_blank)
    }

    pub fn can_add_layer(&self) -> bool {
        self.has_layers() && self.layer_count() < MAX_LAYERS
    }

    /// Puts a blank layer on top, and shows it. It is one cell smaller each way, so its tiles lie across those below.
    pub fn add_layer(&mut self) -> Result<(), Refused> {
        let (source, top) = (&self.reading.source, self.layer_count() - 1);
        let (_, indent) = source.written_item(LAYERS, top, LAYOUT).ok_or(Refused)?;
        let below = &self.reading.drawings[top];
        let (rows, cols) = below.size();
        let lua = layout_text::afresh(&below.cleared(rows - 1, cols - 1), false, indent);
        let text = source.with_new_item(LAYERS, &lua).filter(|_| self.can_add_layer()).ok_or(Refused)?;
        self.commit(self.read_text(text), None);
        self.layer = top + 1;
        Ok(())
    }

    /// Takes away the one that is shown, unless it is the only one.
    pub fn remove_layer(&mut self) -> Result<(), Refused> {
        let text = self.reading.source.without_item(LAYERS, self.layer()).filter(|_| self.layer_count() > 1);
        self.commit(self.read_text(text.ok_or(Refused)?), None);
        Ok(())
    }

    pub(super) fn text_with_layer(&self, drawing: &Drawing) -> Result<String, Refused> {
        let source = &self.reading.source;
        let (written, indent) = source.written_item(LAYERS, self.layer(), LAYOUT).ok_or(Refused)?;
        let lua = layout_text::rewritten(Some(written).zip(value_of(written).as_ref()), drawing, indent);
        source.with_item(LAYERS, self.layer(), LAYOUT, &lua).ok_or(Refused)
    }
}
