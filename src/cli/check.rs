use std::path::PathBuf;

use serde_json::{Value, json};

use super::options::ChoiceOptions;
use super::output::even_if_unread;
use super::{Failure, Format, Outcome, report};
use crate::check::{Balance, FailedGame, GameFigures, Report, Request, SelfPlay, check};
use crate::content::{Home, write_atomic};
use crate::experts::Share;
use crate::experts::bot::Survey;
use crate::library::catalog::find_modifier;
use crate::problem::{Problem, printable};
use crate::text::{counted, percent};

/// Tests levels, modifiers, themes and packs, and plays them with a bot
#[derive(clap::Args)]
pub struct Args {
    /// A Lua file, a folder or a zip; or the name of a level or modifier
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// How many deals of each level to play
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..))]
    seeds: u64,
    /// How many games of a board game the computer plays against itself [default: a few seconds' worth, and none in a pack]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=100_000))]
    games: Option<u64>,
    /// Fails on warnings too
    #[arg(long)]
    strict: bool,
    /// Adds a modifier to every game, by its id or path; may be given several times
    #[arg(long = "mod", value_name = "M")]
    modifiers: Vec<String>,
    #[command(flatten)]
    choices: ChoiceOptions,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: Args) -> Outcome {
    let reporter = Reporter { home: Home::locate(), strict: args.strict };
    let modifiers = args.modifiers.iter().map(|name| find_modifier(&reporter.home, name));
    let modifiers = modifiers.collect::<Result<_, _>>()?;
    let self_play = args.games.map_or(SelfPlay::Brief, SelfPlay::Games);
    let request =
        Request { chosen: args.choices.chosen(), modifiers, self_play, ..Request::of_seeds(args.seeds) };
    let mut passed = true;
    for path in &args.paths {
        let found = check(&reporter.home, path, &request);
        found.all_problems().for_each(report);
        let (mut object, summary) = reporter.describe(&path.to_string_lossy(), &found);
        object["file"] = json!(path.to_string_lossy());
        even_if_unread(args.format.print(&object, summary))?;
        passed &= reporter.passes(&found);
    }
    if passed { Ok(()) } else { Err(Failure::Reported) }
}

struct Reporter {
    home: Home,
    strict: bool,
}

impl Reporter {
    fn passes(&self, found: &Report) -> bool {
        if self.strict { found.all_problems().next().is_none() } else { found.passed() }
    }

    /// Saves the report's failed games, and gives it both as JSON and as lines of text.
    fn describe(&self, name: &str, found: &Report) -> (Value, String) {
        let mut object = json!({
            "ok": self.passes(found),
            "type": found.subject.name(),
            "id": found.id,
            "problems": found.all_problems().map(problem_object).collect::<Value>(),
            "seeds": found.seeds,
        });
        for figures in [json!(found.survey), json!(found.figures)] {
            for (key, figure) in figures.as_object().into_iter().flatten() {
                object[key] = figure.clone();
            }
        }
        let mut text = summary(name, found, self.passes(found));
        if let Some(balance) = &found.balance {
            object["self_play"] = json!(balance);
            text += &balance_lines(balance);
        }
        let mut replays = Vec::new();
        for game in &found.failed_games {
            match self.save(&found.id, game) {
                Ok(path) => {
                    let line =
                        format!("saved the game that failed, {}: {}", game.circumstance, path.display());
                    text += &format!("\n  {}", printable(&line));
                    replays.push(json!(path.to_string_lossy()));
                }
                Err(problem) => report(&problem),
            }
        }
        let mut parts = Vec::new();
        for part in &found.parts {
            let (part_object, part_text) = self.describe(&part.id, part);
            text += &format!("\n{part_text}").replace('\n', "\n  ");
            parts.push(part_object);
        }
        for (key, list) in [("replays", replays), ("parts", parts)] {
            if !list.is_empty() {
                object[key] = list.into();
            }
        }
        (object, text)
    }

    /// The same failure always gets the same file, so that these do not pile up.
    fn save(&self, id: &str, game: &FailedGame) -> Result<PathBuf, Problem> {
        const MAX_NAME_CHARS: usize = 70;
        let label = format!("{id} {}", game.circumstance);
        let words: Vec<_> =
            label.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let name: String = words.join("-").chars().take(MAX_NAME_CHARS).collect();
        let path = self.home.file("checks").join(name + ".ron");
        write_atomic(&path, game.replay.to_ron()).map(|()| path)
    }
}

fn problem_object(problem: &Problem) -> Value {
    let Problem { message, file, line, help, .. } = problem;
    let severity = if problem.is_error() { "error" } else { "warning" };
    let mut object =
        json!({ "severity": severity, "message": message, "file": file, "line": line, "help": help });
    if !problem.stack_lines().is_empty() {
        object["stack"] = json!(problem.stack_lines());
    }
    object
}

fn summary(name: &str, found: &Report, passed: bool) -> String {
    let errors = found.all_problems().filter(|problem| problem.is_error()).count();
    let counts = [(errors, "error"), (found.all_problems().count() - errors, "warning")];
    let counts = counts.into_iter().filter(|&(count, _)| count > 0);
    let counts = counts.map(|(count, noun)| format!(", {}", counted(count, noun)));
    let verdict = if passed { "ok" } else { "failed" };
    let play = match (&found.survey, &found.figures) {
        (Some(survey), _) => figures(survey),
        (_, Some(figures)) => game_figures(figures),
        _ if found.seeds > 0 => format!("; played on {} seeds", found.seeds),
        _ => String::new(),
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

fn balance_lines(balance: &Balance) -> String {
    let with_margin = |wins: &Share| format!("{} ± {:.0}", percent(wins.share), wins.margin * 100.0);
    let wins =
        (1..).zip(&balance.wins).map(|(player, wins)| format!("player {player} wins {}", with_margin(wins)));
    let mut figures = Vec::from_iter(wins);
    figures.push(format!("draws {}", percent(balance.draws)));
    figures.extend((balance.unfinished > 0.0).then(|| format!("unfinished {}", percent(balance.unfinished))));
    format!(
        "\n  in {} of the computer against itself the length is {:.0} moves, {}\n  in {} against weaker play the stronger player wins {}",
        counted(balance.games, "game"),
        balance.mean_length,
        figures.join(", "),
        counted(balance.uneven_games, "game"),
        with_margin(&balance.stronger_wins),
    )
}

fn game_figures(figures: &GameFigures) -> String {
    let mut text = format!(
        "; in {} the length is {:.0} moves and the branching {:.1}",
        counted(figures.games, "random game"),
        figures.mean_length,
        figures.branching
    );
    if figures.has_opponent {
        text += &format!(
            ", the first player wins {}, draws {}",
            percent(figures.first_player_wins),
            percent(figures.draws)
        );
    } else {
        text += &format!(", wins {}", percent(figures.first_player_wins));
    }
    if figures.unfinished > 0.0 {
        text += &format!(", unfinished {}", percent(figures.unfinished));
    }
    match (figures.verdict, figures.solution_moves) {
        (_, Some(moves)) => format!("{text}; solvable in {}", counted(moves, "move")),
        (Some(verdict), None) => format!("{text}; the solver's verdict is {verdict}"),
        (None, None) => text,
    }
}
