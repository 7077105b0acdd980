//! The dialog in which the computer learns the level's game: a progress bar, and a graph of its strength.

use std::time::Duration;

use super::command::Command;
use crate::app::context::Context;
use crate::app::ui::{Button, Ui};
use crate::editor::{Document, saving};
use crate::experts::{Course, Graduation, Pace, Share};
use crate::host::Job;
use crate::problem::Problem;
use crate::scene::{Color, Icon, Rect};
use crate::text::percent;

/// Tests cannot wait for a minute.
const TIME: Duration = if cfg!(test) { Duration::from_secs(3) } else { Course::USUAL_TIME };
const WIDTH: f32 = 520.0;
const GRAPH_HEIGHT: f32 = 150.0;
const REDRAW_SECONDS: f64 = 0.25;

/// Dropping it stops the learning, and leaves the level's learned file as it was.
pub struct Learning {
    stage: Stage,
    /// Against the plain search, after each round.
    scores: Vec<Option<Share>>,
}

enum Stage {
    Running { job: Box<Job<Course>>, pace: Pace, began: Duration },
    Ended(Result<Graduation, Problem>),
}

impl Learning {
    /// The document must have been saved.
    pub fn begin(document: &Document, context: &Context) -> Self {
        let course = Course::new(&document.bundle(), TIME);
        let stage = course.map_or_else(|problem| Stage::Ended(Err(problem)), |course| run(course, context));
        Self { stage, scores: Vec::new() }
    }

    fn follow(&mut self, document: &Document, context: &mut Context) {
        let Stage::Running { job, .. } = &mut self.stage else { return };
        let Some(mut course) = job.take() else { return };
        self.scores.clone_from(&course.scores);
        self.stage = match course.ending.take() {
            None => run(course, context),
            Some(ending) => Stage::Ended(ending.and_then(|graduation| {
                if let Some(lesson) = &graduation.lesson {
                    saving::save_learned(document, lesson, &context.home)?;
                }
                context.rescan();
                Ok(graduation)
            })),
        };
    }

    pub fn show(&mut self, ui: &mut Ui, document: &Document, context: &mut Context) -> Option<Command> {
        let was_running = matches!(self.stage, Stage::Running { .. });
        self.follow(document, context);
        let (words, style) = (self.words(ui), ui.body(15.0));
        let words_height = ui.lines_height(&words, ui.dialog_room_width(WIDTH), style).max(60.0);
        let mut room = ui.dialog_around(
            "editor_learning",
            &ui.text("learning.title"),
            WIDTH,
            words_height + GRAPH_HEIGHT + 112.0,
        );
        let command = if let Stage::Running { pace, began, .. } = self.stage {
            let stops = ui.close_button(&mut room, "learning.stop");
            let (done, track) =
                (pace.progress(context.host.clock.now() - began), room.cut_bottom(24.0).padded(0.0, 6.0));
            ui.canvas.bar(track, done, ui.canvas.accent());
            ui.canvas.describe(&ui.fill("learning.done", &[&percent(done.into())]), track);
            ui.redraw_in(REDRAW_SECONDS);
            stops.then_some(Command::Close)
        } else {
            if was_running {
                ui.announce(words.clone());
            }
            let buttons = room.cut_bottom(48.0).table(1, 2, 8.0);
            room.cut_bottom(10.0);
            let again =
                ui.button(buttons[0], Button::new("learning.again", Icon::Retry)).then_some(Command::Learn);
            again.or(ui.close_button_in(buttons[1], "button.done").then_some(Command::Close))
        };
        ui.lines(&mut room.cut_top(words_height), &words, style);
        draw_graph(ui, room.padded(0.0, 4.0), &self.scores);
        command
    }

    fn words(&self, ui: &Ui) -> String {
        match &self.stage {
            Stage::Running { .. } => ui.text("learning.running"),
            Stage::Ended(Err(problem)) => problem.in_language(ui.canvas.language).one_line(),
            Stage::Ended(Ok(Graduation { score, games, had_learned, lesson, .. })) => {
                let key = if *had_learned { "learning.against_itself" } else { "learning.against_plain" };
                let result =
                    ui.fill(key, &[&percent(score.share), &format!("{:.0}", 100.0 * score.margin), games]);
                format!(
                    "{result} {}",
                    ui.text(if lesson.is_some() { "learning.kept" } else { "learning.not_kept" })
                )
            }
        }
    }
}

fn run(course: Course, context: &Context) -> Stage {
    Stage::Running {
        pace: course.pace(),
        began: context.host.clock.now(),
        job: Box::new(context.host.jobs.start(course)),
    }
}

/// A point for each round, with its margin as a pale band. The line across the middle is the plain search.
fn draw_graph(ui: &mut Ui, mut area: Rect, scores: &[Option<Share>]) {
    ui.canvas.text(&ui.text("learning.graph"), area.cut_top(20.0), ui.aside(13.0));
    let (axis, accent) = (area.cut_left(40.0), ui.canvas.accent());
    ui.canvas.rounded(area, 8.0, ui.canvas.ink().faded(0.06));
    let plot = area.padded(12.0, 9.0);
    for share in [0.0, 0.5, 1.0] {
        let y = plot.at(0.0, 1.0 - share).y;
        ui.canvas.fill(
            Rect { y: y - 0.5, h: 1.0, ..plot },
            ui.canvas.ink().faded(if share == 0.5 { 0.4 } else { 0.12 }),
        );
        ui.canvas.unspoken_text(
            &percent(share.into()),
            Rect { y: y - 8.0, h: 16.0, w: axis.w - 5.0, ..axis },
            ui.aside(12.0).right(),
        );
    }
    let point = |round: usize, share: f64| {
        plot.at(round as f32 / (Course::ROUNDS - 1) as f32, 1.0 - share.clamp(0.0, 1.0) as f32)
    };
    let scores: Vec<_> =
        scores.iter().enumerate().filter_map(|(round, score)| Some((round, (*score)?))).collect();
    let points: Vec<_> = scores.iter().map(|&(round, score)| point(round, score.share)).collect();
    for &(round, Share { share, margin }) in &scores {
        ui.canvas.line(point(round, share - margin), point(round, share + margin), 6.0, accent.faded(0.2));
    }
    for pair in points.windows(2) {
        ui.canvas.line(pair[0], pair[1], 2.5, accent);
    }
    for point in points {
        ui.canvas.disc(point, 11.0, Color::WHITE);
        ui.canvas.disc(point, 8.0, accent);
    }
    if !scores.is_empty() {
        ui.canvas
            .describe(&Vec::from_iter(scores.iter().map(|(_, score)| percent(score.share))).join(", "), area);
    }
}
