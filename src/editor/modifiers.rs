//! Builds modifiers into a level. Each becomes a module of the level, so it travels wherever the level does:
//!
//! ```lua
//! return require("with_modifiers")({
//!   modifiers = { require("modifiers/ice") },
//! })
//! ```

use super::document::{Document, Refused};
use super::lua_text::{list, quoted};
use super::source::Source;
use crate::content::lexer::{self, Token};
use crate::content::{Script, module_path};
use crate::level::Value;
use crate::model::MediaFiles;
use crate::script;

const KEY: &str = "modifiers";
const HELPER: &str = "with_modifiers";
const HELPER_SOURCE: &str = include_str!("with_modifiers.lua");

/// The names of the modules that are built in as modifiers, in order.
pub fn built_in(document: &Document) -> Vec<String> {
    let mut names = Vec::new();
    for (_, token) in lexer::tokens(document.reading.source.written(KEY).unwrap_or_default()) {
        if let Token::String(name) = token {
            names.push(name.to_owned());
        }
    }
    names
}

pub fn is_built_in(document: &Document, modifier: &Script) -> bool {
    built_in(document).contains(&module_path(&modifier.id))
}

/// Builds `modifier` in, or takes it out if it is in already.
pub fn toggle(document: &mut Document, modifier: &Script) -> Result<(), Refused> {
    let (mut names, name) = (built_in(document), module_path(&modifier.id));
    let (mut script, source) = (document.script().clone(), &document.reading.source);
    let is_ours = source.written(KEY).is_none() || script.modules.contains_key(HELPER);
    if !source.has_table() || !is_ours {
        return Err(Refused);
    }
    if names.contains(&name) {
        names.retain(|other| *other != name);
        script.modules.remove(&name);
    } else {
        add_files(&mut script, modifier, &name)?;
        names.push(name);
        let version = |api: Option<&Value>| api.and_then(Value::integer).unwrap_or(1);
        let needed = script::values_of(modifier).map_or(1, |values| version(values.get("api")));
        if needed > version(document.value("api")) {
            script.source = source.with("api", &needed.to_string());
        }
    }

    let require = |name: &str| format!("require({})", quoted(name));
    let source = Source::parse(script.source);
    let text = if names.is_empty() {
        script.modules.remove(HELPER);
        source.without(KEY)
    } else {
        script.modules.entry(HELPER.into()).or_insert_with(|| HELPER_SOURCE.into());
        source.with(KEY, &list(&Vec::from_iter(names.iter().map(|name| require(name)))))
    };
    script.source = Source::parse(text).passed_to(&require(HELPER), !names.is_empty());
    document.commit(document.read(script), None);
    Ok(())
}

/// Refused if the level and the modifier have different modules of one name.
fn add_files(level: &mut Script, modifier: &Script, name: &str) -> Result<(), Refused> {
    for (module, text) in &modifier.modules {
        if level.modules.entry(module.clone()).or_insert_with(|| text.clone()) != text {
            return Err(Refused);
        }
    }
    level.modules.insert(name.into(), modifier.source.clone());
    level.media = MediaFiles::overlaid([&modifier.media, &level.media]);
    Ok(())
}
