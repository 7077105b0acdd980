use crate::app::harness::Harness;
use crate::app::input::{Input, KeyCode, MouseButton};
use crate::content::write_atomic;
use crate::editor::{Start, drafts, word_list};
use crate::text::Language;

const FIELD: &str = "editor.edit_words";

fn new_lesson() -> Harness {
    let mut app = Harness::new();
    app.until(|app| app.context().catalog().is_some()).open(Start::Words.document(Language::English));
    app
}

fn paste<'a>(app: &'a mut Harness, text: &str) -> &'a mut Harness {
    app.outputs.borrow_mut().clipboard = Some(text.into());
    app.send([Input::Command('v')])
}

fn open_file(app: &mut Harness, name: &str, text: &str) {
    let file = app.context().home.file(name);
    write_atomic(&file, text).unwrap();
    app.context().open_file(&file);
    app.send([]);
}

fn list_of_the_level(app: &mut Harness) -> String {
    word_list::of(&drafts::all(&app.context().home)[0])
}

/// With a header, and far more than 64 KiB.
fn five_columns() -> String {
    let row = |n| format!("词{n}\t詞{n}\tcí{n}\tword {n}\t{n} {}\n", "an example ".repeat(20));
    "Word\tTraditional\tPinyin\tMeaning\tExample\n".to_owned() + &(1..=500).map(row).collect::<String>()
}

#[test]
fn the_first_paste_replaces_the_samples_and_the_next_goes_below() {
    let mut app = new_lesson();
    assert!(paste(&mut app, "一\tone\r\n二\ttwo").shows("Pairs: 2."));
    assert!(paste(&mut app, "三,three\n四,four").shows("Pairs: 4."));
    assert!(app.key(KeyCode::Enter).type_text("五").shows("Line 5: it has only one side."));
    paste(app.type_text("="), "five").check_every_size("editor_words").click("button.done");
    assert_eq!(list_of_the_level(&mut app), "一 = one\n二 = two\n三 = three\n四 = four\n五 = five");
    app.wait(0.2).until(|app| app.shows("5 pairs"));
    assert!(app.check_every_size("editor_lesson").shows("Set by the script"));
}

#[test]
fn five_columns_of_500_words_become_a_lesson_on_a_phone() {
    let mut app = new_lesson();
    app.resize(360, 640).outputs.borrow_mut().clipboard = Some(five_columns());
    assert!(app.click("editor.paste").shows("Pairs: 500. Line 1 is taken as the header."));
    assert!(app.shows("4 (Meaning)") && app.shows("word 1"));
    let stepper = app.check_every_size("editor_words_columns").widget("word_list.first_column");
    app.click_at(stepper.at(0.95, 0.5)).click("button.done");
    let list = list_of_the_level(&mut app);
    assert_eq!((list.lines().count(), list.lines().last()), (500, Some("詞500 = word 500")));
}

#[test]
fn lines_that_give_no_pair_are_marked_reached_and_skipped() {
    let line = |n| if n % 40 == 3 { format!("alone{n}\n") } else { format!("词{n}\tword {n}\n") };
    let mut app = new_lesson();
    paste(app.resize(360, 640), &(1..=100).map(line).collect::<String>());
    assert!(app.check_every_size("editor_words_faults").shows("Skip 3, use 97") && !app.has("button.done"));
    assert!(app.click("line 3").shows("alone3"));
    assert!(app.click("word_list.go_to_fault").shows("alone43") && app.shows("Line 43"));
    app.check_every_size("editor_words_reached").key(KeyCode::Delete).click("word_list.go_to_fault");
    assert!(app.shows("alone83") && app.shows("Skip 2, use 97"));
    app.key(KeyCode::End).type_text("=mended").click("word_list.skip");
    let list = list_of_the_level(&mut app);
    assert!(list.lines().count() == 98 && list.contains("alone83 = mended"));
}

#[test]
fn an_ambiguous_list_gets_a_message_and_makes_no_lesson() {
    let mut app = new_lesson();
    assert!(paste(&mut app, "ice cream\n12:30 midday\n1,000 thousand\n").shows("No one sign separates"));
    assert!(!app.check_every_size("editor_words_unclear").has("button.done"));
    open_file(app.click("editor.clear"), "ambiguous.txt", "ice cream\nhot dog");
    assert!(app.shows("hot dog") && app.shows("No one sign separates"));
}

#[test]
fn a_finger_scrolls_the_box() {
    let mut app = new_lesson();
    paste(app.resize(360, 640), &five_columns()).click("word list view");
    assert!(app.shows("cí2 ") && !app.shows("cí22 "));
    let (from, to) = (app.widget(FIELD).at(0.5, 0.9), app.widget(FIELD).at(0.5, 0.1));
    app.send([Input::Touch(from), Input::Move(to), Input::Release(MouseButton::Left, to)]);
    assert!(app.shows("cí22 ") && !app.shows("cí2 "));
}

#[test]
fn a_paste_into_the_middle_of_a_list_is_never_cut() {
    let mut app = new_lesson();
    paste(&mut app, "a = b\nc = d").key(KeyCode::Home);
    let long: String = (0..9000).map(|n| format!("词{n} = word {n}\n")).collect();
    assert!(paste(&mut app, &long).shows("Pairs: 9002."));
}

#[test]
fn a_list_that_is_dropped_or_pasted_anywhere_starts_a_lesson_or_joins_the_open_one() {
    let mut app = Harness::new();
    open_file(&mut app, "Week 3.csv", "桥,bridge\n路,\"road, path\"\n");
    assert!(app.screen() == "editor_words" && app.shows("Pairs: 2."));
    open_file(&mut app, "more.txt", "船\tboat\n山\thill\n");
    app.click("button.done");
    assert_eq!(list_of_the_level(&mut app), "桥 = bridge\n路 = road, path\n船 = boat\n山 = hill");
    assert_eq!(drafts::all(&app.context().home)[0].name().english(), "Week 3");

    let mut app = Harness::new();
    assert!(paste(&mut app, "船\tboat\n山\thill\n").shows("Pairs: 2."));
}

#[test]
fn a_list_is_opened_from_the_file_picker() {
    let mut app = new_lesson();
    let file = app.context().home.file("one.txt");
    write_atomic(&file, "船\tboat").unwrap();
    app.click("word_list.open").click("picker.path").send([Input::Command('a')]);
    paste(&mut app, &file.to_string_lossy()).key(KeyCode::Enter).click("button.done");
    assert_eq!(list_of_the_level(&mut app), "船 = boat");
}
