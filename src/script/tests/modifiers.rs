//! The shipped modifiers do what they say. `play::check` tests that they can be won.

use super::*;
use crate::content::Pack;
use crate::games::link::Gravity;
use crate::model::{Marks, Status};

const TIMED: &str = "return { time_limit = 100 }";

fn with(id: &str, level: &str) -> Referee {
    let pack = Pack::builtins().into_iter().find(|pack| pack.id == "modifiers").unwrap();
    let file = pack.scripts().into_iter().find(|file| file.id == format!("modifiers/{id}")).unwrap();
    try_start(Bundle::new(Script::inline("lake", level), vec![pack.read(&file).unwrap()])).unwrap()
}

fn marked(game: &Referee, test: impl Fn(&Marks) -> bool) -> Vec<Cell> {
    game.state().board.tiles().filter(|(_, tile)| test(tile.marks())).map(|(cell, _)| cell).collect()
}

fn step(game: &mut Referee) {
    act(game, game.legal_actions().first().copied().unwrap_or(Action::Shuffle));
}

fn take_one_of(game: &mut Referee, cells: &[Cell]) -> bool {
    let action = game
        .legal_actions()
        .into_iter()
        .find(|action| action.cells().iter().any(|cell| cells.contains(cell)));
    action.map(|action| act(game, action)).is_some()
}

#[test]
fn combo_multiplies_quick_matches_only() {
    let mut game = with("combo", TIMED);
    let scores = [0, 3, 1, 0, 0, 0, 4].map(|pause| {
        wait(&mut game, pause).unwrap();
        step(&mut game);
        game.state().score
    });
    assert_eq!(scores, [100, 300, 600, 1000, 1500, 2000, 2100]);
}

#[test]
fn time_bonus_adds_time_and_pays_for_what_is_left() {
    let mut game = with("time_bonus", "return { layout = '1 1', time_limit = 10 }");
    step(&mut game);
    assert_eq!(game.state().score, 100 + 12 * 10);
}

#[test]
fn untimed_has_no_limit() {
    assert_eq!(with("untimed", TIMED).state().time_limit, None);
}

#[test]
fn ice_and_covers_go_beside_a_match() {
    for (id, at_first) in [("ice", 10), ("face_down", 25)] {
        let mut game = with(id, TIMED);
        let hidden = |game: &Referee| marked(game, |marks| marks.lock.is_some() || marks.cover.is_some());
        let before = hidden(&game);
        let beside =
            |one: &Cell, other: &Cell| one.row.abs_diff(other.row) + one.col.abs_diff(other.col) <= 1;
        let near = |action: &Action, cell: &Cell| action.cells().iter().any(|end| beside(end, cell));
        let action = game
            .legal_actions()
            .into_iter()
            .find(|action| before.iter().any(|cell| near(action, cell)))
            .unwrap();
        act(&mut game, action);
        assert_eq!(before.len(), at_first);
        assert_eq!(hidden(&game), before.into_iter().filter(|cell| !near(&action, cell)).collect::<Vec<_>>());
    }
}

#[test]
fn a_bomb_pays_if_matched_and_costs_time_if_not() {
    let mut game = with("bombs", TIMED);
    wait(&mut game, 3).unwrap();
    let bomb = marked(&game, |marks| marks.badge.as_deref() == Some("bomb 10"));
    assert!(take_one_of(&mut game, &bomb));
    assert_eq!(game.state().score, 400);
    wait(&mut game, 17).unwrap();
    assert_eq!(game.state().time_limit, Some(Millis(90_000)));
}

#[test]
fn a_key_opens_its_own_locks() {
    let mut game = with("keys", TIMED);
    let locks = |game: &Referee| marked(game, |marks| marks.lock.is_some()).len();
    let keys = |game: &Referee| {
        marked(game, |marks| marks.badge.as_ref().is_some_and(|badge| badge.starts_with("key")))
    };
    assert_eq!(locks(&game), 9);
    while !game.state().is_over() {
        assert_eq!(locks(&game), 3 * keys(&game).len());
        step(&mut game);
    }
    assert_eq!(game.state().status(), Status::Won);
}

#[test]
fn gravity_turns_after_every_third_match() {
    let mut game = with("rotating_gravity", "return { tiles = 1 }");
    let ways = [(); 5].map(|()| {
        let way = game.state().gravity;
        (0..3).for_each(|_| step(&mut game));
        way
    });
    assert_eq!(ways, [Gravity::Down, Gravity::Left, Gravity::Up, Gravity::Right, Gravity::Down]);
}

#[test]
fn collect_is_won_with_the_last_star() {
    let mut game = with("collect", TIMED);
    while let stars @ [_, ..] = &marked(&game, |marks| marks.badge.is_some())[..] {
        assert_eq!(game.state().status(), Status::Playing);
        if !take_one_of(&mut game, stars) {
            step(&mut game);
        }
    }
    assert!(game.state().status() == Status::Won && game.state().board.tiles().count() > 0);
}

#[test]
fn endless_refills_and_ends_with_the_clock() {
    let (mut game, mut idle) = (with("endless", TIMED), with("endless", TIMED));
    (0..200).for_each(|_| step(&mut game));
    assert!(game.state().board.tiles().count() > 25);
    wait(&mut game, 1000).and(wait(&mut idle, 1000)).unwrap();
    assert_eq!((game.state().status(), idle.state().status()), (Status::Won, Status::Lost));
}
