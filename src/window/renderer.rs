//! The graphics card, through macroquad. A window's own buffer is lost at each swap, so the picture is
//! kept in a texture, and each frame ends by copying that to the window.

use macroquad::material::{
    Material, MaterialParams, gl_use_default_material, gl_use_material, load_material,
};
use macroquad::math::{Vec3, Vec4};
use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, Equation, FilterMode, PipelineParams, RenderPass, ShaderSource,
    TextureParams,
};
use macroquad::models::{Mesh, draw_mesh};
use macroquad::texture::{Image, Texture2D};
use macroquad::window::{InternalGlContext, get_internal_gl};
use resvg::tiny_skia::Pixmap;

use crate::scene::Rect;
use crate::scene::renderer::{Gpu, Vertex};

const VERTEX_SHADER: &str = "#version 100
attribute vec3 position; attribute vec2 texcoord; attribute vec4 color0;
varying highp vec2 uv; varying lowp vec4 tint;
void main() { gl_Position = vec4(position, 1.0); uv = texcoord; tint = color0 / 255.0; }";
const FRAGMENT_SHADER: &str = "#version 100
varying highp vec2 uv; varying lowp vec4 tint;
uniform sampler2D Texture;
void main() { gl_FragColor = tint * texture2D(Texture, uv); }";
/// Without a tint, software OpenGL copies a window's worth of pixels faster.
const COPYING_SHADER: &str = "#version 100
varying highp vec2 uv;
uniform sampler2D Texture;
void main() { gl_FragColor = texture2D(Texture, uv); }";

/// What has been drawn so far.
struct Picture {
    size: (u32, u32),
    texture: Texture2D,
    /// It draws into the texture, and owns it.
    pass: RenderPass,
}

pub struct OpenGl {
    blending: Material,
    copying: Material,
    picture: Picture,
}

impl OpenGl {
    pub fn new() -> Result<Self, macroquad::Error> {
        let over = BlendState::new(
            Equation::Add,
            BlendFactor::One,
            BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
        );
        let material = |fragment, color_blend| {
            let pipeline_params = PipelineParams { color_blend, ..PipelineParams::default() };
            let shader = ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment };
            load_material(shader, MaterialParams { pipeline_params, ..MaterialParams::default() })
        };
        Ok(Self {
            blending: material(FRAGMENT_SHADER, Some(over))?,
            copying: material(COPYING_SHADER, None)?,
            picture: Picture::new((1, 1)),
        })
    }

    /// Copies the whole picture to the window, so it does not matter if the window was covered meanwhile.
    pub fn present(&self) {
        draw_into(None, None);
        self.cover(&self.copying, Some(&self.picture.texture), [255; 4]);
    }

    /// Covers all that may be drawn on. With no texture, it is plain `color`.
    fn cover(&self, material: &Material, texture: Option<&Texture2D>, color: [u8; 4]) {
        let (width, height) = (self.picture.size.0 as f32, self.picture.size.1 as f32);
        // A texture that was drawn into has its bottom row first.
        let corner = |(across, down): (f32, f32)| Vertex {
            position: [across * width, down * height],
            source: [across, 1.0 - down],
            color,
        };
        self.draw_quads(material, texture, &[[(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(corner)]);
    }

    fn draw_quads(&self, material: &Material, texture: Option<&Texture2D>, quads: &[[Vertex; 4]]) {
        let (width, height) = (self.picture.size.0 as f32, self.picture.size.1 as f32);
        let mut mesh = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: texture.cloned() };
        for corners in quads {
            let first = mesh.vertices.len() as u16;
            mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
            mesh.vertices.extend(corners.map(|Vertex { position: [x, y], source, color }| {
                macroquad::models::Vertex {
                    position: Vec3::new(2.0 * x / width - 1.0, 1.0 - 2.0 * y / height, 0.0),
                    uv: source.into(),
                    color,
                    normal: Vec4::ZERO,
                }
            }));
        }
        gl_use_material(material);
        draw_mesh(&mesh);
        gl_use_default_material();
    }
}

impl Picture {
    fn new((width, height): (u32, u32)) -> Self {
        let (min_filter, mag_filter) = (FilterMode::Nearest, FilterMode::Nearest);
        let params = TextureParams { width, height, min_filter, mag_filter, ..TextureParams::default() };
        with_gl(|gl| {
            let texture = gl.quad_context.new_render_texture(params);
            let pass = gl.quad_context.new_render_pass(texture, None);
            Self { size: (width, height), texture: Texture2D::from_miniquad_texture(texture), pass }
        })
    }
}

/// Sends what is drawn next to a texture, or with none to the window.
fn draw_into(pass: Option<RenderPass>, clip: Option<Rect>) {
    with_gl(|gl| {
        gl.quad_gl.render_pass(pass);
        gl.quad_gl.scissor(clip.map(|clip| (clip.x as i32, clip.y as i32, clip.w as i32, clip.h as i32)));
    });
}

/// `work` must use macroquad only through what it is given.
fn with_gl<T>(work: impl FnOnce(InternalGlContext) -> T) -> T {
    // SAFETY: this is the window's thread, and no other borrow of macroquad's state lasts while `work` runs.
    work(unsafe { get_internal_gl() })
}

impl Gpu for OpenGl {
    type Texture = Texture2D;

    fn create(&mut self, width: u32, height: u32) -> Texture2D {
        Texture2D::from_rgba8(width as u16, height as u16, &vec![0; (4 * width * height) as usize])
    }

    fn write(&mut self, texture: &Texture2D, (x, y): (u32, u32), picture: Pixmap) {
        let (width, height) = (picture.width() as u16, picture.height() as u16);
        let image = Image { bytes: picture.take(), width, height };
        texture.update_part(&image, x as i32, y as i32, width.into(), height.into());
    }

    fn begin_patch(&mut self, size: (u32, u32), patch: Rect) {
        if size != self.picture.size {
            let outgrown = std::mem::replace(&mut self.picture, Picture::new(size));
            with_gl(|gl| gl.quad_context.delete_render_pass(outgrown.pass));
        }
        draw_into(Some(self.picture.pass), Some(patch));
        self.cover(&self.blending, None, [0, 0, 0, 255]);
    }

    fn draw(&mut self, texture: &Texture2D, quads: &[[Vertex; 4]]) {
        self.draw_quads(&self.blending, Some(texture), quads);
    }
}
