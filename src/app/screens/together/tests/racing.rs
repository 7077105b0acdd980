use super::*;

#[test]
fn two_windows_race_through_a_reload_and_go_again() {
    let server = TestServer::start();
    let (mut ann, link) = hosted(&server, invite_to("name = 'Sprint', layout = '1122'"));
    let mut bo = player("Bo");
    bo.paste(&link).reaches("race_countdown");
    ann.reaches("play").expect_board(1, 4).resize(360, 640).wait(1.0);
    bo.reaches("play").expect_board(1, 4).wait(1.0);

    // No frame has passed in which the server could have answered.
    assert!(ann.click_cells(&[(1, 1), (1, 2)]).quad_texts().contains(&"1 left".to_owned()));
    bo.comes_to_show("1 left");
    let mut ann = restarted(ann);
    ann.expect_board(1, 4).paste(&link).reaches("play").wait(1.0).click_cells(&[(1, 3), (1, 4)]);
    bo.comes_to_show("Ann has finished!");
    ann.in_time(|app| app.screen() == "race_field");
    bo.click_cells(&[(1, 1), (1, 2), (1, 3), (1, 4)]).in_time(|app| app.shows("Place 2 of 2"));
    ann.in_time(|app| app.shows("You win the race!") && app.has("button.watch"));
    for (app, own) in [(&mut ann, 1), (&mut bo, 2)] {
        let replay = app.replays().remove(0);
        assert_eq!((replay.check().unwrap().placings.len(), replay.race.unwrap().own.number()), (2, own));
    }

    ann.click("race.again").comes_to_show("Waiting for the others (1 of 2)");
    bo.comes_to_show("1 of 2").click("race.again").reaches("race_countdown");
    ann.reaches("play");
}

#[test]
fn the_lobby_of_a_race_seats_computers_by_pace_and_only_in_a_level_of_pairs() {
    let server = TestServer::start();
    let (ann, _) = hosted(&server, invite_to_level("games/2048"));
    assert!(ann.shows("Free seat") && !ann.has("versus.computer 2") && !ann.has("lobby.strength"));

    let (mut ann, link) = hosted(&server, invite_to_level("race/race"));
    let step_up = |app: &mut Harness, row: &str| _ = app.click_at(app.widget(row).at(0.95, 0.5));
    ann.context().settings.rivals.pace = 2;
    step_up(&mut ann, "lobby.players");
    ann.comes_to_show("Waiting for 2 more");
    step_up(&mut ann, "lobby.players");
    ann.comes_to_show("Waiting for 3 more");
    step_up(&mut ann, "lobby.strength");
    assert!(ann.shows("Fox (3/5)"));
    ann.click("versus.computer 2").comes_to_show("Fox 2").wait(9.0).check_every_size("lobby_race");
    let mut bo = guest("Bo", &link);
    assert!(!bo.comes_to_show("Fox 2").shows("Computer"));
}

#[test]
fn racers_say_things_during_a_race_and_after_it_and_a_spectator_only_listens() {
    let server = TestServer::start();
    let (mut ann, link) = hosted(&server, invite_to("name = 'Sprint', layout = '1122'"));
    let mut bo = player("Bo");
    bo.paste(&link).reaches("race_countdown");
    ann.reaches("play").expect_board(1, 4).resize(1024, 700).wait(1.0);
    bo.reaches("play").expect_board(1, 4).resize(360, 640).wait(1.0);
    let mut cy = player("Cy");
    assert!(!cy.paste(&link).reaches("race_field").has("together.say"));

    ann.click("together.say").click("emote.hello");
    cy.comes_to_show("Ann: Hello!");
    bo.comes_to_show("Ann: Hello!").check_every_size("race_room");
    bo.click("together.menu").check_every_size("race_room_menu").click("together.say").click("emote.hello");
    assert!(bo.has("board") && bo.screen() == "play");
    ann.comes_to_show("Bo: Hello!").click_cells(&[(1, 1), (1, 2), (1, 3), (1, 4)]);
    ann.in_time(|app| app.screen() == "race_field").check_every_size("race_room_field");
    assert_eq!(ann.click("together.say").screen(), "emotes");
    assert_eq!(ann.click("button.close").screen(), "race_field");

    bo.click_cells(&[(1, 1), (1, 2), (1, 3), (1, 4)]).in_time(|app| app.screen() == "race_result");
    assert_eq!(bo.check_every_size("race_room_result").click("together.say").screen(), "emotes");
}
