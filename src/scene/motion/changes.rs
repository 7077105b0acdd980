//! Works out the effects that lead from one board to the next. Tiles are followed by their ids, so
//! whatever a script does to the board is animated too.

use fnv::FnvHashMap;

use super::animation::{Animation, Exit, Particles, Path, Span, Visual};
use super::poses::Poses;
use super::steps::Step;
use crate::model::{Board, Cell, Direction, Event, Form, Tile};
use crate::scene::marks::{fuse, is_frozen};
use crate::scene::place::{Place, place_of};

/// In seconds. A link is drawn, then its tiles pop, and only then do others fall.
pub const LINK_DRAWN: f64 = 0.09;
const POP: f64 = 0.16;
const SLIDE: f64 = 0.13;
const HOP: f64 = 0.22;
const CARRY: f64 = 0.28;
const FLIP: f64 = 0.26;

/// What set the tiles moving, which decides how they move and in what order.
#[derive(Clone, Copy, PartialEq)]
enum Cause {
    Match,
    Place(Cell),
    Move(Cell, Cell),
    Go(Direction),
    Shuffle,
    Undo,
    /// A script, by itself or in a later step of a move.
    Script,
}

fn cause_of(step: &Step) -> Cause {
    // In a board game, a match comes after the move that made it.
    if step.events.iter().any(|event| matches!(event, Event::Matched { .. })) {
        return Cause::Match;
    }
    for event in step.events {
        match *event {
            Event::Placed(cell) => return Cause::Place(cell),
            Event::Moved(from, to) => return Cause::Move(from, to),
            Event::Shuffled => return Cause::Shuffle,
            Event::Undone => return Cause::Undo,
            _ => {}
        }
    }
    step.direction.map_or(Cause::Script, Cause::Go)
}

/// Brings the tiles on in a wave from the top left.
pub fn deal(board: &Board, start: f64) -> Vec<Animation> {
    let wave = |cell: Cell| f64::from(cell.row) + f64::from(cell.col);
    let diagonal = board.cells().map(wave).fold(1.0, f64::max);
    let mut effects = Vec::new();
    for (cell, tile) in board.tiles() {
        let span = Span::new(start, 0.3 * wave(cell) / diagonal, 0.25);
        effects.push(Animation { span, visual: Visual::Arrive { tile: tile.id } });
    }
    effects
}

/// `poses` says where the tiles of `before` are shown at `start`, for they may still be moving.
pub fn between(before: &Board, step: &Step, poses: &Poses, start: f64) -> Vec<Animation> {
    let after = &step.board;
    let mut former: FnvHashMap<_, _> = before.tiles().map(|(cell, tile)| (tile.id, (cell, tile))).collect();
    let (mut kept, mut arrived) = (Vec::new(), Vec::new());
    let cause = cause_of(step);
    for (cell, tile) in after.tiles() {
        match former.remove(&tile.id) {
            Some((was_at, was)) => kept.push((was_at, was, cell, tile)),
            None => arrived.push((cell, tile)),
        }
    }
    let mut gone: Vec<_> = before.tiles().filter(|(_, tile)| former.contains_key(&tile.id)).collect();
    let mut changes = Changes { cause, start, any_gone: !gone.is_empty(), after, effects: Vec::new() };

    // A script may make a move by emptying one cell and filling another.
    if let Cause::Move(from, to) = cause
        && let Some(left) = gone.iter().position(|&(cell, _)| cell == from)
        && let Some(came) = arrived.iter().position(|&(cell, _)| cell == to)
    {
        let shown_at = poses.of(gone.remove(left).1, place_of(before, from)).place;
        changes.glide(arrived.remove(came).1, shown_at, to);
    }
    for &(was_at, was, cell, tile) in &kept {
        // A tile that keeps its cell still moves when its fan closes up.
        let former_place = place_of(before, was_at);
        if former_place != place_of(after, cell) {
            changes.glide(tile, poses.of(was, former_place).place, cell);
        }
        changes.alter(was, tile, cell);
    }
    let matched = Event::matched_cells(step.events);
    let merges = step.direction.map(|direction| merge_targets(before, &kept, direction)).unwrap_or_default();
    for (cell, tile) in gone {
        let place = poses.of(tile, place_of(before, cell)).place;
        match merges.get(&tile.id) {
            Some(&target) => {
                let exit = Exit::MergedInto(place_of(after, target));
                changes.add(0.0, SLIDE, Visual::Leave { tile: tile.clone(), place, exit });
            }
            None => changes.leave(tile, place, matched.contains(&cell)),
        }
    }
    changes.arrive(&arrived);
    changes.effects
}

/// A tile that is on both boards: where it was and what it was, then where it is and what it is.
type Kept<'a> = (Cell, &'a Tile, Cell, &'a Tile);

/// When all the tiles are pushed one way, a tile that goes has merged with a neighbour in its line
/// that became something else. Returns where each such tile ends up, by its id.
fn merge_targets(before: &Board, kept: &[Kept], direction: Direction) -> FnvHashMap<u32, Cell> {
    let survivors: FnvHashMap<_, _> =
        kept.iter().map(|&(_, was, cell, tile)| (tile.id, (cell, was.kind != tile.kind))).collect();
    let (down, right) = direction.step();
    let line_of = |cell: Cell| if down == 0 { cell.row } else { cell.col };
    // Line by line, starting from the side that the tiles are pushed against.
    let mut tiles: Vec<_> = before.tiles().collect();
    tiles.sort_by_key(|&(cell, _)| {
        (line_of(cell), -(i32::from(cell.row) * down + i32::from(cell.col) * right))
    });

    let mut targets = FnvHashMap::default();
    let mut rest = tiles.as_slice();
    while let [(cell, first), (next_cell, second), ..] = rest {
        let merge = match (survivors.get(&first.id), survivors.get(&second.id)) {
            _ if line_of(*cell) != line_of(*next_cell) => None,
            (Some(&(target, true)), None) => Some((second.id, target)),
            (None, Some(&(target, true))) => Some((first.id, target)),
            _ => None,
        };
        targets.extend(merge);
        rest = &rest[if merge.is_some() { 2 } else { 1 }..];
    }
    targets
}

struct Changes<'a> {
    cause: Cause,
    start: f64,
    any_gone: bool,
    after: &'a Board,
    effects: Vec<Animation>,
}

impl Changes<'_> {
    fn add(&mut self, delay: f64, length: f64, visual: Visual) {
        self.effects.push(Animation { span: Span::new(self.start, delay, length), visual });
    }

    /// Particles have nothing to show while they wait.
    fn scatter(&mut self, delay: f64, kind: Particles, place: Place) {
        let span = Span::new(self.start + delay, 0.0, kind.seconds());
        self.effects.push(Animation { span, visual: Visual::Particles { kind, place } });
    }

    /// When the tiles that go start to go.
    fn leaving_delay(&self) -> f64 {
        match self.cause {
            Cause::Match => LINK_DRAWN,
            Cause::Move(..) => HOP * 0.7,
            _ => 0.0,
        }
    }

    /// Flips and captures spread outward from the cell that was played.
    fn ripple_delay(&self, place: Place) -> f64 {
        match self.cause {
            Cause::Place(played) => {
                (0.06 * f64::from(place_of(self.after, played).distance(place))).min(0.45)
            }
            _ => 0.0,
        }
    }

    /// When the places of the tiles that go are free.
    fn falling_delay(&self) -> f64 {
        if self.any_gone { self.leaving_delay() + POP } else { 0.0 }
    }

    /// Only on a board of squares do tiles fall. Elsewhere they are carried.
    fn may_fall_to(&self, cell: Cell) -> bool {
        let topology = self.after.topology();
        *topology.form() == Form::Squares && topology.stack() == 1 && topology.zone_at(cell).is_none()
    }

    fn glide(&mut self, tile: &Tile, from: Place, to: Cell) {
        let falling = 0.16 + 0.05 * f64::from(from.distance(place_of(self.after, to))).sqrt();
        let topology = self.after.topology();
        let (delay, length, path) = match self.cause {
            Cause::Move(_, target) if topology.share_a_pile(target, to) => (0.0, HOP, Path::Hop),
            Cause::Move(..) => (0.0, HOP, Path::Slide),
            Cause::Go(_) => (0.0, SLIDE, Path::Slide),
            Cause::Shuffle => (self.falling_delay(), 0.45, Path::Slide),
            Cause::Undo => (0.0, 0.2, Path::Slide),
            _ if !self.may_fall_to(to) => (self.falling_delay(), CARRY, Path::Slide),
            Cause::Match | Cause::Place(_) | Cause::Script => (self.falling_delay(), falling, Path::Fall),
        };
        self.add(delay, length, Visual::Glide { tile: tile.id, from, to: place_of(self.after, to), path });
    }

    /// A tile that stays may change its kind, its face or its marks.
    fn alter(&mut self, was: &Tile, tile: &Tile, cell: Cell) {
        let (old, new, place) = (was.marks(), tile.marks(), place_of(self.after, cell));
        let looks_different = if was.is_covered() {
            !tile.is_covered()
        } else {
            tile.is_covered() || was.kind != tile.kind || old.face != new.face
        };
        if looks_different {
            let (delay, length, merges) = match self.cause {
                Cause::Go(_) => (SLIDE, 0.16, true),
                Cause::Move(..) => (HOP, FLIP, false),
                _ => (self.ripple_delay(place), FLIP, false),
            };
            self.add(delay, length, Visual::Change { was: was.clone(), merges });
        }
        if self.cause == Cause::Undo {
            return;
        }
        if is_frozen(was) && old.lock != new.lock {
            self.scatter(0.0, Particles::Shards, place);
        } else if was.is_locked() && !tile.is_locked() {
            self.add(0.0, 0.35, Visual::Unlock { was: was.clone(), place });
        }
        if fuse(was).is_some_and(|left| left <= 1) && fuse(tile).is_none() {
            self.explode(place);
        }
    }

    fn explode(&mut self, place: Place) {
        self.scatter(0.0, Particles::Blast, place);
        self.add(0.0, Visual::SHAKE_SECONDS, Visual::Shake);
    }

    fn leave(&mut self, tile: &Tile, place: Place, is_matched: bool) {
        let exit = if is_matched { Exit::Matched } else { Exit::Removed };
        let delay = self.leaving_delay().max(self.ripple_delay(place));
        self.add(delay, POP, Visual::Leave { tile: tile.clone(), place, exit });
        if self.cause == Cause::Undo {
            return;
        }
        if !is_matched && fuse(tile).is_some_and(|left| left <= 1) {
            self.explode(place);
        } else {
            self.scatter(delay + POP * 0.3, Particles::Sparks, place);
        }
    }

    fn arrive(&mut self, arrived: &[(Cell, &Tile)]) {
        // For each column, how many new tiles hang together from its top.
        let mut from_top = [0_u8; u8::MAX as usize + 1];
        for (cell, _) in arrived {
            if from_top[usize::from(cell.col)] + 1 == cell.row {
                from_top[usize::from(cell.col)] = cell.row;
            }
        }
        let most_are_new = arrived.len() * 3 > self.after.tiles().count() * 2;
        for &(cell, tile) in arrived {
            let run = from_top[usize::from(cell.col)];
            match self.cause {
                // A refill drops in from above.
                Cause::Script if cell.row <= run && !most_are_new && self.may_fall_to(cell) => {
                    self.glide(tile, place_of(self.after, cell).above(run.into()), cell);
                }
                // A script may move a stone as soon as it is placed. It falls from where it was put.
                Cause::Place(put) if arrived.len() == 1 && cell != put && self.may_fall_to(cell) => {
                    self.glide(tile, place_of(self.after, put), cell)
                }
                Cause::Place(_) | Cause::Undo => self.add(0.0, 0.18, Visual::Arrive { tile: tile.id }),
                Cause::Go(_) => self.add(SLIDE, 0.16, Visual::Arrive { tile: tile.id }),
                _ => self.add(self.falling_delay(), 0.2, Visual::Arrive { tile: tile.id }),
            }
        }
    }
}
