//! The object that `run --json` prints after each line.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::Reply;
use crate::rules::{Action, Allowance, Cell, Event, Side, State};
use crate::text::Language;

pub fn object(state: &State, reply: &Reply) -> Map<String, Value> {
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
            Event::Hinted(shown) => put("hint", json!(Action::cells(*shown))),
            Event::Shuffled | Event::Undone => {}
        }
    }
    if let Some(note) = &reply.note {
        put("note", json!(note));
    }
    if let Some(turn) = &state.turn {
        put("to_move", json!(turn.to_move));
        put("winner", json!(state.winner()));
        let barred: Vec<_> = state.barred.keys().flat_map(|action| action.cells()).collect();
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
    for (key, value) in extras(state) {
        value.into_iter().for_each(|value| put(key, value));
    }
    object
}

/// What only some games have.
fn extras(state: &State) -> [(&'static str, Option<Value>); 9] {
    let hud = &state.hud;
    let left =
        Allowance::NAMED.into_iter().filter_map(|(key, which)| Some((key, state.allowances.left(which)?)));
    let counters = hud.counters.iter().map(|(label, value)| (label.english(), value.english()));
    let marks: Vec<_> = state.board.tiles().filter_map(|(cell, _)| marks(state, cell)).collect();
    [
        ("reason", state.outcome.as_ref().map(|outcome| json!(outcome.reason().sentence(Language::English)))),
        ("time_limit_ms", state.time_limit.filter(|_| state.turn.is_none()).map(|limit| json!(limit))),
        ("target_score", state.target_score.map(|target| json!(target))),
        ("moves_left", state.moves_left().map(|left| json!(left))),
        ("left", unless_empty(left)),
        ("goal", hud.goal.as_ref().map(|goal| json!(goal.english()))),
        ("counters", unless_empty(counters)),
        ("message", state.message().map(|(message, _)| json!(message.english()))),
        ("marks", (!marks.is_empty()).then(|| marks.into())),
    ]
}

fn marks(state: &State, cell: Cell) -> Option<Value> {
    let named = super::picture::named_marks(state.board.tile(cell)?);
    let mut object = unless_empty(named.map(|(sort, _, name)| (sort, name)))?;
    object["cell"] = json!(cell);
    Some(object)
}

fn unless_empty<'a>(fields: impl Iterator<Item = (&'a str, impl Into<Value>)>) -> Option<Value> {
    let object: Map<_, _> = fields.map(|(key, value)| (key.to_owned(), value.into())).collect();
    (!object.is_empty()).then(|| object.into())
}
