//! Problems that point into a manifest.

use crate::problem::{Problem, did_you_mean};

/// A broken manifest can hold thousands of faults, and nobody reads past the first few.
const MAX_PROBLEMS: usize = 100;

pub(super) struct Report<'a> {
    file: String,
    source: &'a str,
    pub problems: Vec<Problem>,
}

impl<'a> Report<'a> {
    pub fn new(file: String, source: &'a str) -> Self {
        Report { file, source, problems: Vec::new() }
    }

    pub fn is_full(&self) -> bool {
        self.problems.len() >= MAX_PROBLEMS
    }

    pub fn at(&mut self, line: Option<usize>, problem: Problem) {
        if self.is_full() {
            return;
        }
        let problem = problem.in_file(&self.file);
        self.problems.push(match line {
            Some(line) => problem.at_line(line as u32, self.source),
            None => problem,
        });
    }

    /// Points at the first line that holds `words`, since parsed values no longer know their place.
    pub fn about(&mut self, words: &str, problem: Problem) {
        let holds = |line: &str| line.contains(words) && !line.trim_start().starts_with("//");
        let index = if self.is_full() { None } else { self.source.lines().position(holds) };
        self.at(index.map(|index| index + 1), problem);
    }
}

pub(super) fn unknown(what: &str, name: &str, known: &[&str]) -> Problem {
    let help = did_you_mean(name, known.iter().copied());
    let help = help.unwrap_or_else(|| format!("the {what}s here are: {}", known.join(", ")));
    Problem::error(format!("unknown {what} `{name}`")).with_help(help)
}
