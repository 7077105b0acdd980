//! Which cell a pointer is over, and which cell an arrow key leads to.

use super::Grid;
use super::trays::PADDING;
use crate::model::{Board, Cell, Direction, Form, Way, ZoneShape};
use crate::scene::{Point, Rect};

impl Grid {
    /// The cell whose tile shows at `point`, or else the nearest within reach. On a board of stones that is the
    /// nearest intersection. Where one place has several cells, one that is in a legal move comes first.
    pub fn cell_at(&self, point: Point) -> Option<Cell> {
        let topology = self.board.topology();
        if !self.area.contains(point) {
            return None;
        }
        if topology.is_plain() {
            let Point { x, y } = self.position_at(point);
            let line = |at: f32, count: u8| (at.round() as u8).min(count).max(1);
            let cell = Cell::new(line(y, topology.rows()), line(x, topology.cols()));
            return self.ground_outline(0).contains(point).then_some(cell);
        }
        let cell =
            self.topmost_at(point).or_else(|| self.zone_cell_at(point)).or_else(|| self.place_near(point))?;
        let is_pile =
            topology.zone_at(cell).map_or(topology.stack() > 1, |zone| zone.shape == ZoneShape::Pile);
        if !is_pile || topology.zone_at(cell).is_some() && self.is_offered(cell) {
            return Some(cell);
        }
        let offered = topology.pile_cells(cell).into_iter().filter(|&cell| self.is_offered(cell));
        Some(self.nearest_to(point, offered).unwrap_or(cell))
    }

    /// A point at which a click picks `cell`, if it is one of [`Grid::shown_cells`].
    pub fn tap_point(&self, cell: Cell) -> Point {
        let rect = self.rect(cell);
        let shares = [
            (0.5, 0.5),
            (0.2, 0.5),
            (0.5, 0.12),
            (0.1, 0.1),
            (0.03, 0.03),
            (0.85, 0.85),
            (0.85, 0.15),
            (0.15, 0.85),
        ];
        let mut points = shares.into_iter().map(|(across, down)| rect.at(across, down));
        points.find(|&point| self.cell_at(point) == Some(cell)).unwrap_or(rect.center())
    }

    /// The cells that are worth a stop of the keyboard's cursor: those in legal moves, the places of the board
    /// or the free tiles of its layers, and what the viewer can see in zones.
    pub fn shown_cells(&self) -> Vec<Cell> {
        let (board, topology) = (&self.board, self.board.topology());
        let is_shown = |&cell: &Cell| match topology.zone_at(cell) {
            Some(zone) if zone.shape == ZoneShape::Pile => {
                self.cell_at(self.rect(cell).center()) == Some(cell)
            }
            _ if self.is_offered(cell) => {
                board.tile(cell).is_some() || board.pile(cell).is_empty() || !topology.piles_up(cell)
            }
            Some(zone) if zone.shape == ZoneShape::Row => true,
            Some(_) => board.tile(cell).is_some_and(|tile| !tile.is_covered()),
            None if self.has_layers() => board.tile(cell).is_some() && board.is_free(cell),
            None => cell.row <= topology.rows() || board.tile(cell).is_some(),
        };
        // Only a pile's top, its first cell or a cell of a move can be picked.
        let may_show = |&cell: &Cell| {
            topology.zone_at(cell).is_none_or(|zone| zone.shape != ZoneShape::Pile)
                || self.is_offered(cell)
                || board.pile(cell).last().map_or(cell.col == 1, |&top| top == cell)
        };
        board.cells().filter(may_show).filter(is_shown).collect()
    }

    /// The nearest of [`Grid::shown_cells`] in a direction on screen. Past the last, it comes in at the other side.
    pub fn next_cell(&self, cell: Cell, direction: Direction) -> Cell {
        let topology = self.board.topology();
        if topology.is_plain() {
            return topology.step_round(cell, self.way_of(direction));
        }
        let ((down, right), from) = (direction.step(), self.rect(cell).center());
        let (down, right) = (down as f32, right as f32);
        // How far each lies ahead, and how far to the side.
        let measured = self.shown_cells().into_iter().filter(|&other| other != cell).map(|other| {
            let to = self.rect(other).center().moved(-from.x, -from.y);
            (other, to.x * right + to.y * down, (to.x * down - to.y * right).abs())
        });
        let (ahead, behind): (Vec<_>, Vec<_>) = measured.partition(|&(_, along, _)| along > 1.0);
        let cost = |&(_, along, aside): &(Cell, f32, f32)| along + 2.5 * aside;
        let best = if ahead.is_empty() { behind } else { ahead }
            .into_iter()
            .min_by(|a, b| cost(a).total_cmp(&cost(b)));
        best.map_or(cell, |(next, ..)| next)
    }

    /// The way across the board that a direction on screen leads.
    pub fn way_of(&self, direction: Direction) -> Way {
        let (down, right) = direction.step();
        let quarters = (self.field.degrees + 45) / 90;
        (0..quarters).fold((down, right), |(down, right), _| (-right, down))
    }

    /// The board's own name for a direction on screen.
    pub fn on_board(&self, direction: Direction) -> Direction {
        let way = self.way_of(direction);
        Direction::NAMED
            .into_iter()
            .map(|(_, named)| named)
            .find(|named| named.step() == way)
            .unwrap_or(direction)
    }

    /// The cells of `board` that have tiles, from the back of the picture to its front.
    pub fn painting_order(&self, board: &Board) -> Vec<Cell> {
        let mut cells: Vec<_> = board.tiles().map(|(cell, _)| cell).collect();
        self.sort_for_painting(&mut cells);
        cells
    }

    /// A tile hides the sides of those to its left and above it.
    fn sort_for_painting(&self, cells: &mut [Cell]) {
        let topology = self.board.topology();
        if self.has_layers() {
            cells.sort_by_cached_key(|&cell| {
                if topology.zone_at(cell).is_some() {
                    return (u8::MAX, 0);
                }
                let Point { x, y } =
                    Point::from(topology.position_of(cell)).turned(self.field.degrees.into());
                (topology.height_of(cell), ((x + y) * 100.0) as i32)
            });
        }
    }

    /// Whether some cells lie above the table.
    pub fn has_layers(&self) -> bool {
        match self.board.topology().form() {
            Form::Layers(_) => true,
            Form::Points(spots) => spots.iter().any(|spot| spot.height > 0),
            _ => false,
        }
    }

    fn is_offered(&self, cell: Cell) -> bool {
        self.offered.contains(&cell)
    }

    /// Among the tiles that may overlap, and the empty cells of layers that may be played on.
    fn topmost_at(&self, point: Point) -> Option<Cell> {
        let (board, has_layers) = (&self.board, self.has_layers());
        let may_overlap = |&cell: &Cell| match board.topology().zone_at(cell) {
            Some(_) => board.tile(cell).is_some(),
            None => has_layers && (board.tile(cell).is_some() || self.is_offered(cell)),
        };
        let mut cells: Vec<_> = board.cells().filter(may_overlap).collect();
        self.sort_for_painting(&mut cells);
        cells
            .into_iter()
            .rev()
            .find(|&cell| self.rect(cell).contains(point) && self.room_of(cell).contains(point))
    }

    /// Where no tile of the zone is hit.
    fn zone_cell_at(&self, point: Point) -> Option<Cell> {
        let topology = self.board.topology();
        let is_hit = |&(first, _): &(Cell, _)| {
            self.zone_rect(first).inset(-PADDING).contains(point) && self.room_of(first).contains(point)
        };
        let (first, zone) = topology.zones().find(is_hit)?;
        if zone.shape == ZoneShape::Row {
            return self.nearest_to(point, topology.pile_cells(first).into_iter());
        }
        let top = self.board.pile(first).pop();
        match (zone.shape, top) {
            // Beside the tiles of a fan, a click must not play one of them.
            (ZoneShape::Fan | ZoneShape::Column, Some(_)) => {
                topology.pile_cells(first).into_iter().rev().find(|&cell| self.board.is_empty_at(cell))
            }
            _ => Some(top.unwrap_or(first)),
        }
    }

    fn place_near(&self, point: Point) -> Option<Cell> {
        let topology = self.board.topology();
        // Where only edges are played, each takes its share of the boxes beside it.
        let is_edge = |&cell: &Cell| topology.is_edge(cell);
        let wants_edges = !self.offered.is_empty() && self.offered.iter().all(is_edge);
        let reach = |rect: Rect| match topology.form() {
            Form::Squares if topology.lines().is_empty() => rect,
            Form::Layers(_) => rect,
            Form::Edges => rect.scaled(2.0),
            _ => rect.scaled(1.3),
        };
        let near = topology.places().filter(|cell| !wants_edges || is_edge(cell));
        let near =
            near.filter(|&cell| self.window.contains(point) && reach(self.ground(cell)).contains(point));
        let away =
            |cell: &Cell| (topology.height_of(*cell), self.ground(*cell).center().distance(point) as i32);
        let place = near.min_by_key(away)?;
        Some(self.nearest_to(point, self.board.pile(place).into_iter()).unwrap_or(place))
    }

    fn nearest_to(&self, point: Point, cells: impl Iterator<Item = Cell>) -> Option<Cell> {
        let measured = cells.map(|cell| (cell, self.rect(cell).center().distance(point)));
        measured.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell)
    }
}
