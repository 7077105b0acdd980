use std::path::{Path, PathBuf};
use std::{fs, io};

use rayon::prelude::*;
use serde_json::{Value, json};

use super::game_argument::{GameNumber, games_in, others_left_out, sort_of_typed};
use super::output::even_if_unread;
use super::{Failure, Format, Outcome, report};
use crate::content::{Home, Script, io_problem, is_litter};
use crate::library::catalog;
use crate::library::{intake, replays};
use crate::problem::{Problem, printable};
use crate::replay::{self, GameFile, Placing, Reading, Subject, Verified};
use crate::text::{Language, counted};

/// Results are printed in order after each batch, which is large enough to keep every core busy.
const BATCH: usize = 512;

/// Plays replays again, and prints each result or the first action that differs
#[derive(clap::Args)]
pub struct Args {
    /// Replays, records, folders of them, share codes, or links
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Plays the recorded actions under this level in place of the replay's own, and fails where the game differs.
    /// For a Sokoban solution, it is the room
    #[arg(long, value_name = "FILE")]
    level: Option<String>,
    #[command(flatten)]
    game: GameNumber,
    #[command(flatten)]
    format: Format,
}

type Checked = Result<(Verified, Vec<Problem>), Problem>;

pub fn run(args: Args) -> Outcome {
    let level = args.level.map(|name| catalog::find_level(&Home::locate(), &name)).transpose()?;
    let files: Vec<_> = args.files.into_iter().flat_map(expand).collect();
    let mut all_passed = true;
    for batch in files.chunks(BATCH) {
        let check = |(path, fault): &(PathBuf, Option<Problem>)| {
            let games = fault.clone().map_or_else(|| check_file(path, args.game, level.as_ref()), Err);
            games.unwrap_or_else(|problem| vec![(None, Err(problem))])
        };
        for ((path, _), games) in batch.iter().zip(on_every_core(batch, check)) {
            for (number, checked) in games {
                all_passed &= checked.is_ok();
                even_if_unread(show(args.format, path, number, &checked))?;
            }
        }
    }
    if all_passed { Ok(()) } else { Err(Failure::Reported) }
}

/// A folder stands for the replays under it. One that has none fails, so that a wrong path cannot pass.
fn expand(path: PathBuf) -> Vec<(PathBuf, Option<Problem>)> {
    if !path.is_dir() {
        return vec![(path, None)];
    }
    let mut found = Vec::new();
    let fault = match search(&path, &mut found) {
        Err(error) => io_problem("cannot read this folder", &error),
        Ok(()) if found.is_empty() => Problem::error("this folder holds no replay"),
        Ok(()) => return found.into_iter().map(|file| (file, None)).collect(),
    };
    let fault = fault.in_file(path.display());
    vec![(path, Some(fault))]
}

/// Links to folders are not followed, since they may lead in a circle.
fn search(folder: &Path, found: &mut Vec<PathBuf>) -> io::Result<()> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_cached_key(fs::DirEntry::file_name);
    for entry in entries.iter().filter(|entry| !is_litter(&entry.file_name().to_string_lossy())) {
        let path = entry.path();
        if entry.file_type()?.is_dir() {
            search(&path, found)?;
        } else if replays::is_record(&path) || intake::is_named_as_record(&path) {
            found.push(path);
        }
    }
    Ok(())
}

fn on_every_core<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Send + Sync) -> Vec<R> {
    match items {
        // Starting the threads takes longer than one replay does.
        [only] => vec![work(only)],
        _ => items.par_iter().map(work).collect(),
    }
}

/// Each game that was asked for, with its number if the file holds several.
fn check_file(
    path: &Path,
    wanted: GameNumber,
    level: Option<&Script>,
) -> Result<Vec<(Option<usize>, Checked)>, Problem> {
    let games = games_in(path)?;
    let indices = match wanted.index_in(&games)? {
        Some(index) => vec![index],
        // Programs that verify Gomoku records count on one line for each file.
        None if games.format == replay::Format::Record(Subject::Gomoku) => {
            let (verified, mut notes) = check(&games, 0, level)?;
            notes.extend(others_left_out(&games));
            return Ok(vec![(None, Ok((verified, notes)))]);
        }
        None => (0..games.count()).collect(),
    };
    Ok(on_every_core(&indices, |&index| {
        ((games.count() > 1).then_some(index + 1), check(&games, index, level))
    }))
}

fn check(games: &GameFile, index: usize, level: Option<&Script>) -> Checked {
    let (replay, notes) = games.open(index, Reading { rule: None, level })?;
    let verified = match level {
        Some(level) => replay.check_under(level)?,
        None => replay.check()?,
    };
    Ok((verified, notes))
}

fn show(format: Format, path: &Path, number: Option<usize>, checked: &Checked) -> Outcome {
    let file = sort_of_typed(path).map_or_else(|| path.to_string_lossy(), Into::into);
    let numbered = |mut object: Value| {
        if let Some(number) = number {
            object["game"] = json!(number);
        }
        object
    };
    let shown = printable(&file) + &number.map(|number| format!(", game {number}")).unwrap_or_default();
    match checked {
        Ok((verified, notes)) => {
            notes.iter().for_each(report);
            let trusted =
                if verified.dealt_again { "" } else { " (dealt by another version, so not dealt again)" };
            let plain = format_args!("ok      {shown}: {}{trusted}", in_words(verified));
            format.print(&numbered(object(&file, verified)), plain)
        }
        Err(problem) => {
            let mut object = json!({ "ok": false, "file": file, "error": problem.one_line() });
            if problem.could_not_check() {
                object["could_not_check"] = json!(true);
            }
            let label = if problem.could_not_check() { "UNSURE" } else { "FAILED" };
            let printed = format
                .print(&numbered(object), format_args!("{label}  {shown}: {}", printable(&problem.message)));
            report(problem);
            printed
        }
    }
}

fn object(file: &str, verified: &Verified) -> Value {
    let state = &verified.state;
    let mut object = json!({
        "ok": true, "file": file, "status": state.status(), "score": state.score, "board": state.board.codes(),
        "time_ms": state.now, "moves": state.moves, "assisted": verified.assisted, "dealt_again": verified.dealt_again,
    });
    if !verified.traits.is_solo() {
        object["winner"] = json!(state.winning_side());
        object["winners"] = state.winners().iter().map(u8::from).collect();
    }
    if !verified.placings.is_empty() {
        let racer = |Placing { racer, name, place, progress }: &Placing| {
            json!({
                "player": racer, "name": name.shown_as(*racer, Language::English), "place": place,
                "status": progress.status, "score": progress.score, "tiles": progress.tiles,
                "finished_ms": progress.finished_at,
            })
        };
        let winners = verified.placings.iter().filter(|placing| placing.place == 1);
        object["winners"] = winners.map(|placing| placing.racer.number()).collect();
        object["racers"] = verified.placings.iter().map(racer).collect();
    }
    object
}

fn race_in_words(placings: &[Placing]) -> String {
    let mut ranked = Vec::from_iter(placings);
    ranked.sort_by_key(|placing| placing.place);
    let entry = |Placing { racer, name, place, progress }: &Placing| {
        let time = progress.finished_at.map(|time| format!(" in {time}")).unwrap_or_default();
        format!("{place}. {}{time}", printable(&name.shown_as(*racer, Language::English)))
    };
    format!("a race of {}: {}", ranked.len(), Vec::from_iter(ranked.into_iter().map(entry)).join(", "))
}

pub(super) fn in_words(verified: &Verified) -> String {
    if !verified.placings.is_empty() {
        return race_in_words(&verified.placings);
    }
    let state = &verified.state;
    let numbered: Vec<_> =
        state.winners().iter().map(|player| format!("player {}", player.number())).collect();
    let winner = match state.winning_side() {
        Some(side) => format!(" by {}", side.name()),
        None if numbered.is_empty() || verified.traits.is_solo() => String::new(),
        None => format!(" by {}", numbered.join(" and ")),
    };
    let score = if verified.traits.has_score { format!(", score {}", state.score) } else { String::new() };
    let moves = counted(state.moves as usize, "move");
    format!("{}{winner}{score}, {moves}, {}", state.status().name(), state.now)
}
