//! Turns Lua's errors and faulty keys into problems with a file, a line and a way out.

use std::rc::Rc;

use mlua::{Function, Lua, Value};

use super::{api, library};
use crate::content::Script;
use crate::content::lexer::{self, Token};
use crate::problem::Problem;
use crate::rules::{KeyError, KeyFault};

/// Lua cuts a longer chunk name short in its messages.
const MAX_NAME_BYTES: usize = 52;
const MAX_MESSAGE_CHARS: usize = 500;
/// Deeper than this, the frames are all the library's.
const FRAMES_SEARCHED: usize = 16;

#[derive(Clone, Copy)]
pub struct Place {
    chunk: usize,
    line: u32,
}

struct Chunk {
    /// What Lua and the script know it as: the same on every machine.
    name: String,
    /// What the author knows it as.
    file: String,
    source: Rc<str>,
}

/// Every piece of source that a Lua state has been given.
#[derive(Default)]
pub struct Sources(Vec<Chunk>);

impl Sources {
    pub fn add(&mut self, name: &str, file: String, source: &str) -> usize {
        if let Some(known) = self.0.iter().position(|chunk| chunk.file == file && *chunk.source == *source) {
            return known;
        }
        let tail = &name[name.ceil_char_boundary(name.len().saturating_sub(MAX_NAME_BYTES))..];
        let mut name = tail.replace(char::is_control, " ");
        if self.named(&name).is_some() {
            name = format!("{name}#{}", self.0.len());
        }
        self.0.push(Chunk { name, file, source: source.into() });
        self.0.len() - 1
    }

    /// Its name and its source.
    pub fn chunk(&self, index: usize) -> (String, Rc<str>) {
        (self.0[index].name.clone(), Rc::clone(&self.0[index].source))
    }

    fn named(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|chunk| chunk.name == name)
    }

    fn place(&self, name: Option<&str>, line: Option<usize>) -> Option<Place> {
        Some(Place { chunk: self.named(name?.strip_prefix('=')?)?, line: u32::try_from(line?).ok()? })
    }

    /// The innermost line of a script that is running.
    pub fn running_place(&self, lua: &Lua) -> Option<Place> {
        (0..FRAMES_SEARCHED).find_map(|level| {
            lua.inspect_stack(level, |frame| {
                self.place(frame.source().source.as_deref(), frame.current_line())
            })?
        })
    }

    pub fn running_line(&self, lua: &Lua) -> String {
        let shown = |place: Place| format!("{}:{}", self.0[place.chunk].name, place.line);
        self.running_place(lua).map_or_else(|| "script".into(), shown)
    }

    pub fn place_of(&self, function: &Function) -> Option<Place> {
        let info = function.info();
        self.place(info.source.as_deref(), info.line_defined)
    }

    /// The first line from `place` on that has these words in a row, such as `vars`, `.` and `turn`.
    pub fn mention(&self, place: Place, words: &[&str]) -> Option<Place> {
        let is_word = |(_, token): &(u32, Token), word: &&str| matches!(token, Token::Name(text) | Token::Symbol(text) if text == word);
        let tokens = lexer::tokens(&self.0[place.chunk].source);
        let mut later = tokens.windows(words.len()).filter(|window| window[0].0 >= place.line);
        let found =
            later.find(|window| window.iter().zip(words).all(|(token, word)| is_word(token, word)))?;
        Some(Place { line: found[0].0, ..place })
    }

    /// Takes the `name:line:` off the front of one of Lua's messages.
    pub fn split_place<'a>(&self, message: &'a str) -> (Option<Place>, &'a str) {
        let split = self.0.iter().enumerate().find_map(|(chunk, Chunk { name, .. })| {
            let (line, rest) = message.strip_prefix(name)?.strip_prefix(':')?.split_once(": ")?;
            Some((Some(Place { chunk, line: line.parse().ok()? }), rest))
        });
        // The prelude has no line numbers.
        let unplaced = ["?:-1: ", "?:?: "].iter().find_map(|prefix| message.strip_prefix(prefix));
        split.unwrap_or((None, unplaced.unwrap_or(message)))
    }

    /// Points `problem` at `place`, or else at the file of the chunk `fallback`.
    pub fn locate(&self, problem: Problem, place: Option<Place>, fallback: usize) -> Problem {
        let Some(Place { chunk, line }) = place else { return problem.in_file(&self.0[fallback].file) };
        problem.in_file(&self.0[chunk].file).at_line(line, &self.0[chunk].source)
    }
}

pub fn module_name(script: &Script, path: &str) -> String {
    let pack = script.id.split_once('/').map(|(pack, _)| format!("{pack}/")).unwrap_or_default();
    format!("{pack}lib/{path}.lua")
}

/// An error's own words, without the tracebacks that it gathered on its way.
pub fn cause(error: &mlua::Error) -> String {
    match error {
        mlua::Error::CallbackError { cause: inner, .. } => cause(inner),
        mlua::Error::MemoryError(_) => library::OUT_OF_MEMORY.into(),
        mlua::Error::RuntimeError(message) | mlua::Error::SyntaxError { message, .. } => {
            message.split("\nstack traceback:").next().unwrap_or_default().into()
        }
        other => other.to_string(),
    }
}

/// The words for whatever was raised.
pub fn message(error: &Value) -> String {
    let message = match error {
        Value::Error(error) => cause(error),
        Value::String(text) => text.to_string_lossy(),
        other => format!("the script raised {} as an error", describe(other)),
    };
    message.chars().take(MAX_MESSAGE_CHARS).collect()
}

pub fn describe(value: &Value) -> String {
    match value {
        Value::Nil => "nil".into(),
        Value::Boolean(flag) => flag.to_string(),
        Value::Integer(whole) => whole.to_string(),
        Value::Number(number) => format!("{number:?}").to_lowercase(),
        Value::String(text) => format!("\"{}\"", text.to_string_lossy().chars().take(40).collect::<String>()),
        other => format!("a {}", other.type_name()),
    }
}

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
const ADVICE: [(&[&str], &str); 13] = [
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
        "setup" if error.fault == KeyFault::NeedsApi2 => Some(
            "add `api = 2` for a level's own `setup`, or `modifier = \"id\"` to make this a modifier"
                .to_owned(),
        ),
        "tiles" if message.ends_with("not this list") => {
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
