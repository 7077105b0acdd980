//! The object that `run --json` prints after each line.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::reply::Reply;
use crate::referee::Referee;
use crate::rules::{
    Action, Aim, Allowance, Button, Cell, Effect, Event, Face, Gestures, Players, Question, ScriptSound,
    Side, State,
};
use crate::text::Language;

pub fn object(referee: &Referee, reply: &Reply) -> Map<String, Value> {
    let (state, traits) = (referee.state(), referee.level().traits());
    let mut object = Map::new();
    let mut put = |key: &str, value: Value| drop(object.insert(key.into(), value));
    put("ok", json!(reply.error.is_none()));
    if let Some(error) = &reply.error {
        put("error", json!(error));
    }
    put("status", json!(state.status()));
    put("board", json!(state.board.codes()));
    put("score", json!(state.score));
    put("time_ms", json!(state.now));
    put("stuck", json!(state.stuck));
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
        put("legal", referee.legal_actions().iter().map(Action::to_string).collect());
    }
    let effects: Vec<_> = reply.events.iter().filter_map(effect).collect();
    if !effects.is_empty() {
        put("effects", effects.into());
    }
    if let Some(note) = &reply.note {
        put("note", json!(note));
    }
    if let Some(turn) = &state.turn {
        put("to_move", json!(turn.to_move));
        put("winner", json!(state.winner()));
        let sides = &referee.level().sides;
        if sides.are_named() {
            let names = Side::NAMED.map(|(key, side)| (key.into(), json!(sides.of(side, Language::English))));
            put("sides", Map::from_iter(names).into());
        }
        let barred: Vec<_> = state
            .barred
            .keys()
            .filter(|action| !matches!(action, Action::Press(..)))
            .flat_map(|action| action.cells())
            .collect();
        let barred_to_black = barred.iter().filter(|_| turn.to_move == Side::Black);
        put("forbidden", json!(BTreeSet::from_iter(turn.forbidden.iter().chain(barred_to_black))));
        if !barred.is_empty() {
            put("barred", json!(barred));
        }
        if let Some(clocks) = unless_empty(
            Side::NAMED.into_iter().filter_map(|(name, side)| Some((name, state.time_left(Some(side))?.0))),
        ) {
            put("clocks_ms", clocks);
        }
        if !turn.stage.choices().is_empty() {
            put("choices", turn.stage.choices().iter().map(|choice| choice.name()).collect());
        }
    }
    for (key, value) in extras(state, traits.players) {
        value.into_iter().for_each(|value| put(key, value));
    }
    object
}

/// What only some games have.
fn extras(state: &State, players: Players) -> [(&'static str, Option<Value>); 12] {
    let hud = &state.hud;
    let left =
        Allowance::NAMED.into_iter().filter_map(|(key, which)| Some((key, state.allowances.left(which)?)));
    let counters = hud.counters.iter().map(|(label, value)| (label.english(), value.english()));
    let marks: Vec<_> = state.board.cells().filter_map(|cell| marks(state, cell)).collect();
    let meters = hud
        .meters
        .iter()
        .map(|meter| (meter.label.english(), (f64::from(meter.share(state.now)) * 1000.0).round() / 1000.0));
    [
        ("reason", state.outcome.as_ref().map(|outcome| json!(outcome.reason().sentence(Language::English)))),
        ("time_limit_ms", state.time_limit.filter(|_| players == Players::One).map(|limit| json!(limit))),
        ("target_score", state.target_score.map(|target| json!(target))),
        ("moves_left", state.moves_left().map(|left| json!(left))),
        ("left", unless_empty(left)),
        ("goal", hud.goal.as_ref().map(|goal| json!(goal.english()))),
        ("counters", unless_empty(counters)),
        ("message", state.message().map(|(message, _)| json!(message.english()))),
        ("marks", (!marks.is_empty()).then(|| marks.into())),
        ("meters", unless_empty(meters)),
        ("buttons", (!state.buttons.is_empty()).then(|| state.buttons.iter().map(button).collect())),
        ("question", state.question().map(question)),
    ]
}

fn marks(state: &State, cell: Cell) -> Option<Value> {
    let mut fields = Vec::new();
    if let Some(tile) = state.board.tile(cell) {
        fields.extend(super::picture::named_marks(tile).map(|(sort, _, name)| (sort, json!(name))));
        fields.extend(tile.marks().face.as_ref().map(|shown| ("face", face(shown))));
    }
    fields.extend(state.board.floor(cell).map(|floor| ("floor", json!(**floor))));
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
