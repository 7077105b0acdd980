//! The object that `run --json` prints after each line.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::reply::Reply;
use crate::level::Gestures;
use crate::model::{
    Action, Aim, Allowance, Button, Cell, Effect, Event, Face, Player, Question, ScriptSound, Side,
};
use crate::room::{Mirror, View};
use crate::text::Language;

pub fn object(game: &Mirror, reply: &Reply) -> Map<String, Value> {
    let (view, traits) = (&game.view, game.level.traits);
    let mut object = Map::new();
    let mut put = |key: &str, value: Value| drop(object.insert(key.into(), value));
    put("ok", json!(reply.error.is_none()));
    if let Some(error) = &reply.error {
        put("error", json!(error));
    }
    put("status", json!(view.status()));
    put("board", json!(view.board.codes()));
    put("score", json!(view.score));
    put("time_ms", json!(view.now));
    put("stuck", json!(view.stuck));
    for event in &reply.events {
        match event {
            Event::Matched { link, .. } => put("path", json!(link.points)),
            Event::Placed(point) => put("placed", json!(point)),
            Event::Hinted(shown) => {
                put("hint", json!(shown.cells()));
                if traits.gestures == Gestures::Listed
                    || matches!(shown, Action::Press(..) | Action::Answer(_))
                {
                    put("hint_move", json!(shown.to_string()));
                }
            }
            _ => {}
        }
    }
    if traits.gestures == Gestures::Listed {
        put("legal", view.offer.moves.all().iter().map(Action::to_string).collect());
    }
    let effects: Vec<_> = reply.events.iter().filter_map(effect).collect();
    if !effects.is_empty() {
        put("effects", effects.into());
    }
    if let Some(note) = &reply.note {
        put("note", json!(note));
    }
    put("player", json!(view.turn.player_of(view.turn.seat())));
    put("winners", view.outcome.iter().flat_map(|outcome| outcome.winners().iter()).map(u8::from).collect());
    if traits.players > 2 {
        let players = || Player::all(traits.players);
        put("players", json!(traits.players));
        put("out", view.turn.out().iter().map(u8::from).collect());
        put("sides", players().map(|player| game.level.sides.of(player, Language::English)).collect());
        if view.time_limit.is_some() {
            put(
                "clocks_ms",
                players().map(|player| json!(view.time_left(view.turn.seat_of(player)))).collect(),
            );
        }
    } else if traits.players == 2 {
        put("to_move", json!(Side::of(view.turn.to_move)));
        put("winner", json!(view.winner().map(Side::of)));
        let sides = &game.level.sides;
        if sides.are_named() {
            let name =
                |(key, side): (&str, Side)| (key.into(), json!(sides.of(side.player(), Language::English)));
            put("sides", Map::from_iter(Side::NAMED.map(name)).into());
        }
        let barred_to_black = view.barred.iter().filter(|_| view.turn.to_move == Side::Black.player());
        let fouls = view.guide.fouls.iter().map(|(_, point)| point);
        put("forbidden", json!(BTreeSet::from_iter(fouls.chain(barred_to_black))));
        if !view.barred.is_empty() {
            put("barred", json!(view.barred));
        }
        let clock =
            |(name, side): (_, Side)| Some((name, view.time_left(view.turn.seat_of(side.player()))?.0));
        if let Some(clocks) = unless_empty(Side::NAMED.into_iter().filter_map(clock)) {
            put("clocks_ms", clocks);
        }
        if !view.guide.choices.is_empty() {
            put("choices", view.guide.choices.iter().map(|choice| choice.name()).collect());
        }
    }
    for (key, value) in extras(view) {
        value.into_iter().for_each(|value| put(key, value));
    }
    object
}

/// What only some games have.
fn extras(view: &View) -> [(&'static str, Option<Value>); 15] {
    let hud = &view.hud;
    let left =
        Allowance::NAMED.into_iter().filter_map(|(key, which)| Some((key, view.allowances.left(which)?)));
    let counters = hud.counters.iter().map(|(label, value)| (label.english(), value.english()));
    let marks: Vec<_> = view.board.cells().filter_map(|cell| marks(view, cell)).collect();
    let zones = view.board.topology().zones();
    let zones: Vec<_> =
        zones.map(|(first, zone)| json!({ "id": zone.id, "row": first.row, "owner": zone.owner })).collect();
    let meters = hud
        .meters
        .iter()
        .map(|meter| (meter.label.english(), (f64::from(meter.share(view.now)) * 1000.0).round() / 1000.0));
    [
        ("reason", view.outcome.as_ref().map(|outcome| json!(outcome.reason().sentence(Language::English)))),
        ("time_limit_ms", view.time_limit.filter(|_| view.turn.is_solo()).map(|limit| json!(limit))),
        ("target_score", view.target_score.map(|target| json!(target))),
        ("scores", (!view.scores.is_empty()).then(|| json!(view.scores))),
        ("dice", (!view.dice.is_empty()).then(|| view.dice.iter().map(|die| die.value).collect())),
        ("zones", (!zones.is_empty()).then(|| zones.into())),
        ("moves_left", view.moves_left.map(|left| json!(left))),
        ("left", unless_empty(left)),
        ("goal", hud.goal.as_ref().map(|goal| json!(goal.english()))),
        ("counters", unless_empty(counters)),
        ("message", view.message().map(|(message, _)| json!(message.english()))),
        ("marks", (!marks.is_empty()).then(|| marks.into())),
        ("meters", unless_empty(meters)),
        ("buttons", (!view.buttons.is_empty()).then(|| view.buttons.iter().map(button).collect())),
        ("question", view.question.as_ref().map(question)),
    ]
}

fn marks(view: &View, cell: Cell) -> Option<Value> {
    let mut fields = Vec::new();
    if let Some(tile) = view.board.tile(cell) {
        fields.extend(super::picture::named_marks(tile).map(|(sort, _, name)| (sort, json!(name))));
        fields.extend(tile.marks().face.as_ref().map(|shown| ("face", face(shown))));
    }
    fields.extend(view.board.floor(cell).map(|floor| ("floor", json!(**floor))));
    let mut object = unless_empty(fields.into_iter())?;
    object["cell"] = json!(cell);
    Some(object)
}

/// As a script writes it.
fn face(face: &Face) -> Value {
    match face {
        Face::Text(text) => json!(text.english()),
        Face::Picture(picture) => json!({ "picture": picture.path }),
        Face::Theme(kind) => json!({ "theme": kind }),
    }
}

fn button(button: &Button) -> Value {
    let mut object = json!({ "id": button.id, "uses": button.uses });
    if let Some(aim) = button.aim {
        object["aim"] = json!(if aim == Aim::Tile { "tile" } else { "cell" });
    }
    object
}

fn question(question: &Question) -> Value {
    let choices: Vec<_> = question.choices.iter().map(|choice| choice.english()).collect();
    json!({ "text": question.text.english(), "choices": choices })
}

fn effect(event: &Event) -> Option<Value> {
    let Event::Effect(effect) = event else { return None };
    Some(match effect {
        Effect::Float { cell, text } => json!({ "effect": "float", "cell": cell, "text": text.english() }),
        Effect::Callout { text, size } => {
            json!({ "effect": "callout", "text": text.english(), "size": size })
        }
        Effect::Burst(cell) => json!({ "effect": "burst", "cell": cell }),
        Effect::Shake => json!({ "effect": "shake" }),
        Effect::Sound { sound, pitch } => {
            let name: &str = match sound {
                ScriptSound::Named(name) => name,
                ScriptSound::File(file) => &file.path,
            };
            json!({ "effect": "sound", "name": name, "pitch": pitch })
        }
    })
}

fn unless_empty<'a>(fields: impl Iterator<Item = (&'a str, impl Into<Value>)>) -> Option<Value> {
    let object: Map<_, _> = fields.map(|(key, value)| (key.to_owned(), value.into())).collect();
    (!object.is_empty()).then(|| object.into())
}
