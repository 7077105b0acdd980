//! Hints under scripts.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::content::{Home, Script};
use crate::experts::limits::Limits;
use crate::experts::memory::Memory;
use crate::experts::registry::expert_for;
use crate::experts::{Advice, Chooser, Effort};
use crate::library::catalog;
use crate::model::{Action, Millis, Status};
use crate::referee::Referee;
use crate::referee::fixtures::pair;

const PACE: Millis = Millis(1500);
static NEVER: AtomicBool = AtomicBool::new(false);

fn start(keys: &str, seed: u64) -> Referee {
    Referee::start(Arc::new(Script::inline("test", &format!("return {{ {keys} }}")).into()), seed).unwrap()
}

fn advice(referee: &Referee) -> Advice {
    Chooser::for_hints().choose(referee, Effort::Repeatable).unwrap()
}

/// Every hint must be proved, and asking for it must leave the game as it was.
fn follow_to_a_win(mut referee: Referee) -> Vec<Action> {
    let (mut hints, name) = (Chooser::for_hints(), referee.bundle().level.id.clone());
    while !referee.state().is_over() {
        let before = (referee.hash(), referee.script_deals(), referee.work());
        let advice = hints.choose(&referee, Effort::Repeatable).unwrap();
        assert!(before == (referee.hash(), referee.script_deals(), referee.work()));
        let Advice::Wins(action) = advice else { panic!("{name}, seed {}: {advice:?}", referee.seed()) };
        referee.apply(referee.state().now, action).unwrap();
        referee.advance(referee.state().now + PACE).unwrap();
    }
    assert_eq!(referee.state().status(), Status::Won, "{name}, seed {}", referee.seed());
    referee.standing_moves().collect()
}

#[test]
fn hints_win_levels_that_the_plain_solver_loses() {
    for (level, modifiers) in
        [("43_treasure", &[][..]), ("44_harvest", &[]), ("shisen_6x14", &["rotating_gravity".to_owned()])]
    {
        let bundle = Arc::new(catalog::bundle(&Home::in_memory(), level, modifiers).unwrap());
        for seed in 1..=3 {
            follow_to_a_win(Referee::start(bundle.clone(), seed).unwrap());
        }
    }
}

#[test]
fn hints_keep_to_what_a_script_allows() {
    let keys = "layout = '3 3 2 2 1 1', can_match = function(game, match) return match.kind * 2 + game:count() == 8 end";
    assert_eq!(follow_to_a_win(start(keys, 1)), [pair(1, 5, 1, 6), pair(1, 3, 1, 4), pair(1, 1, 1, 2)]);
}

#[test]
fn hints_defuse_a_bomb_in_time() {
    let keys =
        "layout = '1 1 2 2 3 3 4 4 5 5 6 6', on_start = function(game) game:set_badge(1, 9, 'bomb') end,
        on_second = function(game) if game:count(5) > 0 then game:lose() end end";
    assert_eq!(follow_to_a_win(start(keys, 1))[0], pair(1, 9, 1, 10));
}

#[test]
fn hints_press_a_button_only_where_the_win_needs_it() {
    let with_zap = |layout: &str| {
        let keys = format!(
            "api = 2, layout = '{layout}', shuffles = 0, buttons = {{ {{ id = 'zap', uses = 1, aim = 'tile' }} }},
            on_button = function(game, press)
                for _, tile in ipairs(game:tiles(game:get(press))) do game:remove(tile) end
            end"
        );
        follow_to_a_win(start(&keys, 1)).iter().any(|action| matches!(action, Action::Press(..)))
    };
    assert!(with_zap("1 2 3 3\\n2 1 # #"));
    assert!(!with_zap("1 1 3 3\\n2 2 # #"));
}

#[test]
fn hints_give_the_answer_that_wins_and_go_on_through_new_deals() {
    let keys = "api = 2, rows = 2, cols = 4,
        on_clear = function(game)
            if game:score() < 1000 then
                game:deal({ rows = 4, cols = 6, gravity = 'down' })
                game:ask('Which door?', { 'pit', 'trap', 'stairs' })
            end
        end,
        on_answer = function(game, answer) if answer.index < 3 then game:lose() end end";
    let moves = follow_to_a_win(start(keys, 1));
    assert_eq!((moves.len(), moves[4]), (4 + 1 + 12, Action::Answer(3)));
}

#[test]
fn a_goal_of_the_script_s_own_can_win_a_board_that_cannot_be_cleared() {
    let crossed = |keys: &str| advice(&start(&format!("layout = '1 2 3 3\\n2 1 # #', {keys}"), 1));
    assert_eq!(crossed("on_match = function(game) game:win() end"), Advice::Wins(pair(1, 3, 1, 4)));
    assert_eq!(crossed("on_match = function() end"), Advice::Doomed { undos: None });
}

#[test]
fn a_line_that_the_scripts_do_not_let_win_is_unproved() {
    let referee = start("layout = '1 1 2 2', on_match = function(game) game:lose() end", 1);
    let advice = Chooser::for_hints().choose(&referee, Effort::Quick);
    assert_eq!(advice, Ok(Advice::Unproved(pair(1, 1, 1, 2))));
}

#[test]
fn a_player_who_is_short_of_time_is_shown_a_line_that_wins_in_haste() {
    let referee = start("layout = '1 1 2 2 3 3', time_limit = 2, on_win = function() end", 1);
    assert_eq!(Chooser::for_hints().choose(&referee, Effort::Quick), Ok(Advice::Wins(pair(1, 1, 1, 2))));
}

#[test]
fn a_game_too_long_for_one_trial_is_not_searched_again_at_each_hint() {
    let mut referee = start("on_match = function() for _ = 1, 1e6 do end end", 1);
    let (mut expert, mut memory) = (expert_for(referee.level()).unwrap(), Memory::default());
    let limits = |effort| Limits { effort, pace: PACE, machine: crate::host::Machine::Sparing, stop: &NEVER };
    let first = expert.hint(&referee, &mut memory, limits(Effort::Quick));
    assert!(memory.is_cut_short);
    referee.apply(Millis(0), first.action().unwrap()).unwrap();
    let next = memory.rest(&referee)[0];
    assert_eq!(expert.hint(&referee, &mut memory, limits(Effort::Repeatable)), Advice::Unproved(next));
}
