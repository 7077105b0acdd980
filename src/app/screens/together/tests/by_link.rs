//! Send my move.

use super::playing::stones;
use super::*;
use crate::app::input::KeyCode;
use crate::library::catalog;
use crate::model::Status;

/// Puts a stone down, and returns the link that then shows.
fn answer(app: &mut Harness, row: u8, col: u8) -> String {
    let link = app.click_cells(&[(row, col)]).in_time(|app| app.screen() == "send_move").copy_link();
    app.key(KeyCode::Escape);
    link
}

#[test]
fn a_whole_game_goes_back_and_forth_as_links_and_leaves_one_replay_each() {
    let (mut ann, mut bo) = (player("Ann"), player("Bo"));
    ann.context().settings.site = Some("example.org/play".into());
    ann.open(Route::Invite(invite_to(GOMOKU))).click("by_link.send");
    for col in 1..5 {
        let link = answer(&mut ann, 1, col);
        assert!(link.starts_with("https://example.org/play#lianlian"));
        assert_eq!(stones(ann.click_cells(&[(9, 9)])), 2 * usize::from(col) - 1, "Ann cannot move for Bo");
        ann.send([Input::Back]).paste(&answer(bo.paste(&link), 3, col));
        bo.send([Input::Back]);
    }
    let last = answer(&mut ann, 1, 5);
    assert_eq!((ann.screen(), bo.paste(&last).screen()), ("won".into(), "lost".into()));
    ann.wait(9.0).check_every_size("by_link_won").click("by_link.send").check_every_size("send_move");
    for app in [&mut ann, &mut bo] {
        let [replay] = &app.replays()[..] else { panic!("there is one replay") };
        assert_eq!(replay.check().unwrap().state.status(), Status::Won);
    }
}

#[test]
fn a_game_at_one_screen_is_sent_on_and_only_ones_own_move_can_be_changed() {
    let (mut ann, mut bo) = (Harness::playing(GOMOKU), player("Bo"));
    let link = ann
        .click_cells(&[(5, 5)])
        .key(KeyCode::Escape)
        .click("invite.button")
        .click("by_link.send")
        .copy_link();
    assert_eq!(stones(bo.paste(&link).type_text("u")), 1);
    answer(&mut bo, 1, 1);

    let mut bo = restarted(bo);
    assert_eq!(stones(bo.paste(&link)), 2, "the same link shows the answer that was given");
    assert_eq!(stones(bo.check_every_size("by_link").click("by_link.change").type_text("u")), 1);
    let mut ann = restarted(ann);
    assert_eq!(stones(ann.paste(&answer(&mut bo, 2, 2))), 2);
    assert_eq!(ann.replays().len(), 1);
}

#[test]
fn a_game_with_secrets_or_chance_is_not_sent_as_a_link() {
    let mut ann = player("Ann");
    let games = [
        ("games/reversi", true),
        ("games/ludo", false),
        ("games/crazy_eights", false),
        ("games/sea_battle", false),
        ("classic", false),
    ];
    for (id, is_offered) in games {
        let bundle = Arc::new(catalog::find_level(&ann.context().home, id).unwrap().into());
        assert_eq!(
            ann.open(Route::Invite(Invite { bundle, game: None })).has("by_link.send"),
            is_offered,
            "{id}"
        );
        ann.key(KeyCode::Escape);
    }
}

#[test]
fn a_resignation_is_confirmed_and_sent_and_a_game_with_no_move_leaves_no_file() {
    let (mut ann, mut bo) = (player("Ann"), player("Bo"));
    assert!(ann.open(Route::Invite(invite_to(GOMOKU))).click("by_link.send").replays().is_empty());
    bo.paste(&answer(&mut ann, 5, 5)).click("button.resign").click("together.keep_playing");
    let last = bo
        .click("button.resign")
        .click("button.resign")
        .in_time(|app| app.screen() == "send_move")
        .copy_link();
    assert_eq!(ann.send([Input::Back]).paste(&last).screen(), "won");
}
