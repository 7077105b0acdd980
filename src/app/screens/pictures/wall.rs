//! The theme's tiles in rows, or before there is any, the invitation to add photos.

use super::order::Order;
use super::samples::Samples;
use crate::app::route::Wearer;
use crate::app::ui::{Button, Control, ROW_HEIGHT, Ui};
use crate::editor::photos::{ENOUGH_PHOTOS, PhotoTheme};
use crate::scene::{Icon, Rect};

const GAP: f32 = 8.0;
const CAPTION_HEIGHT: f32 = 18.0;

pub fn show_empty(ui: &mut Ui, area: Rect) -> Option<Order> {
    let mut room = area.centered(area.w.min(420.0), area.h.min(230.0));
    ui.canvas.paragraph(
        &ui.fill("pictures.invitation", &[&ENOUGH_PHOTOS]),
        room.cut_top(70.0),
        ui.body(19.0).bold().centered(),
    );
    room.cut_top(10.0);
    let button = room.cut_top(ROW_HEIGHT + 8.0).no_wider_than(240.0);
    let picks = ui.button(button, Button::new("pictures.pick", Icon::Plus).main());
    ui.canvas.paragraph(&ui.text("pictures.privacy"), room, ui.body(13.0).centered());
    picks.then_some(Order::Add)
}

pub fn show(
    ui: &mut Ui,
    view: Rect,
    theme: &PhotoTheme,
    samples: &mut Samples,
    wearer: Option<&Wearer>,
) -> Option<Order> {
    let photos = &theme.list().photos;
    let columns = ((view.w + GAP) / if ui.is_small() { 78.0 } else { 112.0 }).max(1.0) as usize;
    let (rows, width) = (photos.len().div_ceil(columns).max(1), (view.w + GAP) / columns as f32 - GAP);
    let (height, mut order) = (rows as f32 * (width / 0.9 + CAPTION_HEIGHT + GAP) - GAP, None);
    ui.scroll("pictures", view, height, |ui, area| {
        for (index, (photo, slot)) in photos.iter().zip(area.table(rows, columns, GAP)).enumerate() {
            let spoken = format!("{} {}", ui.fill("pictures.numbered", &[&(index + 1)]), photo.name);
            let response = ui.widget(
                &format!("picture {}", index + 1),
                slot,
                index == 0,
                Control::button(spoken.trim()),
            );
            ui.focus_ring(response, slot, 12.0);
            if response.activated {
                order = Some(Order::Crop(photo.id));
            }
            if slot.intersection(view.inset(-GAP)).is_none() {
                continue;
            }
            let mut tile = slot.moved(0.0, if response.hovered { -2.0 } else { 0.0 });
            let caption = tile.cut_bottom(CAPTION_HEIGHT);
            let is_spare = wearer.is_some_and(|wearer| wearer.kinds.is_some() && !wearer.has_piece(index));
            let name =
                if photo.name.trim().is_empty() { (index + 1).to_string() } else { photo.name.clone() };
            let (opacity, style) = (if is_spare { 0.5 } else { 1.0 }, ui.body(13.0).bold().centered());
            ui.canvas.unspoken(|canvas| {
                canvas.faded(opacity, |canvas| samples.draw(canvas, theme, index, wearer, tile));
                canvas.text(&name, caption, style);
            });
        }
    });
    order
}
