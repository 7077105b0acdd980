//! The graphics card, through macroquad.

use macroquad::material::{
    Material, MaterialParams, gl_use_default_material, gl_use_material, load_material,
};
use macroquad::math::{Vec2, Vec4};
use macroquad::miniquad::{
    self, BlendFactor, BlendState, BlendValue, Equation, PipelineParams, ShaderSource,
};
use macroquad::models::{Mesh, draw_mesh};
use macroquad::texture::{Image, Texture2D};
use resvg::tiny_skia::Pixmap;

use crate::scene::renderer::{Gpu, Vertex};

const VERTEX_SHADER: &str = "#version 100
attribute vec3 position; attribute vec2 texcoord; attribute vec4 color0;
varying highp vec2 uv; varying lowp vec4 tint;
uniform mat4 Model; uniform mat4 Projection;
void main() { gl_Position = Projection * Model * vec4(position, 1.0); uv = texcoord; tint = color0 / 255.0; }";
const FRAGMENT_SHADER: &str = "#version 100
varying highp vec2 uv; varying lowp vec4 tint;
uniform sampler2D Texture;
void main() { gl_FragColor = tint * texture2D(Texture, uv); }";

pub struct OpenGl {
    premultiplied: Material,
}

impl OpenGl {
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
        Ok(Self { premultiplied })
    }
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

    fn draw(&mut self, texture: &Texture2D, quads: &[[Vertex; 4]]) {
        let dpi = miniquad::window::dpi_scale();
        let mut mesh = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: Some(texture.clone()) };
        for corners in quads {
            let first = mesh.vertices.len() as u16;
            mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
            mesh.vertices.extend(corners.map(|corner| macroquad::models::Vertex {
                position: (Vec2::from(corner.position) / dpi).extend(0.0),
                uv: corner.source.into(),
                color: corner.color,
                normal: Vec4::ZERO,
            }));
        }
        gl_use_material(&self.premultiplied);
        draw_mesh(&mesh);
        gl_use_default_material();
    }
}
