//! The level editor, without its screens.
//!
//! The Lua text is the document. Every edit replaces a few characters of it, and what the editor shows
//! is read back from the result. So a hand-written file keeps whatever was not edited.

pub mod binning;
mod change;
pub mod checking;
pub mod coding;
mod document;
pub mod drafts;
mod drawing;
mod flaws;
mod game_kind;
mod history;
mod lattice;
mod layering;
mod layout_text;
mod lua_text;
mod mock_up;
pub mod modifiers;
pub mod outside;
mod own_pack;
pub mod pack_files;
mod palette;
pub mod photos;
pub mod properties;
pub mod publishing;
mod rating;
pub mod readiness;
mod reading;
pub mod room;
mod room_pack;
pub mod saving;
pub mod sharing;
mod source;
mod starts;
mod stroke;
#[cfg(test)]
mod tests;
pub mod tryout;
mod whereabouts;
pub mod word_list;
pub mod wordings;

pub use self::document::{Document, Refused};
pub use self::drawing::{ABSENT, Drawing, EMPTY};
pub use self::flaws::{Flaw, flaws};
pub use self::game_kind::GameKind;
pub use self::mock_up::MockUp;
pub use self::own_pack::{OwnPack, file_stem};
pub use self::palette::{Brush, Palette};
pub use self::rating::{PairsRating, Rating, RatingTask};
pub use self::room_pack::RoomPack;
pub use self::starts::Start;
pub use self::stroke::{Mirror, Stroke, Tool};
