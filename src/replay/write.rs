//! Writing a replay as RON that a person can read and compare: sources as they were typed, boards
//! in rows, and one action a line.

use std::collections::BTreeMap;

use ron::ser::PrettyConfig;
use serde::Serialize;

use super::{Player, Replay, rows};
use crate::content::Script;
use crate::referee::Entry;
use crate::rules::Board;

impl Replay {
    /// The text of a replay file.
    pub fn to_ron(&self) -> String {
        let mut text = self.head();
        text.extend(self.actions.iter().map(action_line));
        text + &self.tail()
    }

    /// All that comes before the actions, which stays the same through a game.
    pub(super) fn head(&self) -> String {
        let Self { format, seed, date, dealer, opening, .. } = self;
        let mut text = format!("(\n    format: {format},\n    seed: {seed},\n");
        text += &format!("    game: {},\n    name: {},\n", inline(&self.game), inline(&self.name));
        text += &format!("    date: {date},\n    origin: {},\n", inline(&self.origin));
        if self.players != [Player::Human, Player::Human] {
            text += &format!("    players: {},\n", inline(&self.players));
        }
        text += &format!("    scripts: (\n        level: {},\n", script(&self.bundle.level));
        if !self.bundle.modifiers.is_empty() {
            let modifiers: Vec<_> = self.bundle.modifiers.iter().map(script).collect();
            text += &format!("        modifiers: [{}],\n", modifiers.join(", "));
        }
        text += &format!("    ),\n    dealer: {dealer},\n    board: {},\n", board(&self.board, "    "));
        text + &format!("    opening: \"{opening}\",\n    actions: [\n")
    }

    /// All that comes after the actions.
    pub(super) fn tail(&self) -> String {
        let result = &self.result;
        let mut text = format!("    ],\n    clock: {},\n    result: (\n", self.clock.0);
        text += &format!("        status: {},\n        score: {},\n", result.status.name(), result.score);
        if result.winner.is_some() {
            text += &format!("        winner: {},\n", inline(&result.winner));
        }
        if result.first_is_white {
            text += "        first_is_white: true,\n";
        }
        let rows = board(&result.board, "        ");
        text + &format!("        board: {rows},\n        hash: \"{}\",\n    ),\n)\n", result.hash)
    }
}

pub(super) fn action_line(entry: &Entry) -> String {
    format!("        {},\n", inline(entry))
}

fn inline(value: &impl Serialize) -> String {
    ron::ser::to_string_pretty(value, PrettyConfig::new().depth_limit(0)).expect("plain data can be written")
}

fn board(board: &Board, indent: &str) -> String {
    let rows: String = rows::write(board).iter().map(|row| format!("{indent}    \"{row}\",\n")).collect();
    format!("[\n{rows}{indent}]")
}

fn script(script: &Script) -> String {
    let (id, source) = (inline(&script.id), verbatim(&script.source));
    format!("(\n            id: {id},\n            source: {source},\n{}        )", modules(&script.modules))
}

fn modules(modules: &BTreeMap<String, String>) -> String {
    if modules.is_empty() {
        return String::new();
    }
    let line =
        |(name, source): (_, &String)| format!("                {}: {},\n", inline(name), verbatim(source));
    format!("            modules: {{\n{}            }},\n", modules.iter().map(line).collect::<String>())
}

/// A raw string, unless the source holds something that reading the file would change.
fn verbatim(source: &str) -> String {
    if source.contains(|c: char| c.is_control() && !matches!(c, '\n' | '\t')) {
        return inline(&source);
    }
    let run = |after_quote: &str| after_quote.len() - after_quote.trim_start_matches('#').len();
    let fence = "#".repeat(source.split('"').skip(1).map(run).max().unwrap_or(0) + 1);
    format!("r{fence}\"{source}\"{fence}")
}
