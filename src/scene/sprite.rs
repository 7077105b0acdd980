//! The pictures that a display list is made of. Each is drawn for the exact size at which it is
//! shown, which is what keeps everything sharp.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg;

use super::{Icon, typeset};
use crate::theme::{Art, Theme};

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

/// Sizes are in pixels. Equal sprites have equal pictures, so a backend can keep them.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Sprite {
    Art {
        theme: ThemeKey,
        art: Art,
        width: u32,
        height: u32,
    },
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
            Self::Icon { icon, size } => draw_icon(*icon, *size),
            Self::Text { text, size, stroke } => typeset::draw(text, *size, *stroke),
            Self::Round { radius, blur, ring } => draw_round(*radius, *blur, *ring),
        }
    }
}

pub(super) fn blank(width: u32, height: u32) -> Pixmap {
    let side = |pixels: u32| pixels.clamp(1, 8192);
    Pixmap::new(side(width), side(height)).expect("the size is within bounds")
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
