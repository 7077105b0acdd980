//! Two copies of one game, and what refers to them.

use std::path::Path;

use super::backup::{self, merge_file};
use super::mending::mend;
use super::progress::Progress;
use super::replays::Library;
use super::{bin, favourites, unfinished};
use crate::content::{BackupZip, Home, write_atomic};
use crate::host;
use crate::model::{Action, Millis, Status};
use crate::referee::Referee;
use crate::referee::fixtures::{pair, place, start};
use crate::replay::{Meta, Origin, Recorder, Replay, Store};

const GAME: &str = "2027-01-15-080000-test-0000abcd.ron";

fn meta() -> Meta {
    Meta { date: 1_800_000_000, ..Meta::now(Origin::Played) }
}

/// A game of three pairs, of which these have been matched, a second apart.
fn after(pairs: &[u8]) -> Referee {
    let mut referee = start("return { layout = '112233' }", 1);
    for (second, &kind) in (1..).zip(pairs) {
        referee.apply(Millis(second * 1000), pair(1, 2 * kind - 1, 1, 2 * kind)).unwrap();
    }
    referee
}

fn text(referee: &Referee) -> String {
    Replay::of(referee, &meta()).to_ron()
}

/// How many actions each stored replay has, in the order of the files' names.
fn lengths(home: &Home) -> Vec<usize> {
    let store = Store::of(home);
    store.names().iter().map(|name| store.read(name).unwrap().actions.len()).collect()
}

fn record(home: &Home, referee: &Referee, name: &str) {
    assert_eq!(Progress::load(home).0.record(home, referee, false, name), Ok(true));
}

/// The name of the only result's replay, which must verify to it.
fn proven_result(home: &Home) -> String {
    let progress = Progress::load(home).0;
    let [(_, best)] = Vec::from_iter(progress.results())[..] else { panic!("{progress:?}") };
    let state = Store::of(home).read(&best.replay).unwrap().check().unwrap().state;
    assert_eq!((state.status(), state.score, state.now), (Status::Won, best.score, best.time));
    best.replay.clone()
}

fn left(home: &Home) -> usize {
    unfinished::left(home, host::now(), &false.into()).count()
}

#[test]
fn a_record_that_extends_another_replaces_it_in_either_order() {
    for copies in [[&[1][..], &[1, 2, 3]], [&[1, 2, 3], &[1]]] {
        let home = Home::in_memory();
        for pairs in copies {
            merge_file(&home, &home.replays().join(GAME), text(&after(pairs)).as_bytes()).unwrap();
        }
        assert_eq!(lengths(&home), [3]);
    }
}

#[test]
fn a_game_that_went_on_in_two_ways_keeps_both_and_each_still_grows() {
    let home = Home::in_memory();
    for (pairs, stored) in
        [(&[1, 2][..], &[2][..]), (&[1, 3], &[2, 2]), (&[1, 3, 2], &[2, 3]), (&[1, 3], &[2, 3])]
    {
        merge_file(&home, &home.replays().join(GAME), text(&after(pairs)).as_bytes()).unwrap();
        assert_eq!(lengths(&home), stored, "after {pairs:?}");
    }
}

#[test]
fn a_longer_record_that_does_not_verify_replaces_nothing() {
    let (home, sound) = (Home::in_memory(), text(&after(&[1])));
    let edited = text(&after(&[1, 2])).replace("score: 200", "score: 900");
    for copy in [&sound, &edited, &sound] {
        merge_file(&home, &home.replays().join(GAME), copy.as_bytes()).unwrap();
    }
    assert_eq!(lengths(&home), [1, 2]);
}

#[test]
fn a_result_follows_its_game_into_a_branch_when_two_tabs_clash() {
    let (home, won) = (Home::in_memory(), after(&[1, 3, 2]));
    write_atomic(home.replays().join(GAME), text(&after(&[1, 2]))).unwrap();
    record(&home, &won, GAME);
    merge_file(&home, &home.replays().join(GAME), text(&won).as_bytes()).unwrap();
    assert_ne!(proven_result(&home), GAME);
}

#[test]
fn a_writer_that_is_behind_writes_nothing_and_catches_up() {
    let home = Home::in_memory();
    let [mut first, mut second] = [(); 2].map(|()| Recorder::continuing(&home, GAME, meta()));
    let mut stale = after(&[1]);
    first.save(&stale).unwrap();
    second.save(&after(&[1, 2, 3])).unwrap();
    stale.advance(Millis(60_000)).unwrap();
    first.save(&stale).unwrap();
    assert!(first.is_behind() && lengths(&home) == [3]);
    assert_eq!(first.catch_up(&stale).unwrap().state().status(), Status::Won);
}

#[test]
fn an_export_of_a_begun_game_and_one_of_its_end_give_one_won_game() {
    for zips in [["begun", "finished"], ["finished", "begun"]] {
        let home = Home::in_memory();
        for zip in zips {
            let path = Path::new("tests/data/faults").join(zip).with_extension("zip");
            backup::import(&home, BackupZip::open(&path).unwrap()).unwrap();
            let mut library = Library::scan(&home);
            library.set_favourite(&library.rows[0].path.clone(), true).unwrap();
        }
        let [row] = &Library::scan(&home).rows[..] else { panic!("{:?}", lengths(&home)) };
        assert!(row.favourite && row.path.ends_with(proven_result(&home)) && left(&home) == 0);
    }
}

#[test]
fn the_two_copies_that_an_earlier_import_left_become_one_won_game() {
    let (home, won) = (Home::in_memory(), after(&[1, 2, 3]));
    let second = GAME.replace(".ron", "-12345678.ron");
    write_atomic(home.replays().join(GAME), text(&after(&[1]))).unwrap();
    write_atomic(home.replays().join(&second), text(&won)).unwrap();
    record(&home, &won, GAME);
    favourites::set(&home, &second, true).unwrap();
    mend(&home).unwrap();
    assert_eq!((lengths(&home), proven_result(&home).as_str(), left(&home)), (vec![3], GAME, 0));
    assert!(Library::scan(&home).rows[0].favourite);
}

#[test]
fn a_win_that_an_undo_once_wrote_over_gets_its_replay_back() {
    let (home, mut game) = (Home::in_memory(), start("return { game = 'gomoku' }", 1));
    for turn in 0..9 {
        game.apply(Millis(u32::from(turn) * 100), place(1 + turn % 2, 1 + turn / 2)).unwrap();
    }
    record(&home, &game, GAME);
    game.apply(game.state().now, Action::Undo).unwrap();
    write_atomic(home.replays().join(GAME), text(&game)).unwrap();
    for _ in 0..2 {
        mend(&home).unwrap();
        assert!(proven_result(&home) != GAME && lengths(&home) == [10, 9]);
    }
}

#[test]
fn a_result_outlives_its_deleted_replay_and_finds_it_again() {
    let (home, won) = (Home::in_memory(), after(&[1, 2, 3]));
    let path = home.replays().join(GAME);
    write_atomic(&path, text(&won)).unwrap();
    record(&home, &won, GAME);
    Library::scan(&home).delete(&path).unwrap();
    let best = Progress::load(&home).0.best_of(&won, false).cloned().unwrap();
    assert_eq!((best.score, best.replay.as_str()), (300, ""));
    write_atomic(&path, text(&won)).unwrap();
    mend(&home).unwrap();
    assert_eq!(proven_result(&home), GAME);
}

#[test]
fn a_favourite_scratch_replay_outlives_the_next_trial() {
    let home = Home::in_memory();
    let mut scratch = crate::play::reload::scratch_recorder(&home, meta());
    scratch.save(&after(&[1, 2, 3])).unwrap();
    Library::scan(&home).set_favourite(scratch.path(), true).unwrap();
    scratch.save(&after(&[2])).unwrap();
    let rows = Library::scan(&home).rows;
    let kept = rows.iter().find(|row| row.favourite).unwrap();
    assert_eq!((rows.len(), Replay::read(&kept.path).unwrap().actions.len()), (2, 3));
}

#[test]
fn a_replay_that_is_restored_on_a_full_disk_stays_in_the_stored_bin() {
    let stored = Home::in_memory();
    write_atomic(stored.replays().join(GAME), text(&after(&[1, 2, 3]))).unwrap();
    Library::scan(&stored).delete(&stored.replays().join(GAME)).unwrap();
    write_atomic(stored.replays().join(GAME), text(&after(&[1]))).unwrap();
    let window = stored.for_another_window();
    let _backlog = host::storage::Backlog::of(&window.file(""));
    stored.fail_writes(true);
    crate::editor::binning::restore(&window, &bin::entries(&window)[0], Default::default()).unwrap();
    assert_eq!((lengths(&window), bin::entries(&window).len()), (vec![3], 0));
    assert_eq!((lengths(&stored), bin::entries(&stored).len()), (vec![1], 1));
}
