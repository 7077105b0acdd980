//! The stones, held as one machine word for each row, column and diagonal.

use super::shape::{REACH, Shape, ShapeTable};
use super::threat::{Cross, is_plain_foul};
use crate::games::gomoku::Rule;
use crate::model::Side;

/// The longest side of a board. Six walls then close each line's word into a ring of 32 cells.
pub const MAX_SIZE: u8 = 26;

/// The difference between neighbouring points along each direction.
const STEPS: [i32; 4] = [1, 32, 33, -31];
const EVERY_CELL: u64 = 0x5555_5555_5555_5555;

/// A point of the board, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point(u16);

impl Point {
    pub const LIMIT: usize = 1 << 10;

    pub fn new(row: u8, col: u8) -> Point {
        Point(u16::from(row) << 5 | u16::from(col))
    }

    #[inline(always)]
    pub fn from_index(index: usize) -> Point {
        Point((index % Point::LIMIT) as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % Point::LIMIT
    }

    #[inline(always)]
    pub fn row(self) -> u8 {
        (self.0 >> 5 & 31) as u8
    }

    #[inline(always)]
    pub fn col(self) -> u8 {
        (self.0 & 31) as u8
    }

    #[inline(always)]
    pub fn step(self, direction: usize, steps: i32) -> Point {
        Point((i32::from(self.0) + STEPS[direction] * steps) as u16)
    }

    /// The direction and the number of steps to `other`, if it is on a line through here and in reach.
    #[inline]
    pub fn towards(self, other: Point) -> Option<(usize, i32)> {
        let rows = i32::from(other.row()) - i32::from(self.row());
        let cols = i32::from(other.col()) - i32::from(self.col());
        let way = match (rows, cols) {
            (0, _) => (0, cols),
            (_, 0) => (1, rows),
            _ if rows == cols => (2, cols),
            _ if rows == -cols => (3, cols),
            _ => return None,
        };
        (way.1.unsigned_abs() <= REACH).then_some(way)
    }

    /// Which line of this direction holds the point, and at which bit.
    #[inline(always)]
    fn slot(self, direction: usize) -> (usize, u32) {
        let (row, col) = (usize::from(self.row()), usize::from(self.col()));
        let (line, at) = [(row, col), (col, row), (col + 31 - row, col), (row + col, col)][direction];
        (line % 64, 2 * at as u32)
    }
}

/// A set of points, as one word a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PointSet(pub [u32; 32]);

impl PointSet {
    #[inline(always)]
    pub fn set(&mut self, point: Point, member: bool) {
        let row = &mut self.0[usize::from(point.row())];
        *row = *row & !(1 << point.col()) | u32::from(member) << point.col();
    }

    /// The members in the first `rows` rows.
    #[inline(always)]
    pub fn iter(&self, rows: u8) -> impl Iterator<Item = Point> {
        let (mut row, mut cols) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while cols == 0 {
                row += 1;
                if row >= rows {
                    return None;
                }
                cols = self.0[usize::from(row & 31)];
            }
            let col = cols.trailing_zeros();
            cols &= cols - 1;
            Some(Point::new(row, col as u8))
        })
    }
}

/// Two bits a cell: 0 empty, 1 black, 2 white, 3 wall. Whatever is off the board is wall.
#[derive(Clone)]
pub struct PaddedGrid {
    lines: [[u64; 64]; 4],
    pub shapes: &'static ShapeTable,
}

impl PaddedGrid {
    /// A grid that is wall everywhere but at `open`.
    pub fn new(rule: Rule, open: impl Iterator<Item = Point>) -> PaddedGrid {
        let mut grid = PaddedGrid { lines: [[u64::MAX; 64]; 4], shapes: ShapeTable::of(rule) };
        open.for_each(|point| grid.flip(point, 3));
        grid
    }

    #[inline(always)]
    fn flip(&mut self, point: Point, bits: u64) {
        for direction in 0..4 {
            let (line, shift) = point.slot(direction);
            self.lines[direction][line] ^= bits << shift;
        }
    }

    /// Puts a stone down, or takes it up again.
    #[inline(always)]
    pub fn toggle(&mut self, point: Point, side: Side) {
        self.flip(point, side as u64 + 1);
    }

    /// The line through `point`, turned so that `before` cells come before it.
    #[inline(always)]
    pub fn window(&self, point: Point, direction: usize, before: u32) -> u64 {
        let (line, shift) = point.slot(direction);
        self.lines[direction][line].rotate_right(shift.wrapping_sub(2 * before) % 64)
    }

    /// The steps from `point` to each other empty point within `reach` along a line.
    #[inline(always)]
    pub fn gaps(&self, point: Point, direction: usize, reach: u32) -> impl Iterator<Item = i32> + use<> {
        let window = self.window(point, direction, reach);
        let span = ((1 << (4 * reach + 2)) - 1) ^ (1 << (2 * reach));
        let mut gaps = !(window | window >> 1) & EVERY_CELL & span;
        std::iter::from_fn(move || {
            let at = (gaps != 0).then(|| gaps.trailing_zeros() / 2)?;
            gaps &= gaps - 1;
            Some(at as i32 - reach as i32)
        })
    }

    pub fn cross(&self, point: Point, side: Side) -> Cross {
        (0..4).fold(Cross::default(), |cross, direction| {
            cross.with(direction, self.shapes.shape(self.window(point, direction, REACH), side) as u8)
        })
    }

    /// The shape that `side` would have at `point` with a stone of `added` so many steps away.
    #[inline]
    pub fn shape_after(&self, point: Point, side: Side, way: (usize, i32), added: Side) -> Shape {
        let stone = (added as u64 + 1) << (2 * (REACH as i32 + way.1));
        self.shapes.shape(self.window(point, way.0, REACH) | stone, side)
    }

    /// Whether renju forbids Black this empty point. A three counts only if Black may make its
    /// straight four, so stones are tried; the grid ends as it began.
    pub fn is_foul(&mut self, point: Point) -> bool {
        let shapes = self.cross(point, Side::Black).shapes();
        let threes = (0..4).filter(|&direction| shapes[direction].is_open_three());
        if shapes.contains(&Shape::Five) || threes.clone().count() < 2 || is_plain_foul(shapes) {
            return is_plain_foul(shapes);
        }
        self.toggle(point, Side::Black);
        let real_threes = threes.filter(|&direction| self.can_open_four(point, direction)).take(2).count();
        self.toggle(point, Side::Black);
        real_threes == 2
    }

    fn can_open_four(&mut self, point: Point, direction: usize) -> bool {
        self.gaps(point, direction, 3).any(|steps| {
            let next = point.step(direction, steps);
            self.shape_after(point, Side::Black, (direction, steps), Side::Black) == Shape::OpenFour
                && !self.cross(next, Side::Black).shapes().contains(&Shape::Five)
                && !self.is_foul(next)
        })
    }
}
