use super::{document, drawing, number};
use crate::editor::properties::Property;
use crate::editor::{Document, Refused};
use crate::level::Value;
use crate::library::catalog::builtin_level;
use crate::rules::Rng;
use crate::text::Language;

fn with(source: &str, key: &str, value: Option<Value>) -> String {
    let mut level = document(source);
    level.set(&[(key, value)]).unwrap();
    level.script().source.clone()
}

#[test]
fn only_the_edited_value_changes() {
    let source =
        "-- 湖\nlocal level = {\n\thints  =  3 , -- few\n\ton_start = function(game) end;\n}\nreturn level";
    assert_eq!(with(source, "hints", number(5)), source.replace('3', "5"));
    assert_eq!(with(source, "undos", number(1)), source.replace(";\n", ";\n\tundos = 1,\n"));
    assert_eq!(with(source, "hints", None), source.replace("hints  =  3 , ", ""));
}

#[test]
fn keys_come_and_go_in_tables_of_any_shape() {
    for (before, after) in [
        ("return {}", "return {\n  hints = 1,\n}"),
        ("return { rows = 4 }", "return { rows = 4, hints = 1 }"),
        ("return {\n  rows = 4 -- 行\n}", "return {\n  rows = 4, -- 行\n  hints = 1,\n}"),
        ("local t = { 4 } return { rows = t[1] }", "local t = { 4 } return { rows = t[1], hints = 1 }"),
        ("return ({ ['hints'] = 0x2 })", "return ({ ['hints'] = 1 })"),
    ] {
        assert_eq!(with(before, "hints", number(1)), after);
    }
    assert_eq!(with("return {\n  rows = 4,\n  hints = 1,\n}", "hints", None), "return {\n  rows = 4,\n}");
}

#[test]
fn what_the_script_decides_is_read_only() {
    for source in [
        "return { hints = 1 + 1 }",
        "local level = { hints = 1 } level.hints = 2 return level",
        "local function make() return { hints = 2 } end return make()",
        "return { api = 2, setup = function(level) level.hints = 2 end }",
    ] {
        let mut level = document(source);
        assert_eq!(
            (level.is_computed("hints"), level.value("hints").cloned()),
            (true, number(2)),
            "{source}"
        );
        assert_eq!(level.set(&[("hints", number(4))]), Err(Refused));
    }
    let mut ignoring =
        document("local function make(t) return { name = t.name } end return make({ name = 'a' })");
    assert_eq!((ignoring.set(&[("hints", number(4))]), ignoring.can_undo()), (Err(Refused), false));
}

#[test]
fn a_script_too_deep_for_the_parser_is_read_only() {
    let source = format!("return {{ hints = {}1{} }}", "(".repeat(150), ")".repeat(150));
    assert!(document(&source).is_computed("name"));
}

#[test]
fn typed_text_stays_text_and_is_one_step() {
    let (mut level, mut rng) = (document("return { name = { en = 'a', zh = '甲' } }"), Rng::for_search(1));
    let alphabet: Vec<_> = "\"'\\]][=-\n\t\u{1}猫 9".chars().collect();
    for _ in 0..40 {
        let name: String = (0..8).map(|_| alphabet[rng.below(alphabet.len())]).collect();
        level.type_text("name", Language::Chinese, &name).unwrap();
        assert_eq!((level.name().get(Language::Chinese), level.name().english()), (name.as_str(), "a"));
    }
    level.undo();
    assert!(!level.has_unsaved_edits() && !level.can_undo());
}

#[test]
fn a_layout_keeps_its_form() {
    for (before, after) in [
        ("layout = [[\n ?  ?\n\n ?  ?\n]]", "layout = [[\n ?  ?\n\n #  #\n]]"),
        ("layout = { '??', -- top\n '??' }", "layout = { '??', -- top\n '##' }"),
        ("layout = '??\\n??'", "layout = '??\\n##'"),
        ("rows = 2, cols = 2", "layout = [[\n    ? ?\n    # #\n  ]]"),
    ] {
        let mut level = document(&format!("return {{ {before} }}"));
        level.draw(&drawing("??/##")).unwrap();
        assert_eq!(level.script().source, format!("return {{ {after} }}"));
    }
}

#[test]
fn a_size_beside_a_layout_follows_it() {
    let mut puzzle = Document::copy_of(builtin_level("puzzles/01").unwrap()).unwrap();
    for (rows, cols, size) in [(12, 12, number(12)), (12, 13, None)] {
        puzzle.draw(&puzzle.drawing().resized(rows, cols)).unwrap();
        assert_eq!((puzzle.level().is_ok(), puzzle.value("size").cloned()), (true, size));
    }
}

#[test]
fn a_value_written_by_hand_steps_to_its_neighbours() {
    let step = |seconds, step| Property::TimeLimit.stepped(number(seconds).as_ref(), step, &[]);
    assert_eq!([step(235, 1), step(235, -1), step(15, -1)], [number(240), number(210), None]);
}

#[test]
fn a_backdrop_raises_the_first_api_and_leaves_a_later_one_alone() {
    use crate::editor::properties::Property;
    use crate::level::Value;
    let api_set_in = |api: Option<i64>| {
        let changes = Property::Backdrop.changes(Some(Value::String("snow".into())));
        Property::with_needed_api(changes, api.map(Value::Integer).as_ref()).get(1).cloned()
    };
    let newest = Some(("api", Some(Value::Integer(3))));
    assert_eq!([None, Some(1), Some(2), Some(3)].map(api_set_in), [newest.clone(), newest, None, None]);
}
