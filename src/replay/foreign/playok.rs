//! The game records of the PlayOK site: tags such as `[Black "ann"]`, then numbered moves.

use super::position::{split_point, without_move_number};
use super::record::{GameResult, Record, WonBy};
use crate::problem::Problem;
use crate::replay::Player;
use crate::rules::gomoku::Rule;
use crate::rules::{Millis, Side};

/// Gomoku's number in the `GameType` tag. The board's size follows it.
const GOMOKU: &str = "61";
const USUAL_SIZE: u32 = 15;
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

pub(super) fn read(text: &str) -> Option<Result<Record, Problem>> {
    tag(text.trim_start().lines().next()?)?;
    Some(read_first_game(text))
}

/// The name and value of a line such as `[Black "ann"]`.
fn tag(line: &str) -> Option<(&str, &str)> {
    line.trim().strip_prefix('[')?.strip_suffix("\"]")?.split_once(" \"")
}

fn read_first_game(text: &str) -> Result<Record, Problem> {
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).peekable();
    let mut tags = Vec::new();
    while let Some((_, line)) = lines.next_if(|(_, line)| tag(line).is_some()) {
        tags.extend(tag(line));
    }
    let value = |wanted: &str| tags.iter().find(|(name, _)| *name == wanted).map(|&(_, value)| value);
    let mut game = Transcript { record: empty_record(value("GameType"))?, turns: 0, opener: Side::Black };
    let mut result = value("Result");
    while let Some((number, line)) = lines.next_if(|(_, line)| tag(line).is_none()) {
        for word in line.split_whitespace().map(without_move_number).filter(|word| !word.is_empty()) {
            if RESULTS.contains(&word) {
                result = Some(word);
            } else {
                game.take_turn(word, number).map_err(|problem| problem.at_line(number, text))?;
            }
        }
    }

    // The tags and the result speak of the player who opened as Black, even after a swap.
    let Transcript { mut record, opener, .. } = game;
    record.players = ["Black", "White"].map(|seat| value(seat).map_or(Player::Human, Player::named));
    record.players.rotate_left(opener as usize);
    record.result = match result {
        Some("1-0") => Some(GameResult::Won(opener, WonBy::Unstated)),
        Some("0-1") => Some(GameResult::Won(opener.other(), WonBy::Unstated)),
        Some("1/2-1/2") => Some(GameResult::Drawn),
        _ => None,
    };
    if let Some((number, _)) = lines.next() {
        let note = Problem::warning("only the first game was read: those from here on were left out");
        record.notes.push(note.at_line(number, text));
    }
    Ok(record)
}

fn empty_record(game_type: Option<&str>) -> Result<Record, Problem> {
    let Some(game_type) = game_type else { return Record::new(USUAL_SIZE, USUAL_SIZE) };
    let mut fields = game_type.split(',').map(str::trim);
    if fields.next() != Some(GOMOKU) {
        return Err(Problem::error("this PlayOK record is of another game than Gomoku"));
    }
    let size = fields.next().and_then(|size| size.parse().ok()).unwrap_or(USUAL_SIZE);
    Ok(Record { rule: Some(Rule::Standard), ..Record::new(size, size)? })
}

struct Transcript {
    record: Record,
    /// Stones, choices of colour and passes. The two players' turns are written alternately.
    turns: usize,
    /// The colour that the player who opened ends up with.
    opener: Side,
}

impl Transcript {
    fn take_turn(&mut self, word: &str, line: u32) -> Result<(), Problem> {
        let is_openers_turn = self.turns.is_multiple_of(2);
        self.turns += 1;
        if let Some(&(_, chosen)) = Side::NAMED.iter().find(|(name, _)| word.eq_ignore_ascii_case(name)) {
            self.opener = if is_openers_turn { chosen } else { chosen.other() };
        } else if let Some(((col, row), "")) = split_point(word) {
            let row_from_top = i64::from(self.record.board.rows()) + 1 - i64::from(row);
            self.record.push((row_from_top, col.into()), Millis(0), Some(line))?;
        } else if word != "--" {
            let number = self.record.moves.len() + 1;
            return Err(Problem::error(format!("move {number} is not a point such as `h8`")));
        }
        Ok(())
    }
}
