//! What the parts of the editing screen ask it to do.

use crate::content::Script;
use crate::editor::Drawing;
use crate::level::Value;

pub enum Command {
    Draw(Drawing),
    Set(Vec<(&'static str, Option<Value>)>),
    /// A key, and what is now in its field.
    TypeText(&'static str, String),
    /// A key, its value, and the field's text if that says more.
    TypeValue(&'static str, Option<Value>, Option<String>),
    /// A field, and text in it that is not in the level yet.
    TypeUnfinished(&'static str, String),
    ToggleModifier(Script),
    SetWords(Vec<[String; 2]>),
    PickKind(u8),
    /// Counted from 0.
    ShowLayer(usize),
    AddLayer,
    RemoveLayer,
    Undo,
    Redo,
    Play,
    /// Shows or hides the code, or opens it in the player's own editor.
    Code,
    Share,
    /// Opens the level's theme of photos, or a new one.
    Pictures,
    /// Saves the level, and has the computer learn its game.
    Learn,
    /// Asks first if the file has changed on disk.
    Save(AfterSaving),
    Overwrite(AfterSaving),
    Reload,
    /// Asks first if any work could be lost.
    Leave,
    LeaveWithDraft,
    Discard,
    Open(Dialog),
    Close,
}

impl Command {
    /// Whether it goes by the board and the keys, which are out of date while typed code has yet to run.
    pub fn needs_the_level(&self) -> bool {
        use Command::*;
        !matches!(
            self,
            Undo | Redo | Code | Save(_) | Overwrite(_) | Reload | Leave | LeaveWithDraft | Discard | Close
        )
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AfterSaving {
    Stay,
    Leave,
    Learn,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialog {
    Settings,
    Kind,
    TileSet,
    Modifiers,
    Words,
    Learning,
    Unsaved,
    ChangedOnDisk(AfterSaving),
}
