//! Wordings that several screens share.

use crate::level::{Presentation, SideNames};
use crate::library::catalog::Catalog;
use crate::library::replays::Summary;
use crate::model::{Player, Reason, Status};
use crate::replay::Occupant;
use crate::room::{Perspective, View};
use crate::text::Language;

pub fn strength(language: Language, strength: u8) -> String {
    language.say(&format!("strength.{strength}"))
}

pub fn pace(language: Language, pace: u8) -> String {
    format!("{} ({pace}/5)", language.say(&format!("race.pace_{pace}")))
}

/// Empty for a person with no name.
pub fn players(language: Language, players: &[Occupant]) -> Vec<String> {
    players.iter().map(|player| player.shown(language)).collect()
}

pub fn result(
    language: Language,
    sides: &SideNames,
    status: Status,
    winners: impl IntoIterator<Item = Player>,
) -> String {
    sides.victory(winners, language).unwrap_or_else(|| language.say(&format!("result.{}", status.name())))
}

pub fn perspective(language: Language, level: &Presentation, perspective: Perspective) -> String {
    match perspective {
        Perspective::Everything => language.say("perspective.everything"),
        Perspective::Player(_) if level.traits.is_solo() => language.say("perspective.player"),
        Perspective::Player(player) => level.sides.of(player, language),
        Perspective::Public => language.say("perspective.public"),
    }
}

/// Which side the player takes.
pub fn seat(language: Language, sides: &SideNames, moves_first: bool) -> String {
    if moves_first {
        sides.fill("custom.first", Player::FIRST, language)
    } else {
        sides.fill("custom.second", Player::SECOND, language)
    }
}

/// A modifier's name, or its id if it is not installed.
pub fn modifier(language: Language, catalog: Option<&Catalog>, id: &str) -> String {
    catalog.and_then(|catalog| catalog.modifier(id)).map_or(id, |info| info.name.get(language)).into()
}

/// Why a game ended. The command line has wordings of its own, which programs may rely on.
pub fn reason(language: Language, sides: &SideNames, view: &View) -> String {
    let Some(outcome) = &view.outcome else { return String::new() };
    language.say(match (outcome.reason(), view.winner()) {
        (Reason::Resigned, None) => "ending.gave_up",
        (Reason::Resigned, _) if view.turn.players() > 2 => "seating.last_in",
        (Reason::Resigned, Some(winner)) => {
            return sides.fill("ending.resigned", winner.next_of(view.turn.players()), language);
        }
        (Reason::Deadlock, _) if view.stuck => "ending.dead_end",
        (Reason::OutOfMoves, _) => "ending.out_of_moves",
        (Reason::BoardFull, _) => "ending.board_full",
        (Reason::Script(None), _) => "ending.over",
        (other, _) => return other.sentence(language),
    })
}

/// How a replay ended, as a list tells it.
pub fn summary_result(language: Language, sides: &SideNames, summary: &Summary) -> String {
    match &summary.race {
        Some(race) if summary.status != Status::Playing => {
            language.fill("race.place_of", &[&race.own_place, &race.names.len()])
        }
        _ => result(language, sides, summary.status, summary.winners.iter().copied()),
    }
}
