use super::*;
use crate::content::Script;
use crate::rules::link::Gravity;
use crate::rules::{Cell, Millis, Status};

fn start(keys: &str, seed: u64) -> Referee {
    Referee::start(Arc::new(Script::inline("test", &format!("return {{ {keys} }}")).into()), seed).unwrap()
}

fn play(referee: &mut Referee, action: Action) {
    referee.apply(Millis(0), action).unwrap();
}

fn pair(one: (u8, u8), other: (u8, u8)) -> Action {
    Action::Match(Cell::from(one), Cell::from(other))
}

fn follow_to_a_win(referee: &mut Referee, adviser: &mut Adviser, nodes: u64) {
    while !referee.state().is_over() {
        let Advice::Wins(action) = adviser.advise_within(referee, nodes) else { panic!("the hint must win") };
        play(referee, action);
    }
    assert_eq!(referee.state().status(), Status::Won);
}

#[test]
fn hints_clear_any_deal_or_shuffle_with_no_search() {
    for (seed, (name, _)) in (0..).zip(Gravity::NAMED) {
        let keys = format!("rows = 6, cols = 10, tiles = 20, gravity = '{name}'");
        follow_to_a_win(&mut start(&keys, seed), &mut Adviser::new(), 0);
        let mut referee = start(&keys, seed);
        let first = referee.legal_actions()[0];
        for action in [first, Action::Shuffle, Action::Undo, Action::Shuffle, Action::Shuffle, Action::Undo] {
            play(&mut referee, action);
        }
        follow_to_a_win(&mut referee, &mut Adviser::new(), 0);
    }
}

#[test]
fn after_the_players_own_moves_a_hint_wins_or_undos_lead_back_to_one() {
    let mut doomed = 0;
    for seed in 0..40 {
        let gravity = if seed % 2 == 0 { "none" } else { "down" };
        let mut referee =
            start(&format!("rows = 4, cols = 8, tiles = 8, ring = false, gravity = '{gravity}'"), seed);
        let mut adviser = Adviser::new();
        for _ in 0..6 {
            referee.legal_actions().pop().into_iter().for_each(|action| play(&mut referee, action));
        }
        match adviser.advise(&referee) {
            Advice::Doomed { undos } => {
                doomed += 1;
                for _ in 0..undos.unwrap() {
                    assert!(matches!(Adviser::new().advise(&referee), Advice::Doomed { .. }));
                    play(&mut referee, Action::Undo);
                }
            }
            Advice::Stuck => continue,
            _ => {}
        }
        follow_to_a_win(&mut referee, &mut adviser, 0);
    }
    assert!(doomed > 0);
}

#[test]
fn a_board_that_never_could_be_cleared_offers_no_undo() {
    assert_eq!(
        Adviser::new().advise(&start("layout = '1 2 3 3\\n2 1 # #'", 0)),
        Advice::Doomed { undos: None }
    );
    assert_eq!(Adviser::new().advise(&start("layout = '1 2\\n2 1'", 0)), Advice::Stuck);
}

#[test]
fn a_board_that_cannot_be_cleared_is_still_played_for_its_target() {
    let advice = |target| {
        Adviser::new().advise(&start(&format!("layout = '1 2 3 3\\n2 1 # #', target_score = {target}"), 0))
    };
    assert_eq!(advice(100), Advice::Unproved(pair((1, 3), (1, 4))));
    assert_eq!(advice(200), Advice::Doomed { undos: None });
    assert!(matches!(
        Adviser::new().advise(&start("move_limit = 5, target_score = 500", 0)),
        Advice::Unproved(_)
    ));
}

#[test]
fn where_a_script_forbids_matches_hints_are_legal_and_unproved() {
    let referee =
        start("can_match = function(game, match) return match.kind == 3 or match.turns == 2 end", 1);
    let Advice::Unproved(action) = Adviser::new().advise(&referee) else { panic!("nothing is proved") };
    assert_eq!(referee.check(action), Ok(()));
}

#[test]
fn with_no_time_to_search_a_hint_is_a_legal_guess() {
    let referee = start("layout = '1 1 2 2'", 0);
    assert_eq!(Adviser::new().advise_within(&referee, 0), Advice::Unknown(pair((1, 1), (1, 2))));
}

#[test]
fn asking_wakes_the_caller_once_the_answer_is_there() {
    for keys in ["", "layout = '1 1 2 2'"] {
        let (mut adviser, (woken, wake_ups)) = (Adviser::new(), channel());
        adviser.ask(&start(keys, 0), move || woken.send(()).unwrap());
        assert!(adviser.is_busy());
        wake_ups.recv().unwrap();
        assert!(matches!(adviser.poll(), Some(Advice::Wins(_))));
        assert!(!adviser.is_busy());
    }
}

#[test]
fn a_cancelled_question_gets_no_answer() {
    let mut adviser = Adviser::new();
    adviser.ask(&start("", 0), || ());
    adviser.cancel();
    assert_eq!(adviser.poll(), None);
}

#[test]
fn hints_on_a_huge_board_need_no_search() {
    let mut referee = start("rows = 36, cols = 40, tiles = 99, gravity = 'out_vertical'", 1);
    // Every hint checks all that is left of the line, so the first already vouches for the last.
    for _ in 0..5 {
        let Advice::Wins(action) = Adviser::new().advise_within(&referee, 0) else {
            panic!("the hint must win")
        };
        play(&mut referee, action);
    }
}
