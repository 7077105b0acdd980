//! No kill and no full disk damages a replay, a level or a draft.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;
use std::time::Duration;

use lianlian::Replay;

use crate::desktop::{Display, Game, click_at, eventually};
use crate::support::{Ran, Sandbox};

const RECORD: [&str; 5] = ["run", "level.lua", "--json", "--record", "game.ron"];

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("level.lua", "return { layout = '1 1 2 2' }");
    sandbox
}

/// Each of these lines is one action.
fn busy_input(lines: usize) -> String {
    "match 1 1 1 2\nundo\n".repeat(lines / 2)
}

fn actions_saved(sandbox: &Sandbox) -> usize {
    Replay::read(sandbox.path("game.ron"))
        .and_then(|replay| replay.verify())
        .unwrap_or_else(|why| panic!("{why}"));
    sandbox.read("game.ron").matches("action:").count()
}

/// `input` is 200 lines, each of which is one action.
fn assert_kills_lose_nothing(sandbox: &Sandbox, input: &str, kills: u64) {
    for kill in 0..kills {
        let mut command = sandbox.command(&RECORD);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        // The input stays open, so the program cannot end by itself.
        child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        let (mut output, mut printed) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        output.read_line(&mut printed).unwrap();
        std::thread::sleep(Duration::from_micros(kill * 7919 % 4000));
        child.kill().unwrap();
        assert!(!child.wait().unwrap().success());
        output.read_to_string(&mut printed).unwrap();
        let answered = printed.matches('\n').count() - 1;
        assert!((answered..=answered + 1).contains(&actions_saved(sandbox)), "kill {kill}");
    }
}

#[test]
fn two_hundred_kills_lose_no_action_that_was_answered() {
    assert_kills_lose_nothing(&sandbox(), &busy_input(200), 200);
}

#[test]
fn kills_lose_no_move_press_or_answer_of_a_game_in_lua() {
    let sandbox = Sandbox::new();
    let level = "return { api = 2, game = 'board', layout = '1 .', buttons = { { id = 'talk' } },
        moves = function() return { { direction = 'up' }, { from = { 1, 1 }, to = { 1, 2 } } } end,
        play = function(game) game.vars.roll = game:random(1, 6) end,
        on_button = function(game) game:ask('Hello') end }";
    sandbox.write("level.lua", level);
    assert_kills_lose_nothing(&sandbox, &"go up\npress talk\nanswer 1\nmove 1 1 1 2\nundo\n".repeat(40), 100);
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_killing_the_editor_loses_no_stroke_and_damages_no_level() {
    const SIDE: u32 = 12;
    let (display, home) = (Display::start(), Sandbox::new());
    let rows = vec![". ".repeat(SIDE as usize); SIDE as usize].join("\n");
    home.write("level.lua", format!("-- Kept.\nreturn {{ layout = [[\n{rows}\n]] }}"));
    let painted = |text: &str| text.matches('?').count();
    let draft_that = |is_wanted: &dyn Fn(&String) -> bool| {
        let files = std::fs::read_dir(home.path("home/drafts")).ok()?.map(|entry| entry.unwrap().path());
        let drafts = files.filter(|file| file.extension().is_some_and(|extension| extension == "ron"));
        drafts.filter_map(|file| std::fs::read_to_string(file).ok()).find(is_wanted)
    };
    for row in 1..SIDE {
        let mut editor = Game::open(&display, &home, &["edit", "level.lua"]);
        editor.click_cells((SIDE, SIDE), &[(row, 1), (row, 2)]);
        // The new draft holds the strokes of every earlier round, so those came back.
        let has_row = |text: &String| {
            let script = text.split("script:").nth(1).and_then(|rest| rest.split("history:").next());
            script.is_some_and(|script| painted(script) == 2 * row as usize)
        };
        eventually("the draft", || draft_that(&has_row));
        // Every other kill falls around a save.
        if row % 2 == 0 {
            let [x, y, w, h] = editor.widget("editor.save");
            display.xdotool(&click_at(x + w / 2.0, y + h / 2.0));
            std::thread::sleep(Duration::from_millis(u64::from(row) * 3));
        }
        drop(editor);
        let saved = home.read("level.lua");
        assert!(saved.starts_with("-- Kept.") && saved.ends_with("]] }"), "{saved}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_killing_the_game_while_photos_come_in_keeps_those_that_were_shown() {
    let (display, home) = (Display::start(), Sandbox::new());
    let mut card = "pictures.title".to_owned();
    for round in 0..3_u8 {
        let camera = home.path(&format!("camera{round}"));
        std::fs::create_dir(&camera).unwrap();
        for number in 0..8 {
            let photo = image::RgbImage::from_pixel(16, 12, image::Rgb([round * 80, number * 30, 0]));
            photo.save(camera.join(format!("{number}.png"))).unwrap();
        }
        let mut game = Game::open(&display, &home, &["edit"]);
        game.click(&card);
        game.wait_for("pictures");
        if round > 0 {
            game.widget(&format!("picture {}", 2 * round));
        }
        game.click("pictures.add");
        game.click("picker.path");
        game.keys("ctrl+a");
        display.xdotool(&format!("type {}", camera.display()));
        game.keys("Return");
        game.widget("photo 0.png");
        game.click("pictures.pick_all");
        game.widget(&format!("picture {}", 2 * round + 2));
        drop(game);
        let folder = std::fs::read_dir(home.path("home/mods")).unwrap().next().unwrap().unwrap().path();
        assert!(!home.succeeds(&["check", folder.to_str().unwrap()]).contains("warning"));
        card = folder.file_name().unwrap().to_string_lossy().into();
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_killing_the_editor_loses_neither_a_stroke_nor_what_the_players_own_editor_saved() {
    let (display, home) = (Display::start(), Sandbox::new());
    home.write("level.lua", "return { layout = '. . . .' }");
    let mut editor = Game::open(&display, &home, &["edit", "level.lua"]);
    editor.click("code.see");
    editor.click_cells((1, 4), &[(1, 1), (1, 2)]);
    eventually("the strokes", || home.read("level.lua").contains("? ? . .").then_some(()));
    home.write("level.lua", "-- Typed.\nreturn { layout = '? ? . . . . . .' }");
    editor.wait_until("the wider board", |map| {
        let board = map["widgets"].as_array().unwrap().iter().find(|widget| widget[0] == "board");
        board.is_some_and(|board| board[3].as_f64().unwrap() > 5.0 * board[4].as_f64().unwrap())
    });
    editor.click_cells((1, 8), &[(1, 8)]);
    eventually("the last stroke", || home.read("level.lua").contains(". ?").then_some(()));
    drop(editor);
    assert_eq!(home.read("level.lua"), "-- Typed.\nreturn { layout = '? ? . . . . . ?' }");
}

#[test]
#[cfg(unix)]
fn a_disk_that_fills_keeps_the_last_whole_replay_and_play_goes_on() {
    let sandbox = sandbox();
    // With its signal ignored, a limit on file size makes a write fail half way, as a full disk does.
    let limited = "trap '' XFSZ; ulimit -f 4; exec \"$0\" \"$@\"";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", limited, env!("CARGO_BIN_EXE_lianlian")]).args(RECORD);
    shell.current_dir(sandbox.path("")).env("LIANLIAN_HOME", sandbox.path("home"));
    let ran = Ran::of(&mut shell, busy_input(200).as_bytes());
    assert_eq!((ran.json().len(), ran.stderr.matches("cannot write").count()), (201, 1), "{}", ran.stderr);
    assert!((10..100).contains(&actions_saved(&sandbox)));
    let files = std::fs::read_dir(sandbox.path("")).unwrap().flatten().filter(|entry| entry.path().is_file());
    assert_eq!(files.count(), 2, "only the level and its replay");
}

#[test]
fn a_folder_that_cannot_be_made_is_reported_once() {
    let ran =
        sandbox().feed(&["run", "level.lua", "--json", "--record", "level.lua/game.ron"], busy_input(4));
    assert!(ran.json().iter().filter(|line| line["ok"] == true).count() == 5);
    assert_eq!(ran.exits(0).stderr.matches("level.lua/game.ron").count(), 1);
}
