//! Lists the installed packs and the example packs, to play, copy, switch, install and remove.

use super::bin::bin_tool;
use super::gallery::Updates;
use super::level_card::{draw_level_picture, modifiers_tool};
use crate::app::context::Context;
use crate::app::gallery_route::{GalleryRoute, Purpose};
use crate::app::route::{GAMES, Route, Shelf, Wanted, is_example};
use crate::app::screen::Screen;
use crate::app::ui::{Button, Control, PAGER_HEIGHT, Pager, Tone, Ui};
use crate::editor::coding::Coding;
use crate::library::catalog::{self, PackInfo};
use crate::scene::{Color, Icon, Rect, TextStyle};

/// The least room that a pack's card needs.
const CARD_WIDTH: f32 = 380.0;
const CARD_HEIGHT: f32 = 156.0;

pub struct Mods {
    pager: Pager,
    /// Removing takes a second click.
    doomed: Option<String>,
    updates: Updates,
}

impl Mods {
    pub fn new(context: &mut Context) -> Self {
        context.rescan();
        Self { pager: Pager::default(), doomed: None, updates: Updates::new(context) }
    }

    fn show_pack(&mut self, ui: &mut Ui, context: &mut Context, card: Rect, pack: &PackInfo) {
        ui.canvas.card(card, 16.0);
        let mut room = card.inset(9.0);
        let mut buttons = room.cut_bottom(42.0);
        room.cut_bottom(5.0);
        // Covers are square.
        let side = (room.w * 0.3).min(room.h);
        draw_picture(ui, room.cut_left(side).cut_top(side), pack);
        if !pack.builtin && pack.enabled && (pack.themes.is_empty() || pack.levels().next().is_some()) {
            let button = Button::icon("code.see", Icon::Code)
                .about(pack.name.get(ui.canvas.language))
                .named(format!("code.see {}", pack.id));
            if ui.button(room.cut_right(38.0).cut_top(38.0), button.toned(Tone::Quiet, true)) {
                context.open(Coding::of_listed_pack(&context.home, pack));
            }
        }
        room.cut_left(10.0);
        describe(ui, room, pack);

        let play = buttons.cut_left((buttons.w * 0.3).min(140.0));
        buttons.cut_left(8.0);
        let name = pack.name.get(ui.canvas.language);
        let can_play = pack.levels().next().is_some() || !pack.modifiers.is_empty();
        if can_play
            && ui.button(play, Button::new("menu.play", Icon::Play).about(name).toned(Tone::Chosen, true))
        {
            play_pack(context, pack);
        }
        if !pack.builtin {
            self.show_management(ui, context, buttons, pack);
        } else if ui.button(buttons.cut_right(210.0), Button::new("mods.copy", Icon::Copy).about(name)) {
            self.copy(context, pack);
        }
    }

    fn copy(&mut self, context: &mut Context, pack: &PackInfo) {
        match catalog::copy_to_mods(&context.home, &pack.id) {
            // A web page has no folder to show, so the copy opens in its code editor.
            Ok((_, folder)) if context.platform.is_web_page() => {
                context.open(Coding::of_pack(&context.home, &folder))
            }
            Ok((id, _)) => context.confirm_saved(context.language().fill("mods.copied", &[&id])),
            Err(problem) => context.open(problem),
        }
        context.rescan();
        self.pager.page = 0;
    }

    /// The buttons of an installed pack.
    fn show_management(&mut self, ui: &mut Ui, context: &mut Context, area: Rect, pack: &PackInfo) {
        let [problems, switch, remove] = { area }.cut_right(240.0).columns(6.0);
        let (name, count) = (pack.name.get(ui.canvas.language), pack.problems.len() as u32);
        if let Some(link) = self.updates.of(pack, context) {
            if ui.button(problems, Button::new("gallery.update", Icon::Download).about(name).glowing(true)) {
                context.open(GalleryRoute::Fetch(link, Purpose::Install));
            }
        } else if count > 0
            && ui.button(
                problems,
                Button::new("mods.problems", Icon::Warning).about(name).counting(Some(count)),
            )
        {
            context.open(Route::Trouble(pack.problems.clone()));
        }

        let response = ui.widget("mods.switch", switch, false, Control::switch(name, pack.enabled));
        ui.focus_ring(response, switch, 13.0);
        ui.draw_switch(switch.center(), pack.enabled);
        if response.activated {
            if let Err(problem) = catalog::set_enabled(&context.home, &pack.id, !pack.enabled) {
                context.open(problem);
            }
            context.rescan();
        }

        let is_armed = self.doomed.as_ref() == Some(&pack.id);
        let (key, tone) =
            if is_armed { ("library.confirm", Tone::Chosen) } else { ("mods.remove", Tone::Quiet) };
        if ui.button(remove, Button::new(key, Icon::Trash).about(name).toned(tone, true)) {
            self.doomed = (!is_armed).then(|| pack.id.clone());
            if is_armed {
                uninstall(context, pack);
            }
        }
    }
}

fn uninstall(context: &mut Context, pack: &PackInfo) {
    match catalog::uninstall(&context.home, &pack.id) {
        Ok(_) => context
            .confirm_saved(context.language().fill("packs.in_bin", &[&pack.name.get(context.language())])),
        Err(problem) => context.open(problem),
    }
    context.rescan();
}

/// A pack with no level is tried out with its first modifier on a plain board.
fn play_pack(context: &mut Context, pack: &PackInfo) {
    let levels: Vec<_> = pack.levels().collect();
    match (&levels[..], pack.modifiers.first()) {
        ([], Some(modifier)) => context.try_modifier(modifier),
        ([only], _) if pack.builtin => context.start(only.script.clone()),
        _ => context.open(Route::Levels(Shelf::Pack(pack.id.clone()))),
    }
}

fn draw_picture(ui: &mut Ui, area: Rect, pack: &PackInfo) {
    ui.canvas.rounded(area, 10.0, ui.canvas.ink().faded(0.07));
    if let Some(cover) = &pack.cover {
        ui.canvas.picture(cover, area.inset(2.0));
    } else if let Some(first) = pack.levels().next() {
        draw_level_picture(ui, area.inset(4.0), first, 1.0);
    } else {
        ui.canvas.icon(Icon::Mods, area.center(), 44.0, ui.canvas.accent());
    }
}

fn describe(ui: &mut Ui, mut room: Rect, pack: &PackInfo) {
    let language = ui.canvas.language;
    let style = if pack.enabled { ui.body(18.0) } else { ui.aside(18.0) };
    ui.canvas.heading(pack.name.get(language), room.cut_top(23.0), style.bold());
    // An example needs the room for its description more than for a count of its levels.
    let contents = if pack.builtin { String::new() } else { contents(ui, pack) };
    for line in [contents, byline(ui, pack)] {
        if !line.is_empty() {
            ui.canvas.text(&line, room.cut_top(16.0), ui.aside(12.0));
        }
    }
    room.cut_top(2.0);
    let Some(problem) = pack.problems.first() else {
        return ui.fitted_lines(room, pack.description.get(language));
    };
    let file = problem.place().and_then(|place| Some(format!("{}: ", place.rsplit(['/', '\\']).next()?)));
    let style = TextStyle::new(13.0, Color::BAD.darker(0.2));
    ui.lines(&mut room, &(file.unwrap_or_default() + &problem.message), style);
}

fn contents(ui: &Ui, pack: &PackInfo) -> String {
    if !pack.enabled {
        return ui.text("mods.off");
    }
    let mut parts = Vec::new();
    for (key, count) in [
        ("mods.levels", pack.levels().count()),
        ("mods.modifiers", pack.modifiers.len()),
        ("mods.themes", pack.themes.len()),
    ] {
        if count > 0 {
            parts.push(ui.fill(key, &[&count]));
        }
    }
    parts.join(" · ")
}

fn byline(ui: &Ui, pack: &PackInfo) -> String {
    let mut parts = Vec::new();
    parts.extend(pack.builtin.then(|| ui.text("mods.example")));
    parts.extend(pack.edition.label().map(|label| ui.fill("mods.version", &[&label])));
    parts.extend(pack.author.as_ref().map(|author| ui.fill("mods.author", &[author])));
    parts.extend(pack.license.clone());
    parts.join(" · ")
}

impl Screen for Mods {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let mut page = ui.page("mods", &ui.text("menu.mods"));
        if page.left {
            context.back();
        }
        if ui.tool(&mut page, Button::new("mods.install", Icon::Plus)) {
            context.open(Route::Pick(Wanted::Mod));
        }
        modifiers_tool(ui, &mut page, context);
        bin_tool(ui, &mut page, context);
        let mut foot = page.body.cut_bottom(PAGER_HEIGHT);
        page.body.cut_bottom(9.0);
        let (folder, widths) = if ui.is_narrow() {
            (Button::icon("share.open_folder", Icon::Folder), (108.0, 46.0))
        } else {
            (Button::new("share.open_folder", Icon::Folder), (156.0, 156.0))
        };
        if ui.button(
            foot.cut_left(widths.0),
            Button::new("gallery.title", Icon::Globe).toned(Tone::Chosen, true),
        ) {
            context.open(GalleryRoute::Browse);
        }
        foot.cut_left(6.0);
        if !context.platform.is_web_page() && ui.button(foot.cut_left(widths.1), folder) {
            context.open_folder(&context.home.mods());
        }
        let Some(catalog) = context.catalog() else { return ui.placeholder(page.body, "common.loading") };
        let mut packs: Vec<_> = catalog.packs.iter().filter(|pack| !pack.builtin).collect();
        packs.extend(catalog.packs.iter().filter(|pack| is_example(pack) || pack.id == GAMES));

        let fitting = |room: f32, least: f32| ((room / least) as usize).max(1);
        // A short screen has one row of tall cards, whose words can be narrower.
        let width = if ui.is_short() { 300.0 } else { CARD_WIDTH };
        let cells = page.body.table(fitting(page.body.h, CARD_HEIGHT), fitting(page.body.w, width), 9.0);
        let shown = ui.pager(foot.cut_right(176.0), &mut self.pager, packs.len(), cells.len());
        for (card, pack) in cells.into_iter().zip(&packs[shown]) {
            self.show_pack(ui, context, card, pack);
        }
    }

    fn resume(&mut self, context: &mut Context) {
        self.updates = Updates::new(context);
    }
}
