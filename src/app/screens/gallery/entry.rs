//! One thing on a server, with all that can be done with it.

use super::asking::Asking;
use super::cards::{Covers, describe, own_copy, show_play_button};
use crate::app::context::Context;
use crate::app::gallery_route::{GalleryRoute, Linked, Purpose};
use crate::app::input::KeyCode;
use crate::app::screen::Screen;
use crate::app::ui::{Button, ROW_GAP, Tone, Ui, rows_height};
use crate::library::following::Following;
use crate::scene::{Icon, Rect};
use crate::wire::Link;
use crate::wire::gallery::Kind;

const WIDTH: f32 = 560.0;

pub struct EntryDialog {
    linked: Linked,
    covers: Covers,
    following: Following,
    take_down: TakeDown,
}

/// The button that removes something of the player's from its server. It takes a second press.
#[derive(Default)]
pub struct TakeDown {
    is_armed: bool,
    asking: Asking<()>,
}

impl TakeDown {
    /// Returns true once it is gone.
    pub fn show(&mut self, ui: &mut Ui, context: &mut Context, rect: Rect, link: &Link) -> bool {
        let (key, tone) = if self.is_armed {
            ("library.confirm", Tone::Chosen)
        } else {
            ("gallery.take_down", Tone::Quiet)
        };
        if ui.button(rect, Button::new(key, Icon::Trash).toned(tone, true).enabled(!self.asking.is_waiting()))
        {
            if self.is_armed {
                self.asking = Asking::signed(&link.server, context, |signer| signer.take_down(&link.id));
            } else {
                context.toast(ui.text("gallery.take_down_warning"));
            }
            self.is_armed ^= true;
        }
        let is_gone = !ui.inert && self.asking.take_or_tell(context).is_some();
        if is_gone {
            context.toast(ui.text("gallery.taken_down"));
        }
        is_gone
    }
}

impl EntryDialog {
    pub fn new(linked: Linked, context: &Context) -> Self {
        let following = Following::load(&context.home);
        Self { linked, covers: Covers::default(), following, take_down: TakeDown::default() }
    }

    /// The buttons that lead to other screens.
    fn offers(&self, context: &mut Context) -> Vec<(Button, GalleryRoute)> {
        let Linked { link, card, is_own } = &self.linked;
        let mut offers = Vec::new();
        if card.kind == Kind::Pack {
            let is_new = own_copy(context, &self.following, &self.linked).is_none();
            let button = Button::new(if is_new { "mods.install" } else { "gallery.installed" }, Icon::Plus);
            offers.push((button.enabled(is_new), GalleryRoute::Fetch(link.clone(), Purpose::Install)));
        }
        offers.push((
            Button::new("scores.title", Icon::Trophy),
            GalleryRoute::Scores(card.scoreboard(&link.server)),
        ));
        offers.push((
            Button::new("gallery.link", Icon::Link),
            GalleryRoute::Link(Linked { is_own: false, ..self.linked.clone() }),
        ));
        offers
            .push((Button::new("code.see", Icon::Code), GalleryRoute::Fetch(link.clone(), Purpose::SeeCode)));
        if let Some(original) = &card.about.remix_of {
            let route = GalleryRoute::Fetch(link.server.short_link(&original.id), Purpose::Open);
            offers.push((Button::new("gallery.original", Icon::Mods), route));
        }
        if !is_own {
            offers.push((
                Button::new("report.title", Icon::Flag).toned(Tone::Quiet, true),
                GalleryRoute::Report(link.clone()),
            ));
        }
        offers
    }
}

impl Screen for EntryDialog {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let offers = self.offers(context);
        let count = 2 + offers.len() + usize::from(self.linked.is_own);
        let columns = if ui.is_narrow() { 2 } else { count.div_ceil(2) };
        let rows = count.div_ceil(columns);
        let title = ui.text(self.linked.card.kind_key());
        let mut room = ui.dialog_around("gallery_entry", &title, WIDTH, 200.0 + rows_height(rows));
        let mut slots = room.cut_bottom(rows_height(rows)).table(rows, columns, ROW_GAP).into_iter();
        let mut next_slot = || slots.next().unwrap_or_default();
        room.cut_bottom(10.0);
        let side = (room.w * 0.32).min(room.h);
        self.covers.draw(ui, context, room.cut_left(side).cut_top(side), &self.linked);
        room.cut_left(12.0);
        describe(ui, room, &self.linked);

        show_play_button(ui, context, next_slot(), &self.following, &self.linked);
        for (button, route) in offers {
            if ui.button(next_slot(), button) {
                context.open(route);
            }
        }
        let is_gone = self.linked.is_own && self.take_down.show(ui, context, next_slot(), &self.linked.link);
        if ui.button(next_slot(), Button::new("button.close", None)) || ui.key(KeyCode::Escape) || is_gone {
            context.back();
        }
    }

    fn is_dialog(&self) -> bool {
        true
    }

    fn resume(&mut self, context: &mut Context) {
        self.following = Following::load(&context.home);
    }
}
