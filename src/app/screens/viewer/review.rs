//! The viewer's review panel: what went wrong, and where.

use std::sync::Arc;

use crate::app::context::Context;
use crate::app::input::MouseButton;
use crate::app::ui::{Button, Pager, Tone, Ui};
use crate::host::Job;
use crate::play::playback::Playback;
use crate::players::{self, Certainty, MistakeKind};
use crate::replay::{Replay, Timeline};
use crate::rules::{Action, Cell};
use crate::scene::{Color, Icon, Pointers, Rect};
use crate::text::Language;

const ROW_HEIGHT: f32 = 40.0;

/// What a review found, in the same terms for both games.
#[derive(Default)]
struct Report {
    summary: String,
    findings: Vec<Finding>,
    /// Each move's frame, and how well Black stood after it, from -1 to 1.
    graph: Vec<(usize, f32)>,
}

struct Finding {
    /// Of the move. It is shown on the frame before, where the choice was still open.
    frame: usize,
    label: String,
    /// Set for a mistake, even if no better move is known.
    better: Option<Vec<Cell>>,
}

pub struct Review {
    report: Job<Report>,
    pager: Pager,
}

impl Review {
    pub fn start(replay: &Replay, timeline: &Arc<Timeline>, context: &Context) -> Self {
        let (replay, timeline, language) = (replay.clone(), timeline.clone(), context.language());
        let report = if timeline.level.start.turn.is_some() { report_on_stones } else { report_on_tiles };
        Self {
            report: context
                .host
                .jobs
                .spawn(move |stop| report(&players::review(&replay, &timeline, stop), &timeline, language)),
            pager: Pager::default(),
        }
    }

    pub fn mistakes(&mut self) -> Vec<usize> {
        let findings = self.report.get().into_iter().flat_map(|report| &report.findings);
        findings.filter(|finding| finding.better.is_some()).map(|finding| finding.frame).collect()
    }

    pub fn show(&mut self, ui: &mut Ui, area: Rect, playback: &mut Playback, pointers: &mut Pointers) {
        ui.canvas.card(area, 18.0);
        let mut room = area.inset(12.0);
        ui.canvas.text(&ui.text("viewer.review"), room.cut_top(28.0), ui.body(19.0).bold().centered());
        let Some(report) = self.report.get() else {
            return ui.canvas.text(&ui.text("button.thinking"), room, ui.aside(16.0).centered());
        };
        if !report.graph.is_empty() {
            show_graph(ui, room.cut_top(130.0).padded(0.0, 5.0), report, playback);
        }
        let style = ui.body(14.0).centered();
        let height = style.wrap(&report.summary, room.w, 5).len() as f32 * style.line_height();
        ui.canvas.paragraph(&report.summary, room.cut_top(height + 14.0), style);
        let pages =
            room.cut_bottom(if report.findings.len() as f32 * ROW_HEIGHT > room.h { 36.0 } else { 0.0 });
        let shown =
            ui.pager_buttons(pages, &mut self.pager, report.findings.len(), (room.h / ROW_HEIGHT) as usize);
        for finding in &report.findings[shown] {
            let (before, icon) = (
                finding.frame.saturating_sub(1),
                if finding.better.is_some() { Icon::Warning } else { Icon::Clock },
            );
            let button =
                Button::text(&finding.label, icon).left().toned(Tone::Chosen, playback.index() == before);
            if ui.button(room.cut_top(ROW_HEIGHT).padded(0.0, 2.5), button) {
                playback.go_to(before);
                playback.playing = false;
            }
        }
        for finding in report.findings.iter().filter(|finding| finding.frame == playback.index() + 1) {
            let Some(better) = &finding.better else { continue };
            pointers.hinted.clone_from(better);
            pointers.blamed =
                playback.timeline().frames[finding.frame].action.map(Action::cells).unwrap_or_default();
            pointers.blamed.retain(|cell| !better.contains(cell));
        }
    }
}

/// Black's share of each column grows from the top, as its stones would cover the board.
fn show_graph(ui: &mut Ui, area: Rect, report: &Report, playback: &mut Playback) {
    let columns = area.table(1, report.graph.len(), 0.0);
    ui.canvas.fill(area, Color::hex(0x39404e));
    for (column, &(frame, evaluation)) in columns.iter().zip(&report.graph) {
        let white = Rect { w: column.w + 0.6, ..*column }.cut_bottom(column.h * (1.0 - evaluation) / 2.0);
        ui.canvas.fill(white.intersection(area).unwrap_or_default(), Color::WHITE);
        if ui.pressed(MouseButton::Left, *column).is_some() {
            playback.go_to(frame);
            playback.playing = false;
        }
    }
    ui.canvas.fill(area.centered(area.w, 1.0), Color::hex(0x9aa1ad));
    if let Some(current) = report.graph.iter().rposition(|&(frame, _)| frame <= playback.index()) {
        ui.canvas.fill(columns[current].centered(2.5, area.h), ui.canvas.accent());
    }
    ui.canvas.ring(area.inset(-1.0), 3.0, 1.5, ui.canvas.soft_ink());
    for (column, &(frame, evaluation)) in columns.iter().zip(&report.graph) {
        if report.findings.iter().any(|finding| finding.frame == frame) {
            let point = column.padded(0.0, 5.0).at(0.5, (1.0 + evaluation) / 2.0);
            ui.canvas.disc(point, 12.0, Color::WHITE);
            ui.canvas.disc(point, 9.0, Color::BAD);
        }
    }
}

fn report_on_stones(review: &players::Review, _: &Timeline, language: Language) -> Report {
    let finding = |mistake: &players::Mistake| {
        let key = if mistake.kind == MistakeKind::MissedWin { "review.missed_win" } else { "review.losing" };
        let label =
            language.fill(key, &[&mistake.number, &language.say(&format!("side.{}", mistake.side?.name()))]);
        Some(Finding { frame: mistake.frame, label, better: Some(mistake.better.cells()) })
    };
    let findings: Vec<_> = review.mistakes.iter().filter_map(finding).collect();
    let summary = match findings[..] {
        _ if review.certainty == Certainty::BentByScripts => "review.scripted_stones",
        [] => "review.no_blunder",
        _ => "review.legend",
    };
    let graph = review.graph.iter().map(|point| (point.frame, point.lead)).collect();
    Report { summary: language.say(summary), findings, graph }
}

fn report_on_tiles(review: &players::Review, timeline: &Timeline, language: Language) -> Report {
    let decided = review.certainty == Certainty::Decided;
    let summary = match review.losing_move {
        _ if review.certainty == Certainty::BentByScripts => language.say("review.scripted_tiles"),
        Some(fatal) => {
            language.fill(if decided { "review.fatal" } else { "review.fatal_so_far" }, &[&fatal.number])
        }
        None => language.say(if decided { "review.sound" } else { "review.undecided" }),
    };
    let fatal = review.losing_move.map(|fatal| Finding {
        frame: fatal.frame,
        label: language.fill("review.fatal_match", &[&fatal.number]),
        better: Some(fatal.better.cells()),
    });
    let pauses = review.pauses.iter().filter(|pause| pause.length.0 >= 1000).map(|pause| {
        let began = timeline.frames[pause.frame].state.now - pause.length;
        let label = language.fill("review.pause", &[&began, &format!("{:.1}", pause.length.as_seconds())]);
        Finding { frame: pause.frame, label, better: None }
    });
    Report { summary, findings: fatal.into_iter().chain(pauses).collect(), graph: Vec::new() }
}
