use super::*;
use crate::content::Script;
use crate::rules::{Cell, Millis};

fn start(keys: &str) -> Referee {
    let level = Script::inline("test", &format!(r#"return {{ game = "gomoku", {keys} }}"#));
    Referee::start(Arc::new(level.into()), 1).unwrap()
}

fn answer(opponent: &mut Opponent, referee: &Referee) -> Result<Action, Problem> {
    let (wake, woken) = mpsc::channel();
    opponent.start(referee, move || wake.send(()).unwrap());
    assert!(opponent.is_thinking());
    woken.recv().unwrap();
    let answer = opponent.poll().unwrap();
    assert!(!opponent.is_thinking() && opponent.poll().is_none());
    answer
}

#[test]
fn every_variant_is_played_to_its_end_with_legal_moves() {
    for keys in [
        "size = 5",
        r#"size = 7, rule = "renju""#,
        r#"size = 7, rule = "caro", opening = "swap2""#,
        r#"size = 6, win_length = 4, opening = "swap2""#,
        "layout = '..#.....\\n........\\n...##...\\n........\\n.....#..\\n........'",
        "size = 7, can_place = function(game, move) return (move.row + move.col) % 3 ~= 0 end",
    ] {
        for strength in &Strength::ALL[..3] {
            let mut referee = start(keys);
            while let Some(action) = choose(&referee, *strength) {
                assert!(referee.legal_actions().contains(&action), "{keys}: {action}");
                referee.apply(Millis(0), action).unwrap();
            }
            assert!(referee.state().is_over(), "{keys}");
        }
    }
}

#[test]
fn the_blocking_choice_is_repeatable() {
    let mut referee = start("size = 15");
    referee.apply(Millis(0), Action::Place(Cell::new(8, 8))).unwrap();
    for strength in &Strength::ALL[..4] {
        assert_eq!(choose(&referee, *strength), choose(&referee, *strength));
    }
}

#[test]
fn in_swap2_it_takes_the_colour_that_is_winning() {
    let mut referee = start(r#"size = 15, opening = "swap2""#);
    for (row, col) in [(8, 8), (1, 1), (8, 9)] {
        referee.apply(Millis(0), Action::Place(Cell::new(row, col))).unwrap();
    }
    assert_eq!(choose(&referee, Strength::Expert), Some(Action::Choose(crate::rules::Choice::Black)));
}

#[test]
fn a_cancelled_thought_gives_way_to_the_next() {
    let (mut referee, mut won) =
        (start("size = 15"), start("layout = 'XXXX.\\n.....\\nOOO..\\n.....\\nO....'"));
    referee.apply(Millis(0), Action::Place(Cell::new(2, 2))).unwrap();
    // With an hour to think, the second answer comes only if the first search is interrupted.
    let mut opponent = Opponent::with_turn_time(Brain::Own(Strength::Master), Duration::from_secs(3600));
    opponent.start(&referee, || ());
    opponent.cancel();
    assert!(opponent.poll().is_none());
    let action = answer(&mut opponent, &won).unwrap();
    won.apply(Millis(0), action).unwrap();
    assert!(won.state().is_over());
}

#[test]
fn a_missing_program_is_a_problem_that_names_it() {
    let mut opponent = Opponent::new(Brain::Program("no/such/pbrain-x".into()));
    let problem = answer(&mut opponent, &start("size = 15")).unwrap_err().one_line();
    assert!(problem.starts_with("no/such/pbrain-x: cannot be started"), "{problem}");
}
