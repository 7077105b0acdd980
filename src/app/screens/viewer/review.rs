//! The viewer's review panel: what went wrong, and where.

use super::graph;
use crate::app::context::Context;
use crate::app::ui::{Button, Tone, Ui};
use crate::host::Job;
use crate::play::playback::Playback;
use crate::players::{Certainty, Mistake, MistakeKind, Review, ReviewTask};
use crate::replay::{Replay, Timeline};
use crate::rules::{Millis, Players};
use crate::scene::{Icon, Rect};

const ROW_HEIGHT: f32 = 48.0;
/// A shorter wait is not worth a line.
const SHORTEST_PAUSE: Millis = Millis(1000);

pub struct ReviewPanel {
    job: Job<Review>,
    review: Option<Review>,
}

/// A line of the list. It leads to the frame before `frame`, where the choice was still open.
struct Finding {
    frame: usize,
    label: String,
    icon: Icon,
}

impl ReviewPanel {
    pub fn start(replay: &Replay, context: &Context) -> Self {
        Self { job: context.host.jobs.start(ReviewTask { replay: replay.clone() }), review: None }
    }

    /// The frames that mistakes led to.
    pub fn mistakes(&self) -> Vec<usize> {
        self.review.iter().flat_map(|review| &review.mistakes).map(|mistake| mistake.frame).collect()
    }

    /// The mistake that was made in the position of `frame`.
    pub fn mistake_after(&self, frame: usize) -> Option<Mistake> {
        self.review.as_ref()?.mistakes.iter().copied().find(|mistake| mistake.frame == frame + 1)
    }

    /// Jumps to the losing move once the review is ready. Call it before anything is drawn.
    pub fn update(&mut self, playback: &mut Playback) {
        if let Some(review) = self.job.take() {
            if let Some(losing_move) = review.losing_move {
                show_position_before(losing_move.frame, playback);
            }
            self.review = Some(review);
        }
    }

    pub fn show(&self, ui: &mut Ui, area: Rect, playback: &mut Playback) {
        ui.canvas.card(area, 18.0);
        let mut room = area.inset(12.0);
        if !ui.is_small() {
            ui.canvas.text(&ui.text("viewer.review"), room.cut_top(30.0), ui.body(19.0).bold().centered());
        }
        let Some(review) = &self.review else {
            return ui.canvas.text(&ui.text("button.thinking"), room, ui.aside(16.0).centered());
        };
        if !review.graph.is_empty() {
            graph::show(ui, room.cut_top((room.h * 0.44).min(160.0)), review, playback);
            room.cut_top(8.0);
        }
        let (summary, style) = (summary(ui, review, playback.timeline()), ui.body(14.0).centered());
        let findings = findings(ui, review, playback.timeline());
        let height = ui.lines_height(&summary, room.w, style) + 8.0 + findings.len() as f32 * ROW_HEIGHT;
        ui.scroll("review", room, height, |ui, mut room| {
            ui.lines(&mut room, &summary, style);
            room.cut_top(8.0);
            for Finding { frame, label, icon } in findings {
                let button =
                    Button::text(label, icon).left().toned(Tone::Chosen, playback.index() + 1 == frame);
                if ui.button(room.cut_top(ROW_HEIGHT).padded(0.0, 3.0), button) {
                    show_position_before(frame, playback);
                }
            }
        });
    }
}

fn show_position_before(frame: usize, playback: &mut Playback) {
    playback.go_to(frame.saturating_sub(1));
    playback.playing = false;
}

fn summary(ui: &Ui, review: &Review, timeline: &Timeline) -> String {
    if timeline.level.traits().players == Players::Two {
        return ui.text(match review.certainty {
            Certainty::BentByScripts => "review.unproved",
            _ if review.mistakes.is_empty() => "review.no_blunder",
            _ => "review.legend",
        });
    }
    match (review.losing_move, review.certainty) {
        (_, Certainty::BentByScripts) => ui.text("review.scripted"),
        (Some(fatal), Certainty::Decided) => ui.fill("review.fatal", &[&fatal.number]),
        (Some(fatal), Certainty::Undecided) => ui.fill("review.fatal_so_far", &[&fatal.number]),
        (None, Certainty::Decided) => ui.text("review.sound"),
        (None, Certainty::Undecided) => ui.text("review.undecided"),
    }
}

/// The mistakes, and then the longest pauses.
fn findings(ui: &Ui, review: &Review, timeline: &Timeline) -> Vec<Finding> {
    let mut findings = Vec::new();
    for mistake in &review.mistakes {
        let side =
            mistake.side.map(|side| timeline.level.sides.of(side, ui.canvas.language)).unwrap_or_default();
        let key = match mistake.kind {
            MistakeKind::Fatal => "review.fatal_move",
            MistakeKind::Losing => "review.losing",
            MistakeKind::MissedWin => "review.missed_win",
        };
        findings.push(Finding {
            frame: mistake.frame,
            label: ui.fill(key, &[&mistake.number, &side]),
            icon: Icon::Warning,
        });
    }
    for pause in review.pauses.iter().filter(|pause| pause.length >= SHORTEST_PAUSE) {
        let Some(frame) = timeline.frames.get(pause.frame) else { continue };
        let seconds = format!("{:.1}", pause.length.as_seconds());
        let label = ui.fill("review.pause", &[&(frame.state.now - pause.length), &seconds]);
        findings.push(Finding { frame: pause.frame, label, icon: Icon::Clock });
    }
    findings
}
