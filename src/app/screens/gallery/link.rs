//! A short link with its QR code.

use super::entry::TakeDown;
use crate::app::context::Context;
use crate::app::gallery_route::{GalleryRoute, Linked};
use crate::app::input::KeyCode;
use crate::app::screen::Screen;
use crate::app::ui::{Button, LinkPanel, ROW_GAP, Ui};
use crate::scene::Icon;
use crate::wire::gallery::Listing;

pub struct LinkDialog {
    linked: Linked,
    panel: LinkPanel,
    take_down: TakeDown,
}

impl LinkDialog {
    pub fn new(linked: Linked, context: &Context) -> Self {
        let panel = LinkPanel::new(context.link_to_send(&linked.link.to_string()));
        Self { linked, panel, take_down: TakeDown::default() }
    }

    /// HTML that puts the game, with this open in it, into another page.
    fn embedding(&self) -> String {
        let address = html_escape::encode_double_quoted_attribute(self.panel.link());
        format!(
            r#"<iframe src="{address}" title="Lianlian" width="640" height="480" allow="fullscreen; clipboard-write"></iframe>"#
        )
    }
}

impl Screen for LinkDialog {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        let Linked { link, card, is_own } = &self.linked;
        let note = match card.listing {
            _ if !is_own => card.about.name.get(ui.canvas.language).to_owned(),
            Listing::Unlisted => ui.text("gallery.unlisted"),
            listing => ui.fill(listing.news(), &[&card.version]),
        };
        let title = ui.text("gallery.short_link");
        let foot = context.link_dialog(ui, "short_link", &title, &note, &self.panel);
        let slots = foot.table(1, if *is_own { 4 } else { 2 }, ROW_GAP);
        if ui.button(slots[0], Button::new("gallery.embed", Icon::Globe)) {
            context.copy(&self.embedding());
        }
        if *is_own && ui.button(slots[1], Button::new("scores.title", Icon::Trophy)) {
            context.open(GalleryRoute::Scores(card.scoreboard(&link.server)));
        }
        let is_gone = *is_own && self.take_down.show(ui, context, slots[2], link);
        if ui.button(slots[slots.len() - 1], Button::new("button.close", None))
            || ui.key(KeyCode::Escape)
            || is_gone
        {
            context.back();
        }
    }

    fn is_dialog(&self) -> bool {
        true
    }
}
