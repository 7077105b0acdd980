//! A list as rows and columns, and the pairs that two of its columns give.

use std::path::Path;

use super::columns;
use super::markup;
use super::preamble::{Declared, without_numbering};
use super::rows::{self, Fault, Row};
use super::separator::Separator;
use super::splitting::{Unclear, find_separator, usual_width};
use crate::content::decode::tidy;

/// Later columns are not offered.
const MAX_COLUMNS: usize = 100;

pub type Pair = [String; 2];

/// What the author says about a list. What is left out is worked out from the list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Choices {
    pub separator: Option<Separator>,
    pub has_header: Option<bool>,
    /// Counted from 0.
    pub columns: Option<[usize; 2]>,
    /// Whether its file's name ends in `.csv`.
    pub is_named_csv: bool,
}

impl Choices {
    /// What a file's name says.
    pub fn for_file(file: &Path) -> Self {
        Self {
            is_named_csv: file.extension().is_some_and(|end| end.eq_ignore_ascii_case("csv")),
            ..Self::default()
        }
    }
}

pub struct Table {
    pub separator: Separator,
    /// The line that was taken for the names of the columns.
    pub header_line: Option<u32>,
    /// Whether numbers or bullets were taken off the lines.
    pub was_numbered: bool,
    /// Counted from 0.
    pub likely_columns: [usize; 2],
    /// Those that hold anything.
    pub columns: Vec<usize>,
    names: Vec<String>,
    rows: Vec<Row>,
}

/// A line that is neither blank nor the header.
#[derive(Debug, PartialEq, Eq)]
pub struct Line {
    /// Counted from 1.
    pub number: u32,
    pub pair: Result<Pair, Fault>,
}

impl Table {
    pub fn read(text: &str, choices: Choices) -> Result<Self, Unclear> {
        let (declared, text) = Declared::read(&tidy(text).replace(['\u{1e}', '\u{1f}', '\u{feff}'], ""));
        if text.trim().is_empty() {
            return Err(Unclear::Empty);
        }
        let unnumbered = without_numbering(&text).filter(|_| !declared.is_from_anki);
        let was_numbered = unnumbered.is_some();
        let text = unnumbered.unwrap_or(text);
        let text = cards_on_one_line(&text).unwrap_or(text);
        let separator = choices.separator.or(declared.separator);
        let separator = separator.map_or_else(|| find_separator(&text, choices.is_named_csv), Ok)?;

        let mut rows = rows::split(&text, separator);
        // What is typed with equals signs is meant as it is written.
        let is_typed = separator == Separator::Equals;
        let is_html = declared.is_html.or(is_typed.then_some(false));
        for cell in rows.iter_mut().flat_map(|row| &mut row.cells) {
            *cell = markup::plain(cell, is_html);
        }
        let header = match choices.has_header {
            Some(true) => {
                columns::find_header(&rows).or_else(|| rows.iter().position(|row| row.filled() > 1))
            }
            None if !is_typed && !declared.is_from_anki => columns::find_header(&rows),
            _ => None,
        };
        let header = header.map(|index| take_header(&mut rows, index));
        let declared_names = declared.names.and_then(|names| rows::split(&names, separator).pop());
        let header_line = header.as_ref().map(|header| header.line);
        let names = header.or(declared_names).map(|row| row.cells).unwrap_or_default();

        let width = if names.is_empty() || separator == Separator::Tab {
            usual_width(&rows, separator)
        } else {
            names.len()
        };
        for row in rows.iter_mut().filter(|row| row.cells.iter().skip(width).any(|cell| !cell.is_empty())) {
            row.fault.get_or_insert(Fault::TooManyParts);
        }
        let is_filled = |&column: &usize| rows.iter().any(|row| !row.cell(column).is_empty());
        let columns: Vec<_> = (0..width.min(MAX_COLUMNS)).filter(is_filled).collect();
        let candidates: Vec<_> =
            columns.iter().copied().filter(|column| !declared.bookkeeping.contains(column)).collect();
        let likely_columns = columns::likely(&rows, &names, &candidates, declared.is_from_anki);
        Ok(Self { separator, header_line, was_numbered, likely_columns, columns, names, rows })
    }

    /// Its name in the header, or else the first thing in it.
    pub fn label(&self, column: usize) -> &str {
        let cells = self
            .rows
            .iter()
            .filter(|row| row.fault.is_none() && row.filled() > 1)
            .map(|row| row.cell(column));
        self.names
            .get(column)
            .map(String::as_str)
            .into_iter()
            .chain(cells)
            .find(|cell| !cell.is_empty())
            .unwrap_or("")
    }

    pub fn lines(&self, columns: [usize; 2]) -> Vec<Line> {
        let pair = |row: &Row| {
            row.fault.map_or(Ok(()), Err)?;
            match columns.into_iter().find(|&column| row.cell(column).is_empty()) {
                Some(_) if row.cells.len() == 1 => Err(Fault::OneSide),
                Some(column) => Err(Fault::Empty(column)),
                // The rule under the header of a table in Markdown.
                None if columns
                    .iter()
                    .all(|&column| row.cell(column).trim_matches(':').starts_with("---")) =>
                {
                    Err(Fault::Heading)
                }
                None => Ok(columns.map(|column| row.cell(column).replace('＝', "="))),
            }
        };
        self.rows.iter().map(|row| Line { number: row.line, pair: pair(row) }).collect()
    }
}

/// Takes the header out. A title above it and a repeat of it give no pair.
fn take_header(rows: &mut Vec<Row>, index: usize) -> Row {
    let header = rows.remove(index);
    for (_, row) in rows.iter_mut().enumerate().filter(|(at, row)| *at < index || row.cells == header.cells) {
        row.fault.get_or_insert(Fault::Heading);
    }
    header
}

/// Quizlet can put a semicolon between cards, in place of a line break.
fn cards_on_one_line(text: &str) -> Option<String> {
    let cards: Vec<_> = text.trim().trim_end_matches(';').split(';').collect();
    let is_between_sides = |sign: char| cards.iter().all(|card| card.matches(sign).count() == 1);
    let is_one_line = !text.trim().contains('\n');
    (is_one_line && cards.len() > 2 && (is_between_sides('\t') || is_between_sides(',')))
        .then(|| cards.join("\n"))
}

/// The line that a level has for a pair.
pub fn typed(pair: &Pair) -> String {
    pair.each_ref().map(|side| side.replace('=', "\\=")).join(" = ")
}
