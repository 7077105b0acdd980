//! Buttons, and effects.

use super::*;
use crate::model::{Effect, Event, Status};
use crate::rules::Digest;

const ZAP: &str = "buttons = { { id = 'zap', uses = 1, aim = 'tile' } },
  on_button = function(game, press) for _, tile in ipairs(game:tiles(game:get(press))) do game:remove(tile) end end";

#[test]
fn a_press_spends_a_use_and_no_move_and_undo_gives_it_back() {
    let mut game = start(&api_2(&format!("move_limit = 1, gravity = 'down', {ZAP}")));
    act(&mut game, press("zap", Some((2, 1))));
    assert_eq!(game.state().board.codes(), [[0, 0, -1], [1, 1, 0]], "the rest have fallen");
    assert_eq!((game.state().buttons[0].uses, game.state().moves_left()), (Some(0), Some(1)));
    assert_eq!(stop(&mut game, press("zap", Some((2, 1)))), "That has been used up.");
    act(&mut game, Action::Undo);
    assert_eq!((game.state().buttons[0].uses, game.state().board.tiles().count()), (Some(1), 4));
    act(&mut game, Action::Redo);
    assert_has(&replayed(&game), "Press(\"zap\", Some((2, 1)))");
}

#[test]
fn a_press_must_fit_its_button() {
    let mut game = start(&api_2(&format!(
        "{ZAP}, can_press = function(_, press) if press.row == 1 then return 'Not the top.' end end"
    )));
    for (action, why) in [
        (press("zip", None), "no such button"),
        (press("zap", None), "Choose where"),
        (press("zap", Some((2, 3))), "no tile"),
        (press("zap", Some((1, 1))), "Not the top."),
    ] {
        assert_has(&stop(&mut game, action), why);
    }
    assert_eq!(game.legal_presses(), [press("zap", Some((2, 1))), press("zap", Some((2, 2)))]);
}

#[test]
fn a_player_who_can_still_press_a_button_is_not_deadlocked() {
    let level = "return { api = 2, layout = '1 2\\n2 1', shuffles = 0, undos = 0, buttons = { { id = 'wait', uses = 1 } } }";
    let mut game = start(level);
    assert_eq!((game.state().stuck, game.state().status()), (true, Status::Playing));
    act(&mut game, press("wait", None));
    assert_eq!(game.state().status(), Status::Lost);
}

#[test]
fn a_modifier_adds_a_button_to_a_level_of_api_1() {
    let modifier = "return { api = 2, modifier = 'gift', setup = function(level) level.buttons = { { id = 'gift', uses = 0 } } end,
      on_match = function(game) game:add_uses('gift', 2) end, on_button = function(game) game:add_score(game:uses('gift')) end }";
    let mut game = try_start(bundle(&format!("return {{ {SMALL} }}"), &[modifier])).unwrap();
    act(&mut game, pair(1, 1, 1, 2));
    act(&mut game, press("gift", None));
    assert_eq!(game.state().score, 101);
}

#[test]
fn a_faulty_button_is_named() {
    for (keys, cause) in [
        ("buttons = { { name = 'Zap' } }", "in button 1, it needs an `id`"),
        ("buttons = { { id = 'a b' } }", "one word"),
        ("buttons = { { id = 'a', use = 1 } }", "did you mean `uses`?"),
        ("buttons = { { id = 'a' }, { id = 'a' } }", "two buttons have the id `a`"),
        ("buttons = { id = 'a' }", "a table for each button"),
        (
            "buttons = { { id = 'zap' } }, on_start = function(game) game:uses('zop') end",
            "did you mean `zap`?",
        ),
    ] {
        assert_has(&refusal(&api_2(keys)), "lake.lua:1");
        assert_has(&refusal(&api_2(keys)), cause);
    }
}

#[test]
fn effects_change_no_hash_and_cannot_flood() {
    let flood = "on_match = function(game, match) for _ = 1, 1000 do
      game:burst(match.to); game:float(match.to, 'x'); game:sound('match', 99); game:callout('Wow', 9); game:shake() end
      game:set_meter('Heat', 0.5, 4) end";
    let (mut plain, mut showy) = (start(&api_2("")), start(&api_2(flood)));
    act(&mut plain, pair(1, 1, 1, 2));
    let events = showy.apply(Millis(0), pair(1, 1, 1, 2)).unwrap();
    assert_eq!(events.len(), 1 + 64 + 32 + 8 + 4 + 4);
    assert!(events.contains(&Event::Effect(Effect::Callout { text: "Wow".into(), size: 5 })));
    assert_eq!(Digest::of(plain.state(), 7), Digest::of(showy.state(), 7));
    assert_eq!(showy.state().hud.meters[0].share(Millis(2000)), 0.25);
}

#[test]
fn the_effects_of_a_tick_come_out_of_the_wait() {
    let mut game = start(&api_2("on_second = function(game) game:shake() end"));
    assert_eq!(
        game.advance(Millis(2500)).unwrap(),
        [Event::Effect(Effect::Shake), Event::Effect(Effect::Shake)]
    );
}
