//! The dialog for one photo: its crop, its name, and its place among the others.

use super::order::Order;
use super::samples::Samples;
use super::stage::{MIDDLE, Shown, Stage, ZOOM_STEP};
use crate::app::input::{Input, KeyCode};
use crate::app::route::Wearer;
use crate::app::ui::{Button, ROW_GAP, Tone, Ui, next_row, rows_height};
use crate::editor::photos::{Backdrop, Crop, Edit, Photo, PhotoList, PhotoTheme};
use crate::model::Media;
use crate::scene::{Icon, Rect};

/// A crop is saved when it has not changed for this many seconds. A run of keys is then one step of undo.
const SETTLES_IN: f64 = 0.4;

pub struct Cropping {
    id: u64,
    original: Option<Media>,
    stage: Stage,
    /// A crop that is not saved yet, and when it last changed.
    changed: Option<(Crop, f64)>,
}

impl Cropping {
    pub fn new(id: u64) -> Self {
        Self { id, original: None, stage: Stage::default(), changed: None }
    }

    pub fn id(&self) -> u64 {
        self.id
    }

    pub fn take_edit(&mut self) -> Option<Edit> {
        self.changed.take().map(|(crop, _)| Edit::Crop(self.id, crop))
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        theme: &PhotoTheme,
        samples: &mut Samples,
        wearer: Option<&Wearer>,
    ) -> Option<Order> {
        let (list, index) = (theme.list(), theme.list().index_of(self.id)?);
        let photo = &list.photos[index];
        let title = ui.fill("pictures.one_of", &[&(index + 1), &list.photos.len()]);
        let mut room = ui.dialog("picture", &title, if ui.is_short() { 640.0 } else { 500.0 }, 680.0);
        let mut rows = if ui.is_short() { room.cut_right(290.0) } else { room.cut_bottom(rows_height(4)) };
        let _gap = if ui.is_short() { room.cut_right(12.0) } else { room.cut_bottom(12.0) };

        let (was, was_dragging) =
            (self.changed.map_or(photo.crop, |(crop, _)| crop), self.stage.is_dragging());
        let shown = Shown {
            original: self.original.get_or_insert_with(|| theme.original(photo)),
            theme: samples.tile(theme, index),
            is_round: list.style.pieces
                && wearer.is_some_and(|wearer| wearer.has_piece(index) && wearer.has_round_pieces())
                && !was.is_cut_out,
        };
        let crop = self.stage.show(ui, room, shown, was);
        let crop = show_crop_buttons(ui, next_row(&mut rows), crop);
        if crop != was {
            if crop.zoom() != was.zoom() && ui.by_keyboard() {
                ui.announce(ui.fill("pictures.zoom", &[&(crop.zoom() * 100.0).round()]));
            }
            self.changed = Some((crop, ui.now));
        }

        let placing =
            show_place_buttons(ui, next_row(&mut rows), list, &Photo { crop, ..photo.clone() }, index);
        let mut name = photo.name.clone();
        if ui.field(next_row(&mut rows), "pictures.name", &mut name, &ui.text("pictures.name_hint")) {
            ui.reset_focus();
        }
        let naming = (name != photo.name).then_some(Edit::NamePhoto(self.id, name));
        let going = show_foot(ui, next_row(&mut rows), list, index);

        let is_dragging = self.stage.is_dragging();
        let is_at_rest = self.changed.is_some_and(|(_, since)| {
            // A browser's tab may be closed next.
            ui.took(Input::FocusLost) || !is_dragging && (was_dragging || ui.has_reached(since + SETTLES_IN))
        });
        placing.or(naming).map(Order::Edit).or(going).or(is_at_rest.then_some(Order::SaveCrop))
    }
}

/// Returns the value of the button that was pressed.
fn show_row<T, const N: usize>(ui: &mut Ui, row: Rect, buttons: [(Button, T); N]) -> Option<T> {
    let mut chosen = None;
    for (slot, (button, value)) in row.columns::<N>(ROW_GAP).into_iter().zip(buttons) {
        if ui.button(slot, button.stacked(true)) {
            chosen = Some(value);
        }
    }
    chosen
}

fn show_crop_buttons(ui: &mut Ui, row: Rect, crop: Crop) -> Crop {
    let buttons = [
        (Button::new("button.zoom_out", Icon::ZoomOut), crop.zoomed(1.0 / ZOOM_STEP, MIDDLE)),
        (Button::new("button.zoom_in", Icon::ZoomIn), crop.zoomed(ZOOM_STEP, MIDDLE)),
        (Button::new("pictures.turn", Icon::Retry), crop.turned()),
        (Button::new("pictures.reset", Icon::Resize), crop.reset()),
    ];
    show_row(ui, row, buttons).unwrap_or(crop)
}

fn show_place_buttons(ui: &mut Ui, row: Rect, list: &PhotoList, photo: &Photo, index: usize) -> Option<Edit> {
    let is_backdrop = list.style.backdrop == photo.as_backdrop();
    let backdrop = if is_backdrop { Backdrop::OfLevel } else { photo.as_backdrop() };
    // They stay enabled at the ends, so that the focus stays on them.
    let is_last = index + 1 == list.photos.len();
    let buttons = [
        (
            Button::new("pictures.earlier", Icon::First).toned(Tone::Quiet, index == 0),
            Edit::Move(photo.id, index.saturating_sub(1)),
        ),
        (
            Button::new("pictures.later", Icon::Last).toned(Tone::Quiet, is_last),
            Edit::Move(photo.id, if is_last { index } else { index + 1 }),
        ),
        (Button::new("pictures.as_backdrop", Icon::Picture).pressed(is_backdrop), Edit::Backdrop(backdrop)),
        (Button::new("pictures.remove", Icon::Trash), Edit::Remove(photo.id)),
    ];
    show_row(ui, row, buttons)
}

/// Goes to the other photos, or closes the dialog.
fn show_foot(ui: &mut Ui, mut row: Rect, list: &PhotoList, index: usize) -> Option<Order> {
    let (previous, next) = (row.cut_left(64.0), row.cut_right(64.0));
    let mut step = ui.axis(KeyCode::PageUp, KeyCode::PageDown);
    step -= i32::from(ui.button(previous, Button::icon("pictures.previous", Icon::Prev)));
    let is_done = ui.close_button_in(row.padded(ROW_GAP, 0.0), "button.done");
    step += i32::from(ui.button(next, Button::icon("pictures.next", Icon::Next)));
    let other = (index as i32 + step).rem_euclid(list.photos.len() as i32) as usize;
    is_done.then_some(Order::Close).or((step != 0).then(|| Order::Crop(list.photos[other].id)))
}
