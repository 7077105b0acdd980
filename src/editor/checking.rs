//! `check` for the code editor: it runs in the background, and answers in the player's language.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};

use crate::check::{Report, Request, SelfPlay, check_pack_as_read, check_script};
use crate::content::{Home, Pack, Script, ScriptFile, is_script, pack_around};
use crate::host::Task;
use crate::problem::Problem;
use crate::text::{Language, percent};

#[derive(Serialize, Deserialize)]
pub struct CheckTask {
    pub script: Script,
    pub language: Language,
}

/// Checks all else in the pack that a level is saved in.
#[derive(Serialize, Deserialize)]
pub struct PackCheck {
    pub home: Home,
    pub file: PathBuf,
    /// That file and its modules, as they are being edited.
    pub script: Script,
}

#[derive(Serialize, Deserialize)]
pub struct PackChecked {
    /// Their files are named by their paths within the pack.
    problems: Vec<Problem>,
    /// How many levels, modifiers and themes it has besides the one.
    others: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Checked {
    pub problems: Vec<Problem>,
    /// Whole sentences. The first is the verdict.
    pub findings: Vec<String>,
}

/// As many as `lianlian check` plays. Tests are built without optimisation.
const SEEDS: u64 = if cfg!(test) { 1 } else { 20 };

impl Task for CheckTask {
    type Output = Checked;

    fn run(self, _stop: &AtomicBool) -> Checked {
        let report =
            check_script(&self.script, &Request { self_play: SelfPlay::Brief, ..Request::of_seeds(SEEDS) });
        Checked { findings: findings(&report, self.language), problems: report.problems }
    }
}

impl Task for PackCheck {
    type Output = PackChecked;

    fn run(self, _stop: &AtomicBool) -> PackChecked {
        let root = pack_around(&self.file);
        let pack = match Pack::open(&root) {
            Ok(pack) => pack,
            Err(problem) => return PackChecked { problems: vec![problem], others: 0 },
        };
        let read = |file: &ScriptFile| {
            if root.join(file.path()) == self.file {
                return Ok(self.script.clone());
            }
            let mut other = pack.read(file)?;
            for (name, text) in &mut other.modules {
                if let Some(edited) = self.script.modules.get(name) {
                    text.clone_from(edited);
                }
            }
            Ok(other)
        };
        let Report { mut problems, parts, .. } =
            check_pack_as_read(&self.home, &pack, &Request::of_seeds(SEEDS), read);
        // These are about the scripts as they are saved.
        problems.retain(|problem| !(problem.is_error() && problem.file.as_deref().is_some_and(is_script)));
        let others = parts.len().saturating_sub(1);
        problems.extend(parts.into_iter().flat_map(|part| part.problems));
        for file in problems.iter_mut().filter_map(|problem| problem.file.as_mut()) {
            if let Ok(within) = Path::new(file.as_str()).strip_prefix(&root) {
                *file = within.to_string_lossy().into_owned();
            }
        }
        PackChecked { problems, others }
    }
}

impl Checked {
    pub fn add(&mut self, pack: PackChecked, language: Language) {
        if pack.others > 0 {
            self.findings.push(language.fill("code.check_pack", &[&pack.others]));
        }
        if pack.problems.iter().any(Problem::is_error) {
            self.findings[0] = language.say("code.check_failed");
        }
        self.problems.extend(pack.problems);
    }
}

fn findings(report: &Report, language: Language) -> Vec<String> {
    let mut lines =
        vec![language.say(if report.passed() { "code.check_passed" } else { "code.check_failed" })];
    if let Some(survey) = &report.survey {
        lines.push(language.fill("code.check_deals", &[&survey.solvable, &survey.seeds, &survey.best_score]));
        lines.push(language.fill("code.check_difficulty", &[&percent(survey.difficulty)]));
        let seconds = survey.seconds_per_pair.map(|seconds| format!("{seconds:.1}"));
        lines.extend(seconds.map(|seconds| language.fill("code.check_seconds", &[&seconds])));
    }
    if let Some(games) = &report.figures {
        let (length, branching) = (format!("{:.0}", games.mean_length), format!("{:.1}", games.branching));
        lines.push(language.fill("code.check_random", &[&games.games, &length, &branching]));
        let (wins, draws) = (percent(games.first_player_wins), percent(games.draws));
        lines.push(if games.has_opponent {
            language.fill("code.check_first_wins", &[&wins, &draws])
        } else {
            language.fill("code.check_won", &[&wins])
        });
        if games.unfinished > 0.0 {
            lines.push(language.fill("code.check_unfinished", &[&percent(games.unfinished)]));
        }
        lines.extend(games.solution_moves.map(|moves| language.fill("code.check_solvable", &[&moves])));
    }
    if let Some(balance) = &report.balance {
        let wins = Vec::from_iter(balance.wins.iter().map(|wins| percent(wins.share))).join(" / ");
        lines.push(language.fill("code.check_balance", &[&balance.games, &wins, &percent(balance.draws)]));
        lines.push(
            language
                .fill("code.check_skill", &[&balance.uneven_games, &percent(balance.stronger_wins.share)]),
        );
    }
    lines
}
