//! Writes a drawing back as the value of `layout`.

use super::drawing::{Drawing, text_of};
use super::lattice::Lattice;
use super::lua_text::{block, quoted};
use super::reading::value_of;
use crate::level::Value;

/// The Lua for `drawing`. `old` is the Lua that it replaces and the value of that, whose form it keeps if it can.
pub fn rewritten(old: Option<(&str, &Value)>, drawing: &Drawing, indent: &str) -> String {
    // A comment or an escape can mislead the retouching, so its result is read back.
    if let Some((written, layout)) = old
        && let Some(lua) = retouched(written, layout, drawing)
        && value_of(&lua)
            .and_then(|value| Drawing::read(&value))
            .is_some_and(|read| read.rows() == drawing.rows())
    {
        return lua;
    }
    afresh(drawing, matches!(old, Some((_, Value::List(_)))), indent)
}

/// The Lua `written`, whose value is `layout`, with only the symbols changed that differ in `new`.
/// `None` if the size has changed, or if the columns would no longer line up.
fn retouched(written: &str, layout: &Value, new: &Drawing) -> Option<String> {
    let old = Drawing::read(layout).filter(|old| old.size() == new.size())?;
    let text = text_of(layout)?;
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let (mut result, mut rest) = (String::new(), written);
    for (line, (old_row, new_row)) in lines.zip(old.rows().iter().zip(new.rows())) {
        let (before, after) = rest.split_once(line)?;
        result += before;
        result += &retouched_row(line, old_row, new_row)?;
        rest = after;
    }
    Some(result + rest)
}

fn retouched_row(line: &str, old: &[String], new: &[String]) -> Option<String> {
    if old == new {
        return Some(line.into());
    }
    let (mut result, mut rest) = (String::new(), line);
    for (old, new) in old.iter().zip(new) {
        if old.chars().count() != new.chars().count() {
            return None;
        }
        let (gap, after) = rest.split_once(old.as_str())?;
        result.extend([gap, new.as_str()]);
        rest = after;
    }
    Some(result)
}

/// In aligned columns: as a list of rows if `as_list`, and otherwise as one long string.
pub fn afresh(drawing: &Drawing, as_list: bool, indent: &str) -> String {
    let width = drawing.cells().map(|(_, symbol)| symbol.chars().count()).max().unwrap_or(1);
    let mut lines = Vec::new();
    // Hexagons are indented to look as they lie.
    let slant = if drawing.lattice() == Lattice::Hexagons { width.div_ceil(2) } else { 0 };
    for (above, row) in drawing.rows().iter().enumerate() {
        let symbols: Vec<_> = row.iter().map(|symbol| format!("{symbol:>width$}")).collect();
        lines.push(" ".repeat(above * slant) + &symbols.join(" "));
    }
    if !as_list {
        return block(&lines, indent);
    }
    let rows: String = lines.iter().map(|line| format!("{indent}  {},\n", quoted(line))).collect();
    format!("{{\n{rows}{indent}}}")
}
