//! One Sokoban room, and the level that plays it.

use super::run_length::expand;
use crate::content::Script;
use crate::model::{Board, Cell};
use crate::problem::Problem;
use crate::replay::foreign::shipped::shipped_level;

/// The kinds of `scripts/games/lib/sokoban.lua`.
pub(super) const BEAR: u8 = 1;
const CRATE: u8 = 2;
const STORED: u8 = 3;
/// Enough for `99#`. It keeps a small file from filling the memory.
const MAX_GROWTH: usize = 33;
const FLOOR: u8 = b' ';
const WALL: u8 = b'#';

/// A room that can be played: it has walls all round, one player, and a goal for each crate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warehouse {
    /// Empty if it has none.
    pub title: String,
    /// A rectangle of XSB's usual symbols, in which all that lies outside the walls is wall.
    rows: Vec<Vec<u8>>,
}

/// The rows that a line of a file draws, in the usual symbols. `None` if it is any other line.
pub(super) fn rows_in(line: &str) -> Option<Vec<Vec<u8>>> {
    let usual = |symbol| match symbol {
        ' ' | '-' | '_' | '\u{a0}' | '\u{3000}' => Some(FLOOR),
        '#' | '@' | '+' | '$' | '*' | '.' => Some(symbol as u8),
        'p' => Some(b'@'),
        'P' => Some(b'+'),
        'b' => Some(b'$'),
        'B' => Some(b'*'),
        _ => None,
    };
    let drawn = line.split(';').next()?.trim_end().trim_end_matches('|');
    let drawn = drawn.contains(['#', '*']).then(|| expand(drawn, MAX_GROWTH * drawn.len()))??;
    drawn.split('|').map(|row| row.chars().map(usual).collect()).collect()
}

impl Warehouse {
    /// The problem is only a warning if the room is sound, but Lianlian cannot play it.
    pub(super) fn of(rows: &[Vec<u8>], title: String) -> Result<Self, Problem> {
        let count = |symbols: &[u8]| rows.iter().flatten().filter(|symbol| symbols.contains(symbol)).count();
        let (players, crates, goals) = (count(b"@+"), count(b"$*"), count(b".*+"));
        if players != 1 {
            return Err(Problem::said("xsb.players", &[&players]));
        }
        if crates != goals || crates == 0 {
            return Err(Problem::said("xsb.crates", &[&crates, &goals]));
        }
        let is_drawn = |&symbol: &u8| symbol != FLOOR;
        let left = rows.iter().filter_map(|row| row.iter().position(is_drawn)).min().unwrap_or(0);
        let right = rows.iter().filter_map(|row| row.iter().rposition(is_drawn)).max().unwrap_or(0);
        let (width, limit) = (right + 1 - left, Board::MAX_SIDE);
        if width.max(rows.len()) > limit.into() {
            return Err(Problem::said("xsb.too_large", &[&width, &rows.len(), &limit, &limit]).into_warning());
        }
        let cropped =
            |row: &Vec<u8>| (left..=right).map(|col| row.get(col).copied().unwrap_or(FLOOR)).collect();
        let mut room = Self { title, rows: rows.iter().map(cropped).collect() };
        if !room.wall_in() {
            return Err(
                Problem::said("xsb.open", &[]).with_told_help(|language| language.say("xsb.keep_spaces"))
            );
        }
        if count(b"$") == 0 { Err(Problem::said("xsb.solved", &[]).into_warning()) } else { Ok(room) }
    }

    /// Turns the floor outside the walls into wall. Returns false if the player or a loose crate is out there.
    fn wall_in(&mut self) -> bool {
        let (height, width) = (self.rows.len(), self.rows[0].len());
        let sides = (0..height).flat_map(|row| [(row, 0), (row, width - 1)]);
        let mut outside: Vec<_> =
            sides.chain((0..width).flat_map(|col| [(0, col), (height - 1, col)])).collect();
        while let Some((row, col)) = outside.pop() {
            match self.rows.get_mut(row).and_then(|row| row.get_mut(col)) {
                // Some authors build walls of stored crates.
                None | Some(&mut (WALL | b'*')) => {}
                Some(symbol @ &mut FLOOR) => {
                    *symbol = WALL;
                    outside.extend([
                        (row.wrapping_sub(1), col),
                        (row + 1, col),
                        (row, col.wrapping_sub(1)),
                        (row, col + 1),
                    ]);
                }
                Some(_) => return false,
            }
        }
        true
    }

    /// The room that a level of Sokoban starts with.
    pub(super) fn on(board: &Board, title: String) -> Result<Self, Problem> {
        let symbol = |cell: Cell| match (board.tile(cell).map(|tile| tile.kind), board.floor(cell).is_some())
        {
            (Some(BEAR), false) => b'@',
            (Some(BEAR), true) => b'+',
            (Some(CRATE), _) => b'$',
            (Some(STORED), _) => b'*',
            _ if !board.is_empty_at(cell) => WALL,
            (_, true) => b'.',
            (_, false) => FLOOR,
        };
        let row = |row| (1..=board.cols()).map(|col| symbol(Cell::new(row, col))).collect::<Vec<_>>();
        let mut rows: Vec<_> = (1..=board.rows()).map(row).collect();
        // The edge of a level's board stops the player, but other programs need a wall there.
        if Self::of(&rows, String::new()).is_err() {
            rows = rows.iter().map(|row| [&[WALL], &row[..], &[WALL]].concat()).collect();
            rows.insert(0, vec![WALL; rows[0].len()]);
            rows.push(rows[0].clone());
        }
        Self::of(&rows, title)
    }

    pub(super) fn to_xsb(&self) -> String {
        self.rows.iter().map(|row| format!("{}\n", String::from_utf8_lossy(row))).collect()
    }

    /// Its rows as a level's `layout`, in the legend of the module `sokoban`.
    pub fn layout(&self) -> Vec<String> {
        let symbol = |&symbol: &u8| match symbol {
            FLOOR => ".".to_owned(),
            b'.' => "o".to_owned(),
            _ => char::from(symbol).to_string(),
        };
        self.rows.iter().map(|row| row.iter().map(symbol).collect::<Vec<_>>().join(" ")).collect()
    }

    /// The Lua of its level, which needs what [`Warehouse::model`] has.
    pub fn source(&self) -> String {
        // Without control characters, Rust and Lua quote a string alike.
        let title: String = self.title.chars().filter(|c| !c.is_control()).collect();
        let name = if title.is_empty() {
            "{ en = \"Sokoban\", zh = \"推箱子\" }".into()
        } else {
            format!("{title:?}")
        };
        let rows: String = self.layout().iter().map(|row| format!("    {row}\n")).collect();
        format!("return require(\"sokoban\")({{\n  name = {name},\n  layout = [[\n{rows}  ]],\n}})\n")
    }

    /// A shipped level, which has the module and the pictures that every room needs.
    pub fn model() -> Script {
        shipped_level("sokoban")
    }

    pub(super) fn level(&self) -> Script {
        Script { id: "imported".into(), source: self.source(), ..Self::model() }
    }
}
