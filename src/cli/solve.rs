//! `solve`: decides whether a dealt board can be cleared.

use std::fmt::{self, Display};
use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::{Failure, Format, Outcome, SeedOption, report};
use crate::content::Home;
use crate::library::catalog;
use crate::players::hints::solve_board;
use crate::problem::{Problem, printable};
use crate::referee::Referee;
use crate::rules::Cell;
use crate::search::link::Verdict;

/// Solves the dealt board of link levels
#[derive(clap::Args)]
pub struct Args {
    /// Lua files, `pack/stem`s or stems
    #[arg(required = true, value_name = "LEVEL")]
    levels: Vec<String>,
    #[command(flatten)]
    seed: SeedOption,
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
    moves: Vec<(Cell, Cell)>,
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
    let bundle = Arc::new(catalog::bundle(home, level, &[]).map_err(|problem| vec![problem])?);
    let referee = Referee::start(bundle.clone(), args.seed.for_level(&bundle.level))?;
    let started = Instant::now();
    let Some((position, verdict)) = solve_board(&referee, Duration::from_millis(args.budget_ms)) else {
        let cause = format!("`solve` takes link levels, and this is a {} level", referee.level().spec.name);
        return Err(vec![Problem::error(cause).in_file(bundle.level.shown_name())]);
    };
    let micros = started.elapsed().as_micros();
    let moves = if let Verdict::Solvable(line) = &verdict { position.plan(line) } else { Vec::new() };
    Ok(Solved {
        level,
        seed: referee.seed(),
        verdict: verdict.name(),
        moves,
        micros,
        bends_rules: referee.bends_rules(),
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
        self.moves.iter().try_for_each(|(one, other)| write!(out, "\nmatch {one} {other}"))
    }
}
