//! Questions about a grid that many games ask: lines, rays, flanks and regions. Scripts call these
//! as methods of `game`, which keeps their rules short and fast.

use super::bits::BitBoard;
use crate::model::{Board, Cell, Form, Square, Topology, Way};

/// A set of cells of the board proper.
struct Found<'a> {
    topology: &'a Topology,
    bits: [u64; Topology::MAX_PLACES / 64],
}

impl<'a> Found<'a> {
    fn new(topology: &'a Topology, first: Cell) -> Self {
        let mut found = Self { topology, bits: [0; Topology::MAX_PLACES / 64] };
        found.add(first);
        found
    }

    /// Returns whether it is new.
    #[inline]
    fn add(&mut self, place: Cell) -> bool {
        self.add_index(
            usize::from(place.row - 1) * usize::from(self.topology.cols()) + usize::from(place.col - 1),
        )
    }

    #[inline]
    fn add_index(&mut self, index: usize) -> bool {
        let (word, bit) = (&mut self.bits[index / 64], 1 << (index % 64));
        let is_new = *word & bit == 0;
        *word |= bit;
        is_new
    }
}

/// The squares of the board proper, in reading order.
fn squares(board: &Board) -> impl Iterator<Item = (Cell, &Square)> {
    board.squares().take_while(|(cell, _)| cell.row <= board.rows())
}

/// The cells that lie that way from `cell`, as far as the edge, each with its code.
#[inline(always)]
fn walk(board: &Board, cell: Cell, way: Way) -> impl Iterator<Item = (Cell, i8)> {
    board.topology().walk(cell, way).map_while(|cell| Some((cell, board.get(cell)?.code())))
}

/// The empty cells that lie that way from `cell`, and the tile or wall that ends them, if one does.
pub fn ray(board: &Board, cell: Cell, way: Way) -> (Vec<Cell>, Option<Cell>) {
    let mut empty = Vec::new();
    for (next, code) in walk(board, cell, way) {
        if code != 0 {
            return (empty, Some(next));
        }
        empty.push(next);
    }
    (empty, None)
}

/// The longest straight run of the cell's kind through it, diagonals included, or along the board's own lines if
/// it has any. 0 if it has no tile.
pub fn longest_line(board: &Board, cell: Cell) -> usize {
    let Some(tile) = board.tile(cell) else { return 0 };
    if !board.topology().lines().is_empty() {
        return longest_on_lines(board, cell, tile.kind);
    }
    let mut longest = 1;
    for &(rows, cols) in board.topology().axes() {
        let mut length = 1;
        for way in [(rows, cols), (-rows, -cols)] {
            length += walk(board, cell, way).take_while(|&(_, code)| code == tile.kind as i8).count();
        }
        longest = longest.max(length);
    }
    longest
}

fn longest_on_lines(board: &Board, cell: Cell, kind: u8) -> usize {
    let is_own = |cell: &&Cell| board.tile(**cell).is_some_and(|tile| tile.kind == kind);
    let run_on = |line: &Vec<Cell>| {
        let at = line.iter().position(|&other| Some(other) == board.topology().foot_of(cell))?;
        let (before, after) = (&line[..at], &line[at + 1..]);
        if line.first() != line.last() {
            return Some(
                before.iter().rev().take_while(is_own).count() + 1 + after.iter().take_while(is_own).count(),
            );
        }
        // A loop lists its first cell twice.
        let others: Vec<_> =
            after.iter().chain(before.iter().skip(1)).filter(|&&other| other != line[at]).collect();
        let ahead = others.iter().copied().take_while(is_own).count();
        Some(1 + (ahead + others.iter().rev().copied().take_while(is_own).count()).min(others.len()))
    };
    board.topology().lines().iter().filter_map(run_on).max().unwrap_or(1)
}

/// How many tiles of other kinds lie that way between `cell` and the next tile of `kind`.
fn flanked_run(board: &Board, cell: Cell, way: Way, kind: u8) -> usize {
    for (count, (_, code)) in walk(board, cell, way).enumerate() {
        if code == kind as i8 {
            return count;
        }
        if code <= 0 {
            break;
        }
    }
    0
}

/// The tiles of other kinds that lie in an unbroken line between the tile on `cell` and another of
/// its kind. With `length`, only lines of exactly that many tiles count.
pub fn flanked(board: &Board, cell: Cell, length: Option<usize>) -> Vec<Cell> {
    let Some(tile) = board.tile(cell) else { return Vec::new() };
    let mut cells = Vec::new();
    for &way in board.topology().ways_around() {
        let count = flanked_run(board, cell, way, tile.kind);
        if length.is_none_or(|length| length == count) {
            cells.extend(walk(board, cell, way).take(count).map(|(cell, _)| cell));
        }
    }
    cells
}

/// The empty cells on which a tile of `kind` would flank something.
pub fn flanking_cells(board: &Board, kind: u8) -> Vec<Cell> {
    if let Some(bits) = BitBoard::of(board) {
        return bits.flanking_cells(kind);
    }
    let flanks =
        |cell| board.topology().ways_around().iter().any(|&way| flanked_run(board, cell, way, kind) > 0);
    board.topology().places().filter(|&cell| board.is_empty_at(cell) && flanks(cell)).collect()
}

/// The cells with the same code as `cell` that are joined to it by their sides, itself first.
pub fn group(board: &Board, cell: Cell) -> Vec<Cell> {
    let Some(code) = board.get(cell).map(Square::code) else { return Vec::new() };
    let topology = board.topology();
    let Some(first) = topology.foot_of(cell) else { return vec![cell] };
    let (mut found, mut cells, mut done) = (Found::new(topology, first), Vec::with_capacity(64), 0);
    cells.push(cell);
    while let Some(&from) = cells.get(done) {
        topology.for_each_neighbour(from, |next, index| {
            // Whether a neighbour belongs is hard for the processor to guess, so this does not branch on it.
            let belongs = (board.all_squares()[index].code() == code) & found.add_index(index);
            cells.push(next);
            cells.truncate(cells.len() - usize::from(!belongs));
        });
        done += 1;
    }
    cells
}

/// The fewest steps from neighbour to neighbour that lead from one cell to the other, whatever stands in the way,
/// and how many cells were looked at to find that.
pub fn distance(topology: &Topology, from: Cell, to: Cell) -> (Option<u16>, usize) {
    let Some((from, to)) = topology.foot_of(from).zip(topology.foot_of(to)) else { return (None, 0) };
    let (mut found, mut reached, mut done) = (Found::new(topology, from), vec![(from, 0)], 0);
    while let Some(&(cell, steps)) = reached.get(done) {
        if cell == to {
            return (Some(steps), done);
        }
        reached
            .extend(topology.neighbours(cell).filter(|&next| found.add(next)).map(|next| (next, steps + 1)));
        done += 1;
    }
    (None, done)
}

/// The empty cells that the piece on `cell` reaches by one or more jumps, each over a neighbouring tile.
pub fn jumps(board: &Board, cell: Cell) -> Vec<Cell> {
    let topology = board.topology();
    let Some(start) = topology.foot_of(cell) else { return Vec::new() };
    let (mut found, mut cells, mut done) = (Found::new(topology, start), vec![start], 0);
    while let Some(&from) = cells.get(done) {
        for over in topology.neighbours(from).filter(|&over| over != start && board.tile(over).is_some()) {
            cells.extend(beyond(topology, from, over).filter(|&to| board.is_empty_at(to) && found.add(to)));
        }
        done += 1;
    }
    cells.split_off(1)
}

/// The cell that comes after `over`, going straight on from its neighbour `from`.
fn beyond(topology: &Topology, from: Cell, over: Cell) -> Option<Cell> {
    if topology.lines().is_empty() {
        let way = (i32::from(over.row) - i32::from(from.row), i32::from(over.col) - i32::from(from.col));
        return topology.step(over, way);
    }
    topology.lines().iter().find_map(|line| {
        // A loop goes on through its first cell.
        let seam = (line.first() == line.last()).then(|| [line[line.len() - 2], line[0], line[1]]);
        line.windows(3).map(|three| [three[0], three[1], three[2]]).chain(seam).find_map(
            |[one, middle, other]| {
                (middle == over && (one == from || other == from)).then_some(if one == from {
                    other
                } else {
                    one
                })
            },
        )
    })
}

/// The tiles that are part of `length` or more of one kind in a line of neighbours, in reading order.
pub fn runs(board: &Board, length: usize) -> Vec<Cell> {
    let topology = board.topology();
    let axes = if *topology.form() == Form::Hexagons { topology.axes() } else { &topology.axes()[..2] };
    let mut cells = Vec::new();
    for (cell, tile) in squares(board).filter_map(|(cell, square)| Some((cell, square.tile()?))) {
        let run = |way| {
            walk(board, cell, way).take(length).take_while(|&(_, code)| code == tile.kind as i8).count()
        };
        let is_in_run = if topology.lines().is_empty() {
            axes.iter().any(|&(rows, cols)| run((-rows, -cols)) + 1 + run((rows, cols)) >= length)
        } else {
            longest_on_lines(board, cell, tile.kind) >= length
        };
        if is_in_run {
            cells.push(cell);
        }
    }
    cells
}

/// Every line of the board that runs that way, each listed from the end that it leads to.
pub fn lines(board: &Board, (rows, cols): Way) -> Vec<Vec<Cell>> {
    let mut lines = Vec::new();
    for end in board.topology().places() {
        if board.topology().step(end, (rows, cols)).is_none() {
            let rest = walk(board, end, (-rows, -cols)).map(|(cell, _)| cell);
            lines.push(std::iter::once(end).chain(rest).collect());
        }
    }
    lines
}

/// Counts the straight stretches of `length` cells that hold only tiles of `kind` and empty cells.
/// Entry `n - 1` is the number of those with `n` tiles.
pub fn open_lines(board: &Board, kind: u8, length: usize) -> Vec<usize> {
    let mut counts = vec![0; length];
    let is_open = |&(_, code): &(Cell, i8)| code == 0 || code == kind as i8;
    for (cell, _) in squares(board).filter(|(_, square)| square.code() == kind as i8) {
        for &(rows, cols) in board.topology().axes() {
            // Each stretch is counted at its first tile, so it has only empty cells before this one.
            let behind =
                walk(board, cell, (-rows, -cols)).take(length - 1).take_while(|&(_, code)| code == 0).count();
            let mut tiles = 1;
            if behind == length - 1 {
                counts[0] += 1;
            }
            for (ahead, (_, code)) in (1..length).zip(walk(board, cell, (rows, cols)).take_while(is_open)) {
                tiles += usize::from(code != 0);
                if behind + 1 + ahead >= length {
                    counts[tiles - 1] += 1;
                }
            }
        }
    }
    counts
}

/// How often the codes of `pattern` lie in a straight line, reading in each direction.
pub fn count_pattern(board: &Board, pattern: &[i8]) -> usize {
    let Some((&first, rest)) = pattern.split_first() else { return 0 };
    let mut count = 0;
    for (cell, _) in squares(board).filter(|(_, square)| square.code() == first) {
        for &way in board.topology().ways_around() {
            let codes = walk(board, cell, way).map(|(_, code)| code);
            count += usize::from(codes.take(rest.len()).eq(rest.iter().copied()));
        }
    }
    count
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rng;

    fn cells(places: &[(u8, u8)]) -> Vec<Cell> {
        places.iter().copied().map(Cell::from).collect()
    }

    fn random_board(rng: &mut Rng) -> Board {
        let (rows, cols) = (1 + rng.below(13), 1 + rng.below(13));
        let mut code = || [0, 0, 0, 1, 1, 2, 2, -1][rng.below(8)];
        let codes: Vec<Vec<i8>> = (0..rows).map(|_| (0..cols).map(|_| code()).collect()).collect();
        Board::from_codes(&codes).unwrap()
    }

    #[test]
    fn a_line_is_measured_through_its_cell_in_all_four_directions() {
        let board = Board::drawn("1 . . 2\n. 1 2 .\n. 2 1 1\n2 . . #");
        let lengths =
            [(2, 2), (3, 2), (3, 4), (1, 2), (4, 4), (9, 9)].map(|at| longest_line(&board, at.into()));
        assert_eq!(lengths, [3, 4, 2, 0, 0, 0]);
    }

    #[test]
    fn a_flank_needs_an_unbroken_line_with_an_end() {
        let board = Board::drawn("1 2 2 1\n2 2 . .\n1 . # .\n. . . 1");
        assert_eq!(flanked(&board, Cell::new(1, 1), None), cells(&[(1, 2), (1, 3), (2, 1)]));
        assert_eq!(flanked(&board, Cell::new(1, 1), Some(2)), cells(&[(1, 2), (1, 3)]));
    }

    #[test]
    fn flanking_cells_are_those_where_a_new_tile_flanks() {
        let mut rng = Rng::for_search(1);
        for _ in 0..300 {
            let board = random_board(&mut rng);
            let flanks = |&cell: &Cell| {
                let mut tried = board.clone();
                tried.put(cell, 1);
                board.is_empty_at(cell) && !flanked(&tried, cell, None).is_empty()
            };
            assert_eq!(flanking_cells(&board, 1), board.cells().filter(flanks).collect::<Vec<_>>());
        }
    }

    #[test]
    fn open_lines_agree_with_looking_at_every_stretch() {
        let mut rng = Rng::for_search(2);
        for _ in 0..300 {
            let (board, length) = (random_board(&mut rng), 1 + rng.below(5));
            let mut expected = vec![0; length];
            for (cell, square) in board.squares() {
                for &way in board.topology().axes() {
                    let rest = walk(&board, cell, way).map(|(_, code)| code);
                    let codes: Vec<_> = std::iter::once(square.code()).chain(rest).take(length).collect();
                    let tiles = codes.iter().filter(|&&code| code == 1).count();
                    if codes.len() == length && tiles > 0 && codes.iter().all(|code| (0..=1).contains(code)) {
                        expected[tiles - 1] += 1;
                    }
                }
            }
            assert_eq!(open_lines(&board, 1, length), expected);
        }
    }

    #[test]
    fn groups_join_by_sides_and_runs_by_rows_and_columns() {
        let board = Board::drawn("1 1 1\n2 1 .\n1 2 .");
        assert_eq!(group(&board, Cell::new(2, 2)), cells(&[(2, 2), (1, 2), (1, 1), (1, 3)]));
        assert_eq!(group(&board, Cell::new(2, 3)), cells(&[(2, 3), (3, 3)]));
        assert_eq!(runs(&board, 3), cells(&[(1, 1), (1, 2), (1, 3)]));
    }

    #[test]
    fn rays_lines_and_patterns_stop_at_the_edge() {
        let board = Board::drawn("1 . . 2\n. . . .");
        assert_eq!(ray(&board, Cell::new(1, 1), (0, 1)), (cells(&[(1, 2), (1, 3)]), Some(Cell::new(1, 4))));
        assert_eq!(ray(&board, Cell::new(1, 1), (1, 1)), (cells(&[(2, 2)]), None));
        assert_eq!(lines(&board, (1, 0))[0], cells(&[(2, 1), (1, 1)]));
        assert_eq!(
            Vec::from_iter(board.topology().around(Cell::new(1, 1))),
            cells(&[(1, 2), (2, 1), (2, 2)])
        );
        assert_eq!(
            [&[1, 0][..], &[1, 0, 0, 2], &[2, 0, 0, 0]].map(|codes| count_pattern(&board, codes)),
            [3, 1, 0]
        );
    }
}
