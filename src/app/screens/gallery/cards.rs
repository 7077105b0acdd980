//! The cover and the words of something on a server, and the one button that plays it.

use std::collections::HashMap;

use super::asking::Asking;
use crate::app::context::Context;
use crate::app::gallery_route::{GalleryRoute, Linked, Purpose};
use crate::app::route::{Route, Shelf};
use crate::app::ui::{Button, Tone, Ui};
use crate::library::catalog::PackInfo;
use crate::library::following::Following;
use crate::model::Media;
use crate::remote::gallery;
use crate::scene::{Icon, Rect};
use crate::wire::gallery::Kind;

/// Each is fetched when it is first shown.
#[derive(Default)]
pub struct Covers(HashMap<String, (Asking<Vec<u8>>, Option<Media>)>);

impl Covers {
    pub fn draw(&mut self, ui: &mut Ui, context: &Context, area: Rect, Linked { link, card, .. }: &Linked) {
        ui.canvas.rounded(area, 10.0, ui.canvas.ink().faded(0.07));
        // A server draws a replay only when it is asked to, which a long list should not make it do.
        if card.kind == Kind::Replay {
            let icon = if card.is_score() { Icon::Trophy } else { Icon::Replay };
            return ui.canvas.icon(icon, area.center(), area.w * 0.45, ui.canvas.accent());
        }
        let name = format!("{}-{}.png", card.id, card.version);
        let fetch = || (Asking::new(gallery::picture(link, card.version), context), None);
        let (asking, cover) = self.0.entry(name.clone()).or_insert_with(fetch);
        if let Some(Ok(png)) = asking.take() {
            *cover = Some(Media::new(&name, png));
        }
        match cover {
            Some(cover) => ui.canvas.picture(cover, area),
            None => ui.canvas.icon(Icon::Mods, area.center(), area.w * 0.45, ui.canvas.ink().faded(0.2)),
        }
    }
}

/// The name, who made it and on what terms, and as much of the description as fits.
pub fn describe(ui: &mut Ui, mut room: Rect, Linked { card, is_own, .. }: &Linked) {
    let (about, language) = (&card.about, ui.canvas.language);
    ui.canvas.text(about.name.get(language), room.cut_top(23.0), ui.body(18.0).bold());
    let mut byline = Vec::from_iter(about.author.as_ref().map(|author| ui.fill("mods.author", &[author])));
    let mut facts = Vec::from_iter(is_own.then(|| card.status(language)));
    if card.kind == Kind::Pack {
        byline.push(about.license.clone().unwrap_or_else(|| ui.text("gallery.no_license")));
        facts.push(ui.fill("gallery.plays", &[&card.plays]));
        facts.extend(about.edition.as_ref().map(|edition| ui.fill("mods.version", &[edition])));
    }
    let remix =
        about.remix_of.as_ref().map(|original| ui.fill("gallery.remix_of", &[&original.name.get(language)]));
    for line in
        [byline.join(" · "), facts.join(" · ")].into_iter().chain(remix).filter(|line| !line.is_empty())
    {
        ui.canvas.text(&line, room.cut_top(16.0), ui.aside(12.0));
    }
    room.cut_top(2.0);
    ui.fitted_lines(room, about.description.get(language));
}

/// The player's copy of a published pack, with the server's number for it.
pub fn own_copy(context: &mut Context, following: &Following, linked: &Linked) -> Option<(PackInfo, u32)> {
    let catalog = context.catalog()?;
    let found = following.installed(&catalog).into_iter().find(|installed| installed.link == linked.link)?;
    Some((found.pack.clone(), found.version))
}

/// Plays, after installing if need be; or updates a copy that is out of date.
pub fn show_play_button(
    ui: &mut Ui,
    context: &mut Context,
    rect: Rect,
    following: &Following,
    linked: &Linked,
) {
    let Linked { link, card, .. } = linked;
    let copy = own_copy(context, following, linked);
    let (key, icon, purpose) = match (card.kind, &copy) {
        (Kind::Replay, _) => ("button.watch", Icon::Replay, Purpose::Open),
        (Kind::Level, _) => ("menu.play", Icon::Play, Purpose::Open),
        (Kind::Pack, Some((_, version))) if *version < card.version => {
            ("gallery.update", Icon::Download, Purpose::Install)
        }
        (Kind::Pack, _) => ("menu.play", Icon::Play, Purpose::Play),
    };
    if ui.button(rect, Button::new(key, icon).toned(Tone::Chosen, true)) {
        match copy.filter(|(pack, _)| purpose == Purpose::Play && pack.enabled) {
            Some((pack, _)) => play(context, &pack),
            None => context.open(GalleryRoute::Fetch(link.clone(), purpose)),
        }
    }
}

/// A pack with no level is shown among the mods.
pub fn play(context: &mut Context, pack: &PackInfo) {
    match Vec::from_iter(pack.levels())[..] {
        [] => context.open(Route::Mods),
        [only] => context.start(only.script.clone()),
        _ => context.open(Route::Levels(Shelf::Pack(pack.id.clone()))),
    }
}
