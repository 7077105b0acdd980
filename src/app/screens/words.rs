//! Wordings that several screens share.

use crate::library::catalog::Catalog;
use crate::replay::Player;
use crate::rules::{Reason, Side, SideNames, State, Status};
use crate::text::Language;

pub fn strength(language: Language, strength: u8) -> String {
    language.say(&format!("strength.{strength}"))
}

/// Empty for a person with no name.
pub fn players(language: Language, players: &[Player; 2]) -> [String; 2] {
    players.each_ref().map(|player| player.shown(language))
}

pub fn result(language: Language, sides: &SideNames, status: Status, winner: Option<Side>) -> String {
    match winner {
        Some(side) => sides.fill("result.side_wins", side, language),
        None => language.say(&format!("result.{}", status.name())),
    }
}

/// Which side the player takes.
pub fn seat(language: Language, sides: &SideNames, moves_first: bool) -> String {
    if moves_first {
        sides.fill("custom.first", Side::Black, language)
    } else {
        sides.fill("custom.second", Side::White, language)
    }
}

/// A modifier's name, or its id if it is not installed.
pub fn modifier(language: Language, catalog: Option<&Catalog>, id: &str) -> String {
    catalog.and_then(|catalog| catalog.modifier(id)).map_or(id, |info| info.name.get(language)).into()
}

/// Why a game ended. The command line has wordings of its own, which programs may rely on.
pub fn reason(language: Language, sides: &SideNames, state: &State) -> String {
    let Some(outcome) = &state.outcome else { return String::new() };
    language.say(match (outcome.reason(), state.winner()) {
        (Reason::Resigned, None) => "ending.gave_up",
        (Reason::Resigned, Some(winner)) => return sides.fill("ending.resigned", winner.other(), language),
        (Reason::Deadlock, _) if state.stuck => "ending.dead_end",
        (Reason::OutOfMoves, _) => "ending.out_of_moves",
        (Reason::BoardFull, _) => "ending.board_full",
        (Reason::Script(None), _) => "ending.over",
        (other, _) => return other.sentence(language),
    })
}
