//! Which files under `lib/` a script needs, found without running it, so that a replay carries
//! those and no others.

use crate::content::bundle::Script;
use crate::content::errors::{MIB, too_large};
use crate::content::files::Files;
use crate::content::lexer::{self, Token};
use crate::problem::Problem;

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
    let mut everything = Some(names.filter(|name| !name.ends_with(".d")));
    let mut bytes = 0;
    while let Some(next) = wanted.pop() {
        // A name that is computed could be any. One that is not found gets all to suggest from.
        let Some(name) = next.and_then(|name| listed_in(&lib, &name)) else {
            wanted.extend(everything.take().into_iter().flatten().map(Some));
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

/// One item for each `require`: its module, or `None` if that is not a plain string.
fn required(source: &str) -> Vec<Option<String>> {
    use Token::{Name, String, Symbol};
    let tokens = if source.contains("require") { lexer::tokens(source) } else { Vec::new() };
    let module = |index: usize| match tokens[index + 1..] {
        [(_, String(name)), ..] | [(_, Symbol("(")), (_, String(name)), (_, Symbol(")")), ..] => {
            Some(module_path(name))
        }
        _ => None,
    };
    (0..tokens.len()).filter(|&index| tokens[index].1 == Name("require")).map(module).collect()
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
    fn a_computed_name_takes_the_whole_library() {
        for source in ["require(name)", "require('deep.' .. name)", "pcall(require, 'c')"] {
            assert_eq!(gathered(source), ["a", "c", "deep/b"], "{source}");
        }
    }
}
