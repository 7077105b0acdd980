//! Puts a whole game's board together from the level's keys.

use std::collections::BTreeMap;

use super::drawing::Drawing;
use super::legend::{Legend, Symbol};
use crate::level::{Api, Keys, Value, layout, places, zones};
use crate::model::{Board, Cell, Flaw, Form, Plan, Square, Topology};

/// Where the lines that join a board's cells run.
enum Lines {
    Listed(Vec<Vec<Cell>>),
    /// Along each row, and perhaps back to its start.
    Rows {
        are_loops: bool,
    },
}

/// The board that the game starts with, and the one for its card in the menu if that is another.
pub fn read(keys: &mut Keys, players: u8) -> (Board, Option<Board>) {
    let legend = Legend::read(keys);
    let drawing = Drawing::read(keys, &legend);
    let form = drawing.as_ref().map(|drawing| drawing.form.clone()).unwrap_or_default();
    let (plan, lines) = keys.since(Api::V3, |keys| read_plan(keys, players, &form));
    let preview = layout::read_key(keys, "preview", legend.choices(), |token| legend.symbol(token));

    let board = match drawing.map(|drawing| build(&drawing, plan, lines)) {
        Some(Ok(board)) => board,
        // What is missing because of a faulty key is not reported a second time.
        Some(Err(flaw)) if keys.is_faultless() => {
            keys.fail(flaw.key, flaw.to_string());
            Board::empty(1, 1)
        }
        _ => Board::empty(1, 1),
    };
    let preview = preview.and_then(|rows| preview_of(&board, rows));
    (board, preview)
}

/// All but the cells of the board proper.
fn read_plan(keys: &mut Keys, players: u8, form: &Form) -> (Plan, Option<Lines>) {
    let seats = keys.parse("facing", |value| parse_seats(value, players, form)).unwrap_or_default();
    let margin = keys.parse("board_margin", parse_margin);
    if margin.is_some() && !keys.has("board_picture") {
        keys.fail("board_margin", "`board_margin` needs a `board_picture`");
    }
    let plan = Plan {
        own_boards: keys.one_of("boards", &[("one", 0), ("each", players)]).unwrap_or(0),
        regions: keys.parse("regions", parse_regions).unwrap_or_default(),
        storeys: keys.integer("stack", 1..=Plan::MAX_STACK).map_or(0, |stack| stack - 1),
        zones: zones::read(keys, players, &seats),
        needs_open_side: keys.one_of("free", &[("top", false), ("side", true)]).unwrap_or(false),
        margin: keys.has("board_picture").then(|| margin.unwrap_or_default()),
        seats,
        ..Plan::default()
    };
    (plan, keys.parse("lines", parse_lines))
}

fn build(drawing: &Drawing, mut plan: Plan, lines: Option<Lines>) -> Result<Board, Flaw> {
    // A size that is too large for a byte is past the plan's limit too.
    let byte = |count: usize| u8::try_from(count).unwrap_or(u8::MAX);
    let (rows_each, copies) = (drawing.rows.len(), usize::from(plan.own_boards.max(1)));
    plan.form = drawing.form.clone();
    (plan.rows, plan.cols) =
        (byte(rows_each * copies), byte(drawing.rows.iter().map(Vec::len).max().unwrap_or(0)));

    for cells in plan.regions.values_mut() {
        let on_board =
            |copy: usize, cell: &Cell| Cell::new(byte(usize::from(cell.row) + copy * rows_each), cell.col);
        *cells = (0..copies).flat_map(|copy| cells.iter().map(move |cell| on_board(copy, cell))).collect();
    }
    let mut drawn: Vec<(Cell, &Symbol)> = Vec::new();
    for (row, symbols) in (1..=plan.rows).zip(drawing.rows.iter().cycle()) {
        for cell in (1..=plan.cols).map(|col| Cell::new(row, col)) {
            let Some(symbol) =
                symbols.get(usize::from(cell.col - 1)).filter(|symbol| symbol.code != Square::ABSENT)
            else {
                plan.absent.push(cell);
                continue;
            };
            if let Some(name) = &symbol.region {
                plan.regions.entry(name.clone()).or_default().push(cell);
            }
            drawn.push((cell, symbol));
        }
    }
    plan.lines = match lines {
        None => Vec::new(),
        Some(Lines::Listed(lines)) => lines,
        Some(Lines::Rows { are_loops }) => {
            let rows =
                drawn.chunk_by(|(one, _), (other, _)| one.row == other.row).filter(|row| row.len() > 1);
            rows.map(|row| row.iter().chain(&row[..usize::from(are_loops)]).map(|&(cell, _)| cell).collect())
                .collect()
        }
    };
    let mut board = Board::on(Topology::try_from(plan)?);
    paint(&mut board, drawn);
    Ok(board)
}

fn paint<'a>(board: &mut Board, symbols: impl IntoIterator<Item = (Cell, &'a Symbol)>) {
    for (cell, symbol) in symbols {
        match symbol.code {
            -1 => drop(board.replace(cell, Square::Wall)),
            kind @ 1.. => board.put(cell, kind as u8),
            _ => {}
        }
        if symbol.floor.is_some() && board.get(cell).is_some() {
            board.set_floor(cell, symbol.floor.clone());
        }
    }
}

/// A preview of the board's own size has its shape, its picture and its floors. Any other is on the same grid.
fn preview_of(board: &Board, rows: Vec<Vec<Symbol>>) -> Option<Board> {
    let topology = board.topology();
    if topology.plan().is_some() && (rows.len(), rows[0].len()) == (board.rows().into(), board.cols().into())
    {
        let mut preview = board.clone();
        for cell in topology.places() {
            preview.take(cell);
        }
        paint(&mut preview, topology.addresses().zip(rows.iter().flatten()));
        return Some(preview);
    }
    let form = Some(topology.form().clone()).filter(|form| matches!(form, Form::Hexagons | Form::Edges));
    build(&Drawing::on_grid(form.unwrap_or_default(), rows), Plan::default(), None).ok()
}

/// With `true`, the players sit clockwise round the board, as evenly as its sides allow.
fn parse_seats(value: &Value, players: u8, form: &Form) -> Result<Vec<u16>, String> {
    let (players, side) = (u16::from(players), if *form == Form::Hexagons { 60 } else { 90 });
    match value {
        Value::Boolean(false) => Ok(Vec::new()),
        Value::Boolean(true) if matches!(form, Form::Points(_)) || players > 360 / side => {
            Ok((0..players).map(|index| 360 * index / players).collect())
        }
        Value::Boolean(true) => Ok((0..players).map(|index| 360 * index / players / side * side).collect()),
        Value::List(angles) if angles.len() >= players.into() => {
            let degrees = |angle: &Value| match angle.integer() {
                Some(degrees) => Ok(degrees.rem_euclid(360) as u16),
                None => Err(format!("an angle is a whole number of degrees, not {}", angle.describe())),
            };
            angles.iter().take(players.into()).map(degrees).collect()
        }
        _ => Err(format!(
            "it is true, or a list with an angle for each of {players} players, as in `{{ 0, 180 }}`"
        )),
    }
    .and_then(|seats: Vec<u16>| match seats.iter().find(|&&degrees| degrees % side != 0) {
        Some(degrees) if !matches!(form, Form::Points(_)) => {
            Err(format!("this board turns only by steps of {side} degrees, so nobody can sit at {degrees}"))
        }
        _ => Ok(seats),
    })
}

fn parse_margin(value: &Value) -> Result<[i16; 4], String> {
    let width = |value: &Value| places::length(value).filter(|&width| width >= 0);
    let widths = match value {
        Value::List(sides) => {
            sides.iter().map(width).collect::<Option<Vec<_>>>().and_then(|all| all.try_into().ok())
        }
        one => width(one).map(|width| [width; 4]),
    };
    widths.ok_or(
        "it is a number of cells from 0 to the limit of 100, or four: { top, right, bottom, left }".into(),
    )
}

fn parse_regions(value: &Value) -> Result<BTreeMap<String, Vec<Cell>>, String> {
    let Value::Record(regions) = value else {
        return Err("it is a table by name, as in `{ goal = { { 1, 1 }, { 1, 2 } } }`".into());
    };
    let region = |(name, cells): (&String, &Value)| {
        Ok((name.clone(), places::cells(cells).map_err(|cause| format!("for `{name}`, {cause}"))?))
    };
    regions.iter().map(region).collect()
}

fn parse_lines(value: &Value) -> Result<Lines, String> {
    match value {
        Value::String(word) if word == "rows" || word == "loops" => {
            Ok(Lines::Rows { are_loops: word == "loops" })
        }
        Value::List(_) => value.each_record("line", usize::MAX, places::cells).map(Lines::Listed),
        other => {
            Err(format!("it is \"rows\", \"loops\" or a list of lists of cells, not {}", other.describe()))
        }
    }
}
