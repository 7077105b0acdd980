//! Painting hexagons and layers on a phone, and playing the result.

use super::*;
use crate::model::{Board, Cell, Form};

fn board_of(app: &mut Harness) -> Board {
    draft(app).level().unwrap().start.board.clone()
}

#[test]
fn a_hexagon_is_cut_out_by_a_tap_and_put_back_by_keys() {
    let mut app = editing(Start::Hexagons.document(Language::English));
    app.resize(360, 640).click("editor.no_cell");
    let frame = app.widget("board");
    app.tap_at(frame.center());
    let board = board_of(&mut app);
    assert!(
        board.get(Cell::new(5, 5)).is_none() && board.cells().count() == 60 && app.widget("board") == frame
    );
    app.check_every_size("editor_hexagons").key(KeyCode::Enter);
    let board = board_of(app.click("editor.settings").click("editor.key_grid"));
    assert_eq!((board.cells().count(), board.topology().form()), (61, &Form::Squares));
    assert_eq!(app.click("button.done").type_text("e").screen(), "play");
}

#[test]
fn tiles_are_painted_on_the_layer_that_is_shown_and_the_level_is_played() {
    let mut app = editing(Start::Layers.document(Language::English));
    app.resize(360, 640).type_text("]");
    assert!(app.shows("2 / 2"));
    app.tap_at(app.widget("board").center()).check_every_size("editor_layers");
    let board = board_of(&mut app);
    assert_eq!((board.topology().height_of(Cell::new(9, 4)), board.tiles().count()), (1, 27));

    assert!(app.click("editor.add_layer").shows("3 / 3"));
    app.click_at(app.widget("board").at(0.53, 0.53));
    let board = board_of(&mut app);
    assert_eq!(board.tiles().filter(|&(cell, _)| board.topology().height_of(cell) == 2).count(), 1);
    app.type_text("e").until(|app| app.screen() != "loading");
    assert!(["goal", "play"].contains(&app.screen().as_str()), "{:?}", app.texts());
}
