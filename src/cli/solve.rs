//! `solve`: decides whether a level for one player can be won.

use std::fmt::{self, Display};
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::options::ChoiceOptions;
use super::{Failure, Format, Outcome, SeedOption, report};
use crate::content::{Bundle, Home};
use crate::experts::solve;
use crate::level::Gestures;
use crate::library::catalog;
use crate::model::{Action, Cell};
use crate::problem::{Problem, printable};
use crate::referee::Referee;
use crate::search::Verdict;

/// Solves link levels as they are dealt, and games for one player that have no chance
#[derive(clap::Args)]
pub struct Args {
    /// Lua files, `pack/stem`s or stems
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<String>,
    #[command(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    choices: ChoiceOptions,
    /// How long to search each board before saying `unknown`
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    budget_ms: u64,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Solved<'a> {
    level: &'a str,
    seed: u64,
    verdict: &'static str,
    /// The pairs of a link game.
    moves: Vec<(Cell, Cell)>,
    /// The moves of any game, as `run` takes them.
    lines: Vec<String>,
    micros: u128,
    /// The verdict is for the plain rules, which this level's scripts bend.
    bends_rules: bool,
}

pub fn run(args: Args) -> Outcome {
    let home = Home::locate();
    let mut outcome = Ok(());
    for level in &args.levels {
        match solve_level(&home, level, &args) {
            Ok(solved) => args.format.print(&solved, &solved)?,
            Err(problems) => {
                problems.iter().for_each(report);
                if args.format.json {
                    let error = problems.first().map(Problem::one_line);
                    args.format
                        .print(&serde_json::json!({ "level": level, "ok": false, "error": error }), "")?;
                }
                outcome = Err(Failure::Reported);
            }
        }
    }
    outcome
}

fn solve_level<'a>(home: &Home, level: &'a str, args: &Args) -> Result<Solved<'a>, Vec<Problem>> {
    let bundle = catalog::bundle(home, level, &[]).map_err(|problem| vec![problem])?;
    let bundle = Arc::new(Bundle { options: args.choices.chosen(), ..bundle });
    let referee = Referee::start(bundle.clone(), args.seed.for_level(&bundle.level))?;
    let started = Instant::now();
    let solved = solve(&referee, Duration::from_millis(args.budget_ms)).map_err(|problem| vec![problem])?;
    let Some(verdict) = solved else {
        let obstacle = match referee.level().traits.players {
            1 => "has chance or hidden state",
            2 => "is for two players",
            _ => "is for several players",
        };
        let cause = format!(
            "`solve` takes link levels and games for one player that have no chance, and this {obstacle}"
        );
        return Err(vec![Problem::error(cause).in_file(bundle.level.shown_name())]);
    };
    let micros = started.elapsed().as_micros();
    let line = if let Verdict::Solvable(line) = &verdict { &line[..] } else { &[] };
    let pair =
        |action: &Action| if let Action::Match(one, other) = *action { Some((one, other)) } else { None };
    Ok(Solved {
        level,
        seed: referee.seed(),
        verdict: verdict.name(),
        moves: line.iter().filter_map(pair).collect(),
        lines: line.iter().map(Action::to_string).collect(),
        micros,
        // A game that lists its own moves is solved through its script.
        bends_rules: referee.bends_rules() && referee.level().traits.gestures != Gestures::Listed,
    })
}

impl Display for Solved<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (level, millis) = (printable(self.level), self.micros as f64 / 1000.0);
        write!(out, "{level}, seed {}: {} ({millis:.3} ms)", self.seed, self.verdict)?;
        if self.bends_rules {
            write!(
                out,
                "\nThis is for the plain rules. The level's scripts may edit the board or forbid matches."
            )?;
        }
        self.lines.iter().try_for_each(|line| write!(out, "\n{line}"))
    }
}
