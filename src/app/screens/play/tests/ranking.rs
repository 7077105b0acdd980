//! What makes one win better than another, and which wins count as assisted.

use super::*;
use crate::app::input::KeyCode;
use crate::content::{Script, read_text, write_atomic};
use crate::library::progress::Progress;
use crate::model::Cell;
use crate::replay::Origin;

/// A walk to the right end takes two moves.
const WALK: &str = "api = 2, game = 'board', layout = '. 1 . .', description = 'Go right',
    moves = function() return { { direction = 'left' }, { direction = 'right' } } end,
    play = function(game, move)
      local from = game:tiles()[1]
      game:move(from, game:step(from, move.direction))
      if game:get(1, 4) == 1 then game:win() end
    end";

fn walk(app: &mut Harness, seconds: f64, detours: usize) -> &mut Harness {
    app.wait(seconds);
    for _ in 0..detours {
        app.key(KeyCode::Left).key(KeyCode::Right);
    }
    see_result(app.key(KeyCode::Right).key(KeyCode::Right))
}

#[test]
fn a_puzzle_is_ranked_and_raced_by_its_moves() {
    let mut app = Harness::playing(WALK);
    assert!(app.shows("Ranked by moves"));
    start(&mut app);
    walk(&mut app, 30.0, 1).click("button.race_best");
    assert!(app.wait(1.0).check_every_size("race_by_moves").shows("Moves to beat: 4"));
    assert!(walk(&mut app, 1.0, 2).shows("The ghost wins on moves") && app.shows("Best 4 moves"));
    assert!(!app.check_every_size("solved").shows("New best"));
    app.click("button.race_best");
    assert!(walk(&mut app, 60.0, 0).shows("New best") && app.shows("You beat the ghost on moves"));
}

#[test]
fn sokoban_is_ranked_by_moves_and_mines_by_time() {
    for (id, words) in [("games/sokoban", "Ranked by moves"), ("games/mines", "Ranked by time")] {
        let mut app = Harness::new();
        assert!(app.play(builtin_level(id).unwrap(), 1).until(|app| app.screen() == "goal").shows(words));
    }
}

#[test]
fn a_best_that_was_stored_without_its_moves_is_beaten_only_by_fewer() {
    for (detours, best) in [(2, 4), (0, 2)] {
        let mut app = started(WALK);
        walk(&mut app, 30.0, 1);
        let home = app.context().home.clone();
        let stored = read_text(home.file("progress.ron"), 1 << 20, "file").unwrap();
        assert!(stored.contains("moves: Some(4),"));
        write_atomic(home.file("progress.ron"), stored.replace("moves: Some(4),", "")).unwrap();
        app.context().progress = Progress::load(&home).0;
        walk(app.click("button.race_best"), 60.0 - 29.0 * detours as f64, detours);
        assert_eq!(Progress::load(&home).0.best("level", &[], false).unwrap().moves, Some(best));
    }
}

fn replays(app: &mut Harness) -> Vec<Replay> {
    let files = crate::host::storage::list(&app.context().home.replays()).unwrap();
    files.iter().map(|file| Replay::read(file).unwrap()).collect()
}

#[test]
fn mines_won_after_seeing_the_mines_is_assisted() {
    const MINE: u8 = 11;
    let mut app = started_level("games/mines");
    let every_cell: Vec<_> = (1..=9).flat_map(|row| (1..=9).map(move |col| (row, col))).collect();
    app.click_cells(&[(5, 5)]).click_cells(&every_cell);
    let shown = saved(&mut app).board;
    let is_safe =
        |&(row, col): &(u8, u8)| shown.tile(Cell::new(row, col)).is_none_or(|tile| tile.kind != MINE);
    let safe: Vec<_> = every_cell.into_iter().filter(is_safe).collect();
    see_result(&mut app).click("button.retry").wait(1.0).click_cells(&[(5, 5)]).click_cells(&safe);
    assert!(see_result(&mut app).check_every_size("known_deal").shows("you had seen this deal"));

    let progress = &app.context().progress;
    let is_ranked = |assisted| progress.best("games/mines", &[], assisted).is_some();
    assert_eq!((is_ranked(true), is_ranked(false)), (true, false));
    let won = replays(&mut app).into_iter().find(|replay| replay.origin == Origin::Assisted).unwrap();
    assert!(won.is_assisted() && won.format == 3 && won.resume().is_ok());
    assert!(!app.click("button.new_game").click("button.start").click_cells(&[(5, 5)]).shows("seen"));
    assert_eq!(replays(&mut app).iter().filter(|replay| replay.is_assisted()).count(), 1);
}

#[test]
fn a_deal_is_known_once_chance_or_a_cover_has_been_seen_even_if_the_game_was_left() {
    let covered = "on_start = function(game) game:set_cover(1, 1, 'back') end";
    for (hook, clicks, is_known) in [
        ("on_match = function(game) game:add_score(game:random(1, 9)) end", &[(1, 1), (1, 2)][..], true),
        ("on_start = function(game) game:add_score(game:random(1, 9)) end", &[(1, 1), (1, 2)], false),
        (covered, &[(1, 1)], true),
        (covered, &[(1, 2)], false),
    ] {
        let level = Script::inline("level", &format!("return {{ layout = '1122', {hook} }}"));
        let mut app = Harness::new();
        start(app.play(level.clone(), 1));
        app.click_cells(clicks).click("button.pause").click("button.exit");
        start(app.play(level, 1));
        see_result(app.click_cells(&[(1, 1), (1, 2), (1, 3), (1, 4)]));
        assert!(app.context().progress.best("level", &[], is_known).is_some(), "{hook}");
    }
}
