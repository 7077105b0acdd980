//! One large tile, under which its photo is moved and zoomed by mouse, finger or keyboard.

use std::sync::Arc;

use crate::app::input::{Input, KeyCode, MouseButton};
use crate::app::ui::{Control, Ui};
use crate::editor::photos::Crop;
use crate::model::Media;
use crate::scene::{Color, Point, Rect};
use crate::theme::{Art, Look, Theme};

pub const ZOOM_STEP: f32 = 1.2;
pub const MIDDLE: (f32, f32) = (0.5, 0.5);
/// How far an arrow key moves the photo, as a share of the tile.
const KEY_STEP: f32 = 0.05;

#[derive(Default)]
pub struct Stage {
    /// Where a drag was last seen.
    grabbed: Option<Point>,
}

/// What is on the stage.
pub struct Shown<'a> {
    pub original: &'a Media,
    /// It has the frame.
    pub theme: Arc<Theme>,
    /// Whether the photo goes on a round piece.
    pub is_round: bool,
}

impl Stage {
    pub fn is_dragging(&self) -> bool {
        self.grabbed.is_some()
    }

    /// Returns the crop as the input leaves it.
    pub fn show(&mut self, ui: &mut Ui, area: Rect, shown: Shown, crop: Crop) -> Crop {
        let height = (area.h * 0.84).min(area.w * 0.84 / shown.theme.tile_aspect());
        let tile = area.centered(height * shown.theme.tile_aspect(), height);
        let [left, top, right, bottom] = shown.theme.face_area();
        let window = Rect::spanning(tile.at(left, top), tile.at(right, bottom));

        let response = ui.widget("crop", area, true, Control::surface(ui.text("pictures.crop_keys")));
        ui.focus_ring(response, area, 10.0);
        let mut crop = self.follow_pointer(ui, area, window, crop);
        if response.focused {
            crop = follow_keys(ui, crop);
        }
        draw(ui, [area, tile, window], shown, crop);
        crop
    }

    fn follow_pointer(&mut self, ui: &mut Ui, area: Rect, window: Rect, crop: Crop) -> Crop {
        let side = window.w.max(1.0);
        let on_tile = |point: Point| ((point.x - window.x) / side, (point.y - window.y) / side);
        let pixels = ui.canvas.scale();
        let pinch = ui.take(|input| match input {
            Input::Pinch { center, shift, scale } => Some((center, shift, scale)),
            _ => None,
        });
        if let Some((center, shift, scale)) = pinch {
            let moved = crop.moved(shift.x / pixels / side, shift.y / pixels / side);
            return moved.zoomed(scale, on_tile(Point::new(center.x / pixels, center.y / pixels)));
        }
        if let Some(pressed) = ui.pressed(MouseButton::Left, area) {
            self.grabbed = Some(pressed);
            ui.focus_last();
        }
        let Some(pointer) = ui.pointer() else {
            self.grabbed = None;
            return crop;
        };
        if let Some(last) = self.grabbed {
            self.grabbed = ui.is_down(MouseButton::Left).then_some(pointer);
            if last != pointer {
                return crop.moved((pointer.x - last.x) / side, (pointer.y - last.y) / side);
            }
        }
        let turn = if area.contains(pointer) { ui.wheel() } else { 0.0 };
        if turn == 0.0 { crop } else { crop.zoomed(ZOOM_STEP.powf(turn), on_tile(pointer)) }
    }
}

fn follow_keys(ui: &mut Ui, crop: Crop) -> Crop {
    let (right, down) = (ui.axis(KeyCode::Left, KeyCode::Right), ui.axis(KeyCode::Up, KeyCode::Down));
    if (right, down) != (0, 0) {
        crop.moved(right as f32 * KEY_STEP, down as f32 * KEY_STEP)
    } else if ui.typed("+=") {
        crop.zoomed(ZOOM_STEP, MIDDLE)
    } else if ui.typed("-") {
        crop.zoomed(1.0 / ZOOM_STEP, MIDDLE)
    } else if ui.typed("0") {
        crop.reset()
    } else if ui.typed("r") {
        crop.turned()
    } else {
        crop
    }
}

/// What the tile leaves out of the photo shows dimly round it.
fn draw(ui: &mut Ui, [area, tile, window]: [Rect; 3], shown: Shown, crop: Crop) {
    let (square, (width, height)) = (crop.square(), crop.turned_size());
    let scale = window.w / square.side;
    let whole = Rect::new(
        window.x - square.left * scale,
        window.y - square.top * scale,
        width * scale,
        height * scale,
    );
    let canvas = &mut ui.canvas;
    canvas.rounded(area, 4.0, Color::SHADE);
    canvas.clipped(area, |canvas| {
        canvas
            .faded(0.4, |canvas| canvas.uncut_picture(shown.original, crop.size, crop.quarter_turns, whole));
    });
    let usual = std::mem::replace(&mut canvas.theme, shown.theme);
    canvas.art(Art::Body(Look::Normal), tile);
    canvas.theme = usual;
    canvas
        .clipped(window, |canvas| canvas.uncut_picture(shown.original, crop.size, crop.quarter_turns, whole));
    if shown.is_round {
        canvas.ring(window, window.w / 2.0, 2.0, Color::WHITE);
    }
}
