//! Finds the games in a text of records, without playing any, and reads one of them.

use std::ops::Range;

use super::heading::{Heading, versus};
use super::position::{self, is_position_string};
use super::shipped::{self, Shipped, Start, opens_as_reversi};
use super::subject::Subject;
use super::{pgn, playok, psq, sgf, sgf_syntax};
use crate::content::Script;
use crate::games::gomoku::Rule;
use crate::games::scripted;
use crate::problem::Problem;
use crate::replay::Replay;

/// What a record may leave unsaid, and the user can say.
#[derive(Clone, Copy, Default)]
pub struct Reading<'a> {
    /// Overrides the rule of a Gomoku record.
    pub rule: Option<Rule>,
    /// The level to play the moves under, where that is a game in Lua.
    pub level: Option<&'a Script>,
}

#[derive(Clone, Copy, Debug)]
pub enum Syntax {
    Psq,
    Sgf,
    /// PGN, PDN, or their moves alone.
    Moves,
}

pub struct Listing {
    /// Of the first game.
    pub subject: Subject,
    pub syntax: Syntax,
    /// Each game's heading, and its place in the text.
    pub games: Vec<(Heading, Range<usize>)>,
}

impl Listing {
    /// `None` if the text is in none of these formats.
    pub fn of(text: &str) -> Option<Self> {
        let whole = || vec![(Heading::default(), 0..text.len())];
        let is_tagged = !text.trim_start().starts_with('(') && pgn::has_tags(text);
        if psq::read(text).is_some() {
            return Some(Self { subject: Subject::Gomoku, syntax: Syntax::Psq, games: whole() });
        }
        if !is_tagged && sgf_syntax::start(text).is_some() {
            let games = sgf_syntax::games(text).map(|span| (sgf::heading(&text[span.clone()]), span));
            return Some(Self { subject: sgf::subject(text), syntax: Syntax::Sgf, games: games.collect() });
        }
        let (subject, games) = if let Some(games) = transcript_on_each_line(text).filter(|_| !is_tagged) {
            (Subject::Shipped(Shipped::Reversi), games)
        } else if is_position_string(text) {
            (Subject::of(&pgn::games(&spaced(text)).next()?).unwrap_or(Subject::Gomoku), whole())
        } else {
            let subject = Subject::of(&pgn::games(text).next()?).or(is_tagged.then_some(Subject::Gomoku))?;
            let games = pgn::games(text).map(|game| (heading(&game, &subject), game.span)).collect();
            (subject, games)
        };
        Some(Self { subject, syntax: Syntax::Moves, games })
    }
}

/// Databases of Reversi games often have a transcript on each line.
fn transcript_on_each_line(text: &str) -> Option<Vec<(Heading, Range<usize>)>> {
    let is_transcript =
        |line: &str| pgn::games(line).next().is_some_and(|game| opens_as_reversi(&game.words));
    let has_words = |line: &&str| line.contains(char::is_alphanumeric) && !line.starts_with([';', '%']);
    if text.lines().filter(has_words).take(2).filter(|line| is_transcript(line)).count() < 2 {
        return None;
    }
    let (mut games, mut start) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        let heading = Heading { title: line.trim().chars().take(40).collect(), ..Heading::default() };
        games.extend(has_words(&line).then_some((heading, start..start + line.len())));
        start += line.len();
    }
    Some(games)
}

/// A semicolon separates the points of a position string, but starts a comment in PGN.
fn spaced(text: &str) -> String {
    text.replace(';', " ")
}

fn heading(game: &pgn::Game, subject: &Subject) -> Heading {
    let players = match subject {
        Subject::Shipped(shipped) => shipped::players(game, *shipped),
        _ => ["Black", "White"].map(|colour| game.tag(colour)),
    };
    let value = |name| game.tag(name).unwrap_or_default();
    Heading {
        title: versus(players),
        event: value("Event").into(),
        date: value("Date").trim_end_matches(['?', '.', '-', '/']).into(),
        result: game
            .tag("Result")
            .or(game.closing)
            .filter(|&result| result != "*")
            .unwrap_or_default()
            .into(),
    }
}

/// Reads `text`, which holds one game.
pub fn read_game(syntax: Syntax, text: &str, reading: Reading) -> Result<(Replay, Vec<Problem>), Problem> {
    let record = match syntax {
        Syntax::Psq => psq::read(text),
        Syntax::Sgf if sgf::subject(text) != Subject::Gomoku => return Err(sgf::subject(text).refusal()),
        Syntax::Sgf => sgf::read(text),
        Syntax::Moves => return read_moves(text, reading),
    };
    record.unwrap_or_else(|| Err(Problem::said("record.no_game", &[])))?.into_replay(reading.rule, text)
}

fn read_moves(text: &str, reading: Reading) -> Result<(Replay, Vec<Problem>), Problem> {
    let is_bare = is_position_string(text);
    let moves = if is_bare { spaced(text) } else { text.to_owned() };
    let game = pgn::games(&moves).next().ok_or_else(|| Problem::said("record.no_game", &[]))?;
    let of_level = || reading.level.and_then(played_in).map(Subject::Shipped);
    let subject = match (is_bare, reading.rule) {
        (true, Some(_)) => None,
        (true, None) => of_level().or_else(|| Subject::of(&game)),
        (false, _) => Subject::of(&game).or_else(of_level),
    };
    match subject.unwrap_or(Subject::Gomoku) {
        Subject::Gomoku => {
            let record = position::read(text).unwrap_or_else(|| playok::read(&game, text));
            record?.into_replay(reading.rule, text)
        }
        Subject::Shipped(shipped) => {
            match reading.level.and_then(Shipped::of).filter(|&other| other != shipped) {
                Some(other) => Err(Problem::told(|language| {
                    language.fill("record.other_level", &[&shipped.name(language), &other.name(language)])
                })),
                None => shipped::read(&game, shipped, reading.level, text),
            }
        }
        unread => Err(unread.refusal()),
    }
}

/// Whose notation names the points of `level`, if it is a game in Lua.
fn played_in(level: &Script) -> Option<Shipped> {
    Shipped::of(level).or_else(|| {
        let opening = Start::usual(level.clone()).begin().ok()?;
        let by_size = if opening.state().board.rows() == 8 { Shipped::Reversi } else { Shipped::Pente };
        (opening.level().spec.name == scripted::SPEC.name).then_some(by_size)
    })
}
