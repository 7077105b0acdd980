//! Draws display lists in software, as the window does with the GPU. Between one list and the next
//! it paints only the blocks of the picture whose quads have changed.

use std::collections::HashMap;
use std::hash::Hasher;
use std::ops::Range;

use fnv::FnvHasher;
use resvg::tiny_skia::Pixmap;

use crate::scene::{Quad, Sprite};

/// Pixels along a block's side.
const BLOCK: usize = 16;

/// Numbers sprites in the order in which they are met, and draws each once.
#[derive(Default)]
pub struct Sprites {
    numbers: HashMap<Sprite, usize>,
    pub pictures: Vec<Pixmap>,
}

impl Sprites {
    pub fn number(&mut self, sprite: &Sprite) -> usize {
        self.numbers.get(sprite).copied().unwrap_or_else(|| {
            self.numbers.insert(sprite.clone(), self.pictures.len());
            self.pictures.push(sprite.rasterise());
            self.pictures.len() - 1
        })
    }
}

#[derive(Clone)]
pub struct Region {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Region {
    fn within(&self, other: &Self) -> Self {
        let common = |a: &Range<usize>, b: &Range<usize>| a.start.max(b.start)..a.end.min(b.end);
        Self { columns: common(&self.columns, &other.columns), rows: common(&self.rows, &other.rows) }
    }
}

pub struct Painter {
    pub width: usize,
    pub height: usize,
    /// Row by row, over white.
    pub pixels: Vec<[u8; 3]>,
    sprites: Sprites,
    /// For each block, a hash of the quads that it shows.
    shown: Vec<Option<u64>>,
}

impl Painter {
    pub fn new((width, height): (u32, u32)) -> Self {
        let (width, height) = (width as usize, height as usize);
        let shown = vec![None; width.div_ceil(BLOCK) * height.div_ceil(BLOCK)];
        Self { width, height, pixels: vec![[255; 3]; width * height], sprites: Sprites::default(), shown }
    }

    /// Returns the regions that were painted again.
    pub fn paint(&mut self, quads: &[Quad]) -> Vec<Region> {
        let whole = Region { columns: 0..self.width, rows: 0..self.height };
        let across = self.width.div_ceil(BLOCK);
        let placed: Vec<_> = quads
            .iter()
            .map(|quad| (quad, self.sprites.number(&quad.sprite), reach(quad).within(&whole)))
            .collect();
        let mut hashes = vec![0_u64; self.shown.len()];
        for (quad, sprite, reach) in &placed {
            let hash = fingerprint(quad, *sprite);
            for_each_block(reach, across, |block| {
                hashes[block] = hashes[block].wrapping_mul(0x100_0000_01b3) ^ hash
            });
        }
        let mut stale = vec![None; hashes.len()];
        for (block, hash) in hashes.into_iter().enumerate() {
            if self.shown[block].replace(hash) != Some(hash) {
                let (x, y) = (block % across * BLOCK, block / across * BLOCK);
                let region = Region { columns: x..x + BLOCK, rows: y..y + BLOCK }.within(&whole);
                for y in region.rows.clone() {
                    self.pixels[y * self.width..][region.columns.clone()].fill([255; 3]);
                }
                stale[block] = Some(region);
            }
        }
        for (quad, sprite, reach) in &placed {
            for_each_block(reach, across, |block| {
                if let Some(region) = &stale[block] {
                    draw(
                        &mut self.pixels,
                        self.width,
                        quad,
                        &self.sprites.pictures[*sprite],
                        reach.within(region),
                    );
                }
            });
        }
        stale.into_iter().flatten().collect()
    }
}

fn for_each_block(region: &Region, across: usize, mut visit: impl FnMut(usize)) {
    for row in region.rows.start / BLOCK..region.rows.end.div_ceil(BLOCK) {
        for column in region.columns.start / BLOCK..region.columns.end.div_ceil(BLOCK) {
            visit(row * across + column);
        }
    }
}

fn fingerprint(quad: &Quad, sprite: usize) -> u64 {
    let (mut hasher, Quad { source, rect, tint, angle, .. }) = (FnvHasher::default(), quad);
    hasher.write_usize(sprite);
    for number in [source.x, source.y, source.w, source.h, rect.x, rect.y, rect.w, rect.h, *angle] {
        hasher.write_u32(number.to_bits());
    }
    tint.iter().for_each(|color| hasher.write(&color.0));
    hasher.finish()
}

/// The pixels whose centres the quad may cover.
fn reach(quad: &Quad) -> Region {
    let bounds = quad.bounds();
    let span = |start: f32, end: f32| start.round() as usize..end.round() as usize;
    Region { columns: span(bounds.x, bounds.right()), rows: span(bounds.y, bounds.bottom()) }
}

fn draw(pixels: &mut [[u8; 3]], width: usize, quad: &Quad, picture: &Pixmap, region: Region) {
    let (Quad { source, rect, .. }, center, (sin, cos)) = (quad, quad.rect.center(), quad.angle.sin_cos());
    let [top, bottom] =
        quad.tint.map(|color| color.premultiplied().map(|channel| f32::from(channel) / 255.0));
    let texture = Texture::of(picture);
    for y in region.rows {
        for x in region.columns.clone() {
            let (right, below) = (x as f32 + 0.5 - center.x, y as f32 + 0.5 - center.y);
            let across = (right * cos + below * sin) / rect.w + 0.5;
            let down = (below * cos - right * sin) / rect.h + 0.5;
            if quad.angle != 0.0 && ((across - 0.5).abs() > 0.5 || (down - 0.5).abs() > 0.5) {
                continue;
            }
            let texel = texture.at(source.x + source.w * across, source.y + source.h * down);
            if texel[3] > 0.0 {
                let tinted = |channel: usize| {
                    texel[channel] * (top[channel] + (bottom[channel] - top[channel]) * down)
                };
                let (pixel, clear) = (&mut pixels[y * width + x], 1.0 - tinted(3) / 255.0);
                let over = |channel: usize| (tinted(channel) + f32::from(pixel[channel]) * clear + 0.5) as u8;
                *pixel = [over(0), over(1), over(2)];
            }
        }
    }
}

struct Texture<'a> {
    texels: &'a [[u8; 4]],
    width: usize,
    height: usize,
}

impl<'a> Texture<'a> {
    fn of(picture: &'a Pixmap) -> Self {
        Self {
            texels: picture.data().as_chunks().0,
            width: picture.width() as usize,
            height: picture.height() as usize,
        }
    }

    /// Bilinear, at shares of the width and height.
    fn at(&self, across: f32, down: f32) -> [f32; 4] {
        let ((left, rightward), (top, downward)) = (locate(across, self.width), locate(down, self.height));
        let first = top * self.width + left;
        let row = |first: usize| {
            let near = widen(self.texels[first]);
            if rightward == 0.0 { near } else { mix(near, widen(self.texels[first + 1]), rightward) }
        };
        if downward == 0.0 { row(first) } else { mix(row(first), row(first + self.width), downward) }
    }
}

/// The texel at or before `share` of the way along, and how far it is to the next. That is in
/// 64ths, so that a sprite drawn at its own size lands on whole texels despite rounding.
fn locate(share: f32, texels: usize) -> (usize, f32) {
    let place = (((share * texels as f32 - 0.5) * 64.0 + 0.5) as usize).min((texels - 1) * 64);
    (place / 64, (place % 64) as f32 / 64.0)
}

fn widen([red, green, blue, alpha]: [u8; 4]) -> [f32; 4] {
    [red.into(), green.into(), blue.into(), alpha.into()]
}

fn mix(from: [f32; 4], to: [f32; 4], share: f32) -> [f32; 4] {
    let channel = |index: usize| from[index] + (to[index] - from[index]) * share;
    [channel(0), channel(1), channel(2), channel(3)]
}
