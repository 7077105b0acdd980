//! Cutting a list into rows of cells at one separator.

use super::separator::Separator;
use crate::text::Language;

/// Takes the place of a separator that is not one byte, for the `csv` crate.
const UNIT: char = '\u{1f}';
/// Takes the place of `\=`, an equals sign that separates nothing.
const ESCAPED_EQUALS: &str = "\u{1e}";

/// Why a line gives no pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    OneSide,
    /// This column, counted from 0, is empty.
    Empty(usize),
    TooManyParts,
    BrokenQuote,
    Comment,
    Heading,
}

impl Fault {
    pub fn sentence(self, language: Language) -> String {
        language.say(match self {
            Self::OneSide => "word_list.one_side",
            Self::Empty(column) => return language.fill("word_list.empty_column", &[&(column + 1)]),
            Self::TooManyParts => "word_list.too_many_parts",
            Self::BrokenQuote => "word_list.broken_quote",
            Self::Comment => "word_list.comment",
            Self::Heading => "word_list.heading",
        })
    }
}

pub struct Row {
    /// Where it starts, counted from 1. A cell in quotes may go on over several lines.
    pub line: u32,
    pub cells: Vec<String>,
    pub has_quotes: bool,
    pub fault: Option<Fault>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.trim().is_empty()).count()
    }
}

/// Every row that is not blank.
pub fn split(text: &str, separator: Separator) -> Vec<Row> {
    let mut rows = match separator.csv_delimiter() {
        Some(delimiter) => read(text, delimiter, true),
        None => read(&with_units(text, separator), UNIT as u8, false),
    };
    rows.retain(|row| row.filled() > 0);
    for row in &mut rows {
        if separator == Separator::Equals {
            // This is the form of a level's own list, in which `#` is as good as any sign.
            row.fault = None;
            row.cells.iter_mut().for_each(|cell| *cell = cell.replace(ESCAPED_EQUALS, "="));
        }
    }
    // People line columns up with several tabs. A program gives each row the same number.
    let is_ragged = rows.windows(2).any(|pair| pair[0].cells.len() != pair[1].cells.len());
    let is_lined_up =
        |row: &Row| row.filled() == 2 && !row.cell(0).is_empty() && !row.cell(row.cells.len() - 1).is_empty();
    if separator == Separator::Tab && is_ragged && rows.iter().all(is_lined_up) {
        rows.iter_mut().for_each(|row| row.cells.retain(|cell| !cell.trim().is_empty()));
    }
    rows
}

/// The `csv` crate takes any quote as it comes, so one that is never closed would swallow the lines
/// after it. Such a line is taken by itself, and reading starts again below it.
fn read(text: &str, delimiter: u8, has_quoting: bool) -> Vec<Row> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).quoting(has_quoting).has_headers(false).flexible(true);
    let (mut rows, mut line, mut rest) = (Vec::new(), 1, text);
    let mut records = builder.from_reader(rest.as_bytes()).into_records();
    while let Some(Ok(record)) = records.next() {
        let written = rest.trim_start_matches('\n');
        line += (rest.len() - written.len()) as u32;
        let first_line = written.split('\n').next().unwrap_or_default();
        let length =
            if has_quoting { length_as_written(&record, written, delimiter) } else { Some(first_line.len()) };
        let mut row = Row { line, cells: Vec::new(), has_quotes: false, fault: None };
        if let Some(length) = length {
            row.cells =
                record.iter().map(|cell| if has_quoting { unpadded(cell) } else { cell.into() }).collect();
            row.has_quotes = has_quoting && first_line.contains('"');
            line += written[..length].matches('\n').count() as u32;
            rest = &written[length..];
        } else {
            row.cells = first_line.split(char::from(delimiter)).map(str::to_owned).collect();
            // Quizlet separates with tabs and quotes nothing, so there a quote is part of the text.
            row.fault = (delimiter != b'\t').then_some(Fault::BrokenQuote);
            rest = &written[first_line.len()..];
            records = builder.from_reader(rest.as_bytes()).into_records();
        }
        if first_line.starts_with('#') && row.cell(0) != "#" {
            row.fault = Some(Fault::Comment);
        }
        rows.push(row);
    }
    rows
}

/// How much of `written` the record takes. `None` if a quote in it is not closed at the end of its cell.
fn length_as_written(record: &csv::StringRecord, written: &str, delimiter: u8) -> Option<usize> {
    let mut rest = written;
    for (index, cell) in record.iter().enumerate() {
        if index > 0 {
            rest = rest.strip_prefix(char::from(delimiter))?;
        }
        let quoted = |cell: &str| format!("\"{}\"", cell.replace('"', "\"\""));
        let padding = &cell[cell.trim_end().len()..];
        rest = match rest.starts_with('"') {
            true => rest
                .strip_prefix(&quoted(cell))
                .or_else(|| rest.strip_prefix(&(quoted(cell.trim_end()) + padding)))?,
            false => rest.strip_prefix(cell)?,
        };
    }
    Some(written.len() - rest.len())
}

/// After a space, as in `a, "b"`, the `csv` crate leaves the quotes on.
fn unpadded(cell: &str) -> String {
    let inside = || cell.strip_prefix(' ')?.trim().strip_prefix('"')?.strip_suffix('"');
    inside().map_or_else(|| cell.into(), |inside| inside.replace("\"\"", "\""))
}

fn with_units(text: &str, separator: Separator) -> String {
    let unit = UNIT.to_string();
    let cut_each_line = |cut: fn(&str) -> Vec<&str>| {
        text.split('\n').map(|line| cut(line).join(&unit)).collect::<Vec<_>>().join("\n")
    };
    match separator {
        Separator::Gap => cut_each_line(cut_at_gaps),
        Separator::Space => cut_each_line(|line| line.split_whitespace().collect()),
        Separator::Equals => text.replace("\\=", ESCAPED_EQUALS).replace(['=', '＝'], &unit),
        _ => separator.signs().iter().fold(text.into(), |text, sign| text.replace(sign, &unit)),
    }
}

fn cut_at_gaps(line: &str) -> Vec<&str> {
    let line = line.trim();
    let parts: Vec<_> = line.split("  ").map(str::trim).filter(|part| !part.is_empty()).collect();
    if parts.len() != 1 {
        return parts;
    }
    // In `1 苹果 apple` the number is a column of its own.
    let (number, words) = match line.split_once(' ') {
        Some((number, words)) if number.parse::<u32>().is_ok() => (Some(number), words),
        _ => (None, line),
    };
    cut_where_writing_changes(words).map_or(parts, |sides| number.into_iter().chain(sides).collect())
}

/// The two sides, if one has only Latin letters and the other has none, and one space could part them.
fn cut_where_writing_changes(line: &str) -> Option<[&str; 2]> {
    let is_latin = |c: char| matches!(c, ..'\u{370}' | '\u{1e00}'..='\u{1eff}');
    let mut letters = line.char_indices().filter(|(_, c)| c.is_alphabetic());
    let starts_in_latin = is_latin(letters.next()?.1);
    let (change, _) = letters.find(|&(_, c)| is_latin(c) != starts_in_latin)?;
    if letters.any(|(_, c)| is_latin(c) == starts_in_latin) {
        return None;
    }
    let between = line[..change].trim_end_matches(|c: char| !c.is_alphabetic()).len();
    let cut = between + line[between..change].find(char::is_whitespace)?;
    let (one, other) = (&line[..cut], line[cut..].trim_start());
    let signs = ['=', '＝', ',', '，', ';', '；', ':', '：', '|', '-', '–', '—'];
    let is_the_only_space = !line[line.len() - other.len()..change].contains(char::is_whitespace);
    (is_the_only_space && !one.ends_with(signs) && !other.starts_with(signs)).then_some([one, other])
}
