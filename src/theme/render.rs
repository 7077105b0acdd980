//! A loaded theme, which draws its own pictures and falls back on the default theme's.

use std::sync::LazyLock;

use resvg::tiny_skia::Pixmap;

use super::art::{Art, Look, Slot};
use super::audio::Samples;
use super::frame::{DISTINCT_KINDS, derive};
use super::load::{Contents, load};
use super::manifest::Area;
use super::palette::Palette;
use super::picture::{Fit, Picture, blank};
use super::purpose::Purpose;
use super::sound::Sound;
use super::synth;
use super::tile::{self, Face};
use crate::content::Files;
use crate::problem::Problem;
use crate::text::{Language, Text};

const DEFAULT_ID: &str = "default";

static DEFAULT: LazyLock<Theme> = LazyLock::new(Theme::builtin);

pub struct Theme(pub(super) Contents);

impl Sound {
    /// The theme's own version, or else the built-in one.
    pub fn samples(self, theme: &Theme) -> Samples {
        theme.sound(&self.name()).unwrap_or_else(|| synth::synthesise(self)).into()
    }
}

impl Theme {
    /// The default theme.
    pub fn builtin() -> Theme {
        let files = Files::builtin_themes().subtree(DEFAULT_ID);
        Theme(load(DEFAULT_ID, &files, Palette::default()).0)
    }

    /// Reads the manifest and the file names. A damaged picture shows only in [`Self::verify`] and
    /// [`Self::take_warnings`].
    pub fn load(id: &str, files: &Files) -> (Theme, Vec<Problem>) {
        let (contents, problems) = load(id, files, DEFAULT.0.palette);
        (Theme(contents), problems)
    }

    pub fn name(&self) -> &Text {
        &self.0.name
    }

    /// The files that it was loaded from.
    pub fn files(&self) -> &Files {
        &self.0.store.files
    }

    /// The path of each picture and sound that it uses.
    pub fn used_files(&self) -> impl Iterator<Item = (&str, Purpose)> {
        self.0.store.used_files()
    }

    pub fn palette(&self) -> &Palette {
        &self.0.palette
    }

    /// A tile's width over its height.
    pub fn tile_aspect(&self) -> f32 {
        self.0.tile_aspect
    }

    /// Where a tile has room for a face: left, top, right and bottom, as shares of its size.
    pub fn face_area(&self) -> [f32; 4] {
        let Area { left, top, right, bottom } = self.0.face_area;
        [left, top, right, bottom]
    }

    /// Whether the picture alone may not tell this kind from others.
    pub fn needs_number(&self, kind: u8) -> bool {
        kind > DISTINCT_KINDS && self.own_face(kind, Look::Normal).is_none()
    }

    /// What a screen reader calls the picture of `kind`. No two kinds are called the same.
    pub fn tile_name(&self, kind: u8, language: Language) -> String {
        let name_in = |theme: &Theme, kind: u8| {
            let (source, frame) = derive(kind, theme.0.faces)?;
            let name = theme.0.names.get(&source)?.get(language);
            Some(frame.map_or_else(|| name.to_owned(), |frame| language.fill(frame.name, &[&name])))
        };
        let name_of = |kind| name_in(self, kind).or_else(|| name_in(&DEFAULT, kind)).unwrap_or_default();
        let name = name_of(kind);
        if (1..kind).any(|earlier| name_of(earlier) == name) { format!("{name} {kind}") } else { name }
    }

    /// Whether a stone or a piece of this kind is to show the theme's face.
    pub fn dresses_piece(&self, kind: u8) -> bool {
        self.0.dresses_pieces && self.own_face(kind, Look::Normal).is_some()
    }

    pub fn has_mark(&self, name: &str) -> bool {
        self.picture(&Slot::Art(Art::Mark(name.to_owned()))).is_some()
    }

    /// The samples that replace a built-in effect: one channel, at [`super::SAMPLE_RATE`].
    pub fn sound(&self, name: &str) -> Option<Vec<f32>> {
        self.0.store.sound(name)
    }

    /// The share of its photos and other bitmaps that is decoded, or `None` once all are. Drawing one
    /// that is not decoded yet can take a good part of a second.
    pub fn loading(&self) -> Option<f32> {
        self.0.store.loading()
    }

    /// Decodes one more of the bitmaps that [`Self::loading`] counts.
    pub fn decode_next(&self) {
        self.0.store.decode_next();
    }

    /// Decodes every picture and sound.
    pub fn verify(&self) -> Vec<Problem> {
        self.0.store.verify()
    }

    /// The problems met in drawing since the last call.
    pub fn take_warnings(&self) -> Vec<Problem> {
        self.0.store.take_warnings()
    }

    /// Draws premultiplied pixels. A side of 0 is taken as 1.
    pub fn render(&self, art: &Art, width: u32, height: u32) -> Pixmap {
        let picture = match art {
            Art::Tile { kind, look } => return self.render_tile(*kind, *look, width, height),
            Art::Body(look) => return self.render_body(*look, width, height),
            Art::Face(kind) => return self.render_face(*kind, width, height),
            Art::Piece(kind) => return self.render_piece(*kind, width, height),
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
            tile::draw_face(&mut tile, self.0.face_area, &face, look != Look::Normal);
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

    fn render_piece(&self, kind: u8, width: u32, height: u32) -> Pixmap {
        let Some(face) = self.own_face(kind, Look::Normal) else { return blank(width, height) };
        tile::round_piece(face, &self.render_body(Look::Normal, width, height))
    }

    /// A theme with a background of its own keeps it, unless it also has this backdrop.
    fn backdrop(&self, art: &Art) -> Option<&Picture> {
        let (named, plain) = (Slot::Art(art.clone()), Slot::Art(Art::Background));
        let own = self.0.store.picture(&named).or_else(|| self.0.store.picture(&plain));
        own.or_else(|| DEFAULT.0.store.picture(&named)).or_else(|| DEFAULT.0.store.picture(&plain))
    }

    fn picture(&self, slot: &Slot) -> Option<&Picture> {
        self.0.store.picture(slot).or_else(|| DEFAULT.0.store.picture(slot))
    }

    fn own_body(&self, look: Look) -> Option<(&Picture, Look)> {
        look.and_stand_ins().iter().find_map(|&look| Some((self.0.store.picture(&Slot::Body(look))?, look)))
    }

    fn own_face(&self, kind: u8, look: Look) -> Option<&Picture> {
        // Without its normal picture a tile would change into another thing when selected.
        self.0.store.picture(&Slot::face(kind, Look::Normal))?;
        look.and_stand_ins().iter().find_map(|&look| self.0.store.picture(&Slot::face(kind, look)))
    }

    fn face(&self, kind: u8, look: Look) -> Option<Face<'_>> {
        let (source, frame) = derive(kind, self.0.faces)?;
        Some(Face { picture: self.own_face(source, look)?, frame })
    }
}
