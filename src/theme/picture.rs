//! Decoding and scaling one picture: a bitmap or an SVG.

use std::io::Cursor;

use image::imageops::FilterType;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use resvg::tiny_skia::{Pixmap, PremultipliedColorU8};

use super::svg::Svg;
use crate::content::decode_xml;
use crate::content::theme_files::PICTURE_FORMATS;
use crate::problem::Problem;

pub(super) const MAX_SIDE: u32 = 8192;
/// Enough for a tile on a small board on a 4K screen. A larger photo is kept downscaled.
pub(super) const TILE_PIXELS: u32 = 448 * 448;

pub(super) struct Picture {
    content: Content,
    /// No part of it is transparent, as in a photo.
    pub opaque: bool,
    /// It is a bitmap that had to be turned upright, or scaled down a good deal.
    pub is_reshaped: bool,
}

enum Content {
    Vector(Box<Svg>),
    /// Premultiplied, so that scaling does not bleed hidden colours into the edges.
    Raster(DynamicImage),
}

/// How a picture meets a box of another shape.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fit {
    Stretch,
    /// Fills the box, and loses what sticks out.
    Cover,
    /// Shows all of it, centred.
    Contain,
}

/// Whether the bytes are a bitmap that can be decoded. File names lie too often to go by.
fn is_raster(bytes: &[u8]) -> bool {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, WebP};
    matches!(image::guess_format(bytes), Ok(Png | Jpeg | WebP | Gif | Bmp))
}

/// A transparent pixmap, with the size brought within what can be allocated.
pub(super) fn blank(width: u32, height: u32) -> Pixmap {
    let side = |length: u32| length.clamp(1, 2 * MAX_SIDE);
    Pixmap::new(side(width), side(height)).expect("the size is in range")
}

/// Callers keep only a problem's message, so that holds the line and the advice.
fn not_text(bytes: &[u8], refusal: &Problem) -> Problem {
    Problem::warning(if bytes.windows(4).any(|window| window == b"<svg") {
        format!("line {}: {}; save it as UTF-8", refusal.line.unwrap_or(1), refusal.message)
    } else {
        format!("this is not a {PICTURE_FORMATS} picture")
    })
}

impl Picture {
    /// Decodes a file of any format, and keeps at most `max_pixels` of a bitmap. The warnings say what
    /// in it will not be drawn.
    pub fn decode(bytes: &[u8], max_pixels: u32) -> Result<(Picture, Vec<Problem>), Problem> {
        if is_raster(bytes) {
            return Ok((Picture::from_raster(bytes, max_pixels)?, Vec::new()));
        }
        let text = decode_xml(bytes).map_err(|refusal| not_text(bytes, &refusal))?;
        let (picture, notes) = Picture::from_svg(&text).map_err(Problem::warning)?;
        Ok((picture, notes.into_iter().map(Problem::warning).collect()))
    }

    /// Turns the bitmap upright. Of an animation, only the first frame is read.
    fn from_raster(bytes: &[u8], max_pixels: u32) -> Result<Picture, Problem> {
        let damaged = |error| Problem::warning(format!("the picture is damaged: {error}"));
        let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format();
        let mut decoder = reader.map_err(|error| damaged(error.into()))?.into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        if width > MAX_SIDE || height > MAX_SIDE {
            let cause = format!("the picture is {width}×{height}, over the limit of {MAX_SIDE}×{MAX_SIDE}");
            return Err(Problem::error(cause));
        }
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        let mut opaque = true;
        if image.has_alpha() {
            let mut pixels = image.into_rgba8();
            for [red, green, blue, alpha] in pixels.as_chunks_mut().0 {
                opaque &= *alpha == u8::MAX;
                for channel in [red, green, blue] {
                    *channel = (u16::from(*channel) * u16::from(*alpha) / 255) as u8;
                }
            }
            image = pixels.into();
        }
        let scale = (max_pixels as f32 / (width * height) as f32).sqrt();
        if scale < 1.0 {
            image = image.thumbnail_exact(scaled(width, scale), scaled(height, scale));
        }
        image.apply_orientation(orientation);
        let is_reshaped = scale < 0.8 || orientation != Orientation::NoTransforms;
        Ok(Picture { content: Content::Raster(image.into_rgba8().into()), opaque, is_reshaped })
    }

    /// Parses an SVG. The list says what in it will not be drawn.
    pub fn from_svg(text: &str) -> Result<(Picture, Vec<&'static str>), String> {
        let (svg, notes) = Svg::parse(text)?;
        let mut picture =
            Picture { content: Content::Vector(Box::new(svg)), opaque: false, is_reshaped: false };
        picture.opaque = picture.draw(4, 4, Fit::Stretch).pixels().iter().all(|pixel| pixel.is_opaque());
        Ok((picture, notes))
    }

    /// Premultiplied. `None` for an SVG.
    pub fn bitmap(&self) -> Option<&DynamicImage> {
        match &self.content {
            Content::Vector(_) => None,
            Content::Raster(image) => Some(image),
        }
    }

    /// Its longer side over its shorter.
    pub fn elongation(&self) -> f32 {
        let (width, height) = self.size();
        width.max(height) / width.min(height)
    }

    pub fn is_square(&self) -> bool {
        let (width, height) = self.size();
        (width / height - 1.0).abs() < 0.02
    }

    pub fn size(&self) -> (f32, f32) {
        match &self.content {
            Content::Vector(svg) => svg.size(),
            Content::Raster(image) => (image.width() as f32, image.height() as f32),
        }
    }

    pub fn draw(&self, width: u32, height: u32, fit: Fit) -> Pixmap {
        let mut canvas = blank(width, height);
        let (width, height) = (canvas.width() as f32, canvas.height() as f32);
        let (own_width, own_height) = self.size();
        let (across, down) = (width / own_width, height / own_height);
        let (across, down) = match fit {
            Fit::Stretch => (across, down),
            Fit::Cover => (across.max(down), across.max(down)),
            Fit::Contain => (across.min(down), across.min(down)),
        };
        match &self.content {
            Content::Vector(svg) => svg.draw(across, down, &mut canvas),
            Content::Raster(image) => draw_raster(image, across, down, &mut canvas),
        }
        canvas
    }
}

fn scaled(length: u32, scale: f32) -> u32 {
    ((length as f32 * scale).round() as u32).max(1)
}

/// Draws the image centred, at the given scale. Cropping comes first, so no work goes into what is cut off.
fn draw_raster(image: &DynamicImage, across: f32, down: f32, canvas: &mut Pixmap) {
    let seen_width = scaled(canvas.width(), 1.0 / across).min(image.width());
    let seen_height = scaled(canvas.height(), 1.0 / down).min(image.height());
    let (left, top) = ((image.width() - seen_width) / 2, (image.height() - seen_height) / 2);
    let width = scaled(image.width(), across).min(canvas.width());
    let height = scaled(image.height(), down).min(canvas.height());
    let seen = image.crop_imm(left, top, seen_width, seen_height);
    let resized = seen.resize_exact(width, height, FilterType::CatmullRom).into_rgba8();

    let (left, top, stride) = ((canvas.width() - width) / 2, (canvas.height() - height) / 2, canvas.width());
    let pixels = canvas.pixels_mut();
    for (x, y, &image::Rgba([red, green, blue, alpha])) in resized.enumerate_pixels() {
        // The filter overshoots at sharp edges, and a premultiplied channel may not exceed its alpha.
        let pixel = PremultipliedColorU8::from_rgba(red.min(alpha), green.min(alpha), blue.min(alpha), alpha);
        pixels[((top + y) * stride + left + x) as usize] = pixel.unwrap_or(PremultipliedColorU8::TRANSPARENT);
    }
}
