//! Writes a drawing back as the value of `layout`.

use super::drawing::{Drawing, text_of};
use super::lua_text::{block, quoted};
use crate::level::Value;

/// The Lua `written`, whose value is `layout`, with only the symbols changed that differ in `new`.
/// `None` if the size has changed, or if the columns would no longer line up.
pub fn retouched(written: &str, layout: &Value, new: &Drawing) -> Option<String> {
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
    for row in drawing.rows() {
        let symbols: Vec<_> = row.iter().map(|symbol| format!("{symbol:>width$}")).collect();
        lines.push(symbols.join(" "));
    }
    if !as_list {
        return block(&lines, indent);
    }
    let rows: String = lines.iter().map(|line| format!("{indent}  {},\n", quoted(line))).collect();
    format!("{{\n{rows}{indent}}}")
}
