//! What leaves the machine with a game or a pack. Every replay, link, page, zip and code asks here.
//!
//! A file goes along only if it is needed, and then with only what is drawn or heard.

mod game;
mod pack;
mod theme;

pub use self::game::{depends_on_play, may_need_more, of_game};
pub use self::pack::of_pack;
pub use self::theme::of_theme;

/// The files of something that is shared, for its sender to see.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Contents {
    /// Each with its size in bytes.
    pub sent: Vec<(String, usize)>,
    pub left_out: Vec<String>,
}
