//! Sends a level or a pack as a link, a code or a zip.

use std::path::PathBuf;

use crate::app::context::Context;
use crate::app::input::KeyCode;
use crate::app::route::Work;
use crate::app::screen::Screen;
use crate::app::screens::going_along;
use crate::app::screens::share::show_saved;
use crate::app::ui::{Button, ROW_GAP, Tone, Ui, next_row, rows_height};
use crate::editor::sharing::{Parcel, level_code, race_code};
use crate::outgoing::Contents;
use crate::problem::Problem;
use crate::replay::share::link;
use crate::scene::{Icon, Rect};

const NOTE_HEIGHT: f32 = 54.0;

pub struct ShareWork {
    work: Work,
    /// The work as a pack, which holds every file that a link to it may.
    parcel: Result<Parcel, Problem>,
    attaches_ghost: bool,
    /// As it is being typed.
    site: String,
    saved: Option<PathBuf>,
}

impl ShareWork {
    pub fn new(work: Work, context: &Context) -> Self {
        let parcel = match &work {
            Work::Level { script, name, file, .. } => {
                Parcel::of_level(script, name.get(context.language()), file.as_deref())
            }
            Work::Pack(pack) => Parcel::of_pack(pack),
        };
        Self {
            work,
            parcel,
            attaches_ghost: true,
            site: context.settings.site.clone().unwrap_or_default(),
            saved: None,
        }
    }

    fn code(&self) -> Result<String, Problem> {
        match &self.work {
            Work::Level { win: Some(win), can_be_raced: true, .. } if self.attaches_ghost => {
                Ok(race_code(win))
            }
            Work::Level { script, .. } => level_code(script),
            Work::Pack(_) => self.parcel().map(Parcel::code),
        }
    }

    fn parcel(&self) -> Result<&Parcel, Problem> {
        self.parcel.as_ref().map_err(Problem::clone)
    }

    fn contents(&self) -> Option<&Contents> {
        self.parcel.as_ref().ok().map(|parcel| &parcel.contents)
    }

    fn show_rows(&mut self, ui: &mut Ui, context: &mut Context, mut form: Rect) -> Result<(), Problem> {
        let site = context.site();
        let button = Button::new("share.link", Icon::Link).main().enabled(site.is_some());
        let wants_link = ui.button(next_row(&mut form), button);
        let [code, zip] = next_row(&mut form).columns(ROW_GAP);
        let wants_code =
            ui.button(code, Button::new("editor.copy_code", Icon::Copy).toned(Tone::Main, site.is_none()));
        let wants_zip = ui.button(zip, Button::new("editor.save_zip", Icon::Download));
        match self.work {
            Work::Level { can_be_raced: true, win: Some(_), .. } => {
                ui.toggle(next_row(&mut form), "editor.attach_ghost", &mut self.attaches_ghost);
            }
            Work::Level { can_be_raced: true, .. } => {
                ui.canvas.paragraph(
                    &ui.text("editor.no_ghost"),
                    next_row(&mut form),
                    ui.body(13.0).centered(),
                );
            }
            _ => {}
        }
        if context.platform.site().is_none() {
            ui.field(next_row(&mut form), "settings.site", &mut self.site, &ui.text("settings.no_site"));
            context.settings.site = Some(self.site.trim().to_owned()).filter(|site| !site.is_empty());
        }
        let note = form.cut_top(NOTE_HEIGHT);
        let about = if site.is_some() { "editor.share_about" } else { "editor.share_needs_site" };
        match &self.saved {
            Some(file) => show_saved(ui, context, note, file),
            None => ui.canvas.paragraph(&ui.text(about), note, ui.aside(13.0).centered()),
        }
        if let Some(contents) = self.contents() {
            going_along::draw(ui, form, contents);
        }

        if let Some(site) = site.filter(|_| wants_link) {
            context.copy(&link(&site, &self.code()?));
        } else if wants_code {
            context.copy(&self.code()?);
        } else if wants_zip {
            let file = self.parcel()?.write_in(&context.home.file("exports"))?;
            context.platform.deliver(&file);
            self.saved = Some(file);
        }
        Ok(())
    }
}

impl Screen for ShareWork {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let has_ghost_row = matches!(self.work, Work::Level { can_be_raced: true, .. });
        let rows = 2 + usize::from(has_ghost_row) + usize::from(context.platform.site().is_none());
        let height = rows_height(rows) + ROW_GAP + NOTE_HEIGHT;
        let shown_height = height + self.contents().map_or(0.0, going_along::shown_height);
        let height = height + self.contents().map_or(0.0, going_along::height);
        let mut room = ui.dialog_around("editor_share", &ui.text("button.share"), 480.0, shown_height + 58.0);
        let close = room.cut_bottom(56.0).cut_bottom(44.0).no_wider_than(180.0);
        ui.scroll("editor_share", room, height, |ui, form| {
            if let Err(problem) = self.show_rows(ui, context, form) {
                context.open(problem);
            }
        });
        if ui.button(close, Button::new("button.close", None)) || ui.key(KeyCode::Escape) {
            context.back();
        }
    }

    fn is_dialog(&self) -> bool {
        true
    }
}
