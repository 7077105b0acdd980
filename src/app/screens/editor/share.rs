//! Sends a level or a pack as a link, a code or a zip.

use std::path::PathBuf;
use std::sync::Arc;

use crate::app::context::Context;
use crate::app::gallery_route::{GalleryRoute, Source};
use crate::app::input::KeyCode;
use crate::app::route::Work;
use crate::app::screen::Screen;
use crate::app::screens::share::show_saved;
use crate::app::screens::{code_length, going_along};
use crate::app::ui::{Button, ROW_GAP, Tone, Ui, next_row, rows_height};
use crate::editor::sharing::{Parcel, level_code, opening_of, race_code};
use crate::library::catalog::with_theme;
use crate::outgoing::Contents;
use crate::problem::Problem;
use crate::remote::gallery::Upload;
use crate::replay::share::link;
use crate::scene::{Icon, Rect};

const NOTE_HEIGHT: f32 = 54.0;

pub struct ShareWork {
    work: Work,
    /// The work as a pack, which holds every file that a link to it may.
    parcel: Result<Parcel, Problem>,
    attaches_ghost: bool,
    code_length: usize,
    /// As it is being typed.
    site: String,
    saved: Option<PathBuf>,
}

impl ShareWork {
    pub fn new(mut work: Work, context: &Context) -> Self {
        if let Work::Level { script, win, .. } = &mut work {
            *script = with_theme(&context.home, &script.clone().into()).level.clone();
            *win = win.as_ref().map(|win| Arc::new(win.carrying(script.theme.clone())));
        }
        let parcel = match &work {
            Work::Level { script, name, file, .. } => {
                Parcel::of_level(script, name.get(context.language()), file.as_deref())
            }
            Work::Pack(pack) => Parcel::of_pack(pack, &context.home),
        };
        let mut dialog = Self {
            work,
            code_length: 0,
            parcel,
            attaches_ghost: true,
            site: context.settings.site.clone().unwrap_or_default(),
            saved: None,
        };
        dialog.measure_code();
        dialog
    }

    fn measure_code(&mut self) {
        self.code_length = self.code().map_or(0, |code| code.len());
    }

    fn sending(&self) -> Result<GalleryRoute, Problem> {
        let game = match &self.work {
            Work::Level { win: Some(win), can_be_raced: true, .. } if self.attaches_ghost => {
                win.ready_to_play_on()
            }
            Work::Level { script, .. } => opening_of(script)?,
            Work::Pack(pack) => {
                let upload = self.parcel().map(|parcel| Upload::pack(parcel.stem(), parcel.zip()))?;
                return Ok(GalleryRoute::Send(upload, Source::Pack(pack.clone())));
            }
        };
        Ok(GalleryRoute::Send(Upload::level(&game), Source::Game(Arc::new(game))))
    }

    fn show_server_buttons(&self, ui: &mut Ui, context: &mut Context, row: Rect) -> Result<(), Problem> {
        let [link, publish] = row.columns(ROW_GAP);
        if ui.button(link, Button::new("gallery.short_link", Icon::Link).main()) {
            context.open(self.sending()?);
        }
        if ui.button(publish, Button::new("publish.title", Icon::Globe)) {
            match &self.work {
                Work::Pack(pack) => context.open(GalleryRoute::Publish(pack.clone())),
                Work::Level { .. } => {
                    context.trial.wants_to_publish = true;
                    context.back();
                }
            }
        }
        Ok(())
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
        let (site, has_server) = (context.site(), context.server().is_some());
        if has_server {
            self.show_server_buttons(ui, context, next_row(&mut form))?;
        }
        let button =
            Button::new("share.link", Icon::Link).toned(Tone::Main, !has_server).enabled(site.is_some());
        let wants_link = ui.button(next_row(&mut form), button);
        let [code, zip] = next_row(&mut form).columns(ROW_GAP);
        let wants_code = ui.button(
            code,
            Button::new("editor.copy_code", Icon::Copy).toned(Tone::Main, site.is_none() && !has_server),
        );
        let wants_zip = ui.button(zip, Button::new("editor.save_zip", Icon::Download));
        match self.work {
            Work::Level { can_be_raced: true, win: Some(_), .. } => {
                let attached = self.attaches_ghost;
                ui.toggle(next_row(&mut form), "editor.attach_ghost", &mut self.attaches_ghost);
                if self.attaches_ghost != attached {
                    self.measure_code();
                }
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
        let about = match site {
            _ if has_server => "gallery.link_uploads",
            Some(_) => "editor.share_about",
            None => "editor.share_needs_site",
        };
        let about = code_length::warning(ui, context, self.code_length).unwrap_or_else(|| ui.text(about));
        match &self.saved {
            Some(file) => show_saved(ui, context, note, file),
            None => ui.canvas.paragraph(&about, note, ui.aside(13.0).centered()),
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
        let rows = 2
            + usize::from(context.server().is_some())
            + usize::from(has_ghost_row)
            + usize::from(context.platform.site().is_none());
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
