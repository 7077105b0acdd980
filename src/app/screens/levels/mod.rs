//! Picks a level: a list of sections, and a card for each level of the one that is open.

mod shelf;

use self::shelf::{Card, Section};
use super::level_card::{
    CARD_SIZE, draw_level_picture, draw_locked_level, modifiers_tool, show_level, write_card,
};
use crate::app::context::Context;
use crate::app::route::{Route, Shelf};
use crate::app::screen::Screen;
use crate::app::ui::{Button, Pager, Ui, next_row, rows_height};
use crate::library::catalog::{Catalog, PackInfo};
use crate::library::progress::Progress;
use crate::scene::{Icon, Rect};

const HEADING_HEIGHT: f32 = 30.0;

pub struct Levels {
    shelf: Shelf,
    /// Until the player picks one, the first with a level still to win.
    section: Option<usize>,
    pager: Pager,
}

impl Levels {
    pub fn new(shelf: Shelf) -> Self {
        Self { shelf, section: None, pager: Pager::default() }
    }

    fn title(&self, ui: &Ui, catalog: Option<&Catalog>) -> String {
        let pack = |id| catalog.and_then(|catalog| catalog.pack(id));
        let name = match &self.shelf {
            Shelf::FreePlay => return ui.text("menu.free_play"),
            Shelf::Gomoku => return ui.text("menu.gomoku"),
            Shelf::BoardGames => return ui.text("menu.games"),
            Shelf::Pack(id) => pack(id).map(|pack| &pack.name),
            Shelf::Chapter(id, index) => pack(id).and_then(|pack| Some(&pack.chapters.get(*index)?.name)),
        };
        name.map_or("", |name| name.get(ui.canvas.language)).into()
    }

    fn open_section(&mut self, index: usize) {
        (self.section, self.pager.page) = (Some(index), 0);
    }

    /// All the sections, down the side.
    fn show_section_list(
        &mut self,
        ui: &mut Ui,
        progress: &Progress,
        side: Rect,
        sections: &[Section],
        current: usize,
    ) {
        let headings = sections.iter().filter(|section| section.heading.is_some()).count();
        let height = rows_height(sections.len()) + HEADING_HEIGHT * headings as f32;
        ui.scroll("sections", side, height, |ui, mut list| {
            for (index, section) in sections.iter().enumerate() {
                if let Some(heading) = section.heading {
                    let style = ui.body(15.0).bold().outlined(ui.canvas.paper());
                    ui.canvas.heading(heading, list.cut_top(HEADING_HEIGHT).padded(6.0, 0.0), style);
                }
                let button = Button::text(section.name, self.section_icon(section, progress)).left();
                if ui.button(next_row(&mut list), button.pressed(index == current)) {
                    self.open_section(index);
                }
            }
        });
    }

    /// Where there is no room for the list: the open section's name between two arrows.
    fn show_section_bar(&mut self, ui: &mut Ui, mut bar: Rect, sections: &[Section], current: usize) {
        let count = sections.len();
        if ui.button(bar.cut_left(46.0), Button::icon("levels.previous_section", Icon::Prev)) {
            self.open_section((current + count - 1) % count);
        }
        if ui.button(bar.cut_right(46.0), Button::icon("levels.next_section", Icon::Next)) {
            self.open_section((current + 1) % count);
        }
        let mut banner = bar.padded(7.0, 1.0);
        ui.canvas.card(banner, 14.0);
        let place = format!("{} / {count}", current + 1);
        ui.canvas.text(&place, banner.cut_right(50.0).moved(-10.0, 0.0), ui.aside(12.0).right());
        ui.canvas.text(sections[current].name, banner.padded(12.0, 0.0), ui.body(17.0).bold());
    }

    fn section_icon(&self, section: &Section, progress: &Progress) -> Icon {
        if !section.cards.iter().any(|card| card.is_open(progress)) {
            Icon::Lock
        } else if section.cards.iter().all(|card| card.is_won(progress)) {
            Icon::Check
        } else if self.shelf == Shelf::Gomoku {
            Icon::Stones
        } else {
            Icon::Tiles
        }
    }
}

fn show_card(ui: &mut Ui, context: &mut Context, rect: Rect, card: &Card, preferred: bool) {
    let (key, note, icon, route) = match card {
        Card::Level(_, info) if !card.is_open(&context.progress) => return draw_locked_level(ui, rect, info),
        Card::Level(_, info) => return show_level(ui, context, rect, info, preferred),
        Card::Chapter(pack, index) => return show_chapter(ui, context, rect, pack, *index),
        Card::CustomLink => ("custom.title", "custom.note", Icon::Sliders, Route::CustomLink),
        Card::CustomGomoku => {
            ("custom.gomoku_card", "custom.gomoku_note", Icon::Sliders, Route::CustomGomoku)
        }
    };
    let (face, chosen) = ui.card_button(key, rect, preferred);
    let parts = write_card(ui, face, &ui.text(key), &ui.text(note));
    ui.canvas.icon(icon, parts.picture.center(), 52.0, ui.canvas.accent());
    if chosen {
        context.open(route);
    }
}

/// One card for a game with many levels. Its first level gives the rules.
fn show_chapter(ui: &mut Ui, context: &mut Context, rect: Rect, pack: &PackInfo, index: usize) {
    let (chapter, language) = (&pack.chapters[index], ui.canvas.language);
    let first = &chapter.levels[0];
    let (face, chosen) = ui.card_button(chapter.name.english(), rect, false);
    let parts = write_card(ui, face, chapter.name.get(language), first.level.description.get(language));
    draw_level_picture(ui, parts.picture, first, 1.0);
    let won = chapter.levels.iter().filter(|info| context.progress.is_won(&info.script.id)).count();
    let tally = ui.fill("menu.campaign_progress", &[&won, &chapter.levels.len()]);
    ui.canvas.text(&tally, parts.foot, ui.aside(12.0).bold());
    if chosen {
        context.open(Route::Levels(Shelf::Chapter(pack.id.clone(), index)));
    }
}

impl Screen for Levels {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let catalog = context.catalog();
        let title = self.title(ui, catalog.as_deref());
        let mut page = ui.page(if catalog.is_some() { "levels" } else { "loading" }, &title);
        if page.left {
            context.back();
        }
        modifiers_tool(ui, &mut page, context);
        let Some(catalog) = catalog else { return ui.placeholder(page.body, "common.loading") };

        let sections = shelf::arrange(&self.shelf, &catalog, ui.canvas.language);
        let is_unfinished =
            |section: &Section| section.cards.iter().any(|card| card.is_next(&context.progress));
        let picked = self.section.filter(|&index| index < sections.len());
        let current = picked.or_else(|| sections.iter().position(is_unfinished)).unwrap_or(0);
        let Some(section) = sections.get(current).filter(|section| !section.cards.is_empty()) else {
            return ui.placeholder(page.body, "levels.none");
        };
        if sections.len() > 1 && ui.is_narrow() {
            self.show_section_bar(ui, page.body.cut_top(44.0), &sections, current);
            page.body.cut_top(9.0);
        } else if sections.len() > 1 {
            self.show_section_list(ui, &context.progress, page.body.cut_left(186.0), &sections, current);
            page.body.cut_left(16.0);
        }

        let cells = ui.paged_grid(page.body, &mut self.pager, section.cards.len(), CARD_SIZE);
        let next = cells.iter().position(|&(index, _)| section.cards[index].is_next(&context.progress));
        for (place, &(index, rect)) in cells.iter().enumerate() {
            show_card(ui, context, rect, &section.cards[index], place == next.unwrap_or(0));
        }
    }
}
