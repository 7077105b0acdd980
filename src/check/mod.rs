//! Tests what an author has made, and finds all that is wrong with it at once.

#[cfg(test)]
mod tests;
mod trial;

use std::path::Path;

use rayon::prelude::*;

use crate::content::{Home, Pack, PackTheme, Script, is_script};
use crate::host::storage;
use crate::library::catalog::{self, PackInfo, answers_to};
use crate::players::bot::Survey;
use crate::problem::{Problem, did_you_mean};
use crate::script::{self, Described};
use crate::theme::{THEME_MANIFEST, Theme};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Level,
    Modifier,
    Theme,
    Pack,
    /// Too broken to tell what it is.
    File,
}

impl Subject {
    pub fn name(self) -> &'static str {
        match self {
            Self::Level => "level",
            Self::Modifier => "modifier",
            Self::Theme => "theme",
            Self::Pack => "pack",
            Self::File => "file",
        }
    }
}

pub struct Report {
    pub subject: Subject,
    pub id: String,
    /// Its own, without those of its parts.
    pub problems: Vec<Problem>,
    /// On how many seeds it was played without a fault.
    pub seeds: u64,
    /// Of a link level, or of a modifier on a plain one.
    pub survey: Option<Survey>,
    /// The levels, modifiers and themes of a pack.
    pub parts: Vec<Report>,
    /// The theme that a level asks for.
    theme: Option<String>,
}

impl Report {
    fn new(subject: Subject, id: &str, problems: Vec<Problem>) -> Self {
        Self { subject, id: id.into(), problems, seeds: 0, survey: None, parts: Vec::new(), theme: None }
    }

    /// With those of its parts.
    pub fn all_problems(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().chain(self.parts.iter().flat_map(|part| &part.problems))
    }

    /// Warnings do not fail a check.
    pub fn passed(&self) -> bool {
        !self.all_problems().any(Problem::is_error)
    }
}

/// `path` may also be the name of a level or modifier that is installed or built in.
pub fn check(home: &Home, path: &Path, seeds: u64) -> Report {
    let name = path.to_string_lossy();
    let checked = if path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(THEME_MANIFEST)) {
        Pack::open(&Path::new(".").join(path).with_file_name("")).map(|pack| check_pack(home, &pack, seeds))
    } else if storage::exists(path) && (storage::is_dir(path) || !is_script(&name)) {
        Pack::open(path).map(|pack| check_pack(home, &pack, seeds))
    } else {
        find_script(home, &name).map(|script| check_among(home, &[], &script, seeds))
    };
    checked.unwrap_or_else(|problem| Report::new(Subject::File, &name, vec![problem]))
}

fn find_script(home: &Home, name: &str) -> Result<Script, Problem> {
    let with_extension = format!("{name}.lua");
    if storage::is_file(Path::new(&with_extension)) {
        return Script::from_file(Path::new(&with_extension));
    }
    catalog::find_level(home, name).or_else(|missing| catalog::find_modifier(home, name).or(Err(missing)))
}

fn check_pack(home: &Home, pack: &Pack, seeds: u64) -> Report {
    let read: Vec<_> = pack.scripts().into_iter().map(|file| (pack.read(&file), file.id)).collect();
    let themes = pack.themes();
    let scripts = read.into_par_iter().map(|(script, id)| match script {
        Ok(script) => check_among(home, &themes, &script, seeds),
        Err(problem) => Report::new(Subject::File, &id, vec![problem]),
    });
    let mut parts: Vec<_> = scripts.collect();
    parts.extend(themes.iter().map(check_theme));
    let mut problems = PackInfo::read(pack).problems;
    problems.retain(|problem| !parts.iter().any(|part| part.problems.contains(problem)));
    if problems.is_empty() && matches!(&parts[..], [theme] if theme.id == pack.id) {
        return parts.remove(0);
    }
    Report { parts, ..Report::new(Subject::Pack, &pack.id, problems) }
}

fn check_theme(found: &PackTheme) -> Report {
    let (theme, mut problems) = Theme::load(&found.id, &found.files);
    add_new(&mut problems, theme.verify());
    Report::new(Subject::Theme, &found.id, problems)
}

/// Also looks for the theme that it asks for: among `own`, those of its pack, and then in `home`.
fn check_among(home: &Home, own: &[PackTheme], script: &Script, seeds: u64) -> Report {
    let mut report = check_script(script, seeds);
    if let Some(key) = &report.theme
        && !own.iter().any(|theme| answers_to(&theme.id, key))
        && catalog::preferred_theme(home, script, key).is_none()
    {
        let help = did_you_mean(key, own.iter().filter_map(|theme| theme.id.rsplit('/').next()));
        let help =
            help.unwrap_or_else(|| "name a folder in the pack's `themes/`, or an installed theme".into());
        let problem = Problem::warning(format!("there is no theme `{key}`")).with_help(help);
        report.problems.push(script::at_key(problem, script, "theme"));
    }
    report
}

pub fn check_script(script: &Script, seeds: u64) -> Report {
    let mut report = script::quietly(|| match script::describe(script) {
        Ok(Described::Level(_)) => trial::of_level(script, seeds),
        Ok(Described::Modifier { game, .. }) => trial::of_modifier(script, game, seeds),
        Err(problems) => Report::new(Subject::File, &script.id, problems),
    });
    let mut hazards = script::hazards(script);
    // A hazard that has struck is told once.
    let struck = |hazard: &Problem, seen: &Problem| {
        let advice = hazard.help.as_ref().unwrap_or(&hazard.message);
        (&seen.file, seen.line, seen.help.as_ref()) == (&hazard.file, hazard.line, Some(advice))
    };
    hazards.retain(|hazard| !report.problems.iter().any(|seen| struck(hazard, seen)));
    add_new(&mut report.problems, hazards);
    add_new(&mut report.problems, script.warnings.clone());
    report
}

fn add_new(problems: &mut Vec<Problem>, more: impl IntoIterator<Item = Problem>) {
    for problem in more {
        if !problems.contains(&problem) {
            problems.push(problem);
        }
    }
}
