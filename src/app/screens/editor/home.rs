//! The editor's first screen: unsaved drafts, the ways to start a level, and the author's packs.

use std::path::Path;

use super::own_pictures::PicturesCard;
use super::rooms;
use crate::app::context::Context;
use crate::app::route::Route;
use crate::app::screen::Screen;
use crate::app::screens::bin::bin_tool;
use crate::app::screens::level_card::{CARD_SIZE, CardParts, draw_level_picture, write_card};
use crate::app::ui::{Button, Pager, Ui};
use crate::editor::coding::Coding;
use crate::editor::{Document, MockUp, OwnPack, Palette, Start, drafts};
use crate::host;
use crate::library::catalog::Catalog;
use crate::scene::{Color, Icon, Rect, draw_thumbnail};

enum Card {
    /// With the time of its last edit, which tells two drafts of one level apart.
    Draft(Box<Document>, String),
    New(Start),
    Pack(OwnPack),
    Pictures(PicturesCard),
    Tutorial(&'static Tutorial),
}

/// One that the page's code pane leads through.
struct Tutorial {
    /// As the pane knows it.
    name: &'static str,
    title: &'static str,
    note: &'static str,
    /// A built-in level that is like what it makes.
    example: &'static str,
}

static TUTORIALS: [Tutorial; 2] = [
    Tutorial {
        name: "modding",
        title: "code.level_tutorial",
        note: "code.level_tutorial_note",
        example: "campaign/32_frozen_pond",
    },
    Tutorial {
        name: "board-games",
        title: "code.game_tutorial",
        note: "code.game_tutorial_note",
        example: "games/checkers",
    },
];

pub struct EditorHome {
    cards: Vec<Card>,
    pager: Pager,
}

impl EditorHome {
    pub fn new(context: &Context) -> Self {
        let card = |draft: Document| {
            let time = host::local_time(drafts::date_of(&draft).unwrap_or_default());
            Card::Draft(draft.into(), time.strftime("%Y-%m-%d %H:%M").to_string())
        };
        let mut cards: Vec<_> = drafts::all(&context.home).into_iter().map(card).collect();
        cards.extend(OwnPack::all(&context.home).into_iter().map(Card::Pack));
        cards.extend(PicturesCard::all(context).into_iter().map(Card::Pictures));
        let after_new_level = cards.len() + 1;
        cards.extend(Start::ALL.map(Card::New));
        cards.insert(after_new_level, Card::Pictures(PicturesCard::for_new_theme()));
        if context.platform.is_web_page() {
            cards.extend(TUTORIALS.iter().map(Card::Tutorial));
        }
        Self { cards, pager: Pager::default() }
    }
}

/// A built-in level whose picture shows what can be made.
fn example_of(start: Start) -> &'static str {
    match start {
        Start::Link => "campaign/06_heart",
        Start::Words => "words/animals",
        Start::Gomoku => "puzzles/01",
        Start::Sokoban => "games/sokoban",
        Start::Layers => "games/mahjong",
        Start::Hexagons => "games/hex",
    }
}

fn draw_listed_level(ui: &mut Ui, area: Rect, catalog: Option<&Catalog>, id: &str) {
    let mut levels = catalog.iter().flat_map(|catalog| &catalog.packs).flat_map(|pack| pack.levels());
    match levels.find(|info| info.script.id == id) {
        Some(info) => draw_level_picture(ui, area, info, 1.0),
        None => ui.canvas.icon(Icon::Tiles, area.center(), 48.0, ui.canvas.accent()),
    }
}

impl Card {
    /// Returns whether it was chosen.
    fn show(&self, ui: &mut Ui, rect: Rect, catalog: Option<&Catalog>, preferred: bool) -> bool {
        let language = ui.canvas.language;
        let (name, title, note, icon) = match self {
            Self::Draft(draft, _) => (
                "editor.draft".into(),
                draft.name().get(language).into(),
                ui.text("editor.draft"),
                Icon::Edit,
            ),
            Self::New(start) => {
                let key = format!("editor.start_{}", start.name());
                (key.clone(), ui.text(&key), ui.text(&format!("{key}_note")), Icon::Plus)
            }
            Self::Pictures(card) => card.wording(ui),
            Self::Pack(pack) => {
                let note = ui.fill("editor.pack_note", &[&pack.levels.len()]);
                (pack.id(), pack.name.get(language).into(), note, Icon::Folder)
            }
            Self::Tutorial(tutorial) => {
                (tutorial.title.into(), ui.text(tutorial.title), ui.text(tutorial.note), Icon::Code)
            }
        };
        let (face, chosen) = ui.card_button(&name, rect, preferred);
        let CardParts { picture: area, foot } = write_card(ui, face, &title, &note);
        match self {
            Self::Draft(draft, time) => {
                ui.canvas.text(time, foot, ui.aside(12.0).bold());
                let board = MockUp::of(draft, &Palette::of(draft), draft.drawing()).board;
                let look = draft.level().map_or(draft.game().usual_look(), |level| level.traits.look);
                draw_thumbnail(&mut ui.canvas, &board, look, area);
            }
            Self::New(start) => draw_listed_level(ui, area, catalog, example_of(*start)),
            Self::Pictures(card) => card.draw(ui, area),
            Self::Tutorial(tutorial) => draw_listed_level(ui, area, catalog, tutorial.example),
            Self::Pack(pack) => {
                let first = pack.levels.first().map_or("", String::as_str);
                draw_listed_level(ui, area, catalog, &format!("{}/{first}", pack.id()));
            }
        }
        let corner = face.at(1.0, 0.0).moved(-18.0, 18.0);
        ui.canvas.disc(corner, 24.0, ui.canvas.accent());
        ui.canvas.icon(icon, corner, 14.0, Color::WHITE);
        chosen
    }
}

impl Screen for EditorHome {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let mut page = ui.page("editor_home", &ui.text("editor.title"));
        if page.left {
            context.back();
        }
        bin_tool(ui, &mut page, context);
        // The clipboard's text arrives as if by Ctrl+V.
        if ui.tool(&mut page, Button::new("editor.paste", Icon::Paste)) {
            context.open_clipboard();
        }
        if let Some(room) = rooms::take_pasted(ui) {
            rooms::open_as_new_level(room, context);
        }
        let (catalog, mut chosen) = (context.catalog(), None);
        let size = if ui.is_small() { CARD_SIZE } else { (400.0, 124.0) };
        for (place, (index, rect)) in
            ui.paged_grid(page.body, &mut self.pager, self.cards.len(), size).into_iter().enumerate()
        {
            if self.cards[index].show(ui, rect, catalog.as_deref(), place == 0) {
                chosen = Some(index);
            }
        }
        // The cards are made again when the author comes back.
        match chosen.map(|index| self.cards.remove(index)) {
            Some(Card::Draft(draft, _)) => context.open(Route::Edit(draft)),
            Some(Card::New(start)) => context.open(start.document(ui.canvas.language)),
            Some(Card::Pack(pack)) => context.open(Route::OwnPack(pack)),
            Some(Card::Pictures(card)) => card.open(context),
            Some(Card::Tutorial(tutorial)) => context.open(Coding::of_tutorial(tutorial.name)),
            None => {}
        }
    }

    fn take_file(&mut self, path: &Path, context: &mut Context) -> bool {
        rooms::in_file(path).map(|room| rooms::open_as_new_level(room, context)).is_some()
    }

    fn resume(&mut self, context: &mut Context) {
        *self = Self::new(context);
    }
}
