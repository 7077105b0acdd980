//! The room itself: who is connected, what each may ask for, and what they are told.

mod fields;
mod games;
mod keeping;
mod letters;
mod requests;

pub use self::fields::Hosted;
pub use self::keeping::Output;
