use std::path::PathBuf;

use serde_json::{Value, json};

use super::output::even_if_unread;
use super::{Failure, Format, Outcome, report};
use crate::check::{Report, check};
use crate::content::Home;
use crate::players::bot::Survey;
use crate::problem::{Problem, printable};
use crate::text::counted;

/// Tests levels, modifiers, themes and packs, and plays them with a bot
#[derive(clap::Args)]
pub struct Args {
    /// A Lua file, a folder or a zip; or the name of a level or modifier
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// How many deals of each level to play
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..))]
    seeds: u64,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: Args) -> Outcome {
    let home = Home::locate();
    let mut passed = true;
    for path in &args.paths {
        let found = check(&home, path, args.seeds);
        found.all_problems().for_each(report);
        let mut object = object(&found);
        object["file"] = json!(path.to_string_lossy());
        let parts = found.parts.iter().map(|part| format!("\n  {}", summary(&part.id, part)));
        even_if_unread(
            args.format.print(&object, summary(&path.to_string_lossy(), &found) + &parts.collect::<String>()),
        )?;
        passed &= found.passed();
    }
    if passed { Ok(()) } else { Err(Failure::Reported) }
}

fn object(found: &Report) -> Value {
    let problem = |problem: &Problem| {
        let Problem { message, file, line, help, .. } = problem;
        let severity = if problem.is_error() { "error" } else { "warning" };
        json!({ "severity": severity, "message": message, "file": file, "line": line, "help": help })
    };
    let mut all = json!({
        "ok": found.passed(),
        "type": found.subject.name(),
        "id": found.id,
        "problems": found.all_problems().map(problem).collect::<Value>(),
        "seeds": found.seeds,
    });
    if let Value::Object(figures) = json!(found.survey) {
        figures.into_iter().for_each(|(key, figure)| all[key] = figure);
    }
    if !found.parts.is_empty() {
        all["parts"] = found.parts.iter().map(object).collect();
    }
    all
}

fn summary(name: &str, found: &Report) -> String {
    let errors = found.all_problems().filter(|problem| problem.is_error()).count();
    let counts = [(errors, "error"), (found.all_problems().count() - errors, "warning")];
    let counts = counts.into_iter().filter(|&(count, _)| count > 0);
    let counts = counts.map(|(count, noun)| format!(", {}", counted(count, noun)));
    let verdict = if found.passed() { "ok" } else { "failed" };
    let play = match &found.survey {
        Some(survey) => figures(survey),
        None if found.seeds > 0 => format!("; played on {} seeds", found.seeds),
        None => String::new(),
    };
    printable(&format!("{name}: {} {verdict}{}{play}", found.subject.name(), counts.collect::<String>()))
}

fn figures(survey: &Survey) -> String {
    let proof = if survey.proved { "proved" } else { "sampled" };
    let reached = survey.stars_reached.iter().filter(|(_, reached)| *reached).count();
    let stars = survey.stars_reached.len();
    let figures = [
        Some(format!("{} of {} deals solvable ({proof})", survey.solvable, survey.seeds)),
        Some(format!("difficulty {:.2}", survey.difficulty)),
        survey.seconds_per_pair.map(|seconds| format!("{seconds:.1} s a pair")),
        Some(format!("best score {}", survey.best_score)),
        survey.target_reached.map(|reached| format!("target {}", if reached { "reached" } else { "missed" })),
        (stars > 0).then(|| format!("{reached} of {stars} stars reached")),
    ];
    format!("; {}", figures.into_iter().flatten().collect::<Vec<_>>().join(", "))
}
