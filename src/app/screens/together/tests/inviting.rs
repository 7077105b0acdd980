//! From Invite to the first move.

use super::*;
use crate::app::OwnServer;
use crate::app::harness::Surroundings;
use crate::app::input::KeyCode;
use crate::content::write_atomic;
use crate::library::settings::Settings;
use crate::library::{catalog, rooms};
use crate::scene::Sprite;
use crate::server::Site;

#[test]
fn invite_makes_a_room_and_its_link_seats_a_friend_who_is_asked_only_for_a_name() {
    let server = TestServer::start();
    let mut ann = Harness::new();
    ann.context().settings.server = Some(server.url().to_string());
    ann.context().start_named("gomoku");
    ann.send([]).check_every_size("versus_invite").click("invite.button").check_every_size("name");
    let link = ann
        .type_text("Ann")
        .key(KeyCode::Enter)
        .reaches("lobby")
        .wait(9.0)
        .check_every_size("lobby")
        .copy_link();
    let [kept] = &rooms::all(&ann.context().home)[..] else { panic!("Ann has one room") };
    assert!(link.starts_with(&server.url().at("r/")) && !link.contains(kept.token.revealed()));

    let mut friend = Harness::new();
    friend.paste(&format!("Come and play: {link}!")).click("name.go_on").reaches("play");
    assert!(friend.shows("Ann") && friend.shows("Player 2 (you)"));
    assert!(ann.reaches("play").shows("Ann (you)"));

    let (_, other_link) = hosted(&server, invite_to(GOMOKU));
    assert_ne!(friend.paste(&other_link).screen(), "name", "the name is asked for once");
}

#[test]
fn a_level_for_one_becomes_a_race_from_its_goal_card_or_its_pause() {
    let server = TestServer::start();
    let mut ann = player("Ann");
    ann.context().settings.server = Some(server.url().to_string());
    ann.play(Script::inline("level", "return { layout = '1122', time_limit = 60 }"), 1)
        .check_every_size("goal_invite");
    assert!(ann.click("invite.button").reaches("lobby").shows("Send this link to your rivals"));
    ann.key(KeyCode::Escape).click("button.start").key(KeyCode::Escape).check_every_size("pause_invite");
    ann.click("invite.button").reaches("lobby");

    let players = ann.widget("lobby.players");
    ann.click_at(players.at(0.55, 0.5)).comes_to_show("Waiting for 39 more").check_every_size("lobby_class");
    assert!(
        ann.has("versus.computer 2") && !ann.has("versus.computer 3"),
        "one row stands for the free seats"
    );
}

#[test]
fn the_host_sets_the_players_the_clock_and_the_options_and_seats_the_computer() {
    let server = TestServer::start();
    let keys = "api = 3, name = 'Line', game = 'board', rows = 1, cols = 9, players = { 2, 4 },
        options = { { id = 'size', name = 'Size', choices = { 'small', 'large' } } },
        moves = function(game, add) add('empty') end,
        play = function(game, move) game:set(move.to, game:player()) end";
    let (mut ann, link) = hosted(&server, invite_to(keys));
    let step_up = |app: &mut Harness, row: &str| _ = app.click_at(app.widget(row).at(0.95, 0.5));
    ["lobby.players"; 2].into_iter().for_each(|row| step_up(&mut ann, row));
    ann.comes_to_show("Waiting for 3 more");
    ["lobby.clock", "lobby.clock", "option.size"].into_iter().for_each(|row| step_up(&mut ann, row));
    let mut bo = guest("Bo", &link);
    bo.comes_to_show("large").check_every_size("lobby_guest");
    assert!(bo.shows("3:00 each") && !bo.has("lobby.clock") && !bo.has("versus.computer 3"));

    bo.click("lobby.sit 4").until(|app| app.has("lobby.sit 2"));
    ann.until(|app| app.has("versus.computer 2")).click("versus.computer 2").comes_to_show("Computer: ");
    ann.wait(9.0).check_every_size("lobby_host").click("button.start").reaches("play");
    assert!(bo.reaches("play").shows("Bo (you)") && bo.shows("Computer") && bo.shows("3:00"));
}

#[test]
fn one_who_gets_up_to_watch_is_not_seated_again_by_coming_back() {
    let server = TestServer::start();
    let (mut ann, link) = hosted(&server, invite_to("layout = '1122'"));
    ann.click_at(ann.widget("lobby.players").at(0.95, 0.5)).comes_to_show("Waiting for 2 more");
    let mut bo = guest("Bo", &link);
    bo.click("lobby.only_watch").comes_to_show("1 watching");
    assert!(restarted(bo).paste(&link).reaches("lobby").shows("Waiting for 2 more"));
}

#[test]
fn a_guest_sees_the_pictures_and_the_theme_of_a_pack_that_only_the_host_has() {
    let (server, mut ann) = (TestServer::start(), player("Ann"));
    let picture =
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><circle r='9' fill='red'/></svg>";
    let level = "return { api = 3, game = 'board', layout = '1 . .', players = 2, theme = 'dusk',
        faces = { { picture = 'frog.svg' } }, moves = function(game, add) add('empty') end, play = function() end }";
    let files = [
        ("pond.lua", level),
        ("frog.svg", picture),
        ("themes/dusk/theme.ron", "(name: \"Dusk\")"),
        ("themes/dusk/1.svg", picture),
    ];
    for (name, text) in files {
        write_atomic(ann.context().home.mods().join("own").join(name), text).unwrap();
    }
    let bundle = Arc::new(catalog::find_level(&ann.context().home, "own/pond").unwrap().into());
    ann.context().settings.server = Some(server.url().to_string());
    let link = ann.open(Route::Invite(Invite { bundle, game: None })).reaches("lobby").copy_link();

    let mut bo = guest("Bo", &link);
    let has = |app: &mut Harness, is_wanted: &dyn Fn(&Sprite) -> bool| {
        app.quads().iter().any(|quad| is_wanted(&quad.sprite))
    };
    bo.wait(2.0).until(|app| {
        has(app, &|it| matches!(it, Sprite::Art { theme, .. } if theme.0.name().english() == "Dusk"))
    });
    assert!(has(&mut bo, &|it| matches!(it, Sprite::Picture { picture, .. } if !picture.0.bytes.is_empty())));
    bo.send([Input::Back]);
    let home = &bo.context().home;
    assert!(crate::host::storage::list(&home.file("exports")).unwrap_or_default().is_empty());
}

#[test]
fn a_static_site_invites_to_itself_since_its_server_may_have_no_site() {
    let (server, mut ann) = (TestServer::start(), player("Ann"));
    ann.surround_with(Surroundings {
        site: Some("https://example.org/play/".into()),
        ..Surroundings::default()
    });
    ann.context().settings.server = Some(server.url().to_string());
    let link = ann.open(Route::Invite(invite_to(GOMOKU))).reaches("lobby").copy_link();
    assert!(link.starts_with(&format!("https://example.org/play/#link={}", server.url())));
    assert_eq!(guest("Bo", &link).screen(), "play");
}

#[test]
fn with_no_server_invite_says_how_to_get_one_and_takes_its_address() {
    let (mut server, mut ann) = (TestServer::start(), player("Ann"));
    ann.open(Route::Invite(invite_to(GOMOKU))).check_every_size("invite_no_server");
    assert!(ann.shows("lianlian serve") && ann.has("by_link.send"));
    ann.click("settings.server").type_text("no such thing").key(KeyCode::Enter);
    assert!(ann.shows("is not the address of a server") && ann.context().server().is_none());

    server.stop();
    let address = server.url().to_string().replace("http://", "");
    ann.send([Input::Command('a')]).type_text(&address).key(KeyCode::Enter).reaches("invite_failed");
    assert!(ann.wait(9.0).check_every_size("invite_failed").shows("Cannot reach"));
    server.restart();
    ann.click("button.try_again").reaches("lobby");
    assert_eq!(ann.context().server(), Some(server.url()));
}

#[test]
fn a_build_with_the_site_in_it_hosts_from_the_menu() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("index.html"), "the game").unwrap();
    let mut ann = player_at(Home::at(folder.path().join("home")), "Ann");
    assert!(!ann.has("hosting.title"));
    let own_server = Some(OwnServer::new(([127, 0, 0, 1], 0).into(), Site::Folder(folder.path().into())));
    ann.surround_with(Surroundings { own_server, ..Surroundings::default() })
        .check_every_size("menu_hosting");
    let address = ann.click("hosting.title").check_every_size("hosting").copy_link();
    let fetch = || crate::host::net::Request::get(address.clone()).send().map(|response| response.body);
    assert_eq!(fetch(), Ok(b"the game".into()));

    let link = ann.click("button.done").open(Route::Invite(invite_to(GOMOKU))).reaches("lobby").copy_link();
    assert!(link.starts_with(&address) && guest("Bo", &link).screen() == "play");
    ann.send([Input::Back]).click("hosting.title").click("hosting.stop");
    assert!(ann.context().server().is_none());
}

#[test]
fn settings_keep_a_name_and_a_server_which_an_import_does_not_replace() {
    let mut ann = Harness::new();
    ann.resize(1024, 1400).open(Route::Settings).click("name.label").type_text(&"A".repeat(30));
    ann.click("settings.server").type_text(" example.org/play/");
    let home = ann.context().home.clone();
    Settings::take_copy(&home, b"(name: \"Bo\", server: \"example.net\")", false).unwrap();
    let mut ann = Harness::at(home);
    assert_eq!(ann.context().player_name(), "A".repeat(24));
    assert_eq!(ann.context().server().unwrap().to_string(), "https://example.org/play");
}

#[test]
fn a_link_to_no_room_says_so_and_leaves_nothing_behind() {
    let (server, mut bo) = (TestServer::start(), player("Bo"));
    bo.paste(&server.url().at("r/abcdefghijkmnpqr")).reaches("room_closed").check_every_size("room_closed");
    assert!(bo.shows("There is no such room") && rooms::all(&bo.context().home).is_empty());
    assert_eq!(bo.click("button.exit").screen(), "menu");
}

#[test]
fn a_screen_reader_hears_which_row_a_button_is_in() {
    let names = |app: &mut Harness| {
        let buttons = app.listen().mirror().nodes.iter().filter(|node| node.key.is_some());
        Vec::from_iter(buttons.map(|node| node.control.name.as_str())).join("\n")
    };
    let server = TestServer::start();
    let (mut ann, link) = hosted(&server, invite_to(GOMOKU));
    assert!(names(&mut ann).contains("Sit here, Free seat 2"), "{}", names(&mut ann));
    let mut bo = guest("Bo", &link);
    win(ann.reaches("play"), &mut bo);
    ann.until(|app| !app.replays().is_empty()).open(Route::Library).until(|app| app.has("library.delete"));
    assert!(names(&mut ann).contains("Delete, Five · "), "{}", names(&mut ann));
    ann.open(Route::MyGames).until(|app| names(app).contains(", Five · Bo"));
}
