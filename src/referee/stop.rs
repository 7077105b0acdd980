use std::fmt;

use crate::model::Refusal;
use crate::problem::Problem;

/// Why an action or a wait did not happen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    Refused(Refusal),
    /// A script failed. The game stays as it was just before, and goes no further.
    Fault(Problem),
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Problem> for Stop {
    fn from(problem: Problem) -> Self {
        Self::Fault(problem)
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Refused(refusal) => refusal.fmt(out),
            Self::Fault(problem) => out.write_str(&problem.one_line()),
        }
    }
}
