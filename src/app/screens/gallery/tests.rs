//! New players in empty folders, with a real server on loopback.

use crate::app::gallery_route::GalleryRoute;
use crate::app::harness::Harness;
use crate::app::input::{Input, KeyCode};
use crate::app::route::{Route, Work};
use crate::content::{BackupZip, Home, MIB, Script, read_text, write_atomic};
use crate::editor::{Document, OwnPack, saving};
use crate::host::storage;
use crate::library::backup;
use crate::library::catalog::builtin_level;
use crate::library::rooms::KeptRoom;
use crate::play::Launch;
use crate::replay::{Meta, Origin};
use crate::server::gallery::{Queue, Store};
use crate::server::tests::TestServer;
use crate::text::Language;
use crate::wire::{Link, Token};

const POND: &str = "return {\n  name = 'Frog pond',\n  layout = '1 1 2 2',\n  shuffles = 3,\n}\n";

fn newcomer(server: &TestServer) -> Harness {
    let mut app = Harness::new();
    app.context().settings.server = Some(server.url().to_string());
    app.expect_board(1, 4).until(|app| app.context().catalog().is_some());
    app
}

fn own_pack(app: &mut Harness, source: &str) -> OwnPack {
    let mut pack = OwnPack::new(&app.context().home, Language::English);
    pack.name = "Ponds 池塘".into();
    pack.add(&Script::inline("pond", source), "pond").unwrap();
    app.context().rescan();
    pack
}

impl Harness {
    #[track_caller]
    fn press_once_there(&mut self, widget: &str) -> &mut Self {
        self.until(|app| app.has(widget)).click(widget)
    }

    fn copied_by(&mut self, widget: &str) -> String {
        self.click(widget).outputs.borrow().clipboard.clone().unwrap()
    }

    fn open_pasted(&mut self, text: &str) -> &mut Self {
        self.outputs.borrow_mut().clipboard = Some(text.into());
        self.send([Input::Command('v')])
    }

    /// Taps these columns of the only row after thinking for some seconds, and waits for the result.
    #[track_caller]
    fn win(&mut self, seconds: f64, columns: &[u8]) -> &mut Self {
        self.until(|app| ["goal", "play"].contains(&app.screen().as_str()));
        if self.has("button.start") {
            self.click("button.start");
        }
        self.wait(seconds).click_cells(&Vec::from_iter(columns.iter().map(|&column| (1, column))));
        self.wait(5.0).wait(5.0).reaches("won")
    }

    #[track_caller]
    fn enter_as(&mut self, name: &str) -> &mut Self {
        self.click("scores.enter").click("name.label").type_text(name).click("scores.enter");
        self.until(|app| app.shows("You are in place") && app.has("score"))
    }

    fn back_to_menu(&mut self) -> &mut Self {
        for _ in 0..10 {
            if self.screen() != "menu" {
                self.send([Input::Back]);
            }
        }
        self.reaches("menu")
    }

    #[track_caller]
    fn publish(&mut self, pack: &OwnPack) -> &mut Self {
        self.back_to_menu().open(Route::OwnPack(pack.clone())).click("button.share").click("publish.title")
    }
}

#[test]
fn one_publishes_another_scores_a_third_races_and_both_get_the_update_across_a_restart() {
    let mut server = TestServer::start();
    let [mut ann, mut bo, mut cy] = [(); 3].map(|()| newcomer(&server));
    let pack = own_pack(&mut ann, POND);
    ann.publish(&pack).click("publish.author").type_text("Ann").click("publish.license");
    ann.check_every_size("publish")
        .click("publish.title")
        .reaches("short_link")
        .check_every_size("published");
    assert!(ann.shows("approves"));
    let link = ann.copied_by("share.link");

    bo.click("menu.mods").click("gallery.title").until(|app| app.shows("Nothing has been listed"));
    let operator = Store::open(server.data()).unwrap();
    operator.approve(&operator.queue(Queue::ToDecide).unwrap()[0].card.id).unwrap();
    bo.click("gallery.search").type_text("池塘").wait(1.0).until(|app| app.shows("by Ann · MIT"));
    bo.check_every_size("gallery")
        .click("menu.play")
        .win(9.0, &[1, 2, 3, 4])
        .check_every_size("won_with_table");
    bo.click("scores.enter")
        .until(|app| app.shows("No score"))
        .check_every_size("enter_score")
        .key(KeyCode::Escape);
    bo.enter_as("Bo").check_every_size("scores");

    server.restart();
    cy.open_pasted(&format!("try this: {link}.")).reaches("gallery_entry").check_every_size("gallery_entry");
    cy.click("mods.install")
        .until(|app| app.shows("Installed"))
        .reaches("gallery_entry")
        .click("scores.title");
    assert!(cy.until(|app| app.has("score")).shows("Bo"));
    assert!(cy.click("scores.race").win(2.0, &[1, 2, 3, 4]).shows("You beat the ghost"));
    cy.enter_as("Cy").until(|app| app.shows("Bo"));
    assert!(cy.text_place("Cy").y < cy.text_place("Bo").y);
    cy.click("score").reaches("viewer");

    write_atomic(pack.file_of("pond"), POND.replace("Frog pond", "Lily pond")).unwrap();
    ann.publish(&pack).click("publish.title").reaches("short_link");
    assert_eq!(ann.copied_by("share.link"), link);
    server.restart();
    bo.back_to_menu()
        .click("menu.mods")
        .until(|app| app.has("gallery.update"))
        .check_every_size("mods_update");
    cy.back_to_menu().click("menu.mods").click("gallery.title");
    for app in [&mut bo, &mut cy] {
        app.press_once_there("gallery.update")
            .until(|app| app.shows("replacing") && !app.has("gallery.update"));
        app.until(|app| {
            let catalog = app.context().catalog().unwrap();
            let installed: Vec<_> =
                catalog.packs.iter().filter(|pack| !pack.builtin).flat_map(|pack| pack.levels()).collect();
            installed.len() == 1 && installed[0].level.name.english() == "Lily pond"
        });
    }
    ann.click("scores.title").until(|app| app.shows("until version 1") && app.shows("Bo") && app.shows("Cy"));
}

#[test]
fn a_teacher_sees_a_pupils_mistakes_and_saves_them_and_the_pupil_does_not() {
    let server = TestServer::start();
    let [mut teacher, mut pupil] = [(); 2].map(|()| newcomer(&server));
    let lesson =
        "return { api = 2, name = 'Pets', layout = '1 1 2 2', faces = { { 'cat', '猫' }, { 'dog', '狗' } } }";
    let work = Work::Level {
        script: Script::inline("pets", lesson),
        file: None,
        name: "Pets".into(),
        can_be_raced: true,
        win: None,
    };
    teacher.open(Route::ShareWork(Box::new(work))).check_every_size("share_work_with_server");
    assert!(Store::open(server.data()).unwrap().queue(Queue::Everything).unwrap().is_empty());
    let link = teacher.click("gallery.short_link").reaches("short_link").copied_by("share.link");

    pupil.open_pasted(&link).win(4.0, &[1, 4, 3, 1, 2]).click("scores.enter");
    assert!(pupil.shows("wrong pairs"));
    assert!(!pupil.key(KeyCode::Escape).enter_as("=Li").shows("≠") && !pupil.has("scores.save_csv"));

    teacher.click("scores.title").until(|app| app.shows("=Li")).check_every_size("lesson_results");
    assert!(teacher.shows("cat ≠ 狗") && teacher.shows("Finished · 0:04"), "{:?}", teacher.texts());
    let exports = teacher.context().home.file("exports");
    teacher.click("scores.save_csv").until(|_| storage::exists(&exports));
    let csv = read_text(&storage::list(&exports).unwrap()[0], MIB, "file").unwrap();
    let row = csv.lines().nth(1).unwrap();
    assert!(row.starts_with("'=Li,200,4000,false,") && row.ends_with(",Pets,cat ≠ 狗"), "{row}");
}

#[test]
fn a_replay_gets_a_link_that_is_embedded_reported_and_taken_down_from_another_device() {
    let server = TestServer::start();
    let [mut ann, mut bo] = [(); 2].map(|()| newcomer(&server));
    ann.play(Script::inline("pond", POND), 1).win(1.0, &[1, 2, 3, 4]);
    assert!(!ann.has("scores.enter"));
    ann.click("button.share")
        .check_every_size("share_with_server")
        .click("gallery.short_link")
        .reaches("short_link");
    let link = ann.copied_by("share.link");
    assert!(ann.copied_by("gallery.embed").starts_with(&format!("<iframe src=\"{link}\"")));
    bo.open_pasted(&link).reaches("viewer").click("button.share");
    assert!(!bo.has("scores.enter"), "it is not his game");
    bo.open(GalleryRoute::Report(crate::wire::Link::find(&link).unwrap())).check_every_size("report");
    bo.click("report.details").type_text("rude").click("report.send").reaches("share");
    assert_eq!(
        Store::open(server.data()).unwrap().queue(Queue::ToDecide).unwrap()[0].reports,
        ["Offensive. rude"]
    );

    let folder = Home::in_memory().file("");
    let export = backup::export_into(&ann.context().home, &folder).unwrap().file;
    bo.back_to_menu().context().import_data(BackupZip::open(&export).unwrap());
    bo.open(GalleryRoute::Browse)
        .click("gallery.mine")
        .until(|app| app.shows("Replay, unlisted"))
        .check_every_size("mine");
    bo.click("gallery.more").click("gallery.take_down").click("library.confirm");
    bo.until(|app| app.shows("You have put nothing"));
    ann.back_to_menu().open_pasted(&link).until(|app| app.shows("taken down"));
}

#[test]
fn an_edited_copy_of_a_gallery_level_is_published_as_a_remix() {
    let server = TestServer::with(|config| config.gallery.lists_at_once = true);
    let [mut ann, mut bo] = [(); 2].map(|()| newcomer(&server));
    let original = own_pack(&mut ann, POND);
    let link = ann.publish(&original).click("publish.title").reaches("short_link").copied_by("share.link");
    bo.open_pasted(&link).press_once_there("mods.install").until(|app| app.shows("Installed"));
    let copy = own_pack(&mut bo, &POND.replace("Frog", "Toad"));
    bo.until(|app| app.context().catalog().unwrap().packs.iter().filter(|pack| !pack.builtin).count() == 2);
    bo.publish(&copy).click("publish.title").reaches("short_link");
    ann.back_to_menu().open(GalleryRoute::Browse).until(|app| app.shows("Remix of Ponds"));
}

#[test]
fn the_gallery_asks_for_a_server_and_tries_again_when_it_is_back() {
    let (mut server, mut app) = (TestServer::start(), Harness::new());
    server.stop();
    app.open(GalleryRoute::Browse).check_every_size("gallery_without_server");
    app.click("settings.server").type_text(&server.url().to_string()).key(KeyCode::Enter);
    app.until(|app| app.shows("Cannot reach")).check_every_size("gallery_unreachable");
    server.restart();
    app.click("button.try_again").until(|app| app.shows("Nothing has been listed"));
    app.back_to_menu().open(Route::Daily).click("scores.title").until(|app| app.shows("No score"));
}

#[test]
fn share_says_when_a_code_is_too_long_for_a_chat() {
    let noise: String = (0..200).map(|_| format!("{:016x}", crate::host::random())).collect();
    let long = Script::inline("long", &format!("{POND} -- {noise}"));
    for (level, is_too_long) in [(builtin_level("classic").unwrap(), false), (long, true)] {
        let replay =
            Launch::new(std::sync::Arc::new(level.into()), 1).unwrap().replay(&Meta::now(Origin::Played));
        let mut app = Harness::new();
        app.open(Route::Share(replay.into()));
        assert_eq!(app.shows("too long for most chats"), is_too_long);
        app.check_every_size("share_long");
    }
}

#[test]
fn publish_saves_a_new_level_first_and_never_sends_the_folder_of_a_loose_one() {
    let server = TestServer::start();
    let mut ann = newcomer(&server);
    let home = ann.context().home.clone();
    ann.open(Document::copy_of(Script::inline("pond", POND)).unwrap());
    ann.click("button.share").click("publish.title").reaches("publish");
    assert_eq!(OwnPack::all(&home)[0].levels, ["frog-pond"]);
    assert!(ann.click("publish.title").reaches("short_link").shows("Only this computer"));

    let loose = home.file("downloads/pond.lua");
    write_atomic(&loose, POND).unwrap();
    ann.back_to_menu().open(saving::open(&home, &loose).unwrap());
    assert!(ann.click("button.share").click("publish.title").reaches("trouble").shows("no pack.ron"));
}

#[test]
fn a_guest_is_offered_the_server_of_their_last_room() {
    let (server, mut bo) = (TestServer::start(), Harness::new());
    let link = Link::find(&server.url().at("r/23456789abcdefgh")).unwrap();
    KeptRoom::new(link, Token::random(), 0).keep_first(&bo.context().home).unwrap();
    assert!(bo.open(GalleryRoute::Browse).context().server().is_none());
    bo.click("name.go_on").until(|app| app.shows("Nothing has been listed"));
}
