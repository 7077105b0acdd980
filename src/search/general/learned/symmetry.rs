//! Finds the ways to turn or mirror a board that make no difference to its game. Each position that is practised
//! then stands for several.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::model::{Action, Board, Cell, Square};
use crate::problem::Problem;
use crate::rules::State;
use crate::search::general::LONGEST_GAME;
use crate::search::general::explorer::{Explorer, Halt};
use crate::search::general::worths::Worths;

/// A symmetry has to hold all through so many random games.
const TRIAL_GAMES: usize = 12;

/// By square, the square that takes its place.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Symmetry(Vec<u16>);

impl Symmetry {
    /// Those that the budget allows to try. Leaving the board as it is is not among them.
    pub(super) fn all(explorer: &mut Explorer) -> Result<Vec<Self>, Problem> {
        let mut found = Vec::new();
        for symmetry in Self::of_shape(&explorer.model.any_opening(explorer.rng)?.board) {
            match symmetry.holds(explorer) {
                Ok(holds) => found.extend(holds.then_some(symmetry)),
                Err(Halt::OutOfBudget) => break,
                Err(Halt::Fault(problem)) => return Err(problem),
            }
        }
        Ok(found)
    }

    pub fn image_of(&self, square: u16) -> u16 {
        self.0.get(usize::from(square)).copied().unwrap_or(square)
    }

    /// The new row and the new column each count the old ones once, forwards or backwards, or not at all. That gives
    /// the turns and mirrors of squares and of hexagons, and some shears, which hardly fit a board.
    fn of_shape(board: &Board) -> BTreeSet<Self> {
        let axes = || (-1..=1).flat_map(|rows| (-1..=1).map(move |cols| [rows, cols]));
        let pairs = axes().flat_map(|down| axes().map(move |across| [down, across]));
        let is_other_board = |&[[a, b], [c, d]]: &[[i32; 2]; 2]| (a * d - b * c).abs() == 1;
        let moves_a_square = |symmetry: &Self| (0..).zip(&symmetry.0).any(|(square, &image)| square != image);
        pairs
            .filter(is_other_board)
            .filter_map(|axes| Self::along(board, axes))
            .filter(moves_a_square)
            .collect()
    }

    /// `None` if the board does not then cover itself.
    fn along(board: &Board, axes: [[i32; 2]; 2]) -> Option<Self> {
        let topology = board.topology();
        let is_open = |cell: &Cell| {
            topology.index(*cell).is_some_and(|index| !matches!(board.all_squares()[index], Square::Wall))
        };
        let cells = Vec::from_iter(topology.cells().filter(is_open));
        let turned =
            |cell: &Cell| axes.map(|[rows, cols]| rows * i32::from(cell.row) + cols * i32::from(cell.col));
        let (first, first_turned) = (cells.iter().min()?, cells.iter().map(turned).min()?);
        let mut images = Vec::from_iter(0..u16::try_from(topology.cell_count()).ok()?);
        for cell in &cells {
            let [row, col] = turned(cell);
            let image = first.offset(row - first_turned[0], col - first_turned[1]).filter(is_open)?;
            images[topology.index(*cell)?] = topology.index(image)? as u16;
        }
        Some(Self(images))
    }

    /// Whether some random games go the same way when each of their moves is mirrored.
    fn holds(&self, explorer: &mut Explorer) -> Result<bool, Halt> {
        for _ in 0..TRIAL_GAMES {
            let mut state = explorer.model.any_opening(explorer.rng)?;
            let (mut mirrored, cells) = (state.clone(), Vec::from_iter(state.board.topology().addresses()));
            for _ in 0..LONGEST_GAME {
                let (moves, mirrored_moves) = (explorer.model.moves(&state), explorer.model.moves(&mirrored));
                if !self.relates(&state, &mirrored) || moves.len() != mirrored_moves.len() {
                    return Ok(false);
                }
                let Some(action) = explorer.random_move(&state) else { break };
                let image = mirror(action, |cell| {
                    cells.get(usize::from(self.image_of(state.board.topology().index(cell)? as u16))).copied()
                });
                let Some(image) = image.filter(|image| mirrored_moves.contains(image)) else {
                    return Ok(false);
                };
                explorer.play(&mut state, action)?;
                explorer.play(&mut mirrored, image)?;
            }
        }
        Ok(true)
    }

    /// Whether `mirrored` is the image of `state`, in all that a network sees and in its result.
    fn relates(&self, state: &State, mirrored: &State) -> bool {
        let traces = |state: &State| {
            let mut traces = Vec::new();
            // An ending may mark the pieces that won.
            if !state.is_over() {
                state.note_traces(&mut |name, amount| traces.push((name, amount)));
            }
            (traces, Worths::of_playout(state))
        };
        let (squares, images) = (state.board.all_squares(), mirrored.board.all_squares());
        let image = |square| images.get(usize::from(self.image_of(square))).map(Square::code);
        (0..).zip(squares).all(|(index, square)| image(index) == Some(square.code()))
            && traces(state) == traces(mirrored)
    }
}

fn mirror(action: Action, image: impl Fn(Cell) -> Option<Cell>) -> Option<Action> {
    Some(match action {
        Action::Place(to) => Action::Place(image(to)?),
        Action::PlaceAs(to, choice) => Action::PlaceAs(image(to)?, choice),
        Action::Move(from, to) => Action::Move(image(from)?, image(to)?),
        Action::MoveAs(from, to, choice) => Action::MoveAs(image(from)?, image(to)?, choice),
        Action::Press(button, Some(target)) => Action::Press(button, Some(image(target)?)),
        other => other,
    })
}
