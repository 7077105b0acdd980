//! Draws a display list with the GPU. Small sprites share atlas pages, so a frame is a few calls.

use std::collections::HashMap;

use etagere::{AtlasAllocator, size2};
use macroquad::material::{
    Material, MaterialParams, gl_use_default_material, gl_use_material, load_material,
};
use macroquad::math::{Vec2, Vec4, vec2};
use macroquad::miniquad::{
    self, BlendFactor, BlendState, BlendValue, Equation, PipelineParams, ShaderSource,
};
use macroquad::models::{Mesh, Vertex, draw_mesh};
use macroquad::texture::{Image, Texture2D};

use crate::scene::{Quad, Rect, Sprite};

const PAGE: u16 = 1024;
/// Anything taller gets a texture of its own.
const TALLEST_ON_A_PAGE: u32 = 256;
pub const QUADS_IN_A_BATCH: usize = 512;

const VERTEX_SHADER: &str = "#version 100
attribute vec3 position; attribute vec2 texcoord; attribute vec4 color0;
varying highp vec2 uv; varying lowp vec4 tint;
uniform mat4 Model; uniform mat4 Projection;
void main() { gl_Position = Projection * Model * vec4(position, 1.0); uv = texcoord; tint = color0 / 255.0; }";
const FRAGMENT_SHADER: &str = "#version 100
varying highp vec2 uv; varying lowp vec4 tint;
uniform sampler2D Texture;
void main() { gl_FragColor = tint * texture2D(Texture, uv); }";

struct Stored {
    texture: Texture2D,
    /// In shares of the texture's size.
    region: Rect,
    /// For one with its own texture: the frame that last used it.
    alone_since: Option<u64>,
}

pub struct Renderer {
    premultiplied: Material,
    pages: Vec<(Texture2D, AtlasAllocator)>,
    /// More pages than this hold mostly what is no longer shown.
    page_allowance: usize,
    stored: HashMap<Sprite, Stored>,
    frame: u64,
}

impl Renderer {
    pub fn new() -> Result<Self, macroquad::Error> {
        let over = BlendState::new(
            Equation::Add,
            BlendFactor::One,
            BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
        );
        let pipeline_params = PipelineParams { color_blend: Some(over), ..PipelineParams::default() };
        let shader = ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: FRAGMENT_SHADER };
        let premultiplied =
            load_material(shader, MaterialParams { pipeline_params, ..MaterialParams::default() })?;
        Ok(Self { premultiplied, pages: Vec::new(), page_allowance: 1, stored: HashMap::new(), frame: 0 })
    }

    pub fn draw(&mut self, quads: &[Quad]) {
        self.frame += 1;
        let start_afresh = self.pages.len() > self.page_allowance;
        if start_afresh {
            self.pages.clear();
            self.stored.retain(|_, stored| stored.alone_since.is_some());
        }
        gl_use_material(&self.premultiplied);
        let (mut batch, dpi) = (
            Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None },
            miniquad::window::dpi_scale(),
        );
        for quad in quads {
            let stored = self.store(&quad.sprite);
            if batch.texture.as_ref() != Some(&stored.texture)
                || batch.vertices.len() + 4 >= 4 * QUADS_IN_A_BATCH
            {
                flush(&mut batch);
                batch.texture = Some(stored.texture.clone());
            }
            append(&mut batch, quad, stored.region, dpi);
        }
        flush(&mut batch);
        gl_use_default_material();
        if start_afresh {
            self.page_allowance = self.pages.len() * 2 - self.pages.len().min(1);
        }
        self.stored.retain(|_, stored| stored.alone_since.is_none_or(|frame| frame == self.frame));
    }

    fn store(&mut self, sprite: &Sprite) -> &Stored {
        match self.stored.get_mut(sprite) {
            Some(stored) => stored.alone_since = stored.alone_since.map(|_| self.frame),
            None => {
                let stored = self.upload(sprite);
                self.stored.insert(sprite.clone(), stored);
            }
        }
        &self.stored[sprite]
    }

    fn upload(&mut self, sprite: &Sprite) -> Stored {
        let pixmap = sprite.rasterise();
        let (width, height) = (pixmap.width(), pixmap.height());
        let Some((texture, x, y)) = self.find_room(width, height) else {
            let texture = Texture2D::from_rgba8(width as u16, height as u16, pixmap.data());
            return Stored { texture, region: Rect::UNIT, alone_since: Some(self.frame) };
        };
        let image = Image { bytes: pixmap.take(), width: width as u16, height: height as u16 };
        texture.update_part(&image, x, y, width as i32, height as i32);
        let page = f32::from(PAGE);
        let region = Rect::new(x as f32 / page, y as f32 / page, width as f32 / page, height as f32 / page);
        Stored { texture, region, alone_since: None }
    }

    /// With a clear pixel all round, so that filtering never reaches a neighbour.
    fn find_room(&mut self, width: u32, height: u32) -> Option<(Texture2D, i32, i32)> {
        if height > TALLEST_ON_A_PAGE || width + 2 > PAGE.into() {
            return None;
        }
        let allocate = |(texture, allocator): &mut (Texture2D, AtlasAllocator)| {
            let corner = allocator.allocate(size2(width as i32 + 2, height as i32 + 2))?.rectangle.min;
            Some((texture.clone(), corner.x + 1, corner.y + 1))
        };
        self.pages.iter_mut().find_map(allocate).or_else(|| {
            let texture = Texture2D::from_rgba8(PAGE, PAGE, &vec![0; usize::from(PAGE).pow(2) * 4]);
            allocate(self.pages.push_mut((texture, AtlasAllocator::new(size2(PAGE.into(), PAGE.into())))))
        })
    }
}

fn append(batch: &mut Mesh, quad: &Quad, region: Rect, dpi: f32) {
    let first = batch.vertices.len() as u16;
    let (center, turn) = (quad.rect.center(), Vec2::from_angle(quad.angle));
    for (across, down) in [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)] {
        let offset = turn.rotate(vec2((across - 0.5) * quad.rect.w, (down - 0.5) * quad.rect.h));
        let within = quad.source.at(across, down);
        let uv = region.at(within.x, within.y);
        batch.vertices.push(Vertex {
            position: ((vec2(center.x, center.y) + offset) / dpi).extend(0.0),
            uv: vec2(uv.x, uv.y),
            color: quad.tint[down as usize].premultiplied(),
            normal: Vec4::ZERO,
        });
    }
    batch.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
}

fn flush(batch: &mut Mesh) {
    if !batch.vertices.is_empty() {
        draw_mesh(batch);
        batch.vertices.clear();
        batch.indices.clear();
    }
}
