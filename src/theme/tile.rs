//! Putting a face on a tile's body.

use resvg::tiny_skia::{
    BlendMode, Color, FillRule, FilterQuality, Paint, Path, PathBuilder, Pattern, Pixmap, PixmapPaint, Rect,
    Shader, SpreadMode, Stroke, Transform,
};

use super::frame::TileFrame;
use super::manifest::Area;
use super::picture::{Fit, Picture, blank};

/// Where the default body has room for a face.
pub(super) const DEFAULT_FACE_AREA: Area = Area { left: 0.07, top: 0.06, right: 0.93, bottom: 0.85 };
pub(super) const WHOLE_AREA: Area = Area { left: 0.0, top: 0.0, right: 1.0, bottom: 1.0 };
/// The radius of a photo's corners, as a share of its width. The frames have the same.
const CORNER: f32 = 0.11;
const GOLD: [u8; 3] = [0xff, 0xc0, 0x1f];

pub(super) struct Face<'a> {
    pub picture: &'a Picture,
    pub frame: Option<&'static TileFrame>,
}

/// Draws `face` in `area` of the tile. `lit` is for a selected or matched tile.
pub(super) fn draw_face(tile: &mut Pixmap, area: Area, face: &Face, lit: bool) {
    let Some(area) = on_pixels(area, tile) else { return };
    let Some(outline) = rounded(area) else { return };
    let (width, height) = (area.width() as u32, area.height() as u32);
    if face.picture.opaque {
        let photo = face.picture.draw(width, height, Fit::Cover);
        let place = Transform::from_translate(area.x(), area.y());
        let shader = Pattern::new(photo.as_ref(), SpreadMode::Pad, FilterQuality::Nearest, 1.0, place);
        let paint = Paint { shader, ..Paint::default() };
        tile.fill_path(&outline, &paint, FillRule::Winding, Transform::identity(), None);
    } else {
        let (room, drop) = face.frame.map_or((1.0, 0.0), |frame| (frame.room, frame.drop));
        let figure =
            face.picture.draw((area.width() * room) as u32, (area.height() * room) as u32, Fit::Contain);
        let left = area.x() + (area.width() - figure.width() as f32) / 2.0;
        let top = area.y() + (area.height() - figure.height() as f32) / 2.0 + area.height() * drop;
        stamp(tile, &figure, left, top);
    }
    if let Some(frame) = face.frame {
        stamp(tile, &frame.picture().draw(width, height, Fit::Stretch), area.x(), area.y());
    }
    // A photo or a frame hides most of the body, and with it the sign of selection.
    if lit && (face.picture.opaque || face.frame.is_some()) {
        let ring = Stroke { width: area.width() * 0.1, ..Stroke::default() };
        tile.stroke_path(&outline, &gold(u8::MAX), &ring, Transform::identity(), None);
    }
}

/// A piece of the size of `body`. A photo is cut round, and gets a rim in the colour of the body's side.
pub(super) fn round_piece(face: &Picture, body: &Pixmap) -> Pixmap {
    const WITHIN_RIM: f32 = 0.88;
    let (width, height) = (body.width(), body.height());
    if !face.opaque {
        return face.draw(width, height, Fit::Contain);
    }
    let (mut piece, diameter) = (blank(width, height), width.min(height) as f32);
    let (x, y) = (width as f32 / 2.0, height as f32 / 2.0);
    let mut fill = |share: f32, shader: Shader| {
        if let Some(disc) = PathBuilder::from_circle(x, y, diameter * share / 2.0) {
            let paint = Paint { shader, ..Paint::default() };
            piece.fill_path(&disc, &paint, FillRule::Winding, Transform::identity(), None);
        }
    };
    let side = body.pixel(width / 2, height * 93 / 100).map(|pixel| pixel.demultiply());
    let rim = side.map_or(Color::WHITE, |side| Color::from_rgba8(side.red(), side.green(), side.blue(), 255));
    fill(1.0, Shader::SolidColor(rim));
    let side = (diameter * WITHIN_RIM).ceil();
    let photo = face.draw(side as u32, side as u32, Fit::Cover);
    let place = Transform::from_translate((x - side / 2.0).round(), (y - side / 2.0).round());
    fill(WITHIN_RIM, Pattern::new(photo.as_ref(), SpreadMode::Pad, FilterQuality::Nearest, 1.0, place));
    piece
}

/// Makes a selected body out of a normal one.
pub(super) fn gild(body: &mut Pixmap) {
    if let Some(all) = Rect::from_xywh(0.0, 0.0, body.width() as f32, body.height() as f32) {
        body.fill_rect(all, &gold(160), Transform::identity(), None);
    }
}

/// Gold that stays within the tile's own outline.
fn gold(alpha: u8) -> Paint<'static> {
    let mut paint = Paint { blend_mode: BlendMode::SourceAtop, ..Paint::default() };
    let [red, green, blue] = GOLD;
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

fn stamp(tile: &mut Pixmap, picture: &Pixmap, left: f32, top: f32) {
    let (left, top) = (left.round() as i32, top.round() as i32);
    tile.draw_pixmap(left, top, picture.as_ref(), &PixmapPaint::default(), Transform::identity(), None);
}

/// Snaps the area to whole pixels, so that a face is never resampled twice.
fn on_pixels(area: Area, tile: &Pixmap) -> Option<Rect> {
    let x = |share: f32| (share * tile.width() as f32).round();
    let y = |share: f32| (share * tile.height() as f32).round();
    Rect::from_ltrb(x(area.left), y(area.top), x(area.right), y(area.bottom))
}

fn rounded(area: Rect) -> Option<Path> {
    let (left, top, right, bottom) = (area.left(), area.top(), area.right(), area.bottom());
    let radius = area.width().min(area.height()) * CORNER;
    let mut path = PathBuilder::new();
    path.move_to(left + radius, top);
    path.line_to(right - radius, top);
    path.quad_to(right, top, right, top + radius);
    path.line_to(right, bottom - radius);
    path.quad_to(right, bottom, right - radius, bottom);
    path.line_to(left + radius, bottom);
    path.quad_to(left, bottom, left, bottom - radius);
    path.line_to(left, top + radius);
    path.quad_to(left, top, left + radius, top);
    path.close();
    path.finish()
}
