//! What `join` prints.

use serde_json::{Map, Value, json};

use super::command::PROPOSALS;
use super::race;
use crate::cli::run::picture::Picture;
use crate::cli::run::reply::Reply;
use crate::cli::run::report;
use crate::cli::{Format, Outcome, print};
use crate::problem::printable;
use crate::room::Mirror;
use crate::room::race::RaceMirror;
use crate::text::Language;
use crate::wire::{Chair, Emote, Lobby, Sitter, Stage, Token};

/// All that one line tells.
pub struct Line<'a> {
    pub lobby: &'a Lobby,
    pub game: Option<&'a Mirror>,
    pub race: Option<&'a RaceMirror>,
    pub news: &'a Reply,
    pub emotes: &'a [(Chair, Emote)],
    /// Whether it answers a line of the input.
    pub is_reply: bool,
    /// Whether it has a view that has not been printed.
    pub is_new_view: bool,
}

pub struct Printer {
    format: Format,
    /// Until the first line has given it.
    token: Option<Token>,
    /// As it was last described in words.
    described: Option<Lobby>,
}

impl Printer {
    pub fn new(format: Format, token: Token) -> Self {
        Self { format, token: Some(token), described: None }
    }

    pub fn print(&mut self, line: &Line) -> Outcome {
        let token = self.token.take();
        if self.format.json {
            return self.format.print(&object(line, token.as_ref()), "");
        }
        let (picture, lobby) = (Picture::for_stdout(), line.lobby);
        let mut parts = Vec::from_iter(
            token
                .filter(|_| lobby.you.is_some())
                .map(|token| format!("To take this seat again, add `--token {}`.", token.revealed())),
        );
        if let Some(game) =
            line.game.filter(|_| self.described.as_ref().is_none_or(|old| old.game != lobby.game))
        {
            let aside = lobby.you.map_or("watching".into(), |chair| format!("seat {}", chair.number()));
            parts.push(picture.title(&game.level, &aside));
        }
        match line.game {
            Some(game) if line.is_new_view || line.is_reply => parts.push(picture.draw(game, line.news)),
            _ => parts.extend(line.news.error.clone().or(line.news.note.clone())),
        }
        if self.described.replace(lobby.clone()).as_ref() != Some(lobby) {
            parts.push(printable(&description(lobby)));
        }
        parts.extend(line.race.map(race::ranking));
        let said = |&(chair, emote): &(Chair, Emote)| {
            format!("Seat {}: {}", chair.number(), Language::English.say(&format!("emote.{}", emote.name())))
        };
        parts.extend(line.emotes.iter().map(said));
        parts.into_iter().try_for_each(print)
    }
}

fn name(sitter: &Sitter) -> String {
    sitter.occupant.shown(Language::English)
}

fn description(lobby: &Lobby) -> String {
    let chair = |(chair, sitter): (Chair, &Option<Sitter>)| {
        let who = match sitter {
            None => "free".into(),
            Some(_) if lobby.you == Some(chair) => "you".into(),
            Some(sitter) if name(sitter).is_empty() => "a guest".into(),
            Some(sitter) => name(sitter),
        };
        let away = if sitter.as_ref().is_some_and(|sitter| !sitter.is_present) { " (away)" } else { "" };
        format!("{} {who}{away}", chair.number())
    };
    let seats = Vec::from_iter(Chair::all().zip(&lobby.chairs).map(chair)).join(", ");
    let next = match (&lobby.stage, &lobby.proposal) {
        (_, Some(open)) => format!(
            " Seat {} offers `{}`: `accept` or `decline`.",
            open.by.number(),
            PROPOSALS[open.proposal as usize].0
        ),
        (Stage::Waiting, _) => " The game starts when all are taken.".into(),
        _ => String::new(),
    };
    format!("Seats: {seats}.{next}")
}

fn object(line: &Line, token: Option<&Token>) -> Map<String, Value> {
    let Line { lobby, news, .. } = line;
    let mut object = line.game.map_or_else(|| waiting(news), |game| report::object(game, news));
    if let Some(race) = line.race {
        race::add_fields(&mut object, race);
    }
    let mut put = |key: &str, value: Value| drop(object.insert(key.into(), value));
    if line.is_reply {
        put("reply", true.into());
    }
    put("you", json!(lobby.you));
    if let Some(token) = token {
        put("token", token.revealed().into());
    }
    put("names", lobby.chairs.iter().map(|sitter| json!(sitter.as_ref().map(name))).collect());
    if let Some(open) = &lobby.proposal {
        put("offer", json!({ "of": PROPOSALS[open.proposal as usize].0, "by": open.by }));
    }
    if !line.emotes.is_empty() {
        put(
            "emotes",
            line.emotes.iter().map(|(chair, emote)| json!({ "by": chair, "emote": emote.name() })).collect(),
        );
    }
    if let Stage::Stopped(cause) = &lobby.stage {
        put("status", "stopped".into());
        put("ok", false.into());
        put("error", json!(cause));
    }
    object
}

fn waiting(news: &Reply) -> Map<String, Value> {
    let fields = [
        ("ok", Some(json!(news.error.is_none()))),
        ("error", news.error.as_ref().map(|error| json!(error))),
        ("note", news.note.as_ref().map(|note| json!(note))),
        ("status", Some(json!("waiting"))),
        ("board", Some(json!([]))),
        ("score", Some(json!(0))),
        ("time_ms", Some(json!(0))),
        ("stuck", Some(json!(false))),
        ("legal", Some(json!([]))),
    ];
    fields.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect()
}
