use std::fs;
use std::sync::Arc;

use super::*;
use crate::content::{Bundle, Script, write_atomic};
use crate::library::catalog::Catalog;
use crate::library::settings::Settings;
use crate::model::{Action, Millis};

const ONE_PAIR: &str = "return { layout = '1 1', stars = { 100, 300 },
    on_win = function(game) game:add_score(100 * (game:time() // 10)) end }";

fn new_home() -> (tempfile::TempDir, Home) {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path().join("home"));
    (folder, home)
}

/// Takes the first legal action at `seconds`, until the game ends.
fn played(bundle: impl Into<Bundle>, seed: u64, seconds: u32) -> Referee {
    let mut referee = Referee::start(Arc::new(bundle.into()), seed).unwrap();
    while !referee.state().is_over() {
        let action = referee.legal_actions().first().copied().unwrap_or(Action::Shuffle);
        referee.apply(Millis(seconds * 1000), action).unwrap();
    }
    referee
}

fn won(id: &str, seconds: u32) -> Referee {
    played(Script::inline(id, ONE_PAIR), 0, seconds)
}

#[test]
fn the_best_has_the_most_points_and_then_the_least_time() {
    let (_folder, home) = new_home();
    let mut progress = Progress::default();
    for (seconds, is_best) in [(5, true), (5, false), (4, true), (25, true), (3, false), (21, true)] {
        assert_eq!(progress.record(&home, &won("a", seconds), false, &format!("{seconds}.ron")), Ok(is_best));
    }
    let best = Best { score: 300, moves: None, time: Millis(21_000), stars: 2, replay: "21.ron".into() };
    assert_eq!(Progress::load(&home), (progress.clone(), None));
    assert_eq!((progress.best("a", &[], false), progress.stars("a")), (Some(&best), 2));
    assert!(progress.keeps("21.ron") && !progress.keeps("25.ron"));
}

#[test]
fn assisted_and_modified_games_are_ranked_apart() {
    let (_folder, home) = new_home();
    let mut progress = Progress::default();
    let modifiers = vec![Script::inline("p/m", "return { modifier = 'm' }")];
    let modified = played(Bundle::new(Script::inline("a", ONE_PAIR), modifiers), 0, 30);
    assert_eq!(progress.record(&home, &modified, false, ""), Ok(true));
    assert!(progress.is_won("a") && progress.stars("a") == 0 && !progress.is_won(""));
    assert_eq!(progress.record(&home, &won("a", 10), true, ""), Ok(true));
    assert_eq!(progress.record(&home, &won("a", 0), false, ""), Ok(true));
    let score =
        |modifiers: &[String], assisted| progress.best("a", modifiers, assisted).map(|best| best.score);
    assert_eq!(
        [score(&[], false), score(&[], true), score(&["p/m".into()], false)],
        [100, 200, 400].map(Some)
    );
}

const THREE_STARS: &str = "return { layout = '1 1', stars = { 10, 20, 30 } }";

#[test]
fn help_or_a_seen_solution_earns_at_most_two_stars() {
    let (_folder, home) = new_home();
    let mut progress = Progress::default();
    progress.note_solution_seen(&home, "seen", 1).unwrap();
    progress.note_solution_seen(&home, "other_deal", 2).unwrap();
    let mut progress = Progress::load(&home).0;
    for (id, assisted, stars) in
        [("plain", false, 3), ("helped", true, 2), ("seen", false, 2), ("other_deal", false, 3)]
    {
        progress.record(&home, &played(Script::inline(id, THREE_STARS), 1, 0), assisted, "").unwrap();
        assert_eq!(progress.stars(id), stars, "{id}");
    }
}

#[test]
fn stars_are_kept_when_a_level_is_tuned() {
    let (_folder, home) = new_home();
    let mut progress = Progress::default();
    let one_star_for_more_points = ONE_PAIR.replace("100, 300", "100, 9000, 9999");
    progress.record(&home, &played(Script::inline("a", THREE_STARS), 1, 0), false, "").unwrap();
    progress
        .record(&home, &played(Script::inline("a", &one_star_for_more_points), 1, 30), false, "")
        .unwrap();
    let best = Progress::load(&home).0.best("a", &[], false).cloned().unwrap();
    assert_eq!((best.score, best.stars), (400, 3));
}

#[test]
fn options_are_ranked_apart_and_the_default_keeps_older_results() {
    let (_folder, home) = new_home();
    let mut progress = Progress::default();
    let source =
        ONE_PAIR.replace("{ layout", "{ api = 2, options = { { id = 'x', choices = { 'a', 'b' } } }, layout");
    let with = |choice: &str| {
        let options = Chosen::from([("x".into(), choice.into())]);
        played(Bundle { options, ..Script::inline("a", &source).into() }, 0, 0)
    };
    progress.record(&home, &won("a", 30), false, "").unwrap();
    assert_eq!(progress.record(&home, &with("a"), false, ""), Ok(false));
    assert_eq!(progress.record(&home, &with("b"), false, ""), Ok(true));
    let saved = Progress::load(&home).0;
    assert_eq!(["a", "b"].map(|choice| saved.best_of(&with(choice), false).unwrap().score), [400, 100]);
}

#[test]
fn a_lost_run_keeps_its_score_but_wins_nothing() {
    let (_folder, home) = new_home();
    let lost = |id, deal| {
        let hook = format!("function(game) {deal} game:lose() end");
        played(
            Script::inline(
                id,
                &format!("return {{ api = 2, rows = 2, cols = 2, stars = {{ 1 }}, on_match = {hook} }}"),
            ),
            0,
            0,
        )
    };
    let mut progress = Progress::default();
    let run = lost("run", "game:deal({ rows = 2, cols = 2 })");
    assert_eq!(progress.record(&home, &run, false, "run.ron"), Ok(true));
    assert_eq!(progress.record(&home, &run, false, "again.ron"), Ok(false));
    assert_eq!(progress.record(&home, &lost("plain", ""), false, ""), Ok(false));
    let saved = Progress::load(&home).0;
    assert_eq!((saved.highest_score("run"), saved.highest_score("plain")), (Some(100), None));
    assert!(saved.keeps("run.ron") && !saved.is_won("run") && saved.stars("run") == 0);
}

#[test]
fn only_the_players_win_counts() {
    let (_folder, home) = new_home();
    let counts = |referee: Referee| Progress::default().record(&home, &referee, false, "").unwrap();
    let ending = |id, keys, call| {
        played(
            Script::inline(id, &format!("return {{ {keys}, on_start = function(game) game:{call} end }}")),
            0,
            0,
        )
    };
    assert!(!counts(ending("a", "rows = 2", "lose()")));
    assert!(!counts(ending("b", "game = 'gomoku', opponent = 1", "win('white')")));
    assert!(counts(ending("c", "game = 'gomoku', opponent = 1, to_move = 'white'", "win('white')")));
}

#[test]
fn each_day_has_its_own_daily_best() {
    let (_folder, home) = new_home();
    let mut progress = Progress::default();
    let script = daily::level();
    let modifiers =
        vec![Script::inline("m", "return { modifier = 'm', on_start = function(game) game:win() end }")];
    let bundle = Bundle::new(script, modifiers);
    for day in [20_010_101, 20_010_102] {
        assert_eq!(progress.record(&home, &played(bundle.clone(), day, 0), false, ""), Ok(true));
    }
    assert!(!progress.is_won(DAILY_ID));
}

#[test]
fn a_win_opens_the_next_level() {
    let (_folder, home) = new_home();
    write_atomic(home.mods().join("p/pack.ron"), "(unlocks_in_order: true)").unwrap();
    ["a", "b", "c"]
        .iter()
        .for_each(|stem| write_atomic(home.mods().join(format!("p/{stem}.lua")), ONE_PAIR).unwrap());
    let catalog = Catalog::scan(&home);
    let open = |progress: &Progress| {
        ["p/a", "p/b", "p/c"].map(|id| progress.is_unlocked(catalog.pack("p").unwrap(), id))
    };
    let mut progress = Progress::default();
    assert_eq!(open(&progress), [true, false, false]);
    progress.record(&home, &won("p/a", 0), true, "").unwrap();
    assert_eq!(open(&progress), [true, true, false]);
}

#[test]
fn games_open_at_once_lose_none_of_each_others_results() {
    let (_folder, home) = new_home();
    let play = |window| {
        let mut progress = Progress::default();
        for level in 0..5 {
            progress.record(&home, &won(&format!("{window}-{level}"), 0), false, "").unwrap();
        }
    };
    std::thread::scope(|scope| (0..4).for_each(|window| drop(scope.spawn(move || play(window)))));
    assert_eq!(Progress::load(&home).0.bests.len(), 20);
}

#[test]
fn each_damaged_file_is_set_aside() {
    let (_folder, home) = new_home();
    write_atomic(home.file("progress.ron"), "(format: 1, bes").unwrap();
    let (mut progress, problem) = Progress::load(&home);
    assert!(problem.unwrap().help.unwrap().ends_with("progress.damaged-1.ron"));
    write_atomic(home.file("progress.ron"), "").unwrap();
    progress.record(&home, &won("a", 0), false, "").unwrap();
    let kept = [1, 2]
        .map(|number| fs::read_to_string(home.file(&format!("progress.damaged-{number}.ron"))).unwrap());
    assert_eq!(kept, ["(format: 1, bes", ""]);
    assert!(Progress::load(&home).0.is_won("a"));
}

#[test]
fn files_of_a_later_release_are_left_alone() {
    let (_folder, home) = new_home();
    let newer = "(\n    format: 2,\n    medals: [Gold],\n)";
    ["progress.ron", "settings.ron"].iter().for_each(|name| write_atomic(home.file(name), newer).unwrap());
    let ((mut progress, problem), (settings, _)) = (Progress::load(&home), Settings::load(&home));
    assert!(problem.unwrap().message.contains("newer Lianlian"));
    assert!(progress.record(&home, &won("a", 0), false, "").is_err() && settings.save(&home).is_err());
    assert!(progress.is_won("a"), "play goes on");
    for name in ["progress.ron", "settings.ron"] {
        assert_eq!(fs::read_to_string(home.file(name)).unwrap(), newer);
    }
}

#[cfg(unix)]
const VICTIM_HOME: &str = "LIANLIAN_TEST_VICTIM_HOME";

/// Runs the named test of this file again, as a program that saves until it is stopped or refused.
/// `shell` comes before it. Returns once it has saved.
#[cfg(unix)]
fn start_saving(test: &str, home: &Home, shell: &str) -> std::process::Child {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    if let Some(path) = std::env::var_os(VICTIM_HOME) {
        let home = Home::at(path);
        let (mut progress, mut settings) = (Progress::load(&home).0, Settings::load(&home).0);
        loop {
            let id = format!("level-{}", progress.bests.len());
            settings.modifiers.push(id.clone());
            let recorded = progress.record(&home, &won(&id, 1), false, "replay.ron");
            if recorded.is_err() & settings.save(&home).is_err() {
                std::process::exit(3);
            }
            println!("saved");
        }
    }
    let mut victim = Command::new("sh")
        .args(["-c", &format!("{shell} exec \"$0\" --nocapture --exact library::progress::tests::{test}")])
        .arg(std::env::current_exe().unwrap())
        .env(VICTIM_HOME, home.file(""))
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(victim.stdout.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().ends_with("saved")));
    victim
}

/// How many results and settings there are, once both files are known to be whole.
#[cfg(unix)]
fn saved_counts(home: &Home) -> (usize, usize) {
    let ((progress, bad_progress), (settings, bad_settings)) = (Progress::load(home), Settings::load(home));
    assert_eq!((bad_progress, bad_settings), (None, None));
    (progress.bests.len(), settings.modifiers.len())
}

#[cfg(unix)]
#[test]
fn two_hundred_kills_damage_neither_progress_nor_settings() {
    let (_folder, home) = new_home();
    let (mut rng, mut before) = (crate::rules::Rng::for_search(1), (0, 0));
    for _ in 0..200 {
        let mut victim = start_saving("two_hundred_kills_damage_neither_progress_nor_settings", &home, "");
        std::thread::sleep(std::time::Duration::from_micros(rng.below(12_000) as u64));
        victim.kill().unwrap();
        victim.wait().unwrap();
        let after = saved_counts(&home);
        assert!(after.0 > before.0 && after.1 > before.1, "{before:?} became {after:?}");
        before = after;
    }
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_damages_neither_progress_nor_settings() {
    let (_folder, home) = new_home();
    // Writes past this size fail part way, as they do on a full disk.
    let limit = "trap '' XFSZ; ulimit -f 2;";
    let victim = start_saving("a_disk_that_fills_damages_neither_progress_nor_settings", &home, limit);
    assert_eq!(victim.wait_with_output().unwrap().status.code(), Some(3));
    let (results, settings) = saved_counts(&home);
    assert!(results > 0 && settings > results);
}
