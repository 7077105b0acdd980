//! Immediate-mode widgets. A screen is run once for each input and once more to be drawn, so every
//! input meets the screen that the one before it left.
//!
//! Screens must fit anything from a phone to a large monitor. They ask [`Ui::is_narrow`] and
//! [`Ui::is_short`], and put whatever may not fit in [`Ui::scroll`] or on the pages of [`Ui::pager`].
//!
//! A screen reader is told of every widget and of all text. A picture that means something needs `Canvas::describe`.

mod button;
mod caret;
mod control;
mod field;
mod form;
mod frame;
mod labels;
mod link_panel;
mod memory;
mod pager;
mod pass;
mod question;
mod scroll;
mod sketch;
mod touch;

pub use self::button::{Button, Tone};
pub use self::control::{Control, Role};
pub use self::field::LineMarks;
pub use self::form::{ROW_GAP, ROW_HEIGHT, next_row, rows_height};
pub use self::frame::Page;
pub use self::link_panel::{LinkPanel, Passing};
pub use self::memory::Memory;
pub use self::pager::{PAGER_HEIGHT, Pager};
pub use self::pass::{Pass, Response, Ui};
#[cfg(any(test, target_family = "wasm"))]
pub use self::sketch::{Announcements, Part};
pub use self::sketch::{BoardInWords, CellInWords};
