//! Wordings that several screens share.

use crate::library::catalog::Catalog;
use crate::replay::Player;
use crate::rules::{Reason, Side, State, Status};
use crate::text::Language;

pub fn strength(language: Language, strength: u8) -> String {
    language.say(&format!("strength.{strength}"))
}

/// Empty for a person with no name.
pub fn players(language: Language, players: &[Player; 2]) -> [String; 2] {
    players.each_ref().map(|player| player.shown(language))
}

pub fn result(language: Language, status: Status, winner: Option<Side>) -> String {
    language.say(
        &winner.map_or(format!("result.{}", status.name()), |side| format!("result.{}_wins", side.name())),
    )
}

/// Which side the player takes.
pub fn seat(language: Language, moves_first: bool) -> String {
    language.say(if moves_first { "custom.first" } else { "custom.second" })
}

/// A modifier's name, or its id if it is not installed.
pub fn modifier(language: Language, catalog: Option<&Catalog>, id: &str) -> String {
    catalog.and_then(|catalog| catalog.modifier(id)).map_or(id, |info| info.name.get(language)).into()
}

/// Why a game ended. The command line has wordings of its own, which programs may rely on.
pub fn reason(language: Language, state: &State) -> String {
    let Some(outcome) = &state.outcome else { return String::new() };
    language.say(match (outcome.reason(), state.winner()) {
        (Reason::Resigned, None) => "ending.gave_up",
        (Reason::Resigned, Some(Side::Black)) => "ending.white_resigned",
        (Reason::Resigned, Some(Side::White)) => "ending.black_resigned",
        (Reason::Deadlock, _) if state.stuck => "ending.dead_end",
        (Reason::OutOfMoves, _) => "ending.out_of_moves",
        (Reason::BoardFull, _) => "ending.board_full",
        (Reason::Script(None), _) => "ending.over",
        (other, _) => return other.sentence(language),
    })
}
