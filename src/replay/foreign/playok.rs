//! The game records of the PlayOK site: tags such as `[Black "ann"]`, then numbered moves.

use super::pgn::Game;
use super::position::split_point;
use super::record::{GameResult, Record, WonBy};
use crate::games::gomoku::Rule;
use crate::model::{Millis, Side};
use crate::problem::Problem;
use crate::replay::Occupant;

const USUAL_SIZE: u32 = 15;

/// `text` is what the game was read from.
pub(super) fn read(tagged: &Game, text: &str) -> Result<Record, Problem> {
    tagged.check_syntax(text)?;
    let mut game =
        Transcript { record: empty_record(tagged.tag("GameType"))?, turns: 0, opener: Side::Black };
    for word in &tagged.words {
        game.take_turn(word.text, word.line).map_err(|problem| problem.at_line(word.line, text))?;
    }

    // The tags and the result speak of the player who opened as Black, even after a swap.
    let Transcript { mut record, opener, .. } = game;
    record.players = ["Black", "White"].map(|seat| tagged.tag(seat).map_or(Occupant::Human, Occupant::named));
    record.players.rotate_left(opener as usize);
    record.result = match tagged.result() {
        Some("1-0") => Some(GameResult::Won(opener, WonBy::Unstated)),
        Some("0-1") => Some(GameResult::Won(opener.other(), WonBy::Unstated)),
        Some("1/2-1/2") => Some(GameResult::Drawn),
        _ => None,
    };
    record
        .notes
        .extend(tagged.has_variations.then(|| Problem::said("record.variations", &[]).into_warning()));
    Ok(record)
}

/// The tag `GameType` has the game's number, and then the board's size.
fn empty_record(game_type: Option<&str>) -> Result<Record, Problem> {
    let Some(game_type) = game_type else { return Record::new(USUAL_SIZE, USUAL_SIZE) };
    let size = game_type.split(',').nth(1).and_then(|size| size.trim().parse().ok()).unwrap_or(USUAL_SIZE);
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
