//! Display lists packed for the page. Each sprite and each quad is stored once, and a list is runs
//! of quad numbers, so whatever stands still costs next to nothing.

use std::collections::HashMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};
use resvg::tiny_skia::Pixmap;
use serde_json::{Value, json};

use crate::export::painter::Sprites;
use crate::export::progress::cannot_encode;
use crate::problem::Problem;
use crate::scene::Quad;

/// The sprite; the source's x, y, width and height in whole texels; the same of the rectangle in
/// quarter pixels; the two tints as RGBA; and the angle in thousandths of a radian.
type Packed = [i64; 12];

/// An opaque sprite with more pixels than this is a backdrop, and is stored as a JPEG.
const BACKDROP_PIXELS: u32 = 100_000;

#[derive(Default)]
pub struct QuadStore {
    sprites: Sprites,
    numbers: HashMap<Packed, usize>,
    quads: Vec<Packed>,
    run_numbers: usize,
}

impl QuadStore {
    /// Returns the first quad and the length of each run.
    pub fn add(&mut self, quads: &[Quad]) -> Vec<usize> {
        let mut runs = Vec::new();
        for quad in quads {
            let packed = self.pack(quad);
            let number = *self.numbers.entry(packed).or_insert_with(|| {
                self.quads.push(packed);
                self.quads.len() - 1
            });
            match runs.last_chunk_mut() {
                Some([first, length]) if *first + *length == number => *length += 1,
                _ => runs.extend([number, 1]),
            }
        }
        self.run_numbers += runs.len();
        runs
    }

    /// Roughly the bytes that all this will take once compressed, but for the sprites' pixels.
    pub fn weight(&self) -> usize {
        self.quads.len() * 8 + self.run_numbers / 2 + self.sprites.pictures.len() * 1000
    }

    /// The quads go field by field, which compresses best.
    pub fn finish(self) -> Result<Value, Problem> {
        let sprites: Result<Vec<_>, _> = self.sprites.pictures.iter().map(data_url).collect();
        let fields: [Vec<_>; 12] =
            std::array::from_fn(|field| self.quads.iter().map(|quad| quad[field]).collect());
        Ok(json!({ "sprites": sprites?, "fields": fields }))
    }

    fn pack(&mut self, quad: &Quad) -> Packed {
        let (sprite, Quad { source, rect, .. }) = (self.sprites.number(&quad.sprite), quad);
        let picture = &self.sprites.pictures[sprite];
        let texels = |start: f32, length: f32, side: u32| {
            let (start, length) = (start * side as f32, length * side as f32);
            (if length == 0.0 { start.floor() } else { start.round() } as i64, length.round() as i64)
        };
        let ((u, across), (v, down)) =
            (texels(source.x, source.w, picture.width()), texels(source.y, source.h, picture.height()));
        let [x, y, w, h] = [rect.x, rect.y, rect.w, rect.h].map(|pixels| (pixels * 4.0).round() as i64);
        let [top, bottom] = quad.tint.map(|color| u32::from_be_bytes(color.0).into());
        [sprite as i64, u, v, across, down, x, y, w, h, top, bottom, (quad.angle * 1000.0).round() as i64]
    }
}

fn data_url(picture: &Pixmap) -> Result<String, Problem> {
    let (width, height, pixels) = (picture.width(), picture.height(), picture.pixels());
    let mut bytes = Vec::new();
    let is_backdrop = width * height > BACKDROP_PIXELS && pixels.iter().all(|pixel| pixel.is_opaque());
    let written = if is_backdrop {
        let rgb: Vec<_> = pixels.iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).collect();
        JpegEncoder::new_with_quality(&mut bytes, 90).write_image(
            rgb.as_flattened(),
            width,
            height,
            ExtendedColorType::Rgb8,
        )
    } else {
        let png = PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, FilterType::Adaptive);
        if picture.data().chunks(4).all(|pixel| pixel[..3] == pixel[1..]) {
            let white: Vec<_> = pixels.iter().map(|pixel| [255, pixel.alpha()]).collect();
            png.write_image(white.as_flattened(), width, height, ExtendedColorType::La8)
        } else {
            png.write_image(&picture.clone().take_demultiplied(), width, height, ExtendedColorType::Rgba8)
        }
    };
    written.map_err(cannot_encode)?;
    Ok(format!(
        "data:image/{};base64,{}",
        if is_backdrop { "jpeg" } else { "png" },
        BASE64_STANDARD.encode(bytes)
    ))
}
