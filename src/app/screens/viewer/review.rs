//! The viewer's review panel: what went wrong, and where.

use super::graph;
use crate::app::context::Context;
use crate::app::screens::review_words::{Finding, findings, summary};
use crate::app::ui::{Button, Ui};
use crate::experts::{Mistake, Review, ReviewTask};
use crate::host::Job;
use crate::play::playback::Playback;
use crate::replay::Replay;
use crate::scene::Rect;

const ROW_HEIGHT: f32 = 48.0;

pub struct ReviewPanel {
    job: Job<Review>,
    review: Option<Review>,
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
            if let Some(mistake) = review.chief_mistake() {
                show_position_before(mistake.frame, playback);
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
        let (summary, style) =
            (summary(ui.canvas.language, review, playback.rerun()), ui.body(14.0).centered());
        let findings = findings(ui.canvas.language, review, playback.rerun());
        let height = ui.lines_height(&summary, room.w, style) + 8.0 + findings.len() as f32 * ROW_HEIGHT;
        ui.scroll("review", room, height, |ui, mut room| {
            ui.lines(&mut room, &summary, style);
            room.cut_top(8.0);
            for Finding { frame, label, icon } in findings {
                let button = Button::text(label, icon).left().pressed(playback.index() + 1 == frame);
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
