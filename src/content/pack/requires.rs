//! Which files under `lib/` a script needs, found without running it, so that a replay carries
//! those and no others.

use crate::content::bundle::Script;
use crate::content::errors::{MIB, too_large};
use crate::content::files::Files;
use crate::content::lexer::{self, Token};
use crate::problem::{Problem, did_you_mean};

/// More could not be saved in a replay.
const MAX_MODULE_BYTES: u64 = 16 * MIB;

/// Adds the modules that the script requires, directly or not. `open_lib` is called only if there are any.
pub(super) fn add_modules(
    script: &mut Script,
    open_lib: impl FnOnce() -> Result<Option<Files>, Problem>,
) -> Result<(), Problem> {
    let mut wanted = required(&script.source);
    let Some(lib) = (if wanted.is_empty() { None } else { open_lib()? }) else { return Ok(()) };
    let names = lib.paths().filter_map(|path| Some(path.to_lowercase().strip_suffix(".lua")?.to_owned()));
    let mut untaken: Vec<_> = names.filter(|name| !name.ends_with(".d")).collect();
    let mut bytes = 0;
    while let Some(next) = wanted.pop() {
        let Some(name) = next.whole_name().and_then(|name| listed_in(&lib, name)) else {
            wanted.extend(untaken.extract_if(.., |name| next.may_mean(name)).map(Wanted::Whole));
            continue;
        };
        if script.modules.contains_key(&name) {
            continue;
        }
        let text = lib.read_text(&format!("{name}.lua"))?;
        bytes += text.len() as u64;
        if bytes > MAX_MODULE_BYTES {
            return Err(too_large("script with all that it requires", MAX_MODULE_BYTES));
        }
        wanted.extend(required(&text));
        script.modules.insert(name, text);
    }
    Ok(())
}

/// `require("lib.ice")` is understood too.
fn listed_in(lib: &Files, name: &str) -> Option<String> {
    let mut spellings = [Some(name), name.strip_prefix("lib/")].into_iter().flatten();
    spellings.find(|name| lib.contains(&format!("{name}.lua"))).map(str::to_owned)
}

/// How [`crate::content::Script::modules`] names what `require(name)` asks for.
pub fn module_path(name: &str) -> String {
    let name = name.chars().take(200).collect::<String>().to_lowercase();
    name.strip_suffix(".lua").unwrap_or(&name).replace(['.', '\\'], "/")
}

/// What a `require` asks for, as [`module_path`] spells it.
enum Wanted {
    Whole(String),
    /// The plain string that a computed name begins with, which may be empty.
    Beginning(String),
}

impl Wanted {
    fn whole_name(&self) -> Option<&str> {
        match self {
            Self::Whole(name) => Some(name),
            Self::Beginning(_) => None,
        }
    }

    /// A whole name that is not found may be a slip for one like it, which its error then suggests.
    fn may_mean(&self, module: &str) -> bool {
        match self {
            Self::Whole(name) => did_you_mean(name, [module]).is_some(),
            Self::Beginning(start) => module.starts_with(start) || format!("lib/{module}").starts_with(start),
        }
    }
}

/// One item for each `require`.
fn required(source: &str) -> Vec<Wanted> {
    use Token::{Name, String, Symbol};
    let tokens = if source.contains("require") { lexer::tokens(source) } else { Vec::new() };
    let tokens: Vec<_> = tokens.into_iter().map(|(_, token)| token).collect();
    let module = |index: usize| match (&tokens[..index], &tokens[index + 1..]) {
        // A field of one of the script's own tables.
        (_, [Symbol("="), ..]) => None,
        ([.., Name(table), Symbol(".")], _) if !table.starts_with('_') => None,
        (_, [String(name), ..] | [Symbol("("), String(name), Symbol(")"), ..]) => {
            Some(Wanted::Whole(module_path(name)))
        }
        (_, [Symbol("("), String(start), Symbol(".."), ..]) if !start.contains('\\') => {
            Some(Wanted::Beginning(module_path(start)))
        }
        _ => Some(Wanted::Beginning("".into())),
    };
    (0..tokens.len()).filter(|&index| tokens[index] == Name("require")).filter_map(module).collect()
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
        let lib = Files::in_memory("lib".into(), lib.map(|(path, text)| (path.into(), text)));
        let mut script = Script::inline("level", source);
        add_modules(&mut script, || Ok(Some(lib))).unwrap();
        script.modules.into_keys().collect()
    }

    #[test]
    fn follows_plain_requires_and_no_further() {
        for source in
            ["require('a')", "require \"Deep/B\"", "require --[[ why ]] [==[a]==]", "require 'lib/a.lua'"]
        {
            assert_eq!(gathered(source), ["a", "deep/b"], "{source}");
        }
    }

    #[test]
    fn comments_and_strings_require_nothing() {
        let source = "-- require 'a'\nx = 'it\\'s require(y)' --[=[\n]] require 'a' ]=] required = [[require]] require 'c'";
        assert_eq!(gathered(source), ["c"]);
    }

    #[test]
    fn nothing_is_taken_that_a_require_cannot_reach() {
        assert_eq!(gathered("require('deep.' .. name)"), ["a", "deep/b"]);
        for source in ["door = { require = 3 }; x = door.require", "require('something_else')"] {
            assert_eq!(gathered(source), [""; 0], "{source}");
        }
    }

    #[test]
    fn a_wholly_computed_name_takes_the_whole_library() {
        for source in ["require(name)", "_G.require(name)", "pcall(require, 'c')"] {
            assert_eq!(gathered(source), ["a", "c", "deep/b"], "{source}");
        }
    }
}
