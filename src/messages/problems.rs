//! Problems that players meet, and so are worded in every language.

use std::fmt::Display;

use crate::problem::Problem;
use crate::text::Language;

impl Problem {
    /// An error that is the message `key`, filled with `values`.
    pub(crate) fn said(key: &str, values: &[&dyn Display]) -> Self {
        Self::told(|language| language.fill(key, values))
    }

    /// An error that `wording` can put in any language.
    pub(crate) fn told(wording: impl Fn(Language) -> String) -> Self {
        let mut problem = Self::error(wording(Language::English));
        problem.details.get_or_insert_default().chinese_message = Some(wording(Language::Chinese));
        problem
    }

    pub(crate) fn with_told_help(self, wording: impl Fn(Language) -> String) -> Self {
        let mut problem = self.with_help(wording(Language::English));
        problem.details.get_or_insert_default().chinese_help = Some(wording(Language::Chinese));
        problem
    }

    /// What has no translation stays in English.
    pub(crate) fn in_language(&self, language: Language) -> Self {
        let mut problem = self.clone();
        if let Some(details) = self.details.clone().filter(|_| language == Language::Chinese) {
            problem.message = details.chinese_message.unwrap_or(problem.message);
            problem.help = details.chinese_help.or(problem.help);
        }
        problem
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_problem_is_english_until_it_is_shown_in_another_language() {
        let problem = Problem::told(|language| language.code().into()).with_help("help".to_owned());
        assert_eq!(problem.one_line(), "en (help)");
        assert_eq!(problem.in_language(Language::Chinese).one_line(), "zh (help)");
        let helped = problem.with_told_help(|language| language.code().into()).in_file("a");
        assert_eq!(helped.in_language(Language::Chinese).one_line(), "a: zh (zh)");
    }
}
