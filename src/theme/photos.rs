//! Taking in a photo, and cutting pictures out of it. What comes out is encoded anew from the pixels, so
//! it holds nothing else of the photo's file.

use image::imageops::{self, FilterType};
use image::{DynamicImage, ImageFormat, RgbaImage};
use serde::{Deserialize, Serialize};

use super::picture::{Fit, MAX_SIDE, Picture};
use super::strip::{as_jpeg, as_png};
use crate::model::Media;
use crate::problem::Problem;

/// Enough for a backdrop, and for a tile that shows a quarter of the photo's height.
const ORIGINAL_PIXELS: u32 = 1280 * 960;
/// The longer side at which an SVG is drawn.
const DRAWING_SIDE: f32 = 960.0;
/// The brands that a HEIF file may name after `ftyp`.
const HEIC_BRANDS: [&[u8]; 4] = [b"hei", b"hev", b"mif", b"msf"];

/// A photo as it is kept: upright, scaled down, and as a JPEG, or a PNG if it is a cut-out.
#[derive(Serialize, Deserialize)]
pub struct Original {
    pub file: Media,
    pub size: (u32, u32),
    /// Whether any of it is transparent.
    pub is_cut_out: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unusable {
    Heic,
    TooLarge,
    Unreadable,
}

impl Unusable {
    pub fn problem(self) -> Problem {
        match self {
            Self::Heic => Problem::said("pictures.heic", &[]),
            Self::TooLarge => Problem::said("pictures.too_large", &[&MAX_SIDE]),
            Self::Unreadable => Problem::said("pictures.unreadable", &[]),
        }
    }
}

pub fn take_in(file: &[u8]) -> Result<Original, Unusable> {
    let brand = file.get(4..).and_then(|rest| rest.strip_prefix(b"ftyp"));
    if brand.is_some_and(|brand| HEIC_BRANDS.iter().any(|heic| brand.starts_with(heic))) {
        return Err(Unusable::Heic);
    }
    // Only a bitmap's size is an error, as it is in a theme.
    let unusable =
        |problem: Problem| if problem.is_error() { Unusable::TooLarge } else { Unusable::Unreadable };
    let (picture, _) = Picture::decode(file, ORIGINAL_PIXELS).map_err(unusable)?;
    let pixels = picture.bitmap().cloned().or_else(|| drawn(&picture)).ok_or(Unusable::Unreadable)?;
    let encoded = if picture.opaque { as_jpeg(&pixels) } else { as_png(&pixels) };
    Ok(Original {
        file: Media::new("original", encoded.ok_or(Unusable::Unreadable)?),
        size: (pixels.width(), pixels.height()),
        is_cut_out: !picture.opaque,
    })
}

fn drawn(svg: &Picture) -> Option<DynamicImage> {
    let (width, height) = svg.size();
    let scale = DRAWING_SIDE / width.max(height);
    let pixmap = svg.draw((width * scale) as u32, (height * scale) as u32, Fit::Stretch);
    Some(RgbaImage::from_raw(pixmap.width(), pixmap.height(), pixmap.take())?.into())
}

/// A square of a picture, in its pixels. That of a cut-out may reach past its edges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Square {
    pub left: f32,
    pub top: f32,
    pub side: f32,
}

/// Turns an original clockwise, and gives that square of it, `side` pixels wide and in the original's format.
pub fn cut(original: &[u8], quarter_turns: u8, square: Square, side: u32) -> Option<Vec<u8>> {
    let (image, is_photo) = turned(original, quarter_turns)?;
    // Along one axis: where the part that is seen starts, and how long it is.
    let seen = |start: f32, length: u32| {
        let first = (start.round() as u32).min(length - 1);
        (first, (square.side.round() as u32).clamp(1, length - first))
    };
    let ((left, width), (top, height)) = (seen(square.left, image.width()), seen(square.top, image.height()));
    let part = image.crop_imm(left, top, width, height);
    if is_photo {
        return as_jpeg(&part.resize_exact(side, side, FilterType::CatmullRom));
    }
    let scaled = |length: f32| (length * side as f32 / square.side).round() as u32;
    let part = part.resize_exact(
        scaled(width as f32).clamp(1, side),
        scaled(height as f32).clamp(1, side),
        FilterType::Triangle,
    );
    let mut face = DynamicImage::new_rgba8(side, side);
    imageops::replace(&mut face, &part, scaled(-square.left).into(), scaled(-square.top).into());
    as_png(&face)
}

/// All of an original as a JPEG, on white where it is transparent.
pub fn whole(original: &[u8], quarter_turns: u8) -> Option<Vec<u8>> {
    let mut pixels = turned(original, quarter_turns)?.0.into_rgba8();
    for [red, green, blue, alpha] in pixels.as_chunks_mut().0 {
        for channel in [red, green, blue] {
            *channel = channel.saturating_add(u8::MAX - *alpha);
        }
    }
    as_jpeg(&pixels.into())
}

/// Premultiplied, and whether it is a photo and no cut-out.
fn turned(original: &[u8], quarter_turns: u8) -> Option<(DynamicImage, bool)> {
    // Rounding may have left an original a few pixels over its limit, and it must keep its size.
    let (picture, _) = Picture::decode(original, 2 * ORIGINAL_PIXELS).ok()?;
    let image = picture.bitmap()?;
    let image = match quarter_turns % 4 {
        0 => image.clone(),
        1 => image.rotate90(),
        2 => image.rotate180(),
        _ => image.rotate270(),
    };
    Some((image, image::guess_format(original).ok()? == ImageFormat::Jpeg))
}
