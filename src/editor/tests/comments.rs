//! No edit removes a comment.

use super::{document, drawing, number};
use crate::content::Home;
use crate::editor::properties::{kinds_in, stars_in, tiles_for};
use crate::editor::{Document, modifiers};
use crate::library::catalog;
use crate::model::Cell;
use crate::rules::Rng;

const COMMENTED: &str = include_str!("../../../tests/data/editor/commented.lua");

/// In these tests a comment runs from the first `--` to the end of its line.
fn comments(source: &str) -> Vec<&str> {
    let mut comments: Vec<_> = source.lines().filter_map(|line| Some(&line[line.find("--")?..])).collect();
    comments.sort();
    comments
}

#[test]
fn each_comment_stays_beside_its_item() {
    let mut level = document(COMMENTED);
    level.draw(&drawing("????/????/.??.")).unwrap();
    level.set(&[("tiles", number(4)), ("stars", stars_in("100 250 400"))]).unwrap();
    level.set(&[("tiles", Some(tiles_for(&[1, 3, 4])))]).unwrap();
    let expected = COMMENTED
        .replace("south shore\n", "south shore\n    \". ? ? .\",\n")
        .replace("2, -- pear", "-- pear")
        .replace("for now)\n", "for now)\n    4,\n")
        .replace("    400,", "    250,\n    400,");
    assert_eq!(level.script().source, expected);
    assert_eq!(comments(&expected).len(), 11);
}

fn edit_at_random(level: &mut Document, rng: &mut Rng, home: &Home) {
    let some_of = |rng: &mut Rng| Vec::from_iter((1..=5).filter(|_| rng.below(2) == 0));
    let mut drawing = level.drawing().clone();
    match rng.below(7) {
        0 => drawing = drawing.resized(2 + rng.below(3) as u8, 2 + rng.below(4) as u8),
        1 => drawing.set(Cell::new(1 + rng.below(2) as u8, 2), ["#", "12", "?"][rng.below(3)]),
        2 => drawing = drawing.shifted(1, 1),
        3 => {
            let kinds = [some_of(rng), vec![6]].concat();
            level.set(&[("tiles", Some(tiles_for(&kinds)))]).unwrap();
            assert_eq!(kinds_in(level.value("tiles")), kinds);
        }
        4 => level.set(&[("stars", stars_in(&format!("{:?}", some_of(rng))))]).unwrap(),
        5 => level.type_only_wording("name", ["", "湖"][rng.below(2)]).unwrap(),
        _ => modifiers::toggle(level, &catalog::find_modifier(home, "untimed").unwrap()).unwrap(),
    }
    level.draw(&drawing).unwrap();
    assert_eq!(*level.drawing(), drawing);
}

#[test]
fn all_comments_outlast_any_edits() {
    let cramped =
        "return { api = 2, name = { en = 'a', -- 甲\n zh = '乙' }, tiles = { -- first\n 1, 2 -- last\n },
        stars -- before\n = { 5 -- five\n , 9 } -- after\n , layout = { -- '??',\n '??', '??' } }";
    let (home, mut rng) = (Home::in_memory(), Rng::for_search(4));
    for source in [COMMENTED, cramped] {
        for _ in 0..25 {
            let mut level = document(source);
            for _ in 0..8 {
                edit_at_random(&mut level, &mut rng, &home);
                assert_eq!(comments(&level.script().source), comments(source), "{}", level.script().source);
            }
        }
    }
}

#[test]
fn a_block_comment_stays_when_its_key_goes() {
    let mut level = document("return { stars = { 1, --[[ two\nlines ]] 2 }, hints = 1 }");
    level.set(&[("stars", None)]).unwrap();
    assert_eq!(level.script().source, "return { --[[ two\nlines ]]\n  hints = 1 }");
}
