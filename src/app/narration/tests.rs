//! Games as a player meets them who has only the mirror.

use crate::app::harness::Harness;
use crate::app::input::{Input, KeyCode};
use crate::app::ui::Role;
use crate::content::Script;
use crate::library::catalog::builtin_level;
use crate::model::Cell;
use crate::text::Language;

fn started(level: Script) -> Harness {
    let mut app = Harness::new();
    app.listen().play(level, 1).until(|app| app.screen() != "loading");
    if app.screen() == "goal" {
        app.click("button.start");
    }
    if app.screen() == "pass" {
        app.click("device.take");
    }
    app.wait(2.0);
    app
}

fn playing(keys: &str) -> Harness {
    started(Script::inline("level", &format!("return {{ {keys} }}")))
}

fn shipped(id: &str) -> Harness {
    started(builtin_level(id).unwrap())
}

fn cells(app: &Harness) -> Vec<String> {
    let rows = app.mirror().board.iter().flat_map(|board| &board.rows);
    rows.flatten().map(|cell| cell.name.clone()).collect()
}

/// What is said because of these inputs.
fn hear(app: &mut Harness, inputs: impl IntoIterator<Item = Input>) -> Vec<String> {
    app.heard.clear();
    for input in inputs {
        app.send([input]);
    }
    app.heard.clone()
}

fn pick(app: &mut Harness, places: &[(u8, u8)]) -> Vec<String> {
    hear(app, places.iter().map(|&place| Input::ActivateCell(place.into())))
}

fn ask(app: &mut Harness, letter: char) -> Vec<String> {
    hear(app, [Input::Typed(letter)])
}

fn cursor(app: &Harness) -> Option<Cell> {
    app.mirror().focus.cursor.map(|(cell, _)| cell)
}

/// All that the page has been given.
fn everything(app: &Harness) -> String {
    format!("{:?} {:?} {:?}", app.mirror().nodes, app.mirror().board, app.heard)
}

#[track_caller]
fn assert_has(sentences: &[String], wanted: &[&str]) {
    for wanted in wanted {
        assert!(
            sentences.iter().any(|sentence| sentence == wanted),
            "{wanted:?} is not among {sentences:#?}"
        );
    }
}

#[test]
fn a_selected_tile_tells_where_its_likes_are_and_j_goes_there() {
    let mut app = playing("layout = { '1234', '3124', '5566' }");
    assert_eq!(cells(&app)[..2], ["Strawberry, row 1, column 1", "Banana, row 1, column 2"]);
    assert_eq!(
        pick(&mut app, &[(1, 1)]),
        ["Selected Strawberry, row 1, column 1", "Matches: row 2, column 2, shut in"]
    );
    ask(&mut app, 'j');
    assert_eq!(cursor(&app), Some(Cell::new(2, 2)));
    assert_has(
        &hear(&mut app, [Input::Key(KeyCode::Enter)]),
        &["No link with at most 2 turns joins those two."],
    );

    app.key(KeyCode::Escape);
    assert_has(&pick(&mut app, &[(1, 4), (2, 4)]), &["Matched Frog. Pairs left: 5", "Score: 100"]);
    app.send([Input::FocusCell(Cell::new(2, 3))]);
    assert_eq!(
        ask(&mut app, 'o'),
        ["Banana, row 2, column 3; up: Grapes; left: Strawberry, Grapes; right: Empty; down: Panda"]
    );
    assert_eq!(cells(app.language(Language::Chinese))[0], "草莓，第1行第1列");
}

#[test]
fn gomoku_tells_each_move_whose_turn_it_is_and_the_result() {
    let mut app = playing("game = 'gomoku'");
    assert_eq!(ask(&mut app, 'l'), ["Moves: any empty cell"]);
    assert_eq!(pick(&mut app, &[(8, 8)]), ["Black: row 8, column 8", "White to move"]);
    pick(&mut app, &[(1, 1), (8, 9), (1, 2), (8, 10), (1, 3), (8, 11), (1, 4)]);
    assert_eq!(ask(&mut app, 'b')[0], "Row 1: White at 1 to 4");
    app.send([Input::FocusCell(Cell::new(8, 7))]);
    assert!(ask(&mut app, 'o')[0].contains("right: Black × 4;"), "{:?}", app.heard);
    ask(&mut app, 'g');
    assert_eq!(cursor(&app), Some(Cell::new(1, 4)));
    assert_has(&pick(&mut app, &[(8, 7)]), &["Black wins"]);
}

#[test]
fn a_move_is_told_with_what_it_takes_and_what_it_turns_over() {
    let mut chess = shipped("games/chess");
    assert_has(&cells(&chess), &["White knight, row 8, column 2, can move", "Black king, row 1, column 5"]);
    assert_has(&pick(&mut chess, &[(7, 5)]), &["Moves: row 5, column 5; row 6, column 5"]);
    assert_has(&cells(&chess), &["Empty, row 5, column 5, can go here"]);
    pick(&mut chess, &[(5, 5), (2, 4), (4, 4), (5, 5)]);
    let taking = "White: White pawn, row 5, column 5 to row 4, column 4, takes Black pawn";
    assert_eq!(pick(&mut chess, &[(4, 4)]), [taking, "Black to move"]);

    let mut reversi = shipped("games/reversi");
    assert_has(&pick(&mut reversi, &[(3, 4)]), &["Black: row 3, column 4", "Now Black: row 4, column 4"]);
}

#[test]
fn a_covered_tile_has_no_name_until_it_is_selected() {
    let cover = "on_start = function(game) for _, tile in ipairs(game:tiles()) do game:set_cover(tile, 'back') end end";
    let mut app = playing(&format!("api = 2, layout = '1221', {cover}"));
    app.type_text("bloij");
    assert!(!everything(&app).contains("Strawberry") && !everything(&app).contains("Banana"));
    assert_eq!(
        pick(&mut app, &[(1, 1)]),
        ["Selected Strawberry, row 1, column 1", "No other tile looks like it."]
    );
    assert_eq!(cells(&app)[3], "face down, row 1, column 4");
}

#[test]
fn the_next_player_at_one_device_can_read_nothing_of_the_last_hand() {
    let mut app = shipped("games/crazy_eights");
    let hand = |app: &Harness| -> Vec<String> {
        let held = cells(app).into_iter().filter(|name| name.contains(" of ") && name.contains("'s hand"));
        held.map(|name| name.split(',').next().unwrap().to_owned()).collect()
    };
    let mut held = hand(&app);
    assert_eq!(held.len(), 7, "{:#?}", cells(&app));
    while app.screen() != "pass" {
        held = hand(&app);
        app.type_text("blj").key(KeyCode::Enter).wait(3.0).wait(3.0);
    }
    let while_passing = everything(&app);
    app.click("device.take").wait(1.0).type_text("bli");
    let top = cells(&app).into_iter().find(|name| name.contains(" of ") && name.contains(", pile")).unwrap();
    assert!(held.iter().any(|card| top.starts_with(card)), "the pile shows {top}");
    held.retain(|card| !top.starts_with(card));
    assert!(held.len() >= 6 && hand(&app).len() == 7);
    for card in held {
        assert!(!while_passing.contains(&card) && !everything(&app).contains(&card), "{card} is told");
    }
}

#[test]
fn a_paused_board_is_not_there_to_be_studied() {
    let mut app = playing("layout = '1122', time_limit = 100");
    app.key(KeyCode::Escape).type_text("b");
    assert_eq!((app.screen().as_str(), cells(&app).len()), ("pause", 0));
    assert!(!everything(&app).contains("Strawberry"));
}

#[test]
fn dice_questions_messages_and_the_last_seconds_are_announced() {
    let mut ludo = shipped("games/ludo");
    assert_eq!(ask(&mut ludo, 'l'), ["Moves: Roll"]);
    assert!(
        hear(&mut ludo, [Input::Key(KeyCode::Enter)])
            .iter()
            .any(|sentence| sentence.starts_with("Red rolls "))
    );

    let hooks = "on_match = function(game) game:ask('2 + 2?', { '4', '5' }) end, on_answer = function(game) game:message('<b>Right</b>') end";
    let mut app = playing(&format!("api = 2, layout = '112233', time_limit = 100, {hooks}"));
    assert_has(&pick(&mut app, &[(1, 1), (1, 2)]), &["2 + 2?", "1: 4; 2: 5"]);
    app.wait(2.0).wait(1.0);
    assert_has(&ask(&mut app, '1'), &["<b>Right</b>"]);
    app.heard.clear();
    let heard = &app.wait(10.0).wait(10.0).heard;
    assert!(heard.is_empty(), "{heard:?}");
    assert!(app.wait(70.0).heard[0].ends_with(" seconds left"));
}

#[test]
fn a_level_names_its_kinds_and_what_it_leaves_unnamed_is_still_told_apart() {
    let game = "api = 3, game = 'board', layout = '12345', moves = function(game, add) add(game:cells()) end, play = function() end";
    let looks = "faces = { 'K', 'K', 'Q' }, kind_colours = { '#ff0000', '#0000ff', [4] = '#00a000' }, kind_names = { [3] = { en = 'Queen', zh = '后' } }";
    let names: Vec<_> = cells(&playing(&format!("{game}, {looks}")))
        .iter()
        .map(|name| name.split(", row").next().unwrap().to_owned())
        .collect();
    assert_eq!(names, ["K, red", "K, blue", "Queen", "Piece, green", "Whale"]);
}

#[test]
fn every_cell_of_every_shipped_game_is_named_in_chinese() {
    let games =
        "2048 checkers chess chinese_checkers crazy_eights dots_and_boxes four_in_a_row go hex ludo mahjong
                 match_three mines pente reversi sea_battle sokoban sudoku triple_tile xiangqi";
    let ids = games.split_whitespace().map(|game| format!("games/{game}"));
    for id in ids.chain(["flowers/flowers", "moon_rabbit/1_garden"].map(String::from)) {
        let mut app = shipped(&id);
        app.language(Language::Chinese).heard.clear();
        for _ in 0..3 {
            app.type_text("j").key(KeyCode::Enter).wait(0.5);
        }
        for _ in 0..2 {
            if ["choice", "question"].contains(&app.screen().as_str()) {
                app.key(KeyCode::Enter).wait(0.5);
            }
        }
        app.type_text("lob");
        let has_english =
            |words: &&String| words.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_lowercase));
        let said = [cells(&app), app.heard.clone()].concat();
        assert!(said.len() > 3, "{id} on {}: {said:?}", app.screen());
        assert_eq!(said.iter().find(has_english), None, "{id}");
    }
}

#[test]
fn a_still_screen_sends_nothing_and_a_tick_of_the_clock_no_cells() {
    let mut app = playing("layout = '1122', time_limit = 500");
    let (updates, board) = (app.mirror_updates, app.mirror().board.clone().unwrap());
    assert_eq!(app.send([]).send([]).mirror_updates, updates);
    assert_eq!(app.wait(1.0).mirror_updates, updates + 1);
    assert!(std::rc::Rc::ptr_eq(&board, app.mirror().board.as_ref().unwrap()));
}

#[test]
fn a_dialog_hides_what_it_covers_and_its_widgets_have_values() {
    let mut app = Harness::new();
    app.listen().open(crate::app::Route::Settings);
    let nodes = app.mirror().nodes.clone();
    assert_eq!((nodes[0].control.role, nodes[0].control.name.as_str()), (Role::Heading, "Settings"));
    assert!(!everything(&app).contains("Gomoku"));
    let index = nodes.iter().position(|node| node.control.role == Role::Switch).unwrap();
    app.send(nodes[index].key.map(Input::Activate));
    assert_eq!(app.mirror().nodes[index].control.is_on, nodes[index].control.is_on.map(|is_on| !is_on));
    assert_eq!(app.mirror().focus.key, nodes[index].key);
}

#[test]
fn pieces_leave_their_yard_and_go_round_a_track_by_j_and_enter_alone() {
    let mut app = shipped("games/ludo");
    let moves = |app: &Harness| app.heard.iter().filter(|sentence| sentence.contains(" to track ")).count();
    for _ in 0..60 {
        if moves(&app) < 6 {
            app.type_text("j").key(KeyCode::Enter).wait(5.0);
        }
    }
    let has =
        |words: [&str; 2]| app.heard.iter().any(|sentence| words.iter().all(|word| sentence.contains(word)));
    assert!(
        moves(&app) >= 6
            && has(["'s yard ", " to track 1, point "])
            && has([", track 1, point ", " to track "]),
        "{:#?}",
        app.heard
    );
    assert!(!app.heard.iter().any(|sentence| sentence.contains("cannot")), "{:#?}", app.heard);
}
