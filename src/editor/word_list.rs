//! The list of pairs in a lesson, which is a level that passes a list to the `word_lesson` module.

use std::hash::Hasher;

use super::document::{Document, Refused};
use super::lua_text::{block, quoted};
use super::reading::value_of;
use super::source::Source;
use crate::content::word_list::{Pair, typed};
use crate::content::{MAX_SCRIPT_BYTES, Script};

/// The name under which a draft holds a list that is being typed.
pub const FIELD: &str = "words";
const MODULE: &str = "word_lesson";
const MODULE_SOURCE: &str = include_str!("../../scripts/words/lib/word_lesson.lua");
/// The module of the first release, which deals twelve pairs and takes no long side.
const RELEASED_MODULE: &str = "lesson";
/// The FNV hash of that module as it was shipped.
const RELEASED_HASH: u64 = 0x0b6f_16da_b9bc_a944;
/// How a level that holds the module itself starts it.
const BUILT_IN_START: &str = "local lesson = (function()\n";
const TEMPLATE: &str = include_str!("starts/words.txt");

/// More would not fit in a script's memory or its size.
pub const MAX_PAIRS: usize = 10_000;
const MAX_LIST_BYTES: usize = MAX_SCRIPT_BYTES as usize - 64 * 1024;

pub fn is_lesson(document: &Document) -> bool {
    let Script { modules, source, .. } = document.script();
    let has_module = [MODULE, RELEASED_MODULE].iter().any(|name| modules.contains_key(*name));
    (has_module || source.contains(BUILT_IN_START)) && document.reading.source.companion().is_some()
}

/// The level's list, with a line for each pair.
pub fn of(document: &Document) -> String {
    list_in(&document.reading.source)
}

fn list_in(source: &Source) -> String {
    let list = source.companion().and_then(value_of).and_then(|list| list.wording()).unwrap_or_default();
    // The module splits a line at its first equals sign.
    let as_typed = |line: &str| {
        let line = line.replace('＝', "=").replace("\\=", "\u{1}");
        match line.split_once('=') {
            Some((one, other)) => typed(&[one, other].map(|side| side.trim().replace('\u{1}', "="))),
            None => line.trim().replace('\u{1}', "\\="),
        }
    };
    list.trim().lines().map(as_typed).collect::<Vec<_>>().join("\n")
}

/// Whether this is the list that a new lesson starts with.
pub fn is_sample(list: &str) -> bool {
    list.len() < TEMPLATE.len() && list.trim() == list_in(&Source::parse(TEMPLATE.into()))
}

/// Whether one level can hold so much.
pub fn fits<'a>(pairs: impl Iterator<Item = &'a Pair>) -> bool {
    let lengths: Vec<_> = pairs.map(|pair| typed(pair).len() + "  \n".len()).collect();
    lengths.len() <= MAX_PAIRS && lengths.iter().sum::<usize>() <= MAX_LIST_BYTES
}

pub fn set(document: &mut Document, pairs: &[Pair]) -> Result<(), Refused> {
    let lines: Vec<_> = pairs.iter().map(typed).collect();
    if of(document) == lines.join("\n") {
        document.finish(FIELD, None);
        return Ok(());
    }
    let source = document.reading.source.with_companion(&block(&lines, "")).ok_or(Refused)?;
    let script = with_todays_module(Script { source, ..document.script().clone() });
    document.finish(FIELD, Some(document.read(script)));
    Ok(())
}

/// A lesson of the first release gets today's module, unless its author has changed the one that it has.
fn with_todays_module(mut script: Script) -> Script {
    let is_as_shipped = script.modules.get(RELEASED_MODULE).is_some_and(|module| {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(module.as_bytes());
        hasher.finish() == RELEASED_HASH
    });
    let old_call = require(RELEASED_MODULE);
    if is_as_shipped && script.source.contains(&old_call) && !script.modules.contains_key(MODULE) {
        script.source = script.source.replacen(&old_call, &require(MODULE), 1);
        script.modules.remove(RELEASED_MODULE);
        script.modules.insert(MODULE.into(), MODULE_SOURCE.into());
    }
    script
}

fn require(module: &str) -> String {
    format!("require(\"{module}\")")
}

/// A lesson that needs no other file, because it holds the module below its list.
pub fn in_one_file(name: &str, pairs: &[Pair]) -> String {
    let list = block(&pairs.iter().map(typed).collect::<Vec<_>>(), "");
    let level = format!("return lesson({{\n  api = 3,\n  name = {},\n}}, list)\n", quoted(name));
    format!(
        "-- Each line is one pair.\nlocal list = {list}\n\n{BUILT_IN_START}{MODULE_SOURCE}end)()\n\n{level}"
    )
}
