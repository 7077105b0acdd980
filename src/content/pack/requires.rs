//! Which files under `lib/` a script needs, found without running it, so that a replay carries
//! those and no others.

use std::collections::BTreeMap;

use crate::content::disk::too_large;
use crate::content::{Files, MIB};
use crate::problem::Problem;

/// More could not be saved in a replay.
const MAX_MODULE_BYTES: u64 = 16 * MIB;

/// The modules that `source` requires, directly or not. `open_lib` is called only if there are any.
pub(super) fn gather(
    source: &str,
    open_lib: impl FnOnce() -> Result<Option<Files>, Problem>,
) -> Result<BTreeMap<String, String>, Problem> {
    let mut modules = BTreeMap::new();
    let mut wanted = required(source);
    let Some(lib) = (if wanted.is_empty() { None } else { open_lib()? }) else { return Ok(modules) };
    let names = lib.paths().filter_map(|path| Some(path.to_lowercase().strip_suffix(".lua")?.to_owned()));
    let mut everything = Some(names.filter(|name| !name.ends_with(".d")));
    let mut bytes = 0;
    while let Some(next) = wanted.pop() {
        // A name that is computed could be any. One that is not found gets all to suggest from.
        let Some(name) = next.filter(|name| lib.contains(&format!("{name}.lua"))) else {
            wanted.extend(everything.take().into_iter().flatten().map(Some));
            continue;
        };
        if modules.contains_key(&name) {
            continue;
        }
        let text = lib.read_text(&format!("{name}.lua"))?;
        bytes += text.len() as u64;
        if bytes > MAX_MODULE_BYTES {
            return Err(too_large("script with all that it requires", MAX_MODULE_BYTES));
        }
        wanted.extend(required(&text));
        modules.insert(name, text);
    }
    Ok(modules)
}

/// The key in [`crate::content::Script::modules`] of what `require(name)` asks for.
fn module_key(name: &str) -> String {
    let parts = name.split(['.', '/', '\\']).filter(|part| !part.is_empty());
    parts.map(str::to_lowercase).collect::<Vec<_>>().join("/")
}

/// One item for each `require`: its module, or `None` if that is not a plain string.
fn required(source: &str) -> Vec<Option<String>> {
    if !source.contains("require") {
        return Vec::new();
    }
    let mut rest = source;
    let tokens: Vec<_> = std::iter::from_fn(|| next_token(&mut rest)).collect();
    let calls = (0..tokens.len()).filter(|&index| tokens[index] == Token::Code("require"));
    let module = |index: usize| match tokens[index + 1..] {
        [Token::Text(name), ..] | [Token::Code("("), Token::Text(name), Token::Code(")"), ..] => {
            Some(module_key(name))
        }
        _ => None,
    };
    calls.map(module).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Code(&'a str),
    Text(&'a str),
}

/// Just enough of Lua's lexer to tell code from comments and strings.
fn next_token<'a>(rest: &mut &'a str) -> Option<Token<'a>> {
    while let Some(comment) = rest.trim_start().strip_prefix("--") {
        *rest = long_string(comment).or_else(|| comment.split_once('\n')).map_or("", |(_, after)| after);
    }
    let text = rest.trim_start();
    let first = text.chars().next()?;
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let string =
        if matches!(first, '"' | '\'') { Some(quoted(&text[1..], first)) } else { long_string(text) };
    if let Some((inside, after)) = string {
        *rest = after;
        return Some(Token::Text(inside));
    }
    let length =
        if is_word(first) { text.find(|c| !is_word(c)).unwrap_or(text.len()) } else { first.len_utf8() };
    *rest = &text[length..];
    Some(Token::Code(&text[..length]))
}

/// The inside of `[==[ ... ]==]`, and what follows it.
fn long_string(text: &str) -> Option<(&str, &str)> {
    let opened = text.strip_prefix('[')?;
    let level = &opened[..opened.len() - opened.trim_start_matches('=').len()];
    let inside = opened[level.len()..].strip_prefix('[')?;
    Some(inside.split_once(&format!("]{level}]")).unwrap_or((inside, "")))
}

fn quoted(text: &str, quote: char) -> (&str, &str) {
    let mut escaped = false;
    let is_end = |c: char| {
        let ends = c == quote && !escaped;
        escaped = c == '\\' && !escaped;
        ends
    };
    text.split_once(is_end).unwrap_or((text, ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gathered(source: &str) -> Vec<String> {
        let lib = [
            ("A.lua", "return require('deep.b')"),
            ("deep/b.lua", "require 'a'"),
            ("c.lua", ""),
            ("x.d.lua", ""),
        ];
        let lib = Files::of_texts("lib".into(), lib.map(|(path, text)| (path.into(), text.into())));
        gather(source, || Ok(Some(lib))).unwrap().into_keys().collect()
    }

    #[test]
    fn follows_plain_requires_and_no_further() {
        for source in ["require('a')", "require \"Deep/B\"", "require --[[ why ]] [==[a]==]"] {
            assert_eq!(gathered(source), ["a", "deep/b"], "{source}");
        }
    }

    #[test]
    fn comments_and_strings_require_nothing() {
        let source = "-- require 'a'\nx = 'it\\'s require(y)' --[=[\n]] require 'a' ]=] required = [[require]] require 'c'";
        assert_eq!(gathered(source), ["c"]);
    }

    #[test]
    fn a_computed_name_takes_the_whole_library() {
        for source in ["require(name)", "require('deep.' .. name)", "pcall(require, 'c')"] {
            assert_eq!(gathered(source), ["a", "c", "deep/b"], "{source}");
        }
    }
}
