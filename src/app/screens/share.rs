//! Turns a replay into something to send.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{code_length, going_along, words};
use crate::app::context::Context;
use crate::app::gallery_route::{Attempt, GalleryRoute, Source};
use crate::app::input::KeyCode;
use crate::app::screen::Screen;
use crate::app::ui::{Button, ROW_GAP, ROW_HEIGHT, Tone, Ui, next_row, rows_height};
use crate::content::write_atomic;
use crate::export::{Export, ExportLook, Exported, Kind};
use crate::host::{Job, storage};
use crate::level::Gestures;
use crate::library::catalog;
use crate::library::replays::Summary;
use crate::outgoing::Contents;
use crate::play::Launch;
use crate::problem::Problem;
use crate::remote::gallery::Upload;
use crate::replay::Replay;
use crate::replay::share::link;
use crate::room::{Perspective, Rerun};
use crate::scene::{Color, Icon, Rect, draw_thumbnail};

/// The room under the buttons that tells how the export is going.
const STATUS_HEIGHT: f32 = 58.0;

/// A kind of file to export.
#[derive(Clone, Copy)]
struct Form {
    kind: Kind,
    key: &'static str,
    icon: Icon,
}

const FORMS: [Form; 6] = [
    Form { kind: Kind::Gif, key: "share.gif", icon: Icon::Replay },
    Form { kind: Kind::Png, key: "share.png", icon: Icon::Eye },
    Form { kind: Kind::Html, key: "share.html", icon: Icon::Globe },
    Form { kind: Kind::Replay, key: "share.ron", icon: Icon::Download },
    Form { kind: Kind::ShareCode, key: "share.txt", icon: Icon::Copy },
    Form { kind: Kind::Lua, key: "share.lua", icon: Icon::Mods },
];
const SGF: Form = Form { kind: Kind::Sgf, key: "share.sgf", icon: Icon::Stones };
const PSQ: Form = Form { kind: Kind::Psq, key: "share.psq", icon: Icon::Stones };
const PGN: Form = Form { kind: Kind::Pgn, key: "share.pgn", icon: Icon::Stones };
const PDN: Form = Form { kind: Kind::Pdn, key: "share.pdn", icon: Icon::Stones };
const SOK: Form = Form { kind: Kind::Sok, key: "share.sok", icon: Icon::Download };

enum Status {
    Idle,
    Working(Job<Result<Exported, String>>),
    Saved(PathBuf),
    Failed(Problem),
}

pub struct Share {
    /// With the files that go along.
    replay: Arc<Replay>,
    /// With all its files, for drawing.
    whole: Arc<Replay>,
    code: String,
    /// If it is a game of the player's that has a table.
    attempt: Option<Attempt>,
    contents: Contents,
    summary: Summary,
    /// The same game before its first move. `None` if its scripts no longer start.
    deal: Option<Launch>,
    forms: Vec<Form>,
    /// Those from which its pictures can be made, if there is a choice, and the one that is chosen.
    perspectives: Vec<Perspective>,
    perspective: Perspective,
    status: Status,
}

impl Share {
    pub fn new(replay: &Replay, context: &Context) -> Self {
        let attempt = context.saved_attempt(replay);
        let whole = Arc::new(catalog::with_own_media(&context.home, replay));
        let replay = Arc::new(catalog::replay_with_theme(&context.home, &whole).ready_to_play_on());
        let contents = Contents::of_game(&replay.bundle);
        let mut forms = FORMS.to_vec();
        forms.extend(replay.to_sgf().is_ok().then_some(SGF));
        forms.extend(replay.to_psq().is_ok().then_some(PSQ));
        forms.extend(replay.to_pgn().is_ok().then_some(PGN));
        forms.extend(replay.to_pdn().is_ok().then_some(PDN));
        forms.extend(replay.to_sok().is_ok().then_some(SOK));
        let (rules, seed) = replay.deal();
        let deal = Launch::new(rules, seed).ok();
        let has_secrets = deal.as_ref().is_some_and(|deal| deal.level().traits.has_secrets);
        let rerun = (has_secrets && whole.is_finished()).then(|| Rerun::of(&whole).ok()).flatten();
        Self {
            summary: Summary::of(&replay),
            code: replay.share_code(),
            attempt,
            replay,
            whole,
            contents,
            deal,
            forms,
            perspectives: rerun.map(|rerun| rerun.perspectives()).unwrap_or_default(),
            perspective: Perspective::Everything,
            status: Status::Idle,
        }
    }

    /// The game as a friend will first see it.
    fn draw_preview(&self, ui: &mut Ui, mut card: Rect, deal: &Launch) {
        let (summary, level, language) = (&self.summary, deal.level(), ui.canvas.language);
        let frame = card;
        let caption = card.cut_bottom(46.0);
        ui.canvas.backdrop_in(level.backdrop.as_deref(), card);
        let sketch = (level.traits.gestures == Gestures::Listed).then(|| deal.sketch_of(&summary.board));
        draw_thumbnail(&mut ui.canvas, sketch.as_ref().unwrap_or(&summary.board), level, card.inset(10.0));
        ui.canvas.ring(frame.inset(-3.0), 8.0, 4.0, ui.canvas.paper().darker(0.14));

        let mut figures = vec![words::summary_result(language, &level.sides, summary)];
        if level.traits.has_score {
            figures.push(summary.score.to_string());
        }
        figures.push(summary.duration.to_string());
        let mut caption = caption.padded(8.0, 3.0);
        ui.canvas.text(summary.name.get(language), caption.cut_top(22.0), ui.body(16.0).bold().centered());
        ui.canvas.text(&figures.join(" · "), caption, ui.aside(13.0).centered());
    }

    fn buttons_height(&self, context: &Context) -> f32 {
        rows_height(
            1 + usize::from(context.site().is_some())
                + usize::from(context.server().is_some() || self.attempt.is_some())
                + usize::from(!self.perspectives.is_empty())
                + self.forms.len().div_ceil(2),
        )
    }

    fn show_buttons(&mut self, ui: &mut Ui, context: &mut Context, mut room: Rect, site: Option<&str>) {
        let (has_server, is_too_long) =
            (context.server().is_some(), code_length::warning(ui, context, self.code.len()).is_some());
        if has_server || self.attempt.is_some() {
            self.show_server_buttons(ui, context, next_row(&mut room));
        }
        let is_code_best = !has_server && !is_too_long;
        let mut code_button = Button::new("share.code", Icon::Copy);
        let mut code_rect = next_row(&mut room);
        if let Some(site) = site {
            if ui.button(code_rect, Button::new("share.link", Icon::Link).toned(Tone::Main, is_code_best)) {
                context.copy(&link(site, &self.code));
            }
            let [deal_rect, rest] = next_row(&mut room).columns(ROW_GAP);
            code_rect = rest;
            if let Some(deal) = &self.deal
                && ui.button(deal_rect, Button::new("share.deal_link", Icon::Dice))
            {
                context.copy(&deal.replay(&self.replay.meta()).link(site));
            }
        } else {
            code_button = code_button.toned(Tone::Main, is_code_best);
        }
        if ui.button(code_rect, code_button) {
            context.copy(&self.code);
        }
        if let Some(deal) = self.deal.as_ref().filter(|_| !self.perspectives.is_empty()) {
            let language = ui.canvas.language;
            let name = |&perspective: &Perspective| words::perspective(language, deal.level(), perspective);
            ui.choice(
                next_row(&mut room),
                "perspective.title",
                &mut self.perspective,
                &self.perspectives,
                name,
            );
        }
        let slots = room.table(self.forms.len().div_ceil(2), 2, ROW_GAP);
        for (slot, form) in slots.into_iter().zip(self.forms.clone()) {
            let is_best = form.kind == Kind::Replay && is_too_long && !has_server;
            if ui.button(slot, Button::new(form.key, form.icon).toned(Tone::Main, is_best)) {
                self.start(form, ui, context);
            }
        }
    }

    fn show_server_buttons(&self, ui: &mut Ui, context: &mut Context, row: Rect) {
        let has_server = context.server().is_some();
        let slots = row.table(1, usize::from(has_server) + usize::from(self.attempt.is_some()), ROW_GAP);
        if has_server && ui.button(slots[0], Button::new("gallery.short_link", Icon::Globe).main()) {
            context.open(GalleryRoute::Send(Upload::replay(&self.replay), Source::Game(self.replay.clone())));
        }
        if let Some(attempt) = &self.attempt
            && ui.button(slots[slots.len() - 1], Button::new("scores.enter", Icon::Trophy))
        {
            context.open(GalleryRoute::Attempt(attempt.clone()));
        }
    }

    fn start(&mut self, form: Form, ui: &Ui, context: &Context) {
        let perspective = Some(self.perspective).filter(|_| !self.perspectives.is_empty());
        let look = ExportLook { theme: ui.canvas.theme.clone(), language: ui.canvas.language, perspective };
        let replay = if matches!(form.kind, Kind::Gif | Kind::Png) { &self.whole } else { &self.replay };
        self.status = Status::Working(context.host.jobs.start(Export::new(replay.clone(), form.kind, look)));
    }

    fn show_status(&mut self, ui: &mut Ui, context: &mut Context, room: Rect) {
        if let Status::Working(job) = &mut self.status
            && let Some(done) = job.take()
        {
            let saved = done.map_err(Problem::error).and_then(|exported| save(&exported, context));
            self.status = saved.map_or_else(Status::Failed, Status::Saved);
        }
        match &self.status {
            Status::Idle => {
                let about =
                    ui.text(if context.server().is_some() { "gallery.link_uploads" } else { "share.about" });
                let note = code_length::warning(ui, context, self.code.len()).unwrap_or(about);
                ui.canvas.paragraph(&note, room, ui.aside(13.0).centered());
            }
            Status::Working(job) => {
                ui.canvas.bar(room.centered(room.w, 16.0), job.progress(), Color::GOOD);
                ui.redraw_in(0.15);
            }
            Status::Saved(file) => show_saved(ui, context, room, file),
            Status::Failed(problem) => ui.problem(room, problem),
        }
    }
}

fn save(exported: &Exported, context: &mut Context) -> Result<PathBuf, Problem> {
    let file = context.home.file("exports").join(&exported.file_name);
    write_atomic(&file, &exported.bytes)?;
    context.platform.deliver(&file);
    Ok(file)
}

pub fn show_saved(ui: &mut Ui, context: &mut Context, room: Rect, file: &Path) {
    let mut room = room.centered(room.w, ROW_HEIGHT);
    if !context.platform.is_web_page() {
        let path = storage::absolute(file).unwrap_or(file.into());
        let [copy, open] = room.cut_right(164.0).columns(6.0);
        if ui.button(copy, Button::new("share.copy_path", Icon::Copy).stacked(true)) {
            context.copy(&path.display().to_string());
        }
        if ui.button(open, Button::new("share.open_folder", Icon::Folder).stacked(true)) {
            context.open_folder(path.parent().unwrap_or(&path));
        }
    }
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    ui.canvas.text(&ui.text("share.saved"), room.cut_top(22.0), ui.body(15.0).bold());
    ui.canvas.text(&ui.aside(13.0).fit_end(&name, room.w - 8.0), room, ui.aside(13.0));
}

impl Screen for Share {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let site = context.site();
        let buttons_height = self.buttons_height(context);
        let shown_height = buttons_height + going_along::shown_height(&self.contents);
        let height = shown_height + STATUS_HEIGHT + if ui.is_narrow() { 246.0 } else { 16.0 };
        let mut room = ui.dialog_around("share", &ui.text("button.share"), 760.0, height);

        // Beside the buttons, or on a narrow screen, in what room they leave above them.
        let (close, preview);
        if ui.is_narrow() {
            close = room.cut_bottom(48.0).cut_bottom(ROW_HEIGHT).no_wider_than(180.0);
            preview = room
                .cut_top((room.h - shown_height - STATUS_HEIGHT).max(120.0))
                .padded(3.0, 8.0)
                .moved(0.0, -5.0);
        } else {
            let mut side = room.cut_left(room.w * 0.42);
            room.cut_left(16.0);
            close = side.cut_bottom(56.0).cut_bottom(ROW_HEIGHT);
            preview = side.inset(3.0);
        }
        if let Some(deal) = &self.deal {
            self.draw_preview(ui, preview, deal);
        }
        let status = room.cut_bottom(STATUS_HEIGHT).cut_bottom(STATUS_HEIGHT - 8.0);
        ui.scroll("share", room, buttons_height + going_along::height(&self.contents), |ui, mut rect| {
            self.show_buttons(ui, context, rect.cut_top(buttons_height), site.as_deref());
            going_along::draw(ui, rect, &self.contents);
        });
        self.show_status(ui, context, status);
        if ui.button(close, Button::new("button.close", None)) || ui.key(KeyCode::Escape) {
            context.back();
        }
    }

    fn is_dialog(&self) -> bool {
        true
    }
}
