//! What `check` can tell from source alone: code that may play differently on another machine, or
//! that fails only once its line is reached.

use std::collections::{HashMap, HashSet};

use super::sandbox::api_in_source;
use super::{api, diagnose, sources};
use crate::content::Script;
use crate::content::lexer::{self, Token};
use crate::games::GAMES;
use crate::level::Api;
use crate::problem::{Problem, did_you_mean};

use Token::{Name, Number, Symbol};

/// For one file.
const MAX_FLAGGED: usize = 50;
const MATCH_FIELDS: [&str; 7] = ["kind", "turns", "steps", "from", "to", "path", "points"];
/// Names that have a value without a script giving them one.
const PREDEFINED: &str = "nil true false _G _ENV _VERSION assert coroutine error getmetatable ipairs math \
    next pairs pcall print rawequal rawget rawlen rawset require select setmetatable string table tonumber \
    tostring type utf8 warn xpcall";

pub fn hazards(script: &Script) -> Vec<Problem> {
    let (files, api) = (sources::files_of(script), api_in_source(script));
    // A module may set a global, so a name is unset only if no file uses it otherwise.
    let mut bound: HashSet<_> = PREDEFINED.split(' ').collect();
    for (_, source) in &files {
        bound.extend(lexer::tokens(source).windows(2).filter_map(|pair| match (pair[0].1, pair[1].1) {
            (Name(name), Symbol("=")) => Some(name),
            (before, Name(name)) if before != Symbol("=") => Some(name),
            _ => None,
        }));
    }
    files.iter().flat_map(|(file, source)| in_source(file, source, &bound, api)).collect()
}

fn in_source(file: &str, source: &str, bound: &HashSet<&str>, api: Api) -> Vec<Problem> {
    let (lines, tokens): (Vec<_>, Vec<_>) = lexer::tokens(source).into_iter().unzip();
    let (facts, repeats) = (Facts::of(&tokens), repeated_keys(&tokens));
    let flag = |index: usize| {
        let repeat = repeats.get(&index).map(|&(key, earlier)| {
            Problem::warning(format!("`{key}` is given twice, so the one on line {} is lost", lines[earlier]))
                .with_help("keep one; two hooks of one name become one function".to_owned())
        });
        let here = &tokens[index..];
        let problem =
            repeat.or_else(|| facts.judge(&tokens[..index], here, api)).or_else(|| slip(here, bound))?;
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
    defined: HashSet<&'a str>,
    /// Their length is taken with `#`.
    measured: HashSet<&'a str>,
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

    fn judge(&self, before: &[Token], here: &[Token], api: Api) -> Option<Problem> {
        let warn = |message: &str, help: &str| Some(Problem::warning(message).with_help(help.to_owned()));
        let last = before.last().copied();
        match *here {
            // Lua squares by multiplying.
            [Symbol("^"), Number("2"), ..] => None,
            [Symbol("^"), ..] if api == Api::V1 => warn(
                "`^` may round differently on another system, and a replay would then not verify",
                "add `api = 2`, where it is the same everywhere; or multiply, or use `1 << n` or `math.sqrt`",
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
            [Name("match"), Symbol("."), Name(name), ..]
                if !MATCH_FIELDS.contains(&name)
                    && !self.defined.contains("match")
                    && !self.defined.contains(name) =>
            {
                let all = || format!("its fields are: {}", MATCH_FIELDS.join(", "));
                let help = did_you_mean(name, MATCH_FIELDS).unwrap_or_else(all);
                warn(&format!("a match has no `{name}`, so this is nil"), &help)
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

/// A beginner's slip that Lua lets pass, so that the level quietly lacks what was meant.
fn slip(here: &[Token], bound: &HashSet<&str>) -> Option<Problem> {
    let (message, help) = match *here {
        [Symbol("="), Name(name), Symbol("," | "}"), ..] if !bound.contains(name) => {
            let help = match name.to_lowercase() {
                flag if flag == "true" || flag == "false" => format!("did you mean `{flag}`?"),
                _ => format!("text goes in quotes: \"{name}\""),
            };
            (format!("`{name}` is never set, so this is nil"), help)
        }
        [Name(hook), Symbol("="), Name("function"), Symbol("("), Name(name @ ("match" | "move")), ..]
            if is_hook(hook) =>
        {
            (format!("`{hook}` is given the game first"), format!("write `function(game, {name})`"))
        }
        [Name("game"), Symbol("."), Name(name), next, ..]
            if next != Symbol("(") && api::methods().any(|method| method.name == name) =>
        {
            let setter = format!("set_{name}");
            let is_set = next == Symbol("=") && api::methods().any(|method| method.name == setter);
            let help =
                if is_set { format!("call `game:{setter}(…)`") } else { format!("call `game:{name}()`") };
            (format!("`game.{name}` is a method, not a value"), help)
        }
        _ => return None,
    };
    Some(Problem::warning(message).with_help(help))
}

/// By the place of each key that its table's constructor has had before: its name, and that earlier place.
fn repeated_keys<'a>(tokens: &[Token<'a>]) -> HashMap<usize, (&'a str, usize)> {
    // For each bracket or block that is open, its keys if it is a constructor.
    let mut open: Vec<Option<HashMap<&str, usize>>> = Vec::new();
    let mut repeats = HashMap::new();
    for index in 0..tokens.len() {
        match tokens[index..] {
            [Symbol("{"), ..] => open.push(Some(HashMap::new())),
            [Symbol("(" | "[") | Name("function" | "do" | "if"), ..] => open.push(None),
            [Symbol("}" | ")" | "]") | Name("end"), ..] => drop(open.pop()),
            [Name(key), Symbol("="), ..] => {
                let earlier = open.last_mut().and_then(|keys| keys.as_mut()?.insert(key, index));
                repeats.extend(earlier.map(|earlier| (index, (key, earlier))));
            }
            _ => {}
        }
    }
    repeats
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
    GAMES.into_iter().flat_map(|spec| spec.hooks_of(Api::NEWEST)).any(|hook| hook == name)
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
            ("return { gravity = down }", "quotes: \"down\""),
            ("return { ring = False, }", "did you mean `false`?"),
            ("n = match.turn", "did you mean `turns`?"),
            ("return { on_match = function(match) end }", "`function(game, match)`"),
            ("return { rows = 2, f = function() if a then b = 1 end end, rows = 4 }", "given twice"),
            ("game.score = 1", "`game:set_score(…)`"),
            ("if game.score > 1 then end", "`game:score()`"),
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
            for _, way in ipairs(t) do t = { way = way, show = print, turns = match.turns } end
            t = { a = { a = 1 }, f = function() a = 1; while a do a = 2 end end, b = { a = 3 } }
            function game:mine() end; game:mine()
            function on_match() end; return { on_match = on_match }";
        assert_eq!(flagged(source), [""; 0]);
        assert_eq!(flagged("return { api = 2, stars = { 1.1 ^ 9 } }"), [""; 0]);
    }
}
