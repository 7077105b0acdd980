//! What is written round the words: Anki's and Excel's first lines, and numbers or bullets.

use super::separator::Separator;

/// What the lines at the top of an export say about it.
#[derive(Default)]
pub struct Declared {
    pub is_from_anki: bool,
    pub separator: Option<Separator>,
    pub is_html: Option<bool>,
    /// The names of the columns, with the separator between them.
    pub names: Option<String>,
    /// The columns, from 0, that hold Anki's own data.
    pub bookkeeping: Vec<usize>,
}

impl Declared {
    /// Also returns the text with those lines emptied, so that the others keep their numbers.
    pub fn read(text: &str) -> (Self, String) {
        let mut declared = Self::default();
        let mut lines: Vec<_> = text.split('\n').collect();
        for line in lines.iter_mut().filter(|line| !line.trim().is_empty()) {
            if declared.take(line.trim_start()).is_some() {
                *line = "";
            } else if !line.starts_with('#') {
                break;
            }
        }
        (declared, lines.join("\n"))
    }

    fn take(&mut self, line: &str) -> Option<()> {
        if let Some(sign) = line.strip_prefix("sep=") {
            self.separator = Some(Separator::named(sign.get(..1)?)?);
            return Some(());
        }
        let (key, whole_value) = line.strip_prefix('#')?.split_once(':')?;
        // A spreadsheet pads these lines with empty cells.
        let value = whole_value.trim_matches([' ', '\t', ',', ';']);
        match key.trim().to_lowercase().as_str() {
            "separator" => {
                self.separator = Separator::named(value).or_else(|| Separator::named(whole_value.get(..1)?));
            }
            "html" => self.is_html = Some(value.eq_ignore_ascii_case("true")),
            "columns" => self.names = Some(whole_value.into()),
            "guid column" | "notetype column" | "deck column" | "tags column" => {
                self.bookkeeping.extend(value.parse::<usize>().ok().and_then(|column| column.checked_sub(1)));
            }
            "tags" | "deck" | "notetype" | "if matches" => {}
            _ => return None,
        }
        self.is_from_anki = true;
        Some(())
    }
}

/// The text without its numbers or bullets. `None` unless most lines count up, or have a bullet.
pub fn without_numbering(text: &str) -> Option<String> {
    let filled = text.lines().filter(|line| !line.trim().is_empty()).count();
    let marks: Vec<_> = text.lines().filter_map(split_mark).map(|(number, _)| number).collect();
    let follows = |pair: &&[Option<u32>]| pair[0].map(|number| number.saturating_add(1)) == pair[1];
    let in_sequence = marks.windows(2).filter(follows).count();
    let bare = text.split('\n').map(|line| split_mark(line).map_or(line, |(_, rest)| rest));
    (in_sequence > 0 && 2 * (in_sequence + 1) > filled).then(|| bare.collect::<Vec<_>>().join("\n"))
}

/// The line's number, or `None` for a bullet, and the rest of the line.
fn split_mark(line: &str) -> Option<(Option<u32>, &str)> {
    let line = line.trim_start();
    let (number, rest) = match ["• ", "•\t", "- ", "* "].iter().find_map(|bullet| line.strip_prefix(bullet))
    {
        Some(rest) => (None, rest),
        None => {
            let line = line.trim_start_matches(['(', '（']);
            let (digits, rest) = line.split_at(line.find(|c: char| !c.is_ascii_digit())?);
            (Some(digits.parse().ok()?), rest.strip_prefix(['.', ')', '、', '．', '）'])?)
        }
    };
    // In `1.5 = x` and `1. = first`, the number is a side.
    let is_a_side = rest.starts_with(|c: char| c.is_ascii_digit()) && number.is_some()
        || rest.trim_start().starts_with(['=', ',', ';'])
        || rest.trim().chars().all(char::is_alphanumeric);
    (!is_a_side).then(|| (number, rest.trim_start()))
}
