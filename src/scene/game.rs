//! A whole game on screen: the board, the figures beside it, and the effects over both.

use super::marks::fuse;
use super::{Canvas, Color, GameLayout, GameScene, Grid, Prose, Rect, Zoom, board, effects, hud};
use crate::model::{Meter, Player};

impl GameScene<'_> {
    /// The game with no controls, as exports show it over their backdrop. Returns where its parts are.
    pub fn draw_in(&self, canvas: &mut Canvas, area: Rect) -> GameLayout {
        let layout = GameLayout::new(canvas, area, self.level, self.view, 0);
        let grid = Grid::fit(canvas, self.level, self.view, layout.board, self.zoom());
        self.draw_board(canvas, &grid);
        self.draw_hud(canvas, &layout);
        effects::draw(canvas, self, &self.shown_grid(canvas, &grid));
        layout
    }

    /// That of a whole picture.
    pub fn zoom(&self) -> Zoom {
        Zoom { bottom: self.pointers.bottom.unwrap_or(Player::FIRST), ..Zoom::default() }
    }

    pub fn draw_hud(&self, canvas: &mut Canvas, layout: &GameLayout) {
        canvas.unspoken(|canvas| hud::draw(canvas, self, layout));
        if canvas.is_transcribing() {
            canvas.transcribe(self.level.name.get(canvas.language), layout.hud, Prose::Heading, 0.0);
            for line in self.figures_in_words(canvas.language) {
                canvas.transcribe(&line, layout.hud, Prose::Figure, 0.0);
            }
        }
    }

    pub fn draw_board(&self, canvas: &mut Canvas, grid: &Grid) {
        let room = if grid.zoom.factor > 1.0 { grid.area } else { canvas.bounds() };
        let grid = self.shown_grid(canvas, grid);
        canvas.unspoken(|canvas| canvas.clipped(room, |canvas| board::draw(canvas, self, &grid)));
    }

    /// What goes over everything else: links, floats, particles and the red of the last seconds.
    pub fn draw_overlay(&self, canvas: &mut Canvas, grid: &Grid) {
        if let Some(beat) = hud::hurry(self.view) {
            let strength = if self.motion.reduced { 0.45 } else { 0.35 + 0.4 * beat };
            canvas.vignette(Color::BAD.faded(strength));
        }
        let grid = self.shown_grid(canvas, grid);
        canvas.unspoken(|canvas| effects::draw(canvas, self, &grid));
    }

    /// Whether the picture changes from one frame to the next while the game's clock runs.
    pub fn is_animated(&self) -> bool {
        let view = self.view;
        if self.motion.is_busy(self.now) {
            return true;
        }
        if view.is_over() || view.question.is_some() {
            return false;
        }
        let is_draining = |meter: &Meter| meter.empty_at.is_some_and(|empty| view.now < empty);
        let is_pulsing =
            hud::hurry(view).is_some() || view.board.tiles().any(|(_, tile)| fuse(tile).is_some());
        view.hud.meters.iter().any(is_draining) || is_pulsing && !self.motion.reduced
    }

    /// `grid` as it is drawn: shaken, or of another size while the board before a new deal shows.
    fn shown_grid(&self, canvas: &Canvas, grid: &Grid) -> Grid {
        let shake = effects::shake(self);
        grid.refitted(canvas, self.motion.shown_board(self.view, self.now)).moved(shake.x, shake.y)
    }
}
