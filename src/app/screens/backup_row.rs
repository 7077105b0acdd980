//! The two buttons in Settings that export and import the player's data.

use crate::app::context::Context;
use crate::app::route::{Route, Wanted};
use crate::app::ui::{Button, ROW_GAP, Ui};
use crate::host::Job;
use crate::library::backup::{ExportData, Exported};
use crate::problem::Problem;
use crate::scene::{Icon, Rect};

#[derive(Default)]
pub struct BackupRow {
    exporting: Option<Job<Result<Exported, String>>>,
}

impl BackupRow {
    pub fn show(&mut self, ui: &mut Ui, context: &mut Context, row: Rect) {
        if let Some(exported) = self.exporting.as_mut().and_then(Job::take) {
            self.exporting = None;
            hand_over(context, exported);
        }
        let [export, import] = row.columns(ROW_GAP);
        if ui.button(export, Button::new("backup.export", Icon::Download).enabled(self.exporting.is_none())) {
            self.exporting = Some(context.host.jobs.start(ExportData::of(&context.home)));
        }
        if ui.button(import, Button::new("backup.import", Icon::Folder)) {
            context.open(Route::Pick(Wanted::Backup));
        }
    }
}

fn hand_over(context: &mut Context, exported: Result<Exported, String>) {
    let exported = match exported {
        Ok(exported) => exported,
        Err(cause) => return context.open(Problem::error(cause)),
    };
    context.deliver_export(&exported);
    let file = exported.file;
    let shown =
        if context.platform.is_web_page() { file.file_name().unwrap_or_default() } else { file.as_os_str() };
    context.toast(context.language().fill("backup.saved", &[&shown.display()]));
}
