//! The screens know a game only through its views.

use super::*;
use crate::app::input::KeyCode;
use crate::content::Bundle;
use crate::host::storage;
use crate::library::catalog::builtin_level;
use crate::model::{Action, Cell, Direction};
use crate::play::Launch;
use crate::play::session::through_text;
use crate::referee::Referee;
use crate::rules::Rng;
use crate::scene::{Point, Quad, Sprite};

/// Each program loads its theme, and a theme is equal only to itself.
fn look_alike(one: &Quad, other: &Quad) -> bool {
    let mut other = other.clone();
    if let (Sprite::Art { theme, .. }, Sprite::Art { theme: others, .. }) = (&one.sprite, &mut other.sprite) {
        *others = theme.clone();
    }
    *one == other
}

/// Makes a move as a player would.
fn make(app: &mut Harness, action: Action, frames: &mut Vec<Vec<Quad>>) {
    match action {
        Action::Go(Direction::Up) => drop(app.type_text("w")),
        Action::Go(Direction::Down) => drop(app.type_text("s")),
        Action::Go(Direction::Left) => drop(app.type_text("a")),
        Action::Go(Direction::Right) => drop(app.type_text("d")),
        Action::Answer(number) => drop(app.type_text(&number.to_string())),
        Action::Press(id, None) => drop(app.click(&format!("press.{id}"))),
        Action::Undo => drop(app.type_text("u")),
        // A board that is stuck shuffles by itself.
        Action::Shuffle => drop(app.wait(2.0)),
        _ => {
            for Cell { row, col } in action.cells() {
                frames.push(app.click_cells(&[(row, col)]).quads());
            }
        }
    }
    frames.extend([0.1, 0.1, 0.3, 1.0].map(|seconds| app.wait(seconds).quads()));
}

/// Plays at random until the game ends, and returns every frame and the moves that were made.
fn frames_of(level: &str, modifiers: &[&str]) -> (Vec<Vec<Quad>>, u32) {
    let script = |id: &&str| builtin_level(id).unwrap();
    let bundle = Bundle::new(script(&level), modifiers.iter().map(script).collect());
    let mut app = Harness::new();
    // The result offers the next level, once the list of levels has been read.
    while app.context().awaited_catalog().is_none() {}
    app.launch(Launch::new(bundle.clone().into(), 5).unwrap());
    start(&mut app);
    let (mut frames, mut rng) = (vec![app.quads(), app.wait(2.0).quads()], Rng::for_search(1));
    let mut game = Referee::start(bundle.into(), 5).unwrap();
    for turn in 0..120 {
        let is_plain = |action: &Action| !matches!(action, Action::Press(_, Some(_)));
        let legal = Vec::from_iter(game.legal_actions().into_iter().filter(is_plain));
        let action = match legal.get(rng.below(legal.len())) {
            _ if game.state().is_over() => break,
            Some(_) if turn == 5 => Action::Undo,
            Some(&action) => action,
            None => Action::Shuffle,
        };
        make(&mut app, action, &mut frames);
        let file = storage::list(&app.context().home.replays()).unwrap().remove(0);
        game = Replay::read(&file).unwrap().resume().unwrap();
    }
    frames.push(see_result(&mut app).quads());
    assert!(game.state().is_over(), "{level} has not ended");
    (frames, game.state().moves)
}

#[test]
fn whole_games_look_the_same_through_views_that_were_written_as_text_and_read_back() {
    let games: [(&str, &[&str]); 7] = [
        ("free/easy", &["modifiers/face_down", "modifiers/combo"]),
        ("campaign/36_lit_fuse", &[]),
        ("moon_rabbit/1_garden", &[]),
        ("gomoku", &[]),
        ("games/reversi", &[]),
        ("games/mines", &[]),
        ("games/match_three", &[]),
    ];
    for (level, modifiers) in games {
        let (direct, moves) = frames_of(level, modifiers);
        let ((sent, _), messages) = through_text(|| frames_of(level, modifiers));
        assert!(moves > 0 && messages > 2 * moves as usize, "{level}: {messages} messages for {moves} moves");
        let differing = direct.iter().zip(&sent).position(|(one, other)| {
            one.len() != other.len() || !one.iter().zip(other).all(|(one, other)| look_alike(one, other))
        });
        assert_eq!((differing, direct.len()), (None, sent.len()), "{level}");
    }
}

#[test]
fn a_wide_board_is_turned_on_an_upright_phone_and_plays_the_same() {
    let row = "'1 1 2 2 3 3 4 4 5 5 6 6 7 7 8 8'";
    let mut app = started(&format!("layout = {{ {} }}", [row; 6].join(", ")));
    assert!(app.resize(360, 640).widget("board").h > 360.0, "on the smallest phone too");
    let board = app.resize(390, 760).check_every_size("turned").widget("board");
    assert!(board.h > 2.0 * board.w && board.w / 6.0 > 27.0, "{board:?}");

    // The first row now runs down the right side.
    let at = |row: f32, col: f32| -> Point { board.at((6.5 - row) / 6.0, (col - 0.5) / 16.0) };
    app.click_at(at(1.0, 1.0)).click_at(at(1.0, 2.0));
    for key in [KeyCode::Down, KeyCode::Left, KeyCode::Enter, KeyCode::Down, KeyCode::Enter] {
        app.key(key);
    }
    let codes = saved(&mut app).board.codes();
    assert_eq!((&codes[0][..4], &codes[1][..4]), (&[0, 0, 2, 2][..], &[1, 1, 0, 0][..]));

    let board =
        app.click("button.pause").check_every_size("turned-pause").click("button.turn_board").widget("board");
    assert!(board.w > 2.0 * board.h, "{board:?}");
}

#[test]
fn a_board_whose_tiles_fall_stays_upright_until_the_player_turns_it() {
    let mut app = started("rows = 6, cols = 16, gravity = 'down'");
    let is_turned = |app: &mut Harness| app.widget("board").h > app.widget("board").w;
    assert!(!is_turned(app.resize(390, 760)));
    assert!(is_turned(app.click("button.pause").click("button.turn_board")));
    assert!(!is_turned(app.resize(1024, 700)) && !app.click("button.pause").has("button.turn_board"));
}
