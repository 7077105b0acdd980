//! Animation, which follows the game and never holds it up. Each new view adds effects to
//! one list. Times are seconds on any steady clock.
//!
//! | Change | How it is shown |
//! |---|---|
//! | A match | The link is drawn, the pair pops, and then other tiles fall. Its points float up with any bonus from `on_match`, unless the script floats a number of its own. |
//! | A move between two cells | The piece hops, and what it captured then pops. |
//! | A piece is placed | Flips and captures spread outward from it. |
//! | A move in a direction | Tiles slide. One that is removed next to one that changed kind slides into it, as in 2048. |
//! | New tiles at the top of a column | They drop in from above. |
//! | A new kind, face or cover | The tile turns over. |
//! | A new deal | The old board's last pair pops, and the new board appears in a wave. |

mod animation;
mod changes;
mod poses;
mod steps;
#[cfg(test)]
mod tests;

use self::animation::{Animation, Path, Span};
pub(super) use self::animation::{Exit, Particles, Visual};
use self::changes::LINK_DRAWN;
pub(super) use self::poses::{Pose, Poses};
use super::Point;
use super::grid::Grid;
use super::place::{Anchor, Place, place_of};
use crate::model::{Board, Cell, Effect, Event, Square, Status};
use crate::room::View;
use crate::text::Text;

/// Seconds for which a step that has effects is held, even if nothing in it moves.
const SHORTEST_STEP: f64 = 0.1;

#[derive(Default)]
pub struct Motion {
    /// Keeps only what tells the player something, and draws that standing still.
    pub reduced: bool,
    effects: Vec<Animation>,
}

impl Motion {
    /// Seconds of confetti.
    pub const CELEBRATION: f64 = 2.4;

    pub fn is_busy(&self, now: f64) -> bool {
        self.effects.iter().any(|effect| now < effect.span.end())
    }

    /// When the tiles will all be where they stay.
    pub fn settles_at(&self) -> f64 {
        last_move_ends(&self.effects, f64::NEG_INFINITY)
    }

    /// Drops every animation, as after a seek.
    pub fn clear(&mut self) {
        self.effects.clear();
    }

    /// Brings the tiles on in a wave.
    pub fn deal(&mut self, view: &View, now: f64) {
        self.extend(changes::deal(&view.board, now));
    }

    /// Shows that a move on `cell` was refused.
    pub fn shake(&mut self, cell: Cell, now: f64) {
        self.add(now, 0.36, Visual::Refusal(cell));
    }

    /// Confetti, once the board has settled.
    pub fn celebrate(&mut self, now: f64) {
        self.add(self.settles_at().max(now), Self::CELEBRATION, Visual::Confetti);
    }

    /// Lets go of the piece on `cell`, which was dragged to `pointer`. It slides on from there,
    /// back to its cell or to wherever the next move takes it.
    pub fn release(&mut self, view: &View, grid: &Grid, cell: Cell, pointer: Point, now: f64) {
        if let Some(tile) = view.board.tile(cell) {
            let (from, to) = (Anchor::Screen(pointer).into(), grid.place_of(cell));
            self.add(now, 0.16, Visual::Glide { tile: tile.id, from, to, path: Path::Slide });
        }
    }

    /// Animates the change from one view to the next.
    pub fn follow(&mut self, before: &View, after: &View, now: f64) {
        self.effects.retain(|effect| now < effect.span.end());
        if before.board != after.board {
            self.skip_remaining_steps(now);
        }
        let mut first = before.board.clone();
        for (cell, tile) in &after.turned_up {
            first.replace(*cell, Square::Tile(tile.clone()));
        }
        let steps = steps::split(&first, &after.board, &after.events);
        let (mut shown, mut start) = (&first, now);
        for (index, step) in steps.iter().enumerate() {
            let has_same_size = shown.topology() == step.board.topology();
            let effects = if step.is_new_deal || !has_same_size {
                changes::deal(&step.board, start)
            } else if *shown == step.board {
                Vec::new()
            } else {
                changes::between(shown, step, &self.poses(start), start)
            };
            let has_effects = step.events.iter().any(|event| matches!(event, Event::Effect(_)));
            let end = last_move_ends(&effects, if has_effects { start + SHORTEST_STEP } else { start });
            self.extend(effects);
            for event in step.events {
                self.follow_event(event, &step.board, start);
            }
            if index + 1 < steps.len() && !self.reduced && end > start {
                self.add(start, end - start, Visual::Step(step.board.clone()));
                start = end;
            }
            shown = &step.board;
        }
        if after.score != before.score {
            self.add(now, (start - now).max(0.4), Visual::Score { from: before.score });
            self.float_points(before, after, now);
        }
        if after.status() == Status::Won && !before.is_over() {
            self.add(start, 0.5, Visual::Victory);
        }
    }

    /// The effects that show at `now`, oldest first, each with its progress from 0 to 1.
    pub(super) fn showing(&self, now: f64) -> impl Iterator<Item = (&Visual, f32)> {
        self.effects.iter().filter_map(move |effect| Some((&effect.visual, effect.span.progress(now)?)))
    }

    pub(super) fn poses(&self, now: f64) -> Poses<'_> {
        Poses::at(&self.effects, now)
    }

    /// The board to draw: the view's own, unless a step on the way to it is showing.
    pub(super) fn shown_board<'a>(&'a self, view: &'a View, now: f64) -> &'a Board {
        for (visual, _) in self.showing(now) {
            if let Visual::Step(board) = visual {
                return board;
            }
        }
        &view.board
    }

    /// The cells on which a move is being refused, each with its progress.
    pub(super) fn refusals(&self, now: f64) -> Vec<(Cell, f32)> {
        let mut refusals = Vec::new();
        for (visual, progress) in self.showing(now) {
            if let Visual::Refusal(cell) = visual {
                refusals.push((*cell, progress));
            }
        }
        refusals
    }

    /// While the score is counting: where it started, and how far it has come.
    pub(super) fn counting_score(&self, now: f64) -> Option<(i64, f32)> {
        self.showing(now).find_map(|(visual, progress)| match visual {
            Visual::Score { from } => Some((*from, progress)),
            _ => None,
        })
    }

    /// While dice are being rolled: how far that has come.
    pub(super) fn rolling(&self, now: f64) -> Option<f32> {
        self.showing(now).find_map(|(visual, progress)| matches!(visual, Visual::Roll).then_some(progress))
    }

    fn follow_event(&mut self, event: &Event, board: &Board, at: f64) {
        match event {
            Event::Matched { link, .. } => self.add(at, 0.34, Visual::Link(link.clone())),
            Event::Effect(Effect::Float { cell, text }) => {
                self.float(text.clone(), place_of(board, *cell), at)
            }
            Event::Effect(Effect::Callout { text, size }) => {
                self.add(at, 1.1, Visual::Callout { text: text.clone(), size: *size })
            }
            Event::Effect(Effect::Burst(cell)) => {
                let kind = Particles::Burst;
                self.add(at, kind.seconds(), Visual::Particles { kind, place: place_of(board, *cell) });
            }
            Event::Rolled(_) => self.add(at, 0.75, Visual::Roll),
            Event::Effect(Effect::Shake) => self.add(at, Visual::SHAKE_SECONDS, Visual::Shake),
            _ => {}
        }
    }

    fn float_points(&mut self, before: &View, after: &View, now: f64) {
        let events = &after.events;
        let has_own_float = events.iter().any(
            |event| matches!(event, Event::Effect(Effect::Float { text, .. }) if text.is_whole_number()),
        );
        let earned =
            events.iter().fold(after.score.saturating_sub(before.score), |earned, event| match event {
                Event::WinBonus(bonus) => earned.saturating_sub(*bonus),
                _ => earned,
            });
        for event in events {
            if let Event::Matched { link, points, .. } = event
                && let Some(&cell) = link.points.last()
            {
                // A number that a script floats is its bonus.
                let gain = if has_own_float { *points } else { earned };
                if gain != 0 {
                    self.float(
                        format!("{gain:+}").as_str().into(),
                        place_of(&before.board, cell),
                        now + LINK_DRAWN,
                    );
                }
            }
        }
    }

    fn float(&mut self, text: Text, place: Place, at: f64) {
        let is_in_the_way = |effect: &&Animation| {
            let is_here = matches!(effect.visual, Visual::Float { place: other, .. } if other == place);
            is_here && (effect.span.start - at).abs() < 0.3
        };
        let line = self.effects.iter().filter(is_in_the_way).count();
        if line < 3 {
            self.add(at, 0.85, Visual::Float { text, place, line });
        }
    }

    /// Input is never held back, so a new move cuts a long one short.
    fn skip_remaining_steps(&mut self, now: f64) {
        let is_step = |effect: &Animation| matches!(effect.visual, Visual::Step(_));
        if self.effects.iter().any(|effect| is_step(effect) && now < effect.span.end()) {
            self.effects.retain(|effect| effect.span.start <= now && !effect.visual.moves_the_board());
        }
    }

    fn add(&mut self, start: f64, length: f64, visual: Visual) {
        self.extend([Animation { span: Span::new(start, 0.0, length), visual }]);
    }

    fn extend(&mut self, effects: impl IntoIterator<Item = Animation>) {
        for effect in effects {
            if self.reduced && !effect.visual.is_informative() {
                continue;
            }
            if let Some(limit) = effect.visual.limit() {
                self.make_room(&effect, limit);
            }
            self.effects.push(effect);
        }
    }

    /// Ends the oldest effects of `new`'s sort at the moment when it starts, so that at most `limit` show.
    fn make_room(&mut self, new: &Animation, limit: usize) {
        let is_rival =
            |other: &Animation| other.visual.is_same_sort(&new.visual) && new.span.start < other.span.end();
        let mut rivals: Vec<_> = self.effects.iter_mut().filter(|other| is_rival(other)).collect();
        let excess = (rivals.len() + 1).saturating_sub(limit);
        for rival in &mut rivals[..excess] {
            rival.span.cut_at = new.span.start;
        }
        self.effects.retain(|effect| effect.span.start < effect.span.end());
    }
}

fn last_move_ends(effects: &[Animation], earliest: f64) -> f64 {
    let moves = effects.iter().filter(|effect| effect.visual.moves_the_board());
    moves.map(|effect| effect.span.end()).fold(earliest, f64::max)
}
