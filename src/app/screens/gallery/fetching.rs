//! Fetches what a short link leads to, and opens or installs it.

use super::asking::{Asking, show_waiting};
use super::cards;
use crate::app::context::Context;
use crate::app::gallery_route::{GalleryRoute, Linked, Purpose};
use crate::app::route::Route;
use crate::app::screen::Screen;
use crate::app::ui::Ui;
use crate::content::decode;
use crate::editor::coding::Coding;
use crate::editor::sharing::Parcel;
use crate::library::catalog::{Arrival, Relation};
use crate::library::following;
use crate::play::Launch;
use crate::problem::Problem;
use crate::remote::gallery;
use crate::replay::Replay;
use crate::wire::Link;
use crate::wire::gallery::{Card, Kind};

pub struct Fetching {
    link: Link,
    purpose: Purpose,
    card: Asking<Card>,
    /// Once the card has come.
    file: Option<(Linked, Asking<Vec<u8>>)>,
}

impl Fetching {
    pub fn new(link: Link, purpose: Purpose, context: &Context) -> Self {
        Self { card: Asking::new(gallery::card(&link), context), link, purpose, file: None }
    }

    fn follow(&mut self, context: &mut Context) {
        if let Some(card) = self.card.take_or_leave(context) {
            let linked = Linked { link: self.link.clone(), card, is_own: false };
            if linked.card.kind == Kind::Pack && self.purpose == Purpose::Open {
                return context.replace(GalleryRoute::Entry(linked));
            }
            let file = Asking::new(gallery::file(&self.link, Some(linked.card.version)), context);
            self.file = Some((linked, file));
        }
        if let Some((linked, file)) = &mut self.file
            && let Some(bytes) = file.take_or_leave(context)
        {
            context.back();
            let opened = match linked.card.kind {
                Kind::Pack => install(linked, bytes, self.purpose, context),
                Kind::Replay | Kind::Level => open_game(linked, &bytes, self.purpose, context),
            };
            opened.unwrap_or_else(|problem| context.open(problem));
        }
    }
}

fn open_game(
    Linked { link, card, .. }: &Linked,
    ron: &[u8],
    purpose: Purpose,
    context: &mut Context,
) -> Result<(), Problem> {
    let replay = Replay::parse(&decode(ron)?)?;
    context.warn_if_failed(following::note_game(&context.home, link, card, &replay.bundle, replay.seed));
    if purpose == Purpose::SeeCode {
        context.open(Coding::of_game(&context.home, &replay.bundle)?);
    } else if replay.actions.is_empty() && !replay.is_finished() {
        context.start_shared_deal(&replay);
    } else if purpose == Purpose::Race || card.kind == Kind::Level {
        context.open(Launch::racing(&replay)?);
    } else {
        context.watch(Ok((replay, Vec::new())));
    }
    Ok(())
}

/// It asks first if the pack would take the place of one that did not come from this link.
fn install(linked: &Linked, zip: Vec<u8>, purpose: Purpose, context: &mut Context) -> Result<(), Problem> {
    let (Linked { link, card, .. }, home) = (linked, context.home.clone());
    let parcel = Parcel::received(&card.about.stem, zip);
    let path = parcel.write_in(&home.file("exports").join("received"))?;
    let relation = Arrival::open(&home, &path)?.rival.map(|rival| rival.relation);
    let is_harmless = matches!(relation, None | Some(Relation::Identical | Relation::Stranger));
    if !is_harmless && !following::is_update(&home, link, &path) {
        context.open(Route::AskToInstallFrom(path, Box::new(linked.clone())));
        return Ok(());
    }
    let pack = following::install(&home, link, card, &path, false)?;
    context.tell_of_install(Ok(pack.clone()));
    if purpose == Purpose::Play {
        cards::play(context, &pack);
    } else if purpose == Purpose::SeeCode {
        context.open(Coding::of_listed_pack(&home, &pack)?);
    }
    Ok(())
}

impl Screen for Fetching {
    fn run(&mut self, ui: &mut Ui, context: &mut Context) {
        if show_waiting(ui, "fetching", "common.loading", &self.link.server.to_string()) {
            context.back();
        } else if !ui.inert {
            self.follow(context);
        }
    }

    fn is_dialog(&self) -> bool {
        true
    }
}
