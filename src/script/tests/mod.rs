mod api;
mod buttons;
mod campaign;
mod counts;
mod dealing;
mod errors;
mod examples;
mod faces;
mod kept_vars;
mod library;
mod library_2;
mod limits;
mod links;
mod listing;
mod loading;
mod manual;
mod methods;
mod modifiers;
mod party_games;
mod players;
mod questions;
mod runaways;
mod searching;
mod shape_games;
mod shapes;
mod versions;
mod whole_games;

use std::sync::Arc;

use crate::content::{Bundle, Script};
use crate::model::{Action, Cell, Millis};
use crate::problem::Problem;
use crate::referee::{Referee, Stop};
use crate::replay::{Meta, Origin, Replay};

/// Two pairs with a wall and a gap between them.
const SMALL: &str = "layout = '1 1 #\\n2 2 .'";

fn bundle(level: &str, modifiers: &[&str]) -> Bundle {
    let modifier = |(index, source): (usize, &&str)| Script::inline(&format!("extra{}", index + 1), source);
    Bundle::new(Script::inline("lake", level), modifiers.iter().enumerate().map(modifier).collect())
}

fn try_start(bundle: Bundle) -> Result<Referee, Vec<String>> {
    Referee::start(Arc::new(bundle), 7).map_err(|problems| problems.iter().map(Problem::one_line).collect())
}

#[track_caller]
fn start(level: &str) -> Referee {
    try_start(bundle(level, &[])).unwrap()
}

/// The one problem that stops a level from starting.
#[track_caller]
fn refusal(level: &str) -> String {
    let problems = try_start(bundle(level, &[])).err().unwrap_or_else(|| panic!("this started: {level}"));
    assert_eq!(problems.len(), 1, "{problems:?}");
    problems[0].clone()
}

/// A small level that runs `code`, on its line 1, as the game starts.
fn on_start(code: &str) -> String {
    format!("return {{ {SMALL}, on_start = function(game) {code}\nend }}")
}

fn pair(row: u8, col: u8, other_row: u8, other_col: u8) -> Action {
    Action::Match(Cell::new(row, col), Cell::new(other_row, other_col))
}

#[track_caller]
fn act(game: &mut Referee, action: Action) {
    game.apply(game.state().now, action).unwrap();
}

#[track_caller]
fn stop(game: &mut Referee, action: Action) -> String {
    game.apply(game.state().now, action).unwrap_err().to_string()
}

fn wait(game: &mut Referee, seconds: u32) -> Result<(), Stop> {
    game.advance(game.state().now + Millis(seconds * 1000)).map(drop)
}

#[track_caller]
fn assert_has(text: &str, words: &str) {
    assert!(text.contains(words), "{words:?} is not in {text:?}");
}

/// A small level of API 2 with these further keys, which start on its line 1.
fn api_2(keys: &str) -> String {
    format!("return {{ api = 2, {SMALL}, {keys} }}")
}

/// Writes the game as a replay, and checks that it reads back and plays to the same state.
#[track_caller]
fn replayed(game: &Referee) -> String {
    let text = Replay::of(game, &Meta::now(Origin::Played)).to_ron();
    assert_eq!(Replay::parse(&text).unwrap().resume().unwrap().state(), game.state());
    text
}

#[track_caller]
fn shipped(id: &str, seed: u64) -> Referee {
    Referee::start(Arc::new(crate::library::catalog::builtin_level(id).unwrap().into()), seed).unwrap()
}

/// Waits `seconds`, and makes the first legal move.
#[track_caller]
fn play_any(game: &mut Referee, seconds: u32) -> Vec<crate::model::Event> {
    wait(game, seconds).unwrap();
    game.apply(game.state().now, game.legal_actions()[0]).unwrap()
}

fn press(id: &str, target: Option<(u8, u8)>) -> Action {
    Action::Press(id.parse().unwrap(), target.map(Cell::from))
}

fn counter(game: &Referee, label: &str) -> String {
    let (_, value) = game.state().hud.counters.iter().find(|(known, _)| known.english() == label).unwrap();
    value.english().into()
}
