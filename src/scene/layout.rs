//! Where the board, its figures and its buttons go on a screen of any shape.

use super::{Canvas, Grid, Rect, TOUCH_TARGET};
use crate::level::{Gestures, Presentation};
use crate::room::View;

const GAP: f32 = 6.0;
/// A button this wide has room for its label.
const LABELLED_BUTTON: f32 = 116.0;
const WIDEST_BUTTON: f32 = 150.0;
const WIDEST_BAR: f32 = 1040.0;
/// With cells this wide, the board gives up some room so that the buttons can keep their labels.
const COMFORTABLE_CELL: f32 = 42.0;
/// On an upright phone the figures close up, if that makes the cells this much larger.
const WORTH_CLOSING_UP: f32 = 1.04;

#[derive(Clone, Debug)]
pub struct GameLayout {
    pub board: Rect,
    /// The card with the level's name, the clocks and the score.
    pub hud: Rect,
    /// For chips, the goal and messages. It never overlaps the board.
    pub notice: Rect,
    /// All the room that the buttons have.
    pub controls: Rect,
    /// One place for each button that was asked for.
    pub buttons: Vec<Rect>,
}

impl GameLayout {
    pub fn new(canvas: &Canvas, area: Rect, level: &Presentation, view: &View, button_count: usize) -> Self {
        let is_small = area.w < 600.0 || area.h < 500.0;
        let area = area.inset(if is_small { 6.0 } else { 10.0 });
        let traits = level.traits;
        let cell_width =
            |layout: &Self| Grid::fitting_width(canvas, traits.look, &view.board, layout.board, false);
        let stacked = Self::stacked(area, traits.players, button_count, false);
        if area.w < area.h * 1.1 {
            let tight =
                Self::stacked(area, traits.players, button_count, traits.gestures == Gestures::Listed);
            return if cell_width(&tight) >= WORTH_CLOSING_UP * cell_width(&stacked) {
                tight
            } else {
                stacked
            };
        }
        let mut beside = Self::beside(area, traits.players, button_count);
        if traits.is_solo() {
            let topped = Self::topped(area, button_count);
            let widest = cell_width(&beside).max(cell_width(&topped));
            if area.h >= 440.0 && cell_width(&stacked) >= widest.min(COMFORTABLE_CELL) {
                return stacked;
            }
            if cell_width(&topped) >= cell_width(&beside) {
                return topped;
            }
        }
        // The column stays next to the board on a very wide screen.
        let used = Grid::fit(canvas, level, view, beside.board, Default::default()).used_width();
        let spare = beside.board.w - used - 2.0 * GAP;
        if spare > 0.0 {
            beside = Self::beside(area.padded(spare / 2.0, 0.0), traits.players, button_count);
        }
        beside
    }

    /// Leaves one line for a notice that lies over the board, and gives the board the rest.
    pub fn close_up(&mut self) {
        if self.board.y >= self.notice.bottom() {
            let spare = self.notice.cut_bottom((self.notice.h - 34.0).max(0.0)).h;
            self.board = Rect { y: self.board.y - spare, h: self.board.h + spare, ..self.board };
        }
    }

    /// Shares the buttons' room among fewer of them.
    pub fn keep_buttons(&mut self, count: usize) {
        let Some((&first, &last)) = self.buttons.first().zip(self.buttons.last()) else { return };
        let widest = self.buttons.iter().filter(|button| button.y == first.y).count();
        let columns = count.div_ceil(count.div_ceil(widest).max(1)).max(1);
        let mut area = Rect::spanning(first.at(0.0, 0.0), last.at(1.0, 1.0));
        if count < self.buttons.len() {
            self.buttons = slots(area.cut_bottom(block_height(count, columns, first.h)), count, columns);
        }
    }

    /// Moves a board that lies under the figures down, until those are this high together.
    pub fn widen_heading(&mut self, height: f32) {
        if self.board.y >= self.notice.bottom() {
            let lack = (self.hud.y + height - self.notice.bottom()).max(0.0);
            self.notice.h += self.board.cut_top(lack).h;
        }
    }

    /// From the top: the card, the notice, the board and the buttons.
    fn stacked(mut area: Rect, players: u8, button_count: usize, is_tight: bool) -> Self {
        let is_narrow = area.w < 600.0;
        let card_height = match players {
            1 if is_narrow => 78.0,
            1 => 54.0,
            2 if !is_tight => 116.0,
            4.. if is_narrow => 108.0,
            _ => 78.0,
        };
        let hud = area.cut_top(card_height).no_wider_than(WIDEST_BAR);
        area.cut_top(4.0);
        let notice = area.cut_top(if is_narrow && !is_tight { 72.0 } else { 34.0 }).no_wider_than(WIDEST_BAR);
        area.cut_top(2.0);

        let columns = columns_for(button_count, area.w, TOUCH_TARGET);
        let height = block_height(button_count, columns, if is_narrow { 50.0 } else { TOUCH_TARGET });
        let controls = area.cut_bottom(height).no_wider_than(WIDEST_BAR);
        area.cut_bottom(if button_count > 0 { GAP } else { 0.0 });
        let buttons =
            slots(controls.no_wider_than(columns as f32 * (WIDEST_BUTTON + GAP)), button_count, columns);
        Self { board: area, hud, notice, controls, buttons }
    }

    /// For a wide board: the buttons share the top row with the card.
    fn topped(mut area: Rect, button_count: usize) -> Self {
        let columns = columns_for(button_count, area.w - 420.0, TOUCH_TARGET);
        let mut hud = area.cut_top(block_height(button_count, columns, 46.0).max(46.0));
        hud = hud.no_wider_than(WIDEST_BAR + 200.0);
        let controls = hud.cut_right(button_count.min(columns) as f32 * (46.0 + GAP) - GAP);
        hud.cut_right(if button_count > 0 { GAP } else { 0.0 });
        area.cut_top(2.0);
        let notice = area.cut_top(28.0).no_wider_than(WIDEST_BAR + 200.0);
        let buttons = slots(controls, button_count, columns);
        Self { board: area, hud, notice, controls, buttons }
    }

    /// For a tall or square board: everything else stands in a column on the right.
    fn beside(mut area: Rect, players: u8, button_count: usize) -> Self {
        let is_short = area.h < 480.0;
        let mut column = area.cut_right(if is_short { 200.0 } else { 250.0 });
        area.cut_right(GAP * 2.0);

        let narrowest = if is_short || button_count > 8 { TOUCH_TARGET } else { LABELLED_BUTTON };
        let columns = columns_for(button_count, column.w, narrowest);
        let controls = column.cut_bottom(block_height(button_count, columns, TOUCH_TARGET));
        column.cut_bottom(if button_count > 0 { GAP } else { 0.0 });
        let hud = column.cut_top(match (players, is_short) {
            (1, true) => 150.0,
            (1, false) => 184.0,
            (2..=3, true) => 176.0,
            (_, true) => 200.0,
            (_, false) => (140.0 + 46.0 * f32::from(players)).min(column.h - 70.0).max(232.0),
        });
        column.cut_top(GAP);
        let buttons = slots(controls, button_count, columns);
        Self { board: area, hud, notice: column, controls, buttons }
    }
}

/// How many buttons go in a row, so that the rows are as few and as even as they can be.
fn columns_for(count: usize, width: f32, narrowest: f32) -> usize {
    let most = (((width + GAP) / (narrowest + GAP)) as usize).max(1);
    let rows = count.div_ceil(most).max(1);
    count.div_ceil(rows).max(1)
}

fn block_height(count: usize, columns: usize, row_height: f32) -> f32 {
    (count.div_ceil(columns) as f32 * (row_height + GAP) - GAP).max(0.0)
}

/// The buttons of a last row that is not full share its width.
fn slots(area: Rect, count: usize, columns: usize) -> Vec<Rect> {
    let mut slots = Vec::new();
    for row in area.table(count.div_ceil(columns), 1, GAP) {
        slots.extend(row.table(1, columns.min(count - slots.len()), GAP));
    }
    slots
}
