//! A server wrote `tests/data/server_1/rooms.sqlite`, and it is never written again.

use super::TestServer;
use crate::host::net::Request;
use crate::replay::Replay;
use crate::wire::{Link, Summary};

fn server_with_old_rooms() -> TestServer {
    TestServer::with(|config| {
        let file = config.data.join("rooms.sqlite");
        std::fs::create_dir_all(&config.data).unwrap();
        std::fs::copy("tests/data/server_1/rooms.sqlite", &file).unwrap();
        // Or they would have run out by now.
        rusqlite::Connection::open(file)
            .unwrap()
            .execute("UPDATE rooms SET opened = unixepoch()", [])
            .unwrap();
    })
}

fn room(server: &TestServer, id: &str) -> Link {
    Link::find(&server.url().at(&format!("r/{id}"))).unwrap()
}

fn text_of(link: &Link, part: &str) -> String {
    String::from_utf8(Request::get(link.part(part)).send().unwrap().body).unwrap()
}

#[test]
fn rooms_of_version_1_open_at_the_stage_where_they_were_left() {
    let server = server_with_old_rooms();
    for (id, name, stage, game) in [
        ("krw29ca6sbs9jpsq", "Dusk", "Waiting", 0),
        ("y3xb95gft3mezv4b", "Five", "Playing", 2),
        ("pu2zfgr2gvpwfc77", "Five", "Playing", 1),
        ("473exbbgnq3v67fs", "Duel", "Playing", 1),
        ("bym9qmwgkyjs9uqv", "Links", "Over", 1),
        ("5u9zs7w4z47kd5jf", "Race", "Over", 1),
        ("ydga67gm23bxjk6v", "Boom", "Stopped(\"boom.lua:1: boom\")", 1),
    ] {
        let summary: Summary = serde_json::from_str(&text_of(&room(&server, id), "summary")).unwrap();
        assert_eq!(
            (summary.name.english(), &format!("{:?}", summary.stage)[..], summary.game),
            (name, stage, game)
        );
    }
    assert!(text_of(&room(&server, "krw29ca6sbs9jpsq"), "theme").contains("circle"));
}

#[test]
fn rooms_of_version_1_give_the_replays_that_they_gave_then() {
    let server = server_with_old_rooms();
    for (id, name) in [
        ("y3xb95gft3mezv4b", "room_agreed_draw"),
        ("bym9qmwgkyjs9uqv", "room_forfeit"),
        ("5u9zs7w4z47kd5jf", "race_items"),
    ] {
        let given = Replay::parse(&text_of(&room(&server, id), "replay")).unwrap();
        let then = Replay::parse(&std::fs::read_to_string(format!("tests/data/corpus/{name}.ron")).unwrap())
            .unwrap();
        given.check().unwrap();
        assert_eq!((given.seed, given.actions), (then.seed, then.actions));
    }
}
