//! Picking tiles, hints, dead ends and scripts' buttons.

use super::*;
use crate::app::board_input::Gesture;
use crate::app::cue::Cue;
use crate::app::input::{Input, KeyCode, MouseButton};
use crate::app::screens::play::selection::Selection;
use crate::scene::Pointers;
use crate::theme::Sound;

const DEAD_END: &str = "layout = '1 2 3 \\n 2 1 3', ring = false";
const ZAP: &str = "api = 2, layout = '112233',
    buttons = { { id = 'zap', name = 'Zap', icon = 'bomb', uses = 2, aim = 'tile' }, { id = 'gift', name = 'Gift', uses = 1 } },
    can_press = function(game, press) return press.col ~= 6 or 'Not that one.' end,
    on_button = function(game, press)
      if press.id == 'gift' then return game:add_score(7) end
      for _, tile in ipairs(game:tiles(game:get(press))) do game:remove(tile) end
    end";

#[test]
fn a_refused_pair_says_why_and_leaves_its_second_tile_selected() {
    let mut app = started("layout = '112233'");
    assert!(app.click_cells(&[(1, 1), (1, 3)]).shows("Those two"));
    assert!(!app.click_cells(&[(1, 4)]).shows("Those two"));
    assert_eq!(saved(&mut app).board.codes(), [[1, 1, 0, 0, 3, 3]]);
}

#[test]
fn a_hint_keeps_the_selection() {
    let mut app = started("layout = '112233'");
    app.click_cells(&[(1, 5)]).type_text("h").until(|app| app.has("button.hint"));
    app.click_cells(&[(1, 6)]);
    assert_eq!(saved(&mut app).board.codes(), [[1, 1, 2, 2, 0, 0]]);
}

#[test]
fn a_frozen_tile_says_that_it_is_frozen() {
    let mut app = started(
        "layout = '112233', on_start = function(game) game:set_lock(1, 1, 'ice 2') game:set_lock(1, 3, 'lock') end",
    );
    assert!(app.click_cells(&[(1, 1)]).shows("frozen"));
    assert!(app.click_cells(&[(1, 3)]).shows("locked"));
}

#[test]
fn a_dead_end_offers_its_ways_out_without_moving_or_covering_the_board() {
    let mut app = started(&format!("{DEAD_END}, shuffles = 1"));
    let board = app.widget("board");
    app.click_cells(&[(1, 3), (2, 3)]).wait(2.0);
    assert!(app.shows("No more matches") && app.has("button.give_up"));
    assert_eq!(app.widget("board"), board);
    app.check_every_size("stuck").key(KeyCode::Enter);
    assert!(!saved(&mut app).stuck);
}

#[test]
fn an_aimed_button_is_used_once_and_undo_gives_its_use_back() {
    let mut app = started(ZAP);
    app.click("press.zap").check_every_size("aiming");
    assert!(app.click_cells(&[(1, 6)]).shows("Not that one."));
    app.click_cells(&[(1, 3), (1, 1)]);
    let state = saved(&mut app);
    assert_eq!((state.board.codes(), state.buttons[0].uses), (vec![vec![1, 1, 0, 0, 3, 3]], Some(1)));
    app.click("button.undo");
    assert_eq!(saved(&mut app).buttons[0].uses, Some(2));
}

#[test]
fn buttons_are_pressed_and_aimed_by_keyboard() {
    let mut app = started(ZAP);
    app.type_text("21").key(KeyCode::Escape).type_text("1").key(KeyCode::Left).key(KeyCode::Enter);
    let state = saved(&mut app);
    assert_eq!((state.board.codes(), state.score), (vec![vec![0, 0, 2, 2, 3, 3]], 7));
    assert!(!app.has("press.gift"));
}

#[test]
fn a_script_can_raise_the_pitch_of_a_match_but_cannot_flood_the_speakers() {
    let mut app = started("api = 2, layout = '1122', on_match = function(game) game:sound('match', 5) end");
    app.click_cells(&[(1, 1)]).outputs.borrow_mut().sounds.clear();
    assert_eq!(app.click_cells(&[(1, 2)]).outputs.borrow().sounds, [Cue::pitched(Sound::Match, 5)]);

    let mut app = started(
        "api = 2, layout = '11', buttons = { { id = 'din' } },
         on_button = function(game) for pitch = 1, 20 do game:sound('explode', pitch) end end",
    );
    app.type_text(&"1".repeat(50));
    assert_eq!(app.outputs.borrow().sounds.iter().filter(|cue| cue.is(Sound::Explode)).count(), 8);
}

#[test]
fn each_of_the_last_ten_seconds_ticks_once() {
    let mut app = started("layout = '1122', time_limit = 15");
    for _ in 0..60 {
        app.wait(0.25);
    }
    assert_eq!(app.outputs.borrow().sounds.iter().filter(|cue| cue.is(Sound::Tick)).count(), 10);
}

#[test]
fn the_second_click_of_a_double_click_places_no_stone() {
    let mut app = Harness::new();
    let spot = crate::scene::Point::new(400.0, 350.0);
    app.send([Input::Move(spot)]).play(builtin_level("gomoku").unwrap(), 1);
    // The first frame was slow, so the click arrives late.
    app.context().host.clock.advance(std::time::Duration::from_secs(2));
    assert!(!app.click_at(spot).has("button.undo"));
    assert!(app.click_at(spot).has("button.undo"));
}

#[test]
fn on_a_zoomed_board_a_drag_pans_and_a_tap_plays() {
    let mut app = started("game = 'gomoku', size = 19");
    let (from, to) = (app.cell(10, 10), app.cell(12, 13));
    app.send([Input::Pinch { center: from, shift: Default::default(), scale: 2.0 }]);
    let button = MouseButton::Left;
    let half_way = from.toward(to, 0.5);
    app.send([
        Input::Press(button, from),
        Input::Move(half_way),
        Input::Move(from),
        Input::Move(to),
        Input::Release(button, to),
    ]);
    assert!(!app.has("button.undo"));
    app.click_at(from);
    let (cell, _) = saved(&mut app).board.tiles().map(|(cell, tile)| (cell, tile.kind)).next().unwrap();
    assert!(cell.row < 10 && cell.col < 10, "{cell}");
}

#[test]
fn a_still_game_asks_for_no_frames() {
    let mut app = started("game = 'gomoku'");
    assert!(app.click_cells(&[(6, 6)]).wait(5.0).wait(0.1).is_still());
    let mut app = started("layout = '1122', time_limit = 5");
    assert!(app.click("button.pause").wait(5.0).is_still());
    app.click("button.resume").wait(1.0).click_cells(&[(1, 1), (1, 2), (1, 3), (1, 4)]);
    assert!(see_result(&mut app).wait(9.0).is_still());
}

#[test]
fn highlighting_a_tile_lights_only_those_that_look_the_same() {
    let lit_with_the_first = |keys: &str| {
        let referee = crate::referee::fixtures::start(&format!("return {{ api = 2, {keys} }}"), 1);
        let view = crate::room::View::of(&referee, &[]);
        let (mut selection, mut pointers) = (Selection::default(), Pointers::default());
        selection.interpret(Gesture::Secondary(Some((1, 1).into())), referee.level().traits.gestures, &view);
        selection.point_out(&view, None, &mut pointers);
        let lit = referee.state().board.tiles().filter(|(_, tile)| pointers.highlights(tile) == Some(true));
        lit.map(|(cell, _)| cell.col).collect::<Vec<_>>()
    };
    assert_eq!(lit_with_the_first("layout = '1212'"), [1, 3]);
    assert_eq!(lit_with_the_first("layout = '1111', faces = { { 'cat', '猫' } }"), [1, 3]);
    assert_eq!(lit_with_the_first("layout = '1919', alike = function(a, b) return a + b == 10 end"), [1, 3]);
}
