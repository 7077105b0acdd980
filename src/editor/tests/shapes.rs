//! Hexagons, absent cells and layers.

use super::{document, drawing};
use crate::editor::lattice::Lattice;
use crate::editor::{Document, Mirror, MockUp, Palette, Stroke, Tool};
use crate::model::Cell;

fn game(keys: &str) -> Document {
    document(&format!("return {{ api = 3, game = 'board', moves = print, play = print,\n  {keys}\n}}"))
}

fn tap(document: &mut Document, symbol: &str, cell: (u8, u8)) {
    let stroke = Stroke::begin(Tool::Pencil, symbol.into(), Mirror::default(), cell.into());
    document.draw(&stroke.finish(document.drawing())).unwrap();
}

#[test]
fn hexagons_are_filled_and_mirrored_as_they_lie() {
    let (off, hexagons) = (Mirror::default(), |rows| drawing(rows).on(Lattice::Hexagons));
    for (tool, mirror, before, at, after) in [
        (Tool::Fill, off, "#.#/.#./##.", (1, 2), "#1#/1#./##."),
        (Tool::Pencil, off.next(), "_../.../.._", (1, 2), "_11/.../.._"),
        (Tool::Pencil, off.next().next(), "_../.../.._", (1, 2), "_1./.../1._"),
        (Tool::Pencil, off.next().next().next(), "_../.../.._", (1, 2), "_11/.../11_"),
    ] {
        let stroke = Stroke::begin(tool, "1".into(), mirror, at.into());
        assert_eq!(stroke.finish(&hexagons(before)), hexagons(after), "{tool:?} {mirror:?}");
    }
}

#[test]
fn a_cell_is_cut_out_of_hexagons_and_their_layout_is_written_as_it_looks() {
    let mut level = game("grid = 'hex', rows = 2, cols = 2,");
    tap(&mut level, "_", (1, 1));
    assert!(level.script().source.contains("[[\n    _ .\n     . .\n  ]]"), "{}", level.script().source);
    let mock_up = MockUp::of(&level, &Palette::of(&level), level.drawing());
    assert_eq!(mock_up.board.topology(), level.level().unwrap().start.board.topology());
    assert_eq!((mock_up.board.cells().count(), mock_up.frame.cells().count()), (3, 4));
}

#[test]
fn each_layer_is_painted_in_place_and_keeps_its_comments_and_its_shift() {
    let before = "layers = {\n    { '11', '11' }, -- the floor\n    { layout = '1', shift = { 0.5, 0 } }, -- the roof\n  },";
    let mut level = game(before);
    tap(&mut level, "1", (1, 2));
    level.show_layer(1);
    tap(&mut level, "2", (1, 1));
    let after = before.replace("'11', ", "'1_', ").replace("'1',", "'2',");
    assert!(level.script().source.contains(&after), "{}", level.script().source);
    let mock_up = MockUp::of(&level, &Palette::of(&level), level.drawing());
    assert_eq!(mock_up.board, level.level().unwrap().start.board);
    assert_eq!(mock_up.cell(Cell::new(1, 1)), Cell::new(3, 1));

    level.undo();
    level.undo();
    assert!(level.script().source.contains(before) && level.layer() == 0);
}

#[test]
fn a_new_layer_lies_across_the_one_below_and_the_last_one_stays() {
    let mut level = game("layers = { { '11', '11' } },");
    level.add_layer().unwrap();
    tap(&mut level, "1", (1, 1));
    let board = &level.level().unwrap().start.board;
    let free: Vec<_> = board.cells().filter(|&cell| board.is_free(cell)).collect();
    assert_eq!((free, level.layer()), (vec![Cell::new(3, 1)], 1));

    level.remove_layer().unwrap();
    assert_eq!((level.level().unwrap().start.board.tiles().count(), level.layer()), (4, 0));
    assert!(level.remove_layer().is_err());
}

#[test]
fn a_board_that_a_layout_cannot_stand_for_is_not_painted() {
    for keys in [
        "points = { { 1, 1 }, { 2, 3 } },",
        "grid = 'edges', rows = 2, cols = 2,",
        "zones = { { id = 'deck', size = 3 } },",
        "layers = { ('1'):rep(2) },",
    ] {
        let level = game(keys);
        assert!(level.level().is_ok() && !level.is_paintable(), "{keys}");
    }
}
