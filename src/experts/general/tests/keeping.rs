//! What one search leaves for the next, and for its colleagues on other cores.

use std::sync::mpsc;
use std::time::Duration;

use super::*;
use crate::host::Jobs;

/// Too few to find anything out.
const FEW_NODES: u64 = 200;
const MANY_NODES: u64 = 400_000;
/// With and without an evaluation, which takes another search.
const BOTH_SEARCHES: [&str; 2] = ["", "evaluate = function() return 0 end,"];

fn ponder(thinker: &mut Thinker, game: &Referee) {
    let model = &mut lookahead_for(game).unwrap().unwrap();
    thinker.ponder(model, game.state(), &mut Budget::nodes(MANY_NODES), &mut Rng::for_search(1));
}

#[test]
fn what_was_proved_before_two_moves_is_known_after_them() {
    for keys in BOTH_SEARCHES {
        let (mut game, mut thinker) = (nim(21, keys), Thinker::default());
        assert_eq!(think(&mut thinker, &game, MANY_NODES), (place(1, 1), Prospect::Win));
        play(&mut game, &[place(1, 1), place(1, 1)]);
        assert_eq!(think(&mut thinker, &game, FEW_NODES), (place(1, 3), Prospect::Win), "{keys}");
        assert_ne!(think(&mut Thinker::default(), &game, FEW_NODES).1, Prospect::Win);
    }
}

#[test]
fn thinking_on_the_other_players_time_serves_the_next_move() {
    for keys in BOTH_SEARCHES {
        let (mut game, mut thinker) = (nim(20, keys), Thinker::default());
        ponder(&mut thinker, &game);
        play(&mut game, &[place(1, 2)]);
        assert_eq!(think(&mut thinker, &game, FEW_NODES), (place(1, 2), Prospect::Win), "{keys}");
    }
}

#[test]
fn what_a_colleague_has_found_decides_the_move() {
    for keys in BOTH_SEARCHES {
        let (game, mut thinker) = (nim(22, keys), Thinker::default());
        ponder(&mut thinker.colleague(1), &game);
        assert_eq!(think(&mut thinker, &game, FEW_NODES), (place(1, 2), Prospect::Win), "{keys}");
    }
}

#[test]
fn pondering_gives_way_to_the_real_search_which_takes_every_core() {
    let (mut game, (wake, woken)) = (shipped("hex", 1), mpsc::channel());
    let (jobs, an_hour) = (Jobs::new(move || _ = wake.send(())), Duration::from_secs(3600));
    let mut chooser = Chooser::for_match(Brain::Own(Strength::Master), an_hour);
    // Red needs one more stone in the first column.
    for row in 1..=7 {
        play(&mut game, &[place(row, 1), place(row, 5)]);
    }
    play(&mut game, &[place(8, 1)]);
    chooser.ponder(&game, &jobs);
    assert!(!chooser.is_thinking() && chooser.poll().is_none());
    play(&mut game, &[place(1, 9)]);
    chooser.start(&game, &jobs);
    let advice = woken.iter().find_map(|()| chooser.poll());
    assert_eq!(advice, Some(Ok(Advice::Best(place(9, 1)))));
}

#[test]
fn one_players_secrets_do_not_carry_over_into_a_search_for_another() {
    // Each has a secret number, and names one. Whoever names the other's wins.
    let source = "return { api = 3, game = 'board', players = 2, layout = { '1 1', '. .' },
        on_start = function(game)
          for player = 1, 2 do game:set(1, player, game:roll(2)) game:show_to(1, player, player) end
        end,
        moves = function(game, add) add(2, 1) add(2, 2) end,
        play = function(game, move)
          if game:moves() > 1 and move.to.col == game:get(1, game:opponent()) then game:win() end
        end }";
    let (mut game, mut shared) = (start(source, 1), Thinker::default());
    think(&mut shared, &game, 20_000);
    assert!(shared.walks() > 100);
    play(&mut game, &[place(2, 1)]);
    assert_eq!(think(&mut shared, &game, 20_000), think(&mut Thinker::default(), &game, 20_000));
}
