//! What the viewer says about a review.

use crate::experts::{Certainty, Mistake, MistakeKind, Review};
use crate::model::{Action, Millis};
use crate::room::Rerun;
use crate::scene::Icon;
use crate::text::Language;

/// A shorter wait is not worth a line.
const SHORTEST_PAUSE: Millis = Millis(1000);

/// A line of the list. It leads to the frame before `frame`, where the choice was still open.
pub struct Finding {
    pub frame: usize,
    pub label: String,
    pub icon: Icon,
}

pub fn summary(language: Language, review: &Review, rerun: &Rerun) -> String {
    let traits = rerun.level.traits;
    if !traits.is_solo() {
        return language.say(match review.certainty {
            Certainty::BentByScripts => "review.unproved",
            _ if review.mistakes.is_empty() => "review.no_blunder",
            _ => "review.legend",
        });
    }
    let moves = match review.chief_mistake() {
        Some(mistake) if mistake.played == Action::Shuffle => language.say("review.fatal_shuffle"),
        Some(mistake) => {
            let key = match mistake.kind {
                MistakeKind::MissedWin => "review.last_chance",
                _ if traits.can_shuffle => "review.dead_end",
                _ => "review.fatal",
            };
            language.fill(key, &[&mistake.number])
        }
        None if review.certainty == Certainty::Decided => language.say("review.sound"),
        None => language.say("review.undecided"),
    };
    match review.shortfall {
        Some(shortfall) => format!("{} {moves}", shortfall.sentence(language)),
        None => moves,
    }
}

/// The mistakes, the time that scripts took off the clock, and the longest pauses.
pub fn findings(language: Language, review: &Review, rerun: &Rerun) -> Vec<Finding> {
    let mut findings = Vec::new();
    for mistake in &review.mistakes {
        let label = mistake_label(language, mistake, rerun);
        findings.push(Finding { frame: mistake.frame, label, icon: Icon::Warning });
    }
    for penalty in &review.penalties {
        let Some(frame) = rerun.frames.get(penalty.frame) else { continue };
        let label = language.fill("review.penalty", &[&frame.view.now, &(penalty.length.0 / 1000)]);
        findings.push(Finding { frame: penalty.frame, label, icon: Icon::Bomb });
    }
    for pause in review.pauses.iter().filter(|pause| pause.length >= SHORTEST_PAUSE) {
        let Some(frame) = rerun.frames.get(pause.frame) else { continue };
        let seconds = format!("{:.1}", pause.length.as_seconds());
        let label = language.fill("review.pause", &[&(frame.view.now - pause.length), &seconds]);
        findings.push(Finding { frame: pause.frame, label, icon: Icon::Clock });
    }
    findings
}

fn mistake_label(language: Language, mistake: &Mistake, rerun: &Rerun) -> String {
    let key = match (mistake.kind, mistake.player) {
        _ if mistake.played == Action::Shuffle => return language.say("review.wasted_shuffle"),
        (MistakeKind::Fatal, _) if rerun.level.traits.can_shuffle => "review.dead_end_move",
        (MistakeKind::Fatal, _) => "review.fatal_move",
        (MistakeKind::Losing, _) => "review.losing",
        (MistakeKind::MissedWin, Some(_)) => "review.missed_win",
        (MistakeKind::MissedWin, None) => "review.last_chance_move",
    };
    let side = mistake.player.map(|player| rerun.level.sides.of(player, language)).unwrap_or_default();
    language.fill(key, &[&mistake.number, &side])
}
