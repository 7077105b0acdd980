//! `review`: finds the moves that threw a game away.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use serde_json::{Value, json};

use super::game_argument::{GameNumber, games_in};
use super::{Format, Outcome};
use crate::players::{Certainty, MistakeKind, Review, review};
use crate::replay::{Reading, Timeline};
use crate::rules::{Action, Gestures, Players};

/// Finds the moves that threw a game away
#[derive(clap::Args)]
pub struct Args {
    /// A replay, a share code, or another program's record
    file: PathBuf,
    #[command(flatten)]
    game: GameNumber,
    #[command(flatten)]
    format: Format,
}

pub fn run(Args { file, game, format }: Args) -> Outcome {
    let replay = game.open(&games_in(&file)?, Reading::default())?;
    let mut timeline = Timeline::of(&replay)?;
    if let Some(divergence) = timeline.divergence.take() {
        return Err(divergence.into());
    }
    let review = review(&replay, &timeline, &AtomicBool::new(false));
    let (object, lines) = match timeline.level.traits().players {
        Players::One => for_one_player(&review, &timeline),
        Players::Two => for_two_players(&review),
    };
    format.print(&object, lines.join("\n"))
}

fn for_one_player(review: &Review, timeline: &Timeline) -> (Value, Vec<String>) {
    let (noun, outcome) = match timeline.level.traits().gestures {
        Gestures::Pairs => ("match", "the board could not be cleared without a shuffle"),
        Gestures::Points | Gestures::Listed => ("move", "the game could not be won"),
    };
    let fatal = review.losing_move;
    let mut lines = Vec::new();
    if let Some(fatal) = fatal {
        lines.push(format!("After {noun} {} (`{}`) {outcome}.", fatal.number, fatal.played));
        lines.push(format!("`{}` still won.", fatal.better));
    }
    match review.certainty {
        Certainty::BentByScripts => {
            lines.push("A script may edit the board or forbid matches, so nothing can be proved.".into())
        }
        Certainty::Undecided => lines.push("The search could not decide every position in time.".into()),
        Certainty::Decided if fatal.is_none() => lines.push(format!("No {noun} threw the board away.")),
        Certainty::Decided => {}
    }
    let mut pauses = Vec::new();
    for pause in &review.pauses {
        let until = timeline.frames[pause.frame].state.now;
        lines.push(format!("Paused for {:.1} s, until {until}.", pause.length.as_seconds()));
        pauses.push(json!({ "until_ms": until, "length_ms": pause.length }));
    }
    let as_json = |action: Action| match action {
        Action::Match(one, other) => json!([one, other]),
        _ => json!(action.to_string()),
    };
    let object = json!({
        "fatal_move": fatal.map(|fatal| fatal.number),
        "decided": review.certainty == Certainty::Decided,
        "played": fatal.map(|fatal| as_json(fatal.played)),
        "better": fatal.map(|fatal| as_json(fatal.better)),
        "bends_rules": review.certainty == Certainty::BentByScripts,
        "pauses": pauses,
    });
    (object, lines)
}

fn for_two_players(review: &Review) -> (Value, Vec<String>) {
    // A stone is named by its point, and any other move by the line that `run` takes for it.
    let name = |action: Action| match action {
        Action::Place(point) => (json!(point), point.to_string()),
        _ => (json!(action.to_string()), format!("`{action}`")),
    };
    let (mut mistakes, mut lines) = (Vec::new(), Vec::new());
    for mistake in &review.mistakes {
        let (mark, words) = match mistake.kind {
            MistakeKind::MissedWin => ("missed_win", "missed a forced win"),
            MistakeKind::Losing | MistakeKind::Fatal => ("losing", "lost by force"),
        };
        let (number, side) = (mistake.number, mistake.side.map_or("", |side| side.name()));
        let ((played, played_text), (better, better_text)) = (name(mistake.played), name(mistake.better));
        let link = if matches!(mistake.played, Action::Place(_)) { "at" } else { "with" };
        lines.push(format!("Move {number}, {side} {link} {played_text}, {words}. Better was {better_text}."));
        mistakes
            .push(json!({ "move": number, "side": side, "played": played, "mark": mark, "better": better }));
    }
    if lines.is_empty() {
        lines.push("No move was found that changed the result.".into());
    }
    let bends_rules = review.certainty == Certainty::BentByScripts;
    if bends_rules {
        lines.push("Moves were judged by the plain rules, which this level's scripts bend.".into());
    }
    let evaluations: Vec<_> =
        review.graph.iter().map(|point| (f64::from(point.lead) * 100.0).round() / 100.0).collect();
    let object = json!({
        "mistakes": mistakes,
        "evaluations": evaluations,
        "bends_rules": bends_rules,
        "losing_move": review.losing_move.map(|mistake| mistake.number),
    });
    (object, lines)
}
