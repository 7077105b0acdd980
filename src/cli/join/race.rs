//! What `join` tells of a race, besides the player's own board.

use serde_json::{Map, Value, json};

use crate::model::{Racer, Status, Tile};
use crate::problem::printable;
use crate::room::race::{Measure, Progress, RaceMirror, Silhouette, Spot};
use crate::text::{Language, counted};

/// A board that is unfinished when the race ends has lost.
fn status(race: &RaceMirror, progress: &Progress) -> Status {
    if race.clock().is_over && progress.is_racing() { Status::Lost } else { progress.status }
}

fn name(race: &RaceMirror, racer: Racer) -> String {
    race.card.names[racer.index()].shown_as(racer, Language::English)
}

fn codes(silhouette: &Silhouette) -> Vec<Vec<i8>> {
    let code = |spot| match spot {
        Spot::Empty => 0,
        Spot::Wall => -1,
        Spot::Tile | Spot::Covered | Spot::Locked => Tile::UNSEEN as i8,
    };
    silhouette.rows().into_iter().map(|row| row.into_iter().map(code).collect()).collect()
}

pub fn add_fields(object: &mut Map<String, Value>, race: &RaceMirror) {
    let (field, clock) = (race.progress(), race.clock());
    let (places, racers) = (race.card.measure.places(&field), Racer::all(field.len()));
    let mut put = |key: &str, value: Value| drop(object.insert(key.into(), value));
    let rival = |racer: Racer| {
        let (progress, seen) = (&field[racer.index()], &race.field[racer.index()]);
        json!({
            "player": racer, "name": name(race, racer), "place": places[racer.index()],
            "status": status(race, progress), "score": progress.score, "tiles": progress.tiles,
            "finished_ms": progress.finished_at, "board": seen.silhouette.as_ref().map(codes),
        })
    };
    put("rivals", racers.clone().filter(|&racer| Some(racer) != race.card.you).map(rival).collect());
    put("race_over", clock.is_over.into());
    let winners = racers.filter(|racer| clock.is_over && places[racer.index()] == 1);
    put("winners", winners.map(|racer| json!(racer)).collect());
    match race.card.you {
        _ if race.is_counting_down() => put("starts_in_ms", json!(race.countdown())),
        Some(you) => {
            put("player", json!(you));
            put("place", places[you.index()].into());
            put("status", json!(status(race, &field[you.index()])));
        }
        None => {
            put("status", json!(if clock.is_over { Status::Won } else { Status::Playing }));
            put("time_ms", json!(clock.now()));
        }
    }
}

/// In one line.
pub fn ranking(race: &RaceMirror) -> String {
    if race.is_counting_down() {
        return "The race is about to start.".into();
    }
    let field = race.progress();
    let mut ranked: Vec<_> =
        race.card.measure.places(&field).into_iter().zip(Racer::all(field.len())).collect();
    ranked.sort();
    let entry = |(place, racer): (u8, Racer)| {
        let progress = &field[racer.index()];
        let figure = match (progress.finished_at, race.card.measure) {
            (Some(time), _) => time.to_string(),
            _ if progress.has_given_up => "gave up".into(),
            (_, Measure::TilesLeft) => format!("{} left", counted(progress.tiles, "tile")),
            (_, Measure::Score) => counted(progress.score.max(0) as usize, "point"),
            (_, Measure::Nothing) => status(race, progress).name().into(),
        };
        let name = if Some(racer) == race.card.you { "you".into() } else { name(race, racer) };
        format!("{place}. {name} ({figure})")
    };
    let entries: Vec<_> = ranked.into_iter().map(entry).collect();
    printable(&format!("{}: {}", if race.clock().is_over { "Result" } else { "Race" }, entries.join(", ")))
}
