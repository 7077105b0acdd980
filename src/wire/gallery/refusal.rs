//! What is wrong with an upload, on its way back to the sender.

use serde::{Deserialize, Serialize};

use crate::problem::Problem;
use crate::text::Language;

/// Nobody reads further.
const MAX_FAULTS: usize = 100;

/// The body of a response that is an error, where a [`Rejection`](crate::wire::Rejection) cannot say it.
#[derive(Serialize, Deserialize)]
pub struct Refusal {
    problems: Vec<Fault>,
}

#[derive(Serialize, Deserialize)]
struct Fault {
    is_error: bool,
    /// In English and in Chinese.
    message: [String; 2],
    help: Option<[String; 2]>,
    file: Option<String>,
    line: Option<u32>,
    excerpt: Option<String>,
    stack: Vec<String>,
}

impl From<Vec<Problem>> for Refusal {
    fn from(problems: Vec<Problem>) -> Self {
        let fault = |problem: Problem| {
            let chinese = problem.in_language(Language::Chinese);
            Fault {
                is_error: problem.is_error(),
                stack: problem.stack_lines().to_vec(),
                message: [problem.message, chinese.message],
                help: problem.help.zip(chinese.help).map(Into::into),
                file: problem.file,
                line: problem.line,
                excerpt: problem.excerpt,
            }
        };
        Self { problems: problems.into_iter().take(MAX_FAULTS).map(fault).collect() }
    }
}

impl From<Refusal> for Vec<Problem> {
    fn from(refusal: Refusal) -> Self {
        let problem = |Fault { is_error, message, help, file, line, excerpt, stack }| {
            let pick = |wordings: &[String; 2], language| {
                wordings[usize::from(language == Language::Chinese)].clone()
            };
            let mut problem = Problem::told(|language| pick(&message, language)).with_stack(stack);
            if let Some(help) = help {
                problem = problem.with_told_help(|language| pick(&help, language));
            }
            Problem { file, line, excerpt, ..if is_error { problem } else { problem.into_warning() } }
        };
        refusal.problems.into_iter().map(problem).collect()
    }
}
