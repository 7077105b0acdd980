use std::path::PathBuf;

use super::options::rule_parser;
use super::overwrite::{refuse_same_file, with_backup};
use super::{Outcome, print, report};
use crate::content::write_atomic;
use crate::problem::{Problem, printable};
use crate::replay::Replay;
use crate::rules::gomoku::Rule;

/// Turns a Gomoku record (SGF, psq, PlayOK, RenLib or a position string) into a replay
#[derive(clap::Args)]
pub struct Args {
    /// A file, or a position string such as h8i9h10
    file: PathBuf,
    /// The replay to write
    #[arg(short, long, value_name = "OUT.ron")]
    output: PathBuf,
    /// Plays the moves under this rule, and not under the file's own or freestyle
    #[arg(long, value_name = "R", ignore_case = true, value_parser = rule_parser())]
    rule: Option<Rule>,
}

pub fn run(args: Args) -> Outcome {
    refuse_same_file(&args.file, &args.output)?;
    let (replay, notes) = Replay::from_argument(&args.file, args.rule)?;
    let verified = replay.check()?;
    notes.iter().for_each(report);
    if args.rule.is_some() && !replay.was_converted() {
        report(Problem::warning(
            "this is a replay already and carries its rules, so `--rule` changes nothing",
        ));
    }
    with_backup(&args.output, || write_atomic(&args.output, replay.to_ron()))?;
    let output = printable(&args.output.to_string_lossy());
    print(format_args!("{output}: {}", super::verify::in_words(&verified)))
}
