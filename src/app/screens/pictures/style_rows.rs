//! The choices that hold for the whole theme, a row for each.

use crate::app::ui::{ROW_GAP, ROW_HEIGHT, Ui, next_row};
use crate::editor::photos::{Backdrop, Edit, Photo, PhotoFrame, PhotoList};
use crate::scene::Rect;
use crate::theme::BACKDROPS;

pub const HEIGHT: f32 = 4.0 * (ROW_HEIGHT + ROW_GAP) - ROW_GAP;

pub fn show(ui: &mut Ui, room: Rect, list: &PhotoList) -> Option<Edit> {
    let (language, old, mut new) = (ui.canvas.language, &list.style, list.style.clone());
    let mut backdrops = vec![Backdrop::OfLevel];
    backdrops.extend(BACKDROPS.map(|name| Backdrop::Scene(name.into())));
    backdrops.extend(list.photos.iter().map(Photo::as_backdrop));
    let backdrop_name = |backdrop: &Backdrop| match backdrop {
        Backdrop::OfLevel => language.say("pictures.levels_backdrop"),
        Backdrop::Scene(name) => language.say(&format!("editor.backdrop_{name}")),
        Backdrop::Photo { id, .. } => match list.index_of(*id) {
            Some(index) => language.fill("pictures.numbered", &[&(index + 1)]),
            None => language.say("pictures.own_backdrop"),
        },
    };
    ui.scroll("picture_style", room, HEIGHT, |ui, mut form| {
        let frame_name = |frame: &PhotoFrame| language.say(&format!("pictures.frame_{}", frame.name()));
        ui.choice(next_row(&mut form), "pictures.frame", &mut new.frame, &PhotoFrame::ALL, frame_name);
        ui.choice(next_row(&mut form), "pictures.backdrop", &mut new.backdrop, &backdrops, backdrop_name);
        ui.toggle(next_row(&mut form), "pictures.pieces", &mut new.pieces);
        if ui.field(
            next_row(&mut form),
            "pictures.theme_name",
            &mut new.name,
            &language.say("pictures.my_pictures"),
        ) {
            ui.reset_focus();
        }
    });
    let edits = [
        (new.frame != old.frame).then_some(Edit::Frame(new.frame)),
        (new.backdrop != old.backdrop).then_some(Edit::Backdrop(new.backdrop)),
        (new.pieces != old.pieces).then_some(Edit::Pieces(new.pieces)),
        (new.name != old.name).then_some(Edit::Name(new.name)),
    ];
    edits.into_iter().flatten().next()
}
