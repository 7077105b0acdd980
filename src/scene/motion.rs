//! Animation, which follows the state and never holds it up. Tiles are tracked by id, so whatever
//! a script does to the board is animated too. Times are seconds on any steady clock.

use std::collections::HashMap;

use super::Point;
use super::grid::place_of;
use crate::rules::link::Link;
use crate::rules::{Cell, Event, State, Status, Tile};

/// A stretch of time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    start: f64,
    length: f64,
}

impl Span {
    /// From 0 before it to 1 after it.
    pub fn progress(self, now: f64) -> f32 {
        ((now - self.start) / self.length).clamp(0.0, 1.0) as f32
    }

    fn is_over(self, now: f64) -> bool {
        now >= self.start + self.length
    }
}

pub fn ease_out(progress: f32) -> f32 {
    1.0 - (1.0 - progress).powi(3)
}

/// From 0 to 1, overshooting a little on the way.
pub fn pop_in(progress: f32) -> f32 {
    1.0 + (progress - 1.0).powi(2) * (2.7 * (progress - 1.0) + 1.7)
}

/// How long a link takes to draw itself. Its tiles pop, and others fall, once it has.
const LINK_DRAWN: f64 = 0.12;

/// A tile that has left the board and is still popping.
pub(super) struct Leaver {
    pub tile: Tile,
    pub place: Point,
    pub matched: bool,
    pub span: Span,
}

#[derive(Default)]
pub struct Motion {
    /// Keeps only what tells the player something: the link, and the points.
    pub reduced: bool,
    glides: HashMap<u32, (Point, Span)>,
    arrivals: HashMap<u32, Span>,
    shakes: HashMap<Cell, Span>,
    pub(super) leavers: Vec<Leaver>,
    pub(super) links: Vec<(Link, Span)>,
    pub(super) points: Vec<(i64, Point, Span)>,
    pub(super) victory: Option<Span>,
    busy_until: f64,
}

impl Motion {
    pub fn is_busy(&self, now: f64) -> bool {
        now < self.busy_until
    }

    /// Drops every animation, as after a seek.
    pub fn clear(&mut self) {
        *self = Self { reduced: self.reduced, ..Self::default() };
    }

    /// Brings the tiles on in a wave.
    pub fn deal(&mut self, state: &State, now: f64) {
        if self.reduced {
            return;
        }
        let diagonal = f64::from(state.board.rows()) + f64::from(state.board.cols());
        for (cell, tile) in state.board.tiles() {
            let span = self.span(now + 0.3 * f64::from(cell.row + cell.col) / diagonal, 0.25);
            self.arrivals.insert(tile.id, span);
        }
    }

    pub fn shake(&mut self, cell: Cell, now: f64) {
        let span = self.span(now, 0.36);
        self.shakes.insert(cell, span);
    }

    /// Animates one change of state.
    pub fn follow(&mut self, before: &State, after: &State, events: &[Event], now: f64) {
        self.forget_finished(now);
        let mut matched = Vec::new();
        for event in events {
            if let Event::Matched { link, .. } = event {
                matched.extend(link.points.first().into_iter().chain(link.points.last()).copied());
                let span = self.span(now, 0.42);
                self.links.push((link.clone(), span));
            }
        }
        let won = after.status() == Status::Won;
        if let Some(&cell) = matched.last().filter(|_| !won && after.score != before.score) {
            let span = self.span(now + LINK_DRAWN, 0.7);
            self.points.push((after.score.saturating_sub(before.score), place_of(cell), span));
        }
        if !self.reduced {
            self.victory = (won && !before.is_over()).then(|| self.span(now, 0.5));
            self.follow_tiles(before, after, &matched, events.contains(&Event::Shuffled), now);
            self.follow_placed(after, events, now);
        }
    }

    fn follow_tiles(&mut self, before: &State, after: &State, matched: &[Cell], shuffled: bool, now: f64) {
        let start = if matched.is_empty() { now } else { now + LINK_DRAWN };
        let mut former: HashMap<_, _> =
            before.board.tiles().map(|(cell, tile)| (tile.id, (cell, tile))).collect();
        for (cell, tile) in after.board.tiles() {
            match former.remove(&tile.id) {
                Some((was_at, was)) if was_at != cell => {
                    let glide =
                        (self.place(was, was_at, now), self.span(start, if shuffled { 0.45 } else { 0.24 }));
                    self.glides.insert(tile.id, glide);
                }
                Some((_, was)) if was.kind == tile.kind && was.is_locked() == tile.is_locked() => {}
                _ => {
                    let span = self.span(now, 0.2);
                    self.arrivals.insert(tile.id, span);
                }
            }
        }
        for (cell, tile) in before.board.tiles().filter(|(_, tile)| former.contains_key(&tile.id)) {
            let (place, span) = (self.place(tile, cell, now), self.span(start, 0.36));
            self.leavers.push(Leaver { tile: tile.clone(), place, matched: matched.contains(&cell), span });
        }
    }

    /// A script may move a stone as soon as it is placed; it then slides from where it was put.
    fn follow_placed(&mut self, after: &State, events: &[Event], now: f64) {
        let newest = after.board.tiles().find(|(_, stone)| u32::from(stone.number) == after.moves);
        if let ([Event::Placed(point)], Some((cell, stone))) = (events, newest)
            && cell != *point
        {
            let glide = (place_of(*point), self.span(now, 0.3));
            self.glides.insert(stone.id, glide);
        }
    }

    /// Where a tile that belongs at `cell` is shown, as a column and a row.
    pub(super) fn place(&self, tile: &Tile, cell: Cell, now: f64) -> Point {
        let glide = self.glides.get(&tile.id);
        glide.map_or(place_of(cell), |(from, span)| from.toward(place_of(cell), ease_out(span.progress(now))))
    }

    /// From 0 to 1 as a new tile comes on.
    pub(super) fn arrival(&self, tile: &Tile, now: f64) -> f32 {
        self.arrivals.get(&tile.id).map_or(1.0, |span| span.progress(now))
    }

    /// While `cell` is being refused: how far it has swung, in cells, and how strongly it is marked.
    pub(super) fn refusal(&self, cell: Cell, now: f64) -> Option<(f32, f32)> {
        let progress = self.shakes.get(&cell).filter(|span| !span.is_over(now))?.progress(now);
        let swing = if self.reduced { 0.0 } else { (progress * 19.0).sin() * 0.1 * (1.0 - progress) };
        Some((swing, 1.0 - progress * progress))
    }

    fn span(&mut self, start: f64, length: f64) -> Span {
        self.busy_until = self.busy_until.max(start + length);
        Span { start, length }
    }

    fn forget_finished(&mut self, now: f64) {
        self.glides.retain(|_, (_, span)| !span.is_over(now));
        self.arrivals.retain(|_, span| !span.is_over(now));
        self.shakes.retain(|_, span| !span.is_over(now));
        self.leavers.retain(|leaver| !leaver.span.is_over(now));
        self.links.retain(|(_, span)| !span.is_over(now));
        self.points.retain(|(_, _, span)| !span.is_over(now));
    }
}
