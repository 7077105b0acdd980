//! Turns a replay into something to send.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use super::Screen;
use crate::app::context::Context;
use crate::app::ui::{Button, Ui};
use crate::export::{ExportLook, export};
use crate::host::Job;
use crate::problem::Problem;
use crate::replay::Replay;
use crate::scene::{Color, Icon, Rect};

/// Extension, label, icon, and whether only Gomoku has it.
const FORMS: [(&str, &str, Icon, bool); 8] = [
    ("gif", "share.gif", Icon::Replay, false),
    ("png", "share.png", Icon::Eye, false),
    ("html", "share.html", Icon::Play, false),
    ("ron", "share.ron", Icon::Folder, false),
    ("txt", "share.txt", Icon::Copy, false),
    ("lua", "share.lua", Icon::Mods, false),
    ("sgf", "share.sgf", Icon::Stones, true),
    ("psq", "share.psq", Icon::Stones, true),
];

pub struct Share {
    replay: Arc<Replay>,
    job: Option<Job<Result<PathBuf, Problem>>>,
    percent: Arc<AtomicU32>,
}

impl Share {
    pub fn new(replay: Arc<Replay>) -> Self {
        Self { replay, job: None, percent: Arc::default() }
    }

    fn start(&mut self, extension: &str, ui: &Ui, context: &Context) {
        let file = context.home.file("exports").join(format!("{}.{extension}", self.replay.file_stem()));
        let look = ExportLook { theme: ui.canvas.theme.clone(), language: ui.canvas.language };
        self.percent = Arc::default();
        let (replay, percent) = (self.replay.clone(), self.percent.clone());
        self.job = Some(context.host.jobs.spawn(move |stop| {
            export(&replay, &file, &look, &|share| {
                percent.store((share * 100.0) as u32, Ordering::Relaxed);
                !stop.load(Ordering::Relaxed)
            })
        }));
    }

    fn show_job(&mut self, ui: &mut Ui, context: &mut Context, mut room: Rect) {
        match self.job.as_mut().map(Job::get) {
            None => ui.canvas.paragraph(&ui.text("share.about"), room, ui.aside(14.0).centered()),
            Some(None) => {
                let track = room.centered(room.w, 16.0);
                let done = self.percent.load(Ordering::Relaxed) as f32 / 100.0;
                ui.canvas.pill(track, ui.canvas.ink().faded(0.13));
                ui.canvas.pill(Rect { w: (track.w * done).max(track.h), ..track }, Color::GOOD);
                ui.redraw_in(0.15);
            }
            Some(Some(Err(problem))) => ui.problem(room, problem),
            Some(Some(Ok(file))) => {
                let path = std::path::absolute(file).unwrap_or(file.clone()).display().to_string();
                if ui.button(
                    room.cut_right(42.0).centered(42.0, 40.0),
                    Button::icon("share.copy_path", Icon::Copy),
                ) {
                    context.copy(&path);
                }
                let [saved, place] = room.padded(0.0, 8.0).table(2, 1, 0.0)[..] else { return };
                ui.canvas.text(&ui.text("share.saved"), saved, ui.body(15.0).bold());
                ui.canvas.text(&ui.aside(14.0).fit_end(&path, place.w - 10.0), place, ui.aside(14.0));
            }
        }
    }
}

impl Screen for Share {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let of_stones = self.replay.game == crate::rules::gomoku::SPEC.name;
        let forms: Vec<_> = FORMS.iter().filter(|form| of_stones || !form.3).collect();
        let rows = forms.len() / 2;
        let mut room = ui.dialog("share", &ui.text("button.share"), 520.0, 282.0 + 52.0 * rows as f32);
        if ui.button(room.cut_top(52.0), Button::new("share.code", Icon::Copy).main()) {
            context.copy(&self.replay.share_code());
        }
        room.cut_top(12.0);
        for (rect, &(extension, key, icon, _)) in
            room.cut_top(52.0 * rows as f32 - 8.0).table(rows, 2, 8.0).into_iter().zip(forms)
        {
            if ui.button(rect, Button::new(key, icon)) {
                self.start(extension, ui, context);
            }
        }
        if ui.close_button(&mut room, "button.close") {
            context.back();
        }
        room.cut_top(10.0);
        self.show_job(ui, context, room);
    }

    fn is_dialog(&self) -> bool {
        true
    }
}
