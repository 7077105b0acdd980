//! Black's forbidden points in Renju.

use crate::model::{Board, Cell, Foul, Side, Square};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Point {
    Empty,
    Black,
    Blocked,
}

/// Wide enough that no look along a line leaves the grid.
const MARGIN: isize = 6;

/// A scratch board on which black stones are tried. A point is an index, and a direction a stride.
pub(super) struct Judge {
    points: Vec<Point>,
    width: isize,
    /// One for each line through a point.
    strides: [isize; 4],
}

impl Judge {
    pub fn new(board: &Board) -> Self {
        let padded = |side: u8| isize::from(side) + 2 * MARGIN;
        let width = padded(board.cols());
        let axes = board.topology().axes();
        let strides = std::array::from_fn(|axis| axes[axis].0 as isize * width + axes[axis].1 as isize);
        let mut judge =
            Self { points: vec![Point::Blocked; (width * padded(board.rows())) as usize], width, strides };
        for (cell, square) in board.squares() {
            let index = judge.index(cell) as usize;
            judge.points[index] = match square {
                Square::Empty => Point::Empty,
                Square::Tile(stone) if stone.kind == Side::Black.kind() => Point::Black,
                _ => Point::Blocked,
            };
        }
        judge
    }

    pub fn foul(&mut self, point: Cell) -> Option<Foul> {
        self.foul_at(self.index(point))
    }

    fn foul_at(&mut self, point: isize) -> Option<Foul> {
        if self.makes_five(point) {
            return None;
        }
        let strides = self.strides;
        if strides.iter().any(|&stride| self.run(point, stride) > 5) {
            return Some(Foul::Overline);
        }
        self.with_black(point, |judge| {
            if strides.iter().map(|&stride| judge.fours(point, stride)).sum::<usize>() >= 2 {
                return Some(Foul::DoubleFour);
            }
            let threes = strides.map(|stride| judge.straight_four_points(point, stride));
            if threes.iter().filter(|points| !points.is_empty()).count() < 2 {
                return None;
            }
            // A three is real only if Black could go on to make its straight four.
            let mut playable = |&next: &isize| !judge.makes_five(next) && judge.foul_at(next).is_none();
            threes.iter().filter(|points| points.iter().any(&mut playable)).nth(1).map(|_| Foul::DoubleThree)
        })
    }

    /// The empty points that would join the stone at `point` along one line.
    fn extensions(&self, point: isize, stride: isize) -> impl Iterator<Item = isize> + use<> {
        let beyond = |stride: isize| point + stride * (self.reach(point, stride) + 1);
        [beyond(stride), beyond(-stride)]
            .map(|end| (self.at(end) == Point::Empty).then_some(end))
            .into_iter()
            .flatten()
    }

    fn five_points(&self, point: isize, stride: isize) -> usize {
        self.extensions(point, stride).filter(|&end| self.run(end, stride) == 5).count()
    }

    fn is_straight_four(&self, point: isize, stride: isize) -> bool {
        self.run(point, stride) == 4 && self.five_points(point, stride) == 2
    }

    /// The two ends of a straight four are one four; `X.XXX.X` is two.
    fn fours(&self, point: isize, stride: isize) -> usize {
        if self.is_straight_four(point, stride) { 1 } else { self.five_points(point, stride) }
    }

    fn straight_four_points(&mut self, point: isize, stride: isize) -> Vec<isize> {
        let ends = self.extensions(point, stride);
        ends.filter(|&end| self.with_black(end, |judge| judge.is_straight_four(point, stride))).collect()
    }

    fn makes_five(&self, point: isize) -> bool {
        self.strides.iter().any(|&stride| self.run(point, stride) == 5)
    }

    /// The length of the run through `point`, were it black.
    fn run(&self, point: isize, stride: isize) -> isize {
        self.reach(point, stride) + 1 + self.reach(point, -stride)
    }

    fn reach(&self, point: isize, stride: isize) -> isize {
        (1..).take_while(|steps| self.at(point + steps * stride) == Point::Black).count() as isize
    }

    fn with_black<T>(&mut self, point: isize, look: impl FnOnce(&mut Self) -> T) -> T {
        self.points[point as usize] = Point::Black;
        let seen = look(self);
        self.points[point as usize] = Point::Empty;
        seen
    }

    fn at(&self, point: isize) -> Point {
        self.points[point as usize]
    }

    fn index(&self, cell: Cell) -> isize {
        (isize::from(cell.row) - 1 + MARGIN) * self.width + isize::from(cell.col) - 1 + MARGIN
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Stones as `h8`, on 15×15 with row 1 at the bottom.
    fn cells(stones: &str) -> Vec<Cell> {
        let columns = stones.bytes().filter(u8::is_ascii_lowercase);
        let rows = stones.split(|c: char| !c.is_ascii_digit()).filter_map(|row| row.parse::<u8>().ok());
        columns.zip(rows).map(|(column, row)| Cell::new(16 - row, column - b'a' + 1)).collect()
    }

    fn foul(black: &str, white: &str, point: &str) -> Option<Foul> {
        let mut board = Board::empty(15, 15);
        cells(black).into_iter().for_each(|cell| board.put(cell, 1));
        cells(white).into_iter().for_each(|cell| board.put(cell, 2));
        Judge::new(&board).foul(cells(point)[0])
    }

    #[test]
    fn fouls_and_their_exceptions() {
        assert_eq!(foul("g8 i8 h7 h9", "", "h8"), Some(Foul::DoubleThree));
        assert_eq!(foul("g8 i8 h7 h9", "e8 k8", "h8"), None);
        assert_eq!(foul("f8 g8 i8 h7 h9", "", "h8"), None);
        assert_eq!(foul("e8 f8 g8 i8 j8", "", "h8"), Some(Foul::Overline));
        assert_eq!(foul("e8 g8 i8 k8", "", "h8"), Some(Foul::DoubleFour));
        assert_eq!(foul("d8 e8 f8 g8 h5 h6 h7 h9 h10", "", "h8"), None);
    }

    #[test]
    fn a_three_whose_four_would_be_a_foul_is_no_three() {
        let overlines_at_f8_and_j8 = "f5 f6 f7 f9 f10 j5 j6 j7 j9 j10";
        assert_eq!(foul(&format!("g8 i8 h7 h9 {overlines_at_f8_and_j8}"), "g7 i7", "h8"), None);
    }

    #[test]
    #[ignore = "needs ../shared/gomoku"]
    fn public_data_positions_are_all_judged_right() {
        let table = std::fs::read_to_string("../shared/gomoku/renju_forbidden.tsv").unwrap();
        let rows: Vec<Vec<&str>> = table.lines().skip(2).map(|line| line.split('\t').collect()).collect();
        assert_eq!(rows.len(), 93);
        for row in rows {
            assert_eq!(foul(row[1], row[2], row[3]).is_none(), row[4] == "legal", "{}", row[0]);
        }
    }
}
