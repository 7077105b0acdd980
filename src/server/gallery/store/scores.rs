//! The tables of scores.

use rusqlite::{OptionalExtension, params};

use super::connection::Store;
use super::entries::Entry;
use super::stored::{Stored, column};
use crate::level::Ranking;
use crate::model::{Millis, Status};
use crate::problem::Problem;
use crate::server::gallery::failure::Failure;
use crate::server::gallery::proof::{Proved, Source, other_rules};
use crate::text::Language;
use crate::wire::gallery::{
    Entered, Kind, MAX_PAGE_ROWS, Owner, Row, RowQuery, RulesId, Standings, Subject, Table, TableId,
};

/// What a score is ranked by, in order. Lower is better, and the earlier of two equals comes first.
const RANK: &str = "unwon, figure, time_ms, entry";

impl Store {
    /// The link of a replay in a table stands for that table's subject. A daily board has no entry.
    fn resolve(&self, subject: Subject) -> Result<(Subject, Option<Entry>), Failure> {
        let Subject::Shared(id) = &subject else { return Ok((subject, None)) };
        let entry = self.entry(id)?;
        if entry.card.scores == subject {
            Ok((subject, Some(entry)))
        } else {
            self.resolve(entry.card.scores)
        }
    }

    /// The subject whose tables are meant, and the server's own copy of these rules. Any version may hold them.
    pub fn source_of(&self, subject: Subject, rules: &RulesId) -> Result<(Subject, Source), Failure> {
        let (subject, entry) = self.resolve(subject)?;
        let source = match (&subject, entry) {
            (Subject::Daily(day), _) => Source::Daily(*day),
            (Subject::Shared(_), None) => return Err(Failure::missing()),
            (Subject::Shared(id), Some(Entry { seq, card, .. })) => {
                let query = "SELECT version FROM levels WHERE entry = ? AND rules = ?";
                let version = self.db.query_row(query, params![seq, rules.0], |row| row.get(0)).optional()?;
                let file = self.file(id, Some(version.ok_or_else(other_rules)?))?;
                match card.kind {
                    Kind::Pack => Source::Pack { stem: card.about.stem, zip: file },
                    Kind::Replay | Kind::Level => Source::Replay(file),
                }
            }
        };
        Ok((subject, source))
    }

    pub fn enter(&self, subject: &Subject, proved: &Proved, owners: &[Owner]) -> Result<Entered, Failure> {
        self.adding(|| {
            let (table, parent) = self.table_for(subject, proved)?;
            let entry = match self.entered_before(table, proved, owners)? {
                Some(entry) => entry,
                None => self.add_row(table, proved, &owners[0], (subject, parent))?,
            };
            let (assisted, place) = self.db.query_row(
                &format!(
                    "SELECT assisted, (SELECT count(*) FROM scores WHERE score_table = ?1 AND assisted = own.assisted
                        AND ({RANK}) <= (own.unwon, own.figure, own.time_ms, own.entry))
                     FROM scores AS own WHERE entry = ?2"
                ),
                [table, entry.seq],
                |row| Ok((row.get(0)?, row.get(1)?)),
            )?;
            Ok(Entered { replay: entry.card.id, table: proved.table.clone(), assisted, place })
        })
    }

    /// Makes it if need be. Returns it with the entry that it belongs to.
    pub(super) fn table_for(
        &self,
        subject: &Subject,
        proved: &Proved,
    ) -> Result<(i64, Option<i64>), Failure> {
        let parent = self.resolve(subject.clone())?.1.map(|entry| entry.seq);
        let table = self.db.query_row(
            "INSERT INTO score_tables (subject, id, entry, rules, about) VALUES (?, ?, ?, ?, ?)
             ON CONFLICT DO UPDATE SET id = id RETURNING seq",
            params![Stored(subject), proved.table.0, parent, proved.rules.0, Stored(&proved.about)],
            |row| row.get(0),
        )?;
        Ok((table, parent))
    }

    /// Entering a game again changes nothing. Anybody can download a row's replay, so no other key may enter it.
    fn entered_before(
        &self,
        table: i64,
        proved: &Proved,
        owners: &[Owner],
    ) -> Result<Option<Entry>, Failure> {
        let same_game =
            "seq IN (SELECT entry FROM scores INDEXED BY scores_by_game WHERE game = ? AND score_table = ?)";
        let earlier = self.entries(same_game, params![proved.game, table])?;
        if earlier.iter().any(|entry| !owners.contains(&entry.owner)) {
            return Err(Problem::said("scores.entered_by_another", &[]).into());
        }
        Ok(earlier.into_iter().find(|entry| entry.card.about.author.as_ref() == Some(&proved.claim.name)))
    }

    pub(super) fn add_row(
        &self,
        table: i64,
        proved: &Proved,
        owner: &Owner,
        (subject, parent): (&Subject, Option<i64>),
    ) -> Result<Entry, Failure> {
        let entry = self.insert(&proved.replay, owner, Some((subject, parent)))?;
        let figure = match proved.about.ranking {
            Ranking::Score => proved.score.saturating_neg(),
            Ranking::Moves => proved.moves.into(),
            Ranking::Time => 0,
        };
        // A daily board has no owner who could see them.
        let mistakes = if parent.is_some() { &proved.claim.mistakes[..] } else { &[] };
        self.db.prepare_cached("INSERT INTO scores VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?.execute(
            params![
                entry.seq,
                table,
                proved.assisted,
                proved.status != Status::Won,
                figure,
                proved.time.0,
                proved.claim.name,
                Stored(proved.status),
                proved.score,
                proved.moves,
                proved.game,
                Stored(mistakes),
            ],
        )?;
        Ok(entry)
    }

    /// `owners` are the keys of whoever asks, if they have signed.
    pub fn standings(
        &self,
        subject: Subject,
        query: &RowQuery,
        owners: &[Owner],
    ) -> Result<Standings, Failure> {
        let (subject, entry) = self.resolve(subject)?;
        let is_owner = entry.as_ref().is_some_and(|entry| owners.contains(&entry.owner));
        let tables = self.tables(&subject, entry.as_ref().map_or(0, |entry| entry.card.version))?;
        let table = query.table.clone().or_else(|| Some(tables.first()?.id.clone()));
        let count = query.count.min(MAX_PAGE_ROWS);
        let mut statement = self.db.prepare_cached(&format!(
            "SELECT scores.*, id, created FROM scores JOIN entries ON seq = entry
             WHERE score_table = (SELECT seq FROM score_tables WHERE subject = ? AND id = ?)
                AND assisted = ? AND listing != 'hidden'
             ORDER BY {RANK} LIMIT ? OFFSET ?"
        ))?;
        let values =
            params![Stored(&subject), table.as_ref().map(Stored), query.assisted, count + 1, query.from];
        let mut rows =
            statement.query_map(values, |row| read_row(row, is_owner))?.collect::<Result<Vec<_>, _>>()?;
        let has_more = rows.len() > count.into();
        rows.truncate(count.into());
        let name = entry.map_or_else(|| Language::all_wordings("menu.daily"), |entry| entry.card.about.name);
        Ok(Standings { name, tables, table, rows, has_more, is_owner })
    }

    fn tables(&self, subject: &Subject, newest_version: u32) -> rusqlite::Result<Vec<Table>> {
        let mut query = self.db.prepare_cached(
            "SELECT id, about, version FROM score_tables LEFT JOIN levels USING (entry, rules)
             WHERE subject = ? AND EXISTS (SELECT 1 FROM scores WHERE score_table = seq)
             ORDER BY version DESC, position, seq",
        )?;
        let read = |row: &rusqlite::Row| {
            let until_version = row.get::<_, Option<u32>>("version")?.filter(|&last| last < newest_version);
            Ok(Table { id: TableId(row.get("id")?), until_version, about: column(row, "about")? })
        };
        query.query_map([Stored(subject)], read)?.collect()
    }
}

fn read_row(row: &rusqlite::Row, with_mistakes: bool) -> rusqlite::Result<Row> {
    Ok(Row {
        name: row.get("name")?,
        status: column(row, "status")?,
        score: row.get("score")?,
        time_ms: Millis(row.get("time_ms")?),
        moves: row.get("moves")?,
        assisted: row.get("assisted")?,
        entered: row.get("created")?,
        replay: column(row, "id")?,
        mistakes: with_mistakes.then(|| column(row, "mistakes")).transpose()?,
    })
}
