//! Builds a display list. Callers work in layout units; the list is in pixels.

mod pictures;
mod shapes;
mod transcript;
mod words;

use std::sync::Arc;

pub use self::transcript::{Prose, Words};
use super::{Color, Point, Rect, Sprite};
use crate::text::Language;
use crate::theme::Theme;

/// Part of a sprite, stretched over a rectangle and multiplied by a colour.
#[derive(Clone, PartialEq)]
pub struct Quad {
    pub sprite: Sprite,
    /// The part, in shares of the sprite's size. It may have no width or height, to repeat one row or column.
    pub source: Rect,
    pub rect: Rect,
    /// The colour at the top edge and at the bottom edge.
    pub tint: [Color; 2],
    /// Clockwise about the centre, in radians.
    pub angle: f32,
}

impl Quad {
    /// The smallest upright rectangle that holds it.
    pub fn bounds(&self) -> Rect {
        let (sin, cos) = (self.angle.sin().abs(), self.angle.cos().abs());
        let (w, h) = (self.rect.w.abs(), self.rect.h.abs());
        self.rect.centered(w * cos + h * sin, w * sin + h * cos)
    }
}

/// The least width and height of anything that a finger has to hit, in layout units.
pub const TOUCH_TARGET: f32 = 44.0;
/// The long and short sides of a small phone. A canvas always has at least this many layout units.
const SMALLEST: (f32, f32) = (640.0, 360.0);
/// On a screen with longer sides than these, everything is drawn larger.
const ROOMY: (f32, f32) = (800.0, 600.0);

pub struct Canvas {
    pub theme: Arc<Theme>,
    pub language: Language,
    /// Back to front.
    pub quads: Vec<Quad>,
    /// `None` unless the picture is to be read out.
    pub transcript: Option<Vec<Words>>,
    /// Pixels in a layout unit.
    scale: f32,
    pixels: Rect,
    clip: Rect,
    opacity: f32,
    stretch: Option<Stretch>,
}

/// Multiplies positions in pixels, and then moves them.
#[derive(Clone, Copy)]
struct Stretch {
    factor: Point,
    shift: Point,
}

impl Stretch {
    fn apply(self, rect: Rect) -> Rect {
        let Self { factor, shift } = self;
        Rect::new(
            rect.x * factor.x + shift.x,
            rect.y * factor.y + shift.y,
            rect.w * factor.x,
            rect.h * factor.y,
        )
    }
}

impl Canvas {
    pub fn new(width: u32, height: u32, theme: Arc<Theme>, language: Language) -> Self {
        let pixels = Rect::new(0.0, 0.0, width.max(1) as f32, height.max(1) as f32);
        let scale = scale_for(pixels.w, pixels.h);
        Self {
            theme,
            language,
            quads: Vec::new(),
            transcript: None,
            scale,
            pixels,
            clip: pixels,
            opacity: 1.0,
            stretch: None,
        }
    }

    /// For a screen that has `density` pixels to each of the system's points. Without it a phone
    /// would be taken for a large monitor.
    pub fn with_density(mut self, density: f32) -> Self {
        let density = if density.is_finite() { density.clamp(0.25, 8.0) } else { 1.0 };
        self.scale = density * scale_for(self.pixels.w / density, self.pixels.h / density);
        self
    }

    /// As a phone that is held upright.
    pub fn is_narrow(&self) -> bool {
        self.bounds().w < 600.0
    }

    /// As a phone that is held sideways.
    pub fn is_short(&self) -> bool {
        self.bounds().h < 500.0
    }

    pub fn scale(&self) -> f32 {
        self.scale
    }

    pub fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, self.pixels.w / self.scale, self.pixels.h / self.scale)
    }

    pub fn accent(&self) -> Color {
        Color(self.theme.palette().accent)
    }

    pub fn ink(&self) -> Color {
        Color(self.theme.palette().ink)
    }

    pub fn paper(&self) -> Color {
        Color(self.theme.palette().panel)
    }

    /// Ink for what matters less.
    pub fn soft_ink(&self) -> Color {
        self.ink().mixed(self.paper(), 0.28)
    }

    pub fn say(&self, key: &str) -> String {
        self.language.say(key)
    }

    pub fn clipped(&mut self, to: Rect, draw: impl FnOnce(&mut Self)) {
        let Some(inner) = self.snap(to).intersection(self.clip) else { return };
        let outer = std::mem::replace(&mut self.clip, inner);
        draw(self);
        self.clip = outer;
    }

    /// As [`Canvas::clipped`], for a caller that cannot lend the canvas. Returns what `end_clip` takes.
    pub fn begin_clip(&mut self, to: Rect) -> Rect {
        let inner = self.snap(to).intersection(self.clip).unwrap_or_default();
        std::mem::replace(&mut self.clip, inner)
    }

    pub fn end_clip(&mut self, outer: Rect) {
        self.clip = outer;
    }

    /// Applies to all that is drawn from now on.
    pub fn set_opacity(&mut self, opacity: f32) {
        self.opacity = opacity;
    }

    pub fn faded(&mut self, opacity: f32, draw: impl FnOnce(&mut Self)) {
        let outer = self.opacity;
        self.opacity *= opacity;
        draw(self);
        self.opacity = outer;
    }

    /// Stretches what `draw` draws about `center`. Its pictures are made at their usual size, so
    /// an animation makes no new ones.
    pub fn stretched(&mut self, center: Point, across: f32, down: f32, draw: impl FnOnce(&mut Self)) {
        if (across, down) == (1.0, 1.0) {
            return draw(self);
        }
        let shift = Point::new(center.x * self.scale * (1.0 - across), center.y * self.scale * (1.0 - down));
        let outer = self.stretch;
        let inner = Rect::new(shift.x, shift.y, across, down);
        let both = outer.map_or(inner, |outer| outer.apply(inner));
        self.stretch =
            Some(Stretch { factor: Point::new(both.w, both.h), shift: Point::new(both.x, both.y) });
        draw(self);
        self.stretch = outer;
    }

    pub fn zoomed(&mut self, center: Point, zoom: f32, draw: impl FnOnce(&mut Self)) {
        self.stretched(center, zoom, zoom, draw);
    }

    /// Rounds a length down to whole pixels.
    pub fn floor(&self, length: f32) -> f32 {
        (length * self.scale).floor().max(1.0) / self.scale
    }

    fn whole(&self, length: f32) -> u32 {
        ((length * self.scale).round() as u32).max(1)
    }

    pub fn in_pixels(&self, rect: Rect) -> Rect {
        Rect::new(rect.x * self.scale, rect.y * self.scale, rect.w * self.scale, rect.h * self.scale)
    }

    fn snap(&self, rect: Rect) -> Rect {
        let Rect { x, y, w, h } = self.in_pixels(rect);
        let length = |length: f32| if length > 0.0 { length.round().max(1.0) } else { 0.0 };
        Rect::new(round_half_up(x), round_half_up(y), length(w), length(h))
    }

    fn stamp(
        &mut self,
        sprite: Sprite,
        center: Point,
        (width, height): (u32, u32),
        zoom: f32,
        angle: f32,
        color: Color,
    ) {
        let (w, h) = (width as f32, height as f32);
        let (x, y) = (center.x * self.scale - w / 2.0, center.y * self.scale - h / 2.0);
        let rect = Rect::new(round_half_up(x), round_half_up(y), w, h).scaled(zoom);
        self.push(Quad { sprite, source: Rect::UNIT, rect, tint: [color; 2], angle });
    }

    fn push(&mut self, mut quad: Quad) {
        if let Some(stretch) = self.stretch {
            quad.rect = stretch.apply(quad.rect);
        }
        quad.tint = quad.tint.map(|color| color.faded(self.opacity));
        let Some(seen) = quad.rect.intersection(self.clip) else { return };
        if quad.tint.iter().all(|color| color.0[3] == 0) {
            return;
        }
        if quad.angle == 0.0 {
            let (Rect { x, y, w, h }, source) = (quad.rect, quad.source);
            let corner = source.at((seen.x - x) / w, (seen.y - y) / h);
            quad.source = Rect::new(corner.x, corner.y, source.w * seen.w / w, source.h * seen.h / h);
            quad.rect = seen;
        }
        self.quads.push(quad);
    }
}

/// Pixels in a layout unit, on a screen of ordinary density.
fn scale_for(width: f32, height: f32) -> f32 {
    let fit = |(long, short): (f32, f32)| (width.max(height) / long).min(width.min(height) / short);
    if fit(ROOMY) > 1.0 {
        // A large window gets more room as well as larger things.
        1.0 + (fit(ROOMY) - 1.0) * 0.8
    } else {
        fit(SMALLEST).min(1.0)
    }
}

/// The small bias makes halves fall the same way despite floating-point noise, so grids stay even.
fn round_half_up(value: f32) -> f32 {
    (value + 0.51).floor()
}
