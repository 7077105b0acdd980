//! The code pane's orders, and the player's own editor on the desktop.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::app::Route;
use crate::app::code_pane::{CodeOrder, CodeView, FileSort};
use crate::app::harness::{Harness, Surroundings};
use crate::app::input::{Input, KeyCode};
use crate::app::route::Shelf;
use crate::content::{Bundle, Home, MIB, Script, read_text, write_atomic};
use crate::editor::coding::{Bookmark, Coding, Typing};
use crate::editor::{OwnPack, drafts};
use crate::host::{Task, storage};
use crate::library::bin;
use crate::library::catalog::{Scan, builtin_level, find_modifier};
use crate::referee::Referee;
use crate::referee::fixtures::mutate;
use crate::replay::{Meta, Origin, Replay};
use crate::rules::Rng;
use crate::text::Language;

const POND: &str = "return {\n  api = 3,\n  name = 'Pond',\n  layout = '112233',\n}\n";
const DOT: &str =
    r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>"#;

fn page_at(home: Home) -> Harness {
    let mut app = Harness::at(home);
    app.surround_with(Surroundings { is_web_page: true, ..Surroundings::default() });
    app.until(|app| app.context().catalog().is_some());
    app
}

/// A page with a copy of this level open, and its game running.
fn coding(level: Script) -> Harness {
    let mut app = page_at(Home::in_memory());
    let copy = Coding::of_script(&app.context().home, &level);
    app.open(copy).expect_board(1, 6).reaches("play");
    app
}

fn pond() -> Harness {
    coding(Script::inline("pond", POND))
}

/// The pane, once the code has been tried out.
fn settled(app: &mut Harness) -> CodeView {
    app.until(|app| app.pane().is_some_and(|pane| !pane.status.is_empty() && !pane.is_checking));
    app.pane().unwrap()
}

fn text(app: &mut Harness) -> String {
    String::from_utf8(app.pane().unwrap().contents).unwrap()
}

/// Replaces a part of the open file, as one step of undo.
fn retype(app: &mut Harness, old: &str, new: &str) -> CodeView {
    let (path, text) = (app.pane().unwrap().open, text(app));
    assert!(text.contains(old), "{text}");
    settled(app.order(CodeOrder::Type { path, text: text.replacen(old, new, 1), joins: false }))
}

fn open(app: &mut Harness, path: &str) {
    app.order(CodeOrder::Open { path: path.into() });
}

fn marked(pane: &CodeView) -> Vec<(&str, Option<u32>)> {
    pane.marks.iter().map(|mark| (mark.path.as_deref().unwrap(), mark.line)).collect()
}

fn saved(app: &mut Harness, path: &str) -> String {
    read_text(app.context().home.mods().join(path), MIB, "file").unwrap()
}

#[test]
fn the_game_follows_the_typing_and_moves_that_a_version_forbade_come_back() {
    let mut app = pond();
    app.click_cells(&[(1, 1), (1, 2), (1, 3), (1, 4)]);
    assert_eq!(retype(&mut app, "Pond", "Lake").status, "Reloaded. Moves kept: 2 of 2.");
    assert_eq!(retype(&mut app, "112233", "112323").status, "Reloaded. Moves kept: 1 of 2.");
    assert_eq!(retype(&mut app, "112323", "112244").status, "Reloaded. Moves kept: 2 of 2.");
    app.click_cells(&[(1, 5), (1, 6)]).wait(5.0).wait(5.0).reaches("won");
}

#[test]
fn an_error_is_marked_on_its_line_and_the_last_good_game_goes_on() {
    let mut app = pond();
    let pane = retype(&mut app, "layout", "layuot");
    assert_eq!(marked(&pane), [("my-level.lua", Some(4))]);
    assert_eq!(pane.marks[0].help.as_deref(), Some("did you mean `layout`?"));
    assert_eq!(
        (pane.status.as_str(), app.screen().as_str()),
        ("The game goes on with the last code that ran.", "play")
    );
    assert_eq!(
        app.order(CodeOrder::Invite).pane().unwrap().refusal.unwrap(),
        "Mend the error in the code first."
    );
    assert_eq!(marked(&settled(app.order(CodeOrder::Undo))), []);
}

#[test]
fn a_failure_during_a_move_is_marked_and_mending_it_lets_the_game_go_on() {
    let mut app = pond();
    retype(&mut app, "}", "  on_match = function(game) game:add_score(nothing.here) end,\n}");
    app.click_cells(&[(1, 1), (1, 2)]).reaches("fault");
    assert_eq!(marked(&settled(&mut app)), [("my-level.lua", Some(5))]);
    assert_eq!(marked(&retype(&mut app, "nothing.here", "1")), []);
    app.reaches("play");
}

#[test]
fn an_endless_loop_is_never_run_between_frames_and_its_text_is_in_the_draft_at_once() {
    let mut app = pond();
    let looping = format!("print('looping')\nwhile true do end\n{POND}");
    let printed = app.printed(|app| {
        app.order(CodeOrder::Type { path: "my-level.lua".into(), text: looping.clone(), joins: false });
        let draft = drafts::all(&app.context().home).remove(0);
        assert!(draft.is_behind() && draft.script().source == looping);
        assert_eq!(marked(&settled(app)), [("my-level.lua", Some(2))]);
    });
    assert!(printed.len() == 1 && printed[0].ends_with(":1] looping"), "{printed:?}");

    let (home, bookmark) = (app.context().home.clone(), app.pane().unwrap().bookmark);
    let mut reloaded = page_at(home.clone());
    reloaded.open(Coding::at(&home, bookmark).unwrap());
    assert_eq!(
        (text(&mut reloaded), settled(&mut reloaded).status),
        (looping, "The game cannot start.".into())
    );
    reloaded.order(CodeOrder::Undo).reaches("play");
    assert_eq!(text(&mut reloaded), POND);
}

#[test]
fn a_loop_that_only_an_earlier_move_leads_into_leaves_the_game_as_it_was() {
    let mut app = pond();
    app.click_cells(&[(1, 1), (1, 2)]);
    let pane = retype(&mut app, "}", "  on_match = function() while true do end end,\n}");
    assert_eq!((marked(&pane), app.screen().as_str()), (vec![("my-level.lua", Some(5))], "play"));
}

/// It prints its second line only if it is left to run for far longer than a page would wait.
const SLOW: &str = "print('begun') for i = 1, 4e5 do local _ = ('%.9f'):format(i) end print('done')";

#[test]
fn a_new_move_that_loops_is_cut_short_and_judged_in_the_background_and_is_made_once_that_is_mended() {
    let mut app = pond();
    retype(&mut app, "}", &format!("  on_match = function() {SLOW} while true do end end,\n}}"));
    let at_once = crate::script::overhear(|| app.click_cells(&[(1, 1), (1, 2)]).screen()).1;
    assert!(at_once.len() == 1 && at_once[0].ends_with("begun"), "{at_once:?}");
    assert!(app.screen() == "play" && app.pane().unwrap().marks.is_empty());

    let pane = settled(app.reaches("fault"));
    assert!(marked(&pane) == [("my-level.lua", Some(5))] && pane.marks[0].message.contains("past the limit"));
    assert_eq!(
        retype(&mut app, &format!("{SLOW} while true do end"), "").status,
        "Reloaded. Moves kept: 1 of 1."
    );
}

#[test]
fn a_move_that_is_only_slow_is_made_all_the_same() {
    let mut app = pond();
    retype(&mut app, "}", "  on_match = function() for i = 1, 2e6 do local _ = {} end end,\n}");
    assert_eq!(settled(app.click_cells(&[(1, 1), (1, 2)]).send([])).status, "Reloaded. Moves kept: 1 of 1.");
    for col in [3, 5] {
        app.click_cells(&[(1, col), (1, col + 1)]);
        assert_eq!(marked(&settled(&mut app)), []);
    }
    app.until(|app| app.wait(1.0).screen() == "won");
}

#[test]
fn a_scan_runs_a_saved_loop_only_in_the_background_and_still_lists_a_slow_level() {
    let (home, patience) = (Home::in_memory(), Some(Duration::ZERO));
    write_atomic(home.mods().join("mine/loop.lua"), format!("\nwhile true do end\n{POND}")).unwrap();
    write_atomic(home.mods().join("mine/slow.lua"), format!("for i = 1, 1.2e7 do local _ = i end {POND}"))
        .unwrap();
    let scan = |verdicts| {
        let mut scan = Scan::new(&home, patience, verdicts);
        while scan.read_next_pack() {}
        scan
    };
    let first = scan(Vec::new());
    assert!(
        first.packs.last().unwrap().problems.iter().filter(|problem| problem.could_not_check()).count() == 2
    );
    assert!(scan(first.slow.run(&AtomicBool::new(false))).slow.is_empty());

    let mut app = page_at(home.clone());
    app.context().rescan();
    let catalog = app.context().awaited_catalog().unwrap();
    let pack = catalog.pack("mine").unwrap();
    assert_eq!(Vec::from_iter(pack.levels().map(|info| info.script.stem())), ["slow"]);
    assert!(pack.problems[0].line == Some(2) && !pack.problems[0].could_not_check(), "{:?}", pack.problems);
}

#[test]
fn typing_that_a_tab_left_behind_joins_its_draft_once() {
    let mut app = pond();
    let home = app.context().home.clone();
    let rescued = |bookmark: &Bookmark, name: &str| {
        let (path, text) = ("my-level.lua".into(), POND.replace("Pond", name));
        Typing { bookmark: bookmark.clone(), path, text }.rescue(&home).unwrap();
        assert_eq!(drafts::all(&home).len(), 1);
        Coding::at(&home, bookmark.clone()).unwrap().document
    };
    let bookmark = app.pane().unwrap().bookmark;
    assert_eq!(rescued(&bookmark, "P").script().source, POND.replace("Pond", "P"));
    retype(&mut app, "Pond", "La");
    rescued(&bookmark, "Lake");
    let mut document = rescued(&bookmark, "Lake");
    assert_eq!(document.script().source, POND.replace("Pond", "Lake"));
    document.undo();
    assert_eq!(document.script().source, POND.replace("Pond", "La"));
}

#[test]
fn check_goes_on_to_the_rest_of_the_pack_with_the_modules_as_they_are_typed() {
    let mut app = pond();
    settled(app.order(CodeOrder::NewModule { name: "rules".into() }));
    let pack = app.order(CodeOrder::Save).context().home.mods().join("my-levels");
    write_atomic(
        pack.join("other.lua"),
        "local rules = require('rules')\nreturn { layout = rules.layout or '11' }",
    )
    .unwrap();
    let findings = settled(app.order(CodeOrder::Save).order(CodeOrder::Check)).findings;
    assert!(
        findings[0] == "Check found no errors." && findings.last().unwrap().ends_with("checked: 1."),
        "{findings:?}"
    );

    retype(&mut app, "{}", "{ layout = '1x' }");
    let pane = settled(app.order(CodeOrder::Check));
    assert_eq!(
        (pane.findings[0].as_str(), marked(&pane)),
        ("Check found errors.", vec![("other.lua", Some(2))])
    );
    assert!(pane.files.iter().any(|file| file.path == "other.lua"));
}

#[test]
fn what_a_game_prints_reaches_the_pane_once() {
    let mut app = pond();
    let printed = app.printed(|app| {
        retype(app, "}", "  on_match = function(_, match) print('kind', match.kind) end,\n}");
        app.click_cells(&[(1, 3), (1, 4)]);
    });
    assert!(printed.len() == 1 && printed[0].ends_with(":5] kind 2"), "{printed:?}");
}

#[test]
fn painting_and_typing_share_one_draft_and_one_undo() {
    let mut app = pond();
    for (name, joins) in [("L", false), ("La", true), ("Lake", true)] {
        app.order(CodeOrder::Type { path: "my-level.lua".into(), text: POND.replace("Pond", name), joins });
    }
    settled(app.order(CodeOrder::Paint));
    app.reaches("editor").check_every_size("editor_with_code").click("editor.erase").click_cells(&[(1, 1)]);
    let painted = text(&mut app);
    assert!(painted.contains("Lake") && painted.contains(".12233"), "{painted}");
    assert_eq!(drafts::all(&app.context().home).len(), 1);
    assert_eq!(text(app.order(CodeOrder::Undo)), POND.replace("Pond", "Lake"));
    assert_eq!(text(app.send([Input::Command('z')])), POND);
    assert!(!app.pane().unwrap().can_undo);
    assert_eq!(text(app.order(CodeOrder::Redo).order(CodeOrder::Redo)), painted);
}

#[test]
fn modules_and_pictures_are_added_used_saved_and_undone() {
    let mut app = pond();
    app.order(CodeOrder::NewModule { name: "My Rules.lua".into() });
    assert_eq!(retype(&mut app, "{}", "{ face = { picture = 'art/red_dot.svg' } }").open, "lib/my_rules.lua");
    open(&mut app, "my-level.lua");
    let pane = retype(&mut app, "}", "  faces = { require('my_rules').face },\n}");
    assert!(pane.marks[0].message.contains("no picture `art/red_dot.svg`"), "{:?}", pane.marks);
    let pane = settled(app.order(CodeOrder::Add { name: "Red dot.SVG".into(), bytes: DOT.into() }));
    assert_eq!((marked(&pane), pane.files[1].sort), (vec![], FileSort::Picture));
    for (name, cause) in [("notes.txt", "Only pictures"), ("broken.png", "broken.png")] {
        let pane = app.order(CodeOrder::Add { name: name.into(), bytes: b"?".into() }).pane().unwrap();
        assert!(pane.refusal.unwrap().contains(cause) && pane.files.len() == 3);
    }
    assert_eq!(
        app.order(CodeOrder::Remove { path: "art/red_dot.svg".into() }).pane().unwrap().files.len(),
        2
    );
    settled(app.order(CodeOrder::Undo));

    assert!(app.order(CodeOrder::Save).pane().unwrap().is_saved);
    assert_eq!(saved(&mut app, "my-levels/art/red_dot.svg"), DOT);
    open(&mut app, "lib/my_rules.lua");
    assert!(!retype(&mut app, "local", "-- Mine.\nlocal").is_saved);
    assert!(drafts::all(&app.context().home)[0].has_unsaved_edits());
    assert!(saved(app.order(CodeOrder::Save), "my-levels/lib/my_rules.lua").starts_with("-- Mine."));
    settled(app.order(CodeOrder::Undo));
    assert!(saved(app.order(CodeOrder::Save), "my-levels/lib/my_rules.lua").starts_with("local"));
}

#[test]
fn an_edit_of_a_module_that_is_redone_after_a_save_is_saved_too() {
    let mut app = pond();
    app.order(CodeOrder::Save);
    write_atomic(app.context().home.mods().join("my-levels/lib/Spare.lua"), "return 1\r\n").unwrap();
    open(&mut app, "lib/spare.lua");
    retype(&mut app, "1", "2");
    settled(app.order(CodeOrder::Undo));
    assert!(!settled(app.order(CodeOrder::Save).order(CodeOrder::Redo)).is_saved);
    let file = app.order(CodeOrder::Save).context().home.mods().join("my-levels/lib/Spare.lua");
    assert_eq!(crate::content::read_bytes(&file, MIB, "file").unwrap(), b"return 2\r\n");
}

#[test]
fn photos_that_are_dropped_on_the_game_become_its_theme_and_the_game_comes_back() {
    let mut app = pond();
    let (folder, mut photo) = (storage::memory_folder(), std::io::Cursor::new(Vec::new()));
    image::RgbImage::new(40, 30).write_to(&mut photo, image::ImageFormat::Png).unwrap();
    write_atomic(folder.join("rex.png"), photo.get_ref()).unwrap();
    app.drop_file(&folder.join("rex.png")).until(|app| text(app).contains("theme = "));
    assert!(app.pane().unwrap().is_covered);
    let screen = app.screen();
    app.key(KeyCode::Escape).until(|app| app.pane().is_some_and(|pane| pane.is_playing && !pane.is_covered));
    app.order(CodeOrder::Photos).reaches(&screen);
}

#[test]
fn copy_to_my_mods_opens_the_copy_with_its_other_files() {
    let mut app = page_at(Home::in_memory());
    app.open(Route::Mods).until(|app| app.has("mods.copy")).click("mods.copy");
    let pane = settled(&mut app);
    let file = pane.bookmark.file.unwrap();
    assert!(storage::is_file(&file) && file.parent().unwrap().to_string_lossy().ends_with("-copy"));

    open(&mut app, "pack.ron");
    assert_eq!(marked(&retype(&mut app, "format", "format format"))[0].0, "pack.ron");
    assert_eq!(app.order(CodeOrder::Save).screen(), "trouble");
    retype(&mut app, "format format", "/* Mine. */ format");
    assert!(app.order(CodeOrder::Save).pane().unwrap().is_saved);
    assert!(read_text(file.with_file_name("pack.ron"), MIB, "file").unwrap().contains("/* Mine. */"));
}

#[test]
fn another_level_of_the_pack_opens_and_the_edits_stay_as_a_draft() {
    let mut app = coding(builtin_level("games/reversi").unwrap());
    let pane = retype(&mut app, "return {", "-- Mine.\nreturn {");
    let hex = pane.files.iter().find(|file| file.name == "hex.lua").unwrap();
    open(&mut app, &hex.path);
    assert_eq!(text(&mut app), builtin_level("games/hex").unwrap().source);
    assert!(drafts::all(&app.context().home)[0].script().source.contains("-- Mine."));
    app.order(CodeOrder::Leave).reaches("menu");
}

#[test]
fn a_module_that_another_tab_has_saved_is_replaced_only_after_a_question_and_goes_to_the_bin() {
    let mut app = pond();
    settled(app.order(CodeOrder::NewModule { name: "rules".into() }));
    app.order(CodeOrder::Save);
    let home = app.context().home.clone();
    write_atomic(home.mods().join("my-levels/lib/rules.lua"), "return 'theirs'").unwrap();
    retype(&mut app, "return M", "return 'ours'");
    assert!(app.order(CodeOrder::Save).reaches("editor_changed").pane().unwrap().is_covered);
    assert_eq!(
        saved(app.click("editor.overwrite"), "my-levels/lib/rules.lua"),
        "local M = {}\n\nreturn 'ours'\n"
    );
    assert_eq!(read_text(bin::entries(&home)[0].item(), MIB, "file").unwrap(), "return 'theirs'");
    app.reaches("play");
}

#[test]
fn check_answers_in_the_players_language_and_marks_what_a_bot_runs_into() {
    let mut app = pond();
    let findings = settled(app.order(CodeOrder::Check)).findings;
    assert!(
        findings[0] == "Check found no errors." && findings[1].starts_with("A bot won 1 of 1"),
        "{findings:?}"
    );
    assert_eq!(retype(&mut app, "}", "  on_win = function() error('late') end,\n}").findings, [""; 0]);
    let pane = settled(app.language(Language::Chinese).order(CodeOrder::Check));
    assert_eq!(
        (pane.findings[0].as_str(), marked(&pane)),
        ("检查发现了错误。", vec![("my-level.lua", Some(5))])
    );
}

#[test]
fn a_card_a_game_and_a_replay_each_lead_to_a_copy_of_their_code() {
    let mut app = page_at(Home::in_memory());
    let level = builtin_level("games/reversi").unwrap();
    app.open(Route::Levels(Shelf::BoardGames)).check_every_size("cards_with_code");
    let (button, _) = app.widgets().into_iter().find(|(name, _)| name.starts_with("code.see ")).unwrap();
    assert_eq!(text(app.click(&button)), builtin_level(&button["code.see ".len()..]).unwrap().source);
    app.order(CodeOrder::Leave).reaches("levels");

    app.play(level.clone(), 1).key(KeyCode::Escape).click("code.see");
    assert_eq!((text(&mut app), app.pane().unwrap().bookmark.file), (level.source, None));
    app.order(CodeOrder::Leave).reaches("pause");

    let ice = find_modifier(&app.context().home, "combo").unwrap();
    let game = Referee::start(Arc::new(Bundle::new(Script::inline("pond", POND), vec![ice])), 1).unwrap();
    app.open(Route::Watch(Arc::new(Replay::of(&game, &Meta::now(Origin::Played))))).reaches("viewer");
    let pane = settled(app.click("code.see"));
    assert!(pane.marks.is_empty() && pane.files.iter().any(|file| file.path == "lib/modifiers/combo.lua"));
}

#[test]
fn a_modifier_is_tried_on_a_plain_level_and_saved() {
    let mut app = page_at(Home::in_memory());
    let home = app.context().home.clone();
    app.open(Coding::of_script(&home, &find_modifier(&home, "combo").unwrap())).reaches("play");
    assert_eq!(marked(&retype(&mut app, "\"combo\"", "\"mine\"")), []);
    app.order(CodeOrder::Save).order(CodeOrder::Paint).reaches("editor");
    assert!(app.shows("This is a modifier") && find_modifier(&home, "mine").is_ok());
    let catalog = crate::library::catalog::Catalog::scan(&home);
    assert_eq!(catalog.pack("my-levels").unwrap().problems, []);
}

#[test]
fn on_the_desktop_the_file_opens_in_the_players_editor_and_the_game_follows_it() {
    let mut app = coding(Script::inline("pond", POND));
    app.order(CodeOrder::Leave).reaches("menu").surround_with(Surroundings::default());
    let home = app.context().home.clone();
    for _ in 0..2 {
        app.open(Coding::of_script(&home, &Script::inline("pond", POND))).reaches("play");
    }
    let files = app.outputs.borrow().edited.clone();
    assert!(app.pane().is_none() && files.len() == 2 && files[0] == files[1], "{files:?}");
    assert!(
        storage::is_file(&files[0].with_file_name("lianlian.d.lua"))
            && OwnPack::all(&home)[0].levels == ["pond"]
    );
    write_atomic(&files[0], POND.replace("layout", "= layout")).unwrap();
    app.until(|app| app.shows("pond.lua:"));
    write_atomic(&files[0], POND).unwrap();
    app.until(|app| app.shows("Reloaded.") && !app.shows("Moves kept"));
    app.type_text("e").key(KeyCode::Escape).type_text("e").key(KeyCode::Escape).reaches("menu");

    app.open(Coding::of_file(&home, &files[0])).reaches("play").click_cells(&[(1, 1), (1, 2)]);
    write_atomic(&files[0], POND.replace("layout", "layuot")).unwrap();
    app.until(|app| app.shows("layuot"));
    write_atomic(&files[0], POND.replace("33", "44")).unwrap();
    app.until(|app| app.shows("Moves kept: 1 of 1") && !app.shows("layuot"));
    app.type_text("e").click("editor.erase").click_cells(&[(1, 1)]);
    assert!(saved(&mut app, "my-levels/pond.lua").contains(".12244"));
}

/// After each order or input, a page that is opened anew finds the text that this one shows.
#[test]
fn random_orders_and_input_break_nothing_and_a_kill_at_any_moment_loses_no_text() {
    let (mut app, mut rng) = (coding(builtin_level("games/sokoban").unwrap()), Rng::for_search(7));
    retype(&mut app, "return", "-- Mine.\nreturn");
    let (home, mut compared) = (app.context().home.clone(), 0);
    for _ in 0..200 {
        let Some(pane) = app.pane() else {
            app.open(Coding::of_script(&home, &Script::inline("pond", POND)));
            continue;
        };
        let (path, old) = (
            pane.files[rng.below(pane.files.len().min(9))].path.clone(),
            String::from_utf8_lossy(&pane.contents),
        );
        let name = mutate("dot.svg", &mut rng);
        let widgets = app.widgets();
        match rng.below(20) {
            0..5 => app.order(CodeOrder::Type {
                path: pane.open.clone(),
                text: mutate(&old, &mut rng),
                joins: rng.below(2) == 0,
            }),
            5..9 => app.order(CodeOrder::Undo),
            9 => app.order(CodeOrder::Redo),
            10 => app.order(CodeOrder::Open { path }),
            11 => app.order(CodeOrder::Remove { path }),
            12 => app.order(CodeOrder::NewModule { name }),
            13 => app.order(CodeOrder::Add { name, bytes: mutate(DOT, &mut rng).into() }),
            14..17 => {
                use CodeOrder::*;
                app.order([Save, Play, Paint, Invite, Publish, Share, Leave][rng.below(7)].clone())
            }
            _ if app.screen() == "picker" || widgets.is_empty() => app.key(KeyCode::Escape),
            _ => app.click_at(widgets[rng.below(widgets.len())].1.center()),
        };
        if let Some(pane) = app.pane().filter(|pane| pane.can_undo && !pane.is_saved)
            && let Some(draft) = drafts::named(&home, &pane.bookmark.drafts)
        {
            assert_eq!(crate::editor::pack_files::contents(&draft, &pane.open), Some(pane.contents));
            compared += 1;
        }
    }
    assert!(compared > 60, "{compared}");
}
