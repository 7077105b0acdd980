//! What the player does with keyboard, mouse or finger, in terms that no platform owns.

use serde::{Deserialize, Serialize};

use crate::model::Cell;
use crate::scene::Point;

/// Points are in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Input {
    Move(Point),
    Press(MouseButton, Point),
    /// A finger has landed. It acts as the left button from here on.
    Touch(Point),
    Release(MouseButton, Point),
    /// Positive is away from the player.
    Wheel(f32),
    /// Two fingers moved. The point between them moved by `shift` and is now at `center`, and the
    /// distance between them was multiplied by `scale`.
    Pinch {
        center: Point,
        shift: Point,
        scale: f32,
    },
    /// Nothing is pointed at any more: a finger has lifted, a second finger has landed, or the mouse has
    /// left. A press that is still held is given up, and is no click.
    PointerGone,
    Key(KeyCode),
    ShiftTab,
    /// An arrow, Home or End with Shift, while a text field has the focus.
    ShiftKey(KeyCode),
    /// A lower-case letter with Ctrl, or on a Mac, with Command.
    Command(char),
    /// A character, in the player's own keyboard layout.
    Typed(char),
    /// An input method has a new version of the text that it is composing. The characters that are
    /// typed next replace its last version.
    Composing,
    /// What it has composed stays as it is.
    Composed,
    FocusLost,
    /// The Back button of a browser or a phone.
    Back,
    /// A screen reader has moved to this widget.
    Focus(WidgetKey),
    /// It has pressed this widget.
    Activate(WidgetKey),
    /// It has moved to this cell of the board.
    FocusCell(Cell),
    /// It has pressed this cell.
    ActivateCell(Cell),
}

/// Names a widget to the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WidgetKey(pub u32);

/// A key that types no character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum KeyCode {
    Backspace,
    Delete,
    Down,
    End,
    Enter,
    Escape,
    F1,
    F11,
    Home,
    Left,
    PageDown,
    PageUp,
    Right,
    Space,
    Tab,
    Up,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum MouseButton {
    Left,
    Middle,
    Right,
}
