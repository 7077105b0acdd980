//! Says what a file or a pasted text is, by its contents. Every way of opening one asks here, so all of them
//! give the same answer about a wrong one.

mod binary;
mod incoming;
mod kind;
#[cfg(test)]
mod tests;
mod textual;

pub use self::incoming::{Incoming, require};
pub use self::kind::{Expected, FileKind};
pub use self::textual::is_named_as_record;
