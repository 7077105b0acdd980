//! See the code, in a room.

use super::*;
use crate::app::harness::Surroundings;
use crate::app::input::KeyCode;

const REFUSAL: &str = "The code could give this game away";

fn in_a_page(app: &mut Harness) -> &mut Harness {
    app.surround_with(Surroundings { is_web_page: true, ..Surroundings::default() })
}

fn code_of(app: &mut Harness) -> String {
    String::from_utf8(app.until(|app| app.pane().is_some()).pane().unwrap().contents).unwrap()
}

#[test]
fn a_guest_sees_the_code_of_a_shipped_game_and_comes_back_to_it() {
    let server = TestServer::start();
    let (_ann, link) = hosted(&server, invite_to_level("games/four_in_a_row"));
    let mut bo = guest("Bo", &link);
    bo.reaches("play").until(|app| app.context().themes.loading().is_none());
    in_a_page(&mut bo).key(KeyCode::Escape).check_every_size("room_menu_with_code").click("code.see");
    assert!(code_of(&mut bo).contains("Four in a row"));
    bo.order(crate::app::code_pane::CodeOrder::Leave).until(|app| app.pane().is_none()).reaches("play");
}

#[test]
fn any_other_code_stays_on_the_server_until_a_game_is_over() {
    let server = TestServer::start();
    let (mut ann, mut bo, _) = at_the_board(&server, GOMOKU);
    assert!(
        in_a_page(&mut bo).key(KeyCode::Escape).click("code.see").comes_to_show(REFUSAL).pane().is_none()
    );
    if bo.screen() != "play" {
        bo.key(KeyCode::Escape);
    }
    win(&mut ann, bo.wait(9.0));
    bo.in_time(|app| app.screen() != "play").check_every_size("room_result_with_code").click("code.see");
    assert_eq!(code_of(&mut bo), format!("return {{ {GOMOKU} }}"));
}

#[test]
fn the_code_of_a_race_is_shown_once_that_is_over() {
    let server = TestServer::start();
    let (mut ann, link) = hosted(&server, invite_to("name = 'Sprint', layout = '11'"));
    let mut bo = player("Bo");
    in_a_page(&mut bo)
        .paste(&link)
        .reaches("play")
        .click("together.menu")
        .click("code.see")
        .comes_to_show(REFUSAL);
    for app in [&mut ann, &mut bo] {
        app.reaches("play").expect_board(1, 2).wait(1.0).click_cells(&[(1, 1), (1, 2)]);
    }
    bo.in_time(|app| app.screen() == "race_result")
        .check_every_size("race_result_with_code")
        .click("code.see");
    assert!(code_of(&mut bo).contains("Sprint"));
}
