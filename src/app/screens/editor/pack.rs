//! One of the author's packs: its name, the order of its levels, and sharing it.

use std::path::Path;

use super::questions::{BeforeSharing, show_unready};
use crate::app::context::Context;
use crate::app::route::{Route, Shelf, Work};
use crate::app::screen::Screen;
use crate::app::screens::level_card::draw_level_picture;
use crate::app::ui::{Button, Tone, Ui, next_row, rows_height};
use crate::content::Script;
use crate::editor::coding::Coding;
use crate::editor::readiness::{Unready, unready_levels};
use crate::editor::{OwnPack, binning, saving};
use crate::library::catalog::LevelInfo;
use crate::problem::Problem;
use crate::scene::{Color, Icon, Rect};
use crate::script;

const LEVEL_HEIGHT: f32 = 58.0;
const GAP: f32 = 6.0;

pub struct PackScreen {
    pack: OwnPack,
    /// The level that is being moved or deleted, and the other packs that it could go to.
    moving: Option<(String, Vec<OwnPack>)>,
    /// The levels that the author is being asked about, before the pack is shared.
    unready: Vec<Unready>,
    is_renamed: bool,
    /// The field has been emptied, and the pack keeps its last name until another is typed.
    blank_name: Option<String>,
}

impl PackScreen {
    pub fn new(pack: OwnPack) -> Self {
        Self { pack, moving: None, unready: Vec::new(), is_renamed: false, blank_name: None }
    }

    fn show_page(&mut self, ui: &mut Ui, context: &mut Context) -> Result<(), Problem> {
        let mut page = ui.page("editor_pack", &ui.text("editor.pack"));
        let plays = ui.tool(&mut page, Button::new("editor.play", Icon::Play));
        if ui.tool(&mut page, Button::new("button.share", Icon::Share).main()) {
            self.read_again();
            self.unready = unready_levels(&self.pack, &context.home);
            if self.unready.is_empty() {
                self.share(context);
            }
        }
        // A new name is listed once it has been typed, and not after each letter.
        if (plays || page.left) && std::mem::take(&mut self.is_renamed) {
            context.rescan();
        }
        if plays {
            context.open(Route::Levels(Shelf::Pack(self.pack.id())));
        } else if page.left {
            context.back();
        }

        let mut body = page.body.no_wider_than(720.0);
        let (heading, saved_name) = (body.cut_top(56.0), self.pack.name.get(ui.canvas.language).to_owned());
        body.cut_top(12.0);
        ui.canvas.card(heading, 14.0);
        let mut name = self.blank_name.take().unwrap_or_else(|| saved_name.clone());
        ui.field(heading.inset(6.0), "editor.key_name", &mut name, &saved_name);
        let mut result = Ok(());
        if name.trim().is_empty() {
            self.blank_name = Some(name);
        } else if name != saved_name && self.pack.name.0.len() == 1 {
            (self.pack.name, self.is_renamed) = (name.as_str().into(), true);
            result = self.pack.write_manifest();
        }

        let catalog = context.catalog();
        let listed = catalog.as_ref().and_then(|catalog| catalog.pack(&self.pack.id()));
        let count = self.pack.levels.len();
        ui.scroll("editor_pack", body, count as f32 * (LEVEL_HEIGHT + GAP), |ui, mut list| {
            for index in 0..count {
                // Saving the order may show that another window has removed levels.
                let Some(stem) = self.pack.levels.get(index) else { break };
                let info = listed.and_then(|pack| pack.levels().find(|info| info.script.stem() == stem));
                if let Err(problem) = self.show_level(ui, context, list.cut_top(LEVEL_HEIGHT), index, info) {
                    result = Err(problem);
                }
                list.cut_top(GAP);
            }
        });
        result
    }

    fn share(&self, context: &mut Context) {
        context.open(Route::ShareWork(Box::new(Work::Pack(self.pack.clone()))));
    }

    fn ask_before_sharing(&mut self, ui: &mut Ui, context: &mut Context) -> Result<(), Problem> {
        let Some(answer) = show_unready(ui, &self.unready) else { return Ok(()) };
        let levels = std::mem::take(&mut self.unready);
        match answer {
            BeforeSharing::Mend => open_level(&levels[0].file, context)?,
            BeforeSharing::Share => self.share(context),
            BeforeSharing::Cancel => {}
        }
        Ok(())
    }

    fn read_again(&mut self) {
        if let Some(pack) = OwnPack::open(&self.pack.folder) {
            self.pack = pack;
        }
    }

    /// A level that does not load has no `info`.
    fn show_level(
        &mut self,
        ui: &mut Ui,
        context: &mut Context,
        mut row: Rect,
        index: usize,
        info: Option<&LevelInfo>,
    ) -> Result<(), Problem> {
        let [earlier, later, more] = row.cut_right(146.0).padded(0.0, 5.0).columns(4.0);
        row.cut_right(GAP);
        let stem = self.pack.levels[index].clone();
        let (face, edits) = ui.card_button(&stem, row, false);
        let mut room = face.inset(6.0);
        let picture = room.cut_left(52.0);
        match info {
            Some(info) => draw_level_picture(ui, picture, info, 1.0),
            None => ui.canvas.icon(Icon::Warning, picture.center(), 24.0, Color::BAD),
        }
        let name = info.map_or(stem.as_str(), |info| info.level.name.get(ui.canvas.language));
        ui.canvas.paragraph(&format!("{}. {name}", index + 1), room.padded(6.0, 0.0), ui.body(15.0).bold());

        let mut other = None;
        let steps = [
            (earlier, "editor.earlier", Icon::ChevronUp, index.checked_sub(1)),
            (
                later,
                "editor.later",
                Icon::ChevronDown,
                Some(index + 1).filter(|&next| next < self.pack.levels.len()),
            ),
        ];
        for (rect, key, icon, place) in steps {
            if ui.button(
                rect,
                Button::icon(key, icon).about(name).named(format!("{key} {stem}")).enabled(place.is_some()),
            ) {
                other = place;
            }
        }
        if ui.button(
            more,
            Button::icon("editor.move_or_delete", Icon::Menu).about(name).named(format!("more {stem}")),
        ) {
            let mut packs = OwnPack::all(&context.home);
            packs.retain(|pack| pack.id() != self.pack.id());
            self.moving = Some((stem.clone(), packs));
        }
        if let Some(other) = other {
            self.pack.levels.swap(index, other);
            self.pack.write_manifest()?;
            context.rescan();
        } else if edits {
            open_level(&self.pack.file_of(&stem), context)?;
        }
        Ok(())
    }

    fn show_moving(&mut self, ui: &mut Ui, context: &mut Context) -> Result<(), Problem> {
        let Some((stem, packs)) = &self.moving else { return Ok(()) };
        let (stem, height, language) = (stem.clone(), rows_height(packs.len() + 2), ui.canvas.language);
        let mut room =
            ui.dialog_around("editor_move", &ui.text("editor.move_or_delete"), 420.0, height + 58.0);
        let (mut target, mut deletes, closes) = (None, false, ui.close_button(&mut room, "editor.cancel"));
        ui.scroll("editor_move", room, height, |ui, mut list| {
            for pack in packs {
                let label = ui.fill("editor.move_to", &[&pack.name.get(language)]);
                if ui.button(next_row(&mut list), Button::text(label, Icon::Folder).named(pack.id()).left()) {
                    target = Some(pack.clone());
                }
            }
            if ui.button(next_row(&mut list), Button::new("editor.move_to_new", Icon::Plus).left()) {
                target = Some(OwnPack::new(&context.home, language));
            }
            let button = Button::new("editor.delete", Icon::Trash).left().toned(Tone::Quiet, true);
            deletes = ui.button(next_row(&mut list), button);
        });
        if closes || deletes || target.is_some() {
            self.moving = None;
        }
        match &mut target {
            Some(target) => self.pack.move_to(&stem, target, &context.home)?,
            None if deletes => {
                binning::delete_level(&context.home, &mut self.pack, &stem)?;
                context.confirm_saved(ui.text("bin.took_level"));
            }
            None => return Ok(()),
        }
        context.rescan();
        if self.pack.levels.is_empty() {
            context.back();
        }
        Ok(())
    }
}

/// What cannot be painted can still be mended in its code, which opens without being run.
fn open_level(file: &Path, context: &mut Context) -> Result<(), Problem> {
    let run = |level: Script| script::impatiently(context.patience(), || script::values_of(&level));
    let is_slow = Script::from_file(file)
        .is_ok_and(|level| run(level).is_err_and(|problems| problems[0].could_not_check()));
    match (!is_slow).then(|| saving::open(&context.home, file)) {
        Some(Ok(document)) => context.open(document),
        _ => context.open(Coding::of_file(&context.home, file)?),
    }
    Ok(())
}

impl Screen for PackScreen {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let (is_covered, has_dialog) = (ui.inert, self.moving.is_some() || !self.unready.is_empty());
        ui.inert |= has_dialog;
        let mut result = self.show_page(ui, context);
        ui.inert = is_covered;
        if has_dialog && !is_covered {
            result = self.show_moving(ui, context).and(self.ask_before_sharing(ui, context));
        }
        if let Err(problem) = result {
            context.open(problem);
        }
    }

    fn resume(&mut self, _context: &mut Context) {
        self.read_again();
    }
}
