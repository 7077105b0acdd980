//! How every subcommand prints and ends. `println!` panics on a closed pipe, so none uses it.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use serde::Serialize;

use crate::content::io_problem;
use crate::problem::{Problem, printable, sets_direction};

pub type Outcome = Result<(), Failure>;

pub enum Failure {
    /// Bad content, still to be shown.
    Problems(Vec<Problem>),
    /// A failed check that has been shown already.
    Reported,
    Usage(String),
    /// Whoever read the output has gone, as `head` does.
    ClosedPipe,
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Problems(vec![problem])
    }
}

impl From<Vec<Problem>> for Failure {
    fn from(problems: Vec<Problem>) -> Self {
        Self::Problems(problems)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => io_problem("input or output failed", &error).into(),
        }
    }
}

impl Failure {
    pub fn exit(self) -> ExitCode {
        match self {
            Self::Problems(problems) => {
                problems.iter().for_each(report);
                ExitCode::FAILURE
            }
            Self::Reported => ExitCode::FAILURE,
            Self::Usage(message) => {
                report(format_args!("error: {}", printable(&message)));
                ExitCode::from(2)
            }
            Self::ClosedPipe => ExitCode::SUCCESS,
        }
    }
}

#[derive(Clone, Copy, clap::Args)]
pub struct Format {
    /// Prints one JSON object a line
    #[arg(long)]
    pub json: bool,
}

impl Format {
    /// Prints one result: `object` for programs, or `plain` for people.
    pub fn print(self, object: &impl Serialize, plain: impl Display) -> Outcome {
        if !self.json {
            return print(plain);
        }
        let mut line = String::new();
        for c in serde_json::to_string(object).map_err(io::Error::from)?.chars() {
            // Escaped, it is the same JSON, and cannot reverse the rest of the line in a terminal.
            if sets_direction(c) { line += &format!("\\u{:04x}", c as u32) } else { line.push(c) }
        }
        print(line)
    }
}

/// For a command whose exit code or files matter more than its output: it goes on when nobody reads.
pub fn even_if_unread(printed: Outcome) -> Outcome {
    match printed {
        Err(Failure::ClosedPipe) => Ok(()),
        other => other,
    }
}

/// Writes a line to standard output, and flushes it.
pub fn print(text: impl Display) -> Outcome {
    let mut out = io::stdout().lock();
    out.write_all(format!("{text}\n").as_bytes())?;
    Ok(out.flush()?)
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn report(text: impl Display) {
    let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}
