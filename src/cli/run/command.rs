//! The lines that `run` reads.

use crate::model::{Action, Cell, Choice, Direction, Millis};
use crate::problem::did_you_mean;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Act(Action),
    Hint,
    Wait(Millis),
    /// The computer moves, at this strength if one is given.
    Ai(Option<u8>),
    Help,
    Quit,
}

/// How each is typed, and what it does.
const USAGE: [(&str, &str); 16] = [
    ("match R C R C", "takes two equal tiles, each by its row and column"),
    ("shuffle", "rearranges the tiles so that they can be cleared"),
    ("place R C [CHOICE]", "puts down a stone or a piece"),
    ("move R C R C [CHOICE]", "moves a piece from one cell to another"),
    ("go up|down|left|right", "makes a move that is a direction"),
    ("press ID [R C]", "presses a button, aimed at a cell if it takes one"),
    ("answer N", "answers a question with its Nth choice"),
    ("choose black|white|two", "answers a swap2 opening"),
    ("ai [1-5]", "lets the computer move"),
    ("hint", "shows a good move"),
    ("undo", "takes back a move"),
    ("redo", "plays it again"),
    ("wait MS", "moves the clock on by that many milliseconds"),
    ("resign", "gives up"),
    ("help", "shows this list"),
    ("quit", "stops, as the end of the input does"),
];

pub fn help() -> String {
    USAGE.map(|(usage, does)| format!("  {usage:24}{does}")).join("\n")
}

impl Command {
    pub fn parse(line: &str) -> Result<Self, String> {
        let typed = line.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
        let mut words: Vec<String> = Vec::new();
        for word in typed {
            // Only a button's id and a choice keep their letter case.
            let place = (words.first().map(String::as_str), words.len());
            let is_name = matches!(place, (Some("press"), 1) | (Some("place"), 3) | (Some("move"), 5));
            words.push(if is_name { word.into() } else { word.to_ascii_lowercase() });
        }
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let (&verb, rest) = words.split_first().ok_or("The line is empty; `help` lists the commands.")?;
        Self::known(verb, rest).ok_or_else(|| misuse(verb))
    }

    fn known(verb: &str, rest: &[&str]) -> Option<Self> {
        let cell = |row: &str, col: &str| Some(Cell::new(row.parse().ok()?, col.parse().ok()?));
        Some(match (verb, rest) {
            ("match", [row, col, other_row, other_col]) => {
                Self::Act(Action::Match(cell(row, col)?, cell(other_row, other_col)?))
            }
            ("place", [row, col]) => Self::Act(Action::Place(cell(row, col)?)),
            ("place", [row, col, choice]) => {
                Self::Act(Action::PlaceAs(cell(row, col)?, choice.parse().ok()?))
            }
            ("move", [row, col, to_row, to_col, choice]) => {
                Self::Act(Action::MoveAs(cell(row, col)?, cell(to_row, to_col)?, choice.parse().ok()?))
            }
            ("choose", [word]) => {
                Self::Act(Action::Choose(Choice::NAMED.iter().find(|(name, _)| name == word)?.1))
            }
            ("move", [row, col, to_row, to_col]) => {
                Self::Act(Action::Move(cell(row, col)?, cell(to_row, to_col)?))
            }
            ("go", [word]) => {
                Self::Act(Action::Go(Direction::NAMED.iter().find(|(name, _)| name == word)?.1))
            }
            ("press", [id]) => Self::Act(Action::Press(id.parse().ok()?, None)),
            ("press", [id, row, col]) => Self::Act(Action::Press(id.parse().ok()?, Some(cell(row, col)?))),
            ("answer", [number]) => Self::Act(Action::Answer(number.parse().ok()?)),
            ("shuffle", []) => Self::Act(Action::Shuffle),
            ("undo", []) => Self::Act(Action::Undo),
            ("redo", []) => Self::Act(Action::Redo),
            ("resign", []) => Self::Act(Action::Resign),
            ("hint", []) => Self::Hint,
            // Too long to count is still a wait, which the clock's limit then refuses by name.
            ("wait", [digits]) if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                Self::Wait(Millis(digits.parse().unwrap_or(u32::MAX)))
            }
            ("ai", []) => Self::Ai(None),
            ("ai", [strength]) => {
                Self::Ai(Some(strength.parse().ok().filter(|strength| (1..=5).contains(strength))?))
            }
            ("help" | "?", []) => Self::Help,
            ("quit" | "exit", []) => Self::Quit,
            _ => return None,
        })
    }
}

fn misuse(verb: &str) -> String {
    let verb_of = |usage: &'static str| usage.split(' ').next().unwrap_or(usage);
    if let Some((usage, _)) = USAGE.iter().find(|(usage, _)| verb_of(usage) == verb) {
        let cells =
            if usage.contains(" R C") { ", with rows and columns of the board, counted from 1" } else { "" };
        return format!("That is typed as `{usage}`{cells}.");
    }
    let advice = did_you_mean(verb, USAGE.map(|(usage, _)| verb_of(usage)));
    let shown: String = verb.chars().take(40).collect();
    format!("There is no command `{shown}`; {}", advice.unwrap_or("`help` lists them.".into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_spacing_and_commas_change_nothing() {
        let expected = Ok(Command::Act(Action::Match(Cell::new(1, 2), Cell::new(3, 4))));
        for line in ["match 1 2 3 4", "  MATCH\t1,2  3, 4 \r"] {
            assert_eq!(Command::parse(line), expected);
        }
    }

    #[test]
    fn a_slip_is_answered_with_the_right_form() {
        assert_eq!(
            Command::parse("shufle"),
            Err("There is no command `shufle`; did you mean `shuffle`?".into())
        );
        assert_eq!(Command::parse("wait -5"), Err("That is typed as `wait MS`.".into()));
        assert_eq!(Command::parse("ai 6"), Err("That is typed as `ai [1-5]`.".into()));
    }
}
