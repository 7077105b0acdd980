//! Asks whether to install a pack that came as a code or a link.

use std::path::PathBuf;

use crate::app::context::Context;
use crate::app::input::KeyCode;
use crate::app::route::{Route, Shelf};
use crate::app::screen::Screen;
use crate::app::ui::{Button, Ui};
use crate::content::Pack;
use crate::editor::sharing::Parcel;
use crate::library::catalog;
use crate::problem::Problem;
use crate::scene::Icon;
use crate::text::Text;

pub struct ReceivePack {
    zip: PathBuf,
    id: String,
    name: Text,
    scripts: usize,
}

impl ReceivePack {
    /// It runs none of the pack's Lua.
    pub fn new(parcel: &Parcel, context: &Context) -> Result<Self, Problem> {
        let zip = parcel.write_in(&context.home.file("exports").join("received"))?;
        let pack = Pack::open(&zip)?;
        let manifest = pack.manifest()?;
        let name = if manifest.name.is_empty() { pack.id.as_str().into() } else { manifest.name };
        Ok(Self { zip, name, scripts: pack.scripts().len(), id: manifest.id.unwrap_or(pack.id) })
    }

    fn install(&self, context: &mut Context) {
        match catalog::install(&context.home, &self.zip) {
            Ok(pack) => {
                context.rescan();
                context.awaited_catalog();
                context.replace(Route::Levels(Shelf::Pack(pack.id)));
            }
            Err(problem) => context.open(problem),
        }
    }
}

impl Screen for ReceivePack {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let mut room = ui.dialog_around("receive_pack", &ui.text("editor.receive_title"), 440.0, 170.0);
        let [close, install] = room.cut_bottom(46.0).columns(8.0);
        ui.canvas.text(
            self.name.get(ui.canvas.language),
            room.cut_top(30.0),
            ui.body(20.0).bold().centered(),
        );
        ui.canvas.text(
            &ui.fill("mods.levels", &[&self.scripts]),
            room.cut_top(22.0),
            ui.aside(14.0).centered(),
        );
        let Some(catalog) = context.catalog() else { return };
        let namesake = catalog
            .packs
            .iter()
            .find(|pack| !pack.builtin && pack.id.to_lowercase() == self.id.to_lowercase());
        let note = match namesake {
            Some(pack) => ui.fill("editor.receive_replaces", &[&pack.name.get(ui.canvas.language)]),
            None => ui.text("editor.receive_about"),
        };
        ui.canvas.paragraph(&note, room, ui.body(14.0).centered());
        if ui.button(install, Button::new("mods.install", Icon::Plus).main()) {
            self.install(context);
        }
        if ui.button(close, Button::new("editor.cancel", None)) || ui.key(KeyCode::Escape) {
            context.back();
        }
    }

    fn is_dialog(&self) -> bool {
        true
    }
}
