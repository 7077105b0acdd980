//! The games of every shape, played by a finger on a phone, and then watched.

use std::sync::Arc;

use super::*;
use crate::app::Route;
use crate::app::input::KeyCode;
use crate::content::Bundle;
use crate::model::Millis;
use crate::play::Launch;
use crate::referee::Referee;
use crate::rules::Rng;
use crate::theme::Sound;

/// Whatever is not over after so many moves is given up.
const MOST_MOVES: usize = 40;

fn tap(app: &mut Harness, widget: &str) {
    app.tap_at(app.widget(widget).center());
}

fn tap_move(app: &mut Harness, action: Action, name: &str) {
    match action.without_choice() {
        Action::Press(id, None) => tap(app, &format!("press.{id}")),
        Action::Place(to) => drop(app.tap_cell(to)),
        Action::Move(from, to) => {
            app.tap_cell(from);
            let is_selected = app.outputs.borrow().sounds.last() == Some(&Sound::Select.into());
            if is_selected && app.screen() == "play" {
                app.tap_cell(to);
            }
        }
        other => panic!("{name} has the move {other}"),
    }
    if let Some(choice) = action.choice().filter(|_| app.screen() == "choice") {
        app.wait(0.5).shoot(&format!("{name}_choice"));
        tap(app, &format!("choose.{choice}"));
    }
}

/// Waits for the board to settle, and takes the device if it is passed.
fn take_turn(app: &mut Harness, name: &str) {
    if app.wait(3.0).screen() == "pass" {
        app.shoot(&format!("{name}_pass"));
        tap(app, "device.take");
        app.wait(1.0);
    }
}

fn play(name: &str, players: u8) {
    let mut bundle = Bundle::from(builtin_level(&format!("games/{name}")).unwrap());
    bundle.set_players(players);
    let bundle = Arc::new(bundle);
    let (mut twin, mut rng) = (Referee::start(bundle.clone(), 3).unwrap(), Rng::for_search(3));
    assert!(!twin.level().rules.is_empty(), "{name} has no rules to read");
    let mut app = Harness::new();
    start(app.resize(360, 640).launch(Launch::new(bundle, 3).unwrap()));
    take_turn(&mut app, name);
    app.shoot(&format!("{name}_start"));

    for count in 1..=MOST_MOVES {
        let mut legal = twin.legal_actions();
        // A button that passes or shuffles would soon end the game.
        if legal.iter().any(|action| !action.cells().is_empty()) {
            legal.retain(|action| !action.cells().is_empty());
        }
        let Some(&action) = legal.get(rng.below(legal.len().max(1))) else { break };
        twin.apply(Millis(0), action).unwrap();
        tap_move(&mut app, action, name);
        assert!(!app.outputs.borrow().sounds.contains(&Sound::Refuse.into()), "{action}: {:?}", app.texts());
        if twin.state().is_over() {
            break;
        }
        take_turn(&mut app, name);
        if count == MOST_MOVES || count == 5 {
            app.check_every_size(name);
        }
    }
    assert_eq!(saved(&mut app).board.codes(), twin.state().board.codes());
    while !saved(&mut app).is_over() {
        app.type_text("p").click(if players == 1 { "button.give_up" } else { "button.resign" });
        take_turn(&mut app, name);
    }
    see_result(&mut app).shoot(&format!("{name}_result"));
    let replay = Replay::read(crate::host::storage::list(&app.context().home.replays()).unwrap().remove(0));
    let replay = replay.unwrap();
    app.open(Route::Watch(Arc::new(replay))).until(|app| app.screen() == "viewer");
    app.key(KeyCode::End).wait(3.0).shoot(&format!("{name}_viewer")).assert_widgets_fit();
}

macro_rules! played {
    ($($name:ident for $players:literal),*) => {
        $(
            #[test]
            fn $name() {
                play(stringify!($name), $players);
            }
        )*
    };
}

played!(
    mahjong for 1, triple_tile for 1, sudoku for 1, chess for 2, xiangqi for 2, go for 2, hex for 2, sea_battle for 2,
    dots_and_boxes for 2, ludo for 4, crazy_eights for 5, chinese_checkers for 6
);
