//! The line under the board tells the truth, or that it could not tell.

use super::{editing, rated};
use crate::content::Script;
use crate::editor::{Document, Drawing, Start};
use crate::level::Value;
use crate::library::catalog::builtin_level;
use crate::text::Language;

/// From rows with `/` between them.
fn painted(start: Start, rows: &str) -> Document {
    let mut level = start.document(Language::English);
    level.draw(&Drawing::read(&Value::String(rows.replace('/', "\n"))).unwrap()).unwrap();
    level
}

fn with_keys(keys: &str) -> Document {
    Document::copy_of(Script::inline("level", &format!("return {{ {keys} }}"))).unwrap()
}

#[test]
fn a_puzzle_that_is_longer_than_its_move_limit_is_not_called_won() {
    let mut puzzle = Document::copy_of(builtin_level("puzzles/01").unwrap()).unwrap();
    puzzle.set(&[("move_limit", Some(Value::Integer(1)))]).unwrap();
    let mut app = editing(puzzle);
    rated(&mut app, "takes 2 moves. The limit is 1.");
    assert!(!app.check_every_size("verdict_too_late").shows("Black wins"));
    rated(app.click("editor.use"), "Black wins in 2");
}

#[test]
fn a_room_is_counted_before_it_is_searched() {
    let floor = "#..........#/".repeat(6);
    let large = format!("############/#@.........#/{floor}#.$.$.$.$.$#/#..o.o.o...#/############");
    for (rows, verdict) in [
        (large.as_str(), "Crates: 5. Flowers: 3."),
        ("#####/#@.o#/#####", "There is no crate"),
        ("#####/#@.*#/#####", "This is solved already"),
        ("#####/#.$o#/#####", "This one has 0."),
        ("######/#@$o@#/######", "This one has 2."),
        ("######/#+$..#/######", "This cannot be solved"),
        ("######/#@$oo#/######", "Solvable in 1 move"),
    ] {
        rated(&mut editing(painted(Start::Sokoban, rows)), verdict);
    }
}

#[test]
fn a_game_that_is_decided_or_undecidable_is_not_called_ready() {
    let empty = "/.......".repeat(5);
    for (level, verdict) in [
        (painted(Start::Gomoku, &format!("XXXXX../OOOO...{empty}")), "Black already has a full line"),
        (painted(Start::Gomoku, &format!("XXXX.../OOOOO..{empty}")), "White already has a full line"),
        (painted(Start::Gomoku, &format!("X....../O......{empty}")), "Could not tell"),
        (
            with_keys("game = 'gomoku', opening = 'swap2', layout = ('XXXX.\\n.....\\n'):rep(3)"),
            "Could not tell",
        ),
        (with_keys("rows = 2, cols = 2, on_start = function(game) game:win() end"), "nothing to play"),
        (Document::copy_of(builtin_level("games/pente").unwrap()).unwrap(), "starts without an error"),
        (with_keys("rows = 8, cols = 10, time_limit = 15"), "Too little time for a person"),
    ] {
        rated(&mut editing(level), verdict);
    }
}
