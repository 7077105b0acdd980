//! The shipped link games that a benchmark goes through.

use std::error::Error;
use std::process::Command;

use lianlian::Level;

const LEVEL_FOR_MODIFIERS: &str = "free/medium";

pub type Fallible<T> = Result<T, Box<dyn Error>>;

/// Each level, and each modifier on one level, with its name. The program's arguments pick among them.
pub fn link_games() -> Fallible<Vec<(String, Level)>> {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let mut games = Vec::new();
    for (id, modifier) in listed()? {
        let name = modifier.as_ref().map_or(id.clone(), |modifier| format!("{id} + {modifier}"));
        if wanted.is_empty() || wanted.iter().any(|part| name.contains(part)) {
            games.push((name, Level::find(&id, modifier.as_deref().as_slice())?));
        }
    }
    Ok(games)
}

/// Each level, with the modifier to add to it if there is one.
fn listed() -> Fallible<Vec<(String, Option<String>)>> {
    let home = tempfile::tempdir()?;
    let mut list = Command::new(env!("CARGO_BIN_EXE_lianlian"));
    let output = list.args(["list", "--json"]).env("LIANLIAN_HOME", home.path()).output()?;
    let mut games = Vec::new();
    for line in String::from_utf8(output.stdout)?.lines() {
        let item: serde_json::Value = serde_json::from_str(line)?;
        let id = item["id"].as_str().ok_or("an item has no id")?.to_owned();
        if item["type"] == "level" && item["game"] == "link" {
            games.push((id, None));
        } else if item["type"] == "modifier" && (item["game"] == "link" || item["game"].is_null()) {
            games.push((LEVEL_FOR_MODIFIERS.to_owned(), Some(id)));
        }
    }
    if games.is_empty() { Err("`list` named no link level".into()) } else { Ok(games) }
}
