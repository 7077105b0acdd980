//! Which separator a list has.

use std::collections::BTreeMap;

use super::rows::{self, Row};
use super::separator::Separator;
use crate::text::Language;

/// So many lines are enough to tell.
const SAMPLE_LINES: usize = 200;

/// Why a text cannot be read as a list without help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unclear {
    Empty,
    NoSeparator,
    Either(Separator, Separator),
}

impl Unclear {
    pub fn sentence(self, language: Language) -> String {
        match self {
            Self::Empty => language.say("word_list.no_words"),
            Self::NoSeparator => language.say("word_list.no_separator"),
            Self::Either(one, other) => {
                language.fill("word_list.either", &[&one.name(language), &other.name(language)])
            }
        }
    }
}

/// How well a separator suits a list. A greater one suits it better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    rank: Rank,
    /// How many rows it cuts alike.
    rows: usize,
}

/// How surely a sign was meant as the separator, and not as punctuation.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// A comma or a semicolon with a space after it, as in any sentence.
    Prose,
    Spaced,
    Tight,
    Dash,
    Equals,
    /// A comma or a semicolon in a file that is named or quoted as CSV.
    Csv,
}

pub fn find_separator(text: &str, is_named_csv: bool) -> Result<Separator, Unclear> {
    let sample: String = text.trim_start_matches('\n').split_inclusive('\n').take(SAMPLE_LINES).collect();
    let mut fits = Vec::new();
    for separator in Separator::ALL.into_iter().filter(|&separator| separator != Separator::Space) {
        let rows = rows::split(&sample, separator);
        let width = usual_width(&rows, separator);
        let cut: Vec<_> = rows.iter().filter(|row| is_cut(row, separator, width)).collect();
        let meant = rows.iter().filter(|row| row.fault != Some(rows::Fault::Comment)).count();
        // No side holds a tab, and few hold an equals sign, so those count even while a list is half typed.
        let is_enough = match separator {
            Separator::Tab | Separator::Equals => 3 * cut.len() >= meant,
            _ => 2 * cut.len() > meant,
        };
        if cut.is_empty() || !is_enough {
            continue;
        }
        if separator == Separator::Tab && 2 * cut.len() >= meant {
            return Ok(separator);
        }
        fits.push((Fit { rank: rank(separator, &cut, is_named_csv), rows: cut.len() }, separator));
    }
    // A few bad lines do not count against the likelier sign.
    let most = fits.iter().map(|(fit, _)| fit.rows).max().unwrap_or(0);
    fits.retain(|(fit, _)| 3 * fit.rows >= 2 * most);
    fits.sort_by_key(|&(fit, _)| std::cmp::Reverse(fit));
    match fits[..] {
        [] => Err(Unclear::NoSeparator),
        [(best, one), (next, other), ..] if best.rank == next.rank => Err(Unclear::Either(one, other)),
        [(_, separator), ..] => Ok(separator),
    }
}

/// How many cells a row should have. A row with more has a separator inside a side.
pub fn usual_width(rows: &[Row], separator: Separator) -> usize {
    let widths = rows.iter().filter(|row| row.fault.is_none() && row.filled() > 1).map(|row| row.cells.len());
    match separator {
        Separator::Equals | Separator::Space => 2,
        Separator::Tab => widths.max().unwrap_or(2),
        _ => {
            let mut counts = BTreeMap::new();
            widths.for_each(|width| *counts.entry(width).or_insert(0) += 1);
            counts.into_iter().rev().max_by_key(|&(_, count)| count).map_or(2, |(width, _)| width)
        }
    }
}

fn is_cut(row: &Row, separator: Separator, width: usize) -> bool {
    let second = row.cells.get(1).map_or("", String::as_str);
    let follows_digit = row.cells[0].ends_with(|c: char| c.is_ascii_digit());
    let is_no_separator = match separator {
        Separator::Colon => follows_digit && second.starts_with(|c: char| c.is_ascii_digit()),
        Separator::Comma => follows_digit && second.starts_with("000"),
        // The tab only lines the equals signs up.
        Separator::Tab => second.starts_with("= ") || row.cell(0).ends_with(" ="),
        _ => false,
    };
    let has_width = separator == Separator::Tab || row.cells.len() == width;
    row.fault.is_none() && row.filled() > 1 && has_width && !is_no_separator
}

fn rank(separator: Separator, cut: &[&Row], is_named_csv: bool) -> Rank {
    let is_spaced = 2 * cut.iter().filter(|row| row.cells[1].starts_with(' ')).count() > cut.len();
    match separator {
        Separator::Comma | Separator::Semicolon if is_spaced => Rank::Prose,
        Separator::Comma | Separator::Semicolon if is_named_csv || cut.iter().all(|row| row.has_quotes) => {
            Rank::Csv
        }
        Separator::Tab | Separator::Equals => Rank::Equals,
        Separator::Dash | Separator::Bar => Rank::Dash,
        Separator::Colon if is_spaced => Rank::Spaced,
        Separator::Gap => Rank::Spaced,
        _ => Rank::Tight,
    }
}
