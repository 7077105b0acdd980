//! The game as a player meets it: by mouse and keyboard, in the real window.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::tempdir;

use crate::desktop::{Display, Game, Process, click_at, eventually, replays};

fn headless(home: &Path, arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lianlian"));
    command
        .args(arguments)
        .current_dir(home)
        .env("LIANLIAN_HOME", home)
        .env_remove("DISPLAY")
        .output()
        .unwrap()
}

fn json(home: &Path, arguments: &[&str]) -> Value {
    let output = headless(home, &[arguments, &["--json"]].concat());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// What `verify` says of the only replay, once that is `wanted`.
fn verified(home: &Path, wanted: impl Fn(&Value) -> bool) -> Value {
    eventually("the replay", || match &replays(home)[..] {
        [replay] => Some(json(home, &["verify", replay.to_str().unwrap()])).filter(&wanted),
        _ => None,
    })
}

fn winning_clicks(home: &Path, level: &str, seed: &str) -> Vec<(u32, u32)> {
    let pairs: Vec<[(u32, u32); 2]> =
        serde_json::from_value(json(home, &["solve", level, "--seed", seed])["moves"].take()).unwrap();
    pairs.concat()
}

fn write_level(home: &Path, keys: &str) {
    fs::write(home.join("level.lua"), format!("return {{ {keys} }}")).unwrap();
}

#[test]
fn with_no_display_the_windowed_commands_point_to_run() {
    let home = tempdir().unwrap();
    for arguments in [&[][..], &["play", "classic"], &["watch", "h8i9"]] {
        let output = headless(home.path(), arguments);
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains("lianlian run"), "{arguments:?}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_classic_is_won_by_clicks_and_its_replay_verifies() {
    let (display, home) = (Display::start(), tempdir().unwrap());
    let clicks = winning_clicks(home.path(), "classic", "7");
    let mut game = Game::open(&display, home.path(), &["play", "classic", "--seed", "7"]);
    game.click_cells((5, 10), &clicks);
    game.wait_for("won");
    let result = verified(home.path(), |_| true);
    assert_eq!(
        (&result["ok"], &result["status"], &result["score"]),
        (&true.into(), &"won".into(), &2500.into())
    );
    game.click("button.watch");
    game.wait_for("viewer");
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_gomoku_is_won_by_clicks_with_an_undo_on_the_way() {
    let (display, home) = (Display::start(), tempdir().unwrap());
    let mut game = Game::open(&display, home.path(), &["play", "gomoku"]);
    game.click_cells((11, 11), &[(6, 3), (7, 3), (6, 4), (6, 4), (6, 5)]);
    game.click("button.undo");
    game.click_cells((11, 11), &[(7, 4), (6, 5), (7, 5), (6, 6), (7, 6), (6, 7), (7, 7)]);
    let result = verified(home.path(), |result| result["status"] == "won");
    assert_eq!(result["winner"], "black");
    assert_eq!(result["board"][6], serde_json::json!([0, 0, 2, 2, 2, 2, 0, 0, 0, 0, 0]));
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_a_refused_pair_leaves_the_second_tile_selected_and_undo_clears_the_selection() {
    let (display, home) = (Display::start(), tempdir().unwrap());
    write_level(home.path(), "layout = '112233'");
    let mut game = Game::open(&display, home.path(), &["play", "level.lua"]);
    game.click_cells((1, 6), &[(1, 1), (1, 3), (1, 4), (1, 5)]);
    game.click("button.undo");
    game.click_cells((1, 6), &[(1, 6), (1, 1), (1, 2)]);
    verified(home.path(), |result| result["board"] == serde_json::json!([[0, 0, 2, 2, 3, 3]]));
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_both_games_are_played_by_keyboard_alone() {
    let (display, home) = (Display::start(), tempdir().unwrap());
    write_level(home.path(), "layout = '1221'");
    let mut game = Game::open(&display, home.path(), &["play", "level.lua"]);
    game.keys("Return Right Return Right space Right space");
    game.wait_for("won");
    game.keys("Escape");
    game.wait_for("menu");
    fs::remove_dir_all(home.path().join("replays")).unwrap();

    game.keys("Down Right Return");
    game.wait_for("levels");
    game.keys("Return");
    game.wait_for("play");
    game.keys(&"Return Down Return Up Right ".repeat(5));
    assert_eq!(verified(home.path(), |result| result["status"] == "won")["winner"], "black");
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_losing_the_focus_pauses_and_a_killed_game_is_resumed() {
    let (display, home) = (Display::start(), tempdir().unwrap());
    let clicks = winning_clicks(home.path(), "classic", "3");
    let mut game = Game::open(&display, home.path(), &["play", "classic", "--seed", "3"]);
    display.xdotool(&format!("windowfocus --sync {}", game.window()));
    game.click_cells((5, 10), &clicks[..20]);
    verified(home.path(), |result| result["score"] == 1000);
    display.xdotool(&format!("windowunmap --sync {0} windowmap --sync {0}", game.window()));
    let paused = game.wait_for("pause");
    assert!(paused["widgets"].as_array().unwrap().iter().all(|widget| widget[0] != "board"));
    drop(game);

    let mut game = Game::open(&display, home.path(), &[]);
    game.click("menu.continue");
    game.click("button.resume");
    game.click_cells((5, 10), &clicks[20..]);
    game.wait_for("won");
    assert_eq!(verified(home.path(), |_| true)["score"], 2500);
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_time_runs_out_with_no_input_and_the_solution_is_shown() {
    let (display, home) = (Display::start(), tempdir().unwrap());
    write_level(home.path(), "time_limit = 2");
    let mut game = Game::open(&display, home.path(), &["play", "level.lua"]);
    game.wait_for("lost");
    assert_eq!(verified(home.path(), |_| true)["status"], "lost");
    game.click("button.solution");
    game.wait_for("viewer");
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_an_edited_level_reloads_and_a_broken_edit_harms_nothing() {
    let (display, home) = (Display::start(), tempdir().unwrap());
    write_level(home.path(), "layout = '112233'");
    let mut game = Game::open(&display, home.path(), &["play", "level.lua"]);
    game.click_cells((1, 6), &[(1, 1), (1, 2)]);
    verified(home.path(), |result| result["score"] == 100);
    write_level(home.path(), "layout = '112233', on_match = function(game) game:add_score(7) end");
    verified(home.path(), |result| result["score"] == 107);
    write_level(home.path(), "layout = ");
    std::thread::sleep(std::time::Duration::from_millis(600));
    game.click_cells((1, 6), &[(1, 3), (1, 4), (1, 5), (1, 6)]);
    game.wait_for("won");
    assert_eq!(verified(home.path(), |_| true)["score"], 321);
    assert_eq!(replays(home.path()), [home.path().join("replays/scratch.ron")]);
    assert!(!home.path().join("progress.ron").exists());
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_a_modded_game_travels_to_an_empty_home_by_the_clipboard() {
    let (display, author, friend) = (Display::start(), tempdir().unwrap(), tempdir().unwrap());
    fs::create_dir(author.path().join("lib")).unwrap();
    fs::write(author.path().join("lib/bonus.lua"), "return function(game) game:add_score(5) end").unwrap();
    write_level(author.path(), "layout = '112233', on_match = require('bonus')");
    let mut game = Game::open(&display, author.path(), &["play", "level.lua", "--mod", "time_bonus"]);
    game.click_cells((1, 6), &[(1, 1), (1, 2), (1, 3), (1, 4), (1, 5), (1, 6)]);
    game.click("button.share");
    game.click("share.code");
    let paste = || display.command("xclip").args(["-o", "-selection", "clipboard"]).output().unwrap().stdout;
    fs::write(
        friend.path().join("code"),
        eventually("the code", || Some(paste()).filter(|code| !code.is_empty())),
    )
    .unwrap();
    drop(game);

    let mut copy = display.command("xclip");
    let _clipboard = Process(
        copy.args(["-quiet", "-selection", "clipboard"]).arg(friend.path().join("code")).spawn().unwrap(),
    );
    eventually("the clipboard", || (!paste().is_empty()).then_some(()));
    let mut game = Game::open(&display, friend.path(), &[]);
    game.keys("ctrl+v");
    game.click("viewer.review");
    game.click("button.share");
    game.click("share.html");
    game.widget("share.copy_path");
    assert_eq!(fs::read_dir(friend.path().join("exports")).unwrap().count(), 1);
    game.keys("Escape Home period t");
    game.wait_until("the game", |map| map["screen"] == "play" || map["screen"] == "pause");
    if game.wait_until("a frame", |_| true)["screen"] == "pause" {
        game.click("button.resume");
    }
    game.click_cells((1, 6), &[(1, 5), (1, 6), (1, 3), (1, 4)]);
    assert_eq!(verified(friend.path(), |result| result["status"] == "won")["assisted"], true);
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_the_computer_answers_and_undo_takes_back_both_moves() {
    let (display, home) = (Display::start(), tempdir().unwrap());
    write_level(home.path(), "game = 'gomoku', opponent = 2");
    let stones = |result: &Value| result["board"].to_string().matches(['1', '2']).count();
    let mut game = Game::open(&display, home.path(), &["play", "level.lua"]);
    game.click_cells((11, 11), &[(6, 6)]);
    verified(home.path(), |result| stones(result) == 2);
    game.click("button.undo");
    verified(home.path(), |result| stones(result) == 0);
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_a_monkey_breaks_nothing() {
    const KEYS: [&str; 28] = [
        "Return",
        "Return",
        "space",
        "Tab",
        "shift+Tab",
        "Left",
        "Right",
        "Up",
        "Down",
        "Escape",
        "h",
        "s",
        "u",
        "r",
        "n",
        "k",
        "p",
        "v",
        "t",
        "i",
        "plus",
        "minus",
        "End",
        "Home",
        "Next",
        "bracketright",
        "F1",
        "7",
    ];
    let (display, home) = (Display::start(), tempdir().unwrap());
    let mut game = Game::open(&display, home.path(), &["play", "classic"]);
    let (mut window, mut random) = (game.window(), rand_pcg::Pcg32::new(8, 8));
    let mut below = |bound: usize| rand_pcg::rand_core::Rng::next_u32(&mut random) as usize % bound;
    let mut screens = std::collections::BTreeSet::new();
    let mut sent = 0;
    while sent < 10_000 {
        let map = game.map().unwrap();
        let (screen, widgets) = (map["screen"].as_str().unwrap(), map["widgets"].as_array().unwrap());
        screens.insert(screen.to_owned());
        // The menu can quit, and the file picker can wander off and install things: both are left at once.
        let mut script = match screen {
            "picker" => "key Escape ".to_owned(),
            "menu" => {
                let widget = &widgets[below(widgets.len() - 1)];
                click_at(widget[1].as_f64().unwrap() + 9.0, widget[2].as_f64().unwrap() + 9.0)
            }
            _ => String::new(),
        };
        sent += usize::from(!script.is_empty());
        for _ in 0..if script.is_empty() { if screen == "play" { 60 } else { 6 } } else { 0 } {
            let on_board = widgets.iter().find(|widget| widget[0] == "board").filter(|_| below(8) > 0);
            let target = on_board.or(widgets.get(below(widgets.len().max(1))));
            let [x, y, w, h] =
                [1, 2, 3, 4].map(|index| target.and_then(|widget| widget[index].as_f64()).unwrap_or(9.0));
            let (x, y) = (x + w * below(100) as f64 / 100.0, y + h * below(100) as f64 / 100.0);
            script += &match below(200) {
                0 => format!("windowsize {window} {} {} ", 200 + below(900), 150 + below(600)),
                1..12 => format!("mousemove {x:.0} {y:.0} mousedown {0} mouseup {0} ", 2 + below(4)),
                12..40 => format!("key --delay 0 {} ", KEYS[below(KEYS.len())]),
                _ => click_at(x, y),
            };
            sent += 1;
        }
        let frame = map["frame"].as_u64();
        display.xdotool(&format!("{script} mousemove 3 3 mousemove 4 4"));
        eventually("a frame", || {
            let quit =
                game.process.0.try_wait().unwrap().inspect(|status| assert!(status.success(), "{status}"));
            if quit.is_some() {
                game = Game::open(&display, home.path(), &[]);
                window = game.window();
            }
            (quit.is_some() || game.map()?["frame"].as_u64() > frame).then_some(())
        });
    }
    drop(game);
    assert!(screens.len() >= 10 && replays(home.path()).len() >= 5, "the monkey saw only {screens:?}");
    let verdicts = headless(home.path(), &["verify", "replays"]);
    assert!(verdicts.status.success(), "{}", String::from_utf8_lossy(&verdicts.stdout));
}
