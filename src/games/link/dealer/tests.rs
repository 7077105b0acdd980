use std::hash::Hasher;

use super::*;
use crate::games::link::testing::*;
use crate::games::link::{has_pair, pairs};

/// Deals into every empty cell, and checks all that a deal promises.
fn dealt(fixed: &Board, kinds: &[u8], reach: Reach, gravity: Gravity, seed: u64) -> Option<Board> {
    let slots: Vec<_> = fixed.cells().filter(|&cell| fixed.is_empty_at(cell)).collect();
    let Dealt { board, plan } = deal(fixed, &slots, kinds, reach, gravity, &mut Rng::for_dealer(seed, 0))?;
    let mut found: Vec<_> = slots.iter().map(|&slot| board.tile(slot).unwrap().kind).collect();
    let mut given = kinds.to_vec();
    found.sort_unstable();
    given.sort_unstable();
    assert_eq!(found, given);
    assert!(fixed.squares().all(|(cell, square)| slots.contains(&cell) || board.get(cell) == Some(square)));
    assert_eq!(left_after(&board, &plan, reach, gravity), 0);
    Some(board)
}

fn shuffled(board: &Board, reach: Reach, gravity: Gravity, seed: u64) -> Option<(Board, usize)> {
    let Shuffled { order, plan } = shuffle(board, reach, gravity, &mut Rng::for_dealer(seed, 1))?;
    let board = board.permuted(&order).unwrap();
    let left = left_after(&board, &plan, reach, gravity);
    Some((board, left))
}

/// If this fails, seeds have changed their meaning: undo the change, or raise `VERSION`.
#[test]
fn deals_and_shuffles_are_pinned() {
    let mut digest = fnv::FnvHasher::default();
    let straight = Reach { max_turns: 0, ring: false };
    let orders = [
        (5, 10, 6, USUAL, Gravity::None),
        (8, 18, 36, USUAL, Gravity::Down),
        (6, 8, 24, straight, Gravity::None),
        (6, 8, 12, Reach { max_turns: 3, ring: false }, Gravity::InHorizontal),
    ];
    for (rows, cols, kinds, reach, gravity) in orders {
        let kinds = stock(usize::from(rows * cols / 2), kinds);
        let board = dealt(&Board::empty(rows, cols), &kinds, reach, gravity, 7).unwrap();
        for board in [shuffled(&board, reach, gravity, 7).unwrap().0, board] {
            board.tiles().for_each(|(_, tile)| digest.write_u8(tile.kind));
        }
    }
    assert_eq!((VERSION, digest.finish()), (1, 5_992_979_054_083_848_249));
}

#[test]
fn deals_clear_under_any_rules() {
    let (mut rng, fixed) = (Rng::for_search(1), Board::drawn("......\n.#..#.\n..7...\n.....7\n8...8."));
    for seed in 0..60 {
        let (reach, gravity) = any_rules(&mut rng);
        let kinds = [stock(10, 1 + rng.below(6)), vec![7, 7, 8, 8]].concat();
        assert!(dealt(&fixed, &kinds, reach, gravity, seed).is_some(), "{reach:?} {gravity:?}");
    }
}

#[test]
fn the_builder_copes_with_any_rules() {
    let (mut rng, fixed) = (Rng::for_search(2), Board::drawn("......\n.#..#.\n..7...\n......\n8...9."));
    let slots: Vec<_> = fixed.cells().filter(|&cell| fixed.is_empty_at(cell)).collect();
    for _ in 0..100 {
        let (reach, gravity) = any_rules(&mut rng);
        let order = Order { fixed: &fixed, slots: &slots, reach, gravity, openers: Vec::new(), pairs: None };
        let built = builder::build(&order, &[stock(11, 6), vec![7, 8, 9]].concat(), &mut rng).unwrap();
        assert_eq!(left_after(&built.board, &built.plan, reach, gravity), 0);
    }
}

#[test]
fn the_largest_board_is_dealt_with_straight_links_alone() {
    let straight = Reach { max_turns: 0, ring: false };
    assert!(dealt(&Board::empty(48, 48), &stock(48 * 24, 99), straight, Gravity::Left, 1).is_some());
}

#[test]
fn an_impossible_layout_is_refused() {
    let walled_off = Board::drawn(". # . . .");
    assert_eq!(dealt(&walled_off, &stock(2, 1), Reach { max_turns: 4, ring: false }, Gravity::None, 1), None);
    assert!(shuffled(&Board::drawn("1 # 1"), Reach { ring: false, ..USUAL }, Gravity::None, 1).is_none());
    assert!(shuffled(&Board::drawn("1 2 3"), USUAL, Gravity::None, 1).is_none());
}

#[test]
fn a_shuffle_breaks_a_deadlock() {
    let board = Board::drawn("1 2\n2 1");
    assert!(!has_pair(&board, USUAL));
    assert!((0..20).all(|seed| shuffled(&board, USUAL, Gravity::None, seed).unwrap().1 == 0));
}

#[test]
fn a_shuffle_leaves_only_the_tiles_that_have_no_partner() {
    let board = Board::drawn("1 2 3 1\n2 1 4 2\n5 5 2 .");
    assert!((0..20).all(|seed| shuffled(&board, USUAL, Gravity::Down, seed).unwrap().1 == 3));
}

#[test]
fn a_shuffle_frees_the_one_unlocked_pair() {
    let mut rng = Rng::for_search(3);
    for (seed, max_turns) in (0..8).zip([2, 0].into_iter().cycle()) {
        let (mut board, reach) = (strewn(6, 8, &stock(24, 12), 0, &mut rng), Reach { max_turns, ring: true });
        let free: Vec<_> =
            board.tiles().filter(|(_, tile)| tile.kind == 5).map(|(cell, _)| cell).take(2).collect();
        for cell in board.cells().filter(|cell| !free.contains(cell)) {
            board.tile_mut(cell).unwrap().marks_mut().lock = Some(crate::model::Mark::Named("ice".into()));
        }
        let (board, left) = shuffled(&board, reach, Gravity::None, seed).unwrap();
        assert_eq!((pairs(&board, reach).len(), left), (1, 0));
    }
}
