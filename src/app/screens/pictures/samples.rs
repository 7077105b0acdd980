//! Draws the theme while it is being edited. Each tile has a small theme of its own, so an edit draws again
//! only what it has changed.

use std::collections::HashMap;
use std::sync::Arc;

use crate::app::route::Wearer;
use crate::editor::Drawing;
use crate::editor::photos::{Backdrop, Crop, PhotoFrame, PhotoTheme, Style};
use crate::scene::{Canvas, Rect, draw_sample};
use crate::theme::{Art, Look, Theme};

/// All that a tile's look depends on: its photo's id and crop, the frame, and whether it goes on pieces.
type TileLook = (u64, Crop, PhotoFrame, bool);

#[derive(Default)]
pub struct Samples {
    background: Option<(Backdrop, Arc<Theme>)>,
    /// By the photo's index.
    tiles: HashMap<usize, (TileLook, Arc<Theme>)>,
}

impl Samples {
    pub fn background(&mut self, theme: &PhotoTheme) -> Arc<Theme> {
        let style = &theme.list().style;
        self.background.take_if(|(backdrop, _)| *backdrop != style.backdrop);
        self.background
            .get_or_insert_with(|| (style.backdrop.clone(), theme.sample(style, None).into()))
            .1
            .clone()
    }

    /// A theme with the frame, and the face of this photo alone.
    pub fn tile(&mut self, theme: &PhotoTheme, index: usize) -> Arc<Theme> {
        let (photo, style) = (&theme.list().photos[index], &theme.list().style);
        let look = (photo.id, photo.crop, style.frame, style.pieces);
        if let Some((_, sample)) = self.tiles.get(&index).filter(|(known, _)| *known == look) {
            return sample.clone();
        }
        let style = Style { backdrop: Backdrop::OfLevel, ..style.clone() };
        let sample = Arc::new(theme.sample(&style, Some((index + 1, photo))));
        self.tiles.insert(index, (look, sample.clone()));
        sample
    }

    /// As the level will show it, if that has such a piece.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        theme: &PhotoTheme,
        index: usize,
        wearer: Option<&Wearer>,
        area: Rect,
    ) {
        let usual = std::mem::replace(&mut canvas.theme, self.tile(theme, index));
        match wearer.filter(|wearer| wearer.has_piece(index) && theme.list().style.pieces) {
            Some(wearer) => {
                let board = wearer.palette.board(&Drawing::filled(1, 1, &(index + 1).to_string()));
                draw_sample(canvas, &board, &wearer.style, area);
            }
            None => {
                let tile = area.centered(area.h * canvas.theme.tile_aspect(), area.h);
                canvas.art(Art::Tile { kind: index as u8 + 1, look: Look::Normal }, tile);
            }
        }
        canvas.theme = usual;
    }
}
