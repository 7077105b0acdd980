//! Builds a display list. Callers work in layout units; the list is in pixels.

use std::sync::Arc;

use super::sprite::{PictureKey, ThemeKey};
use super::{Align, Color, Icon, Point, Rect, Sprite, TextStyle, typeset};
use crate::rules::Media;
use crate::text::Language;
use crate::theme::{Art, Theme};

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

/// The least width and height of anything that a finger has to hit, in layout units.
pub const TOUCH_TARGET: f32 = 44.0;
/// The long and short sides of a small phone. A canvas always has at least this many layout units.
const SMALLEST: (f32, f32) = (640.0, 360.0);
/// On a screen with longer sides than these, everything is drawn larger.
const ROOMY: (f32, f32) = (800.0, 600.0);
/// Big pictures are drawn at multiples of this, so that resizing a window seldom draws them again.
const BIG_ART_STEP: u32 = 80;

pub struct Canvas {
    pub theme: Arc<Theme>,
    pub language: Language,
    /// Back to front.
    pub quads: Vec<Quad>,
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
        Self { theme, language, quads: Vec::new(), scale, pixels, clip: pixels, opacity: 1.0, stretch: None }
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

    pub fn background(&mut self) {
        self.big_art(Art::Background, self.bounds());
    }

    /// The background that a level names, if it names one.
    pub fn backdrop(&mut self, name: Option<&str>) {
        self.backdrop_in(name, self.bounds());
    }

    pub fn backdrop_in(&mut self, name: Option<&str>, rect: Rect) {
        self.big_art(name.map_or(Art::Background, |name| Art::Backdrop(name.into())), rect);
    }

    pub fn fill(&mut self, rect: Rect, color: Color) {
        self.rounded(rect, 0.0, color);
    }

    pub fn rounded(&mut self, rect: Rect, radius: f32, color: Color) {
        self.gradient(rect, radius, color, color);
    }

    pub fn pill(&mut self, rect: Rect, color: Color) {
        self.rounded(rect, rect.h, color);
    }

    pub fn disc(&mut self, center: Point, diameter: f32, color: Color) {
        self.pill(Rect::around(center, diameter, diameter), color);
    }

    pub fn gradient(&mut self, rect: Rect, radius: f32, top: Color, bottom: Color) {
        self.round_shape(rect, radius, 0, 0, [top, bottom]);
    }

    /// Drawn inside `rect`.
    pub fn ring(&mut self, rect: Rect, radius: f32, width: f32, color: Color) {
        self.round_shape(rect, radius.max(width), 0, self.whole(width), [color; 2]);
    }

    pub fn glow(&mut self, rect: Rect, radius: f32, blur: f32, color: Color) {
        self.round_shape(rect, radius.max(blur), self.whole(blur), 0, [color; 2]);
    }

    /// A card of the theme's panel colour, lifted off what is behind it.
    pub fn card(&mut self, rect: Rect, radius: f32) {
        self.glow(rect.moved(0.0, 3.0), radius, 7.0, Color::SHADE.faded(0.2));
        self.rounded(rect, radius, self.paper());
    }

    /// A track that is filled from the left, by a share from 0 to 1.
    pub fn bar(&mut self, track: Rect, share: f32, color: Color) {
        self.pill(track, self.ink().faded(0.13));
        let inner = track.inset(track.h * 0.13);
        if share > 0.0 {
            let filled = Rect { w: (inner.w * share.min(1.0)).max(inner.h), ..inner };
            self.gradient(filled, track.h, color.lighter(0.35), color);
            let shine = Rect { h: inner.h * 0.22, ..filled.padded(inner.h * 0.4, inner.h * 0.15) };
            self.pill(shine, Color::WHITE.faded(0.45));
        }
    }

    /// A stroke with round ends, at any angle.
    pub fn line(&mut self, from: Point, to: Point, width: f32, color: Color) {
        if from.x == to.x || from.y == to.y {
            return self.rounded(Rect::spanning(from, to).inset(-width / 2.0), width, color);
        }
        let sprite = Sprite::Round { radius: self.whole(width / 2.0), blur: 0, ring: 0 };
        let rect = self.in_pixels(Rect::around(from.toward(to, 0.5), from.distance(to), width));
        let angle = (to.y - from.y).atan2(to.x - from.x);
        self.push(Quad { sprite, source: Rect::new(0.5, 0.0, 0.0, 1.0), rect, tint: [color; 2], angle });
        self.disc(from, width, color);
        self.disc(to, width, color);
    }

    pub fn art(&mut self, art: Art, rect: Rect) {
        self.tinted_art(art, rect, Color::WHITE);
    }

    pub fn tinted_art(&mut self, art: Art, rect: Rect, tint: Color) {
        let (width, height) = (self.whole(rect.w), self.whole(rect.h));
        let sprite = Sprite::Art { theme: ThemeKey(self.theme.clone()), art, width, height };
        self.stamp(sprite, rect.center(), (width, height), 1.0, 0.0, tint);
    }

    /// A picture from a pack. A photo covers `rect`, and anything else is fitted inside it.
    pub fn picture(&mut self, picture: &Media, rect: Rect) {
        let (width, height) = (self.whole(rect.w), self.whole(rect.h));
        let sprite = Sprite::Picture { picture: PictureKey(picture.clone()), width, height };
        self.stamp(sprite, rect.center(), (width, height), 1.0, 0.0, Color::WHITE);
    }

    /// Text that is made as large as fits in `rect`, on as many lines as suit it.
    pub fn label(&mut self, text: &str, rect: Rect, color: Color) {
        let (width, height) = (self.whole(rect.w), self.whole(rect.h));
        let sprite = Sprite::Label { text: text.into(), width, height };
        self.stamp(sprite, rect.center(), (width, height), 1.0, 0.0, color);
    }

    /// A disc in one quad, for where there are many.
    pub fn dot(&mut self, center: Point, diameter: f32, color: Color) {
        self.soft_dot(center, diameter, 0.0, color);
    }

    pub fn soft_dot(&mut self, center: Point, diameter: f32, blur: f32, color: Color) {
        let (radius, blur) = (self.whole(diameter / 2.0), (blur * self.scale).round() as u32);
        let side = 2 * (radius + blur) + 1;
        self.stamp(Sprite::Round { radius, blur, ring: 0 }, center, (side, side), 1.0, 0.0, color);
    }

    /// Colours the edges of the screen.
    pub fn vignette(&mut self, color: Color) {
        let (rect, tint) = (self.pixels, [color; 2]);
        self.push(Quad { sprite: Sprite::Vignette, source: Rect::UNIT.scaled(0.98), rect, tint, angle: 0.0 });
    }

    /// Covers `rect`, cropping what is over.
    pub fn big_art(&mut self, art: Art, rect: Rect) {
        let rect = self.snap(rect);
        let side = |pixels: f32| (pixels as u32).next_multiple_of(BIG_ART_STEP).clamp(BIG_ART_STEP, 3840);
        let (width, height) = (side(rect.w), side(rect.h));
        let (across, down) = ((rect.w / width as f32).min(1.0), (rect.h / height as f32).min(1.0));
        let sprite = Sprite::Art { theme: ThemeKey(self.theme.clone()), art, width, height };
        self.push(Quad {
            sprite,
            source: Rect::UNIT.centered(across, down),
            rect,
            tint: [Color::WHITE; 2],
            angle: 0.0,
        });
    }

    pub fn icon(&mut self, icon: Icon, center: Point, size: f32, color: Color) {
        self.icon_turned(icon, center, size, 1.0, 0.0, color);
    }

    pub fn icon_turned(&mut self, icon: Icon, center: Point, size: f32, zoom: f32, angle: f32, color: Color) {
        let size = self.whole(size);
        self.stamp(Sprite::Icon { icon, size }, center, (size, size), zoom, angle, color);
    }

    /// One line, centred from top to bottom. If it is too wide it is set a little smaller, then cut short.
    pub fn text(&mut self, text: &str, rect: Rect, mut style: TextStyle) {
        let shrink = (rect.w / style.width(text).max(1.0)).clamp(0.8, 1.0);
        let pixels = style.size * self.scale;
        let size = (if shrink < 1.0 { (pixels * shrink).floor() } else { pixels.round() }).max(1.0);
        style.size = size / self.scale;
        let text = style.fit(text, if shrink < 1.0 { rect.w } else { f32::INFINITY });
        let width = style.width(&text);
        let x = match style.align {
            Align::Left => rect.x + width / 2.0,
            Align::Center => rect.center().x,
            Align::Right => rect.right() - width / 2.0,
        };
        let outline = style.outline.map(|color| (style.weight + 0.2, color));
        for (weight, color) in outline.into_iter().chain([(style.weight, style.color)]) {
            let (size, stroke) = (size as u32, (weight * size * 64.0) as u32);
            let extent = typeset::extent(&text, size, stroke);
            let sprite = Sprite::Text { text: text.clone(), size, stroke };
            self.stamp(sprite, Point::new(x, rect.center().y), extent, 1.0, 0.0, color);
        }
    }

    /// As many wrapped lines as fit, centred from top to bottom.
    pub fn paragraph(&mut self, text: &str, rect: Rect, style: TextStyle) {
        let lines = style.wrap(text, rect.w, ((rect.h / style.line_height()) as usize).max(1));
        let mut block = rect.centered(rect.w, style.line_height() * lines.len() as f32);
        for line in lines {
            self.text(&line, block.cut_top(style.line_height()), style);
        }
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

    /// In nine slices, so that one small sprite serves every size.
    fn round_shape(&mut self, rect: Rect, radius: f32, blur: u32, ring: u32, [top, bottom]: [Color; 2]) {
        let rect = self.snap(rect);
        let radius = (radius * self.scale).round().min((rect.w.min(rect.h) / 2.0).floor()) as u32;
        let (outer, corner) = (rect.inset(-(blur as f32)), (radius + blur) as f32);
        let share = corner / (2.0 * corner + 1.0);
        let slices = |start: f32, length: f32| {
            [
                (start, corner, 0.0, share),
                (start + corner, length - 2.0 * corner, 0.5, 0.0),
                (start + length - corner, corner, 1.0 - share, share),
            ]
        };
        for (row, (y, h, v, down)) in slices(outer.y, outer.h).into_iter().enumerate() {
            let tint = [y, y + h].map(|edge| top.mixed(bottom, (edge - outer.y) / outer.h.max(1.0)));
            for (column, (x, w, u, across)) in slices(outer.x, outer.w).into_iter().enumerate() {
                if ring == 0 || (row, column) != (1, 1) {
                    let (sprite, source) =
                        (Sprite::Round { radius, blur, ring }, Rect::new(u, v, across, down));
                    self.push(Quad { sprite, source, rect: Rect::new(x, y, w, h), tint, angle: 0.0 });
                }
            }
        }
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
