//! Rounded rectangles, discs, rings and lines.

use super::{Canvas, Quad};
use crate::scene::sprite::hexagon_size;
use crate::scene::{Color, Point, Rect, Sprite};

impl Canvas {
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

    /// A disc in one quad, for where there are many.
    pub fn dot(&mut self, center: Point, diameter: f32, color: Color) {
        self.soft_dot(center, diameter, 0.0, color);
    }

    pub fn soft_dot(&mut self, center: Point, diameter: f32, blur: f32, color: Color) {
        let (radius, blur) = (self.whole(diameter / 2.0), (blur * self.scale).round() as u32);
        let side = 2 * (radius + blur) + 1;
        self.stamp(Sprite::Round { radius, blur, ring: 0 }, center, (side, side), 1.0, 0.0, color);
    }

    /// With a corner at the top. `width` is from side to side.
    pub fn hexagon(&mut self, center: Point, width: f32, color: Color) {
        let width = self.whole(width);
        self.stamp(Sprite::Hexagon { width }, center, hexagon_size(width), 1.0, 0.0, color);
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

    /// Colours the edges of the screen.
    pub fn vignette(&mut self, color: Color) {
        let (rect, tint) = (self.pixels, [color; 2]);
        self.push(Quad { sprite: Sprite::Vignette, source: Rect::UNIT.scaled(0.98), rect, tint, angle: 0.0 });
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
}
