//! The field of a race: a card for each racer, with their place, their name and their board in miniature.

mod card;
mod field;
mod layout;
mod miniature;

pub use self::field::{Field, racer_color};
pub use self::layout::{cut_field, field_width};
