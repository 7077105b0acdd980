//! The shape of the project: which module may use which, and that the manual and messages are whole.

mod circles;
mod manual;
mod neutrality;
mod portability;
mod views;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// Each may use only those before it.
const LAYERS: &[&str] = &[
    "host", "problem", "text", "messages", "model", "level", "rules", "games", "search", "content", "theme",
    "outgoing", "script", "referee", "replay", "experts", "room", "wire", "hosted", "remote", "play",
    "library", "check", "editor", "scene", "export", "server", "app", "window", "browser", "api", "cli",
];
const CONFINED: [(&str, &str); 7] = [
    ("rand_pcg", "rules"),
    ("zip", "content"),
    ("mlua", "script"),
    ("macroquad", "window"),
    ("clap", "cli"),
    ("axum", "server"),
    ("rusqlite", "server"),
];

fn files(folder: impl AsRef<Path>, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let within = |path: PathBuf| if path.is_dir() { files(path, extension) } else { vec![path] };
    paths.flat_map(within).filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

/// Each source file's module and its text, without its tests.
fn sources() -> Vec<(PathBuf, String, String)> {
    let is_test = |path: &PathBuf| path.iter().any(|part| part.to_string_lossy().contains("tests"));
    let read = |path: PathBuf| {
        let module = path.with_extension("").iter().nth(1).unwrap().to_string_lossy().into_owned();
        let text = fs::read_to_string(&path).unwrap();
        (path, module, text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned())
    };
    files("src", "rs").into_iter().filter(|path| !is_test(path)).map(read).collect()
}

#[test]
fn modules_use_only_those_above_them() {
    let sources = sources();
    assert!(sources.len() > 100);
    for (path, module, text) in
        sources.iter().filter(|(_, module, _)| !["lib", "main"].contains(&module.as_str()))
    {
        let layer = LAYERS
            .iter()
            .position(|layer| layer == module)
            .unwrap_or_else(|| panic!("{module} has no layer"));
        for below in &LAYERS[layer + 1..] {
            assert!(!text.contains(&format!("crate::{below}::")), "{} uses {below}", path.display());
        }
        for (library, home) in CONFINED {
            assert!(
                module == home || !text.contains(&format!(" {library}::")),
                "{} uses {library}",
                path.display()
            );
        }
    }
}

#[test]
fn every_message_that_the_code_names_exists() {
    let messages = files("src/messages/en", "ron")
        .iter()
        .map(|file| fs::read_to_string(file).unwrap())
        .collect::<String>();
    let keys: BTreeSet<_> = messages.lines().filter_map(|line| line.split('"').nth(1)).collect();
    let groups: BTreeSet<_> = keys.iter().filter_map(|key| key.split('.').next()).collect();
    // Widgets that have a name but no label.
    let unlabelled = ["viewer.timeline", "mods.switch"];
    let mut named = 0;
    for (path, _, text) in sources() {
        for literal in text.split('"').filter(|literal| !unlabelled.contains(literal)) {
            let Some((group, name)) = literal.split_once('.') else { continue };
            if groups.contains(group)
                && !["ron", "js", "sqlite"].contains(&name)
                && name.chars().all(|c| c.is_ascii_lowercase() || c == '_')
            {
                assert!(keys.contains(literal), "{} names {literal}", path.display());
                named += 1;
            }
        }
    }
    assert!(named > 200);
}
