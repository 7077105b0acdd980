//! What is wrong with a file, told so that its author can mend it.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Whether a [`Problem`] stops the file from being used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Severity {
    Warning,
    Error,
}

/// Whether a [`Problem`] would be one on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum ProblemKind {
    Mistake,
    /// This machine took too long over a script. That says nothing about the file.
    TooSlow,
}

/// What few problems have.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Details {
    /// The calls that led to a script's error, the innermost first.
    stack: Vec<String>,
    pub chinese_message: Option<String>,
    pub chinese_help: Option<String>,
}

/// A fault in a level, theme, pack or replay. `Display` gives the file, the line and the cause.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub(crate) severity: Severity,
    pub(crate) message: String,
    pub(crate) file: Option<String>,
    /// Counted from 1.
    pub(crate) line: Option<u32>,
    pub(crate) excerpt: Option<String>,
    pub(crate) help: Option<String>,
    pub(crate) kind: ProblemKind,
    /// Boxed, because problems are passed by value.
    pub(crate) details: Option<Box<Details>>,
}

const EXCERPT_CHARS: usize = 120;

impl Problem {
    pub(crate) fn error(message: impl Into<String>) -> Self {
        let message = message.into();
        Self {
            severity: Severity::Error,
            message,
            file: None,
            line: None,
            excerpt: None,
            help: None,
            kind: ProblemKind::Mistake,
            details: None,
        }
    }

    pub(crate) fn warning(message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message) }
    }

    pub(crate) fn into_warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    pub(crate) fn into_error(self) -> Self {
        Self { severity: Severity::Error, ..self }
    }

    /// Names the file, unless one is named already.
    pub(crate) fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.file.get_or_insert_with(|| file.to_string());
        self
    }

    /// Points at a line, and quotes it from `source`.
    pub(crate) fn at_line(mut self, line: u32, source: &str) -> Self {
        let quoted = source.lines().nth((line as usize).saturating_sub(1));
        self.line = Some(line);
        self.excerpt = quoted.map(|text| text.trim_end().chars().take(EXCERPT_CHARS).collect());
        self
    }

    pub(crate) fn with_help(mut self, help: impl Into<Option<String>>) -> Self {
        self.help = help.into();
        self
    }

    pub(crate) fn of_kind(mut self, kind: ProblemKind) -> Self {
        self.kind = kind;
        self
    }

    pub(crate) fn with_stack(mut self, lines: Vec<String>) -> Self {
        if !lines.is_empty() || self.details.is_some() {
            self.details.get_or_insert_default().stack = lines;
        }
        self
    }

    /// A line for each call that led to a script's error, the innermost first.
    pub(crate) fn stack_lines(&self) -> &[String] {
        self.details.as_ref().map_or(&[], |details| &details.stack)
    }

    /// Whether this machine was too slow to tell. A replay with such a problem may well be valid.
    pub fn could_not_check(&self) -> bool {
        self.kind == ProblemKind::TooSlow
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// `file:line: cause`, for places with no room for the excerpt.
    pub(crate) fn one_line(&self) -> String {
        let place = self.place().map(|place| format!("{place}: ")).unwrap_or_default();
        let help = self.help.as_ref().map(|help| format!(" ({help})")).unwrap_or_default();
        printable(&format!("{place}{}{help}", self.message))
    }

    pub(crate) fn place(&self) -> Option<String> {
        let file = self.file.as_ref()?;
        Some(self.line.map_or_else(|| file.clone(), |line| format!("{file}:{line}")))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let label = if self.is_error() { "error" } else { "warning" };
        write!(out, "{label}: {}", printable(&self.message))?;
        let number = self.line.map(|line| line.to_string()).unwrap_or_default();
        let margin = " ".repeat(number.len().max(1));
        if let Some(place) = self.place() {
            write!(out, "\n{margin} ┌─ {}", printable(&place))?;
        }
        if let Some(excerpt) = &self.excerpt {
            write!(out, "\n{number} │ {}", printable(excerpt))?;
        }
        for call in self.stack_lines() {
            write!(out, "\n{margin} · {}", printable(call))?;
        }
        if let Some(help) = &self.help {
            write!(out, "\n{margin} = {}", printable(help))?;
        }
        Ok(())
    }
}

impl std::error::Error for Problem {}

/// Text from a stranger's file must not drive the terminal, or reverse the words that follow it.
pub(crate) fn printable(text: &str) -> String {
    let plain = |c: char| if c.is_whitespace() { ' ' } else { '\u{fffd}' };
    let kept = text.chars().filter(|&c| !sets_direction(c));
    kept.map(|c| if c.is_control() { plain(c) } else { c }).collect()
}

/// Whether this is one of Unicode's embeddings, overrides and isolates, which act on the rest of a line.
pub(crate) fn sets_direction(c: char) -> bool {
    matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// "did you mean …?", if one of `known` is close to `word`.
pub(crate) fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let word: String = word.chars().take(64).flat_map(char::to_lowercase).collect();
    let scored = known.into_iter().map(|name| (strsim::damerau_levenshtein(&word, name), name));
    let (distance, name) = scored.min()?;
    (distance <= (word.chars().count() / 3).max(1)).then(|| format!("did you mean `{name}`?"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shows_file_line_excerpt_and_help() {
        let problem = Problem::error("unknown key `time_limt`")
            .in_file("lake.lua")
            .at_line(2, "return {\n  time_limt = 90,\n}")
            .with_help(did_you_mean("time_limt", ["tiles", "time_limit"]));
        let expected = "error: unknown key `time_limt`\n  ┌─ lake.lua:2\n2 │   time_limt = 90,\n  = did you mean `time_limit`?";
        assert_eq!(problem.to_string(), expected);
    }

    #[test]
    fn escape_codes_are_not_passed_on() {
        assert_eq!(Problem::error("a\x1b[2Jb").to_string(), "error: a\u{fffd}[2Jb");
    }
}
