use super::{document, drawing};
use crate::editor::{Flaw, Mirror, Stroke, Tool, flaws};
use crate::model::Cell;

#[test]
fn each_tool_paints_its_cells_and_their_images() {
    let (off, board) = (Mirror::default(), drawing("..../..#./.#../#..."));
    for (tool, mirror, to, expected) in [
        (Tool::Pencil, off, (1, 4), "????/..#./.#../#..."),
        (Tool::Pencil, off.next(), (2, 1), "?..?/?.#?/.#../#..."),
        (Tool::Pencil, off.next().next().next(), (1, 1), "?..?/..#./.#../?..?"),
        (Tool::Rectangle, off, (2, 3), "???./???./.#../#..."),
        (Tool::Fill, off, (1, 1), "????/??#?/?#??/#???"),
    ] {
        let mut stroke = Stroke::begin(tool, "?".into(), mirror, Cell::new(1, 1));
        stroke.reach(to.into());
        assert_eq!(stroke.finish(&board), drawing(expected), "{tool:?} {mirror:?}");
    }
}

#[test]
fn a_second_tap_rubs_out() {
    let tap = Stroke::begin(Tool::Pencil, "?".into(), Mirror::default(), Cell::new(1, 1));
    assert_eq!(tap.finish(&drawing("??")), drawing(".?"));
}

#[test]
fn shifting_loses_nothing() {
    assert_eq!(drawing("12./..#").shifted(1, -1), drawing(".#./2.1"));
    assert_eq!(drawing("12./..#").resized(3, 2), drawing("12/../.."));
}

#[test]
fn tiles_with_no_partner_are_marked() {
    let marked = |keys: &str, rows| flaws(&document(&format!("return {{ {keys} }}")), &drawing(rows));
    assert_eq!(marked("", "?..?/.?.."), [(Cell::new(2, 2), Flaw::Odd)]);
    assert_eq!(marked("", "1121"), [(Cell::new(1, 4), Flaw::Odd), (Cell::new(1, 3), Flaw::Odd)]);
    assert_eq!(marked("", "?#?/#?#/?#."), [(Cell::new(2, 2), Flaw::WalledIn)]);
    assert_eq!(marked("", "?#?/1#?"), []);
    assert_eq!(marked("ring = false", "?#???"), [(Cell::new(1, 1), Flaw::WalledIn)]);
}
