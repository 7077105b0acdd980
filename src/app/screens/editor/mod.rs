//! The level editor's screens. What they edit is in `crate::editor`.

mod command;
mod easel;
mod form;
mod home;
mod layer_bar;
mod layout;
mod learning;
mod own_pictures;
mod pack;
mod pane;
mod pickers;
mod questions;
mod rooms;
mod share;
mod status;
mod studio;
#[cfg(test)]
mod tests;
mod toolbar;
mod words;
mod words_preview;
#[cfg(test)]
mod words_tests;
mod workbench;

pub use self::home::EditorHome;
pub use self::pack::PackScreen;
pub use self::share::ShareWork;
pub use self::studio::Studio;
pub use self::workbench::Workbench;
