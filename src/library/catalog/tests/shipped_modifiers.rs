//! Every shipped level works with every shipped modifier that suits its game.

use std::sync::Arc;

use rayon::prelude::*;

use super::*;
use crate::content::{Bundle, Script};
use crate::level::Gestures;
use crate::model::{Action, Board, Millis, Status};
use crate::referee::{Referee, Stop};

fn start(level: &Script, modifier: &Script) -> Referee {
    let bundle = Bundle::new(level.clone(), vec![modifier.clone()]);
    Referee::start(Arc::new(bundle), 1).unwrap_or_else(|problems| panic!("{}: {problems:?}", level.id))
}

fn with(level: &str, modifier: &str) -> Referee {
    start(&builtin_level(level).unwrap(), &find_modifier(&Home::in_memory(), modifier).unwrap())
}

fn every_tile_has_a_partner(board: &Board) -> bool {
    let kinds: Vec<_> = board.tiles().map(|(_, tile)| tile.kind).collect();
    match board.alike() {
        Some(alike) => alike.pair_up(&kinds).1.is_empty(),
        None => kinds.iter().all(|kind| kinds.iter().filter(|&other| other == kind).count() % 2 == 0),
    }
}

/// Makes up to `moves` quick moves, and with `presses`, uses each item as soon as there is one.
fn play(game: &mut Referee, moves: usize, presses: bool) {
    let name = Vec::from_iter(game.bundle().scripts().map(|script| script.id.clone())).join(" + ");
    let takes_pairs = game.level().traits.gestures == Gestures::Pairs;
    for _ in 0..moves {
        let press = if presses { game.legal_presses().first().copied() } else { None };
        let action = press.or(game.legal_actions().first().copied()).unwrap_or(Action::Shuffle);
        match game.apply(game.state().now + Millis(300), action) {
            Ok(_) => {}
            Err(Stop::Refused(_)) => return,
            Err(Stop::Fault(problem)) => panic!("{name}: {problem:?}"),
        }
        assert!(!takes_pairs || every_tile_has_a_partner(&game.state().board), "{name}: after {action}");
    }
}

/// Every pair gets through its opening. The levels with rules of their own go on, past refills and new deals.
#[test]
fn every_level_plays_with_every_modifier() {
    const PLAYED_ON: [&str; 6] =
        ["make_ten/", "flowers/", "descent/", "words/animals", "moon_rabbit/1", "campaign/01"];
    let catalog = Catalog::scan(&Home::in_memory());
    let modifiers: Vec<_> = catalog.packs.iter().flat_map(|pack| &pack.modifiers).collect();
    let mut pairs = Vec::new();
    for info in catalog.packs.iter().flat_map(|pack| pack.levels()) {
        let suited =
            modifiers.iter().filter(|modifier| modifier.game.is_none_or(|game| game == info.level.spec.name));
        pairs.extend(suited.map(|modifier| (&info.script, &modifier.script)));
    }
    assert!(pairs.len() > 800);
    pairs.par_iter().for_each(|(level, modifier)| {
        let moves = if PLAYED_ON.iter().any(|start| level.id.starts_with(start)) { 45 } else { 8 };
        let mut game = start(level, modifier);
        play(&mut game, moves, true);
        assert!(!game.log().is_empty(), "{} + {}", level.id, modifier.id);
    });
}

#[test]
fn endless_refills_make_ten_with_numbers_that_add_up() {
    let mut game = with("make_ten/make_ten", "endless");
    play(&mut game, 150, false);
    assert!(game.state().moves == 150 && game.state().board.tiles().count() > 24);
}

#[test]
fn collect_is_won_with_the_last_star_however_the_stars_go() {
    let stars = |game: &Referee| {
        game.state().board.tiles().filter(|(_, tile)| tile.marks().badge.as_deref() == Some("star")).count()
    };
    for (level, presses) in
        [("make_ten/make_ten", false), ("descent/descent", true), ("campaign/05_farmyard", true)]
    {
        let mut game = with(level, "collect");
        for _ in 0..60 {
            assert_eq!(game.state().status() == Status::Won, stars(&game) == 0, "{level}");
            play(&mut game, 1, presses);
        }
        assert_eq!(game.state().status(), Status::Won, "{level}");
    }
}

#[test]
fn collect_leaves_a_levels_coins_alone() {
    let (level, collect) = (
        builtin_level("campaign/43_treasure").unwrap(),
        find_modifier(&Home::in_memory(), "collect").unwrap(),
    );
    let bundle = Arc::new(Bundle::new(level, vec![collect]));
    for seed in 1..=8 {
        let game = Referee::start(bundle.clone(), seed).unwrap();
        let coins =
            game.state().board.tiles().filter(|(_, tile)| tile.marks().badge.as_deref() == Some("coin"));
        assert_eq!(coins.count(), 8);
    }
}

#[test]
fn ice_covers_and_locks_come_again_with_each_board() {
    let level = Script::inline(
        "stages",
        "return { api = 2, rows = 2, cols = 2, tiles = 1, on_clear = function(game) game:deal({ rows = 6, cols = 8 }) end }",
    );
    for id in ["modifiers/ice", "face_down", "keys"] {
        let mut game = start(&level, &find_modifier(&Home::in_memory(), id).unwrap());
        play(&mut game, 2, false);
        let marked =
            game.state().board.tiles().filter(|(_, tile)| tile.is_locked() || tile.marks().cover.is_some());
        assert!(game.state().script_deals == 1 && marked.count() >= 9, "{id}");
    }
}
