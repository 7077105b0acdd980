//! What the parts of the screen ask it to do.

use crate::editor::photos::Edit;

pub enum Order {
    Edit(Edit),
    /// The crop that is being changed has come to rest.
    SaveCrop,
    Undo,
    Redo,
    /// Asks for files.
    Add,
    /// Gives up the photos that are still on their way.
    Stop,
    /// Opens the photo with this id.
    Crop(u64),
    Close,
    Leave(WayOut),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WayOut {
    Back,
    Play,
    NewLevel,
}
