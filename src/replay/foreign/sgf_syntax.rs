//! The brackets of SGF, read as leniently as real files need.

use std::ops::Range;
use std::str::Chars;

use crate::problem::Problem;

/// Many times what the largest board takes to fill.
const MAX_PROPERTIES: usize = 10_000;
/// Only these are kept, so that a huge file costs little.
pub const WANTED: [&str; 11] = ["SZ", "RU", "RE", "PB", "PW", "PL", "AB", "AW", "AE", "B", "W"];

pub struct Property {
    pub name: String,
    pub value: String,
    pub line: u32,
}

/// The first game of a file, along its first variations.
#[derive(Default)]
pub struct MainLine {
    /// In order. A property with several values comes once for each.
    pub properties: Vec<Property>,
    pub other_variations: usize,
}

/// Where the first game starts. Mail headers and the like may come before it.
pub fn start(text: &str) -> Option<usize> {
    let opens_property = |rest: &str| {
        let after_name = rest.trim_start().trim_start_matches(|c: char| c.is_ascii_uppercase());
        after_name.len() < rest.trim_start().len() && after_name.starts_with('[')
    };
    if let Some(rest) = text.trim_start().strip_prefix('(') {
        // Some programs leave out the first `;`. A damaged replay starts with a bracket too, and must not
        // pass for a game with no moves.
        let node = rest.trim_start().strip_prefix(';');
        let opens_node = node.is_some_and(|node| !node.trim_start().starts_with(char::is_lowercase));
        return text.find('(').filter(|_| opens_node || opens_property(rest));
    }
    // Any text may have `(;` somewhere, so here a property must follow. Old names have small letters too.
    let opens_game = |rest: &str| {
        let node = rest.trim_start().strip_prefix(';').unwrap_or_default();
        let node = node.trim_start_matches(|c: char| c == ';' || c.is_whitespace());
        let after_name = node.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
        !node.starts_with(char::is_lowercase) && after_name.trim_start().starts_with('[')
    };
    text.match_indices('(').map(|(index, _)| index).find(|&index| opens_game(&text[index + 1..]))
}

/// Where each game of a collection is. The first takes in whatever stands before it.
pub fn games(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let open = from + start(&text[from..])?;
        let span = if from == 0 { 0 } else { open }..open + game_length(&text[open..]);
        from = span.end;
        Some(span)
    })
}

/// Up to the bracket that closes the game with which `text` starts.
fn game_length(text: &str) -> usize {
    let (mut depth, mut in_value, mut bytes) = (0_usize, false, text.bytes().enumerate());
    while let Some((index, byte)) = bytes.next() {
        match (in_value, byte) {
            (true, b'\\') => _ = bytes.next(),
            (_, b'[' | b']') => in_value = byte == b'[',
            (false, b'(') => depth += 1,
            (false, b')') if depth <= 1 => return index + 1,
            (false, b')') => depth -= 1,
            _ => {}
        }
    }
    text.len()
}

/// How many moves and other properties of use the main line has: none if it cannot be read.
pub fn count_properties(text: &str) -> usize {
    let main = start(text).and_then(|start| main_line(text, start).ok());
    main.map_or(0, |main| main.properties.len())
}

pub fn main_line(text: &str, start: usize) -> Result<MainLine, Problem> {
    let line = text[..start].matches('\n').count() as u32 + 1;
    let mut reader = Reader { chars: text[start..].chars(), line };
    let mut main = MainLine::default();
    let (mut depth, mut on_main_line) = (0_usize, true);
    let (mut name, mut name_used, mut follows_sibling) = (String::new(), false, false);
    while let Some(next) = reader.next() {
        match next {
            '(' => {
                main.other_variations += usize::from(std::mem::take(&mut follows_sibling));
                depth += 1;
            }
            ')' => {
                (depth, on_main_line, follows_sibling) = (depth.saturating_sub(1), false, true);
                if depth == 0 {
                    break;
                }
            }
            '[' => {
                let line = reader.line;
                let Some(value) = reader.value() else { break };
                if on_main_line && WANTED.contains(&name.as_str()) {
                    main.properties.push(Property { name: name.clone(), value, line });
                }
                if main.properties.len() > MAX_PROPERTIES {
                    let cause = format!("this game is past the limit of {MAX_PROPERTIES} moves and set-ups");
                    return Err(Problem::error(cause).at_line(line, text));
                }
                name_used = true;
            }
            ';' => name.clear(),
            // Old versions of the format spell `AB` as `AddBlack`.
            letter if letter.is_ascii_uppercase() || letter.is_ascii_digit() => {
                if std::mem::take(&mut name_used) {
                    name.clear();
                }
                name.push(letter);
            }
            _ => {}
        }
    }
    if on_main_line {
        let last_line = text.trim_end().lines().count() as u32;
        return Err(Problem::error("this SGF file is cut short: its first game is never closed")
            .at_line(last_line, text));
    }
    Ok(main)
}

struct Reader<'a> {
    chars: Chars<'a>,
    line: u32,
}

impl Reader<'_> {
    fn next(&mut self) -> Option<char> {
        self.chars.next().inspect(|&next| self.line += u32::from(next == '\n'))
    }

    /// Reads to the closing bracket; `None` if there is none.
    fn value(&mut self) -> Option<String> {
        let mut value = String::new();
        loop {
            match self.next()? {
                ']' => return Some(value),
                '\\' => value.extend(Some(self.next()?).filter(|&escaped| escaped != '\n')),
                plain => value.push(plain),
            }
        }
    }
}
