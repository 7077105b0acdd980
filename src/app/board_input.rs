//! Turns the mouse, a finger and the keyboard into gestures on a board. It knows no rules.

use super::board_zoom::BoardZoom;
use super::input::{Input, KeyCode, MouseButton};
use super::ui::{Control, Role, Ui};
use crate::model::{Cell, Direction, Topology};
use crate::scene::{Grid, Point, Rect};

/// A pointer that has moved less than this has not moved.
const SLOP: f32 = 8.0;
const SWIPE_LENGTH: f32 = 24.0;
/// In seconds.
const LONG_PRESS: f64 = 0.45;
const DOUBLE_CLICK: f64 = 0.5;

/// Each direction with its arrow key and its letter.
const DIRECTION_KEYS: [(Direction, KeyCode, &str); 4] = [
    (Direction::Up, KeyCode::Up, "w"),
    (Direction::Down, KeyCode::Down, "s"),
    (Direction::Left, KeyCode::Left, "a"),
    (Direction::Right, KeyCode::Right, "d"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// A click, a tap, Enter or Space.
    Pick(Cell),
    /// A right click, a long press, or K.
    Secondary(Option<Cell>),
    /// A piece was dragged, mostly in `direction`, and let go at a point and perhaps over a cell.
    Drop { from: Cell, to: Option<Cell>, direction: Direction, at: Point },
    /// A swipe, an arrow key, or W, A, S or D.
    Go(Direction),
}

/// Which gestures mean something just now.
#[derive(Default)]
pub struct Wanted {
    pub directions: bool,
    /// Whether any cell can be picked. If not, the arrow keys are free to be directions.
    pub cells: bool,
    /// Whether a pick must wait to see that it is not the start of a long press.
    pub long_press_moves: bool,
    pub draggable: Vec<Cell>,
}

/// The left button or a finger, from the moment when it went down on the board.
struct Grip {
    start: Point,
    cell: Option<Cell>,
    since: f64,
    pick: Pick,
    purpose: Purpose,
}

/// When a grip picks its cell.
#[derive(Clone, Copy, PartialEq)]
enum Pick {
    /// It did as it went down.
    AtOnce,
    /// As it lifts, however long it was held. Until then, a second finger may land to pinch.
    OnLifting,
    /// As it lifts, unless it has become a swipe, a pan or a long press.
    IfNothingElse,
}

#[derive(PartialEq)]
enum Purpose {
    Undecided,
    Dragging,
    Panning,
    /// It has been a long press, and still picks as it lifts.
    Held,
    /// It has done its job, and is ignored until it lifts.
    Spent,
}

#[derive(Default)]
pub struct BoardInput {
    pub zoom: BoardZoom,
    /// The cell that a pick would be about.
    pub hover: Option<Cell>,
    /// The keyboard's cursor, while the keyboard is in use.
    pub shown_cursor: Option<Cell>,
    /// Where that cursor is, shown or not.
    pub place: Option<Cell>,
    /// Where a key has sent it, for the next pass to take up.
    pub sent_to: Option<Cell>,
    /// A panel that lies on the board, and takes the clicks there.
    pub covered: Option<Rect>,
    /// With where it was drawn.
    cursor: Option<(Cell, Point)>,
    grip: Option<Grip>,
    was_reachable: bool,
    /// Where and when the click was that uncovered the board.
    opening_click: Option<(Point, f64)>,
}

impl BoardInput {
    pub fn is_panning(&self) -> bool {
        self.grip.as_ref().is_some_and(|grip| grip.purpose == Purpose::Panning)
    }

    /// The piece that is being dragged, and where it is held.
    pub fn dragged(&self, ui: &Ui) -> Option<(Cell, Point)> {
        let grip = self.grip.as_ref().filter(|grip| grip.purpose == Purpose::Dragging)?;
        Some((grip.cell?, ui.pointer()?))
    }

    /// The position has changed, so what the pointer holds may no longer be there.
    pub fn let_go(&mut self) {
        if let Some(grip) = self.grip.as_mut().filter(|grip| grip.purpose != Purpose::Panning) {
            grip.purpose = Purpose::Spent;
        }
    }

    /// For each pass in which something covers the board.
    pub fn rest(&mut self) {
        (self.was_reachable, self.grip, self.hover, self.shown_cursor) = (false, None, None, None);
    }

    /// The board has the keyboard's focus first if it is `preferred`.
    pub fn read(
        &mut self,
        ui: &mut Ui,
        topology: &Topology,
        grid: &Grid,
        wanted: &Wanted,
        preferred: bool,
    ) -> Option<Gesture> {
        #[cfg(test)]
        ui.note_grid(grid);
        self.swallow_double_click(ui, grid);
        let is_on_buttons =
            BoardZoom::corner(grid).into_iter().chain(self.covered).any(|panel| ui.is_over(panel));
        let under_pointer = ui.pointer().filter(|_| !is_on_buttons).and_then(|pointer| grid.cell_at(pointer));
        let pressed = if is_on_buttons { None } else { ui.pressed(MouseButton::Left, grid.area) };
        let control = Control::new(Role::Grid, ui.text("spoken.board"));
        let response =
            ui.widget("board", grid.cells.intersection(grid.area).unwrap_or(grid.area), preferred, control);

        let mut cursor = self
            .cursor
            .map(|(cell, _)| cell)
            .filter(|&cell| topology.contains(cell))
            .unwrap_or(topology.middle());
        if ui.by_keyboard() && !topology.is_plain() && (wanted.cells || ui.is_mirrored()) {
            cursor = self.cursor_in_sight(cursor, grid, wanted);
        }
        let reached = ui.take(|input| match input {
            Input::FocusCell(cell) if topology.contains(cell) => Some((cell, false)),
            Input::ActivateCell(cell) if topology.contains(cell) => Some((cell, true)),
            _ => None,
        });
        if let Some(cell) = reached.map(|(cell, _)| cell).or(self.sent_to.take()) {
            ui.focus_last_by_keyboard();
            self.zoom.reveal(vec![cell]);
            cursor = cell;
        }
        let mut gesture = match pressed {
            Some(start) => {
                ui.focus_last();
                cursor = under_pointer.unwrap_or(cursor);
                self.grab(start, under_pointer, grid, wanted, ui)
            }
            None => self.follow_grip(ui, under_pointer, wanted),
        };
        for (direction, arrow, letter) in DIRECTION_KEYS {
            let by_arrow = response.focused && ui.key(arrow);
            if wanted.directions && (by_arrow && !wanted.cells || ui.typed(letter)) {
                gesture = Some(Gesture::Go(direction));
            } else if by_arrow {
                cursor = grid.next_cell(cursor, direction);
                self.zoom.reveal(vec![cursor]);
            }
        }
        self.cursor = Some((cursor, grid.rect(cursor).center()))
            .filter(|_| self.cursor.is_some() || pressed.is_some() || ui.by_keyboard());
        self.place = Some(cursor);
        self.shown_cursor = (response.focused && ui.by_keyboard() && wanted.cells).then_some(cursor);
        self.hover =
            if ui.by_keyboard() { self.shown_cursor } else { under_pointer.filter(|_| wanted.cells) };

        if ui.pressed(MouseButton::Right, grid.area).is_some() || ui.typed("k") {
            return Some(Gesture::Secondary(self.hover));
        }
        if response.activated && ui.by_keyboard() || reached.is_some_and(|(_, is_pressed)| is_pressed) {
            return Some(Gesture::Pick(cursor));
        }
        // A board that faces another player has its own idea of up.
        gesture.map(|gesture| match gesture {
            Gesture::Go(direction) => Gesture::Go(grid.on_board(direction)),
            Gesture::Drop { from, to, direction, at } => {
                Gesture::Drop { from, to, direction: grid.on_board(direction), at }
            }
            other => other,
        })
    }

    /// Among cards and layers, the cursor begins on a piece that can move. When its tile has gone, it goes on to the
    /// nearest that can.
    fn cursor_in_sight(&self, cursor: Cell, grid: &Grid, wanted: &Wanted) -> Cell {
        let shown = grid.shown_cells();
        let found = match self.cursor {
            None => wanted
                .draggable
                .iter()
                .find(|cell| shown.contains(cell))
                .or(shown.iter().find(|&&cell| cell == cursor))
                .or(shown.first()),
            Some(_) if shown.contains(&cursor) => None,
            Some((_, was_at)) => shown.iter().min_by_key(|&cell| {
                (!wanted.draggable.contains(cell), grid.rect(*cell).center().distance(was_at) as u32)
            }),
        };
        found.copied().unwrap_or(cursor)
    }

    /// The second click of a double click on a card or a button must not land on the board behind it.
    fn swallow_double_click(&mut self, ui: &mut Ui, grid: &Grid) {
        if !std::mem::replace(&mut self.was_reachable, true) && !ui.by_keyboard() {
            self.opening_click = ui.pointer().map(|pointer| (pointer, ui.now));
        }
        let Some((point, time)) = self.opening_click else { return };
        let has_moved = ui.pointer().is_some_and(|pointer| pointer.distance(point) > SLOP);
        if has_moved
            || has_waited(ui, time + DOUBLE_CLICK)
            || ui.pressed(MouseButton::Left, grid.area).is_some()
        {
            self.opening_click = None;
        }
    }

    /// A click counts as the button goes down, unless the press may still turn out to be something else.
    fn grab(
        &mut self,
        start: Point,
        cell: Option<Cell>,
        grid: &Grid,
        wanted: &Wanted,
        ui: &Ui,
    ) -> Option<Gesture> {
        let is_piece = cell.is_some_and(|cell| wanted.draggable.contains(&cell));
        let may_pan = grid.zoom.factor > 1.0 && !is_piece;
        let pick = if may_pan || wanted.directions || wanted.long_press_moves {
            Pick::IfNothingElse
        } else if ui.by_finger() {
            Pick::OnLifting
        } else {
            Pick::AtOnce
        };
        self.grip = Some(Grip { start, cell, since: ui.now, pick, purpose: Purpose::Undecided });
        cell.filter(|_| pick == Pick::AtOnce).map(Gesture::Pick)
    }

    fn follow_grip(&mut self, ui: &mut Ui, under_pointer: Option<Cell>, wanted: &Wanted) -> Option<Gesture> {
        let Some(pointer) = ui.pointer() else {
            self.grip = None;
            return None;
        };
        let grip = self.grip.as_mut()?;
        let (distance, direction) = (grip.start.distance(pointer), direction_of(grip.start, pointer));
        let mut gesture = None;
        if grip.purpose == Purpose::Undecided {
            if distance > SLOP && grip.cell.is_some_and(|cell| wanted.draggable.contains(&cell)) {
                grip.purpose = Purpose::Dragging;
            } else if distance > SWIPE_LENGTH && wanted.directions {
                (grip.purpose, gesture) = (Purpose::Spent, Some(Gesture::Go(direction)));
            } else if distance > SLOP && !wanted.directions && grip.pick != Pick::OnLifting {
                grip.purpose = Purpose::Panning;
            } else if distance <= SLOP
                && ui.is_down(MouseButton::Left)
                && has_waited(ui, grip.since + LONG_PRESS)
            {
                grip.purpose = if grip.pick == Pick::OnLifting { Purpose::Held } else { Purpose::Spent };
                gesture = Some(Gesture::Secondary(grip.cell));
            }
        }
        if ui.is_down(MouseButton::Left) {
            return gesture;
        }
        let grip = self.grip.take()?;
        // The button is also up when the window has lost the focus, and that makes no move.
        if ui.take(|input| matches!(input, Input::Release(..)).then_some(())).is_none() {
            return gesture;
        }
        match grip.purpose {
            Purpose::Dragging => {
                Some(Gesture::Drop { from: grip.cell?, to: under_pointer, direction, at: pointer })
            }
            // A finger that slides well away from its cell has thought better of it.
            Purpose::Undecided | Purpose::Held if grip.pick != Pick::AtOnce => grip
                .cell
                .filter(|_| distance <= SWIPE_LENGTH || grip.cell == under_pointer)
                .map(Gesture::Pick),
            _ => gesture,
        }
    }
}

/// Whether `time` has come, and no input is left from before it. After a slow frame, input that was
/// made in time arrives late, and the pass with no input comes after it.
fn has_waited(ui: &mut Ui, time: f64) -> bool {
    ui.has_reached(time) && !ui.has_input()
}

fn direction_of(from: Point, to: Point) -> Direction {
    let (right, down) = (to.x - from.x, to.y - from.y);
    match (right.abs() > down.abs(), right > 0.0, down > 0.0) {
        (true, true, _) => Direction::Right,
        (true, false, _) => Direction::Left,
        (false, _, true) => Direction::Down,
        (false, _, false) => Direction::Up,
    }
}
