//! The definition file, the reference and the real API name the same things.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::games::GAMES;
use crate::games::link::Gravity;
use crate::level::{Keys, Value};
use crate::script::api;
use crate::script::modifier::Modifier;

const DEFINITIONS: &str = include_str!("../../../scripts/lianlian.d.lua");
const REFERENCE: &str = concat!(
    include_str!("../../../docs/making/lua.md"),
    include_str!("../../../docs/making/board-reference.md"),
    include_str!("../../../docs/making/boards.md")
);

type Names = BTreeSet<&'static str>;

fn word(text: &str) -> &str {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next().unwrap()
}

fn words_after(text: &'static str, prefix: &str) -> Names {
    text.split(prefix).skip(1).map(word).collect()
}

fn fields(classes: &[&str]) -> Names {
    let blocks = DEFINITIONS.split("---@class ").skip(1).map(|block| block.trim_start_matches("(exact) "));
    blocks
        .filter(|block| classes.contains(&word(block)))
        .flat_map(|block| words_after(block, "---@field "))
        .collect()
}

/// What one column of the tables under these headings quotes.
fn quoted(headings: &[&str], column: usize) -> Names {
    let sections =
        REFERENCE.split("\n## ").filter(|section| headings.contains(&section.lines().next().unwrap()));
    let cells =
        sections.flat_map(str::lines).filter_map(|line| line.strip_prefix("| ")?.split(" | ").nth(column));
    cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect()
}

fn documented(headings: &[&str]) -> Names {
    quoted(headings, 0).into_iter().map(word).collect()
}

/// The comment and the signature, such as `get(cell)`, of each method in the definitions.
fn defined_methods() -> impl Iterator<Item = (&'static str, &'static str)> {
    let methods = DEFINITIONS.split("\n\n").filter_map(|block| block.split_once("function Game:"));
    methods.map(|(comment, rest)| (comment, rest.split(" end").next().unwrap()))
}

#[test]
fn methods_and_their_parameters() {
    let real: Names = api::methods().map(|method| method.name).collect();
    let defined: Names = defined_methods().map(|(_, signature)| signature).collect();
    assert_eq!(Names::from_iter(defined.iter().copied().map(word)), real);
    assert_eq!(quoted(&["Methods"], 1), defined);
}

#[test]
fn each_method_has_help_that_starts_with_the_version_that_it_needs() {
    for (comment, signature) in defined_methods() {
        let help = comment.strip_prefix("---").filter(|help| !help.starts_with('@')).expect(signature);
        let stated = help.strip_prefix("API ").map(word);
        let advice = api::help_with_missing(word(signature)).unwrap_or_default();
        assert_eq!(stated, advice.split_once("needs `api = ").map(|(_, rest)| word(rest)), "{signature}");
    }
}

#[test]
fn level_keys_and_hooks() {
    let mut real = Names::new();
    for spec in GAMES {
        let mut keys = Keys::new(BTreeMap::from([("game".into(), Value::String(spec.name.into()))]));
        crate::games::read_known_keys(&mut keys, "").unwrap();
        real.extend(keys.known());
    }
    assert_eq!(fields(&["Level", "BoardGame", "Hooks"]), real);
    assert_eq!(documented(&["Levels", "Hooks", "Keys", "Functions"]), real);
}

#[test]
fn modifier_keys() {
    let mut keys = Keys::new(BTreeMap::new());
    Modifier::read_known(&mut keys);
    let real: Names = keys.known().iter().copied().collect();
    assert_eq!(fields(&["Modifier", "Hooks"]), real);
    let mut documented = documented(&["Modifiers", "Hooks"]);
    documented.extend(crate::games::scripted::SPEC.api_2_hooks);
    assert_eq!(documented, real);
}

#[test]
fn gravities() {
    for (name, _) in Gravity::NAMED {
        assert!(
            DEFINITIONS.contains(&format!("\"{name}\"")) && REFERENCE.contains(&format!("`{name}`")),
            "{name}"
        );
    }
}

#[test]
fn the_fields_of_what_hooks_are_given() {
    let marked = "game:set_lock(2, 1, 1); game:set_cover(2, 1, 1); game:set_badge(2, 1, 1)";
    for (keys, hook, action, given, classes) in [
        (&*format!("{SMALL}, api = 2, alike = rawequal"), "on_match", pair(1, 1, 1, 2), "it", &["Match"][..]),
        (SMALL, "on_match", pair(1, 1, 1, 2), "game:tile(2, 1)", &["Tile", "Cell"]),
        ("game = 'gomoku'", "on_place", Action::Place(Cell::new(2, 1)), "it", &["Move", "Cell"]),
    ] {
        let list =
            format!("local s = ''; for name in pairs({given}) do s = s .. name .. ' ' end; game:set_goal(s)");
        let mut game =
            start(&format!("return {{ {keys}, {hook} = function(game, it) {marked}; {list} end }}"));
        act(&mut game, action);
        let real: Vec<_> = game.state().hud.goal.as_ref().unwrap().english().split_whitespace().collect();
        assert_eq!(Vec::from_iter(fields(classes)), real);
        assert!(real.iter().all(|name| REFERENCE.contains(&format!("`{name}`"))), "{real:?}");
    }
}
