//! Uploads what the player has asked to share or publish, and then shows its link.

use super::asking::{Asking, leave_with, show_waiting};
use crate::app::context::Context;
use crate::app::gallery_route::{GalleryRoute, Linked, Source};
use crate::app::screen::Screen;
use crate::app::ui::Ui;
use crate::content::Pack;
use crate::library::catalog::PackInfo;
use crate::library::following;
use crate::problem::Problem;
use crate::remote::gallery::Upload;
use crate::wire::gallery::Card;
use crate::wire::{Link, ServerUrl};

pub struct Sending {
    /// `None` if the player has no server.
    under_way: Option<(ServerUrl, Asking<Card>)>,
    source: Source,
}

impl Sending {
    pub fn new(upload: &Upload, source: Source, context: &Context) -> Self {
        let send = |server: ServerUrl| {
            let asking = Asking::signed(&server, context, |signer| signer.upload(upload));
            (server, asking)
        };
        Self { under_way: context.server().map(send), source }
    }

    fn remember(&self, link: &Link, card: &Card, context: &Context) -> Result<(), Problem> {
        match &self.source {
            Source::Game(game) => following::note_game(&context.home, link, card, &game.bundle, game.seed),
            Source::Pack(pack) => {
                following::note_pack(&context.home, link, card, &PackInfo::read(&Pack::open(&pack.folder)?))
            }
        }
    }
}

impl Screen for Sending {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let note = ui.text("gallery.sending_note");
        if show_waiting(ui, "sending", "gallery.sending", &note) {
            return context.back();
        } else if ui.inert {
            return;
        }
        let Some((server, asking)) = &mut self.under_way else {
            return leave_with(vec![Problem::said("gallery.needs_server", &[])], context);
        };
        if let Some(card) = asking.take_or_leave(context) {
            let link = server.short_link(&card.id);
            context.warn_if_failed(self.remember(&link, &card, context));
            context.replace(GalleryRoute::Link(Linked { link, card, is_own: true }));
        }
    }

    fn is_dialog(&self) -> bool {
        true
    }
}
