use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::content::Script;
use crate::experts::{Advice, Certainty, Chooser, Effort, MistakeKind, Pause, Review};
use crate::model::{Action, Cell, Millis, Status};
use crate::referee::Referee;
use crate::replay::{Meta, Origin, Replay, Timeline};
use crate::rules::Gravity;

const NO_SEARCH: Effort = Effort::Timed(Duration::ZERO);
/// Taking the ones of the top row leaves the bottom row crossed for good.
const TRAP: &str = "layout = '1 1 # 3 3\\n2 1 2 1 #', ring = false";

fn advice(referee: &Referee) -> Advice {
    Chooser::for_hints().choose(referee, Effort::Repeatable).unwrap()
}

fn start(keys: &str, seed: u64) -> Referee {
    Referee::start(Arc::new(Script::inline("test", &format!("return {{ {keys} }}")).into()), seed).unwrap()
}

fn play(referee: &mut Referee, action: Action) {
    referee.apply(Millis(0), action).unwrap();
}

fn pair(one: (u8, u8), other: (u8, u8)) -> Action {
    Action::Match(Cell::from(one), Cell::from(other))
}

fn follow_to_a_win(referee: &mut Referee, adviser: &mut Chooser) {
    while !referee.state().is_over() {
        let Advice::Wins(action) = adviser.choose(referee, NO_SEARCH).unwrap() else {
            panic!("the hint must win")
        };
        play(referee, action);
    }
    assert_eq!(referee.state().status(), Status::Won);
}

#[test]
fn hints_clear_any_deal_or_shuffle_with_no_search() {
    for (seed, (name, _)) in (0..).zip(Gravity::NAMED) {
        let keys = format!("rows = 6, cols = 10, tiles = 20, gravity = '{name}'");
        follow_to_a_win(&mut start(&keys, seed), &mut Chooser::for_hints());
        let mut referee = start(&keys, seed);
        let first = referee.legal_actions()[0];
        for action in [first, Action::Shuffle, Action::Undo, Action::Shuffle, Action::Shuffle, Action::Undo] {
            play(&mut referee, action);
        }
        follow_to_a_win(&mut referee, &mut Chooser::for_hints());
    }
}

#[test]
fn after_the_players_own_moves_a_hint_wins_or_undos_lead_back_to_one() {
    let mut doomed = 0;
    for seed in 0..40 {
        let gravity = if seed % 2 == 0 { "none" } else { "down" };
        let mut referee =
            start(&format!("rows = 4, cols = 8, tiles = 8, ring = false, gravity = '{gravity}'"), seed);
        let mut adviser = Chooser::for_hints();
        for _ in 0..6 {
            referee.legal_actions().pop().into_iter().for_each(|action| play(&mut referee, action));
        }
        match adviser.choose(&referee, Effort::Repeatable).unwrap() {
            Advice::Doomed { undos } => {
                doomed += 1;
                for _ in 0..undos.unwrap() {
                    assert!(matches!(advice(&referee), Advice::Doomed { .. }));
                    play(&mut referee, Action::Undo);
                }
            }
            Advice::Stuck => continue,
            _ => {}
        }
        follow_to_a_win(&mut referee, &mut adviser);
    }
    assert!(doomed > 0);
}

#[test]
fn a_board_that_never_could_be_cleared_offers_no_undo() {
    assert_eq!(advice(&start("layout = '1 2 3 3\\n2 1 # #'", 0)), Advice::Doomed { undos: None });
    assert_eq!(advice(&start("layout = '1 2\\n2 1'", 0)), Advice::Stuck);
}

#[test]
fn a_board_that_cannot_be_cleared_is_still_played_for_its_target() {
    let for_target =
        |target| advice(&start(&format!("layout = '1 2 3 3\\n2 1 # #', target_score = {target}"), 0));
    assert_eq!(for_target(100), Advice::Unproved(pair((1, 3), (1, 4))));
    assert_eq!(for_target(200), Advice::Doomed { undos: None });
    assert!(matches!(advice(&start("move_limit = 5, target_score = 500", 0)), Advice::Unproved(_)));
}

#[test]
fn with_no_time_to_search_a_hint_is_a_legal_guess() {
    let referee = start("layout = '1 1 2 2'", 0);
    assert_eq!(
        Chooser::for_hints().choose(&referee, NO_SEARCH).unwrap(),
        Advice::Unknown(pair((1, 1), (1, 2)))
    );
}

#[test]
fn hints_on_a_huge_board_need_no_search() {
    let mut referee = start("rows = 36, cols = 40, tiles = 99, gravity = 'out_vertical'", 1);
    // Every hint checks all that is left of the line, so the first already vouches for the last.
    for _ in 0..5 {
        let Advice::Wins(action) = Chooser::for_hints().choose(&referee, NO_SEARCH).unwrap() else {
            panic!("the hint must win")
        };
        play(&mut referee, action);
    }
}

fn reviewed(keys: &str, actions: &[(u32, Action)]) -> Review {
    let mut referee = start(keys, 1);
    for &(at, action) in actions {
        referee.apply(Millis(at), action).unwrap();
    }
    let replay = Replay::of(&referee, &Meta::now(Origin::Solution));
    crate::experts::review(&replay, &Timeline::of(&replay).unwrap(), &AtomicBool::new(false))
}

#[test]
fn the_fatal_match_is_counted_among_those_that_stand() {
    let (harmless, fatal) = (pair((1, 4), (1, 5)), pair((1, 1), (1, 2)));
    let review = reviewed(TRAP, &[(100, fatal), (900, Action::Undo), (1000, harmless), (5000, fatal)]);
    let lost = review.losing_move.unwrap();
    assert_eq!((lost.number, lost.frame, lost.kind), (2, 4, MistakeKind::Fatal));
    assert_eq!((lost.played, lost.better), (fatal, pair((1, 2), (2, 2))));
    assert_eq!((review.mistakes, review.certainty), (vec![lost], Certainty::Decided));
    let pauses =
        [(4, 4000), (2, 800), (1, 100)].map(|(frame, length)| Pause { frame, length: Millis(length) });
    assert_eq!(review.pauses, pauses);
}

#[test]
fn a_mistake_that_was_undone_is_not_fatal_but_one_that_took_a_shuffle_is() {
    let fatal = (0, pair((1, 1), (1, 2)));
    let sound = Review { certainty: Certainty::Decided, ..Review::default() };
    assert_eq!(reviewed(TRAP, &[fatal, (0, Action::Undo)]), sound);
    assert_eq!(reviewed(TRAP, &[fatal, (0, Action::Shuffle)]).losing_move.map(|fatal| fatal.number), Some(1));
}
