//! A game by turns in a room.

use super::*;
use crate::app::input::KeyCode;
use crate::library::catalog;
use crate::model::Status;
use crate::replay::Occupant;
use crate::scene::Sprite;
use crate::theme::{Art, Sound};

/// How many stones lie on the board once all is still.
pub fn stones(app: &mut Harness) -> usize {
    let board = app.send([Input::PointerGone]).wait(1.0).widget("board");
    let is_stone = |sprite: &Sprite| matches!(sprite, Sprite::Art { art: Art::Stone(_), .. });
    app.quads().iter().filter(|quad| is_stone(&quad.sprite) && board.contains(quad.rect.center())).count()
}

#[test]
fn a_game_ends_with_one_replay_each_that_verifies_and_names_the_players() {
    let server = TestServer::start();
    let (mut ann, mut bo, link) = at_the_board(&server, GOMOKU);
    let mut cy = guest("Cy", &link);
    win(&mut ann, &mut bo);
    assert!(ann.wait(9.0).check_every_size("room_won").shows("You win!"));
    assert!(bo.in_time(|app| app.screen() == "lost").shows("Ann wins"));
    assert!(cy.in_time(|app| app.has("button.watch")).shows("Ann wins") && !cy.has("button.rematch"));

    let mut bo = restarted(bo);
    bo.paste(&link).in_time(|app| app.has("button.watch"));
    for app in [&mut ann, &mut bo, &mut cy] {
        let [replay] = &app.replays()[..] else { panic!("there is one replay") };
        assert_eq!(replay.check().unwrap().state.status(), Status::Won);
        assert_eq!(replay.players, ["Ann", "Bo"].map(Occupant::named));
    }
    assert_eq!(bo.click("button.watch").screen(), "viewer");
}

#[test]
fn a_sound_and_the_title_call_the_player_even_under_another_screen() {
    let server = TestServer::start();
    let (mut ann, mut bo, _) = at_the_board(&server, GOMOKU);
    ann.wait(9.0).check_every_size("room_play").key(KeyCode::Escape).check_every_size("room_menu");
    ann.click("invite.button").check_every_size("room_link").key(KeyCode::Escape);
    assert_eq!((bo.title().as_str(), bo.outputs.borrow().alerts), ("Five · Lianlian", 0));
    bo.key(KeyCode::Escape).click("menu.settings");
    ann.put_stone(5, 5);
    bo.until(|app| app.title() == "● Your turn · Five · Lianlian").wait(5.0);
    assert_eq!((bo.screen().as_str(), bo.outputs.borrow().alerts), ("settings", 1));
}

#[test]
fn a_move_shows_before_the_server_has_it_and_is_neither_drawn_nor_heard_twice() {
    let mut server = TestServer::start();
    let (mut ann, mut bo, _) = at_the_board(&server, GOMOKU);
    server.stop();
    ann.comes_to_show("Reconnecting").click_cells(&[(5, 5), (6, 6)]);
    assert_eq!(stones(&mut ann), 1, "a second click does not go on top of the first");
    ann.check_every_size("room_reconnecting");
    server.restart();
    ann.in_time(|app| !app.is_called() && !app.shows("Reconnecting"));
    assert_eq!((stones(&mut ann), stones(bo.in_time(|app| app.is_called()))), (1, 1));
    assert_eq!(ann.outputs.borrow().sounds.iter().filter(|cue| cue.is(Sound::Place)).count(), 1);
}

#[test]
fn a_move_that_the_server_refuses_is_taken_off_the_board_with_the_reason() {
    let server = TestServer::start();
    let (mut ann, mut bo, _) = at_the_board(&server, "game = 'gomoku', size = 9, rule = 'renju'");
    for (ours, theirs) in [((5, 3), 1), ((5, 4), 3), ((3, 5), 7), ((4, 5), 9)] {
        ann.put_stone(ours.0, ours.1);
        bo.put_stone(9, theirs);
    }
    ann.until(|app| app.is_called()).click_cells(&[(5, 5)]).comes_to_show("double-three");
    assert_eq!(stones(&mut ann), 8);
    ann.put_stone(1, 1);
}

#[test]
fn a_take_back_hints_and_a_draw_need_the_other_to_agree() {
    let server = TestServer::start();
    let (mut ann, mut bo, _) = at_the_board(&server, GOMOKU);
    ann.put_stone(5, 5).click("offer.take_back").comes_to_show("Waiting for the others");
    bo.comes_to_show("Ann asks to take a move back")
        .wait(2.0)
        .check_every_size("room_offer")
        .click("offer.accept");
    assert_eq!(stones(ann.until(|app| app.is_called())), 0);
    assert!(!ann.shows("declined"));

    ann.click("offer.hints");
    bo.until(|app| app.shows("hints") && app.has("offer.decline")).click("offer.decline");
    assert!(!ann.comes_to_show("The offer was declined").has("button.hint"));
    bo.until(|app| app.has("offer.hints")).click("offer.hints");
    ann.until(|app| app.has("offer.accept")).click("offer.accept").until(|app| app.has("button.hint"));
    ann.click("button.hint").until(|app| app.outputs.borrow().sounds.iter().any(|cue| cue.is(Sound::Hint)));

    bo.key(KeyCode::Escape).click("offer.draw");
    ann.comes_to_show("Bo offers a draw").click("offer.accept").in_time(|app| app.screen() == "drawn");
    bo.in_time(|app| app.screen() == "drawn");
}

#[test]
fn after_a_resignation_out_of_turn_a_rematch_lets_the_other_begin() {
    let server = TestServer::start();
    let (mut ann, mut bo, _) = at_the_board(&server, GOMOKU);
    bo.key(KeyCode::Escape).click("button.resign").click("together.keep_playing");
    bo.key(KeyCode::Escape)
        .click("button.resign")
        .click("button.resign")
        .in_time(|app| app.screen() == "lost");
    bo.click("button.rematch").until(|app| app.has("offer.withdraw"));
    ann.in_time(|app| app.screen() == "won" && app.shows("Bo wants a rematch"))
        .click("button.rematch")
        .reaches("play");
    bo.reaches("play");
    win(&mut bo, &mut ann);
    assert_eq!(bo.replays().len(), 2);
}

#[test]
fn players_see_emotes_spectators_and_who_is_away_and_a_spectator_cannot_move() {
    let server = TestServer::start();
    let (mut ann, mut bo, link) = at_the_board(&server, GOMOKU);
    let mut cy = guest("Cy", &link);
    assert_eq!(stones(cy.click_cells(&[(5, 5)])), 0);
    assert!(!cy.has("together.say") && !cy.is_called());
    bo.click("together.say").check_every_size("room_emotes").click("emote.hello");
    cy.comes_to_show("Bo: Hello!");
    ann.comes_to_show("Bo: Hello!").comes_to_show("1 watching");
    drop(bo);
    ann.comes_to_show("Bo (away)");
}

#[test]
fn a_piece_of_a_game_in_lua_moves_at_once_and_the_board_faces_each_player() {
    let mut server = TestServer::start();
    let chess = catalog::find_level(&Home::in_memory(), "games/chess").unwrap();
    let (mut ann, link) = hosted(&server, Invite { bundle: Arc::new(chess.into()), game: None });
    let mut bo = guest("Bo", &link);
    ann.reaches("play").expect_board(8, 8).wait(2.0);
    server.stop();
    let has_piece = |app: &Harness, row, col| {
        let is_piece = |sprite: &Sprite| matches!(sprite, Sprite::Picture { .. });
        let width = app.widget("board").w / 8.0;
        app.quads().iter().any(|quad| {
            is_piece(&quad.sprite) && quad.rect.w < 1.5 * width && quad.rect.contains(app.cell(row, col))
        })
    };
    ann.click_cells(&[(7, 5), (5, 5)]).wait(1.0);
    assert!(has_piece(&ann, 5, 5) && !has_piece(&ann, 7, 5));
    server.restart();
    ann.in_time(|app| !app.is_called());
    bo.expect_board(8, 8).in_time(|app| app.is_called()).wait(2.0).check_every_size("room_chess");
    assert!(has_piece(ann.wait(2.0), 5, 5) && !has_piece(&ann, 7, 5));
    assert!(has_piece(&bo, 4, 4) && !has_piece(&bo, 2, 4));
}

#[test]
fn a_script_that_fails_closes_the_room_with_its_cause() {
    let server = TestServer::start();
    let keys = format!("{GOMOKU}, on_place = function() error('out of ink') end");
    let (mut ann, mut bo, _) = at_the_board(&server, &keys);
    ann.click_cells(&[(5, 5)]);
    assert!(bo.reaches("room_closed").shows("out of ink"));
}

#[test]
fn a_screen_reader_hears_each_move_of_a_room_once() {
    let server = TestServer::start();
    let (mut ann, mut bo, _) = at_the_board(&server, GOMOKU);
    ann.listen().heard.clear();
    ann.put_stone(1, 1);
    bo.put_stone(2, 2);
    ann.until(|app| app.is_called()).heard.retain(|sentence| sentence.contains("row "));
    assert_eq!(ann.heard, ["Black: row 1, column 1", "White: row 2, column 2"]);
}
