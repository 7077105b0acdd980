//! Every row of every table of one subject, gathered a page at a time, and written as CSV.

use std::collections::{BTreeMap, HashSet};

use super::gallery::{self, Call};
use crate::model::Mistake;
use crate::text::Language;
use crate::wire::Id;
use crate::wire::gallery::{Key, MAX_PAGE_ROWS, Row, RowQuery, Scoreboard, Standings, Table};

pub struct ScoreSheet {
    pub board: Scoreboard,
    keys: Vec<Key>,
    /// The pages that are still to be fetched, the next one last. The very first only lists the tables.
    wanted: Vec<RowQuery>,
    /// A row that is entered meanwhile pushes another on to the next page.
    seen: HashSet<Id>,
    /// Table by table, each with its assisted games after the others.
    pub rows: Vec<(Table, Row)>,
    has_mistakes: bool,
}

impl ScoreSheet {
    pub fn new(board: Scoreboard, keys: Vec<Key>) -> Self {
        let wanted = vec![RowQuery { count: 0, ..RowQuery::default() }];
        Self { board, keys, wanted, seen: HashSet::new(), rows: Vec::new(), has_mistakes: false }
    }

    /// `None` once the sheet is whole. Each answer goes to [`ScoreSheet::add`].
    pub fn next_call(&self) -> Option<Call<Standings>> {
        Some(gallery::standings(&self.board, self.wanted.last()?, &self.keys))
    }

    pub fn add(&mut self, page: Standings) {
        let Some(asked) = self.wanted.pop() else { return };
        self.has_mistakes = page.is_owner;
        if asked.table.is_none() {
            let both = |table: &Table| {
                [true, false].map(|assisted| RowQuery {
                    table: Some(table.id.clone()),
                    assisted,
                    from: 0,
                    count: MAX_PAGE_ROWS,
                })
            };
            return self.wanted.extend(page.tables.iter().rev().flat_map(both));
        }
        let Some(table) = page.tables.iter().find(|table| Some(&table.id) == asked.table.as_ref()) else {
            return;
        };
        let count = self.rows.len();
        let new = page.rows.into_iter().filter(|row| self.seen.insert(row.replay.clone()));
        self.rows.extend(new.map(|row| (table.clone(), row)));
        if page.has_more && self.rows.len() > count {
            self.wanted.push(RowQuery { from: asked.from + u32::from(asked.count), ..asked });
        }
    }

    pub fn to_csv(&self, language: Language) -> String {
        let columns = [
            "name", "score", "time_ms", "assisted", "link", "status", "moves", "entered", "level", "mistakes",
        ];
        let count = columns.len() - usize::from(!self.has_mistakes);
        let line = |(table, row): &(Table, Row)| {
            [
                as_text(&row.name),
                row.score.to_string(),
                row.time_ms.0.to_string(),
                row.assisted.to_string(),
                self.board.server.short_link(&row.replay).to_string(),
                row.status.name().into(),
                row.moves.to_string(),
                jiff::Timestamp::from_second(row.entered).unwrap_or_default().to_string(),
                as_text(&table.title(language)),
                as_text(&mistakes_in_words(row.mistakes.as_deref().unwrap_or_default())),
            ]
        };
        let mut writer = csv::Writer::from_writer(Vec::new());
        for cells in [columns.map(String::from)].into_iter().chain(self.rows.iter().map(line)) {
            writer.write_record(&cells[..count]).expect("memory takes every write");
        }
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into()
    }
}

/// Such as "cat ≠ 狗 ×2; dog ≠ 鱼".
pub fn mistakes_in_words(mistakes: &[Mistake]) -> String {
    let mut counts = BTreeMap::new();
    for mistake in mistakes {
        *counts.entry(mistake).or_insert(0) += 1;
    }
    let counted = |(mistake, count): (&Mistake, u32)| match count {
        1 => mistake.to_string(),
        _ => format!("{mistake} ×{count}"),
    };
    crate::problem::printable(&Vec::from_iter(counts.into_iter().map(counted)).join("; "))
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. Where lists are
/// separated by semicolons, it also begins a cell after each of those.
fn as_text(words: &str) -> String {
    let defused = |part: &str| {
        let is_formula = part.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    Vec::from_iter(crate::problem::printable(words).split(';').map(defused)).join(";")
}

#[test]
fn words_that_start_like_a_formula_stay_text() {
    assert_eq!(
        ["=1+1", " @SUM(A1)", "\t-2", "a;=b", "Ann-Marie", "1 + 1 = 2"].map(as_text),
        ["'=1+1", "' @SUM(A1)", "' -2", "a;'=b", "Ann-Marie", "1 + 1 = 2"]
    );
}
