//! Writing a replay as RON that a person can read and compare: sources as they were typed, boards
//! in rows, and one action a line.

use ron::ser::PrettyConfig;
use serde::Serialize;

use super::{Occupant, Replay};
use crate::content::{Bundle, Script};
use crate::model::{Board, MediaFiles, StoredMedia, rows};
use crate::referee::Entry;

impl Replay {
    /// The text of a replay file.
    pub fn to_ron(&self) -> String {
        let mut text = self.head();
        text.extend(self.actions.iter().map(action_line));
        text + &self.tail()
    }

    /// All that comes before the actions.
    pub(super) fn head(&self) -> String {
        self.head_with(&self.carried())
    }

    /// `carried` has its scripts, with the files that go along.
    pub(super) fn head_with(&self, carried: &Bundle) -> String {
        let Self { format, seed, date, dealer, opening, .. } = self;
        let mut text = format!("(\n    format: {format},\n    seed: {seed},\n");
        text += &format!("    game: {},\n    name: {},\n", inline(&self.game), inline(&self.name));
        text += &format!("    date: {date},\n    origin: {},\n", inline(&self.origin));
        if self.players != [Occupant::Human, Occupant::Human] {
            let players: Vec<_> = self.players.iter().map(inline).collect();
            text += &format!("    players: ({}),\n", players.join(", "));
        }
        let scripts: Vec<_> = carried.scripts().map(script).collect();
        text += &format!("    scripts: (\n        level: {},\n", scripts[0]);
        if scripts.len() > 1 {
            text += &format!("        modifiers: [{}],\n", scripts[1..].join(", "));
        }
        if !self.bundle.options.is_empty() {
            text += &format!("        options: {},\n", inline(&self.bundle.options));
        }
        text += &format!("    ),\n    dealer: {dealer},\n    board: {},\n", board(&self.board, "    "));
        text + &format!("    opening: \"{opening}\",\n{}    actions: [\n", self.race_text())
    }

    /// All that comes after the actions.
    pub(super) fn tail(&self) -> String {
        let result = &self.result;
        let mut text = "    ],\n".to_owned();
        if !self.deals.is_empty() {
            text += "    deals: {\n";
            for (key, deal) in &self.deals {
                text += &format!("        \"{key}\": {},\n", inline(deal));
            }
            text += "    },\n";
        }
        text += &format!("    clock: {},\n    result: (\n", self.clock.0);
        text += &format!("        status: {},\n        score: {},\n", result.status.name(), result.score);
        if result.winner.is_some() {
            text += &format!("        winner: {},\n", inline(&result.winner));
        }
        if !result.winners.is_empty() {
            text += &format!("        winners: {},\n", inline(&result.winners));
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

pub(super) fn inline(value: &impl Serialize) -> String {
    ron::ser::to_string_pretty(value, PrettyConfig::new().depth_limit(0)).expect("plain data can be written")
}

fn board(board: &Board, indent: &str) -> String {
    let rows: String = rows::write(board).iter().map(|row| format!("{indent}    \"{row}\",\n")).collect();
    format!("[\n{rows}{indent}]")
}

fn script(script: &Script) -> String {
    let (id, source) = (inline(&script.id), verbatim(&script.source));
    let modules =
        files("modules", script.modules.iter().map(|(name, source)| (name.as_str(), verbatim(source))));
    let media = files("media", stored(&script.media));
    let theme =
        script.theme.as_ref().filter(|theme| !theme.files.is_empty()).map_or(String::new(), |theme| {
            let (key, files) = (inline(&theme.key), files("files", stored(&theme.files)));
            format!("            theme: Some((key: {key},\n{files}            )),\n")
        });
    format!("(\n            id: {id},\n            source: {source},\n{modules}{media}{theme}        )")
}

fn stored(media: &MediaFiles) -> impl Iterator<Item = (&str, String)> {
    media.stored().map(|(path, stored)| match stored {
        StoredMedia::Text(text) => (path, format!("Text({})", verbatim(&text))),
        other => (path, inline(&other)),
    })
}

/// A field that maps names to contents, or nothing if there are none.
fn files<'a>(field: &str, files: impl Iterator<Item = (&'a str, String)>) -> String {
    let lines: String =
        files.map(|(name, contents)| format!("                {}: {contents},\n", inline(&name))).collect();
    if lines.is_empty() { lines } else { format!("            {field}: {{\n{lines}            }},\n") }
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
