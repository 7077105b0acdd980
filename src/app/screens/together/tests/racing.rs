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
