//! The pictures that a display list is made of. Each is drawn for the exact size at which it is
//! shown, which is what keeps everything sharp.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use resvg::tiny_skia::{FillRule, FilterQuality, Paint, PathBuilder, Pixmap, PixmapPaint, Transform};
use resvg::usvg;

use super::typeset::blank;
use super::{Icon, Point, label, typeset};
use crate::model::{Media, Topology};
use crate::theme::{Art, Theme, media};

/// Equal only to itself, so that a reloaded theme is drawn afresh.
#[derive(Clone)]
pub struct ThemeKey(pub Arc<Theme>);

impl PartialEq for ThemeKey {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for ThemeKey {}

impl Hash for ThemeKey {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        Arc::as_ptr(&self.0).hash(hasher);
    }
}

/// Two packs may use one path for different pictures, so the bytes are compared too.
#[derive(Clone)]
pub struct PictureKey(pub Media);

impl PartialEq for PictureKey {
    fn eq(&self, other: &Self) -> bool {
        let (own, other) = (&self.0, &other.0);
        own.path == other.path && (Arc::ptr_eq(&own.bytes, &other.bytes) || own.bytes == other.bytes)
    }
}

impl Eq for PictureKey {}

impl Hash for PictureKey {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.path.hash(hasher);
    }
}

/// Sizes are in pixels. Equal sprites have equal pictures, so a backend can keep them.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Sprite {
    Art {
        theme: ThemeKey,
        art: Art,
        width: u32,
        height: u32,
    },
    Picture {
        picture: PictureKey,
        width: u32,
        height: u32,
    },
    /// A picture of this size, turned clockwise, on a sheet that just holds it.
    Turned {
        picture: PictureKey,
        width: u32,
        height: u32,
        degrees: u16,
    },
    /// As `Turned`, but a photo keeps its square corners.
    Uncut {
        picture: PictureKey,
        width: u32,
        height: u32,
        degrees: u16,
    },
    /// White, with a corner at the top. It has a clear pixel all round.
    Hexagon {
        width: u32,
    },
    /// White text, fitted to the size.
    Label {
        text: String,
        width: u32,
        height: u32,
    },
    /// White at its edges and clear in the middle, to be stretched over the screen.
    Vignette,
    Icon {
        icon: Icon,
        size: u32,
    },
    /// White. `stroke` thickens it, in 64ths of a pixel.
    Text {
        text: String,
        size: u32,
        stroke: u32,
    },
    /// A white disc whose middle row and column stretch to make any rounded rectangle. `blur` is
    /// how far its edge fades outward; with a `ring` only a band that wide is left.
    Round {
        radius: u32,
        blur: u32,
        ring: u32,
    },
}

impl Sprite {
    /// With premultiplied alpha.
    pub fn rasterise(&self) -> Pixmap {
        match self {
            Self::Art { theme, art, width, height } => theme.0.render(art, *width, *height),
            Self::Picture { picture, width, height } => draw_picture(&picture.0, *width, *height),
            Self::Turned { picture, width, height, degrees } => {
                turn(&draw_picture(&picture.0, *width, *height), *degrees)
            }
            Self::Uncut { picture, width, height, degrees } => {
                turn(&media::draw(&picture.0, *width, *height).unwrap_or_else(|| blank(1, 1)), *degrees)
            }
            Self::Hexagon { width } => draw_hexagon(*width),
            Self::Label { text, width, height } => label::draw(text, *width, *height),
            Self::Vignette => draw_vignette(),
            Self::Icon { icon, size } => draw_icon(*icon, *size),
            Self::Text { text, size, stroke } => typeset::draw(text, *size, *stroke),
            Self::Round { radius, blur, ring } => draw_round(*radius, *blur, *ring),
        }
    }
}

/// A picture that is damaged, or was left out of its replay, is shown as its file's name, so that
/// tiles can still be told apart.
fn draw_picture(picture: &Media, width: u32, height: u32) -> Pixmap {
    let Some(mut pixmap) = media::draw(picture, width, height) else {
        let file = picture.path.rsplit('/').next().unwrap_or_default();
        let name = file.rsplit_once('.').map_or(file, |(stem, _)| stem).replace('_', " ");
        let mut pixmap = label::draw(&name, width, height);
        for [red, green, blue, _] in pixmap.data_mut().as_chunks_mut().0 {
            (*red, *green, *blue) = (*red / 4, *green / 4, *blue / 4);
        }
        return pixmap;
    };
    if pixmap.pixels().iter().all(|pixel| pixel.is_opaque()) {
        round_corners(&mut pixmap);
    }
    pixmap
}

fn round_corners(photo: &mut Pixmap) {
    let (width, height) = (photo.width() as usize, photo.height() as usize);
    let radius = width.min(height) as f32 * 0.11;
    let into_corner = |at: usize, side: usize| (radius - 0.5 - at.min(side - 1 - at) as f32).max(0.0);
    for (index, pixel) in photo.data_mut().chunks_exact_mut(4).enumerate() {
        let distance = into_corner(index % width, width).hypot(into_corner(index / width, height));
        let coverage = (radius - distance + 0.5).clamp(0.0, 1.0);
        for channel in pixel {
            *channel = (f32::from(*channel) * coverage) as u8;
        }
    }
}

/// The size of the sheet that holds a picture once it is turned.
pub(super) fn turned_size(width: f32, height: f32, degrees: u16) -> (f32, f32) {
    let [across, down] =
        [Point::new(width, 0.0), Point::new(0.0, height)].map(|side| side.turned(degrees.into()));
    (across.x.abs() + down.x.abs(), across.y.abs() + down.y.abs())
}

fn turn(picture: &Pixmap, degrees: u16) -> Pixmap {
    let (width, height) = (picture.width() as f32, picture.height() as f32);
    let (across, down) = turned_size(width, height, degrees);
    let mut sheet = blank(across.round() as u32, down.round() as u32);
    let quality = if degrees.is_multiple_of(90) { FilterQuality::Nearest } else { FilterQuality::Bilinear };
    let transform = Transform::from_translate(-width / 2.0, -height / 2.0)
        .post_rotate(degrees.into())
        .post_translate(across / 2.0, down / 2.0);
    sheet.draw_pixmap(
        0,
        0,
        picture.as_ref(),
        &PixmapPaint { quality, ..PixmapPaint::default() },
        transform,
        None,
    );
    sheet
}

pub(super) fn hexagon_size(width: u32) -> (u32, u32) {
    (width + 2, (width as f32 / Topology::HEXAGON_PITCH).round() as u32 + 2)
}

fn draw_hexagon(width: u32) -> Pixmap {
    let (across, down) = hexagon_size(width);
    let (mut pixmap, mut path, mut paint) = (blank(across, down), PathBuilder::new(), Paint::default());
    let top = Point::new(0.0, -(width as f32) / 2.0 / Topology::HEXAGON_PITCH);
    path.move_to(top.x, top.y);
    for corner in (1..6_u8).map(|sixths| top.turned(60.0 * f32::from(sixths))) {
        path.line_to(corner.x, corner.y);
    }
    path.close();
    paint.set_color_rgba8(255, 255, 255, 255);
    if let Some(path) = path.finish() {
        let middle = Transform::from_translate(across as f32 / 2.0, down as f32 / 2.0);
        pixmap.fill_path(&path, &paint, FillRule::Winding, middle, None);
    }
    pixmap
}

fn draw_vignette() -> Pixmap {
    const SIDE: usize = 96;
    let mut pixmap = blank(SIDE as u32, SIDE as u32);
    // From 0 at a seventh of the way in, to 1 at the edge.
    let nearness = |at: usize| (1.0 - at.min(SIDE - 1 - at) as f32 * 7.0 / SIDE as f32).max(0.0).powi(2);
    for (index, pixel) in pixmap.data_mut().chunks_exact_mut(4).enumerate() {
        let clear = (1.0 - nearness(index % SIDE)) * (1.0 - nearness(index / SIDE));
        pixel.fill(((1.0 - clear) * 255.0) as u8);
    }
    pixmap
}

fn draw_icon(icon: Icon, size: u32) -> Pixmap {
    let mut pixmap = blank(size, size);
    if let Ok(tree) = usvg::Tree::from_str(icon.svg(), &usvg::Options::default(), &usvg::Resolvers::default())
    {
        let scale = size as f32 / tree.size().width();
        resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    }
    pixmap
}

fn draw_round(radius: u32, blur: u32, ring: u32) -> Pixmap {
    let corner = radius + blur;
    let mut pixmap = blank(2 * corner + 1, 2 * corner + 1);
    let side = pixmap.width() as usize;
    let from_middle = |at: usize| (at.abs_diff(corner as usize) as f32 - 0.5).max(0.0);
    for (index, pixel) in pixmap.data_mut().chunks_exact_mut(4).enumerate() {
        let depth = radius as f32 - from_middle(index % side).hypot(from_middle(index / side));
        let mut coverage = if blur == 0 {
            (depth + 0.5).clamp(0.0, 1.0)
        } else {
            let share = (depth / (2 * blur) as f32 + 0.5).clamp(0.0, 1.0);
            share * share * (3.0 - 2.0 * share)
        };
        if ring > 0 {
            coverage *= (ring as f32 - depth + 0.5).clamp(0.0, 1.0);
        }
        pixel.fill(if corner == 0 { 255 } else { (coverage * 255.0).round() as u8 });
    }
    pixmap
}
