//! A file or a pasted text that holds games: a replay in any of its forms, or another program's records.

use std::fmt::Display;
use std::ops::Range;
use std::path::Path;

use super::code_text::CodeOf;
use super::foreign::sokoban::{Collection, Solution};
use super::foreign::{self, Heading, Listing, Reading, Subject, Syntax};
use super::format::{skip_comments, stated_format};
use super::{MAX_REPLAY_BYTES, Replay, share};
use crate::content::too_large;
use crate::problem::Problem;

/// A replay, and warnings about what was guessed or left out in reading it.
pub type Opened = Result<(Replay, Vec<Problem>), Problem>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Format {
    Replay,
    ShareCode,
    Link,
    /// A replay that was exported as a web page.
    Page,
    Record(Subject),
    /// A Sokoban solution without its room.
    Solution,
    /// Sokoban rooms. Their solutions are the games, so there may be none.
    Rooms,
}

pub struct GameFile {
    pub format: Format,
    /// What errors call it. Pasted text has no name.
    name: Option<String>,
    text: String,
    games: Vec<(Heading, Source)>,
    rooms: Option<Collection>,
}

/// Where one game is, in its file.
enum Source {
    Ron,
    Code(Range<usize>),
    RenLib(Vec<u8>),
    Record {
        syntax: Syntax,
        span: Range<usize>,
        lines_before: u32,
    },
    /// With the index of its room, if the file has that.
    Solution(Solution, Option<usize>),
    Unread(Problem),
}

impl GameFile {
    /// `None` if the file is in no binary format of games.
    pub fn of_binary(bytes: &[u8]) -> Option<Self> {
        foreign::is_renlib(bytes)
            .then(|| Self::of_one(Format::Record(Subject::Gomoku), "", Source::RenLib(bytes.into())))
    }

    /// For a file whose contents were not recognised: its extension may name a format that is not read.
    pub fn of_extension(path: &Path) -> Option<Self> {
        Some(Self::of_one(Format::Record(Subject::Gomoku), "", Source::Unread(foreign::unread_format(path)?)))
    }

    /// `text` has been through [`crate::content::tidy`]. `None` if it holds no game.
    pub fn of_text(text: &str) -> Option<Self> {
        let one = |format, source| Some(Self::of_one(format, text, source));
        if stated_format(text).is_some() {
            return one(Format::Replay, Source::Ron);
        }
        if let Some(span) = code_in_page(text) {
            return one(Format::Page, Source::Code(span));
        }
        if CodeOf::Replay.find(text).is_some() {
            let format = if text.contains("://") { Format::Link } else { Format::ShareCode };
            return one(format, Source::Code(0..text.len()));
        }
        if let Some(listing) = Listing::of(text) {
            return Some(Self::of_records(listing, text));
        }
        if starts_like_ron(text) {
            return one(Format::Replay, Source::Ron);
        }
        if let Some(solution) = Solution::read(text) {
            return one(Format::Solution, Source::Solution(solution, None));
        }
        Some(Self::of_rooms(Collection::read(text)?, text))
    }

    fn of_one(format: Format, text: &str, source: Source) -> Self {
        Self { format, name: None, text: text.into(), games: vec![(Heading::default(), source)], rooms: None }
    }

    fn of_records(Listing { subject, syntax, games }: Listing, text: &str) -> Self {
        let (mut counted, mut lines_before) = (0, 0);
        let locate = |(heading, span): (Heading, Range<usize>)| {
            lines_before += text[counted..span.start].matches('\n').count() as u32;
            counted = span.start;
            (heading, Source::Record { syntax, span, lines_before })
        };
        let games = games.into_iter().map(locate).collect();
        Self { format: Format::Record(subject), name: None, text: text.into(), games, rooms: None }
    }

    fn of_rooms(collection: Collection, text: &str) -> Self {
        let mut games = Vec::new();
        for (number, listed) in (1..).zip(&collection.rooms) {
            for solution in &listed.solutions {
                let title = listed
                    .room
                    .as_ref()
                    .ok()
                    .map(|room| room.title.clone())
                    .filter(|title| !title.is_empty());
                let heading =
                    Heading { title: title.unwrap_or_else(|| format!("#{number}")), ..Heading::default() };
                games.push((heading, Source::Solution(solution.clone(), Some(number - 1))));
            }
        }
        Self { format: Format::Rooms, name: None, text: text.into(), games, rooms: Some(collection) }
    }

    pub fn named(self, name: impl Display) -> Self {
        Self { name: Some(name.to_string()), ..self }
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub fn count(&self) -> usize {
        self.games.len()
    }

    /// `index` counts from 0, and must be less than [`Self::count`].
    pub fn heading(&self, index: usize) -> &Heading {
        &self.games[index].0
    }

    pub fn rooms(&self) -> Option<&Collection> {
        self.rooms.as_ref()
    }

    /// Names this file in a problem.
    pub fn blame(&self, problem: Problem) -> Problem {
        self.name.iter().fold(problem, Problem::in_file)
    }

    /// Reads the game with this index, counted from 0.
    pub fn open(&self, index: usize, reading: Reading) -> Opened {
        let (mut replay, notes) = self.read(index, reading).map_err(|problem| self.blame(problem))?;
        replay.source.file.clone_from(&self.name);
        Ok((replay, notes.into_iter().map(|note| self.blame(note)).collect()))
    }

    fn read(&self, index: usize, reading: Reading) -> Opened {
        let text = &self.text[..];
        if text.len() as u64 > MAX_REPLAY_BYTES {
            return Err(too_large("replay", MAX_REPLAY_BYTES));
        }
        let no_game = || Problem::said("record.no_game", &[]);
        let parse = |ron: &str| Ok((Replay::parse(ron)?, Vec::new()));
        match &self.games.get(index).ok_or_else(no_game)?.1 {
            Source::Ron => parse(text),
            Source::Code(span) => parse(&share::unpack(&text[span.clone()]).ok_or_else(no_game)??),
            Source::RenLib(bytes) => {
                foreign::read_renlib(bytes).ok_or_else(no_game)??.into_replay(reading.rule, "")
            }
            Source::Record { syntax, span, lines_before } => {
                // A fault in a level's script has that script's file and line.
                let moved = |problem: Problem| match problem.file {
                    None => Problem { line: problem.line.map(|line| line + lines_before), ..problem },
                    Some(_) => problem,
                };
                let (replay, notes) =
                    foreign::read_game(*syntax, &text[span.clone()], reading).map_err(moved)?;
                Ok((replay, notes.into_iter().map(moved).collect()))
            }
            Source::Solution(solution, room) => {
                match (reading.level, room.and_then(|room| Some(&self.rooms()?.rooms[room].room))) {
                    (Some(level), _) => solution.play(level.clone(), text),
                    (None, Some(Ok(room))) => solution.play_in(room, text),
                    (None, Some(Err(problem))) => Err(problem.clone().into_error()),
                    (None, None) => Err(Problem::said("xsb.no_room", &[])
                        .with_told_help(|language| language.say("xsb.give_room"))),
                }
            }
            Source::Unread(problem) => Err(problem.clone()),
        }
    }
}

/// An exported page has its share code in an attribute. The rest of it may hold any text of the level's.
fn code_in_page(text: &str) -> Option<Range<usize>> {
    const ATTRIBUTE: &str = " data-code=\"";
    let start = text.trim_start().starts_with('<').then(|| text.find(ATTRIBUTE))?? + ATTRIBUTE.len();
    let span = start..text[start..].find('"').map_or(text.len(), |length| start + length);
    CodeOf::Replay.find(&text[span.clone()]).map(|_| span)
}

/// A replay that is damaged, or whose fields are in another order, still starts with a bracket and a field.
fn starts_like_ron(text: &str) -> bool {
    skip_comments(text).strip_prefix('(').is_some_and(|fields| {
        let after_name =
            skip_comments(fields).trim_start_matches(|c: char| c.is_ascii_lowercase() || c == '_');
        after_name.trim_start().chars().next().is_none_or(|next| next == ':')
    })
}
