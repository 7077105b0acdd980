use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::document;
use crate::content::Pack;
use crate::editor::{Document, PairsRating, Rating, RatingTask, Start, modifiers};
use crate::experts::bot::{Style, play};
use crate::host::Task;
use crate::library::catalog::{PackInfo, builtin_level};
use crate::model::{Millis, Side};
use crate::text::Language;

fn rating(level: &Document) -> Rating {
    RatingTask { level: level.script().clone() }.run(&AtomicBool::new(false))
}

fn of_pairs(level: &Document) -> PairsRating {
    let Rating::Pairs(rating) = rating(level) else { panic!("{:?}", rating(level)) };
    rating
}

#[test]
fn a_large_varied_board_is_harder_and_gets_more_time() {
    let small = of_pairs(&document("return { rows = 4, cols = 4, tiles = 2, time_limit = 80 }"));
    let large = of_pairs(&document("return { rows = 8, cols = 18, tiles = 36 }"));
    assert_eq!((small.pairs, small.seconds_per_pair, small.suggested_stars), (8, Some(10.0), [800; 3]));
    assert!(small.is_won && large.is_won && small.hardness < large.hardness);
    assert!(small.suggested_time / small.pairs < large.suggested_time / large.pairs);
    assert!(!of_pairs(&document("return { layout = '12\\n21', shuffles = 0 }")).is_won);
}

#[test]
fn stars_rise_where_speed_earns_points() {
    let mut level = Document::copy_of(builtin_level("campaign/02_fruit_bowl").unwrap()).unwrap();
    let rating = of_pairs(&level);
    let [slow, steady, quick] = rating.suggested_stars;
    assert!(0 < slow && slow <= steady && steady <= quick && slow < quick);
    level.set(&Rating::Pairs(rating).suggestion()).unwrap();
    assert_eq!(level.level().unwrap().stars, [slow, steady, quick]);
}

#[test]
fn search_tells_who_wins_and_in_how_many_moves() {
    assert_eq!(
        rating(&Document::copy_of(builtin_level("puzzles/01").unwrap()).unwrap()),
        Rating::Wins(Side::Black, 2)
    );
    let mut sokoban = Start::Sokoban.document(Language::English);
    assert_eq!(rating(&sokoban), Rating::Solvable(2));
    sokoban.draw(&super::drawing("#####/#$@o#/#####")).unwrap();
    assert_eq!(rating(&sokoban), Rating::Unsolvable);
}

#[test]
fn a_modifier_that_is_built_in_plays_as_one_that_is_added() {
    let source = "local function same(t) return t end\nreturn same({\n  api = 3,\n  rows = 4, cols = 4, time_limit = 20,\n})\n";
    let shipped: Vec<_> = Pack::builtins().iter().flat_map(|pack| PackInfo::read(pack).modifiers).collect();
    assert!(shipped.len() > 9);
    for modifier in shipped.into_iter().map(|info| info.script) {
        let mut level = document(source);
        let added = crate::content::Bundle::new(level.script().clone(), vec![modifier.clone()]);
        modifiers::toggle(&mut level, &modifier).unwrap();
        let [added, built_in] = [added, level.script().clone().into()]
            .map(|bundle| play(Arc::new(bundle), 3, Style::Random, Millis(1000)).unwrap());
        let outcome = |game: &crate::referee::Referee| {
            (game.state().score, game.state().board.codes(), game.state().now)
        };
        assert_eq!(outcome(&built_in), outcome(&added), "{}", modifier.id);
        modifiers::toggle(&mut level, &modifier).unwrap();
        assert_eq!(level.script().source, source);
    }
}

#[test]
fn a_modifier_that_is_built_into_a_copy_of_a_shipped_level_plays_as_one_that_is_added() {
    use crate::library::catalog::{builtin_level, find_modifier};
    let home = crate::content::Home::in_memory();
    for (id, modifier) in [
        ("campaign/01_first_links", "items"),
        ("campaign/36_lit_fuse", "items"),
        ("campaign/31_first_frost", "keys"),
        ("moon_rabbit/1_garden", "face_down"),
        ("words/animals", "time_bonus"),
        ("free/arcade", "untimed"),
        ("make_ten/make_ten", "endless"),
    ] {
        let mut copy = super::Document::copy_of(builtin_level(id).unwrap()).unwrap();
        let (plain, modifier) = (copy.script().clone(), find_modifier(&home, modifier).unwrap());
        modifiers::toggle(&mut copy, &modifier).unwrap();
        let added = crate::content::Bundle::new(plain.clone(), vec![modifier.clone()]);
        let [added, built_in] = [added, copy.script().clone().into()].map(|bundle| {
            let mut game = crate::referee::Referee::start(Arc::new(bundle), 1).unwrap();
            for _ in 0..13 {
                let Some(&action) = game.legal_actions().first() else { break };
                game.apply(game.state().now, action).unwrap();
            }
            game.hash()
        });
        assert_eq!(built_in, added, "{id}");
        modifiers::toggle(&mut copy, &modifier).unwrap();
        assert_eq!(copy.script().source, plain.source.replace("api = 2", "api = 3"));
    }
}

#[test]
fn a_copy_of_a_sokoban_room_is_ranked_by_moves() {
    let room = crate::library::catalog::builtin_level("games/sokoban_02").unwrap();
    let copy = super::Document::copy_of(room).unwrap();
    let game = crate::referee::Referee::start(Arc::new(copy.script().clone().into()), 1).unwrap();
    assert_eq!(game.level().traits.ranking(), crate::level::Ranking::Moves);
}
