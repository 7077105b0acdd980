//! The board as rows of named cells.

use super::things::Namer;
use crate::app::ui::CellInWords;
use crate::model::{Action, Cell, Zone};
use crate::scene::{Grid, Pointers};

impl Namer<'_> {
    /// The rows of the board proper, and then one for each zone.
    pub fn rows(&self, grid: &Grid, pointers: &Pointers) -> Vec<Vec<CellInWords>> {
        let (board, stops) = (&self.view.board, grid.shown_cells());
        let topology = board.topology();
        let in_words = |cell: Cell| CellInWords {
            cell: stops.binary_search(&cell).is_ok().then_some(cell),
            name: self.cell(cell, pointers),
            is_selected: pointers.selected == Some(cell),
        };
        let cells = self.cells_in_sight(&stops);
        let row_of = |cell: &Cell| topology.foot_of(*cell).unwrap_or(*cell).row;
        let proper =
            cells.iter().copied().filter(|&cell| topology.zone_at(cell).is_none()).collect::<Vec<_>>();
        let mut rows: Vec<Vec<_>> = proper
            .chunk_by(|a, b| row_of(a) == row_of(b))
            .map(|row| row.iter().copied().map(in_words).collect())
            .collect();
        for (first, zone) in topology.zones() {
            let heading =
                CellInWords { cell: None, name: self.zone_with_count(first, zone), is_selected: false };
            let tiles = cells.iter().copied().filter(|cell| cell.row == first.row);
            rows.push(std::iter::once(heading).chain(tiles.map(in_words)).collect());
        }
        rows
    }

    /// The cursor's `stops`, and the tiles of layers that are not free but have nothing on them. Pieces that share a
    /// place follow each other.
    fn cells_in_sight(&self, stops: &[Cell]) -> Vec<Cell> {
        let (board, topology) = (&self.view.board, self.view.board.topology());
        let lies_open = |cell: Cell| {
            let is_open = |above: &[Cell]| above.iter().all(|&other| board.tile(other).is_none());
            board.tile(cell).is_some() && topology.blockers(cell).is_some_and(|near| is_open(&near.above))
        };
        let mut cells: Vec<_> =
            board.cells().filter(|&cell| stops.binary_search(&cell).is_ok() || lies_open(cell)).collect();
        cells.sort_by_key(|&cell| topology.foot_of(cell).unwrap_or(cell));
        cells
    }

    fn zone_with_count(&self, first: Cell, zone: &Zone) -> String {
        let count = self.view.board.pile(first).len();
        self.language.list([self.zone(zone), self.language.fill("spoken.count", &[&count])])
    }

    /// What is there, where that is, and whatever the picture points out about it.
    fn cell(&self, cell: Cell, pointers: &Pointers) -> String {
        let (view, language) = (self.view, self.language);
        let (board, topology) = (&view.board, view.board.topology());
        let is_in = |action: Option<Action>| action.is_some_and(|action| action.cells().contains(&cell));
        let is_target =
            pointers.targets.iter().any(|&target| self.stands_for(cell, target, pointers.selected));
        let is_blocked = board.tile(cell).is_some() && !topology.piles_up(cell) && !board.is_free(cell);
        let notes = [
            ("spoken.not_free", is_blocked),
            ("spoken.forbidden", self.is_forbidden(cell)),
            ("spoken.can_move", pointers.selected.is_none() && pointers.movable.contains(&cell)),
            (if pointers.selected.is_some() { "spoken.target" } else { "spoken.can_play" }, is_target),
            ("spoken.hinted", is_in(pointers.hint)),
            (
                "spoken.last_move",
                is_in(pointers.last_move) && !matches!(pointers.last_move, Some(Action::Match(..))),
            ),
        ];
        let notes = notes.into_iter().filter(|&(_, holds)| holds).map(|(key, _)| language.say(key));
        let areas = self.level.decor.region_colours.iter().filter_map(|(name, &colour)| {
            let is_inside = topology.is_in(cell, topology.region(name.as_bytes())?);
            is_inside.then(|| language.fill("spoken.area", &[&self.colour(colour)]))
        });
        language
            .list([self.contents(board, cell), self.place(board, cell)].into_iter().chain(areas).chain(notes))
    }

    /// Whether picking `cell` takes the `selected` piece to `target`. The top of a pile stands for all of it.
    pub fn stands_for(&self, cell: Cell, target: Cell, selected: Option<Cell>) -> bool {
        let topology = self.view.board.topology();
        cell == target
            || topology.share_a_pile(cell, target)
                && selected.is_some_and(|piece| !topology.share_a_pile(piece, target))
    }

    pub fn is_forbidden(&self, cell: Cell) -> bool {
        let view = self.view;
        let is_barred = view.barred.contains(&cell) || view.guide.fouls.contains(&(view.turn.to_move, cell));
        is_barred && view.board.is_empty_at(cell)
    }

    /// All that is on the board, a sentence to a row. Cells with nothing to tell are left out.
    pub fn whole_board(&self, grid: &Grid) -> Vec<String> {
        let (board, language) = (&self.view.board, self.language);
        let (topology, empty) = (board.topology(), language.say("spoken.empty"));
        let cells = self
            .cells_in_sight(&grid.shown_cells())
            .into_iter()
            .map(|cell| (cell, self.contents(board, cell)));
        let (in_zones, proper): (Vec<_>, Vec<_>) = cells
            .filter(|(_, contents)| *contents != empty)
            .partition(|&(cell, _)| topology.zone_at(cell).is_some());
        let mut sentences = Vec::new();
        for row in proper.chunk_by(|a, b| a.0.row == b.0.row) {
            let first = row[0].0;
            if topology.blockers(first).is_some() || topology.stack() > 1 {
                sentences.push(self.series(
                    row.iter().map(|(cell, contents)| language.list([contents, &self.place(board, *cell)])),
                ));
                continue;
            }
            let things = row.chunk_by(|a, b| a.1 == b.1 && a.0.col + 1 == b.0.col).map(|run| {
                let ((start, contents), (end, _)) = (&run[0], &run[run.len() - 1]);
                let key = if start == end { "spoken.at_column" } else { "spoken.at_columns" };
                language.fill(key, &[contents, &start.col, &end.col])
            });
            let number = (first.row - 1) % topology.rows_each().max(1) + 1;
            sentences.push(language.list([
                self.board_name(board, first),
                language.fill("spoken.row", &[&number, &self.series(things)]),
            ]));
        }
        for (first, zone) in topology.zones() {
            let things = in_zones
                .iter()
                .filter(|(cell, _)| cell.row == first.row)
                .map(|(_, contents)| contents.clone());
            sentences.push(language.list([self.zone_with_count(first, zone), self.series(things)]));
        }
        if sentences.is_empty() { vec![language.say("spoken.empty_board")] } else { sentences }
    }
}
