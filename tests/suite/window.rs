//! The game as a player meets it: by mouse and keyboard, in the real window.

use std::fs;

use serde_json::Value;

use crate::desktop::{Display, Game, Process, eventually, replays};
use crate::support::Sandbox;

fn json(home: &Sandbox, arguments: &[&str]) -> Value {
    serde_json::from_str(&home.succeeds(&[arguments, &["--json"]].concat())).unwrap()
}

/// What `verify` says of the player's only game, once that is `wanted`.
fn verified(home: &Sandbox, wanted: impl Fn(&Value) -> bool) -> Value {
    eventually("the replay", || {
        let mut own = replays(home);
        own.retain(|file| !file.file_name().unwrap().to_string_lossy().starts_with("received-"));
        let [replay] = &own[..] else { return None };
        let ran = home.run(&["verify", "--json", replay.to_str().unwrap()]);
        // A reload may have just replaced it with the scratch replay.
        replay.exists().then(|| ran.exits(0).json().remove(0)).filter(&wanted)
    })
}

fn winning_clicks(home: &Sandbox, level: &str, seed: &str) -> Vec<(u32, u32)> {
    let pairs: Vec<[(u32, u32); 2]> =
        serde_json::from_value(json(home, &["solve", level, "--seed", seed])["moves"].take()).unwrap();
    pairs.concat()
}

fn write_level(home: &Sandbox, keys: &str) {
    home.write("level.lua", format!("return {{ {keys} }}"));
}

fn play_level<'a>(display: &'a Display, home: &Sandbox, keys: &str) -> Game<'a> {
    write_level(home, keys);
    Game::open(display, home, &["play", "level.lua"])
}

#[test]
fn with_no_display_the_windowed_commands_point_to_run() {
    let home = Sandbox::new();
    for arguments in [&[][..], &["play", "classic"], &["watch", "h8i9"]] {
        assert!(home.fails(1, arguments).contains("lianlian run"), "{arguments:?}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_classic_is_won_by_clicks_and_its_replay_verifies() {
    let (display, home) = (Display::start(), Sandbox::new());
    let clicks = winning_clicks(&home, "classic", "7");
    let mut game = Game::open(&display, &home, &["play", "classic", "--seed", "7"]);
    game.click("button.start");
    game.click_cells((5, 10), &clicks);
    game.wait_for("won");
    let result = verified(&home, |_| true);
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
    let (display, home) = (Display::start(), Sandbox::new());
    let mut game = Game::open(&display, &home, &["play", "gomoku"]);
    game.click_cells((11, 11), &[(6, 3), (7, 3), (6, 4), (6, 4), (6, 5)]);
    game.click("button.undo");
    game.click_cells((11, 11), &[(7, 4), (6, 5), (7, 5), (6, 6), (7, 6), (6, 7), (7, 7)]);
    let result = verified(&home, |result| result["status"] == "won");
    assert_eq!(result["winner"], "black");
    assert_eq!(result["board"][6], serde_json::json!([0, 0, 2, 2, 2, 2, 0, 0, 0, 0, 0]));
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_a_refused_pair_leaves_the_second_tile_selected_and_undo_clears_the_selection() {
    let (display, home) = (Display::start(), Sandbox::new());
    let mut game = play_level(&display, &home, "layout = '112233'");
    game.click_cells((1, 6), &[(1, 1), (1, 3), (1, 4), (1, 5)]);
    game.click("button.undo");
    game.click_cells((1, 6), &[(1, 6), (1, 1), (1, 2)]);
    verified(&home, |result| result["board"] == serde_json::json!([[0, 0, 2, 2, 3, 3]]));
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_both_games_are_played_by_keyboard_alone() {
    let (display, home) = (Display::start(), Sandbox::new());
    let mut game = play_level(&display, &home, "layout = '1221'");
    game.keys("Return Right Return Right space Right space");
    game.wait_for("won");
    game.keys("Escape");
    game.wait_for("menu");
    fs::remove_dir_all(home.path("home/replays")).unwrap();

    game.keys("Down Right Return");
    game.wait_for("levels");
    game.keys("Return");
    game.wait_for("versus");
    // From Start round to Friend, and back again.
    game.keys("Tab Tab Return shift+Tab shift+Tab Return");
    game.wait_for("play");
    game.keys(&"Return Down Return Up Right ".repeat(5));
    assert_eq!(verified(&home, |result| result["status"] == "won")["winner"], "black");
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_losing_the_focus_pauses_and_a_killed_game_is_resumed() {
    let (display, home) = (Display::start(), Sandbox::new());
    let clicks = winning_clicks(&home, "classic", "3");
    let mut game = Game::open(&display, &home, &["play", "classic", "--seed", "3"]);
    game.click("button.start");
    game.click_cells((5, 10), &clicks[..20]);
    verified(&home, |result| result["score"] == 1000);
    game.lose_focus();
    let paused = game.wait_for("pause");
    assert!(paused["widgets"].as_array().unwrap().iter().all(|widget| widget[0] != "board"));
    drop(game);

    let mut game = Game::open(&display, &home, &[]);
    game.click("menu.continue");
    game.click("button.resume");
    game.click_cells((5, 10), &clicks[20..]);
    game.wait_for("won");
    assert_eq!(verified(&home, |_| true)["score"], 2500);
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_the_close_button_asks_while_a_win_is_unsaved_and_saves_it_once_it_can() {
    let (display, home) = (Display::start(), Sandbox::new());
    home.write("home/replays", "a file is in the folder's way");
    let mut game = play_level(&display, &home, "layout = '1122'");
    game.click_cells((1, 4), &[(1, 1), (1, 2)]);
    game.widget("saving.open");
    game.click_cells((1, 4), &[(1, 3), (1, 4)]);
    game.wait_for("won");
    game.press_close_button();
    game.widget("saving.quit_anyway");

    fs::remove_file(home.path("home/replays")).unwrap();
    game.press_close_button();
    assert!(eventually("the end", || game.process.0.try_wait().unwrap()).success());
    assert_eq!(verified(&home, |_| true)["status"], "won");
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_time_runs_out_with_no_input_and_the_solution_is_shown() {
    let (display, home) = (Display::start(), Sandbox::new());
    let mut game = play_level(&display, &home, "time_limit = 2");
    game.click("button.start");
    game.wait_for("lost");
    assert_eq!(verified(&home, |_| true)["status"], "lost");
    game.click("button.solution");
    game.wait_for("viewer");
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_an_edited_level_reloads_and_a_broken_edit_harms_nothing() {
    let (display, home) = (Display::start(), Sandbox::new());
    let mut game = play_level(&display, &home, "layout = '112233'");
    game.click_cells((1, 6), &[(1, 1), (1, 2)]);
    verified(&home, |result| result["score"] == 100);
    write_level(&home, "layout = '112233', on_match = function(game) game:add_score(7) end");
    verified(&home, |result| result["score"] == 107);
    write_level(&home, "layout = ");
    std::thread::sleep(std::time::Duration::from_millis(600));
    game.click_cells((1, 6), &[(1, 3), (1, 4), (1, 5), (1, 6)]);
    game.wait_for("won");
    assert_eq!(verified(&home, |_| true)["score"], 321);
    assert_eq!(replays(&home), [home.path("home/replays/scratch.ron")]);
    assert!(!home.path("home/progress.ron").exists());
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_an_author_in_another_window_sees_each_edit_of_a_level_or_a_theme() {
    for (file, edit) in
        [("level.lua", "return { layout = '2211' }"), ("look/theme.ron", "(tile_aspect: 1.0)")]
    {
        let (display, home) = (Display::start(), Sandbox::new());
        write_level(&home, "layout = '1122'");
        home.write("look/theme.ron", "()");
        let mut game = Game::open(&display, &home, &["play", "level.lua", "--theme", "look"]);
        game.lose_focus();
        game.wait_for("pause");
        home.write(file, edit);
        game.click_cells((1, 4), &[(1, 1), (1, 2), (1, 3), (1, 4)]);
        game.wait_for("won");
        assert!(!home.path("home/progress.ron").exists(), "{file}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_a_modded_game_travels_to_an_empty_home_by_the_clipboard() {
    let (display, author, friend) = (Display::start(), Sandbox::new(), Sandbox::new());
    author.write("lib/bonus.lua", "return function(game) game:add_score(5) end");
    write_level(&author, "layout = '112233', on_match = require('bonus')");
    let mut game = Game::open(&display, &author, &["play", "level.lua", "--mod", "time_bonus"]);
    game.click_cells((1, 6), &[(1, 1), (1, 2), (1, 3), (1, 4), (1, 5), (1, 6)]);
    game.click("button.share");
    game.click("share.code");
    let paste = || display.command("xclip").args(["-o", "-selection", "clipboard"]).output().unwrap().stdout;
    fs::write(friend.path("code"), eventually("the code", || Some(paste()).filter(|code| !code.is_empty())))
        .unwrap();
    drop(game);

    let mut copy = display.command("xclip");
    let _clipboard = Process(
        copy.args(["-quiet", "-selection", "clipboard"])
            .stderr(std::process::Stdio::null())
            .arg(friend.path("code"))
            .spawn()
            .unwrap(),
    );
    eventually("the clipboard", || (!paste().is_empty()).then_some(()));
    let mut game = Game::open(&display, &friend, &[]);
    game.keys("ctrl+v");
    game.click("viewer.review");
    game.click("button.share");
    game.click("share.html");
    game.widget("share.copy_path");
    assert_eq!(fs::read_dir(friend.path("home/exports")).unwrap().count(), 1);
    game.keys("Escape Home period t");
    game.wait_until("the game", |map| map["screen"] == "play" || map["screen"] == "pause");
    if game.wait_until("a frame", |_| true)["screen"] == "pause" {
        game.click("button.resume");
    }
    game.click_cells((1, 6), &[(1, 5), (1, 6), (1, 3), (1, 4)]);
    assert_eq!(verified(&friend, |result| result["status"] == "won")["assisted"], true);
    assert_eq!(replays(&friend).len(), 2, "the received game is kept too");
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_the_computer_answers_and_undo_takes_back_both_moves() {
    let (display, home) = (Display::start(), Sandbox::new());
    write_level(&home, "game = 'gomoku', opponent = 2");
    let stones = |result: &Value| result["board"].to_string().matches(['1', '2']).count();
    let mut game = Game::open(&display, &home, &["play", "level.lua"]);
    game.click_cells((11, 11), &[(6, 6)]);
    verified(&home, |result| stones(result) == 2);
    game.click("button.undo");
    verified(&home, |result| stones(result) == 0);
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_the_command_line_seats_the_computer_in_a_game_for_two() {
    let (display, home) = (Display::start(), Sandbox::new());
    assert!(home.fails(2, &["play", "classic", "--opponent", "1"]).contains("two players"));
    let mut game = Game::open(&display, &home, &["play", "games/four_in_a_row", "--opponent", "1"]);
    game.click_cells((6, 7), &[(6, 4)]);
    verified(&home, |result| result["moves"] == 2);
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_an_outside_engine_takes_a_seat_and_loses_if_it_dies() {
    let (display, home) = (Display::start(), Sandbox::new());
    home.write("pbrain-brief", "#!/bin/sh\nread start; echo OK\nwhile read line; do case $line in DONE*|TURN*) echo 0,0; exit;; esac; done\n");
    fs::set_permissions(home.path("pbrain-brief"), std::os::unix::fs::PermissionsExt::from_mode(0o755))
        .unwrap();
    home.write("home/settings.ron", "(format: 1, gomoku: (rival: Program))");
    let mut game = Game::open(&display, &home, &[]);
    for widget in ["menu.gomoku", "custom.gomoku_card", "picker.engine", "pbrain-brief", "button.start"] {
        game.click(widget);
    }
    game.click_cells((11, 11), &[(6, 6)]);
    verified(&home, |result| result["board"][0][0] == 2);
    game.click_cells((11, 11), &[(6, 7)]);
    assert_eq!(verified(&home, |result| result["status"] == "won")["winner"], "black");
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_settings_are_kept_and_leave_the_game_as_it_was() {
    let (display, home) = (Display::start(), Sandbox::new());
    let mut game = play_level(&display, &home, "layout = '1122'");
    game.click_cells((1, 4), &[(1, 1), (1, 2)]);
    for widget in ["button.pause", "menu.settings", "settings.reduced_motion"] {
        game.click(widget);
    }
    // There are other themes to choose only once they have been found, in the background.
    eventually("another theme", || {
        game.click("settings.theme");
        std::thread::sleep(std::time::Duration::from_millis(500));
        fs::read_to_string(home.path("home/settings.ron")).ok().filter(|saved| saved.contains("theme: Some("))
    });
    game.click("button.back");
    game.click("button.resume");
    game.click_cells((1, 4), &[(1, 3), (1, 4)]);
    game.wait_for("won");
    let settings = home.read("home/settings.ron");
    assert!(settings.contains("reduced_motion: true") && settings.contains("theme: Some("), "{settings}");
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_a_race_earns_nothing_even_when_resumed_and_a_new_deal_after_it_counts() {
    let (display, home) = (Display::start(), Sandbox::new());
    home.write("home/mods/p/a.lua", "return { layout = '1122' }");
    home.succeeds(&["run", "p/a", "--record", "ghost.ron"]);
    let mut game = Game::open(&display, &home, &["watch", "ghost.ron"]);
    game.click("ghost.title");
    game.click_cells((1, 4), &[(1, 1), (1, 2)]);
    verified(&home, |result| result["score"] == 100);
    drop(game);

    let mut game = Game::open(&display, &home, &[]);
    game.click("menu.continue");
    game.click_cells((1, 4), &[(1, 3), (1, 4)]);
    game.wait_for("won");
    assert!(!home.path("home/progress.ron").exists());
    game.click("button.new_game");
    game.click_cells((1, 4), &[(1, 1), (1, 2), (1, 3), (1, 4)]);
    game.wait_for("won");
    assert!(home.read("home/progress.ron").contains("p/a"));
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_one_press_of_new_game_loses_nothing_and_the_windows_size_is_kept() {
    let (display, home) = (Display::start(), Sandbox::new());
    let mut game = play_level(&display, &home, "layout = '1122'");
    game.click_cells((1, 4), &[(1, 1), (1, 2)]);
    game.keys("n");
    game.click_cells((1, 4), &[(1, 3), (1, 4)]);
    game.wait_for("won");
    display.xdotool(&format!("windowsize {} 900 600", game.window()));
    eventually("the size", || {
        fs::read_to_string(home.path("home/settings.ron")).ok().filter(|saved| saved.contains("(900, 600)"))
    });
    drop(game);
    let game = Game::open(&display, &home, &[]);
    assert!(display.xdotool(&format!("getwindowgeometry {}", game.window())).contains("900x600"));
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_a_namesake_of_a_shipped_level_earns_no_progress() {
    for (file, counts) in [("classic.lua", false), ("lake.lua", true)] {
        let (display, home) = (Display::start(), Sandbox::new());
        home.write(file, "return { layout = '11' }");
        let mut game = Game::open(&display, &home, &["play", file]);
        game.click_cells((1, 2), &[(1, 1), (1, 2)]);
        game.wait_for("won");
        assert_eq!(home.path("home/progress.ron").exists(), counts, "{file}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_a_game_in_lua_is_played_by_dragging_and_reloads_when_it_is_saved() {
    let (display, home) = (Display::start(), Sandbox::new());
    let keys = |points: u32| {
        format!(
            "api = 2, game = 'board', layout = '1 . .',
             moves = function(game)
               local piece = game:tiles()[1]
               return {{ {{ from = piece, to = {{ 1, piece.col % 3 + 1 }} }} }}
             end,
             play = function(game, move) game:move(move.from, move.to) game:add_score({points}) end"
        )
    };
    let mut game = play_level(&display, &home, &keys(1));
    let [x, y, w, h] = game.widget("board");
    let (from, to, y) = (x + w / 6.0, x + w / 2.0, y + h / 2.0);
    display.xdotool(&format!("mousemove {from:.0} {y:.0} mousedown 1 mousemove {to:.0} {y:.0} mouseup 1"));
    verified(&home, |result| result["score"] == 1);
    write_level(&home, &keys(5));
    verified(&home, |result| result["score"] == 5);
    game.click_cells((1, 3), &[(1, 2), (1, 3)]);
    assert_eq!(verified(&home, |result| result["score"] == 10)["board"], serde_json::json!([[0, 0, 1]]));
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_a_picture_drawn_in_patches_is_the_same_after_the_window_is_covered_hidden_or_resized() {
    let (display, home) = (Display::start(), Sandbox::new());
    home.write("home/settings.ron", "(format: 1, music_volume: 0)");
    let mut game = Game::open(&display, &home, &[]);
    game.click("menu.settings");
    game.wait_for("settings");
    display.xdotool("mousemove 500 300 sleep 0.2 mousemove 500 400 sleep 0.2 mousemove 1 1");
    let in_patches = eventually("a still picture", || {
        let (before, frame) = (game.pixels(), game.map()?["frame"].clone());
        std::thread::sleep(std::time::Duration::from_secs(2));
        (game.map()?["frame"] == frame && game.pixels() == before).then_some(before)
    });
    assert!(std::collections::HashSet::<_>::from_iter(&in_patches).len() > 100, "the window is blank");
    // A sprite's place in the atlas can change how its colours are rounded.
    let is_close = |(one, other): (&u8, &u8)| one.abs_diff(*other) <= 3;
    let comes_back = |game: &Game, after: &str| {
        eventually(&format!("the same picture after {after}"), || {
            let now = game.pixels();
            let mut pairs = now.as_flattened().iter().zip(in_patches.as_flattened());
            (now.len() == in_patches.len() && pairs.all(is_close)).then_some(())
        })
    };

    game.cover_for_a_moment();
    comes_back(&game, "covering");
    game.lose_focus();
    comes_back(&game, "hiding");
    let (window, widgets) = (game.window(), game.map().unwrap()["widgets"].clone());
    display.xdotool(&format!("windowsize --sync {window} 700 500"));
    game.wait_until("a smaller layout", |map| map["widgets"] != widgets);
    display.xdotool(&format!("windowsize --sync {window} 1024 700"));
    comes_back(&game, "resizing, which draws all of it again");
}
