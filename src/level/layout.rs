//! Boards drawn in text, as a level's `layout`.

use super::{Keys, Value};
use crate::model::Board;

#[derive(Debug, PartialEq, Eq)]
pub struct LayoutError {
    message: String,
    row_text: Option<String>,
}

impl LayoutError {
    /// Notes it as a fault of `key`. `part` starts the sentence.
    pub fn report(self, keys: &mut Keys, key: &str, part: &str) {
        keys.fail(key, format!("{part}{}", self.message)).row_text = self.row_text;
    }
}

/// The code of the two symbols that every game has.
pub fn plain_code(token: &str) -> Option<i8> {
    match token {
        "." => Some(0),
        "#" => Some(-1),
        _ => None,
    }
}

/// Reads the `layout` key: a string, or a list with a string for each row.
pub fn read<T>(keys: &mut Keys, legend: &str, symbol: impl Fn(&str) -> Option<T>) -> Option<Vec<Vec<T>>> {
    read_key(keys, "layout", legend, symbol)
}

/// Reads any key that is written as a layout.
pub fn read_key<T>(
    keys: &mut Keys,
    key: &'static str,
    legend: &str,
    symbol: impl Fn(&str) -> Option<T>,
) -> Option<Vec<Vec<T>>> {
    let text = keys.read(key, "a string with a line for each row", text_of)?;
    parse(key, &text, legend, symbol).map_err(|error| error.report(keys, key, "")).ok()
}

/// The lines of a layout, which is a string or a list with a string for each row.
pub fn text_of(value: &Value) -> Option<String> {
    let row = |value: &Value| if let Value::String(row) = value { Some(format!("{row}\n")) } else { None };
    match value {
        Value::List(rows) => rows.iter().map(row).collect(),
        other => row(other),
    }
}

/// Refuses a `rows` or `cols` that disagrees with the board that `layout` gave.
pub fn check_size(keys: &mut Keys, board: &Board, rows: Option<u8>, cols: Option<u8>) {
    check_sides(keys, (board.rows(), board.cols()), rows, cols);
}

/// As [`check_size`], for a layout of `size` rows and columns.
pub fn check_sides(keys: &mut Keys, size: (u8, u8), rows: Option<u8>, cols: Option<u8>) {
    for (key, given, found) in [("rows", rows, size.0), ("cols", cols, size.1)] {
        if let Some(given) = given.filter(|&given| given != found) {
            keys.fail(key, format!("`{key}` is {given}, but `layout` has {found}")).help =
                Some(format!("a layout sets the size, so leave `{key}` out"));
        }
    }
}

/// Blank rows are skipped. A row with no space in it has one character for each cell.
pub fn parse<T>(
    key: &str,
    text: &str,
    legend: &str,
    symbol: impl Fn(&str) -> Option<T>,
) -> Result<Vec<Vec<T>>, LayoutError> {
    let limit = usize::from(Board::MAX_SIDE);
    let mut rows: Vec<Vec<T>> = Vec::new();
    for line in text.lines().map(|line| line.trim_matches(is_space)).filter(|line| !line.is_empty()) {
        let number = rows.len() + 1;
        let fault = |message: String| LayoutError { message, row_text: Some(line.to_owned()) };
        let tokens = tokens(line, limit + 1);
        if number > limit || tokens.len() > limit {
            return Err(fault(format!("`{key}` is past the limit of {limit}×{limit} cells")));
        }
        if let Some(first) = rows.first().filter(|first| first.len() != tokens.len()) {
            let (found, wanted) = (tokens.len(), first.len());
            return Err(fault(format!("row {number} of `{key}` has {found} cells, but row 1 has {wanted}")));
        }
        let cell = |token: &String| {
            let shown: String = token.chars().take(20).collect();
            let help =
                if token == "_" { ". To leave a cell out, use `game = \"board\"` and `api = 3`" } else { "" };
            symbol(token).ok_or_else(|| {
                fault(format!("row {number} of `{key}` has `{shown}`; a cell is {legend}{help}"))
            })
        };
        rows.push(tokens.iter().map(cell).collect::<Result<_, _>>()?);
    }
    if rows.is_empty() {
        return Err(LayoutError { message: format!("`{key}` has no rows"), row_text: None });
    }
    Ok(rows)
}

fn tokens(line: &str, at_most: usize) -> Vec<String> {
    if line.contains(is_space) {
        let words = line.split(is_space).filter(|word| !word.is_empty());
        words.take(at_most).map(|word| word.chars().map(narrow).collect()).collect()
    } else {
        line.chars().take(at_most).map(|c| narrow(c).to_string()).collect()
    }
}

fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}')
}

/// Chinese input methods type full-width forms.
fn narrow(c: char) -> char {
    match c {
        '。' => '.',
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        _ => c,
    }
}

#[cfg(test)]
impl Board {
    /// A board drawn as in a level's `layout`, of either game.
    pub fn drawn(text: &str) -> Self {
        let code = |token: &str| match token {
            "X" => Some(1),
            "O" => Some(2),
            _ => plain_code(token).or_else(|| token.parse().ok()),
        };
        Self::from_codes(&parse("layout", text, "", code).unwrap()).unwrap()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rng;

    fn codes(text: &str) -> Result<Vec<Vec<i8>>, String> {
        parse("layout", text, "a code", |token| plain_code(token).or_else(|| token.parse().ok()))
            .map_err(|error| error.message)
    }

    #[test]
    fn spacing_and_width_change_nothing() {
        for text in ["1 . #\n2 2 1", "\n1.#\n\n221\n", "1\t.\u{a0}#\r\n２\u{3000}2\u{200b} 1", "1。＃\n2 2 1"]
        {
            assert_eq!(codes(text), Ok(vec![vec![1, 0, -1], vec![2, 2, 1]]), "{text:?}");
        }
    }

    #[test]
    fn faults_name_the_row() {
        assert_eq!(codes("1 1\n2"), Err("row 2 of `layout` has 1 cells, but row 1 has 2".into()));
        assert_eq!(codes("1 x"), Err("row 1 of `layout` has `x`; a cell is a code".into()));
    }

    #[test]
    fn the_size_limit_holds_from_both_sides() {
        let square = |rows, cols| codes(&format!("{}\n", ".".repeat(cols)).repeat(rows));
        assert!(square(48, 48).is_ok());
        for past in [square(49, 48), square(48, 49)] {
            assert_eq!(past, Err("`layout` is past the limit of 48×48 cells".into()));
        }
    }

    #[test]
    fn random_text_gives_a_rectangle_or_an_error() {
        let alphabet: Vec<char> = "..##12 \n\n\t\r？１\u{feff}运-".chars().collect();
        let mut rng = Rng::for_search(7);
        let mut accepted = 0;
        for _ in 0..20_000 {
            let text: String = (0..rng.below(12)).map(|_| alphabet[rng.below(alphabet.len())]).collect();
            if let Ok(rows) = codes(&text) {
                assert!(rows.iter().all(|row| !row.is_empty() && row.len() == rows[0].len()), "{text:?}");
                accepted += 1;
            }
        }
        assert!(accepted > 1000);
    }
}
