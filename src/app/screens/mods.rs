//! Lists the installed packs, and switches, installs and removes them.

use super::Screen;
use crate::app::context::Context;
use crate::app::route::{Route, Shelf, Wanted};
use crate::app::ui::{Button, Pager, Tone, Ui};
use crate::library::catalog::{self, PackInfo};
use crate::scene::{Color, Icon, Rect, TextStyle};

const ROW_HEIGHT: f32 = 86.0;

pub struct Mods {
    pager: Pager,
    /// Removing takes a second click.
    doomed: Option<String>,
}

impl Mods {
    pub fn new(context: &mut Context) -> Self {
        context.rescan();
        Self { pager: Pager::default(), doomed: None }
    }

    fn show_pack(&mut self, ui: &mut Ui, context: &mut Context, rect: Rect, pack: &PackInfo) {
        ui.canvas.card(rect, 16.0);
        let mut room = rect.padded(16.0, 8.0);
        let [errors, play, switch, remove] = room.cut_right(220.0).centered(220.0, 42.0).columns(8.0);
        describe(ui, room, pack);
        if !pack.problems.is_empty()
            && ui.button(
                errors,
                Button::icon("mods.problems", Icon::Warning).counting(Some(pack.problems.len() as u32)),
            )
        {
            context.open(Route::Trouble(pack.problems.clone()));
        }
        if pack.levels().next().is_some() && ui.button(play, Button::icon("menu.play", Icon::Play)) {
            context.open(Route::Levels(Shelf::Pack(pack.id.clone())));
        }
        let response = ui.widget("mods.switch", switch, false);
        ui.focus_ring(response, switch, 13.0);
        ui.draw_switch(switch.center(), pack.enabled);
        let mut done =
            response.activated.then(|| catalog::set_enabled(&context.home, &pack.id, !pack.enabled));
        let armed = self.doomed.as_ref() == Some(&pack.id);
        let button = Button::icon(if armed { "library.confirm" } else { "mods.remove" }, Icon::Trash);
        if ui.button(remove, button.toned(if armed { Tone::Chosen } else { Tone::Quiet }, true)) {
            self.doomed = (!armed).then(|| pack.id.clone());
            done = armed.then(|| {
                catalog::uninstall(&context.home, &pack.id)
                    .map(|(_, kept)| kept.iter().for_each(|kept| context.warn(kept)))
            });
        }
        if let Some(done) = done {
            done.unwrap_or_else(|problem| context.open(problem));
            context.rescan();
        }
    }
}

fn describe(ui: &mut Ui, mut room: Rect, pack: &PackInfo) {
    let language = ui.canvas.language;
    ui.canvas.text(
        pack.name.get(language),
        room.cut_top(26.0),
        if pack.enabled { ui.body(18.0) } else { ui.aside(18.0) }.bold(),
    );
    let counts = [
        ("mods.levels", pack.levels().count()),
        ("mods.modifiers", pack.modifiers.len()),
        ("mods.themes", pack.themes.len()),
    ];
    let counts: Vec<_> =
        counts.iter().filter(|(_, count)| *count > 0).map(|(key, count)| ui.fill(key, &[count])).collect();
    let contents = if pack.enabled { counts.join(" · ") } else { ui.text("mods.off") };
    if !contents.is_empty() {
        ui.canvas.text(&contents, room.cut_top(18.0), ui.aside(13.0));
    }
    match pack.problems.first() {
        Some(problem) => {
            let style = TextStyle::new(13.0, Color::BAD.darker(0.2));
            let place =
                problem.place().and_then(|place| Some(format!("{}: ", place.rsplit(['/', '\\']).next()?)));
            ui.canvas.paragraph(&(place.unwrap_or_default() + &problem.message), room, style)
        }
        None => ui.canvas.text(pack.description.get(language), room, ui.body(13.0)),
    }
}

impl Screen for Mods {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let mut page = ui.page("mods", &ui.text("menu.mods"));
        if page.left {
            context.back();
        }
        let [modifiers, install] = page.tools.cut_right(330.0).columns(8.0);
        if ui.button(modifiers, Button::new("modifiers.title", Icon::Mods)) {
            context.open(Route::Modifiers);
        }
        if ui.button(install, Button::new("mods.install", Icon::Plus).main()) {
            context.open(Route::Pick(Wanted::Mod));
        }
        let mut foot = page.body.cut_bottom(38.0);
        let pages = foot.cut_right(190.0);
        let folder = context.home.mods().display().to_string();
        if ui.button(
            foot.cut_left(460.0),
            Button::text(ui.body(14.0).fit_end(&folder, 390.0), Icon::Copy).left(),
        ) {
            context.copy(&folder);
        }
        let Some(catalog) = context.catalog() else { return ui.placeholder(page.body, "common.loading") };
        let packs: Vec<_> = catalog.packs.iter().filter(|pack| !pack.builtin).collect();
        if packs.is_empty() {
            ui.placeholder(page.body.no_wider_than(600.0), "mods.none");
        }
        page.body.cut_bottom(10.0);
        let count = ((page.body.h / ROW_HEIGHT) as usize).max(1);
        let shown = ui.pager(pages, &mut self.pager, packs.len(), count);
        for (rect, pack) in page.body.table(count, 1, 9.0).into_iter().zip(&packs[shown]) {
            self.show_pack(ui, context, rect, pack);
        }
    }
}
