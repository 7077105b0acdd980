//! `learn`: has the computer play a game against itself, and keeps what it learned.

use std::io::{IsTerminal, Write, stderr};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use serde::Serialize;

use super::options::ChoiceOptions;
use super::{Format, Outcome};
use crate::content::{Bundle, Home, Script, learned_path};
use crate::experts::{Course, Graduation, Share};
use crate::host::Task;
use crate::problem::{Problem, printable};
use crate::text::percent;

const BAR_WIDTH: usize = 30;
const REDRAW: Duration = Duration::from_millis(200);

/// Has the computer learn a board game by playing it against itself, and saves what it learned beside the file
///
/// The computer's top strength and hints then use it. It is saved only if it beats the computer as it was.
/// Learning again goes on from there. Each choice of options is learned by itself.
#[derive(clap::Args)]
pub struct Args {
    /// A Lua file with `game = "board"`, for two players or more
    file: PathBuf,
    /// How long to learn, on all cores
    #[arg(long, value_name = "N", default_value_t = Course::USUAL_TIME.as_secs(), value_parser = clap::value_parser!(u64).range(1..=86_400))]
    seconds: u64,
    #[command(flatten)]
    choices: ChoiceOptions,
    #[command(flatten)]
    format: Format,
}

#[derive(Serialize)]
struct Report<'a> {
    practice_games: u64,
    /// Against the plain search, after each round.
    progress: &'a [Option<Share>],
    score: Share,
    games: usize,
    kept: bool,
    file: Option<String>,
}

pub fn run(args: Args) -> Outcome {
    let bundle = Bundle { options: args.choices.chosen(), ..Script::from_file(&args.file)?.into() };
    let bundle = Arc::new(bundle);
    let mut course = Course::new(&bundle, Duration::from_secs(args.seconds))?;
    let graduation = loop {
        course = run_stage(course)?;
        if let Some(ending) = course.ending.take() {
            break ending?;
        }
    };
    if let Some(lesson) = &graduation.lesson {
        lesson.save(&args.file, &bundle.level, &Home::locate())?;
    }
    let (kept, shown) = (graduation.lesson.is_some(), learned_path(&args.file).display().to_string());
    let summary = summary(&course, &graduation, &shown);
    let (practice_games, progress, Graduation { score, games, .. }) =
        (course.practice_games, &course.scores[..], graduation);
    args.format
        .print(&Report { practice_games, progress, score, games, kept, file: kept.then_some(shown) }, summary)
}

/// On a terminal it shows a bar meanwhile.
fn run_stage(course: Course) -> Result<Course, Problem> {
    let (began, pace) = (Instant::now(), course.pace());
    let latest = course
        .scores
        .iter()
        .flatten()
        .last()
        .map(|score| format!(", scores {}", percent(score.share)))
        .unwrap_or_default();
    let (sender, finished) = mpsc::channel();
    std::thread::spawn(move || sender.send(course.run(&AtomicBool::new(false))).is_ok());
    let show = |line: String| stderr().is_terminal().then(|| write!(stderr(), "\r{line:<60}\r"));
    let ended = loop {
        match finished.recv_timeout(REDRAW) {
            Err(RecvTimeoutError::Timeout) => {}
            ended => break ended,
        }
        let done = pace.progress(began.elapsed());
        let bar = "#".repeat((done * BAR_WIDTH as f32) as usize);
        show(format!("[{bar:.<BAR_WIDTH$}] {} done{latest}", percent(done.into())));
    };
    show(String::new());
    ended.map_err(|_| Problem::error("the learning has stopped"))
}

fn summary(course: &Course, graduation: &Graduation, file: &str) -> String {
    let mut text = format!(
        "It played {} games against itself. Its score against the plain search, as it learned:\n",
        course.practice_games
    );
    for (round, score) in (1..).zip(&course.scores).filter_map(|(round, score)| Some((round, (*score)?))) {
        let bar = "#".repeat((score.share * BAR_WIDTH as f64).round() as usize);
        text += &format!(
            "{round:>4}  {bar:.<BAR_WIDTH$} {:>3.0}% ± {:.0}\n",
            100.0 * score.share,
            100.0 * score.margin
        );
    }
    let Graduation { score, games, move_time, had_learned, .. } = graduation;
    let rival = if *had_learned { "what it had learned before" } else { "the plain search" };
    text += &format!(
        "Against {rival} it scores {:.0}% ± {:.0}, in {games} games at {:.1} ms a move.\n",
        100.0 * score.share,
        100.0 * score.margin,
        move_time.as_secs_f64() * 1000.0
    );
    text + &match graduation.lesson {
        Some(_) => format!("Saved {}", printable(file)),
        None => "That is not clearly better, so nothing was saved. More `--seconds` may help.".to_owned(),
    }
}
