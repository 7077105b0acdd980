//! One HTML file that plays a game offline. It holds the film's display lists and a small player
//! for them, so it needs no rules and shows any level as the window does.

mod quad_store;

use std::io::Write;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde_json::{Value, json};

use self::quad_store::QuadStore;
use super::film::{Film, Pace};
use super::progress::{Progress, cannot_encode, report};
use super::recording::Recording;
use crate::model::Action;
use crate::problem::{Problem, printable};
use crate::room::Moment;
use crate::scene::{Color, Icon};

const PACE: Pace = Pace { shortest_gap: 0.45, longest_gap: 2.0, longest_film: 600.0, step: 1.0 / 30.0 };
/// Drawn this much larger than it is laid out, to be sharp on a dense screen.
const SCALE: f32 = 2.0;
/// Of [`QuadStore::weight`]. It keeps the animation of the longest game to a few megabytes.
const BUDGET: usize = 2_000_000;

pub fn html(recording: &Recording, progress: Progress) -> Result<String, Problem> {
    let film = Film::new(recording, SCALE, &PACE);
    let (mut store, mut shots, mut beats) = (QuadStore::default(), Vec::new(), Vec::new());
    film.for_each_shot(BUDGET, &|share| progress(share * 0.7), |now, quads| {
        shots.push(json!({ "at": milliseconds(now), "runs": store.add(quads) }));
        Ok(store.weight())
    })?;
    for (index, beat) in film.beats.iter().enumerate() {
        report(progress, 0.7 + 0.2 * index as f32 / film.beats.len() as f32)?;
        let (at, clock) = (milliseconds(beat.at), beat.frame.view.now.to_string());
        beats.push(json!({ "at": at, "clock": clock, "mark": mark(beat.frame), "runs": store.add(&film.still(index)) }));
    }
    let data = json!({
        "format": 1,
        "size": film.size,
        "length": milliseconds(film.length),
        "shots": shots,
        "beats": beats,
        "reel": store.finish()?,
    });
    let packed = pack(&data)?;
    Ok(fill(include_str!("page.html"), |name| match name {
        "film" => packed.clone(),
        "aspect" => (film.size.0 as f32 / film.size.1 as f32).to_string(),
        _ => blank(recording, name),
    }))
}

fn milliseconds(seconds: f64) -> u32 {
    (seconds * 1000.0).round() as u32
}

fn mark(frame: &Moment) -> Option<&'static str> {
    match frame.action? {
        action if action.hinted_move().is_some() => Some("hint"),
        Action::Shuffle => Some("shuffle"),
        Action::Undo => Some("undo"),
        _ => None,
    }
}

fn pack(data: &Value) -> Result<String, Problem> {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
    let packed = packer.write_all(data.to_string().as_bytes()).and_then(|()| packer.finish());
    Ok(BASE64_STANDARD.encode(packed.map_err(cannot_encode)?))
}

/// Replaces each `{{name}}`. What is filled in is never scanned again.
fn fill(template: &str, value: impl Fn(&str) -> String) -> String {
    let part =
        |part: &str| part.split_once("}}").map_or_else(|| part.to_owned(), |(name, rest)| value(name) + rest);
    template.split("{{").map(part).collect()
}

fn blank(recording: &Recording, name: &str) -> String {
    let (language, palette) = (recording.look.language, recording.look.theme.palette());
    let css = |[red, green, blue, _]: [u8; 4]| format!("rgb({red} {green} {blue})");
    let icon = |icon: Icon| format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(icon.svg()));
    match name {
        "style" => include_str!("style.css").into(),
        "script" => include_str!("player.js").into(),
        "language" => language.code().into(),
        "logo" => icon(Icon::App),
        "variables" => {
            let backdrop = Color(palette.panel).mixed(Color(palette.ink), 0.08).0;
            let colors = [("accent", palette.accent), ("ink", palette.ink), ("panel", palette.panel)];
            let colors = colors.into_iter().chain([("hint-color", palette.hint), ("backdrop", backdrop)]);
            let icons = ICONS.map(|(name, picture)| format!("--{name}: url({});", icon(picture)));
            colors.map(|(name, color)| format!("--{name}: {};", css(color))).chain(icons).collect()
        }
        "title" => escape(recording.title()),
        "verdict" => escape(&recording.verdict()),
        "summary" => escape(&recording.summary()),
        "date" => recording.date(),
        "code" => escape(&recording.replay.share_code()),
        key => escape(&language.say(key)),
    }
}

const ICONS: [(&str, Icon); 10] = [
    ("first", Icon::First),
    ("back", Icon::Prev),
    ("play", Icon::Play),
    ("pause", Icon::Pause),
    ("forward", Icon::Next),
    ("last", Icon::Last),
    ("copy", Icon::Copy),
    ("hint", Icon::Hint),
    ("shuffle", Icon::Shuffle),
    ("undo", Icon::Undo),
];

/// Safe between tags and inside a quoted attribute.
fn escape(text: &str) -> String {
    let character = |c: char| match c {
        '&' | '<' | '>' | '"' | '\'' => format!("&#{};", c as u32),
        c => c.into(),
    };
    printable(text).chars().map(character).collect()
}
