//! A list as its author's choices have it read, with all that the author should be told about that.

use super::rows::Fault;
use super::splitting::Unclear;
use super::table::{Choices, Line, Pair, Table, typed};
use crate::text::Language;

pub struct WordList {
    pub table: Table,
    /// Counted from 0.
    pub columns: [usize; 2],
    pub lines: Vec<Line>,
}

impl WordList {
    pub fn read(text: &str, choices: Choices) -> Result<Self, Unclear> {
        let table = Table::read(text, choices)?;
        let columns = choices.columns.unwrap_or(table.likely_columns);
        Ok(Self { lines: table.lines(columns), table, columns })
    }

    pub fn pairs(&self) -> impl Iterator<Item = &Pair> {
        self.lines.iter().filter_map(|line| line.pair.as_ref().ok())
    }

    /// With the number of each line.
    pub fn faults(&self) -> impl Iterator<Item = (u32, Fault)> {
        self.lines.iter().filter_map(|line| Some((line.number, *line.pair.as_ref().err()?)))
    }

    /// Such as `3 (meaning)`.
    pub fn column_name(&self, column: usize) -> String {
        let label: String = self.table.label(column).chars().take(24).collect();
        if label.is_empty() { (column + 1).to_string() } else { format!("{} ({label})", column + 1) }
    }

    /// A sentence for each thing that was left out, other than a line with a fault.
    pub fn omissions(&self, language: Language) -> Vec<String> {
        let header = self.table.header_line.map(|line| language.fill("word_list.header_note", &[&line]));
        header
            .into_iter()
            .chain(self.table.was_numbered.then(|| language.say("word_list.numbers_note")))
            .collect()
    }

    /// `text` as a level would write it. A line that gives no pair stays as it is.
    fn retyped(&self, text: &str) -> String {
        let written: Vec<_> = text.lines().collect();
        let as_written =
            |line: &Line| written.get(line.number as usize - 1).copied().unwrap_or_default().into();
        let lines = self.lines.iter().map(|line| line.pair.as_ref().map_or_else(|_| as_written(line), typed));
        lines.collect::<Vec<String>>().join("\n")
    }
}

/// One list below another, which is read with `choices`. If they are laid out differently, both are
/// written again with equals signs, and `choices` is reset.
pub fn joined(first: &str, second: &str, choices: &mut Choices) -> String {
    let plain = format!("{}\n{second}", first.trim_end_matches('\n'));
    let (Ok(one), Ok(other)) = (WordList::read(first, *choices), WordList::read(second, Choices::default()))
    else {
        return plain;
    };
    let is_alike = one.table.separator == other.table.separator && one.table.columns == other.table.columns;
    let count = one.pairs().count() + other.pairs().count();
    if is_alike && WordList::read(&plain, *choices).is_ok_and(|both| both.pairs().count() == count) {
        return plain;
    }
    *choices = Choices::default();
    format!("{}\n{}", one.retyped(first), other.retyped(second))
}
