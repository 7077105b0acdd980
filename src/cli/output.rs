//! How every subcommand prints and ends. `println!` panics on a closed pipe, so none uses it.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use serde::Serialize;

use crate::content::io_problem;
use crate::problem::{Problem, printable};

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
        if self.json { print(serde_json::to_string(object).map_err(io::Error::from)?) } else { print(plain) }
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
