//! Games that the player sets up. Each becomes a level in plain Lua, so that it is played, saved and
//! shared like any other.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::daily::{self, DAILY_ID};

use crate::content::Script;
use crate::games::gomoku::{Rule, SIDES};
use crate::games::link::Gravity;
use crate::host;
use crate::model::{Board, MAX_KINDS, Millis, Seat, Seats};

/// The built-in level that [`CustomGomoku`] makes again in other sizes.
pub const PLAIN_GOMOKU_ID: &str = "gomoku";
pub const LINK_SIDES: RangeInclusive<u8> = 2..=Board::MAX_SIDE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CustomLink {
    pub rows: u8,
    pub cols: u8,
    pub kinds: u8,
    pub gravity: Gravity,
    /// In seconds.
    pub time_limit: Option<u32>,
    /// `None` deals anew each time.
    pub seed: Option<u64>,
}

impl Default for CustomLink {
    fn default() -> Self {
        Self { rows: 8, cols: 12, kinds: 24, gravity: Gravity::None, time_limit: None, seed: None }
    }
}

impl CustomLink {
    pub fn within_limits(self) -> Self {
        Self {
            rows: within(self.rows, LINK_SIDES),
            cols: within(self.cols, LINK_SIDES),
            kinds: within(self.kinds, 1..=MAX_KINDS),
            time_limit: self.time_limit.map(within_a_game),
            ..self
        }
    }

    /// Its id spells out the choices, so that only like games are ranked together.
    pub fn script(&self) -> Script {
        let Self { rows, cols, kinds, gravity, time_limit, seed: _ } = self.within_limits();
        let gravity = gravity.name();
        let keys = [
            format!("name = {{ en = \"Custom {rows}×{cols}\", zh = \"自定义 {rows}×{cols}\" }}"),
            shape(rows.into(), cols.into()),
            format!("tiles = {kinds}"),
            format!("gravity = \"{gravity}\""),
        ];
        level(&format!("custom-{rows}x{cols}-{kinds}-{gravity}"), keys.into(), time_limit)
    }
}

/// Tiles go in pairs, so an odd board has a hole in the middle.
fn shape(rows: usize, cols: usize) -> String {
    if (rows * cols).is_multiple_of(2) {
        return format!("rows = {rows},\n  cols = {cols}");
    }
    let cell = |row, col| if (row, col) == (rows / 2, cols / 2) { '.' } else { '?' };
    let line = |row| format!("    {}\n", (0..cols).map(|col| cell(row, col)).collect::<String>());
    format!("layout = [[\n{}  ]]", (0..rows).map(line).collect::<String>())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CustomGomoku {
    pub size: u8,
    pub rule: Rule,
    /// Seconds for each player.
    pub clock: Option<u32>,
    pub swap2: bool,
    pub rival: Rival,
    /// Whether the player has the first seat.
    pub moves_first: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rival {
    Person,
    /// Of a strength from 1 to 5.
    Computer(u8),
    /// The engine that the settings name.
    Program,
}

impl Default for CustomGomoku {
    fn default() -> Self {
        Self {
            size: 11,
            rule: Rule::Freestyle,
            clock: None,
            swap2: false,
            rival: Rival::Computer(2),
            moves_first: true,
        }
    }
}

impl CustomGomoku {
    pub fn within_limits(self) -> Self {
        Self { size: within(self.size, SIDES), clock: self.clock.map(within_a_game), ..self }
    }

    pub fn script(&self) -> Script {
        let Self { size, rule, clock, swap2, .. } = self.within_limits();
        let (rule, opening) = (rule.name(), if swap2 { "swap2" } else { "free" });
        let keys = [
            "game = \"gomoku\"".to_owned(),
            format!("name = {{ en = \"Gomoku {size}×{size}\", zh = \"五子棋 {size}×{size}\" }}"),
            format!("size = {size}"),
            format!("rule = \"{rule}\""),
            format!("opening = \"{opening}\""),
        ];
        level(&format!("gomoku-{size}-{rule}{}", if swap2 { "-swap2" } else { "" }), keys.into(), clock)
    }
}

/// What the player last answered when a game asked who is to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Versus {
    pub against_computer: bool,
    /// From 1 to 5.
    pub strength: u8,
    pub moves_first: bool,
    /// Of the board in plain Gomoku.
    pub size: u8,
    /// In a game for more than two, the seats that the computer does not have.
    pub people: Seats,
}

impl Default for Versus {
    fn default() -> Self {
        Self {
            against_computer: true,
            strength: 2,
            moves_first: true,
            size: CustomGomoku::default().size,
            people: Seat::FIRST.into(),
        }
    }
}

impl Versus {
    pub fn within_limits(self) -> Self {
        Self { strength: within(self.strength, 1..=5), size: within(self.size, SIDES), ..self }
    }
}

/// The computer's side of a race.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rivals {
    pub count: u8,
    /// From 1 to 5.
    pub pace: u8,
}

impl Default for Rivals {
    fn default() -> Self {
        Self { count: 3, pace: 2 }
    }
}

impl Rivals {
    pub fn within_limits(self) -> Self {
        Self { pace: within(self.pace, 1..=5), ..self }
    }
}

fn level(id: &str, mut keys: Vec<String>, time_limit: Option<u32>) -> Script {
    keys.extend(time_limit.map(|seconds| format!("time_limit = {seconds}")));
    let id = time_limit.map_or_else(|| id.to_owned(), |seconds| format!("{id}-{seconds}s"));
    Script::inline(&id, &format!("return {{\n  {},\n}}\n", keys.join(",\n  ")))
}

fn within(value: u8, range: RangeInclusive<u8>) -> u8 {
    value.clamp(*range.start(), *range.end())
}

fn within_a_game(seconds: u32) -> u32 {
    seconds.clamp(1, Millis::LIMIT.0 / 1000)
}

/// The seed for a game that names none: today's for the daily board, else a new one that is short
/// enough to pass on.
pub fn seed_for(level: &Script) -> u64 {
    if level.id == DAILY_ID { daily::seed_of(daily::day_at(host::now())) } else { fresh_seed() }
}

pub fn fresh_seed() -> u64 {
    host::random() % 1_000_000_000
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::games::gomoku::Stage;
    use crate::referee::Referee;
    use crate::rules::State;

    fn started(script: Script) -> State {
        Referee::start(Arc::new(script.into()), 1).unwrap().state().clone()
    }

    #[test]
    fn a_custom_board_is_what_was_asked_for() {
        for (_, gravity) in Gravity::NAMED {
            let custom = CustomLink { rows: 5, cols: 7, kinds: 9, gravity, time_limit: Some(90), seed: None };
            let state = started(custom.script());
            assert_eq!((state.board.rows(), state.board.cols(), state.board.tiles().count()), (5, 7, 34));
            assert_eq!(state.board.tiles().map(|(_, tile)| tile.kind).max(), Some(9));
            assert_eq!((state.gravity, state.time_limit), (gravity, Some(Millis(90_000))));
        }
    }

    #[test]
    fn choices_past_the_limits_still_give_a_game() {
        let custom =
            CustomLink { rows: 0, cols: 255, kinds: 0, time_limit: Some(u32::MAX), ..Default::default() };
        let state = started(custom.script());
        assert_eq!((state.board.rows(), state.board.cols(), state.time_limit), (2, 48, Some(Millis::LIMIT)));
        let state = started(
            CustomGomoku { size: 99, rule: Rule::Renju, clock: Some(0), swap2: true, ..Default::default() }
                .script(),
        );
        assert_eq!((state.board.rows(), state.time_limit), (26, Some(Millis(1000))));
        assert_eq!(Stage::of(&state), Stage::FirstThree);
    }
}
