mod code;
mod learning;
mod losses;
mod rooms;
mod shapes;
mod verdicts;

use crate::app::Route;
use crate::app::harness::Harness;
use crate::app::input::{Input, KeyCode, MouseButton};
use crate::content::{read_text, write_atomic};
use crate::editor::{Document, OwnPack, Start, drafts, saving};
use crate::library::catalog::builtin_level;
use crate::rules::Rng;
use crate::scene::{Point, Rect};
use crate::text::Language;

fn editing(document: Document) -> Harness {
    let mut app = Harness::new();
    app.until(|app| app.context().catalog().is_some()).open(document);
    app
}

/// On the 8×10 board of a new level.
fn cell(app: &Harness, row: u8, col: u8) -> Point {
    app.widget("board").at((f32::from(col) - 0.5) / 10.0, (f32::from(row) - 0.5) / 8.0)
}

fn tap(app: &mut Harness, cells: &[(u8, u8)]) {
    for &(row, col) in cells {
        app.click_at(cell(app, row, col));
    }
}

fn draft(app: &mut Harness) -> Document {
    drafts::all(&app.context().home).remove(0)
}

fn tiles(app: &mut Harness) -> usize {
    draft(app).drawing().cells().filter(|(_, symbol)| *symbol == "?").count()
}

fn rated(app: &mut Harness, words: &str) {
    app.wait(0.2).until(|app| app.shows(words));
}

fn clipboard(app: &Harness) -> String {
    app.outputs.borrow().clipboard.clone().unwrap()
}

fn paste(app: &mut Harness, text: &str) {
    app.outputs.borrow_mut().clipboard = Some(text.into());
    app.send([Input::Command('v')]);
}

#[test]
fn a_newcomer_paints_a_level_wins_it_and_a_friend_races_its_link() {
    let mut app = Harness::new();
    app.context().settings.site = Some("example.org".into());
    app.click("editor.menu").until(|app| app.context().catalog().is_some());
    app.send([]).check_every_size("editor_home").click("editor.start_link").check_every_size("editor_blank");
    app.drag(cell(&app, 4, 4), cell(&app, 4, 6));
    assert!(app.type_text("e").shows("One tile has no partner") && app.screen() == "editor");
    app.click("editor.erase_marked");
    rated(&mut app, "1 pair");

    app.wait(9.0).type_text("e").until(|app| app.screen() == "play");
    tap(&mut app, &[(4, 5), (4, 6)]);
    app.wait(5.0).wait(5.0).type_text("e").click("button.share").check_every_size("editor_share");
    let with_ghost = clipboard(app.click("share.link"));
    let without = clipboard(app.click("editor.attach_ghost").click("share.link"));
    assert!(with_ghost.starts_with("https://example.org#lianlian2:") && with_ghost.ends_with(".race"));

    for link in [with_ghost, without] {
        let mut friend = Harness::new();
        paste(&mut friend, &link);
        friend.until(|app| app.screen() != "loading");
        if friend.has("button.start") {
            friend.click("button.start");
        }
        tap(&mut friend, &[(4, 5), (4, 6)]);
        assert!(friend.wait(5.0).wait(5.0).has("button.watch"), "{:?}", friend.texts());
    }
}

#[test]
fn the_keyboard_alone_paints_and_a_draft_is_offered_again() {
    let mut app = editing(Start::Link.document(Language::English));
    app.type_text("rx").key(KeyCode::Down).key(KeyCode::Right).key(KeyCode::Enter);
    for key in [KeyCode::Down, KeyCode::Down, KeyCode::Down, KeyCode::Right, KeyCode::Right, KeyCode::Enter] {
        app.key(key);
    }
    assert_eq!(tiles(&mut app), 24);
    rated(&mut app, "12 pairs");
    app.check_every_size("editor_painted").click("editor.use");
    assert!(draft(&mut app).level().unwrap().start.time_limit.is_some());
    app.send([Input::Command('z')]);
    assert!(draft(&mut app).value("time_limit").is_none());

    app.open(Route::Editor).click("editor.draft").key(KeyCode::Escape).check_every_size("editor_unsaved");
    app.click("editor.save").until(|app| app.context().catalog().unwrap().pack("my-levels").is_some());
    assert!(!app.has("editor.draft"));
    app.wait(9.0)
        .click("my-levels")
        .check_every_size("editor_pack")
        .click("button.share")
        .click("editor.copy_code");

    let mut friend = Harness::new();
    paste(&mut friend, &clipboard(&app));
    friend.until(|app| app.has("mods.install")).check_every_size("editor_receive").click("mods.install");
    friend.until(|app| app.shows("8 × 10"));
}

#[test]
fn after_enter_or_a_click_elsewhere_letters_are_shortcuts_again() {
    let mut app = editing(Start::Link.document(Language::English));
    tap(&mut app, &[(1, 1), (1, 2)]);
    app.click("editor.key_description").type_text("Lake").key(KeyCode::Enter).type_text("r");
    app.click("editor.key_description").key(KeyCode::End).type_text("s").click("editor.wall").type_text("p");
    assert_eq!(draft(&mut app).level().unwrap().description.english(), "Lakes");
}

#[test]
fn the_first_finger_of_a_pinch_paints_nothing() {
    let mut app = editing(Start::Link.document(Language::English));
    app.send([Input::Press(MouseButton::Left, cell(&app, 1, 1)), Input::PointerGone]);
    assert!(drafts::all(&app.context().home).is_empty());
}

#[test]
fn a_field_has_a_caret_a_selection_and_the_clipboard() {
    let mut app = editing(Start::Link.document(Language::English));
    let name = |app: &mut Harness| draft(app).name().english().to_owned();
    app.click_at(app.widget("editor.key_name").at(0.9, 0.5)).key(KeyCode::Left).type_text("连连");
    assert_eq!(name(&mut app), "My leve连连l");
    app.key(KeyCode::Backspace).key(KeyCode::Delete).key(KeyCode::Home);
    app.send([Input::ShiftKey(KeyCode::Right), Input::ShiftKey(KeyCode::Right), Input::Command('x')]);
    assert_eq!((name(&mut app), clipboard(&app)), (" leve连".into(), "My".into()));
    app.send([Input::Command('a')]);
    paste(&mut app, "two\r\nlines\n");
    assert_eq!(name(&mut app), "two lines");

    let field = app.wait(1.0).widget("editor.key_name");
    app.drag(field.at(0.9, 0.5), field.at(0.05, 0.5)).type_text("one more");
    app.wait(1.0).click_at(field.at(0.9, 0.5)).click_at(field.at(0.9, 0.5)).type_text("less");
    assert_eq!(name(&mut app), "one less");
}

#[test]
fn saving_over_a_changed_file_asks_first() {
    let mut app = Harness::new();
    let file = app.context().home.file("lake.lua");
    write_atomic(&file, "return { rows = 8, cols = 10 }").unwrap();
    let document = saving::open(&app.context().home, &file).unwrap();
    tap(app.open(document), &[(1, 1), (1, 2)]);
    write_atomic(&file, "return {}").unwrap();
    app.send([Input::Command('s')]).check_every_size("editor_changed");
    assert_eq!(read_text(&file, 999, "").unwrap(), "return {}");
    app.click("editor.overwrite");
    assert!(read_text(&file, 999, "").unwrap().contains(". . ? ?"));
    assert!(OwnPack::all(&app.context().home).is_empty());
}

#[test]
fn every_part_of_the_editor_fits_every_screen() {
    for (id, verdict) in [("puzzles/01", "Black wins in 2"), ("games/sokoban", "Solvable in")] {
        let mut app = editing(Document::copy_of(builtin_level(id).unwrap()).unwrap());
        rated(&mut app, verdict);
        app.check_every_size(&format!("editor_{}", &id[..5]));
    }
    let mut app = Harness::new();
    app.click("menu.campaign").until(|app| app.has("editor.copy campaign/01_first_links"));
    app.check_every_size("editor_map").click("editor.copy campaign/01_first_links");
    for (button, name) in
        [("editor.fixed", "kinds"), ("editor.modifiers", "modifiers"), ("editor.size", "size")]
    {
        app.click(button).check_every_size(&format!("editor_{name}")).click("button.done");
    }
    app.resize(360, 640).click("editor.settings").check_every_size("editor_settings");
}

#[test]
fn the_pencil_on_the_map_covers_no_name() {
    let (mut app, pencil) = (Harness::new(), "editor.copy campaign/01_first_links");
    app.click("menu.campaign").until(|app| app.has(pencil));
    for (width, height) in [(568, 320), (640, 360), (844, 390), (360, 640), (1024, 700)] {
        let names = app.resize(width, height).places_of("First links");
        let is_clear = |name: &Rect| name.inset(2.0).intersection(app.widget(pencil)).is_none();
        assert!(!names.is_empty() && names.iter().all(is_clear), "{width}×{height}");
    }
}

#[test]
fn random_input_breaks_no_editor() {
    let keys =
        [KeyCode::Enter, KeyCode::Tab, KeyCode::Down, KeyCode::Left, KeyCode::Backspace, KeyCode::Escape];
    let mut rng = Rng::for_search(5);
    for start in Start::ALL {
        let mut app = editing(start.document(Language::Chinese));
        for _ in 0..60 {
            let widgets = app.widgets();
            let (_, rect) = widgets[rng.below(widgets.len())];
            let [from, to] =
                [(); 2].map(|()| rect.at(rng.below(100) as f32 / 100.0, rng.below(100) as f32 / 100.0));
            match rng.below(5) {
                0 => app.key(keys[rng.below(keys.len())]),
                1 => app.type_text(["猫", "\"", "2", "f"][rng.below(4)]),
                _ => app.drag(from, to),
            };
            if !app.screen().starts_with("editor") || app.widgets().is_empty() {
                app.open(start.document(Language::Chinese));
            }
        }
        assert!(app.screen().starts_with("editor"));
    }
}
