//! Picks a level: chapters down the side, and a card for each level.

use super::Screen;
use crate::app::context::Context;
use crate::app::route::{CAMPAIGN, Route, Shelf};
use crate::app::ui::{Button, Pager, Tone, Ui};
use crate::library::catalog::{Catalog, LevelInfo, PackInfo};
use crate::rules::{Level, gomoku};
use crate::scene::{Color, Icon, Rect, TextStyle, draw_thumbnail};
use crate::text::Language;

const SECTIONS_ON_A_PAGE: usize = 10;

struct Section<'a> {
    name: String,
    cards: Vec<Card<'a>>,
}

enum Card<'a> {
    Level(&'a PackInfo, &'a LevelInfo),
    CustomLink,
    CustomGomoku,
}

pub struct Levels {
    shelf: Shelf,
    /// Until the player picks one, the first with a level still to win.
    section: Option<usize>,
    sections: Pager,
    cards: Pager,
}

impl Levels {
    pub fn new(shelf: Shelf) -> Self {
        Self { shelf, section: None, sections: Pager::default(), cards: Pager::default() }
    }

    fn holds(&self, pack: &PackInfo, info: &LevelInfo) -> bool {
        let of_stones = info.level.spec.name == gomoku::SPEC.name;
        match &self.shelf {
            Shelf::Campaign => pack.id == CAMPAIGN,
            Shelf::Pack(id) => pack.id == *id,
            Shelf::FreePlay => pack.id != CAMPAIGN && !of_stones,
            Shelf::Gomoku => of_stones,
        }
    }

    fn arrange<'a>(&self, catalog: &'a Catalog, language: Language) -> Vec<Section<'a>> {
        let mut sections = Vec::new();
        for pack in &catalog.packs {
            for chapter in &pack.chapters {
                let levels = chapter.levels.iter().filter(|info| self.holds(pack, info));
                let name = if chapter.name.is_empty() { &pack.name } else { &chapter.name };
                sections.push(Section {
                    name: name.get(language).into(),
                    cards: levels.map(|info| Card::Level(pack, info)).collect(),
                });
            }
        }
        sections.retain(|section| !section.cards.is_empty());
        let is_puzzle =
            |card: &Card| matches!(card, Card::Level(_, info) if moves_to_win(&info.level).is_some());
        sections.sort_by_key(|section| section.cards.iter().all(is_puzzle));
        let custom = match self.shelf {
            Shelf::FreePlay => Card::CustomLink,
            Shelf::Gomoku => Card::CustomGomoku,
            _ => return sections,
        };
        // The game's one plain level would be alone in its section, so it leads the next.
        if let [plain, next, ..] = &mut sections[..] {
            next.cards.splice(0..0, plain.cards.drain(..).chain([custom]));
            sections.remove(0);
        }
        sections
    }

    fn show_sections(
        &mut self,
        ui: &mut Ui,
        context: &Context,
        mut side: Rect,
        sections: &[Section],
        current: usize,
    ) {
        let pages = side.cut_bottom(if sections.len() > SECTIONS_ON_A_PAGE { 40.0 } else { 0.0 });
        let shown = ui.pager_buttons(pages, &mut self.sections, sections.len(), SECTIONS_ON_A_PAGE);
        let rows = side.cut_top(54.0 * SECTIONS_ON_A_PAGE as f32).table(SECTIONS_ON_A_PAGE, 1, 7.0);
        for (rect, index) in rows.into_iter().zip(shown) {
            let cards = &sections[index].cards;
            let icon = if !cards.iter().any(|card| card.is_open(context)) {
                Icon::Lock
            } else if cards.iter().all(|card| card.is_won(context)) {
                Icon::Check
            } else if self.shelf == Shelf::Gomoku {
                Icon::Stones
            } else {
                Icon::Tiles
            };
            if ui.button(
                rect,
                Button::text(&sections[index].name, icon).left().toned(Tone::Chosen, index == current),
            ) {
                (self.section, self.cards.page) = (Some(index), 0);
            }
        }
    }
}

impl Card<'_> {
    fn is_open(&self, context: &Context) -> bool {
        !matches!(self, Self::Level(pack, info) if !context.progress.is_unlocked(pack, &info.script.id))
    }

    fn is_won(&self, context: &Context) -> bool {
        matches!(self, Self::Level(_, info) if context.progress.is_won(&info.script.id))
    }

    fn is_next(&self, context: &Context) -> bool {
        self.is_open(context) && !self.is_won(context)
    }

    fn show(&self, ui: &mut Ui, context: &mut Context, rect: Rect, preferred: bool) {
        let (key, icon, route) = match self {
            Self::Level(_, info) => {
                return show_level(ui, context, rect, info, self.is_open(context), preferred);
            }
            Self::CustomLink => ("custom.title", Icon::Sliders, Route::CustomLink),
            Self::CustomGomoku => ("custom.gomoku_card", Icon::Computer, Route::CustomGomoku),
        };
        let (face, chosen) = ui.card_button(key, rect, preferred);
        let mut face = face.inset(9.0);
        ui.canvas.paragraph(&ui.text(key), face.cut_bottom(44.0), ui.body(15.0).bold().centered());
        ui.canvas.icon(icon, face.center(), face.h.min(56.0), ui.canvas.accent());
        if chosen {
            context.open(route);
        }
    }
}

/// If the level is a Gomoku puzzle.
fn moves_to_win(level: &Level) -> Option<u32> {
    level.start.turn.as_ref().and(level.start.move_limit)
}

fn show_level(
    ui: &mut Ui,
    context: &mut Context,
    rect: Rect,
    info: &LevelInfo,
    is_open: bool,
    preferred: bool,
) {
    let (level, id) = (&info.level, &info.script.id);
    let (face, chosen) =
        if is_open { ui.card_button(id, rect, preferred) } else { (rect.padded(0.0, 1.0), false) };
    if !is_open {
        ui.canvas.rounded(face, 16.0, ui.canvas.paper().faded(0.62));
    }
    let mut room = face.inset(9.0);
    let (mut foot, name) = (room.cut_bottom(20.0), room.cut_bottom(24.0));
    let style = if is_open { ui.body(15.0) } else { ui.aside(15.0) };
    ui.canvas.text(level.name.get(ui.canvas.language), name, style.bold().centered());
    let board = level.sketch();
    ui.canvas.faded(if is_open { 1.0 } else { 0.3 }, |canvas| {
        draw_thumbnail(canvas, &board, level.traits().look, room.padded(2.0, 3.0));
    });
    if !is_open {
        ui.canvas.disc(room.center(), 40.0, ui.canvas.soft_ink());
        return ui.canvas.icon(Icon::Lock, room.center(), 22.0, Color::WHITE);
    }

    let modifiers = &context.settings.modifiers;
    let [plain, assisted] = [false, true].map(|assisted| context.progress.best(id, modifiers, assisted));
    let best = plain.or(assisted).filter(|_| level.start.turn.is_none()).map(|best| {
        if plain.is_some() {
            best.score.to_string()
        } else {
            ui.fill("levels.assisted_score", &[&best.score])
        }
    });
    if !level.stars.is_empty() {
        let room = if best.is_some() { foot.cut_left(66.0) } else { foot };
        ui.stars(room, context.progress.stars(id), level.stars.len().min(5));
    }
    let size = moves_to_win(level).map_or_else(
        || format!("{} × {}", board.rows(), board.cols()),
        |moves| ui.fill("levels.win_in", &[&moves]),
    );
    let facts = level.start.time_limit.map_or(size.clone(), |limit| format!("{size} · {limit}"));
    match best {
        Some(best) if level.stars.is_empty() => ui.canvas.text(&best, foot, ui.aside(13.0).bold().centered()),
        Some(best) => ui.canvas.text(&best, foot, ui.aside(13.0).bold().right()),
        None if level.stars.is_empty() => ui.canvas.text(&facts, foot, ui.aside(13.0).centered()),
        None => {}
    }
    if context.progress.is_won(id) {
        let corner = face.at(1.0, 0.0).moved(-13.0, 13.0);
        ui.canvas.disc(corner, 24.0, Color::WHITE);
        ui.canvas.disc(corner, 20.0, Color::GOOD);
        ui.canvas.icon(Icon::Check, corner, 13.0, Color::WHITE);
    }
    if chosen {
        let launch = context.launch(info.script.clone(), None);
        context.open(launch);
    }
}

impl Screen for Levels {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let (catalog, language) = (context.catalog(), ui.canvas.language);
        let title = match &self.shelf {
            Shelf::Campaign => ui.text("menu.campaign"),
            Shelf::FreePlay => ui.text("menu.free_play"),
            Shelf::Gomoku => ui.text("menu.gomoku"),
            Shelf::Pack(id) => catalog
                .as_ref()
                .and_then(|all| all.pack(id))
                .map_or(id.as_str(), |pack| pack.name.get(language))
                .into(),
        };
        let mut page = ui.page(if catalog.is_some() { "levels" } else { "loading" }, &title);
        if page.left {
            context.back();
        }
        let active = context.settings.modifiers.len() as u32;
        let button =
            Button::new("modifiers.title", Icon::Mods).counting(Some(active).filter(|&count| count > 0));
        if ui.button(page.tools.cut_right(160.0), button) {
            context.open(Route::Modifiers);
        }
        let Some(catalog) = catalog else { return ui.placeholder(page.body, "common.loading") };
        let sections = self.arrange(&catalog, language);
        if self.shelf == Shelf::Campaign {
            show_star_count(ui, context, page.tools.cut_right(140.0), catalog.pack(CAMPAIGN));
        }
        let unfinished =
            || sections.iter().position(|section| section.cards.iter().any(|card| card.is_next(context)));
        let current = self.section.filter(|&index| index < sections.len()).or_else(unfinished).unwrap_or(0);
        let Some(section) = sections.get(current) else { return ui.placeholder(page.body, "levels.none") };
        if sections.len() > 1 {
            self.show_sections(ui, context, page.body.cut_left(190.0), &sections, current);
            page.body.cut_left(16.0);
        }

        let mut foot = page.body.cut_bottom(38.0);
        page.body.cut_bottom(8.0);
        let (rows, columns) = match section.cards.len() {
            ..=6 => (2, 3),
            7 | 8 => (2, 4),
            _ => (3, 4),
        };
        let pages = foot.cut_right(if section.cards.len() > rows * columns { 180.0 } else { 0.0 });
        let shown = ui.pager(pages, &mut self.cards, section.cards.len(), rows * columns);
        let cards = &section.cards[shown];
        let preferred = cards.iter().position(|card| card.is_next(context)).unwrap_or(0);
        for (index, (rect, card)) in page
            .body
            .cut_top(230.0 * rows as f32)
            .table(rows, columns, 10.0)
            .into_iter()
            .zip(cards)
            .enumerate()
        {
            card.show(ui, context, rect, index == preferred);
            if let Card::Level(_, info) = card
                && ui.is_over(rect)
            {
                show_caption(ui, foot, info.level.description.get(language));
            }
        }
    }

    fn resume(&mut self, _context: &mut Context) {
        self.section = self.section.filter(|_| self.shelf != Shelf::Campaign);
    }
}

fn show_caption(ui: &mut Ui, area: Rect, text: &str) {
    if !text.is_empty() {
        let style = ui.body(14.0).centered();
        let chip = area.padded(4.0, 0.0).no_wider_than(style.width(text) + 34.0);
        ui.canvas.pill(chip, ui.canvas.paper().faded(0.92));
        ui.canvas.paragraph(text, chip.padded(15.0, 0.0), style);
    }
}

fn show_star_count(ui: &mut Ui, context: &Context, area: Rect, pack: Option<&PackInfo>) {
    let levels = || pack.into_iter().flat_map(PackInfo::levels);
    let earned: usize = levels().map(|info| context.progress.stars(&info.script.id)).sum();
    let all: usize = levels().map(|info| info.level.stars.len()).sum();
    let mut chip = area.padded(8.0, 4.0);
    ui.canvas.pill(chip, ui.canvas.paper());
    ui.star(chip.cut_left(40.0).inset(6.0).moved(3.0, 0.0), 1.0);
    ui.canvas.text(
        &format!("{earned} / {all}"),
        chip.moved(-5.0, 0.0),
        TextStyle::new(16.0, ui.canvas.ink()).bold().centered(),
    );
}
