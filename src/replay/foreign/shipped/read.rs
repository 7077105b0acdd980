//! Turns one game of a PGN or PDN file, or a bare transcript, into a replay.

use std::cmp::Ordering;

use super::draughts;
use super::game::Shipped;
use super::points::{self, Points};
use super::table::{Start, take};
use crate::content::Script;
use crate::model::{Action, Side};
use crate::problem::Problem;
use crate::referee::Referee;
use crate::replay::foreign::pgn::{Game, Word};
use crate::replay::foreign::record::{GameResult, WonBy};
use crate::replay::{Meta, Occupant, Origin, Replay};

/// Plays `game` under `level`, or else under the shipped one. `text` is what it was read from.
pub fn read(
    game: &Game,
    shipped: Shipped,
    level: Option<&Script>,
    text: &str,
) -> Result<(Replay, Vec<Problem>), Problem> {
    game.check_syntax(text)?;
    let start = start_of(game, shipped, level, text)?;
    let (words, stated) = words_and_result(game, shipped);
    let result = stated.and_then(|stated| result_of(stated, shipped));
    let mut referee = start.begin()?;
    match shipped {
        Shipped::Reversi => Points::Reversi.play(&mut referee, words, text),
        Shipped::Pente => Points::Pente.play(&mut referee, words, text),
        Shipped::Checkers => draughts::play(&mut referee, words, result.is_none(), text),
    }?;

    let mut notes = Vec::from_iter(game.has_variations.then(|| Problem::said("record.variations", &[])));
    let last_line = words.last().map_or(1, |word| word.line);
    let about_result = |key| Problem::said(key, &[&stated.unwrap_or_default()]).at_line(last_line, text);
    match result {
        Some(result) if referee.state().is_over() => {
            let differs = referee.state().winning_side() != result.winner();
            notes.extend(differs.then(|| about_result("record.other_result")));
        }
        Some(result) => {
            notes.extend(game.closing.is_none().then(|| about_result("record.stops_early")));
            referee = bring_to(result, referee, game, &start)?;
        }
        None => {}
    }
    let players = players(game, shipped).map(|name| name.map_or(Occupant::Human, Occupant::named)).to_vec();
    let notes = notes.into_iter().map(Problem::into_warning);
    Ok((Replay::of(&referee, &Meta { players, ..Meta::now(Origin::Imported) }), notes.collect()))
}

/// The names of the first player and the second.
pub fn players<'a>(game: &'a Game, shipped: Shipped) -> [Option<&'a str>; 2] {
    let mut by_colour = [game.tag("Black").or(game.tag("Red")), game.tag("White")];
    // Either colour may begin a game of Pente, and records name that one first.
    if shipped == Shipped::Pente && matches!(game.first_tag(&["Black", "White"]), Some(("White", _))) {
        by_colour.reverse();
    }
    [game.tag("Player 1 Name").or(by_colour[0]), game.tag("Player 2 Name").or(by_colour[1])]
}

fn start_of(game: &Game, shipped: Shipped, level: Option<&Script>, text: &str) -> Result<Start, Problem> {
    let mut start = Start::usual(level.cloned().unwrap_or_else(|| shipped.level()));
    if let Some(size) = game.tag("Size").filter(|_| shipped == Shipped::Pente) {
        start.options.insert("size".into(), size.into());
    }
    if let Some(fen) = game.tag("FEN") {
        let position = match shipped {
            Shipped::Reversi => points::read_position(fen),
            Shipped::Checkers => draughts::read_position(fen),
            Shipped::Pente => None,
        };
        let line = text.lines().position(|line| line.contains(fen)).unwrap_or(0) as u32 + 1;
        start.position =
            Some(position.ok_or_else(|| Problem::said("record.bad_position", &[]).at_line(line, text))?);
    }
    Ok(start)
}

/// A game of Reversi may end with its count of discs, in place of a result such as `1-0`.
fn words_and_result<'a>(game: &'a Game, shipped: Shipped) -> (&'a [Word<'a>], Option<&'a str>) {
    match game.words.split_last() {
        Some((last, moves)) if shipped == Shipped::Reversi && score(last.text).is_some() => {
            (moves, Some(last.text))
        }
        _ => (&game.words, game.result()),
    }
}

fn score(result: &str) -> Option<(u8, u8)> {
    let (first, second) = result.split_once(['-', ':', '–'])?;
    first.trim().parse().ok().zip(second.trim().parse().ok())
}

/// The first player's points come first.
fn result_of(stated: &str, shipped: Shipped) -> Option<GameResult> {
    if ["1/2-1/2", "½-½"].contains(&stated) {
        return Some(GameResult::Drawn);
    }
    // In draughts, `0-0` is a game that both players forfeit.
    let (first, second) = score(stated).filter(|&score| score != (0, 0) || shipped == Shipped::Reversi)?;
    Some(match first.cmp(&second) {
        Ordering::Greater => GameResult::Won(Side::Black, WonBy::Unstated),
        Ordering::Less => GameResult::Won(Side::White, WonBy::Unstated),
        Ordering::Equal => GameResult::Drawn,
    })
}

/// Ends a game that its moves leave open. A loser who was to move has resigned, unless the record gives
/// another reason or may be cut short.
fn bring_to(result: GameResult, mut open: Referee, game: &Game, start: &Start) -> Result<Referee, Problem> {
    let reason = game.tag("Termination").unwrap_or("normal").to_lowercase();
    let may_have_resigned = game.closing.is_some() && (reason == "normal" || reason.contains("resign"));
    match result.winner() {
        Some(winner) if may_have_resigned && winner != open.state().side_to_move() => {
            take(&mut open, Action::Resign).map_err(|stop| Problem::error(stop.to_string()))?;
            Ok(open)
        }
        Some(winner) if reason.contains("time") => {
            start.end_as_recorded(&open, GameResult::Won(winner, WonBy::Time))
        }
        _ => start.end_as_recorded(&open, result),
    }
}
