//! `review`: finds the moves that threw a game away.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use serde_json::{Value, json};

use super::{Format, Outcome, report};
use crate::players::review::gomoku::{self, Mark};
use crate::players::review::link;
use crate::replay::{Replay, Timeline};
use crate::rules::Action;
use crate::rules::link::LinkGame;

/// Finds the moves that threw a game away
#[derive(clap::Args)]
pub struct Args {
    /// A replay, psq or SGF file, or a share code
    file: PathBuf,
    #[command(flatten)]
    format: Format,
}

pub fn run(Args { file, format }: Args) -> Outcome {
    let (replay, notes) = Replay::from_argument(file, None)?;
    notes.iter().for_each(report);
    let mut timeline = Timeline::of(&replay)?;
    if let Some(divergence) = timeline.divergence.take() {
        return Err(divergence.into());
    }
    let describe = if timeline.level.rules::<LinkGame>().is_some() { of_tiles } else { of_stones };
    let (object, lines) = describe(&timeline);
    format.print(&object, lines.join("\n"))
}

fn of_tiles(timeline: &Timeline) -> (Value, Vec<String>) {
    let review = link::review(timeline, &AtomicBool::new(false));
    let played = review.fatal.and_then(|fatal| timeline.frames[fatal.frame].action);
    let mut lines = Vec::new();
    if let Some((fatal, played)) = review.fatal.zip(played) {
        let (number, better) = (fatal.number, Action::Match(fatal.better.0, fatal.better.1));
        lines.push(format!(
            "After match {number} (`{played}`) the board could not be cleared without a shuffle."
        ));
        lines.push(format!("`{better}` still won."));
    }
    if review.voided {
        lines.push("A script may edit the board or forbid matches, so nothing can be proved.".into());
    } else if !review.decided {
        lines.push("The search could not decide every position in time.".into());
    } else if review.fatal.is_none() {
        lines.push("No match threw the board away.".into());
    }
    let mut pauses = Vec::new();
    for &(frame, length) in &review.pauses {
        let until = timeline.frames[frame].state.now;
        lines.push(format!("Paused for {:.1} s, until {until}.", length.as_seconds()));
        pauses.push(json!({ "until_ms": until, "length_ms": length }));
    }
    let object = json!({
        "fatal_move": review.fatal.map(|fatal| fatal.number),
        "decided": review.decided,
        "played": played.map(Action::cells),
        "better": review.fatal.map(|fatal| fatal.better),
        "bends_rules": review.voided,
        "pauses": pauses,
    });
    (object, lines)
}

fn of_stones(timeline: &Timeline) -> (Value, Vec<String>) {
    let review = gomoku::review(timeline, &AtomicBool::new(false));
    let (mut mistakes, mut lines) = (Vec::new(), Vec::new());
    for (number, played) in (1..).zip(&review.moves) {
        let (mark, words, better) = match played.mark {
            Some(Mark::MissedWin(better)) => ("missed_win", "missed a forced win", better),
            Some(Mark::Losing(better)) => ("losing", "lost by force", better),
            None => continue,
        };
        let (side, point) = (played.side.name(), played.point);
        lines.push(format!("Move {number}, {side} at {point}, {words}. Better was {better}."));
        mistakes
            .push(json!({ "move": number, "side": side, "played": point, "mark": mark, "better": better }));
    }
    if lines.is_empty() {
        lines.push("No move was found that changed the result.".into());
    }
    if timeline.bends_rules {
        lines.push("Moves were judged by the plain rules, which this level's scripts bend.".into());
    }
    let evaluations: Vec<_> =
        review.moves.iter().map(|played| (f64::from(played.evaluation) * 100.0).round() / 100.0).collect();
    (json!({ "mistakes": mistakes, "evaluations": evaluations, "bends_rules": timeline.bends_rules }), lines)
}
