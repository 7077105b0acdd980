//! A whole game on screen: the board, and the figures beside it.

use super::{Canvas, Color, Grid, Motion, Rect, Zoom, hud, stones, tiles};
use crate::rules::{Cell, Level, State};

/// What the player is pointing at. None of it is part of the game.
#[derive(Clone, Debug, Default)]
pub struct Pointers {
    pub hover: Option<Cell>,
    pub selected: Option<Cell>,
    /// The keyboard's place on the board.
    pub cursor: Option<Cell>,
    pub hinted: Vec<Cell>,
    /// A move that a review found to be a mistake.
    pub blamed: Vec<Cell>,
    pub highlighted_kind: Option<u8>,
    pub move_numbers: bool,
    /// Another line is shown where the goal would be.
    pub notice_is_covered: bool,
}

pub struct GameLayout {
    pub board: Rect,
    pub hud: Rect,
    /// Room for buttons: a strip under tiles, or a block beside stones.
    pub controls: Rect,
}

impl GameLayout {
    pub fn new(area: Rect, state: &State, with_controls: bool) -> Self {
        let mut area = area.inset(12.0);
        if state.turn.is_none() {
            let hud = area.cut_top(96.0).no_wider_than(1040.0);
            let controls = area.cut_bottom(if with_controls { 46.0 } else { 0.0 }).no_wider_than(900.0);
            area.cut_bottom(if with_controls { 8.0 } else { 0.0 });
            return Self { board: area, hud, controls };
        }
        let shape = (f32::from(state.board.cols()) + 1.0) / (f32::from(state.board.rows()) + 1.0);
        let mut area = area.no_wider_than(area.h * shape + 286.0);
        let mut hud = area.cut_right((area.w * 0.3).min(270.0));
        area.cut_right(14.0);
        let controls = hud.cut_bottom(if with_controls { 202.0 } else { 0.0 });
        Self { board: area, hud, controls }
    }
}

pub struct GameScene<'a> {
    pub level: &'a Level,
    pub state: &'a State,
    /// Who sits in each seat of a game for two; empty where the colour is name enough.
    pub players: &'a [String; 2],
    pub pointers: &'a Pointers,
    pub motion: &'a Motion,
    /// On the motion's clock.
    pub now: f64,
}

impl GameScene<'_> {
    /// The whole picture with no controls, as exports show it.
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.background();
        let layout = GameLayout::new(canvas.bounds(), self.state, false);
        self.draw_hud(canvas, layout.hud);
        self.draw_board(canvas, &Grid::fit(canvas, self.state, layout.board, Zoom::default()));
    }

    pub fn draw_hud(&self, canvas: &mut Canvas, area: Rect) {
        match &self.state.turn {
            Some(turn) => hud::draw_beside(canvas, self, turn, area),
            None => hud::draw_above(canvas, self, area),
        }
    }

    pub fn draw_board(&self, canvas: &mut Canvas, grid: &Grid) {
        let room = if grid.zoom.factor > 1.0 { grid.area } else { canvas.bounds() };
        canvas.clipped(room, |canvas| {
            match &self.state.turn {
                Some(turn) => stones::draw(canvas, self, turn, grid),
                None => tiles::draw(canvas, self, grid),
            }
            if let Some(cursor) = self.pointers.cursor {
                let (frame, radius) = (grid.rect(cursor).inset(-2.0), grid.cell_width * 0.22);
                canvas.ring(frame.inset(-2.0), radius + 2.0, 7.0, Color::WHITE);
                canvas.ring(frame, radius, 3.0, canvas.ink());
            }
        });
    }
}
