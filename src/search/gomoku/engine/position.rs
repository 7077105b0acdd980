//! A board with every empty point's patterns, kept up to date move by move.

use super::grid::{MAX_SIZE, PaddedGrid, Point, PointSet};
use super::model::{Model, Vector};
use super::shape::REACH;
use super::threat::{Cross, Pattern, PatternTable, Threat, is_plain_foul};
use crate::games::gomoku::Rule;
use crate::model::Side;

/// What Black and White would each make at a point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Prospects {
    crosses: [Cross; 2],
    patterns: [Pattern; 2],
}

/// How many points offer a colour each decisive threat, twelve bits a count.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally(u64);

impl Tally {
    const FOURS: u64 = 1 << 48;
    const UNITS: [u64; Threat::COUNT] = {
        let mut units = [0; Threat::COUNT];
        units[Threat::DoubleThree as usize] = 1;
        units[Threat::Four as usize] = Tally::FOURS;
        units[Threat::FourAndLead as usize] = Tally::FOURS;
        units[Threat::FourThree as usize] = Tally::FOURS | 1 << 12;
        units[Threat::Unstoppable as usize] = Tally::FOURS | 1 << 24;
        units[Threat::Five as usize] = Tally::FOURS | 1 << 36;
        units
    };

    pub fn has_double_three(self) -> bool {
        self.0 & 0xfff != 0
    }

    pub fn has_four_three(self) -> bool {
        self.0 >> 12 & 0xfff != 0
    }

    pub fn has_unstoppable(self) -> bool {
        self.0 >> 24 & 0xfff != 0
    }

    pub fn fives(self) -> u64 {
        self.0 >> 36 & 0xfff
    }

    /// Whether any point makes a four or better.
    pub fn has_four(self) -> bool {
        self.0 >= Tally::FOURS
    }
}

/// The part of a position that is cheaper to copy than to work backwards.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Totals {
    sums: [Vector; 2],
    tallies: [Tally; 2],
    /// The points where each colour makes a four or better.
    fours: [PointSet; 2],
    /// The points near enough to a stone to be worth trying, filled or not.
    near: PointSet,
    hash: u64,
    /// The last move and the one before.
    recent: [Point; 2],
}

#[derive(Clone)]
pub struct Position {
    pub rule: Rule,
    pub rows: u8,
    pub cols: u8,
    pub to_move: Side,
    pub model: &'static Model,
    pub grid: PaddedGrid,
    tables: [&'static PatternTable; 2],
    empty: PointSet,
    prospects: Box<[Prospects; Point::LIMIT]>,
    totals: Totals,
    /// For each move to take back: the totals before it, and where its changes start.
    history: Vec<(Totals, usize)>,
    changes: Vec<(Point, Prospects)>,
}

fn scramble(number: usize) -> u64 {
    let mixed = (number as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed ^ mixed >> 29
}

impl Position {
    /// A board with no stones and Black to move. Neither side may be longer than `MAX_SIZE`.
    pub fn new(rule: Rule, rows: u8, cols: u8, walls: &[Point]) -> Position {
        Position::with_model(rule, rows, cols, walls, Model::built_in())
    }

    pub fn with_model(rule: Rule, rows: u8, cols: u8, walls: &[Point], model: &'static Model) -> Position {
        assert!(rows <= MAX_SIZE && cols <= MAX_SIZE, "a Gomoku board is at most {MAX_SIZE} points a side");
        let mut empty = PointSet::default();
        empty.0[..rows.into()].fill((1 << cols) - 1);
        walls.iter().for_each(|&wall| empty.set(wall, false));
        let mut position = Position {
            rule,
            rows,
            cols,
            to_move: Side::Black,
            model,
            grid: PaddedGrid::new(rule, empty.iter(rows)),
            tables: [PatternTable::of(rule == Rule::Renju), PatternTable::of(false)],
            empty,
            prospects: Box::new([Prospects::default(); Point::LIMIT]),
            totals: Totals { hash: scramble(4 * Point::LIMIT + rule as usize), ..Totals::default() },
            history: Vec::new(),
            changes: Vec::new(),
        };
        position.totals.recent = [Point::new(rows / 2, cols / 2); 2];
        // With no stones there are no threats, so the totals stay at nothing.
        for point in empty.iter(rows) {
            let crosses = [Side::Black, Side::White].map(|side| position.grid.cross(point, side));
            let patterns = [0, 1].map(|colour| position.tables[colour].get(crosses[colour]));
            position.prospects[point.index()] = Prospects { crosses, patterns };
            position.totals.hash ^= scramble(2 * Point::LIMIT + point.index());
        }
        position
    }

    /// Puts the mover's stone on an empty point.
    pub fn play(&mut self, point: Point) {
        self.place::<true>(point);
    }

    /// Like `play`, but faster: until it is taken back, `value` and `candidates` are out of date.
    pub fn play_blind(&mut self, point: Point) {
        self.place::<false>(point);
    }

    /// Puts a stone of either colour down, as when setting up.
    pub fn put(&mut self, point: Point, side: Side) {
        self.to_move = side;
        self.play(point);
    }

    /// Hands the turn over. A second pass takes it back.
    pub fn pass(&mut self) {
        self.to_move = self.to_move.other();
    }

    #[inline(always)]
    fn place<const VALUED: bool>(&mut self, point: Point) {
        self.history.push((self.totals, self.changes.len()));
        self.grid.toggle(point, self.to_move);
        self.empty.set(point, false);
        self.totals.hash ^= scramble(2 * point.index() + self.to_move as usize);
        self.totals.recent = [point, self.totals.recent[0]];
        self.pass();

        // A copy, so that the sums can stay in registers.
        let mut sums = self.totals.sums;
        self.revise::<VALUED>(point, Prospects::default(), &mut sums);
        let reach = if self.rule == Rule::Freestyle { REACH - 1 } else { REACH };
        for direction in 0..4 {
            let line = self.grid.window(point, direction, 2 * REACH);
            for steps in self.grid.gaps(point, direction, reach) {
                let neighbour = point.step(direction, steps);
                let both = self.grid.shapes.both(line >> (2 * (REACH as i32 + steps)));
                let [black, white] = self.prospects[neighbour.index()].crosses;
                let crosses = [black.with(direction, both & 15), white.with(direction, both >> 4)];
                let patterns = [self.tables[0].get(crosses[0]), self.tables[1].get(crosses[1])];
                self.revise::<VALUED>(neighbour, Prospects { crosses, patterns }, &mut sums);
            }
        }
        if VALUED {
            self.totals.sums = sums;
            self.mark_near(point);
        }
    }

    #[inline(always)]
    fn revise<const VALUED: bool>(&mut self, point: Point, new: Prospects, sums: &mut [Vector; 2]) {
        let old = std::mem::replace(&mut self.prospects[point.index()], new);
        self.changes.push((point, old));
        for (colour, sum) in sums.iter_mut().enumerate() {
            let (before, after) = (old.patterns[colour], new.patterns[colour]);
            if before.threat().max(after.threat()) >= Threat::DoubleThree {
                let tally = &mut self.totals.tallies[colour].0;
                *tally =
                    *tally + Tally::UNITS[after.threat() as usize] - Tally::UNITS[before.threat() as usize];
                self.totals.fours[colour].set(point, after.threat() >= Threat::Four);
            }
            if VALUED {
                let (lost, gained) = (self.model.vectors[before.index()], self.model.vectors[after.index()]);
                *sum =
                    std::array::from_fn(|lane| sum[lane].wrapping_add(gained[lane]).wrapping_sub(lost[lane]));
            }
        }
    }

    /// Marks two points all round a stone, and four along its lines.
    fn mark_near(&mut self, stone: Point) {
        const STAR: [u64; 9] = [0x111, 0x092, 0x07c, 0x07c, 0x1ff, 0x07c, 0x07c, 0x092, 0x111];
        for (offset, cols) in STAR.into_iter().enumerate() {
            // Rows above the board wrap round to unused words.
            let row = (usize::from(stone.row()) + 28 + offset) % 32;
            self.totals.near.0[row] |= (cols << stone.col() >> 4) as u32;
        }
    }

    /// Takes back the last `play` or `play_blind`.
    pub fn undo(&mut self) {
        let Some(&(ref totals, start)) = self.history.last() else { return };
        let point = self.totals.recent[0];
        self.totals = *totals;
        self.history.truncate(self.history.len() - 1);
        for &(point, prospects) in &self.changes[start..] {
            self.prospects[point.index()] = prospects;
        }
        self.changes.truncate(start);
        self.pass();
        self.grid.toggle(point, self.to_move);
        self.empty.set(point, true);
    }

    pub fn hash(&self) -> u64 {
        self.totals.hash ^ (self.to_move as u64).wrapping_neg()
    }

    /// The last move and the one before. The centre stands in for a move that was not made.
    pub fn recent(&self) -> [Point; 2] {
        self.totals.recent
    }

    /// The score for the side to move, with no search.
    pub fn value(&self) -> i32 {
        let sums = &self.totals.sums;
        self.model.value(&sums[self.to_move as usize], &sums[self.to_move.other() as usize])
    }

    pub fn tally(&self, side: Side) -> Tally {
        self.totals.tallies[side as usize]
    }

    pub fn cross(&self, point: Point, side: Side) -> Cross {
        self.prospects[point.index()].crosses[side as usize]
    }

    pub fn pattern(&self, point: Point, side: Side) -> Pattern {
        self.prospects[point.index()].patterns[side as usize]
    }

    pub fn threat(&self, point: Point, side: Side) -> Threat {
        self.pattern(point, side).threat()
    }

    /// The threat that `side` would have at `point` once `added` had a stone at `stone`.
    pub fn threat_after(&self, point: Point, side: Side, stone: Point, added: Side) -> Threat {
        match point.towards(stone) {
            None => self.threat(point, side),
            Some((_, 0)) => Threat::Quiet,
            Some(way) => {
                let shape = self.grid.shape_after(point, side, way, added);
                self.tables[side as usize].get(self.cross(point, side).with(way.0, shape as u8)).threat()
            }
        }
    }

    /// The points where `side` makes a four or better, fouls included.
    pub fn fours(&self, side: Side) -> impl Iterator<Item = Point> {
        self.totals.fours[side as usize].iter(self.rows)
    }

    /// The points where `side` may make exactly this threat, which is a four or better.
    pub fn points_with(&self, side: Side, threat: Threat) -> impl Iterator<Item = Point> {
        self.fours(side)
            .filter(move |&point| self.threat(point, side) == threat && !self.is_foul(point, side))
    }

    pub fn empty_points(&self) -> impl Iterator<Item = Point> {
        self.empty.iter(self.rows)
    }

    /// The empty points near a stone.
    pub fn candidates(&self) -> PointSet {
        PointSet(std::array::from_fn(|row| self.totals.near.0[row] & self.empty.0[row]))
    }

    #[inline]
    pub fn has_fouls(&self, side: Side) -> bool {
        self.rule == Rule::Renju && side == Side::Black
    }

    #[inline]
    pub fn is_foul(&self, point: Point, side: Side) -> bool {
        self.has_fouls(side) && {
            let shapes = self.cross(point, side).shapes();
            let threes = shapes.into_iter().filter(|shape| shape.is_open_three()).count();
            is_plain_foul(shapes) || threes >= 2 && self.grid.clone().is_foul(point)
        }
    }

    /// Every point that the rules allow the side to move.
    pub fn legal_points(&self) -> Vec<Point> {
        self.empty_points().filter(|&point| !self.is_foul(point, self.to_move)).collect()
    }
}
