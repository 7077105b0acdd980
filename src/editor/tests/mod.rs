mod comments;
mod drafts;
mod files;
mod fuzz;
mod lessons;
mod painting;
mod ratings;
mod shapes;
mod text_edits;

use super::{Document, Drawing};
use crate::content::Script;
use crate::level::Value;

fn document(source: &str) -> Document {
    Document::copy_of(Script::inline("level", source)).unwrap()
}

/// From rows with `/` between them.
fn drawing(rows: &str) -> Drawing {
    Drawing::read(&Value::String(rows.replace('/', "\n"))).unwrap()
}

fn number(number: i64) -> Option<Value> {
    Some(Value::Integer(number))
}
