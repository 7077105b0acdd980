//! Themes: every picture, colour and sound that a player can swap.
//!
//! A theme holds only what it has. The default theme supplies the rest, so drawing never fails.

mod discover;
pub mod fonts;
mod frame;
mod load;
mod manifest;
mod palette;
mod picture;
mod report;
mod sound;
mod store;
mod svg;
pub mod synth;
#[cfg(test)]
mod tests;
mod tile;
mod wav;

use std::sync::LazyLock;

use resvg::tiny_skia::Pixmap;

use self::frame::{DISTINCT_KINDS, derive};
use self::manifest::Area;
pub use self::manifest::FILE_NAME as THEME_MANIFEST;
pub use self::palette::Palette;
use self::picture::{Fit, Picture, blank};
pub use self::sound::{Samples, Sound};
use self::store::{Slot, Store};
use self::tile::Face;
#[cfg(test)]
pub use self::wav::steady_wav;
pub use self::wav::{MAX_SOUND_SECONDS, SAMPLE_RATE};
use crate::content::Files;
use crate::problem::Problem;
use crate::rules::Side;
use crate::text::Text;

const DEFAULT_ID: &str = "default";
const SOUNDS: [&str; 11] =
    ["select", "match", "refuse", "shuffle", "hint", "undo", "place", "win", "lose", "click", "tick"];

/// The backdrops of the default theme, in the order of the campaign's chapters.
pub const BACKDROPS: [&str; 9] =
    ["meadow", "pond", "fortress", "autumn", "shore", "bamboo", "snow", "festival", "peaks"];

static DEFAULT: LazyLock<Theme> = LazyLock::new(Theme::builtin);

/// Something that a theme can draw.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum Art {
    /// Body and face together.
    Tile {
        kind: u8,
        look: Look,
    },
    /// A tile with no face.
    Body(Look),
    /// The face of a kind, with no tile under it.
    Face(u8),
    Wall,
    /// A lock, cover or badge. It is blank unless [`Theme::has_mark`].
    Mark(String),
    Stone(Side),
    Wood,
    Background,
    /// A background that a level asks for by name.
    Backdrop(String),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Look {
    Normal,
    Selected,
    Matched,
}

impl Look {
    /// This look, then those that may stand in for it.
    fn and_stand_ins(self) -> &'static [Look] {
        match self {
            Look::Normal => &[Look::Normal],
            Look::Selected => &[Look::Selected, Look::Normal],
            Look::Matched => &[Look::Matched, Look::Selected, Look::Normal],
        }
    }
}

pub struct Theme {
    name: Text,
    palette: Palette,
    tile_aspect: f32,
    face_area: Area,
    /// The highest kind that the theme gives a face. Later kinds are derived.
    faces: u8,
    store: Store,
}

impl Theme {
    /// The default theme.
    pub fn builtin() -> Theme {
        load::load(DEFAULT_ID, &Files::builtin_themes().subtree(DEFAULT_ID), Palette::default()).0
    }

    /// Reads the manifest and the file names. A damaged picture shows only in [`Self::verify`] and
    /// [`Self::take_warnings`].
    pub fn load(id: &str, files: &Files) -> (Theme, Vec<Problem>) {
        load::load(id, files, DEFAULT.palette)
    }

    pub fn name(&self) -> &Text {
        &self.name
    }

    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    /// A tile's width over its height.
    pub fn tile_aspect(&self) -> f32 {
        self.tile_aspect
    }

    /// Where a tile has room for a face: left, top, right and bottom, as shares of its size.
    pub fn face_area(&self) -> [f32; 4] {
        let Area { left, top, right, bottom } = self.face_area;
        [left, top, right, bottom]
    }

    /// Whether the picture alone may not tell this kind from others.
    pub fn needs_number(&self, kind: u8) -> bool {
        kind > DISTINCT_KINDS && self.own_face(kind, Look::Normal).is_none()
    }

    pub fn has_mark(&self, name: &str) -> bool {
        self.picture(&Slot::Art(Art::Mark(name.to_owned()))).is_some()
    }

    /// The samples that replace a built-in effect: one channel, at [`SAMPLE_RATE`].
    pub fn sound(&self, name: &str) -> Option<Vec<f32>> {
        self.store.sound(name)
    }

    /// Decodes every picture and sound.
    pub fn verify(&self) -> Vec<Problem> {
        self.store.verify()
    }

    /// The problems met in drawing since the last call.
    pub fn take_warnings(&self) -> Vec<Problem> {
        self.store.take_warnings()
    }

    /// Draws premultiplied pixels. A side of 0 is taken as 1.
    pub fn render(&self, art: &Art, width: u32, height: u32) -> Pixmap {
        let picture = match art {
            Art::Tile { kind, look } => return self.render_tile(*kind, *look, width, height),
            Art::Body(look) => return self.render_body(*look, width, height),
            Art::Face(kind) => return self.render_face(*kind, width, height),
            Art::Backdrop(_) => self.backdrop(art),
            _ => self.picture(&Slot::Art(art.clone())),
        };
        let Some(picture) = picture else { return blank(width, height) };
        let fit = match art {
            Art::Stone(_) => Fit::Contain,
            Art::Background | Art::Backdrop(_) | Art::Wood => Fit::Cover,
            _ if picture.opaque => Fit::Cover,
            // A round badge stays round, while an overlay takes the shape of the tile.
            Art::Mark(_) if picture.is_square() => Fit::Contain,
            _ => Fit::Stretch,
        };
        picture.draw(width, height, fit)
    }

    fn render_tile(&self, kind: u8, look: Look, width: u32, height: u32) -> Pixmap {
        let mut tile = self.render_body(look, width, height);
        if let Some(face) = self.face(kind, look).or_else(|| DEFAULT.face(kind, look)) {
            tile::draw_face(&mut tile, self.face_area, &face, look != Look::Normal);
        }
        tile
    }

    fn render_body(&self, look: Look, width: u32, height: u32) -> Pixmap {
        let Some((body, found)) = self.own_body(look).or_else(|| DEFAULT.own_body(look)) else {
            return blank(width, height);
        };
        let mut tile = body.draw(width, height, Fit::Stretch);
        if look != Look::Normal && found == Look::Normal {
            tile::gild(&mut tile);
        }
        tile
    }

    fn render_face(&self, kind: u8, width: u32, height: u32) -> Pixmap {
        let mut picture = blank(width, height);
        if let Some(face) = self.face(kind, Look::Normal).or_else(|| DEFAULT.face(kind, Look::Normal)) {
            tile::draw_face(&mut picture, tile::WHOLE_AREA, &face, false);
        }
        picture
    }

    /// A theme with a background of its own keeps it, unless it also has this backdrop.
    fn backdrop(&self, art: &Art) -> Option<&Picture> {
        let (named, plain) = (Slot::Art(art.clone()), Slot::Art(Art::Background));
        let own = self.store.picture(&named).or_else(|| self.store.picture(&plain));
        own.or_else(|| DEFAULT.store.picture(&named)).or_else(|| DEFAULT.store.picture(&plain))
    }

    fn picture(&self, slot: &Slot) -> Option<&Picture> {
        self.store.picture(slot).or_else(|| DEFAULT.store.picture(slot))
    }

    fn own_body(&self, look: Look) -> Option<(&Picture, Look)> {
        look.and_stand_ins().iter().find_map(|&look| Some((self.store.picture(&Slot::Body(look))?, look)))
    }

    fn own_face(&self, kind: u8, look: Look) -> Option<&Picture> {
        // Without its normal picture a tile would change into another thing when selected.
        self.store.picture(&Slot::face(kind, Look::Normal))?;
        look.and_stand_ins().iter().find_map(|&look| self.store.picture(&Slot::face(kind, look)))
    }

    fn face(&self, kind: u8, look: Look) -> Option<Face<'_>> {
        let (source, frame) = derive(kind, self.faces)?;
        Some(Face { picture: self.own_face(source, look)?, frame })
    }
}
