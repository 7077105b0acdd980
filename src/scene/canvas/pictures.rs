//! The pictures of themes and packs, and icons.

use super::{Canvas, Quad};
use crate::model::Media;
use crate::scene::sprite::{PictureKey, ThemeKey, turned_size};
use crate::scene::{Color, Icon, Point, Rect, Sprite};
use crate::theme::Art;

/// Big pictures are drawn at multiples of this, so that resizing a window seldom draws them again.
const BIG_ART_STEP: u32 = 80;
/// The longest side at which a board's picture is drawn. A board that is zoomed further stretches it.
const LARGEST_BOARD: f32 = 2048.0;

impl Canvas {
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

    pub fn art(&mut self, art: Art, rect: Rect) {
        self.tinted_art(art, rect, Color::WHITE);
    }

    pub fn tinted_art(&mut self, art: Art, rect: Rect, tint: Color) {
        let (width, height) = (self.whole(rect.w), self.whole(rect.h));
        let sprite = Sprite::Art { theme: ThemeKey(self.theme.clone()), art, width, height };
        self.stamp(sprite, rect.center(), (width, height), 1.0, 0.0, tint);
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

    /// A picture from a pack. A photo covers `rect`, and anything else is fitted inside it.
    pub fn picture(&mut self, picture: &Media, rect: Rect) {
        let (width, height) = (self.whole(rect.w), self.whole(rect.h));
        let sprite = Sprite::Picture { picture: PictureKey(picture.clone()), width, height };
        self.stamp(sprite, rect.center(), (width, height), 1.0, 0.0, Color::WHITE);
    }

    /// A board's picture, which fills `rect` and is then turned clockwise about its middle.
    pub fn turned_picture(&mut self, picture: &Media, rect: Rect, degrees: u16) {
        let rect = self.snap(rect);
        let longest = rect.w.max(rect.h).max(1.0);
        // While a board is zoomed past the screen, one picture serves for all its sizes.
        let is_zoomed = longest > self.pixels.w.max(self.pixels.h).min(LARGEST_BOARD);
        let scale = if is_zoomed { LARGEST_BOARD / longest } else { 1.0 };
        let [width, height] = [rect.w, rect.h].map(|side| ((side * scale).round() as u32).max(1));
        let picture = PictureKey(picture.clone());
        let sprite = match degrees {
            0 => Sprite::Picture { picture, width, height },
            _ => Sprite::Turned { picture, width, height, degrees },
        };
        let (across, down) = turned_size(rect.w, rect.h, degrees);
        let rect = rect.centered(across, down);
        self.push(Quad { sprite, source: Rect::UNIT, rect, tint: [Color::WHITE; 2], angle: 0.0 });
    }

    /// A photo of `size` pixels, turned clockwise and stretched over `rect`. Moving or zooming it seldom
    /// draws it again.
    pub fn uncut_picture(&mut self, picture: &Media, size: (u32, u32), quarter_turns: u8, rect: Rect) {
        let rect = self.in_pixels(rect);
        let shown = rect.w.max(rect.h).clamp(1.0, LARGEST_BOARD / 2.0);
        let halvings = (size.0.max(size.1) as f32 / shown).max(1.0).log2() as u32;
        let [width, height] = [size.0, size.1].map(|side| side.checked_shr(halvings).unwrap_or(0).max(1));
        let degrees = u16::from(quarter_turns % 4) * 90;
        let sprite = Sprite::Uncut { picture: PictureKey(picture.clone()), width, height, degrees };
        self.push(Quad { sprite, source: Rect::UNIT, rect, tint: [Color::WHITE; 2], angle: 0.0 });
    }

    pub fn icon(&mut self, icon: Icon, center: Point, size: f32, color: Color) {
        self.icon_turned(icon, center, size, 1.0, 0.0, color);
    }

    pub fn icon_turned(&mut self, icon: Icon, center: Point, size: f32, zoom: f32, angle: f32, color: Color) {
        let size = self.whole(size);
        self.stamp(Sprite::Icon { icon, size }, center, (size, size), zoom, angle, color);
    }
}
