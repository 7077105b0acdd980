//! The gallery: packs by age or by plays, a search, and what the player has put on the server.

use super::asking::{Asking, show_failure};
use super::cards::{Covers, describe, show_play_button};
use crate::app::context::Context;
use crate::app::gallery_route::{GalleryRoute, Linked};
use crate::app::screen::Screen;
use crate::app::ui::{Button, PAGER_HEIGHT, Pager, ROW_GAP, Tone, Ui, next_row, rows_height};
use crate::library::following::Following;
use crate::library::keys;
use crate::problem::Problem;
use crate::remote::gallery;
use crate::scene::{Icon, Rect};
use crate::wire::ServerUrl;
use crate::wire::gallery::{Browsing, CardPage, Sorting};

/// The least room that a card needs.
const CARD_WIDTH: f32 = 300.0;
const CARD_HEIGHT: f32 = 150.0;
/// Seconds after the last letter until a search is sent.
const TYPING_PAUSE: f64 = 0.3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Listed(Sorting),
    Mine,
}

const TABS: [(Tab, &str); 3] = [
    (Tab::Listed(Sorting::New), "gallery.new"),
    (Tab::Listed(Sorting::Played), "gallery.most_played"),
    (Tab::Mine, "gallery.mine"),
];

pub struct Browse {
    tab: Tab,
    search: String,
    /// When the search changed, until it is sent.
    typed_at: Option<f64>,
    list: List,
    pager: Pager,
    covers: Covers,
    following: Following,
    /// As it is being typed, while no server is set.
    address: String,
}

/// The pages that have been fetched so far.
#[derive(Default)]
struct List {
    entries: Vec<Linked>,
    pages: u16,
    is_whole: bool,
    asking: Asking<CardPage>,
    failure: Option<Problem>,
}

impl Browse {
    pub fn new(context: &Context) -> Self {
        Self {
            tab: Tab::Listed(Sorting::New),
            search: String::new(),
            typed_at: None,
            list: List::default(),
            pager: Pager::default(),
            covers: Covers::default(),
            following: Following::load(&context.home),
            address: context.suggested_server(),
        }
    }

    fn start_over(&mut self) {
        (self.list, self.pager.page, self.typed_at) = (List::default(), 0, None);
    }

    /// Fetches until there are more than `wanted` entries, or no more.
    fn fill(&mut self, server: &ServerUrl, wanted: usize, context: &Context) {
        let (list, is_own) = (&mut self.list, self.tab == Tab::Mine);
        match list.asking.take() {
            Some(Ok(mut page)) => {
                (list.pages, list.is_whole) = (list.pages.saturating_add(1), !page.has_more);
                page.cards.retain(|card| list.entries.iter().all(|known| known.card.id != card.id));
                let linked = page.cards.into_iter().map(|card| Linked {
                    link: server.short_link(&card.id),
                    card,
                    is_own,
                });
                list.entries.extend(linked);
            }
            Some(Err(problems)) => list.failure = problems.into_iter().next(),
            None => {}
        }
        if list.is_whole || list.asking.is_waiting() || list.failure.is_some() || list.entries.len() > wanted
        {
            return;
        }
        let page = list.pages;
        match self.tab {
            Tab::Listed(sort) => {
                let browsing = Browsing { sort, search: self.search.clone(), page };
                list.asking = Asking::new(gallery::browse(server, &browsing), context);
            }
            Tab::Mine if keys::existing(&context.home).is_ok_and(|keys| keys.is_empty()) => {
                list.is_whole = true
            }
            Tab::Mine => list.asking = Asking::signed(server, context, |signer| signer.mine(page)),
        }
    }

    fn show_controls(&mut self, ui: &mut Ui, tabs: Rect, search: Rect) {
        let is_searching = !self.search.is_empty();
        for (slot, (tab, key)) in tabs.columns::<3>(6.0).into_iter().zip(TABS) {
            if ui.button(slot, Button::new(key, None).pressed(self.tab == tab && !is_searching)) {
                self.tab = tab;
                self.search.clear();
                self.start_over();
            }
        }
        let searched = self.search.clone();
        ui.canvas.card(search, 11.0);
        let is_entered = ui.field(search, "gallery.search", &mut self.search, "");
        if self.search != searched {
            self.typed_at = Some(ui.now);
        }
        if self.typed_at.is_some_and(|at| is_entered || ui.has_reached(at + TYPING_PAUSE)) {
            self.tab = Tab::Listed(Sorting::New);
            self.start_over();
        }
    }

    fn show_list(&mut self, ui: &mut Ui, context: &mut Context, server: &ServerUrl, area: Rect, foot: Rect) {
        let fitting = |room: f32, least: f32| ((room / least) as usize).max(1);
        let cells = area.table(fitting(area.h, CARD_HEIGHT), fitting(area.w, CARD_WIDTH + 9.0), 9.0);
        self.fill(server, (self.pager.page + 2) * cells.len(), context);
        if let Some(problem) = &self.list.failure {
            if show_failure(ui, area, problem) {
                self.list.failure = None;
            }
            return;
        }
        if self.list.entries.is_empty() {
            let key = match self.tab {
                _ if !self.list.is_whole => "common.loading",
                Tab::Mine => "gallery.nothing_of_yours",
                Tab::Listed(_) if self.search.trim().is_empty() => "gallery.empty",
                Tab::Listed(_) => "gallery.no_match",
            };
            return ui.placeholder(area, key);
        }
        let shown = ui.pager(foot, &mut self.pager, self.list.entries.len(), cells.len());
        for (cell, linked) in cells.into_iter().zip(&self.list.entries[shown]) {
            ui.canvas.card(cell, 16.0);
            let mut room = cell.inset(9.0);
            let [play, more] = room.cut_bottom(42.0).columns(ROW_GAP);
            room.cut_bottom(5.0);
            let side = (room.w * 0.32).min(room.h);
            self.covers.draw(ui, context, room.cut_left(side).cut_top(side), linked);
            room.cut_left(10.0);
            describe(ui, room, linked);
            show_play_button(ui, context, play, &self.following, linked);
            if ui.button(more, Button::new("gallery.more", Icon::Menu)) {
                context.open(GalleryRoute::Entry(linked.clone()));
            }
        }
    }

    fn ask_for_server(&mut self, ui: &mut Ui, context: &mut Context, area: Rect) {
        let (note, style, width) =
            (ui.text("gallery.needs_server"), ui.body(15.0).centered(), area.w.min(460.0));
        let note_height = ui.lines_height(&note, width - 32.0, style) + 12.0;
        let card = area.centered(width, note_height + rows_height(2) + 32.0);
        ui.canvas.card(card, 18.0);
        let mut room = card.inset(16.0);
        ui.lines(&mut room.cut_top(note_height), &note, style);
        let is_entered = ui.field(next_row(&mut room), "settings.server", &mut self.address, "example.org");
        let button = Button::new("name.go_on", Icon::Play).toned(Tone::Chosen, true);
        if ui.button(room.no_wider_than(200.0), button) || is_entered {
            context.choose_server(&self.address);
        }
    }
}

impl Screen for Browse {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let mut page = ui.page("gallery", &ui.text("gallery.title"));
        if page.left {
            context.back();
        }
        let Some(server) = context.server() else { return self.ask_for_server(ui, context, page.body) };
        let mut foot = page.body.cut_bottom(PAGER_HEIGHT);
        page.body.cut_bottom(9.0);
        if ui.is_narrow() {
            page.tools.cut_left(8.0);
            self.show_controls(ui, next_row(&mut page.body), page.tools);
        } else {
            self.show_controls(ui, page.tools.cut_right(page.tools.w.min(400.0)), foot.cut_left(340.0));
            foot = foot.cut_right(200.0);
        }
        self.show_list(ui, context, &server, page.body, foot);
    }

    fn resume(&mut self, context: &mut Context) {
        self.following = Following::load(&context.home);
        // Something may have been taken down or entered meanwhile.
        if self.tab == Tab::Mine {
            self.list = List::default();
        }
    }
}
