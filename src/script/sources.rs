//! The files that a Lua state has run, and places in them.

use std::rc::Rc;

use mlua::{Function, Lua};

use crate::content::Script;
use crate::content::lexer::{self, Token};
use crate::problem::Problem;

/// Lua cuts a longer chunk name short in its messages.
const MAX_NAME_BYTES: usize = 52;
/// Deeper than this, the frames are all the library's.
const FRAMES_SEARCHED: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SourceLine {
    chunk: usize,
    line: u32,
}

impl SourceLine {
    pub fn top_of_file(self) -> Self {
        Self { line: 0, ..self }
    }

    /// Lua says that a file is a function defined on line 0.
    pub fn is_top_level(self) -> bool {
        self.line == 0
    }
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

    /// From what Lua calls a chunk, and a line in it.
    pub fn place(&self, name: Option<&str>, line: Option<usize>) -> Option<SourceLine> {
        Some(SourceLine { chunk: self.named(name?.strip_prefix('=')?)?, line: u32::try_from(line?).ok()? })
    }

    /// The innermost line of a script that is running.
    fn running_place(&self, lua: &Lua) -> Option<SourceLine> {
        (0..FRAMES_SEARCHED).find_map(|level| {
            lua.inspect_stack(level, |frame| {
                self.place(frame.source().source.as_deref(), frame.current_line())
            })?
        })
    }

    pub fn running_line(&self, lua: &Lua) -> String {
        let shown = |place: SourceLine| format!("{}:{}", self.0[place.chunk].name, place.line);
        self.running_place(lua).map_or_else(|| "script".into(), shown)
    }

    /// `file:line`, with the file as its author knows it.
    pub fn shown(&self, place: SourceLine) -> String {
        format!("{}:{}", self.0[place.chunk].file, place.line)
    }

    pub fn place_of(&self, function: &Function) -> Option<SourceLine> {
        let info = function.info();
        self.place(info.source.as_deref(), info.line_defined)
    }

    /// The first line from `place` on that has these words in a row, such as `vars`, `.` and `turn`.
    pub fn mention(&self, place: SourceLine, words: &[&str]) -> Option<SourceLine> {
        let is_word = |(_, token): &(u32, Token), word: &&str| matches!(token, Token::Name(text) | Token::Symbol(text) if text == word);
        let tokens = lexer::tokens(&self.0[place.chunk].source);
        let mut later = tokens.windows(words.len()).filter(|window| window[0].0 >= place.line);
        let found =
            later.find(|window| window.iter().zip(words).all(|(token, word)| is_word(token, word)))?;
        Some(SourceLine { line: found[0].0, ..place })
    }

    /// Takes the `name:line:` off the front of one of Lua's messages.
    pub fn split_place<'a>(&self, message: &'a str) -> (Option<SourceLine>, &'a str) {
        let split = self.0.iter().enumerate().find_map(|(chunk, Chunk { name, .. })| {
            let (line, rest) = message.strip_prefix(name)?.strip_prefix(':')?.split_once(": ")?;
            Some((Some(SourceLine { chunk, line: line.parse().ok()? }), rest))
        });
        // The library has no line numbers.
        let unplaced = ["?:-1: ", "?:?: "].iter().find_map(|prefix| message.strip_prefix(prefix));
        split.unwrap_or((None, unplaced.unwrap_or(message)))
    }

    /// Points `problem` at `place`, or else at the file of the chunk `fallback`.
    pub fn locate(&self, problem: Problem, place: Option<SourceLine>, fallback: usize) -> Problem {
        let Some(SourceLine { chunk, line }) = place else { return problem.in_file(&self.0[fallback].file) };
        problem.in_file(&self.0[chunk].file).at_line(line, &self.0[chunk].source)
    }
}

/// A script's own file and its modules, each as its name and its source.
pub fn files_of(script: &Script) -> Vec<(String, &str)> {
    let modules = script.modules.iter().map(|(path, source)| (module_name(script, path), source.as_str()));
    [(script.shown_name(), script.source.as_str())].into_iter().chain(modules).collect()
}

/// The text of a script and of each of its modules.
pub fn sources_of(script: &Script) -> impl Iterator<Item = &str> {
    std::iter::once(&script.source).chain(script.modules.values()).map(String::as_str)
}

pub fn module_name(script: &Script, path: &str) -> String {
    let pack = script.id.split_once('/').map(|(pack, _)| format!("{pack}/")).unwrap_or_default();
    format!("{pack}lib/{path}.lua")
}
