//! What both ends of the protocol share: lines, coordinates, rule codes and time.

use std::io::{BufRead, ErrorKind};
use std::time::Duration;

use crate::games::gomoku::Rule;
use crate::model::Cell;

/// Far more than any command needs. The rest of a longer line is dropped.
const MAX_LINE_BYTES: usize = 4096;

/// The lines that are not blank, trimmed, whether they end in CR, LF or both.
pub fn lines(input: impl BufRead) -> impl Iterator<Item = String> {
    let interrupted =
        |byte: &std::io::Result<u8>| byte.as_ref().is_err_and(|e| e.kind() == ErrorKind::Interrupted);
    let mut bytes = input.bytes().filter(move |byte| !interrupted(byte)).map_while(Result::ok).peekable();
    let every_line = std::iter::from_fn(move || {
        bytes.peek()?;
        let mut line = Vec::new();
        for byte in bytes.by_ref().take_while(|byte| !b"\r\n".contains(byte)) {
            line.extend((line.len() < MAX_LINE_BYTES).then_some(byte));
        }
        Some(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned())
    });
    every_line.filter(|line| !line.is_empty())
}

/// A line's first word in capitals, and the rest.
pub fn split_word(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_ascii_uppercase(), rest.trim())
}

/// Exactly `N` small numbers with commas between them.
pub fn numbers<const N: usize>(text: &str) -> Option<[u8; N]> {
    let numbers: Option<Vec<u8>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
    numbers?.try_into().ok()
}

/// The protocol counts columns and then rows, from 0.
pub fn cell_at([x, y]: [u8; 2]) -> Cell {
    Cell::new(y.saturating_add(1), x.saturating_add(1))
}

pub fn coordinates(cell: Cell) -> String {
    format!("{},{}", cell.col - 1, cell.row - 1)
}

// A rule's code is a sum of these bits.
const EXACTLY_FIVE: u64 = 1;
/// A "continuous game", the only kind in which BOARD may hold walls. It changes nothing else.
const WALLS: u64 = 2;
const RENJU: u64 = 4;
const CARO: u64 = 8;

pub fn rule_code(rule: Rule, has_walls: bool) -> u64 {
    let code = match rule {
        Rule::Freestyle => 0,
        Rule::Standard => EXACTLY_FIVE,
        Rule::Renju => RENJU,
        Rule::Caro => CARO + EXACTLY_FIVE,
        Rule::CaroOverline => CARO,
    };
    if has_walls { code + WALLS } else { code }
}

pub fn rule_of(code: u64) -> Rule {
    let has = |bit: u64| code & bit != 0;
    match (has(RENJU), has(CARO), has(EXACTLY_FIVE)) {
        (true, _, _) => Rule::Renju,
        (false, true, true) => Rule::Caro,
        (false, true, false) => Rule::CaroOverline,
        (false, false, true) => Rule::Standard,
        (false, false, false) => Rule::Freestyle,
    }
}

/// The limits on one move.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub turn: Duration,
    /// What is left for the whole game.
    pub left: Option<Duration>,
}

impl Clock {
    /// The most to spend on this move, if the game is to be finished in time.
    pub fn allowance(self) -> Duration {
        self.left.map_or(self.turn, |left| self.turn.min(left / 16))
    }

    /// How long to search, keeping some back for a busy machine and for the reply to arrive.
    pub fn thinking_time(self) -> Duration {
        let reserve = (self.allowance() / 20 + Duration::from_millis(12)).min(Duration::from_millis(250));
        self.allowance().saturating_sub(reserve).max(Duration::from_micros(200))
    }
}
