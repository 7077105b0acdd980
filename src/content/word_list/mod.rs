//! Word lists as people have them: typed, copied from a spreadsheet, or exported from Anki or Quizlet.
//!
//! A list is first read as a table, with one separator for all its lines. Two of its columns then give
//! the pairs. A line that gives none has a fault, so nothing is dropped or misread in silence.

mod columns;
mod markup;
mod preamble;
mod reading;
mod rows;
mod separator;
mod splitting;
mod table;
#[cfg(test)]
mod tests;

pub use self::reading::{WordList, joined};
pub use self::rows::Fault;
pub use self::separator::Separator;
pub use self::splitting::Unclear;
pub use self::table::{Choices, Line, Pair, typed};

/// How much of a text [`is_word_list`] looks at.
const GLANCE_BYTES: usize = 8 * 1024;

/// Whether most of the first lines hold two sides or more. Much else does too, so ask this last.
pub fn is_word_list(text: &str) -> bool {
    match WordList::read(&text[..text.floor_char_boundary(GLANCE_BYTES)], Choices::default()) {
        Ok(list) => list.pairs().count() > list.faults().count().max(1),
        Err(Unclear::Either(..)) => text.trim().contains('\n'),
        Err(_) => false,
    }
}
