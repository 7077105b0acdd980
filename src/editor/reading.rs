//! What one version of a level's script says: as it is written, and once it has run.

use super::drawing::Drawing;
use super::game_kind::GameKind;
use super::lattice::Lattice;
use super::lua_text::quoted;
use super::source::Source;
use crate::content::Script;
use crate::level::Value;
use crate::level::layers::LayerEntry;
use crate::problem::Problem;
use crate::rules::Level;
use crate::script::{self, Described, Values};

pub const LAYOUT: &str = "layout";
pub const LAYERS: &str = "layers";
/// The keys that give a board's size where there is no layout.
pub const SIZE_KEYS: [&str; 3] = ["rows", "cols", "size"];

pub struct Reading {
    pub script: Script,
    pub source: Source,
    /// The keys that are written as plain data.
    pub written: Values,
    /// The table that the game gets.
    pub values: Values,
    /// A level that is half painted often does not load.
    pub level: Result<Level, Problem>,
    /// The board, or each of its layers from the lowest. It is never empty.
    pub drawings: Vec<Drawing>,
    /// Empty unless the author draws layers.
    pub layers: Vec<LayerEntry>,
    /// Whether the author draws the board, and not the script.
    pub is_paintable: bool,
    /// Whether the script has yet to be run. All but `script` and `source` is then an earlier version's.
    pub is_behind: bool,
}

impl Reading {
    /// `earlier` stands in for what the script computes, if it now stops with an error.
    pub fn of(script: Script, earlier: &Values) -> Self {
        let source = Source::parse(script.source.clone());
        let fields: String =
            source.literals().map(|(key, lua)| format!("[{}] = {lua},", quoted(key))).collect();
        let written = evaluate(&format!("{{ {fields} }}"));
        let values = script::values_of(&script)
            .unwrap_or_else(|_| earlier.clone().into_iter().chain(written.clone()).collect());
        let level = match script::describe(&script) {
            Ok(Described::Level(level)) => Ok(level),
            Ok(Described::Modifier { .. }) => Err(Problem::error("this is a modifier, not a level")),
            Err(mut problems) => Err(problems.remove(0)),
        };

        // The written layout comes first, since a script may turn its own symbols into plain ones.
        let drawn = written.get(LAYOUT).and_then(Drawing::read);
        let is_drawn = drawn.is_some();
        let drawing = drawn.or_else(|| values.get(LAYOUT).and_then(Drawing::read));
        let drawing = drawing.unwrap_or_else(|| GameKind::of(&values).plain_board(&values));
        let grid = values.get("grid").and_then(Value::wording).unwrap_or_default().to_lowercase();
        let drawings = vec![drawing.on(if grid == "hex" { Lattice::Hexagons } else { Lattice::Squares })];
        let layers = Vec::new();
        let mut reading = Self {
            script,
            source,
            written,
            values,
            level,
            drawings,
            layers,
            is_paintable: false,
            is_behind: false,
        };
        if let Some((layers, drawings)) = reading.written_layers() {
            (reading.layers, reading.drawings, reading.is_paintable) = (layers, drawings, true);
        } else {
            reading.is_paintable = grid != "edges" && (is_drawn || reading.has_plain_board());
        }
        reading
    }

    /// Takes up another version without running it, which might take long.
    pub fn fall_behind(&mut self, script: Script) {
        if script.source != self.script.source {
            self.source = Source::parse(script.source.clone());
        }
        (self.script, self.is_behind) = (script, true);
    }

    fn written_layers(&self) -> Option<(Vec<LayerEntry>, Vec<Drawing>)> {
        let entries = LayerEntry::parse_all(self.written.get(LAYERS)?).ok().filter(|all| !all.is_empty())?;
        let drawing = |entry: &LayerEntry| Some(Drawing::parse(&entry.text)?.on(Lattice::Layer));
        let drawings = entries.iter().map(drawing).collect::<Option<_>>()?;
        Some((entries, drawings))
    }

    /// Whether its board is no more than a size, which a layout can take the place of.
    fn has_plain_board(&self) -> bool {
        let has = |key: &str| self.values.contains_key(key);
        let is_whole_game = GameKind::of(&self.values) == GameKind::Scripted;
        // A whole game that names no size leaves its board to `setup`, or has only zones.
        let is_unsized = is_whole_game && !SIZE_KEYS.into_iter().any(has) && (has("setup") || has("zones"));
        !([LAYOUT, LAYERS, "points"].into_iter().any(has)
            || is_unsized
            || SIZE_KEYS.iter().any(|key| self.is_computed(key)))
    }

    /// Whether the script decides this value, so that it cannot be edited.
    pub fn is_computed(&self, key: &str) -> bool {
        let is_code =
            self.source.written(key).is_some() && !self.source.literals().any(|(known, _)| known == key);
        !self.source.has_table() || is_code || self.written.get(key) != self.values.get(key)
    }
}

/// The fields of a table that is written as plain data.
fn evaluate(table: &str) -> Values {
    script::values_of(&Script::inline("values", &format!("return {table}"))).unwrap_or_default()
}

/// The value of a piece of Lua that is plain data.
pub fn value_of(lua: &str) -> Option<Value> {
    evaluate(&format!("{{ value = {lua} }}")).remove("value")
}
