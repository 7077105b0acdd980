//! Seeded random input, sent to the real window.

use std::collections::BTreeSet;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use serde_json::Value;

use crate::desktop::{Display, Game, click_at, eventually, replays};
use crate::support::Sandbox;

const KEYS: &str = "Return Return space Tab shift+Tab Left Right Up Down Escape h s u r n k p v t i e x f ctrl+z plus minus End \
                    Home Next bracketright F1 1 2 7 w d";

/// The game is killed and started again in each of these ways, for an equal share of the inputs.
const STARTS: [&[&str]; 5] = [
    &["play", "classic"],
    &["play", "games/checkers"],
    &["play", "descent", "--mod", "items"],
    &["play", "games/mines"],
    &["edit", "campaign/06_heart"],
];
const INPUTS: usize = 10_000;

struct Monkey(Pcg32);

impl Monkey {
    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound.max(1)
    }

    /// Somewhere on a widget, and most often on the board if there is one.
    fn aim(&mut self, widgets: &[Value]) -> (f64, f64) {
        let board = widgets.iter().find(|widget| widget[0] == "board").filter(|_| self.below(12) > 0);
        let target = board.or(widgets.get(self.below(widgets.len())));
        let [x, y, w, h] =
            [1, 2, 3, 4].map(|index| target.and_then(|widget| widget[index].as_f64()).unwrap_or(9.0));
        ((x + w * self.below(100) as f64 / 100.0).max(0.0), (y + h * self.below(100) as f64 / 100.0).max(0.0))
    }

    fn input(&mut self, widgets: &[Value], window: &str) -> String {
        let (x, y) = self.aim(widgets);
        let keys: Vec<_> = KEYS.split_whitespace().collect();
        match self.below(400) {
            0 | 1 => format!("windowsize {window} {} {} ", 200 + self.below(700), 150 + self.below(500)),
            2..20 => format!("mousemove {x:.0} {y:.0} mousedown {0} mouseup {0} ", 2 + self.below(4)),
            60..100 => {
                let (to_x, to_y) = self.aim(widgets);
                format!("mousemove {x:.0} {y:.0} mousedown 1 mousemove {to_x:.0} {to_y:.0} mouseup 1 ")
            }
            20..60 => format!("key --delay 0 {} ", keys[self.below(keys.len())]),
            _ => click_at(x, y),
        }
    }
}

/// Sends about `count` inputs, and then kills the game. Returns the screens that it saw.
fn let_loose(
    monkey: &mut Monkey,
    display: &Display,
    home: &Sandbox,
    start: &[&str],
    count: usize,
) -> BTreeSet<String> {
    let mut game = Game::open(display, home, start);
    let (mut window, mut screens, mut sent) = (game.window(), BTreeSet::new(), 0);
    while sent < count {
        let map = game.map().unwrap();
        let (screen, widgets) = (map["screen"].as_str().unwrap(), map["widgets"].as_array().unwrap());
        screens.insert(screen.to_owned());
        let inputs: Vec<_> = match screen {
            // From the file picker it could wander anywhere on this computer.
            "picker" => vec!["key Escape ".into()],
            "play" | "editor" => (0..50).map(|_| monkey.input(widgets, &window)).collect(),
            _ => (0..3).map(|_| monkey.input(widgets, &window)).collect(),
        };
        sent += inputs.len();
        // A resize fails if the monkey has just pressed Quit, so the outcome is not checked.
        let script = format!("{} mousemove 3 3 mousemove 4 4", inputs.concat());
        display.command("xdotool").args(script.split_whitespace()).output().unwrap();
        let quit = eventually("a frame", || match game.process.0.try_wait().unwrap() {
            Some(status) => Some(Some(status)),
            None => (game.map()?["frame"].as_u64() > map["frame"].as_u64()).then_some(None),
        });
        if let Some(status) = quit {
            assert!(status.success(), "{status} on the screen {screen}");
            game = Game::open(display, home, start);
            window = game.window();
        }
    }
    assert!(game.process.0.try_wait().unwrap().is_none_or(|status| status.success()));
    screens
}

#[test]
#[ignore = "needs Xvfb"]
fn desktop_ten_thousand_random_inputs_break_nothing() {
    let (display, home) = (Display::start(), Sandbox::new());
    let (mut monkey, mut screens) = (Monkey(Pcg32::new(8, 8)), BTreeSet::new());
    for start in STARTS {
        screens.append(&mut let_loose(&mut monkey, &display, &home, start, INPUTS / STARTS.len()));
    }
    println!("screens seen: {screens:?}; replays left: {}", replays(&home).len());
    assert!(screens.len() >= 6 && !replays(&home).is_empty(), "the monkey saw only {screens:?}");
    home.succeeds(&["verify", "home/replays"]);
}
