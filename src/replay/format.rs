//! What a replay holds, and reading it from RON.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::ending::Ending;
use super::race::RaceRecord;
use super::{Meta, Occupant, Origin, occupants};
use crate::content::{Bundle, MAX_SCRIPT_BYTES, MIB, released_text, tidy, too_large};
use crate::model::{Action, Board, Millis, Seat};
use crate::problem::Problem;
use crate::referee::{Entry, Referee};
use crate::rules::{Digest, ScriptDeals};
use crate::text::Text;

/// The newest format. A game is written in the oldest one that can hold it.
pub(super) const FORMAT: u32 = 3;
pub const MAX_REPLAY_BYTES: u64 = 16 * MIB;

/// The record of one game: its scripts, its seed and its timed actions. It needs nothing installed.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replay {
    pub(crate) format: u32,
    pub(crate) seed: u64,
    /// The value of the level's `game` key.
    pub(crate) game: String,
    pub(crate) name: Text,
    /// Unix seconds.
    pub(crate) date: i64,
    pub(crate) origin: Origin,
    /// By seat. A game for one has two people here.
    #[serde(default = "occupants::two_people", with = "occupants")]
    pub(crate) players: Vec<Occupant>,
    #[serde(rename = "scripts")]
    pub(crate) bundle: Arc<Bundle>,
    pub(crate) dealer: u32,
    /// As dealt, before `on_start`.
    #[serde(with = "crate::model::rows")]
    pub(crate) board: Board,
    /// Of the state after `on_start`.
    pub(crate) opening: Digest,
    /// In a race, who took part, and the other boards.
    #[serde(default)]
    pub(crate) race: Option<Box<RaceRecord>>,
    pub(crate) actions: Vec<Entry>,
    /// What the dealer gave to `game:deal` and `game:shuffle`.
    #[serde(default)]
    pub(crate) deals: ScriptDeals,
    pub(crate) clock: Millis,
    pub(crate) result: Ending,
    #[serde(skip)]
    pub(super) source: Source,
}

/// Where a replay was read from, for pointing at a line.
#[derive(Clone, Debug, Default)]
pub(super) struct Source {
    pub file: Option<String>,
    pub text: Arc<str>,
}

impl Replay {
    pub(crate) fn of(referee: &Referee, meta: &Meta) -> Self {
        Self { actions: referee.log().to_vec(), ..Self::without_actions(referee, meta) }
    }

    pub(super) fn without_actions(referee: &Referee, meta: &Meta) -> Self {
        let traits = referee.level().traits;
        let occupant = |seat: Seat| meta.players.get(seat.index()).filter(|_| !traits.is_solo());
        let seats = Seat::all(traits.players.max(2));
        let is_of_a_room = |entry: &Entry| matches!(entry.action, Action::Forfeit(_) | Action::AgreeDraw);
        let needs_3 = meta.origin == Origin::Assisted
            || referee.log().iter().any(is_of_a_room)
            || referee.bundle().level.theme.is_some();
        Self {
            format: if needs_3 { 3 } else { referee.level().api.number().into() },
            seed: referee.seed(),
            game: referee.level().spec.name.into(),
            name: referee.level().name.clone(),
            date: meta.date,
            origin: meta.origin,
            players: seats.map(|seat| occupant(seat).map_or(Occupant::Human, Occupant::tidied)).collect(),
            bundle: referee.bundle().clone(),
            dealer: referee.dealer_version(),
            board: referee.dealt().clone(),
            opening: referee.opening_hash(),
            race: None,
            actions: Vec::new(),
            deals: referee.script_deals(),
            clock: referee.state().now,
            result: Ending::of(referee, meta.origin),
            source: Source::default(),
        }
    }

    /// Reads the text that [`Replay::to_ron`] writes. It runs no script.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let text = tidy(text);
        if text.len() as u64 > MAX_REPLAY_BYTES {
            return Err(too_large("replay", MAX_REPLAY_BYTES));
        }
        // Before the rest, which a newer format may spell in any way.
        if let Some((format, line)) = stated_format(&text).filter(|&(format, _)| !is_known(format)) {
            return Err(other_format(format).at_line(line, &text));
        }
        let mut replay: Self = ron::from_str(&text).map_err(|error| unreadable(&error, &text))?;
        replay.source.text = text.into();
        released_text::convert_pictures(Arc::make_mut(&mut replay.bundle));
        replay.players = replay.players.iter().map(Occupant::tidied).collect();
        for name in replay.race.iter_mut().flat_map(|race| &mut race.names) {
            *name = name.tidied();
        }
        replay.check_limits().map(|()| replay)
    }

    fn check_limits(&self) -> Result<(), Problem> {
        if !is_known(self.format.into()) {
            return Err(self.locate(other_format(self.format.into()), "format"));
        }
        if jiff::Timestamp::from_second(self.date).is_err() {
            return Err(self.locate(Problem::error("`date` is no date"), "date"));
        }
        if self.clock > Millis::LIMIT {
            return Err(self.locate(Problem::error("the clock is past the limit of 24 hours"), "clock"));
        }
        if self.race.as_ref().is_some_and(|race| self.format < 3 || !race.is_whole()) {
            let cause = "a race has `format` 3, and one name, one place and one board for each racer";
            return Err(self.locate(Problem::error(cause), "race"));
        }
        if self.bundle.sources().any(|source| source.len() as u64 > MAX_SCRIPT_BYTES) {
            return Err(self.locate(too_large("replay's script", MAX_SCRIPT_BYTES), "scripts"));
        }
        Ok(())
    }

    /// What a recorder needs to go on with this replay.
    pub(crate) fn meta(&self) -> Meta {
        Meta { date: self.date, origin: self.origin, players: self.players.clone() }
    }

    /// Whether a hint or an undo was used, or the game had other help: it was taken over, the computer
    /// moved for the player, or the deal's secrets were known.
    pub fn is_assisted(&self) -> bool {
        self.origin.is_assisted() || self.actions.iter().any(|entry| entry.action.is_help())
    }

    /// Whether it was made just now, and not read from RON.
    pub(crate) fn was_converted(&self) -> bool {
        self.source.text.is_empty()
    }

    /// The error for a game that another program's `format` cannot store.
    pub(super) fn cannot_be_held(&self, format: &str, why: &str) -> Problem {
        self.locate(Problem::error(format!("{format} cannot hold this game: {why}")), "game")
    }

    /// Points at the line of a top-level field.
    pub(super) fn locate(&self, problem: Problem, field: &str) -> Problem {
        self.source.point(problem, self.source.line_of(field))
    }

    /// Points at the line of an action, counted from 0.
    pub(super) fn locate_action(&self, problem: Problem, index: usize) -> Problem {
        let list = self.source.line_of("actions");
        let lines = self.source.text.lines().enumerate().skip(list.unwrap_or(usize::MAX));
        let line = lines.filter(|(_, line)| line.contains("action:")).nth(index).map(|(line, _)| line);
        self.source.point(problem, line.or(list))
    }
}

impl Source {
    /// Counted from 0. Scripts may hold any text, so a field is sought from the end that it is nearer.
    fn line_of(&self, field: &str) -> Option<usize> {
        let starts =
            |line: &str| line.trim_start().strip_prefix(field).is_some_and(|rest| rest.starts_with(':'));
        let mut lines =
            self.text.lines().enumerate().filter(|(_, line)| starts(line)).map(|(index, _)| index);
        if ["format", "seed", "game", "name", "date", "scripts"].contains(&field) {
            lines.next()
        } else {
            lines.last()
        }
    }

    fn point(&self, problem: Problem, line: Option<usize>) -> Problem {
        let problem = self.file.iter().fold(problem, Problem::in_file);
        line.into_iter().fold(problem, |problem, line| problem.at_line(line as u32 + 1, &self.text))
    }
}

/// The number in a first field `format: N`, and its line.
pub(super) fn stated_format(text: &str) -> Option<(u64, u32)> {
    let mut rest = skip_comments(text);
    rest = rest.strip_prefix("Replay").unwrap_or(rest);
    for token in ["(", "format", ":"] {
        rest = skip_comments(rest).strip_prefix(token)?;
    }
    rest = skip_comments(rest);
    let digits = rest.split(|c: char| !c.is_ascii_digit()).next()?;
    Some((digits.parse().ok()?, text[..text.len() - rest.len()].matches('\n').count() as u32 + 1))
}

pub(super) fn skip_comments(text: &str) -> &str {
    let mut rest = text.trim_start();
    while rest.starts_with("//") {
        rest = rest.split_once('\n').map_or("", |(_, after)| after.trim_start());
    }
    rest
}

fn is_known(format: u64) -> bool {
    (1..=FORMAT.into()).contains(&format)
}

fn other_format(format: u64) -> Problem {
    Problem::error(if format > u64::from(FORMAT) {
        format!("this replay needs a newer Lianlian: its `format` is {format}, and ours is {FORMAT}")
    } else {
        format!("there is no replay `format` {format}")
    })
}

fn unreadable(error: &ron::error::SpannedError, text: &str) -> Problem {
    let line = error.span.end.line;
    let last_line = text.trim_end().lines().count().max(1);
    let unclosed = matches!(error.code, ron::Error::Eof | ron::Error::ExpectedStringEnd);
    if unclosed || (line >= last_line && !text.trim_end().ends_with("\n)")) {
        let cause = "this replay is cut short: it ends before it is complete";
        return Problem::error(cause).at_line(last_line as u32, text);
    }
    let cause: String = error.code.to_string().chars().take(300).collect();
    Problem::error(format!("this replay cannot be read: {cause}")).at_line(line as u32, text)
}
