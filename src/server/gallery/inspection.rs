//! Finding out what an upload is. Nothing that its sender says about it is believed.

use crate::content::{Bundle, Edition, decode};
use crate::export::cover;
use crate::problem::{Problem, printable};
use crate::referee::Referee;
use crate::replay::Replay;
use crate::text::{Language, Text};
use crate::wire::gallery::{About, Kind, RulesId};

pub const MAX_NAME_CHARS: usize = 80;
pub const MAX_DESCRIPTION_CHARS: usize = 500;
const MAX_WORDINGS: usize = 8;

/// Something that is fit to be stored.
pub struct Upload {
    pub kind: Kind,
    pub about: About,
    pub file: Vec<u8>,
    /// Of each of its levels, in their order.
    pub rules: Vec<RulesId>,
    pub edition: Edition,
    pub picture: Option<Picture>,
}

pub struct Picture {
    pub png: Vec<u8>,
    /// Whether the author supplied it, so that it could show anything.
    pub is_own: bool,
}

pub fn read_replay(file: &[u8]) -> Result<Replay, Vec<Problem>> {
    decode(file).and_then(|text| Replay::parse(&text)).map_err(|problem| vec![problem])
}

/// The replay is written anew, so comments and files that the game cannot use are not kept.
pub fn of_replay(kind: Kind, file: &[u8]) -> Result<Upload, Vec<Problem>> {
    let replay = read_replay(file)?;
    let ended = replay.checked_game().map_err(|problem| vec![problem])?;
    Ok(of_game(kind, &replay, &ended))
}

/// `ended` is the game as `replay` leaves it.
pub fn of_game(kind: Kind, replay: &Replay, ended: &Referee) -> Upload {
    let description =
        if kind == Kind::Level { ended.level().description.clone() } else { result(replay, ended) };
    let about = About {
        name: shown_text(&replay.name, MAX_NAME_CHARS),
        description: shown_text(&description, MAX_DESCRIPTION_CHARS),
        ..About::default()
    };
    let rules = vec![RulesId::of(&replay.bundle)];
    Upload { kind, about, file: replay.to_ron().into(), rules, edition: Edition::default(), picture: None }
}

/// Such as "Won · 2500 · 0:41".
fn result(replay: &Replay, ended: &Referee) -> Text {
    let (state, level) = (ended.state(), ended.level());
    let wording = |language: Language| {
        let mut parts = vec![match state.winner() {
            _ if let Some(race) = replay.race.as_ref().filter(|race| race.is_over) => race.verdict(language),
            Some(winner) => level.sides.fill("result.side_wins", winner, language),
            None => language.say(&format!("result.{}", state.status().name())),
        }];
        parts.extend(level.traits.has_score.then(|| language.fill("uploads.points", &[&state.score])));
        parts.push(state.now.to_string());
        (language.code().to_owned(), parts.join(" · "))
    };
    Text([Language::English, Language::Chinese].map(wording).into())
}

/// For a stored replay or level.
pub fn picture_of(kind: Kind, file: &[u8]) -> Result<Vec<u8>, Vec<Problem>> {
    let replay = read_replay(file)?;
    // A level is shown before its first move, and so is a game that is too long to be drawn.
    let ending = (kind == Kind::Replay).then(|| cover::of_ending(&replay).ok()).flatten();
    ending.map_or_else(|| cover::of_opening(&replay), Ok).map_err(|problem| vec![problem])
}

/// The scripts of a stored replay or level.
pub fn rules_in(file: &[u8]) -> Result<Bundle, Vec<Problem>> {
    Ok(Bundle::clone(&read_replay(file)?.bundle))
}

/// A stranger's words, made fit for a list or a terminal.
pub fn shown(words: &str, most_chars: usize) -> String {
    printable(words).trim().chars().take(most_chars).collect()
}

pub fn shown_text(text: &Text, most_chars: usize) -> Text {
    let mut wordings: Vec<_> = text.0.iter().collect();
    wordings.sort_by_key(|(code, _)| !["en", "zh"].contains(&code.as_str()));
    let kept = wordings.into_iter().take(MAX_WORDINGS);
    Text(kept.map(|(code, words)| (shown(code, MAX_NAME_CHARS), shown(words, most_chars))).collect())
}
