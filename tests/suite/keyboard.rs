//! Real keyboards, screens and clipboards, in a real window.

use std::io::Write;
use std::process::Stdio;

use crate::desktop::{Display, Game, Process, eventually, replays};
use crate::support::Sandbox;

/// Opens `classic`, past its goal card.
fn playing<'a>(display: &'a Display, home: &Sandbox) -> Game<'a> {
    let mut game = Game::open(display, home, &["play", "classic", "--seed", "1"]);
    game.keys("Return");
    game.wait_for("play");
    game
}

/// Waits until the saved replay has `word` in it, and returns it.
fn replay_with(home: &Sandbox, word: &str) -> String {
    eventually(word, || {
        std::fs::read_to_string(replays(home).first()?).ok().filter(|text| text.contains(word))
    })
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_a_held_key_acts_once() {
    let (display, home) = (Display::start(), Sandbox::new());
    let game = playing(&display, &home);
    display.xdotool("keydown s sleep 1.5 keyup s");
    game.keys("u");
    assert_eq!(replay_with(&home, "Undo").matches("Shuffle").count(), 1);
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_shortcuts_work_on_a_russian_keyboard() {
    let (display, home) = (Display::start(), Sandbox::new());
    assert!(display.command("setxkbmap").arg("ru").status().unwrap().success());
    let mut game = playing(&display, &home);
    // By keycode: the keys that are S, U, Ctrl+Z, P and Ctrl+Q on an English keyboard.
    game.keys("39 30 39 ctrl+52 33");
    game.wait_for("pause");
    assert_eq!(replay_with(&home, "Undo").matches("Undo").count(), 2);
    game.keys("ctrl+24");
    eventually("the game to quit", || game.process.0.try_wait().unwrap());
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_the_keypad_moves_the_cursor() {
    let (display, home) = (Display::start(), Sandbox::new());
    let mut game = Game::open(&display, &home, &["play", "gomoku"]);
    if game.map().unwrap()["screen"] != "play" {
        game.keys("Return");
    }
    game.wait_for("play");
    // By keycode: the keypad's 8 and 4.
    game.keys("80 83 Return");
    replay_with(&home, "Place((5, 5))");
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_the_window_fits_a_small_dense_screen() {
    let (display, home) = (Display::start(), Sandbox::new());
    let dense = ["-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi: 144"];
    assert!(display.command("xprop").args(dense).status().unwrap().success());
    let game = Game::open(&display, &home, &[]);
    eventually("a window as large as the screen", || {
        display.xdotool(&format!("getwindowgeometry {}", game.window())).contains("1400x900").then_some(())
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_a_hanging_clipboard_owner_does_not_freeze_the_window() {
    let (display, home) = (Display::start(), Sandbox::new());
    let xclip = display
        .command("xclip")
        .args(["-quiet", "-selection", "clipboard"])
        .stdin(Stdio::piped())
        .stderr(Stdio::null())
        .spawn();
    let mut owner = Process(xclip.unwrap());
    owner.0.stdin.take().unwrap().write_all(b"text").unwrap();
    let pasted = || display.command("xclip").args(["-o", "-selection", "clipboard"]).output().unwrap().stdout;
    eventually("xclip to own the clipboard", || (pasted() == b"text").then_some(()));
    assert!(
        display
            .command("sh")
            .args(["-c", &format!("kill -STOP {}", owner.0.id())])
            .status()
            .unwrap()
            .success()
    );

    let mut game = Game::open(&display, &home, &[]);
    game.keys("ctrl+v F1");
    game.wait_for("help");
}
