//! The keys that give a whole game's board its cells: `layout`, `rows` and `cols`, `layers`, or `points`.

use super::legend::{Legend, Symbol};
use crate::level::layers::{self, LayerEntry};
use crate::level::{Api, Keys, Value, layout, places};
use crate::model::{Board, Form, Square};

const DEFAULT_SIDE: u8 = 8;
const MAX_POINTS_IN_A_ROW: usize = 120;
const GRIDS: [(&str, &Form); 3] =
    [("square", &Form::Squares), ("hex", &Form::Hexagons), ("edges", &Form::Edges)];

/// The board proper as the level draws it. A short row ends in absent cells.
pub struct Drawing {
    pub form: Form,
    pub rows: Vec<Vec<Symbol>>,
}

impl Drawing {
    /// `None` if a key is faulty.
    pub fn read(keys: &mut Keys, legend: &Legend) -> Option<Self> {
        let grid = keys.since(Api::V3, |keys| keys.one_of("grid", &GRIDS)).cloned().unwrap_or_default();
        let on_grid = Self::read_grid(keys, legend, grid);
        let layers = keys.since(Api::V3, |keys| read_layers(keys, legend));
        let points = keys.since(Api::V3, |keys| keys.parse("points", parse_points));
        let Some(loose) = ["layers", "points"].into_iter().find(|key| keys.has(key)) else { return on_grid };
        for key in ["points", "layout", "rows", "cols", "grid"] {
            if key != loose && keys.has(key) && keys.context.api >= Api::V3 {
                keys.fail(
                    key,
                    format!("`{key}` cannot be used with `{loose}`, which gives the board its cells"),
                );
            }
        }
        layers.or(points)
    }

    /// A layout on a grid of that form.
    pub fn on_grid(form: Form, mut rows: Vec<Vec<Symbol>>) -> Self {
        if form == Form::Edges {
            for corner in rows.iter_mut().step_by(2).flat_map(|row| row.iter_mut().step_by(2)) {
                *corner = Symbol::plain(Square::ABSENT);
            }
        }
        Self { form, rows }
    }

    fn read_grid(keys: &mut Keys, legend: &Legend, form: Form) -> Option<Self> {
        // The size of a grid of edges is given in boxes.
        let has_edges = form == Form::Edges;
        let side_of = |lines: usize| (if has_edges { lines / 2 } else { lines }) as u8;
        let longest = side_of(usize::from(Board::MAX_SIDE - u8::from(has_edges)));
        let (rows, cols) = (keys.integer("rows", 1..=longest), keys.integer("cols", 1..=longest));
        let drawn = layout::read(keys, legend.choices(), |token| legend.symbol(token));
        if let Some(drawn) = drawn {
            layout::check_sides(keys, (side_of(drawn.len()), side_of(drawn[0].len())), rows, cols);
            return Some(Self::on_grid(form, drawn));
        }
        if keys.has("layout") {
            return None;
        }
        if keys.has("zones") && !["rows", "cols", "grid"].iter().any(|key| keys.has(key)) {
            return Some(Self { form, rows: Vec::new() });
        }
        let lines = |side: Option<u8>| {
            let side = usize::from(side.unwrap_or(DEFAULT_SIDE));
            if has_edges { 2 * side + 1 } else { side }
        };
        Some(Self::on_grid(form, vec![vec![Symbol::default(); lines(cols)]; lines(rows)]))
    }
}

fn read_layers(keys: &mut Keys, legend: &Legend) -> Option<Drawing> {
    let entries = keys.parse("layers", LayerEntry::parse_all)?;
    let (mut sizes, mut rows) = (Vec::new(), Vec::new());
    for (number, entry) in (1..).zip(&entries) {
        let parsed = layout::parse("layers", &entry.text, legend.choices(), |token| legend.symbol(token));
        let drawn =
            parsed.map_err(|error| error.report(keys, "layers", &format!("in layer {number}, "))).ok()?;
        sizes.push((drawn.len() as u8, drawn[0].len() as u8));
        rows.extend(drawn);
    }
    Some(Drawing { form: Form::Layers(layers::stack(&entries, &sizes)), rows })
}

/// A list of positions, or a list of such lists. Each list is a row.
fn parse_points(value: &Value) -> Result<Drawing, String> {
    fn items(value: &Value) -> &[Value] {
        if let Value::List(items) = value { items } else { &[] }
    }
    let has_rows = items(value)
        .first()
        .and_then(|first| items(first).first())
        .is_some_and(|inner| !items(inner).is_empty());
    let lists = if has_rows { items(value) } else { std::slice::from_ref(value) };
    let (mut spots, mut rows) = (Vec::new(), Vec::new());
    for (row, list) in (1..).zip(lists) {
        if !(1..=MAX_POINTS_IN_A_ROW).contains(&items(list).len()) {
            return Err(format!(
                "row {row} must be a list of 1 to the limit of {MAX_POINTS_IN_A_ROW} positions"
            ));
        }
        for (col, point) in (1..).zip(items(list)) {
            spots
                .push(places::spot(point).map_err(|cause| format!("for point {col} of row {row}, {cause}"))?);
        }
        rows.push(vec![Symbol::default(); items(list).len()]);
    }
    Ok(Drawing { form: Form::Points(spots), rows })
}
