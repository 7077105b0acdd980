//! What `check` can tell from source alone: code that may play differently on another machine, or
//! that fails only once its line is reached.

use super::{api, diagnose};
use crate::content::Script;
use crate::content::lexer::{self, Token};
use crate::problem::{Problem, did_you_mean};
use crate::rules::{GAMES, GameSpec};

use Token::{Name, Number, Symbol};

/// For one file.
const MAX_FLAGGED: usize = 50;

pub fn hazards(script: &Script) -> Vec<Problem> {
    let modules = script.modules.iter().map(|(path, source)| (diagnose::module_name(script, path), source));
    let files = [(script.shown_name(), &script.source)].into_iter().chain(modules);
    files.flat_map(|(file, source)| in_source(&file, source)).collect()
}

fn in_source(file: &str, source: &str) -> Vec<Problem> {
    let (lines, tokens): (Vec<_>, Vec<_>) = lexer::tokens(source).into_iter().unzip();
    let facts = Facts::of(&tokens);
    let flag = |index: usize| {
        let problem = facts.judge(&tokens[..index], &tokens[index..])?;
        Some(problem.in_file(file).at_line(lines[index], source))
    };
    let mut problems: Vec<_> = (0..tokens.len()).filter_map(flag).take(MAX_FLAGGED).collect();
    problems.dedup();
    problems
}

/// What the whole file says about its names.
#[derive(Default)]
struct Facts<'a> {
    /// Assigned or declared somewhere, so not necessarily what they seem.
    defined: std::collections::HashSet<&'a str>,
    /// Their length is taken with `#`.
    measured: std::collections::HashSet<&'a str>,
}

impl<'a> Facts<'a> {
    fn of(tokens: &[Token<'a>]) -> Self {
        let mut facts = Self::default();
        for index in 0..tokens.len() {
            match tokens[index..] {
                [Name("function"), Name(_), Symbol(":" | "."), Name(name), ..]
                | [Name("local" | "function"), Name(name), ..]
                | [Name(name), Symbol("="), ..] => facts.defined.insert(name),
                [Symbol("#"), Name(_), Symbol("."), Name(name), ..] | [Symbol("#"), Name(name), ..] => {
                    facts.measured.insert(name)
                }
                _ => false,
            };
        }
        facts
    }

    fn judge(&self, before: &[Token], here: &[Token]) -> Option<Problem> {
        let warn = |message: &str, help: &str| Some(Problem::warning(message).with_help(help.to_owned()));
        let last = before.last().copied();
        match *here {
            // Lua squares by multiplying.
            [Symbol("^"), Number("2"), ..] => None,
            [Symbol("^"), ..] => warn(
                "`^` may round differently on another system, and a replay would then not verify",
                "multiply instead, or use `1 << n` or `math.sqrt`",
            ),
            [Symbol("{" | ","), Name("nil"), Symbol(","), ..] if in_constructor(before, here[0]) => {
                warn("the length of a list with nil in it differs from run to run", "use `false` for a gap")
            }
            [Name(list), Symbol("["), ref rest @ ..] if self.measured.contains(list) && makes_hole(rest) => {
                warn(
                    &format!(
                        "this may leave a hole in `{list}`, and `#{list}` would then differ from run to run"
                    ),
                    "use `table.remove`, or `false` for a gap",
                )
            }
            [Name("__gc" | "__mode") | Token::String("__gc" | "__mode"), ..] => warn(
                "`__gc` and `__mode` depend on when memory is collected, which differs from run to run",
                "use an ordinary table",
            ),
            [Token::String(form), ..] if form.contains("%p") && is_format(before, here) => {
                warn("`%p` gives an address, which differs from run to run", "use `%s`")
            }
            [Name("game"), Symbol(":"), Name(name), ..] if !self.defined.contains(name) => {
                unknown_method(name)
            }
            [Name("function"), Name(name), Symbol("("), ..]
                if last != Some(Name("local")) && is_hook(name) && !here[2..].contains(&Name(name)) =>
            {
                let help = format!("write `{name} = function(game) … end` inside the table that is returned");
                warn(&format!("the global function `{name}` is never called"), &help)
            }
            [Name("math"), Symbol("."), Name(name @ "randomseed"), ..] => absent(name),
            [Name(name), Symbol("." | "("), ..]
                if !matches!(last, Some(Symbol("." | ":"))) && !self.defined.contains(name) =>
            {
                absent(name)
            }
            _ => None,
        }
    }
}

/// Nothing that is looked for spans more tokens than this.
const REACH: usize = 200;

/// Whether the innermost bracket that is open at `token` is a `{`.
fn in_constructor(before: &[Token], token: Token) -> bool {
    let mut depth = 0;
    for token in [&token].into_iter().chain(before.iter().rev().take(REACH)) {
        match token {
            Symbol(")" | "]" | "}") => depth += 1,
            Symbol("(" | "[" | "{") if depth > 0 => depth -= 1,
            Symbol("{") => return true,
            Symbol("(" | "[") => return false,
            Symbol("=") | Name("return") if depth == 0 => return false,
            _ => {}
        }
    }
    false
}

/// Whether what follows `list[` sets anything but the last place to nil.
fn makes_hole(rest: &[Token]) -> bool {
    let close = rest.iter().take(REACH).position(|token| *token == Symbol("]"));
    let is_last = matches!(rest, [Symbol("#"), Name(_), Symbol("]"), ..]);
    !is_last && close.is_some_and(|close| matches!(rest[close + 1..], [Symbol("="), Name("nil"), ..]))
}

fn is_format(before: &[Token], here: &[Token]) -> bool {
    matches!(before, [.., Name("string"), Symbol("."), Name("format"), Symbol("(")])
        || matches!(here, [_, Symbol(")"), Symbol(":"), Name("format"), ..])
}

fn is_hook(name: &str) -> bool {
    GAMES.into_iter().flat_map(GameSpec::all_hooks).any(|hook| hook == name)
}

fn unknown_method(name: &str) -> Option<Problem> {
    let known = || api::methods().map(|method| method.name);
    let problem =
        || Problem::error(format!("`game` has no method `{name}`")).with_help(did_you_mean(name, known()));
    known().all(|method| method != name).then(problem)
}

fn absent(name: &str) -> Option<Problem> {
    diagnose::why_absent(name).map(Problem::warning)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn flagged(source: &str) -> Vec<String> {
        hazards(&Script::inline("lake", source)).iter().map(Problem::one_line).collect()
    }

    #[test]
    fn each_hazard_is_flagged_with_its_line() {
        for (line, words) in [
            ("x = 1.1 ^ n", "`^` may round"),
            ("t = { 1, nil, 3 }", "list with nil"),
            ("t[2] = nil; n = #t", "hole in `t`"),
            ("meta.__mode = 'k'", "memory is collected"),
            ("s = string.format('%p', t)", "address"),
            ("s = ('%p'):format(t)", "address"),
            ("n = os.time()", "no `os`"),
            ("collectgarbage('count')", "no `collectgarbage`"),
            ("math.randomseed(1)", "seeded by the game"),
            ("game:add_scor(1)", "did you mean `add_score`?"),
            ("function on_match(game) end", "never called"),
        ] {
            let found = flagged(&format!("-- first\n{line}"));
            assert!(
                matches!(&found[..], [one] if one.starts_with("lake.lua:2: ") && one.contains(words)),
                "{found:?}"
            );
        }
    }

    #[test]
    fn harmless_look_alikes_are_not() {
        let source = "
            local x = n ^ 2 -- 2 ^ n
            s = s:match('^%p+'); f(1, nil, 2); a, b, c = 1, nil, 3
            t[#t] = nil; seen[id] = nil
            local function load() end; load(); pack.os.name()
            function game:mine() end; game:mine()
            function on_match() end; return { on_match = on_match }";
        assert_eq!(flagged(source), [""; 0]);
    }
}
