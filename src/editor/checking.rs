//! `check` for the code editor: it runs in the background, and answers in the player's language.

use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};

use crate::check::{Report, Request, SelfPlay, check_script};
use crate::content::Script;
use crate::host::Task;
use crate::problem::Problem;
use crate::text::{Language, percent};

#[derive(Serialize, Deserialize)]
pub struct CheckTask {
    pub script: Script,
    pub language: Language,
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
