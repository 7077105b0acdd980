//! `review`: finds the moves that threw a game away.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use serde_json::{Value, json};

use super::game_argument::{GameNumber, games_in};
use super::{Format, Outcome};
use crate::experts::{Certainty, Missing, Mistake, MistakeKind, Review, Shortfall, review};
use crate::level::Gestures;
use crate::model::{Action, Side};
use crate::replay::{Reading, Timeline};
use crate::text::Language;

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
    let (object, lines) = match timeline.level.traits.players {
        1 => for_one_player(&review, &timeline),
        _ => for_two_players(&review, &timeline),
    };
    format.print(&object, lines.join("\n"))
}

fn for_one_player(review: &Review, timeline: &Timeline) -> (Value, Vec<String>) {
    let has_target = timeline.frames[0].state.target_score.is_some();
    let (noun, outcome) = match timeline.level.traits.gestures {
        Gestures::Pairs if has_target => ("match", "the target could not be reached without a shuffle"),
        Gestures::Pairs => ("match", "the board could not be cleared without a shuffle"),
        Gestures::Points | Gestures::Listed => ("move", "the game could not be won"),
    };
    let fatal = review.losing_move;
    let mut lines = Vec::from_iter(review.shortfall.map(|shortfall| shortfall.sentence(Language::English)));
    for &Mistake { number, kind, played, better, .. } in &review.mistakes {
        lines.push(match kind {
            MistakeKind::MissedWin => format!("No win was found after {noun} {number} (`{played}`)."),
            _ if played == Action::Shuffle => {
                format!("The shuffle before {noun} {number} left fewer moves than pairs.")
            }
            _ => format!("After {noun} {number} (`{played}`) {outcome}."),
        });
        lines.push(format!("`{better}` still won."));
    }
    if review.certainty != Certainty::Decided {
        lines.push("The search could not decide every position.".into());
    } else if fatal.is_none() {
        lines.push(format!("No {noun} threw the board away."));
    }
    let mut penalties = Vec::new();
    for penalty in &review.penalties {
        let at = timeline.frames[penalty.frame].state.now;
        lines.push(format!("Lost {:.0} s from the clock at {at}.", penalty.length.as_seconds()));
        penalties.push(json!({ "at_ms": at, "length_ms": penalty.length }));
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
    let mistake_as_json = |mistake: &Mistake| {
        let (played, better) = (as_json(mistake.played), as_json(mistake.better));
        json!({ "move": mistake.number, "played": played, "better": better, "proved": mistake.kind == MistakeKind::Fatal })
    };
    let object = json!({
        "fatal_move": fatal.map(|fatal| fatal.number),
        "decided": review.certainty == Certainty::Decided,
        "played": fatal.map(|fatal| as_json(fatal.played)),
        "better": fatal.map(|fatal| as_json(fatal.better)),
        "bends_rules": timeline.bends_rules && review.certainty != Certainty::Decided && timeline.level.traits.can_shuffle,
        "findings": Vec::from_iter(review.mistakes.iter().map(mistake_as_json)),
        "shortfall": review.shortfall.map(shortfall_as_json),
        "penalties": penalties,
        "pauses": pauses,
    });
    (object, lines)
}

fn shortfall_as_json(shortfall: Shortfall) -> Value {
    let (mut object, missing) = match shortfall {
        Shortfall::Time { missing, more_time } => (json!({ "limit": "time", "more_ms": more_time }), missing),
        Shortfall::Moves { missing } => (json!({ "limit": "moves" }), missing),
    };
    match missing {
        Missing::Pairs(pairs) => object["pairs"] = pairs.into(),
        Missing::Points(points) => object["points"] = points.into(),
    }
    object
}

fn for_two_players(review: &Review, timeline: &Timeline) -> (Value, Vec<String>) {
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
        let (number, side) = (mistake.number, mistake.player.map_or("", |player| Side::of(player).name()));
        let ((played, played_text), (better, better_text)) = (name(mistake.played), name(mistake.better));
        let link = if matches!(mistake.played, Action::Place(_)) { "at" } else { "with" };
        let sides = &timeline.level.sides;
        let own_name =
            mistake.player.filter(|_| sides.are_named()).map(|player| sides.of(player, Language::English));
        let who = own_name.as_deref().unwrap_or(side);
        lines.push(format!("Move {number}, {who} {link} {played_text}, {words}. Better was {better_text}."));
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
