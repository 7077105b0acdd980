//! Turns a display list into calls of a graphics card, on the desktop and in a browser. Small sprites
//! share atlas pages, so a frame is a few calls. The picture is kept from frame to frame, and only the
//! part that has changed is drawn again, such as a clock's digits.

use etagere::{AtlasAllocator, size2};
use fnv::FnvHashMap;
use resvg::tiny_skia::Pixmap;

use super::{Quad, Rect, Sprite, damage};

const PAGE: u32 = 1024;
/// Anything taller gets a texture of its own.
const TALLEST_ON_A_PAGE: u32 = 256;
pub const QUADS_IN_A_BATCH: usize = 512;

/// All colours have premultiplied alpha.
pub trait Gpu {
    /// Dropping the last clone frees it.
    type Texture: Clone + PartialEq;

    /// A transparent texture.
    fn create(&mut self, width: u32, height: u32) -> Self::Texture;

    fn write(&mut self, texture: &Self::Texture, corner: (u32, u32), picture: Pixmap);

    /// Makes `patch` black, and keeps all drawing inside it. The rest of the picture stays as it was. When
    /// the size is new, the patch is all of it.
    fn begin_patch(&mut self, size: (u32, u32), patch: Rect);

    /// At most [`QUADS_IN_A_BATCH`] quads, each with its corners clockwise from the top left.
    fn draw(&mut self, texture: &Self::Texture, quads: &[[Vertex; 4]]);
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Vertex {
    /// In pixels.
    pub position: [f32; 2],
    /// In shares of the texture's size.
    pub source: [f32; 2],
    pub color: [u8; 4],
}

struct Stored<T> {
    texture: T,
    /// In shares of the texture's size.
    region: Rect,
    /// For one with its own texture: the frame that last used it.
    alone_since: Option<u64>,
}

pub struct Renderer<G: Gpu> {
    gpu: G,
    pages: Vec<(G::Texture, AtlasAllocator)>,
    /// More pages than this hold mostly what is no longer shown.
    page_allowance: usize,
    stored: FnvHashMap<Sprite, Stored<G::Texture>>,
    frame: u64,
    size: (u32, u32),
    shown: Vec<Quad>,
}

impl<G: Gpu> Renderer<G> {
    pub fn new(gpu: G) -> Self {
        Self {
            gpu,
            pages: Vec::new(),
            page_allowance: 1,
            stored: FnvHashMap::default(),
            frame: 0,
            size: (0, 0),
            shown: Vec::new(),
        }
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn gpu(&self) -> &G {
        &self.gpu
    }

    /// The last display list.
    #[cfg(target_family = "wasm")]
    pub fn shown(&self) -> &[Quad] {
        &self.shown
    }

    pub fn draw(&mut self, size: (u32, u32), quads: Vec<Quad>) {
        let window = Rect::new(0.0, 0.0, size.0 as f32, size.1 as f32);
        let patch =
            if size == self.size { damage::between(&self.shown, &quads, window) } else { Some(window) };
        self.size = size;
        if let Some(patch) = patch {
            self.draw_patch(patch, &quads);
        }
        self.shown = quads;
    }

    fn draw_patch(&mut self, patch: Rect, quads: &[Quad]) {
        self.frame += 1;
        let start_afresh = self.pages.len() > self.page_allowance;
        if start_afresh {
            self.pages.clear();
            self.stored.retain(|_, stored| stored.alone_since.is_some());
        }
        let mut batches: Vec<(G::Texture, Vec<[Vertex; 4]>)> = Vec::new();
        for quad in quads {
            // A sprite that is shown stays stored, even if this patch does not need it.
            let stored = self.store(&quad.sprite);
            if damage::pixels_of(quad).intersection(patch).is_none() {
                continue;
            }
            let corners = corners(quad, stored.region);
            match batches.last_mut() {
                Some((texture, batch)) if *texture == stored.texture && batch.len() < QUADS_IN_A_BATCH => {
                    batch.push(corners);
                }
                _ => batches.push((stored.texture.clone(), vec![corners])),
            }
        }
        self.gpu.begin_patch(self.size, patch);
        for (texture, batch) in &batches {
            self.gpu.draw(texture, batch);
        }
        if start_afresh {
            self.page_allowance = (self.pages.len() * 2).saturating_sub(1);
        }
        self.stored.retain(|_, stored| stored.alone_since.is_none_or(|frame| frame == self.frame));
    }

    fn store(&mut self, sprite: &Sprite) -> &Stored<G::Texture> {
        match self.stored.get_mut(sprite) {
            Some(stored) => stored.alone_since = stored.alone_since.map(|_| self.frame),
            None => {
                let stored = self.upload(sprite.rasterise());
                self.stored.insert(sprite.clone(), stored);
            }
        }
        &self.stored[sprite]
    }

    fn upload(&mut self, picture: Pixmap) -> Stored<G::Texture> {
        let (width, height) = (picture.width(), picture.height());
        let Some((texture, x, y)) = self.find_room(width, height) else {
            let texture = self.gpu.create(width, height);
            self.gpu.write(&texture, (0, 0), picture);
            return Stored { texture, region: Rect::UNIT, alone_since: Some(self.frame) };
        };
        self.gpu.write(&texture, (x, y), picture);
        let [x, y, width, height] = [x, y, width, height].map(|pixels| pixels as f32 / PAGE as f32);
        Stored { texture, region: Rect::new(x, y, width, height), alone_since: None }
    }

    /// With a clear pixel all round, so that filtering never reaches a neighbour.
    fn find_room(&mut self, width: u32, height: u32) -> Option<(G::Texture, u32, u32)> {
        if height > TALLEST_ON_A_PAGE || width + 2 > PAGE {
            return None;
        }
        let allocate = |(texture, allocator): &mut (G::Texture, AtlasAllocator)| {
            let corner = allocator.allocate(size2(width as i32 + 2, height as i32 + 2))?.rectangle.min;
            Some((texture.clone(), corner.x as u32 + 1, corner.y as u32 + 1))
        };
        self.pages.iter_mut().find_map(allocate).or_else(|| {
            let page = (self.gpu.create(PAGE, PAGE), AtlasAllocator::new(size2(PAGE as i32, PAGE as i32)));
            allocate(self.pages.push_mut(page))
        })
    }
}

/// `region` is where the quad's sprite lies in its texture.
fn corners(quad: &Quad, region: Rect) -> [Vertex; 4] {
    let (center, (sin, cos)) = (quad.rect.center(), quad.angle.sin_cos());
    [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(across, down)| {
        let (x, y) = ((across - 0.5) * quad.rect.w, (down - 0.5) * quad.rect.h);
        let within = quad.source.at(across, down);
        let source = region.at(within.x, within.y);
        Vertex {
            position: [center.x + x * cos - y * sin, center.y + x * sin + y * cos],
            source: [source.x, source.y],
            color: quad.tint[down as usize].premultiplied(),
        }
    })
}
