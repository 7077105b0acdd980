//! The shipped level.

use std::collections::BTreeSet;

use super::*;
use crate::model::{Attack, Event, Status};
use crate::referee::Referee;
use crate::rules::Rng;

const ATTACKS: [&str; 4] = ["fog", "mirror", "tiles", "freeze"];

fn start(seed: u64) -> Referee {
    let mut game = Referee::start(shipped(), seed).unwrap();
    game.enter_race();
    game
}

#[track_caller]
fn after(game: &mut Referee, millis: u32, action: Action) -> Vec<Event> {
    game.apply(game.state().now + Millis(millis), action).unwrap()
}

/// From a rival who is far behind.
fn suffer(game: &mut Referee, id: &str) {
    after(game, 0, Action::Suffer(Attack { id: id.parse().unwrap(), amount: 255, from: racer(2) }));
}

fn take_pairs(game: &mut Referee, count: usize, millis: u32) {
    for _ in 0..count {
        let action = game.legal_actions()[0];
        after(game, millis, action);
    }
}

fn count(game: &Referee, test: impl Fn(&crate::model::Tile) -> bool) -> usize {
    game.state().board.tiles().filter(|(_, tile)| test(tile)).count()
}

/// A game in which this item has just been earned, with tiles to spare.
fn holding(id: &str) -> Referee {
    let earn = |seed| {
        let mut game = start(seed);
        take_pairs(&mut game, 4, 500);
        game
    };
    (0..60).map(earn).find(|game| game.legal_presses() == [press(id)]).unwrap()
}

#[test]
fn combos_earn_each_of_seven_items_and_slow_play_none() {
    let (mut quick, mut slow) = (start(1), start(1));
    take_pairs(&mut quick, 27, 500);
    take_pairs(&mut slow, 12, 6000);
    assert!(quick.legal_presses().len() >= 6 && slow.legal_presses().is_empty());
    let ids: BTreeSet<_> = quick.state().buttons.iter().map(|button| button.id.as_str()).collect();
    assert_eq!(ids, ["bomb", "fog", "freeze", "hint", "mirror", "shield", "tiles"].into());
}

#[test]
fn each_attack_is_sent_and_does_what_it_says() {
    for id in ATTACKS {
        let events = after(&mut holding(id), 0, press(id));
        assert!(
            events.iter().any(|event| matches!(event, Event::Attacked(volley) if volley.id.as_str() == id))
        );
    }
    let mut game = start(1);
    let (dealt, tiles) = (game.state().board.codes(), count(&game, |_| true));
    suffer(&mut game, "mirror");
    assert!(
        game.state().board.codes().iter().zip(&dealt).all(|(now, then)| now.iter().eq(then.iter().rev()))
    );
    suffer(&mut game, "tiles");
    assert_eq!(count(&game, |_| true), tiles + 6);
    suffer(&mut game, "fog");
    assert!(count(&game, |tile| tile.is_covered()) > tiles / 4);
    suffer(&mut game, "freeze");
    assert!(game.legal_actions().is_empty() && !game.state().is_over());
    game.advance(Millis(7000)).unwrap();
    assert_eq!(count(&game, |tile| tile.is_covered() || tile.is_locked()), 0);
}

#[test]
fn an_attack_hits_harder_the_further_its_target_is_ahead() {
    let extra_tiles = |lead_in_pairs: i32| {
        let mut game = start(1);
        let tiles = count(&game, |_| true);
        let amount = (tiles as i32 + 2 * lead_in_pairs) as u8;
        after(&mut game, 0, Action::Suffer(Attack { id: "tiles".parse().unwrap(), amount, from: racer(2) }));
        count(&game, |_| true) - tiles
    };
    assert_eq!([-5, 0, 1, 3].map(extra_tiles), [2, 2, 4, 6]);
}

#[test]
fn a_hit_from_a_rival_who_is_ahead_earns_an_item_with_the_next_match() {
    for (tiles_of_sender, items) in [(2, 1), (255, 0)] {
        let mut game = start(1);
        let attack = Attack { id: "mirror".parse().unwrap(), amount: tiles_of_sender, from: racer(2) };
        after(&mut game, 0, Action::Suffer(attack));
        take_pairs(&mut game, 1, 500);
        assert_eq!(game.legal_presses().len(), items);
    }
}

#[test]
fn a_shield_blocks_one_attack_a_bomb_takes_pairs_and_a_hint_shows_one() {
    let mut game = holding("shield");
    after(&mut game, 0, press("shield"));
    for is_frozen in [false, true] {
        suffer(&mut game, "freeze");
        assert_eq!(game.legal_actions().is_empty(), is_frozen);
    }

    let mut game = holding("bomb");
    let tiles = count(&game, |_| true);
    after(&mut game, 0, press("bomb"));
    assert_eq!(count(&game, |_| true), tiles - 4);

    let mut game = holding("hint");
    after(&mut game, 0, press("hint"));
    for _ in 0..3 {
        let starred = game.state().board.tiles().filter(|(_, tile)| tile.marks().badge.is_some());
        let [one, other] = starred.map(|(cell, _)| cell).collect::<Vec<_>>()[..] else { panic!() };
        after(&mut game, 100, Action::Match(one, other));
    }
    assert_eq!(count(&game, |tile| tile.marks().badge.is_some()), 0);
}

#[test]
fn a_board_can_be_cleared_whatever_it_suffers_with_no_shuffle_asked_for() {
    for seed in 0..12 {
        let (mut game, mut rng) = (start(seed), Rng::for_search(seed));
        while !game.state().is_over() {
            let moves = [game.legal_actions(), game.legal_presses()].concat();
            if rng.below(8) == 0 {
                suffer(&mut game, ATTACKS[rng.below(4)]);
            } else if game.legal_actions().is_empty() {
                game.advance(game.state().now + Millis(4000)).unwrap();
                assert!(!game.legal_actions().is_empty(), "seed {seed}");
            } else {
                after(&mut game, 0, moves[rng.below(moves.len())]);
            }
        }
        assert_eq!(game.state().status(), Status::Won, "seed {seed}");
    }
}

#[test]
fn every_size_deals_and_without_items_forty_may_race() {
    for (size, seed) in
        ["small", "medium", "large"].into_iter().flat_map(|size| (0..8).map(move |seed| (size, seed)))
    {
        let options = [("size".into(), size.into()), ("items".into(), "off".into())].into();
        let game = Referee::start(Arc::new(Bundle { options, ..(*shipped()).clone() }), seed).unwrap();
        assert_eq!((game.most_racers(), game.state().buttons.len()), (40, 0));
    }
}
