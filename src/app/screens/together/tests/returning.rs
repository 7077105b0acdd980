//! Coming back to a room, and My games.

use super::playing::stones;
use super::*;
use crate::content::BackupZip;
use crate::library::backup;

#[test]
fn my_games_puts_the_room_that_waits_first_and_leads_back_to_the_same_seat() {
    let mut server = TestServer::start();
    let (mut ann, bo, _) = at_the_board(&server, GOMOKU);
    let mut bo = restarted(bo);
    bo.context().settings.server = Some(server.url().to_string());
    bo.wait(60.0).open(Route::Invite(invite_to("name = 'Pond', layout = '1122'"))).reaches("lobby");
    let mut bo = restarted(bo);
    bo.click("my_games.title").until(|app| app.shows("Their turn") && app.shows("Waiting for players"));

    ann.put_stone(5, 5);
    bo.wait(21.0).comes_to_show("Your turn").check_every_size("my_games");
    assert!(bo.shows("Five Your turn Ann") && ann.shows("Bo (away)"), "looking takes no seat");
    bo.click("room").reaches("play").put_stone(6, 6);
    assert_eq!((stones(&mut bo), bo.shows("Bo (you)")), (2, true));

    server.stop();
    bo.send([Input::Back]).comes_to_show("Its server does not answer");
    bo.click("my_games.remove").check_every_size("my_games_remove").click("my_games.remove");
    assert_eq!(crate::library::rooms::all(&bo.context().home).len(), 1);
}

#[test]
fn a_game_that_ended_while_the_player_was_away_gives_its_replay_on_return() {
    let server = TestServer::start();
    let (mut ann, bo, _) = at_the_board(&server, GOMOKU);
    let mut bo = restarted(bo);
    ann.click("together.menu")
        .click("button.resign")
        .click("button.resign")
        .in_time(|app| app.screen() == "lost");
    bo.click("my_games.title").comes_to_show("see the result").click("room");
    assert_eq!(bo.in_time(|app| app.screen() == "won").replays().len(), 1);
    bo.click("button.exit").until(|app| app.shows("Finished") && !app.shows("see the result"));
    bo.click("button.back").wait(2.0 * 86_400.0).click("my_games.title").check_every_size("my_games_empty");
    assert!(bo.shows("You have no games"));
}

#[test]
fn a_second_window_and_an_imported_export_have_the_same_seat() {
    let server = TestServer::start();
    let (mut ann, mut bo, link) = at_the_board(&server, GOMOKU);
    let home = ann.context().home.clone();
    player_at(home.clone(), "Ann").paste(&link).reaches("play").put_stone(5, 5);
    bo.put_stone(1, 1);
    assert_eq!(stones(ann.comes_to_show("Move 3")), 2);

    let (zip, phone) = (backup::export_into(&home, &home.file("exports")).unwrap().file, Home::in_memory());
    backup::import(&phone, BackupZip::open(&zip).unwrap()).unwrap();
    assert!(player_at(phone, "Ann").paste(&link).reaches("play").put_stone(6, 6).shows("Ann (you)"));
}

#[test]
fn a_guest_who_comes_while_the_server_is_down_is_told_and_gets_in_later() {
    let mut server = TestServer::start();
    let (_, link) = hosted(&server, invite_to(GOMOKU));
    server.stop();
    let mut bo = player("Bo");
    bo.paste(&link).comes_to_show("Trying again").check_every_size("room_connecting");
    server.restart();
    assert!(bo.in_time(|app| app.screen() == "play").shows("Ann (away)"));
}
