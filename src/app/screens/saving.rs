//! Says why the player's data is unsaved or at risk, and offers ways to keep it.

use std::path::PathBuf;

use super::share::show_saved;
use crate::app::context::{Context, Step};
use crate::app::input::KeyCode;
use crate::app::saving::Risk;
use crate::app::screen::Screen;
use crate::app::ui::{Button, ROW_GAP, ROW_HEIGHT, Ui, next_row, rows_height};
use crate::host::storage::{Cause, Status};
use crate::host::{self, Job};
use crate::library::backup::{ExportData, Exported};
use crate::problem::Problem;
use crate::scene::{Icon, Rect};

const WIDTH: f32 = 560.0;

pub struct SavingDialog {
    is_quitting: bool,
    /// Where the export goes, as it is being typed. The player's own folder is the one that fails.
    folder: String,
    exporting: Option<Job<Result<Exported, String>>>,
    exported: Option<PathBuf>,
}

impl SavingDialog {
    pub fn new(is_quitting: bool) -> Self {
        let folder = host::downloads_folder().display().to_string();
        Self { is_quitting, folder, exporting: None, exported: None }
    }

    fn export(&mut self, context: &Context) {
        let mut task = ExportData::of(&context.home);
        if !context.platform.is_web_page() {
            task = task.into_folder(PathBuf::from(self.folder.trim().trim_matches(['"', '\''])));
        }
        (self.exporting, self.exported) = (Some(context.host.jobs.start(task)), None);
    }

    fn take_export(&mut self, context: &mut Context) {
        let Some(outcome) = self.exporting.as_mut().and_then(Job::take) else { return };
        self.exporting = None;
        match outcome {
            Ok(exported) => {
                context.deliver_export(&exported);
                self.exported = Some(exported.file);
            }
            Err(cause) => context.open(Problem::error(cause)),
        }
    }

    fn row_count(&self, context: &Context) -> usize {
        let optional = [!context.platform.is_web_page(), is_framed(context), self.exported.is_some()];
        1 + optional.into_iter().filter(|&is_shown| is_shown).count()
    }

    fn show_rows(&mut self, ui: &mut Ui, context: &mut Context, mut form: Rect) {
        if !context.platform.is_web_page() {
            ui.field(next_row(&mut form), "saving.folder", &mut self.folder, "");
        }
        let export = Button::new("backup.export", Icon::Download).main().enabled(self.exporting.is_none());
        if ui.button(next_row(&mut form), export) {
            self.export(context);
        }
        if let Some(file) = &self.exported {
            show_saved(ui, context, next_row(&mut form), file);
        }
        if is_framed(context) && ui.button(next_row(&mut form), Button::new("saving.own_tab", Icon::Globe)) {
            context.platform.open_own_tab();
        }
    }

    fn show_foot(&self, ui: &mut Ui, context: &mut Context, foot: Rect) {
        let [left, right] = foot.columns(ROW_GAP);
        let has_failed = context.saving.has_failed();
        if self.is_quitting {
            let key = if has_failed { "saving.quit_anyway" } else { "menu.quit" };
            if ui.button(left, Button::new(key, Icon::Exit)) {
                context.steps.push(Step::QuitAnyway);
            }
        } else if has_failed && ui.button(left, Button::new("saving.retry", Icon::Retry)) {
            context.retry_saving();
        }
        let close = if self.is_quitting || has_failed { right } else { foot.no_wider_than(180.0) };
        if ui.button(close, Button::new("button.close", None)) || ui.key(KeyCode::Escape) {
            context.saving.knows_risk |= !has_failed;
            context.back();
        }
    }
}

fn is_framed(context: &Context) -> bool {
    context.saving.risk == Some(Risk::Frame)
}

/// The title's key, and the text.
fn explanation(ui: &Ui, context: &Context) -> (&'static str, String) {
    let cause = match (context.saving.backlog.status(), context.saving.risk) {
        (Status::Failed(Cause::Full), _) => ui.text("saving.full"),
        (Status::Failed(Cause::Other(cause)), _) if context.platform.is_web_page() => {
            ui.fill("saving.browser_refuses", &[&cause])
        }
        (Status::Failed(Cause::Other(cause)), _) => {
            ui.fill("saving.disk_refuses", &[&context.home.file("").display(), &cause])
        }
        (_, Some(Risk::Frame)) => return ("saving.title_at_risk", ui.text("saving.frame")),
        (_, Some(Risk::Week)) => return ("saving.title_at_risk", ui.text("saving.week")),
        (_, None) => return ("saving.title_saved", ui.text("saving.all_saved")),
    };
    ("saving.title_unsaved", ui.fill("saving.unsaved", &[&cause]))
}

impl Screen for SavingDialog {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        self.take_export(context);
        let ((title, text), style) = (explanation(ui, context), ui.body(15.0));
        // A line more, in case a scroll bar narrows the text.
        let text_height = ui.lines_height(&text, ui.dialog_room_width(WIDTH), style) + style.line_height();
        let height = text_height + rows_height(self.row_count(context));
        let foot_height = ROW_HEIGHT + 12.0;
        let mut room = ui.dialog_around("saving", &ui.text(title), WIDTH, height + foot_height);
        let foot = room.cut_bottom(foot_height).cut_bottom(ROW_HEIGHT);
        ui.scroll("saving", room, height, |ui, mut form| {
            ui.lines(&mut form.cut_top(text_height), &text, style);
            self.show_rows(ui, context, form);
        });
        self.show_foot(ui, context, foot);
    }

    fn is_dialog(&self) -> bool {
        true
    }
}
