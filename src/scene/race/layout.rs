//! Where the cards of a race go.

use super::field::Field;
use crate::model::Racer;
use crate::scene::{Canvas, Rect};

/// Up to this many keep their cards in one order, so that a finger finds them. More are ranked.
const FEW: usize = 6;
const GAP: f32 = 4.0;
const STRIP_HEIGHT: f32 = 80.0;
/// The smallest cards: upright in a strip, and as the rows of a list.
const NARROWEST_CARD: f32 = 54.0;
const SMALLEST_ROW: (f32, f32) = (130.0, 26.0);
const LARGEST_CARD: (f32, f32) = (230.0, 200.0);

/// Beside a board in a wide picture.
pub fn field_width(count: usize) -> f32 {
    if count > 20 { 310.0 } else { 200.0 }
}

/// Takes the room for this many racers off the top of an upright `area`, and else off its left.
pub fn cut_field(area: &mut Rect, count: usize) -> Rect {
    if area.w < area.h * 1.1 {
        let mut strip = area.cut_top(STRIP_HEIGHT).padded(6.0, 0.0);
        strip.cut_top(6.0);
        return strip;
    }
    let width = if area.w < 800.0 { 136.0 } else { field_width(count).min(area.w * 0.31) };
    let mut column = area.cut_left(width).padded(0.0, if area.h < 500.0 { 6.0 } else { 10.0 });
    column.cut_left(if area.h < 500.0 { 6.0 } else { 10.0 });
    column
}

impl Field<'_> {
    /// Draws as many cards as fit, and returns their places.
    pub fn draw(&self, canvas: &mut Canvas, room: Rect) -> Vec<(Racer, Rect)> {
        let slots = slots(room, self.entrants.len());
        let cards: Vec<_> = self.shown(slots.len()).into_iter().zip(slots).collect();
        for &(racer, rect) in &cards {
            self.draw_card(canvas, racer, rect);
        }
        cards
    }

    /// Where there is no room for all: the leaders, and then the own racer between their nearest rivals.
    fn shown(&self, count: usize) -> Vec<Racer> {
        if self.entrants.len() <= count.min(FEW) {
            return Racer::all(self.entrants.len()).collect();
        }
        let mut ranked: Vec<_> = self.ranked().iter().map(|entrant| entrant.racer).collect();
        if let Some(own) = ranked.iter().position(|&racer| Some(racer) == self.own) {
            let left_out = (own + 2).min(ranked.len()).saturating_sub(count);
            let leaders = count.saturating_sub(3);
            ranked.drain(leaders..leaders + left_out);
        }
        ranked.truncate(count);
        ranked
    }
}

/// Column by column.
fn slots(room: Rect, count: usize) -> Vec<Rect> {
    let fitting = |length: f32, least: f32| (((length + GAP) / (least + GAP)) as usize).max(1);
    let (rows, columns) = if room.h <= STRIP_HEIGHT {
        (1, count.min(fitting(room.w, NARROWEST_CARD)))
    } else {
        let rows_for = |columns: usize| count.div_ceil(columns).min(fitting(room.h, SMALLEST_ROW.1));
        let merit = |&columns: &usize| {
            let (rows, width) = (rows_for(columns), room.w / columns as f32);
            ((rows * columns).min(count), width.min(LARGEST_CARD.0).min(1.3 * room.h / rows as f32) as u32)
        };
        let columns = (1..=fitting(room.w, SMALLEST_ROW.0).min(count)).rev().max_by_key(merit).unwrap_or(1);
        (rows_for(columns), columns)
    };
    let length = |count: usize, largest: f32| count as f32 * (largest + GAP) - GAP;
    let block =
        room.centered(room.w.min(length(columns, LARGEST_CARD.0)), room.h.min(length(rows, LARGEST_CARD.1)));
    let cells = block.table(1, columns, GAP).into_iter().flat_map(|column| column.table(rows, 1, GAP));
    cells.take(count).collect()
}
