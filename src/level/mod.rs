//! What a level's table says: how its keys are read, its options, and how it looks.

mod api;
mod buttons;
mod colours;
mod decor;
mod faces;
mod keys;
pub mod layers;
pub mod layout;
mod marks;
mod move_choices;
mod notes;
mod options;
pub mod places;
mod player_counts;
mod presentation;
mod rulebook;
mod side_names;
mod traits;
mod value;
pub mod zones;

pub use api::Api;
pub use colours::Colours;
pub use decor::Decor;
pub use faces::Faces;
pub use keys::{KeyContext, KeyError, KeyFault, Keys};
pub use marks::MAX_MARK_CHARS;
pub use move_choices::MoveChoices;
pub use notes::RuleNote;
pub use options::{Chosen, LevelOption};
pub use player_counts::{PLAYERS, PlayerCounts};
pub use presentation::Presentation;
pub use rulebook::Rulebook;
pub use side_names::SideNames;
pub use traits::{Gestures, Look, Ranking, Traits};
pub use value::Value;
