//! The list of pairs in a vocabulary level, which is a level that calls the `lesson` module.

use super::document::{Document, Refused};
use super::lua_text::block;
use super::reading::value_of;

pub const MODULE: &str = "lesson";
/// The name under which a draft holds a list that is being typed.
pub const FIELD: &str = "words";
/// The most that a tile can show.
const MAX_SIDE_CHARS: usize = 60;
/// What may stand between the two sides. The first of these that a line has is taken.
const SEPARATORS: [&str; 12] = ["\t", "=", "＝", " - ", " – ", ";", "；", ",", "，", ":", "：", " "];

/// The first line that is no pair, counted from 1.
#[derive(Debug, PartialEq, Eq)]
pub enum BadLine {
    /// It does not have exactly two sides.
    NoPair(usize),
    TooLong(usize),
}

pub fn is_lesson(document: &Document) -> bool {
    document.script().modules.contains_key(MODULE) && document.reading.source.companion().is_some()
}

/// The level's list, with a line for each pair.
pub fn of(document: &Document) -> String {
    let list = document.reading.source.companion().and_then(value_of).and_then(|list| list.wording());
    let lines: Vec<_> = list.iter().flat_map(|list| list.trim().lines()).map(as_typed).collect();
    lines.join("\n")
}

/// A line of the level as [`parse`] reads it. If its second side has an equals sign, a tab must separate the two.
fn as_typed(line: &str) -> String {
    match line.split_once('=') {
        Some((one, other)) if other.contains('=') => format!("{}\t{}", one.trim(), other.trim()),
        _ => line.trim().to_owned(),
    }
}

/// Reads a list as people type it, or as they copy it out of a spreadsheet. Blank lines are skipped.
pub fn parse(text: &str) -> Result<Vec<[String; 2]>, BadLine> {
    let mut pairs = Vec::new();
    for (number, line) in (1..).zip(text.replace(['\u{3000}', '\u{a0}', '\u{feff}'], " ").lines()) {
        if line.trim().is_empty() {
            continue;
        }
        let pair = split(line.trim()).ok_or(BadLine::NoPair(number))?;
        if pair.iter().any(|side| side.chars().count() > MAX_SIDE_CHARS) {
            return Err(BadLine::TooLong(number));
        }
        pairs.push(pair);
    }
    Ok(pairs)
}

fn split(line: &str) -> Option<[String; 2]> {
    let separator = SEPARATORS.into_iter().find(|separator| line.contains(separator))?;
    let sides: Vec<_> = line.split(separator).map(str::trim).filter(|side| !side.is_empty()).collect();
    match sides[..] {
        // The module splits a line at its first equals sign.
        [one, other] if !one.contains(['=', '＝']) => Some([one.into(), other.into()]),
        _ => None,
    }
}

pub fn set(document: &mut Document, pairs: &[[String; 2]]) -> Result<(), Refused> {
    if parse(&of(document)).is_ok_and(|old| old == pairs) {
        document.finish(FIELD, None);
        return Ok(());
    }
    let lines: Vec<_> = pairs.iter().map(|[one, other]| format!("{one} = {other}")).collect();
    let text = document.reading.source.with_companion(&block(&lines, "")).ok_or(Refused)?;
    document.finish(FIELD, Some(document.read_text(text)));
    Ok(())
}
