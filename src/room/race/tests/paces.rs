//! The computer's rivals.

use std::path::Path;

use super::*;
use crate::room::race::RaceRerun;

fn without_items(bundle: &Bundle) -> Arc<Bundle> {
    Arc::new(Bundle { options: [("items".into(), "off".into())].into(), ..bundle.clone() })
}

#[test]
fn each_pace_is_quicker_than_the_one_before() {
    let time = |pace| {
        let times = (0..3).map(|seed| finished(without_items(&shipped()), seed, &[pace]).0.clock().now().0);
        times.sum::<u32>() / 3
    };
    let times = [1, 2, 3, 4, 5].map(time);
    assert!(times.is_sorted_by(|slower, quicker| slower > quicker), "{times:?}");
    assert!(times[0] < 200_000 && times[4] > 20_000, "{times:?}");
}

#[test]
fn computers_attack_each_other_with_plain_actions_that_verify() {
    let (_, replay) = finished(shipped(), 2, &[4; 6]);
    let replay = Replay::parse(&replay.to_ron()).unwrap();
    assert_eq!(replay.check().unwrap().placings.len(), 6);
    assert!(replay.to_ron().matches("action: Suffer").count() >= 6);
}

#[test]
fn a_computer_answers_questions_and_gives_up_at_a_dead_end() {
    let keys = "api = 2, layout = '12\\n21', ring = false, shuffles = 0, buttons = { { id = 'idle' } },
        on_start = function(game) game:ask('Ready?') end";
    let (race, replay) = finished(level(keys), 1, &[3]);
    let actions: Vec<_> = replay.actions.iter().map(|entry| entry.action).collect();
    assert_eq!((race.clock().is_over, actions), (true, vec![Action::Answer(1), Action::Resign]));
}

/// How close one race was.
#[derive(Default)]
struct Tension {
    seconds: f64,
    /// What the runner-up had left when the winner finished.
    pairs_behind: f64,
    lead_changes: f64,
    /// Whether the leader at half time lost.
    comebacks: f64,
    attacks_each: f64,
    first_wins: f64,
}

fn tension(replay: &Replay) -> Tension {
    let rerun = RaceRerun::of(replay).unwrap().unwrap();
    let field = |time| Vec::from_iter(rerun.field_at(Millis(time)).map(|(_, glimpse)| glimpse.progress));
    let finish = field(u32::MAX).iter().filter_map(|progress| progress.finished_at).min().unwrap().0;
    let leader = |time| {
        let places = rerun.measure.places(&field(time));
        let leaders = Vec::from_iter((0..places.len()).filter(|&index| places[index] == 1));
        (leaders.len() == 1).then(|| leaders[0])
    };
    let mut leaders: Vec<_> = (0..=finish / 1000).filter_map(|second| leader(second * 1000)).collect();
    leaders.push(leader(finish).unwrap_or(0));
    leaders.dedup();
    let mut tiles: Vec<_> = field(finish).iter().map(|progress| progress.tiles).collect();
    tiles.sort();
    let at_half_time = (finish / 2..=finish).step_by(200).find_map(leader);
    Tension {
        seconds: f64::from(finish) / 1000.0,
        pairs_behind: tiles.get(1).map_or(0.0, |&tiles| tiles as f64 / 2.0),
        lead_changes: (leaders.len() - 1) as f64,
        comebacks: f64::from(at_half_time != leader(finish)),
        attacks_each: replay.to_ron().matches("action: Suffer").count() as f64 / tiles.len() as f64,
        first_wins: f64::from(leader(finish) == Some(0)),
    }
}

/// It reads the level from its file, so that an edit needs no new build.
#[test]
#[ignore = "prints the figures of docs/code/figures.md"]
fn race_figures() {
    let races: u64 = std::env::var("RACES").map_or(100, |count| count.parse().unwrap());
    let with_items = Arc::new(Bundle::from(Script::from_file(Path::new("scripts/race/race.lua")).unwrap()));
    let plain = without_items(&with_items);
    let alone = [[1], [2], [3], [4], [5]].map(|paces| (false, paces.to_vec()));
    let fields: [&[u8]; 4] = [&[3, 3], &[3; 4], &[3; 6], &[3, 4]];
    let together = fields.into_iter().flat_map(|paces| [(false, paces.to_vec()), (true, paces.to_vec())]);
    println!("items paces: seconds, pairs behind, lead changes, comebacks, attacks each, first racer wins");
    for (has_items, paces) in alone.into_iter().chain(together) {
        let bundle = if has_items { &with_items } else { &plain };
        let all: Vec<_> = (0..races).map(|seed| tension(&finished(bundle.clone(), seed, &paces).1)).collect();
        let mean = |figure: fn(&Tension) -> f64| all.iter().map(figure).sum::<f64>() / races as f64;
        println!(
            "{has_items} {paces:?}: {:.0} s, {:.1}, {:.1}, {:.0}%, {:.1}, {:.0}%",
            mean(|it| it.seconds),
            mean(|it| it.pairs_behind),
            mean(|it| it.lead_changes),
            100.0 * mean(|it| it.comebacks),
            mean(|it| it.attacks_each),
            100.0 * mean(|it| it.first_wins),
        );
    }
}
