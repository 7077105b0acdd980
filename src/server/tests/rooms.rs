//! Rooms over real sockets: limits, pages and storage.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::stream::MaybeTlsStream;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

use super::TestServer;
use crate::content::Script;
use crate::host::net::Request;
use crate::problem::Problem;
use crate::remote::Invitation;
use crate::server::{Config, Server, Site};
use crate::wire::{Link, Summary, Token};

const GOMOKU: &str = "return { game = 'gomoku', name = '<b>\"Five\" & more' }";

fn try_room(server: &TestServer, source: &str) -> Result<Link, Problem> {
    let room =
        json!({ "scripts": { "level": { "id": "test", "source": source } }, "terms": { "options": {} } });
    let request = Request::post(server.url().versioned("api/rooms"), room.to_string().into());
    Invitation::link(&server.url(), request.send())
}

fn room(server: &TestServer, source: &str) -> Link {
    let invitation = Invitation::new(Arc::new(Script::inline("test", source).into()), None).unwrap();
    Invitation::link(&server.url(), invitation.request(&server.url()).send()).unwrap()
}

fn summary(link: &Link) -> Result<Summary, Problem> {
    link.server.json_of(Request::get(link.part("summary")).send())
}

/// The whole response to a request that is sent just as it is written.
fn raw(server: &TestServer, line: &str, headers: &str) -> String {
    let (mut stream, mut response) = (TcpStream::connect(server.config.listen).unwrap(), String::new());
    write!(stream, "{line} HTTP/1.1\r\nHost: test\r\nConnection: close\r\n{headers}\r\n").unwrap();
    stream.read_to_string(&mut response).unwrap();
    response
}

struct Client(WebSocket<MaybeTlsStream<TcpStream>>);

impl Client {
    fn at(url: &str) -> Self {
        let (socket, _) = tungstenite::connect(url).unwrap();
        if let MaybeTlsStream::Plain(stream) = socket.get_ref() {
            stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        }
        Self(socket)
    }

    fn join(link: &Link) -> Self {
        let mut client = Self::at(&link.socket());
        client.send(json!({ "name": "", "token": Token::random(), "wish": "Play" }));
        client
    }

    fn seated(link: &Link) -> Self {
        let mut client = Self::join(link);
        client.next("Lobby");
        client
    }

    fn send(&mut self, message: Value) {
        self.0.send(Message::text(message.to_string())).unwrap();
    }

    fn place(&mut self, number: usize, row: u8, col: u8) {
        let play = json!({ "number": number, "request": { "Act": { "Place": [row, col] } } });
        self.send(json!({ "Asking": { "id": number, "game": 1, "ask": { "Play": play } } }));
    }

    /// Reads as far as the next message of this sort.
    fn next(&mut self, sort: &str) -> Value {
        loop {
            let Message::Text(frame) = self.0.read().unwrap() else { continue };
            let items: Vec<Value> = serde_json::from_str(&frame).unwrap();
            if let Some(found) = items.iter().find_map(|item| item["message"].get(sort)) {
                return found.clone();
            }
        }
    }
}

#[test]
fn a_preview_takes_no_seat_and_shows_a_name_as_text() {
    let server = TestServer::start();
    let link = room(&server, GOMOKU);
    let page = raw(&server, &format!("GET /r/{}", link.id), "");
    assert!(
        page.contains(r#"og:title" content="&lt;b&gt;&quot;Five&quot; &amp; more""#) && !page.contains("<b>"),
        "{page}"
    );
    assert_eq!(summary(&link).unwrap().chairs, [None, None]);
    assert!(raw(&server, &format!("GET /r/{}/replay", link.id), "").starts_with("HTTP/1.1 409"));
    assert!(raw(&server, "GET /r/23456789abcdefgh", "").contains("There is no such room"));
}

#[test]
fn what_cannot_be_a_room_is_refused_with_the_cause_and_holds_no_place() {
    let server = TestServer::with(|config| config.limits.rooms_each = 2);
    for (source, cause) in
        [("return {\n rows = }", "test.lua:2"), (&"-".repeat(10 << 20), "limit of 9216 KiB")]
    {
        let problem = try_room(&server, source).unwrap_err();
        assert!(problem.message.contains(cause), "{problem}");
    }
    let first = room(&server, GOMOKU);
    room(&server, GOMOKU);
    assert!(try_room(&server, GOMOKU).unwrap_err().message.contains("limit of 2 open rooms"));

    let (mut black, _white) = (Client::seated(&first), Client::seated(&first));
    black.send(json!({ "Asking": { "id": 1, "game": 1, "ask": "Resign" } }));
    black.next("Answer");
    room(&server, GOMOKU);
}

#[test]
fn a_socket_is_told_why_it_is_turned_away() {
    let server = TestServer::start();
    let link = room(&server, GOMOKU);
    let old = link.socket().replace("version=", "earlier=");
    assert_eq!(Client::at(&old).next("Rejected"), "OldClient");
    assert_eq!(
        Client::join(&Link { id: crate::wire::Id::random(), ..link.clone() }).next("Rejected"),
        "NoSuchRoom"
    );
    let sent = |message: Value| {
        let mut client = Client::join(&link);
        client.send(message);
        client.next("Rejected")
    };
    assert!(sent(json!({ "Asking": 1 })).get("Malformed").is_some());
    assert_eq!(sent(json!("x".repeat(5000))), json!({ "TooManyBytes": 4096 }));

    let small = TestServer::with(|config| config.limits.sockets_each = 2);
    let link = room(&small, GOMOKU);
    let _players = [Client::seated(&link), Client::seated(&link)];
    assert_eq!(Client::join(&link).next("Rejected"), json!({ "TooManyConnections": 2 }));
}

#[test]
fn neither_a_flood_nor_a_runaway_nor_a_guest_that_never_reads_stops_a_game() {
    let server = TestServer::start();
    let (link, wild) = (
        room(&server, GOMOKU),
        room(&server, "return { game = 'gomoku', on_place = function() while true do end end }"),
    );
    let (mut black, mut white, _deaf) = (Client::seated(&link), Client::seated(&link), Client::join(&link));
    let (mut victim, _other) = (Client::seated(&wild), Client::seated(&wild));
    victim.place(0, 1, 1);
    let mut flooder = Client::seated(&link);
    (0..3000).for_each(|_| flooder.place(0, 1, 1));
    assert_eq!(flooder.next("Rejected"), "TooFast");
    for (number, client) in [&mut black, &mut white].into_iter().enumerate() {
        client.place(number, 1, number as u8 + 1);
        assert_eq!(client.next("Answer")["denial"], Value::Null);
    }
    victim.next("Answer");
    assert!(
        matches!(summary(&wild).unwrap().stage, crate::wire::Stage::Stopped(why) if why.contains("test.lua:1") && why.contains("limit"))
    );
}

#[test]
fn a_forwarded_address_is_believed_only_behind_a_proxy() {
    for is_behind_proxy in [false, true] {
        let server = TestServer::with(|config| {
            config.is_behind_proxy = is_behind_proxy;
            config.limits.requests_each = Some(governor::Quota::per_hour(std::num::NonZeroU32::MIN));
        });
        let is_refused = |forwarded: &str| {
            raw(&server, "GET /r/none/summary", &format!("X-Forwarded-For: {forwarded}\r\n"))
                .starts_with("HTTP/1.1 429")
        };
        let refusals =
            ["192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.1", "2001:db8::1", "2001:db8::2"].map(is_refused);
        assert_eq!(refusals, [false, !is_behind_proxy, true, !is_behind_proxy, true]);
    }
}

#[test]
fn the_site_is_served_and_nothing_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let site = folder.path().join("site");
    std::fs::create_dir(&site).unwrap();
    let index = r#"<meta name="lianlian-server" content="">"#;
    for (path, text) in [
        ("site/index.html", index),
        ("site/game-0123456789ab.bin", "module"),
        ("site/.env", "x"),
        ("secret", "x"),
    ] {
        std::fs::write(folder.path().join(path), text).unwrap();
    }
    let server = TestServer::with(|config| config.site = Some(Site::in_folder(site).unwrap()));
    let page = raw(&server, "GET /", "");
    assert!(
        page.contains("text/html") && page.contains("no-cache") && page.ends_with(r#"content="./">"#),
        "{page}"
    );
    assert!(raw(&server, "GET /game-0123456789ab.bin", "").contains("immutable"));
    for path in
        ["/../secret", "/%2e%2e/secret", "/.env", &format!("/{}", folder.path().join("secret").display())]
    {
        assert!(raw(&server, &format!("GET {path}"), "").starts_with("HTTP/1.1 404"), "{path}");
    }
}

#[test]
fn a_room_is_kept_for_thirty_days_after_it_was_last_opened() {
    let mut server = TestServer::start();
    let links = [29, 31].map(|days| (days, room(&server, GOMOKU)));
    server.stop();
    let database = rusqlite::Connection::open(server.data().join("rooms.sqlite")).unwrap();
    for (days, link) in &links {
        database
            .execute("UPDATE rooms SET opened = opened - ? * 86400 WHERE id = ?", (days, link.id.as_str()))
            .unwrap();
    }
    server.restart();
    assert_eq!(links.map(|(_, link)| summary(&link).is_ok()), [true, false]);
}

#[test]
fn a_move_that_cannot_be_stored_is_not_acknowledged() {
    let server = TestServer::start();
    let link = room(&server, GOMOKU);
    let (mut black, mut white) = (Client::seated(&link), Client::seated(&link));
    let database = rusqlite::Connection::open(server.data().join("rooms.sqlite")).unwrap();
    database
        .execute_batch(
            "CREATE TRIGGER full BEFORE INSERT ON journal BEGIN SELECT raise(FAIL, 'disk full'); END",
        )
        .unwrap();
    black.place(0, 1, 1);
    for client in [&mut black, &mut white] {
        let frames =
            std::iter::from_fn(|| Some(client.0.read().unwrap()).filter(|message| !message.is_close()));
        let heard: String = frames.map(|frame| frame.to_string()).collect();
        assert!(
            heard.contains("Unavailable") && !heard.contains("Changed") && !heard.contains("Answer"),
            "{heard}"
        );
    }
    let awaited = (0..100)
        .find_map(|_| summary(&link).inspect_err(|_| std::thread::sleep(Duration::from_millis(50))).ok());
    assert_eq!(awaited.unwrap().awaited, [1.try_into().unwrap()]);
}

#[test]
fn a_folder_serves_one_server_and_no_older_one() {
    let mut server = TestServer::start();
    let second = |server: &TestServer| {
        Server::start(Config { listen: ([127, 0, 0, 1], 0).into(), ..server.config.clone() })
            .err()
            .unwrap()
            .message
    };
    assert_eq!(second(&server), "another server is using this folder");
    server.stop();
    rusqlite::Connection::open(server.data().join("rooms.sqlite"))
        .unwrap()
        .pragma_update(None, "user_version", 99)
        .unwrap();
    assert!(second(&server).contains("needs a newer Lianlian"));
}

#[test]
fn a_mutant_of_a_new_room_is_refused_or_gives_a_room_that_opens() {
    let (server, mut rng) = (TestServer::start(), crate::rules::Rng::for_search(1));
    let theme =
        json!({ "key": "sky", "files": { "1.svg": { "Text": "<svg/>" }, "2.png": { "Base64": "AAAA" } } });
    let level = json!({ "id": "test", "source": GOMOKU, "theme": theme });
    let room =
        json!({ "scripts": { "level": level }, "terms": { "players": 2, "options": {}, "clock": 300 } });
    let mut made = 0;
    for _ in 0..200 {
        let mutant = crate::referee::fixtures::mutate(&room.to_string(), &mut rng);
        let response = Request::post(server.url().versioned("api/rooms"), mutant.clone().into()).send();
        assert!(response.as_ref().unwrap().status < 500, "{mutant}");
        if let Ok(link) = Invitation::link(&server.url(), response) {
            assert!(summary(&link).is_ok() && Request::get(link.part("theme")).send().unwrap().status < 500);
            made += 1;
        }
    }
    assert!((3..100).contains(&made), "{made}");
}
