//! A board that shows a drawing as the game will, even while its level does not load.

use std::collections::BTreeSet;

use super::document::Document;
use super::drawing::Drawing;
use super::lattice::Lattice;
use super::palette::Palette;
use crate::level::layers;
use crate::model::{Board, Cell, Form, Plan, Topology};

pub struct MockUp {
    /// Up to the layer that is being painted.
    pub board: Board,
    /// Empty, and with a cell wherever one could be painted. So it stays in place as cells come and go.
    pub frame: Board,
    /// How many rows the lower layers have.
    rows_below: u8,
}

impl MockUp {
    /// `drawing` stands in for the document's own, as while a stroke is under way.
    pub fn of(document: &Document, palette: &Palette, drawing: &Drawing) -> Self {
        let mut sheets: Vec<_> = document.reading.drawings.iter().collect();
        sheets[document.layer()] = drawing;
        Self::shaped(document, palette, &sheets).unwrap_or_else(|| {
            let (rows, cols) = drawing.size();
            Self { board: palette.board(drawing), frame: Board::empty(rows, cols), rows_below: 0 }
        })
    }

    /// Where a cell of the drawing is on these boards.
    pub fn cell(&self, cell: Cell) -> Cell {
        Cell::new(self.rows_below + cell.row, cell.col)
    }

    /// `None` if that is past a limit of boards.
    fn shaped(document: &Document, palette: &Palette, sheets: &[&Drawing]) -> Option<Self> {
        let (shown, sizes) = (document.layer(), Vec::from_iter(sheets.iter().map(|sheet| sheet.size())));
        let rows = u8::try_from(sizes.iter().map(|&(rows, _)| usize::from(rows)).sum::<usize>()).ok()?;
        let rows_below = |layer: usize| sizes[..layer].iter().map(|&(rows, _)| rows).sum::<u8>();
        let mut symbols = Vec::new();
        for (layer, sheet) in sheets.iter().enumerate() {
            let placed = |cell: Cell| Cell::new(rows_below(layer) + cell.row, cell.col);
            symbols.extend(sheet.cells().map(|(cell, symbol)| (layer, placed(cell), symbol)));
        }

        let mut plan = Plan::squares(rows, sizes.iter().map(|&(_, cols)| cols).max()?);
        plan.margin = document.level().ok().and_then(|level| level.start.board.topology().plan()?.margin);
        let mut stack = layers::stack(&document.reading.layers, &sizes);
        let board_with = |form: Form, has_cell: &dyn Fn(usize, &str) -> bool| {
            let present = symbols.iter().filter(|(layer, _, symbol)| has_cell(*layer, symbol));
            let present: BTreeSet<_> = present.map(|&(_, cell, _)| cell).collect();
            let addresses = Topology::squares(plan.rows, plan.cols).addresses();
            let absent = addresses.filter(|cell| !present.contains(cell)).collect();
            Topology::try_from(Plan { form, absent, ..plan.clone() }).ok().map(Board::on)
        };
        let form_of = |stack: &[_]| match sheets[shown].lattice() {
            Lattice::Squares => Form::Squares,
            Lattice::Hexagons => Form::Hexagons,
            Lattice::Layer => Form::Layers(stack.to_vec()),
        };
        let board =
            board_with(form_of(&stack), &|layer, symbol| layer <= shown && !palette.is_absent(symbol));
        // Layers that share a height may not overlap, and in the frame they would.
        for (height, layer) in (0..).zip(&mut stack) {
            layer.first.height = height;
        }
        let frame =
            board_with(form_of(&stack), &|layer, symbol| layer == shown || !palette.is_absent(symbol))?;

        let mut board = board.unwrap_or_else(|| frame.clone());
        let visible = symbols.iter().filter(|&&(layer, ..)| layer <= shown);
        palette.paint(&mut board, visible.map(|&(_, cell, symbol)| (cell, symbol)));
        Some(Self { board, frame, rows_below: rows_below(shown) })
    }
}
