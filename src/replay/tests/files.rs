//! The recorder and the library.

use std::fs::{self, File};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::{meta, record};
use crate::content::{Bundle, Home, Script};
use crate::library::replays::{Library, Summary};
use crate::library::unfinished;
use crate::model::{Action, Millis, Side, Status};
use crate::referee::Referee;
use crate::referee::fixtures::{LEVELS, pair, place, random_game, start};
use crate::replay::{MAX_REPLAY_BYTES, Meta, Occupant, Origin, Recorder, Replay};

fn home() -> (tempfile::TempDir, Home) {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path());
    (folder, home)
}

fn save(home: &Home, referee: &Referee, meta: Meta, modified: u64) -> PathBuf {
    let mut recorder = Recorder::in_home(home, referee.bundle(), meta);
    recorder.save(referee).unwrap();
    let file = File::options().write(true).open(recorder.path()).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(modified)).unwrap();
    recorder.path().into()
}

#[test]
fn the_file_is_the_game_after_every_action_even_if_it_starts_again() {
    let (_folder, home) = home();
    let mut recorder = Recorder::new(home.file("game.ron"), meta());
    for seed in [1, 2] {
        random_game(LEVELS[3], seed, 20, |referee| {
            recorder.save(referee).unwrap();
            assert_eq!(fs::read_to_string(recorder.path()).unwrap(), record(referee).to_ron());
        });
    }
}

#[test]
fn a_replay_that_grows_past_the_limit_keeps_its_last_good_file() {
    let (_folder, home) = home();
    let padded = |padding: usize| {
        let mut level = Script::inline("big", "return { layout = '1 1 2 2' }");
        level.modules.extend((0..20).map(|part| (format!("m{part}"), " ".repeat((padding + part) / 20))));
        Referee::start(Arc::new(Bundle::from(level)), 1).unwrap()
    };
    let mut referee = padded(MAX_REPLAY_BYTES as usize - record(&padded(0)).to_ron().len());
    let mut recorder = Recorder::new(home.file("game.ron"), meta());
    recorder.save(&referee).unwrap();
    referee.apply(Millis(1), pair(1, 1, 1, 2)).unwrap();
    assert!(recorder.save(&referee).unwrap_err().message.contains("limit of 16 MiB"));
    assert_eq!(fs::metadata(recorder.path()).unwrap().len(), MAX_REPLAY_BYTES);
    assert!(Replay::open(recorder.path(), None).unwrap().0.check().is_ok());
}

#[test]
fn the_library_lists_the_newest_first_and_a_damaged_file_spoils_only_its_row() {
    let (_folder, home) = home();
    let mut referee = start("return { game = 'gomoku', name = 'Five' }", 0);
    let older = save(&home, &referee, Meta { date: 10, ..meta() }, 30);
    referee.apply(Millis(700), place(2, 3)).unwrap();
    referee.apply(Millis(900), Action::Resign).unwrap();
    let players = vec![Occupant::named("Ann"), Occupant::Computer(3)];
    let newer = save(&home, &referee, Meta { players: players.clone(), date: 20, ..meta() }, 20);
    fs::write(home.replays().join("cut.ron"), "(format: 1,").unwrap();
    for stray in [".lianlian-1.tmp", "notes.txt"] {
        fs::write(home.replays().join(stray), "hello").unwrap();
    }

    let paths: Vec<_> = Library::scan(&home).rows.into_iter().map(|row| row.path).collect();
    assert_eq!(paths, [home.replays().join("cut.ron"), newer, older]);
    assert!(Summary::read(&paths[0]).unwrap_err().one_line().contains("cut.ron:1: this replay is cut short"));
    let summary = Summary::read(&paths[1]).unwrap();
    assert_eq!(
        (summary.name.english(), summary.status, summary.winners.first().copied().map(Side::of)),
        ("Five", Status::Won, Some(Side::Black))
    );
    assert_eq!((summary.duration, summary.players, summary.board.tiles().count()), (Millis(900), players, 1));
}

#[test]
fn two_windows_keep_each_others_favourites() {
    let (_folder, home) = home();
    let paths = [1, 2, 3].map(|modified| save(&home, &start("return {}", 1), meta(), modified));
    let (mut one, mut other) = (Library::scan(&home), Library::scan(&home));
    one.set_favourite(&paths[0], true).unwrap();
    other.set_favourite(&paths[1], true).unwrap();
    one.delete(&paths[2]).unwrap();
    assert_eq!(one.rows.len(), 2);
    assert_eq!(Library::scan(&home).rows.iter().map(|row| row.favourite).collect::<Vec<_>>(), [true, true]);

    fs::write(home.file("favourites.ron"), "(format: 2, stars: 5)").unwrap();
    assert!(one.set_favourite(&paths[0], false).unwrap_err().message.contains("newer"));
    assert_eq!(fs::read_to_string(home.file("favourites.ron")).unwrap(), "(format: 2, stars: 5)");
}

#[test]
fn the_last_game_that_was_left_is_offered_whatever_was_saved_since() {
    let (_folder, home) = home();
    let offered = |now| {
        let found = unfinished::left(&home, jiff::Timestamp::from_second(now).unwrap(), &false.into()).next();
        found.map(|game| (home.replays().join(game.file), game.is_latest))
    };
    let mut referee = start("return { layout = '1 1 2 2' }", 1);
    save(&home, &referee, meta(), 1000);
    assert_eq!(offered(9000), None, "a game with no move in it");
    referee.apply(Millis(1), pair(1, 1, 1, 2)).unwrap();
    let left = save(&home, &referee, meta(), 2000);
    assert_eq!(offered(9000), Some((left.clone(), true)));

    let left_after_the_clock_went_back = save(&home, &referee, meta(), 100);
    assert_eq!(offered(110), Some((left_after_the_clock_went_back, true)));

    save(&home, &referee, Meta::now(Origin::Imported), 3000);
    referee.apply(Millis(2), pair(1, 3, 1, 4)).unwrap();
    save(&home, &referee, meta(), 4000);
    assert_eq!(offered(9000), Some((left, false)));
}

#[test]
fn a_summary_tells_a_game_against_the_computer_from_the_persons_side() {
    let folder = tempfile::tempdir().unwrap();
    for (first, status) in [("black", Status::Won), ("white", Status::Lost)] {
        let level = format!(
            "return {{ game = 'gomoku', to_move = '{first}', on_start = function(game) game:win('black') end }}"
        );
        let meta =
            Meta { players: vec![Occupant::Human, Occupant::Computer(1)], ..Meta::now(Origin::Played) };
        let path = folder.path().join("game.ron");
        Recorder::new(&path, meta).save(&start(&level, 1)).unwrap();
        assert_eq!(Summary::read(&path).unwrap().status, status);
    }
}
