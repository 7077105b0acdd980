//! Tests what an author has made, and finds all that is wrong with it at once.

mod balance;
mod names;
mod race;
mod report;
#[cfg(test)]
mod tests;
mod trial;
mod unused;
mod whole_game;

use std::path::Path;

use rayon::prelude::*;

pub use self::balance::{Balance, SelfPlay};
pub use self::report::{FailedGame, GameFigures, Report, Request, Subject};
use crate::content::{Home, LearnedFile, Pack, PackTheme, Script, ScriptFile, is_script};
use crate::host::{Instant, storage};
use crate::library::catalog::{self, PackInfo, answers_to};
use crate::library::intake::{self, Expected};
use crate::problem::{Problem, did_you_mean};
use crate::script::{self, Described};
use crate::theme::{THEME_MANIFEST, Theme, media};

/// `path` may also be the name of a level or modifier that is installed or built in.
pub fn check(home: &Home, path: &Path, request: &Request) -> Report {
    let name = path.to_string_lossy();
    let checked = if let Err(refusal) = intake::require(path, Expected::Checkable) {
        Err(refusal)
    } else if path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(THEME_MANIFEST)) {
        Pack::open(&Path::new(".").join(path).with_file_name("")).map(|pack| check_pack(home, &pack, request))
    } else if storage::exists(path) && (storage::is_dir(path) || !is_script(&name)) {
        Pack::open(path).map(|pack| check_pack(home, &pack, request))
    } else {
        find_script(home, &name).map(|script| check_among(home, &[], &script, request))
    };
    let mut report = checked.unwrap_or_else(|problem| Report::new(Subject::File, &name, vec![problem]));
    if report.passed() {
        report.add(unknown_options(&report, request).into_iter().map(|problem| problem.in_file(&name)));
    }
    report
}

fn find_script(home: &Home, name: &str) -> Result<Script, Problem> {
    let with_extension = format!("{name}.lua");
    if storage::is_file(Path::new(&with_extension)) {
        return Script::from_file(Path::new(&with_extension));
    }
    catalog::find_level(home, name).or_else(|missing| catalog::find_modifier(home, name).or(Err(missing)))
}

fn unknown_options(report: &Report, request: &Request) -> Vec<Problem> {
    let offered: Vec<_> =
        report.parts.iter().chain([report]).flat_map(|part| &part.options).map(String::as_str).collect();
    let unknown = request.chosen.keys().filter(|id| !offered.contains(&id.as_str()));
    let problem = |id: &String| {
        Problem::error(format!("there is no option `{id}`"))
            .with_help(did_you_mean(id, offered.iter().copied()))
    };
    unknown.map(problem).collect()
}

fn check_pack(home: &Home, pack: &Pack, request: &Request) -> Report {
    check_pack_as_read(home, pack, request, |file| pack.read(file))
}

/// `read` gives each of its scripts, which may have edits that are not saved yet.
pub fn check_pack_as_read(
    home: &Home,
    pack: &Pack,
    request: &Request,
    read: impl Fn(&ScriptFile) -> Result<Script, Problem>,
) -> Report {
    // A few seconds for each of a pack's games are spent only if they are asked for.
    let self_play = if request.self_play == SelfPlay::Brief { SelfPlay::Games(0) } else { request.self_play };
    let request = &Request { self_play, ..request.clone() };
    let read: Vec<_> = pack.scripts().into_iter().map(|file| (read(&file), file.id)).collect();
    let themes = pack.themes();
    let checked = read.par_iter().map(|(script, id)| match script {
        Ok(_) if request.deadline.is_some_and(|deadline| Instant::now() > deadline) => {
            let problem = Problem::error("this pack takes too long to check").in_file(&pack.id);
            Report::new(Subject::File, id, vec![problem.with_help("split it into smaller packs".to_owned())])
        }
        Ok(script) => check_among(home, &themes, script, request),
        Err(problem) => Report::new(Subject::File, id, vec![problem.clone()]),
    });
    let mut parts: Vec<_> = checked.collect();
    parts.extend(themes.iter().map(check_theme));
    let mut problems = PackInfo::read(pack).problems;
    problems.retain(|problem| !parts.iter().any(|part| part.problems.contains(problem)));
    // A script that cannot be read may be the one that uses a file.
    if let Some(scripts) = read.iter().map(|(script, _)| script.as_ref().ok()).collect::<Option<Vec<_>>>() {
        problems.extend(unused::unused_files(pack, &scripts, &themes));
    }
    if problems.is_empty() && matches!(&parts[..], [theme] if theme.id == pack.id) {
        return parts.remove(0);
    }
    Report { parts, ..Report::new(Subject::Pack, &pack.id, problems) }
}

fn check_theme(found: &PackTheme) -> Report {
    let (theme, problems) = Theme::load(&found.id, &found.files);
    let mut report = Report::new(Subject::Theme, &found.id, problems);
    report.add(theme.verify());
    report
}

/// Also checks what the script needs of a theme. The one that it asks for is looked for among `own`,
/// those of its pack, and then in `home`.
fn check_among(home: &Home, own: &[PackTheme], script: &Script, request: &Request) -> Report {
    let mut report = check_script(script, request);
    let mut theme = None;
    if let Some(key) = &report.theme {
        theme = match own.iter().find(|theme| answers_to(&theme.id, key)) {
            Some(found) => Some(Theme::load(&found.id, &found.files).0),
            None => catalog::theme_of_level(home, script, key).map(|(theme, _)| theme),
        };
        if theme.is_none() {
            let help = did_you_mean(key, own.iter().filter_map(|theme| theme.id.rsplit('/').next()));
            let help =
                help.unwrap_or_else(|| "name a folder in the pack's `themes/`, or an installed theme".into());
            let problem = Problem::warning(format!("there is no theme `{key}`")).with_help(help);
            report.problems.push(script::at_key(problem, script, "theme"));
        }
    }
    report.used_names.note_written(script);
    report.add(report.used_names.misspelt(script, theme.as_ref()));
    report
}

pub fn check_script(script: &Script, request: &Request) -> Report {
    let mut report = script::quietly(|| match script::describe(script) {
        Ok(Described::Level(_)) => trial::of_level(script, request),
        Ok(Described::Modifier { game, .. }) => trial::of_modifier(script, game, request),
        Err(problems) => Report::new(Subject::File, &script.id, problems),
    });
    let mut hazards = script::hazards(script);
    // A hazard that has struck is told once.
    let struck = |hazard: &Problem, seen: &Problem| {
        let advice = hazard.help.as_ref().unwrap_or(&hazard.message);
        (&seen.file, seen.line, seen.help.as_ref()) == (&hazard.file, hazard.line, Some(advice))
    };
    hazards.retain(|hazard| !report.problems.iter().any(|seen| struck(hazard, seen)));
    report.add(hazards);
    report.add(LearnedFile::of(script).err());
    report.add(script.media.iter().flat_map(media::verify));
    report
}
