//! The page's WebGL canvas. Its side is in web/src/graphics.js.

use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};

use resvg::tiny_skia::Pixmap;

use crate::scene::Rect;
use crate::scene::renderer::{Gpu, Vertex};

#[link(wasm_import_module = "graphics")]
unsafe extern "C" {
    safe fn begin_patch(width: u32, height: u32, x: f32, y: f32, w: f32, h: f32);
    safe fn create_texture(id: u32, width: u32, height: u32);
    fn write_texture(id: u32, x: u32, y: u32, width: u32, height: u32, pixels: *const u8);
    safe fn delete_texture(id: u32);
    fn draw_quads(id: u32, quads: *const [Vertex; 4], count: usize);
}

pub struct WebGl;

#[derive(PartialEq)]
pub struct Texture(u32);

impl Drop for Texture {
    fn drop(&mut self) {
        delete_texture(self.0);
    }
}

impl Gpu for WebGl {
    type Texture = Rc<Texture>;

    fn create(&mut self, width: u32, height: u32) -> Self::Texture {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        create_texture(id, width, height);
        Rc::new(Texture(id))
    }

    fn write(&mut self, texture: &Self::Texture, (x, y): (u32, u32), picture: Pixmap) {
        // SAFETY: the page reads four bytes for each pixel, and copies them before it returns.
        unsafe { write_texture(texture.0, x, y, picture.width(), picture.height(), picture.data().as_ptr()) }
    }

    fn begin_patch(&mut self, (width, height): (u32, u32), patch: Rect) {
        begin_patch(width, height, patch.x, patch.y, patch.w, patch.h);
    }

    fn draw(&mut self, texture: &Self::Texture, quads: &[[Vertex; 4]]) {
        // SAFETY: the page reads that many quads, and copies them before it returns.
        unsafe { draw_quads(texture.0, quads.as_ptr(), quads.len()) }
    }
}
