//! Gives advice on Lua's errors and on faulty keys, and finds the line of a key.

use super::api;
use super::values::MAX_MESSAGE_CHARS;
use crate::content::Script;
use crate::content::lexer::{self, Token};
use crate::level::{KeyError, KeyFault};
use crate::problem::Problem;

/// Why a part of standard Lua is not there.
pub fn why_absent(name: &str) -> Option<&'static str> {
    Some(match name {
        "os" => "scripts have no `os`; `game:time()` is the game's clock",
        "io" => "scripts have no `io`; `print` writes to the log",
        "load" | "loadstring" | "loadfile" | "dofile" | "package" => {
            "scripts load code only with `require`, from their pack's `lib/` folder"
        }
        "debug" => "scripts have no `debug` library",
        "collectgarbage" => "scripts have no `collectgarbage`, whose results differ from run to run",
        "randomseed" => "`math.random` is seeded by the game, so leave `math.randomseed` out",
        _ => return None,
    })
}

/// Parts of Lua's messages, with the slip that is most often behind each. The first that fits is given.
/// Lua's errors have nothing but their words, which replays pin. Only the advice depends on them.
const ADVICE: [(&[&str], &str); 14] = [
    (
        &["near '<\\"],
        "outside strings, Lua takes only ASCII: look for full-width punctuation, curly quotes or spaces",
    ),
    (&["near '!'"], "Lua writes `~=` for \"not equal\", and `not` for `!`"),
    (&["unexpected symbol near '//'"], "a comment starts with `--`"),
    (&["unexpected symbol near '{'"], "a script ends with `return { … }`"),
    (&["unexpected symbol near ','"], "look for a comma too many, or for a missing `end` above"),
    (&["syntax error near '+'"], "Lua has no `+=` or `++`: write `n = n + 1`"),
    (&["'then' expected near '='"], "compare with `==`"),
    (&["'}' expected"], "look for a missing comma just before this"),
    (&["<name> expected near"], "in a table, write `key = value`"),
    (&["function arguments expected"], "a method is called with brackets, as in `game:score()`"),
    (
        &["attempt to call a table value", "for iterator"],
        "loop over a list with `for _, each in ipairs(list) do`",
    ),
    (&["attempt to add a 'string'"], "join text with `..`"),
    (
        &["nil value (field 'integer index')"],
        "the list has no such entry; a cell that the game gives you has `.row` and `.col`, not `[1]` and `[2]`",
    ),
    (&["nil value (global 'game')"], "a hook is given the game: write `function(game)`"),
];

/// Advice on one of Lua's own messages.
pub fn help(message: &str) -> Option<String> {
    let quoted =
        |kind: &str| Some(message.split_once(&format!("nil value ({kind} '"))?.1.split_once('\'')?.0);
    if let Some((_, advice)) =
        ADVICE.iter().find(|(parts, _)| parts.iter().all(|part| message.contains(part)))
    {
        return Some((*advice).to_owned());
    }
    let absent = quoted("global").or_else(|| quoted("field")).and_then(why_absent);
    absent.map(str::to_owned).or_else(|| api::help_with_missing(quoted("method")?))
}

pub fn key_error(error: &KeyError, script: &Script) -> Problem {
    let message: String = error.message.chars().take(MAX_MESSAGE_CHARS).collect();
    let advice = match error.key.as_str() {
        "setup" if error.fault == KeyFault::NeedsLaterApi => Some(
            "add `api = 2` for a level's own `setup`, or `modifier = \"id\"` to make this a modifier"
                .to_owned(),
        ),
        "tiles" if error.fault == KeyFault::BadList => {
            Some("kinds are numbers, as in `{ 2, 5, 9 }`; a theme gives them pictures".to_owned())
        }
        _ => None,
    };
    let problem =
        at_key(Problem::error(message).with_help(advice.or_else(|| error.help.clone())), script, &error.key);
    let Some(row) = &error.row_text else { return problem };
    let lines = || (1..).zip(script.source.lines());
    let from_key = || lines().skip(problem.line.map_or(0, |line| line as usize - 1)).chain(lines());
    // A short row is also a part of the rows around it, so a line that holds it alone comes first.
    let bare = |line: &str| {
        let line = line.rsplit("[[").next().unwrap_or(line);
        line.trim_matches(|c: char| c.is_whitespace() || "\"',]}".contains(c)) == row
    };
    let found =
        from_key().find(|(_, line)| bare(line)).or_else(|| from_key().find(|(_, line)| line.contains(row)));
    match found {
        Some((number, _)) => problem.at_line(number, &script.source),
        None => problem,
    }
}

/// Points `problem` at the line that sets `key`: in the returned table if it is set there.
pub fn at_key(problem: Problem, script: &Script, key: &str) -> Problem {
    let tokens = lexer::tokens(&script.source);
    let (mut depth, mut in_returned, mut best) = (0, false, None);
    for (index, &(line, token)) in tokens.iter().enumerate() {
        let at = |offset: isize| tokens.get(index.wrapping_add_signed(offset)).map(|&(_, token)| token);
        let assigned = match token {
            Token::Symbol("{") => {
                in_returned = if depth == 0 { at(-1) == Some(Token::Name("return")) } else { in_returned };
                depth += 1;
                false
            }
            Token::Symbol("}") => {
                depth -= 1;
                false
            }
            Token::Name(name) => name == key && matches!(at(1), Some(Token::Symbol("=" | "("))),
            Token::String(name) => name == key && at(2) == Some(Token::Symbol("=")),
            _ => false,
        };
        let rank = (at(-1) != Some(Token::Name("local")), depth == 1 && in_returned, depth <= 1);
        if assigned && best.is_none_or(|(best, _)| rank > best) {
            best = Some((rank, line));
        }
    }
    let problem = problem.in_file(script.shown_name());
    match best {
        Some((_, line)) => problem.at_line(line, &script.source),
        None => problem,
    }
}
