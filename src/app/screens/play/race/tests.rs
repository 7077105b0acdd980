use std::sync::Arc;

use crate::app::Route;
use crate::app::harness::Harness;
use crate::app::input::{Input, KeyCode};
use crate::content::Bundle;
use crate::games::link::{Reach, pairs};
use crate::model::{Action, Board};
use crate::play::race::LocalRace;
use crate::replay::{Occupant, Replay, Store};
use crate::room::race::tests::{level, shipped};
use crate::scene::Sprite;
use crate::theme::Art;

const ROWS: u8 = 8;
const COLS: u8 = 9;
const ZAPS: &str = "api = 3, layout = '1122\\n3344', buttons = { { id = 'zap', name = 'Zap', uses = 3 } },
    on_button = function(game) game:attack('zap') end,
    on_attack = function(game) game:swap(1, 1, 1, 4); game:swap(1, 2, 1, 3) end";

/// At the countdown.
fn racing(bundle: Arc<Bundle>, seed: u64, paces: &[u8]) -> Harness {
    let mut app = Harness::new();
    let names = [Occupant::Human].into_iter().chain(paces.iter().copied().map(Occupant::Computer)).collect();
    let race = LocalRace::new(bundle, seed, names, &app.context().host.clock).unwrap();
    app.open(Route::Race(Box::new(race))).until(|app| app.context().themes.loading().is_none()).send([]);
    app
}

fn start(app: &mut Harness) -> &mut Harness {
    app.wait(3.0).wait(0.7)
}

fn saved(app: &mut Harness) -> Vec<Replay> {
    let store = Store::of(&app.context().home);
    store.names().iter().map(|name| store.read(name).unwrap()).collect()
}

/// A pair that can go, going only by what is drawn. A covered tile is in the way.
fn pair_in_sight(app: &Harness) -> Option<[(u8, u8); 2]> {
    let (area, mut codes) = (app.widget("board"), vec![vec![0; COLS.into()]; ROWS.into()]);
    for quad in app.quads().iter().filter(|quad| area.contains(quad.rect.center())) {
        let code = match &quad.sprite {
            Sprite::Art { art: Art::Tile { kind, .. }, .. } => *kind as i8,
            Sprite::Art { art: Art::Mark(name), .. } if &**name == "back" => -1,
            _ => continue,
        };
        let at = quad.rect.center();
        codes[((at.y - area.y) / area.h * f32::from(ROWS)) as usize]
            [((at.x - area.x) / area.w * f32::from(COLS)) as usize] = code;
    }
    let (one, other) = *pairs(&Board::from_codes(&codes)?, Reach { max_turns: 2, ring: true }).first()?;
    Some([one.into(), other.into()])
}

/// Takes a pair at this pace, and uses each item, for so many turns or until the board has gone.
fn play(app: &mut Harness, seconds_a_pair: f64, turns: usize) {
    for _ in 0..turns {
        if !app.wait(seconds_a_pair - 0.7).wait(0.7).has("board") {
            return;
        }
        if let Some(pair) = pair_in_sight(app) {
            app.click_cells(&pair);
        }
        if let Some((item, _)) = app.widgets().into_iter().find(|(name, _)| name.starts_with("press.")) {
            app.click(&item);
        }
    }
}

#[test]
fn the_menu_starts_a_race_with_the_rivals_that_are_chosen() {
    let mut app = Harness::new();
    app.check_every_size("race-menu").click("race.menu").check_every_size("race-setup");
    app.click("race.rivals").click("race.pace").click("button.start");
    app.until(|app| app.context().themes.loading().is_none()).wait(0.5).check_every_size("race-countdown");
    assert!(
        app.screen() == "race_countdown"
            && app.shows("Snail 3")
            && !app.shows("Snail 4")
            && app.shows("3")
            && !app.has("board")
    );
    assert!(app.places_of("1").is_empty(), "nobody leads before the start");
    assert!(start(&mut app).has("board") && !app.has("together.say"));
    app.key(KeyCode::Escape).click("button.exit");
    assert_eq!((app.screen().as_str(), saved(&mut app).len()), ("menu", 0));
}

#[test]
fn a_race_with_items_is_won_through_the_screen_and_watched_again() {
    let mut app = racing(shipped(), 3, &[2; 5]);
    start(app.expect_board(ROWS, COLS));
    play(&mut app, 1.4, 16);
    app.wait(0.4).check_every_size("race-six");
    play(&mut app, 1.4, 100);
    assert!(app.wait(2.0).shows("You win the race!"), "{:?}", app.texts());
    app.check_every_size("race-result");

    let replay = saved(&mut app).remove(0);
    let has = |is_wanted: fn(&Action) -> bool| replay.actions.iter().any(|entry| is_wanted(&entry.action));
    assert!(
        has(|action| matches!(action, Action::Suffer(_)))
            && has(|action| matches!(action, Action::Press(..)))
    );
    assert_eq!(replay.check().unwrap().placings[0].place, 1);

    app.click("button.watch")
        .until(|app| app.has("race.follow 2"))
        .wait(0.1)
        .wait(20.0)
        .wait(0.1)
        .check_every_size("race-viewer");
    assert!(!app.has("viewer.take_over"));
    let time = |app: &Harness| app.texts().into_iter().find(|text| text.starts_with("0:")).unwrap();
    let before = time(&app);
    app.click("race.follow 2").until(|app| app.has("race.follow 2"));
    assert!(time(&app)[..3] == before[..3] && before != "0:00");

    app.key(KeyCode::Escape).click("race.again");
    assert_eq!(app.screen(), "race_countdown");
    app.send([Input::Back])
        .click("menu.replays")
        .until(|app| app.shows("Place 1 of 6") && app.shows("Duck 2"));
}

#[test]
fn two_and_forty_fit_every_size() {
    let mut app = racing(shipped(), 1, &[4]);
    play(start(app.expect_board(ROWS, COLS)), 1.5, 5);
    app.wait(0.5).check_every_size("race-two");

    let options = [("items".into(), "off".into())].into();
    let mut app = racing(Arc::new(Bundle { options, ..(*shipped()).clone() }), 1, &[2; 39]);
    play(start(app.expect_board(ROWS, COLS)), 3.6, 3);
    app.wait(1.0).check_every_size("race-forty");
    assert!((2..=40).all(|number| app.shows(&format!("Duck {number}"))));
    assert!(app.resize(360, 640).shows("You"));
    app.key(KeyCode::Escape).check_every_size("race-paused").click("button.give_up").wait(2.0);
    assert!(app.check_every_size("race-forty-result").shows("Place 40 of 40"));
    let buttons = app.widget("race.again");
    assert!(app.places_of("You").iter().any(|row| row.bottom() < buttons.y), "the own row is in sight");
}

#[test]
fn items_go_by_tap_and_by_key_to_the_rival_that_is_chosen() {
    let mut app = racing(level(ZAPS), 1, &[1, 1]);
    app.wait(3.0).click("race.target 3").click("press.zap").type_text("1").type_text("t1").wait(0.7);
    app.send([Input::FocusLost]);
    let race = saved(&mut app).remove(0).race.unwrap();
    let is_ours = |action| matches!(action, Action::Suffer(attack) if attack.from.number() == 1);
    let hits =
        race.rivals.iter().map(|rival| rival.actions.iter().filter(|entry| is_ours(entry.action)).count());
    assert_eq!(Vec::from_iter(hits), [1, 2]);
}

#[test]
fn an_attack_is_announced_and_the_selection_follows_its_tile() {
    let mut app = racing(level(&ZAPS.replace("uses = 3", "uses = 1")), 1, &[1]);
    start(app.expect_board(2, 4)).click_cells(&[(1, 1)]);
    app.until(|app| app.wait(0.1).shows("Snail 2 sends Zap!")).wait(0.7).wait(0.7);
    assert!(app.click_cells(&[(1, 3)]).shows("3 left"));
}

#[test]
fn a_pause_stops_the_rivals_and_a_race_that_is_left_keeps_one_replay() {
    let mut app = racing(level("layout = '1122\\n3344'"), 1, &[5]);
    app.expect_board(2, 4).wait(3.0).click_cells(&[(1, 1), (1, 2)]).send([Input::FocusLost]).wait(600.0);
    assert!(app.screen() == "race_menu" && !app.has("board"));
    assert!(app.click("button.resume").wait(0.6).has("board"));
    app.click_cells(&[(1, 3), (1, 4)]).send([Input::Back]);
    let replays = saved(&mut app);
    assert_eq!((replays.len(), replays[0].actions.len(), replays[0].is_finished()), (1, 2, false));
    assert!(
        replays[0].check().is_ok()
            && !app.until(|app| !app.context().games.is_searching()).has("menu.continue")
    );
}
