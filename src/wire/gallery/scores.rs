//! Tables of scores, and their addresses.

use std::fmt;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::rules_id::TableId;
use crate::level::Ranking;
use crate::model::{Millis, Mistake, Status};
use crate::text::{Language, Text};
use crate::wire::link::{Link, ServerUrl, Target};
use crate::wire::secret::Id;

pub const MAX_PAGE_ROWS: u16 = 1000;
const DAILY: &str = "daily";

/// What has tables. It is written as the end of its address: `s/ID` or `daily/2031-03-10`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Subject {
    Shared(Id),
    Daily(Date),
}

impl TryFrom<String> for Subject {
    type Error = &'static str;

    fn try_from(path: String) -> Result<Self, Self::Error> {
        match path.split_once('/') {
            Some((DAILY, day)) => day.parse().map(Self::Daily).or(Err("a day is written as 2031-03-10")),
            Some(("s", id)) => Id::try_from(id.to_owned()).map(Self::Shared),
            _ => Err("only a short link and a daily board have scores"),
        }
    }
}

impl From<Subject> for String {
    fn from(subject: Subject) -> Self {
        subject.to_string()
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Shared(id) => write!(out, "s/{id}"),
            Self::Daily(day) => write!(out, "{DAILY}/{day}"),
        }
    }
}

/// The tables of one subject on one server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scoreboard {
    pub server: ServerUrl,
    pub subject: Subject,
}

impl Scoreboard {
    /// A short link, or a server's address with `/daily` or `/daily/2031-03-10` after it.
    pub fn find(text: &str, today: Date) -> Option<Self> {
        if let Some(link) = Link::find(text).filter(|link| link.target == Target::Shared) {
            return Some(Self { server: link.server, subject: Subject::Shared(link.id) });
        }
        Self::of_day(text, today)
    }

    /// The second of those.
    pub fn of_day(text: &str, today: Date) -> Option<Self> {
        let address = text.rsplit("#link=").next()?;
        let (server, day) = address.trim().trim_end_matches('/').rsplit_once(&format!("/{DAILY}"))?;
        let day = if day.is_empty() { today } else { day.strip_prefix('/')?.parse().ok()? };
        Some(Self { server: ServerUrl::parse(server).ok()?, subject: Subject::Daily(day) })
    }
}

impl fmt::Display for Scoreboard {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}/{}", self.server, self.subject)
    }
}

impl ServerUrl {
    pub fn short_link(&self, id: &Id) -> Link {
        Link { server: self.clone(), target: Target::Shared, id: id.clone() }
    }
}

/// Which rows are wanted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct RowQuery {
    /// `None` is the first that has a row.
    pub table: Option<TableId>,
    /// Assisted games are ranked apart.
    pub assisted: bool,
    /// How many rows to pass over.
    pub from: u32,
    pub count: u16,
}

impl Default for RowQuery {
    fn default() -> Self {
        Self { table: None, assisted: false, from: 0, count: 50 }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Standings {
    /// Of the subject.
    pub name: Text,
    /// Those that have had a row: the present rules first, in the order of their levels.
    pub tables: Vec<Table>,
    /// The one that `rows` are of.
    pub table: Option<TableId>,
    /// The best first.
    pub rows: Vec<Row>,
    pub has_more: bool,
    /// Whether whoever asked has shared the subject, and so sees the mistakes.
    pub is_owner: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Table {
    pub id: TableId,
    /// The last version of the pack that had these rules, if an update has changed them.
    pub until_version: Option<u32>,
    pub about: TableAbout,
}

/// A server stores it as JSON, so a field is never renamed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TableAbout {
    pub level: Text,
    /// The name of the choice for each option.
    pub choices: Vec<Text>,
    pub ranking: Ranking,
}

impl Table {
    pub fn title(&self, language: Language) -> String {
        let names = [&self.about.level].into_iter().chain(&self.about.choices);
        let mut parts: Vec<_> = names.map(|name| name.get(language).to_owned()).collect();
        parts.extend(self.until_version.map(|version| language.fill("scores.until_version", &[&version])));
        parts.join(" · ")
    }
}

/// One game, as the server has played it again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    pub name: String,
    pub status: Status,
    pub score: i64,
    pub time_ms: Millis,
    pub moves: u32,
    pub assisted: bool,
    /// When it was entered, in Unix seconds.
    pub entered: i64,
    pub replay: Id,
    /// Only for the subject's owner.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mistakes: Option<Vec<Mistake>>,
}

/// Where a game stands that has just been entered.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entered {
    pub replay: Id,
    pub table: TableId,
    pub assisted: bool,
    /// Counted from 1.
    pub place: u32,
}

#[test]
fn a_scoreboard_is_a_short_link_or_a_day() {
    let today = jiff::civil::date(2031, 3, 10);
    let found = |text| Scoreboard::find(text, today).map(|board| board.to_string());
    assert_eq!(found("http://a.org/x/daily/").unwrap(), "http://a.org/x/daily/2031-03-10");
    for address in ["http://daily.org/daily/2030-01-02", "https://a.org/s/23456789abcdefgh"] {
        assert_eq!(found(address).unwrap(), address);
    }
    assert_eq!(["http://a.org/daily/2030-13-02", "http://daily", "daily"].map(found), [None, None, None]);
}
