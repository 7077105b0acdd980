//! `serve`, `room` and `join`.

use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::time::Duration;

use serde_json::{Value, json};

use crate::serving::{Running, Served};
use crate::support::{Sandbox, exits_with};

fn make_room(sandbox: &Sandbox, server: &Served, arguments: &[&str]) -> String {
    sandbox.succeeds(&[&["room", "--server", &server.url], arguments].concat()).trim().into()
}

/// With its first line.
fn join(sandbox: &Sandbox, link: &str, flags: &[&str]) -> (Running, Value) {
    let guest = Running::start(sandbox.command(&["join", link, "--json"]).args(flags));
    let first = guest.until(|_| true);
    (guest, first)
}

fn stones(line: &Value) -> usize {
    line["board"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|row| row.as_array().unwrap())
        .filter(|kind| **kind != 0)
        .count()
}

#[test]
fn a_game_goes_on_through_killed_servers_and_its_link_then_verifies() {
    let sandbox = Sandbox::new();
    let mut server = Served::start(&sandbox, &[]);
    let link = make_room(&sandbox, &server, &["gomoku", "--clock", "600"]);
    let (mut ann, first) = join(&sandbox, &link, &["--name", "Ann"]);
    assert_eq!((&first["status"], &first["you"]), (&json!("waiting"), &json!(1)));
    assert_eq!(ann.ask("place 1 1")["error"], "The game has not started yet.");
    let token = first["token"].as_str().unwrap();
    assert!(!link.contains(token));
    let (mut bo, first) = join(&sandbox, &link, &["--name", "Bo"]);
    assert_eq!(
        (&first["status"], &first["you"], &first["names"]),
        (&json!("playing"), &json!(2), &json!(["Ann", "Bo"]))
    );
    assert_eq!((&bo.ask("place 1 1")["ok"], &bo.ask("hint")["ok"]), (&json!(false), &json!(false)));
    assert!(sandbox.fails(1, &["join", &link]).contains("no free seat"));
    ann.until(|line| line["status"] == "playing");

    for col in 1..=4 {
        assert_eq!(ann.ask(&format!("place 1 {col}"))["ok"], true);
        server.kill_and_restart(&sandbox);
        bo.until(|line| stones(line) == 2 * col - 1);
        bo.type_line(&format!("place 2 {col}"));
        server.kill_and_restart(&sandbox);
        let answer = bo.until(|line| line["reply"] == true);
        assert_eq!((&answer["ok"], stones(&answer)), (&json!(true), 2 * col));
        ann.until(|line| stones(line) == 2 * col);
    }
    drop(ann);
    let (mut ann, first) = join(&sandbox, &link, &["--token", token]);
    let (spectator, seen) = join(&sandbox, &link, &["--watch"]);
    assert_eq!((&first["you"], &seen["you"], stones(&seen)), (&json!(1), &Value::Null, 8));
    assert_eq!(ann.ask("place 1 5")["winners"], json!([1]));
    spectator.until(|line| line["status"] == "won");

    server.kill_and_restart(&sandbox);
    let replay = ureq::get(format!("{link}/replay"))
        .config()
        .proxy(None)
        .build()
        .call()
        .unwrap()
        .body_mut()
        .read_to_string()
        .unwrap();
    assert!(replay.contains(r#"players: (Named("Ann"), Named("Bo"))"#), "{replay}");
    sandbox.write("game.ron", replay);
    sandbox.succeeds(&["verify", "game.ron"]);
}

#[test]
fn a_room_carries_a_game_that_neither_the_server_nor_the_guest_has() {
    let (author, others) = (Sandbox::new(), Sandbox::new());
    author.write(
        "row.lua",
        "return { api = 3, game = 'board', players = { 2, 3 }, rows = 1, cols = 5,
           moves = function(game, add) add('empty') end,
           play = function(game, move) game:set(move.to, game:player()) if game:player() == 3 then game:win() end end }",
    );
    let server = Served::start(&others, &[]);
    let link = make_room(&author, &server, &["row.lua", "--players", "3"]);
    let mut guests = [(); 3].map(|()| join(&others, &link, &[]).0);
    for (seat, guest) in (1..).zip(&mut guests) {
        guest.until(|line| line["player"] == seat);
        assert_eq!(guest.ask(&format!("place 1 {seat}"))["legal"], json!([]));
    }
    assert_eq!(guests[0].until(|line| line["status"] == "won")["winners"], json!([3]));
}

#[test]
fn mistakes_are_told_quickly_and_plainly() {
    let sandbox = Sandbox::new();
    let server = Served::start(&sandbox, &[]);
    sandbox.write("bad.lua", "return {\n  rows = }");
    let room = |arguments: &[&str], code| {
        sandbox.fails(code, &[&["room", "--server", &server.url], arguments].concat())
    };
    assert!(room(&["bad.lua"], 1).contains("bad.lua:2"));
    assert!(room(&["gomoku", "--players", "3"], 1).contains("it is for 2 players, not 3"));
    assert!(room(&["gomoku", "--race"], 2).contains("only a level for one can be raced"));
    assert!(
        sandbox
            .fails(2, &["room", "gomoku", "--server", "no address"])
            .contains("not the address of a server")
    );
    assert!(sandbox.fails(1, &["join", "nonsense"]).contains("not a room's link"));
    assert!(
        sandbox.fails(1, &["join", &format!("{}/r/23456789abcdefgh", server.url)]).contains("no such room")
    );
    let link = make_room(&sandbox, &server, &["gomoku"]);
    assert!(sandbox.fails(1, &["join", &link, "--token", &"2".repeat(32)]).contains("has no seat"));
    assert!(
        sandbox
            .fails(1, &["serve", "--listen", server.address(), "--data", "other"])
            .contains("cannot listen")
    );
    assert!(sandbox.fails(1, &["serve", "--site", "."]).contains("not a built site"));
    drop(server);
    assert!(sandbox.fails(1, &["join", &link]).contains("Cannot reach"));
}

#[test]
fn a_person_at_a_terminal_sees_the_board_and_the_offers() {
    let sandbox = Sandbox::new();
    let server = Served::start(&sandbox, &[]);
    let link = make_room(&sandbox, &server, &["gomoku"]);
    let (mut ann, _) = join(&sandbox, &link, &["--name", "Ann\u{1b}[2J"]);
    let printed = sandbox.feed(&["join", &link], "offer draw\nsay\nsay hello\n").exits(0).stdout;
    for part in [
        "--token ",
        "(seat 2)",
        "Black (X) to move",
        "Seats: 1 Ann",
        "offers `draw`",
        "say WORD",
        "Seat 2: Hello!",
    ] {
        assert!(printed.contains(part) && !printed.contains('\u{1b}'), "{part}: {printed}");
    }
    ann.until(|line| line["offer"] == json!({ "of": "draw", "by": 2 }));
    assert_eq!(ann.ask("accept")["status"], "drawn");
}

/// It uses the very lines that the manual gives.
#[test]
#[ignore = "needs nginx and openssl"]
fn a_game_is_played_over_tls_through_nginx() {
    let sandbox = Sandbox::new();
    let server = Served::start(&sandbox, &["--behind-proxy"]);
    let openssl = |arguments: &str| {
        exits_with(0, Command::new("openssl").args(arguments.split(' ')).current_dir(sandbox.path("")))
    };
    let request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1";
    openssl(&format!("{request} -subj /CN=authority -keyout authority.key -out authority.pem"));
    openssl(&format!(
        "{request} -subj /CN=site -keyout privkey.pem -out fullchain.pem -CA authority.pem -CAkey authority.key \
         -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE"
    ));

    let proxy = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let manual = std::fs::read_to_string("docs/hosting/server.md").unwrap();
    let site = manual.split("```nginx").nth(1).unwrap().split("```").next().unwrap();
    let site =
        site.replace("listen 443", &format!("listen {proxy}")).replace("127.0.0.1:8737", server.address());
    let site = site.replace("/etc/letsencrypt/live/games.example.org/", "");
    let folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|sort| format!("{sort}_temp_path {sort};"))
        .concat();
    sandbox.write("nginx.conf", format!("daemon off; master_process off; pid nginx.pid; events {{}} http {{ access_log access.log; {folders} {site} }}"));
    let mut nginx = Command::new("nginx");
    nginx.env("PATH", format!("{}:/usr/sbin", std::env::var("PATH").unwrap()));
    let _nginx = Running::start(nginx.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(sandbox.path("")));
    assert!((0..600).any(|_| {
        TcpStream::connect(proxy).inspect_err(|_| std::thread::sleep(Duration::from_millis(50))).is_ok()
    }));

    let url = format!("https://{proxy}");
    assert!(sandbox.fails(1, &["room", "gomoku", "--server", &url]).contains("certificate"));
    let trusting = |arguments: &[&str]| {
        let mut command = sandbox.command(arguments);
        command.env("SSL_CERT_FILE", sandbox.path("authority.pem"));
        command
    };
    let link = String::from_utf8(exits_with(0, &mut trusting(&["room", "gomoku", "--server", &url])).stdout)
        .unwrap();
    assert!(link.starts_with(&url));
    let mut ann = Running::start(&mut trusting(&["join", link.trim(), "--json"]));
    let token = ann.until(|_| true)["token"].as_str().unwrap().to_owned();
    let bo = Running::start(&mut trusting(&["join", link.trim(), "--json"]));
    ann.until(|line| line["status"] == "playing");
    assert_eq!(ann.ask("place 8 8")["ok"], true);
    bo.until(|line| stones(line) == 1);
    drop(ann);
    let log = || Some(sandbox.read("access.log")).filter(|log| log.contains("/socket"));
    let log = (0..600).find_map(|_| {
        log().or_else(|| {
            std::thread::sleep(Duration::from_millis(50));
            None
        })
    });
    assert!(!log.unwrap().contains(&token));
}

#[test]
fn a_race_goes_on_through_a_killed_server_and_its_link_then_verifies() {
    let sandbox = Sandbox::new();
    let mut server = Served::start(&sandbox, &[]);
    sandbox.write("short.lua", "return { layout = '1122' }");
    let link = make_room(&sandbox, &server, &["short.lua", "--race", "--players", "3"]);
    let [mut ann, mut bo, mut cy] =
        ["Ann", "Bo", "Cy"].map(|name| join(&sandbox, &link, &["--name", name]).0);
    for racer in [&ann, &bo, &cy] {
        let start = racer.until(|line| line["status"] == "playing");
        assert_eq!((&start["board"], start["rivals"].as_array().unwrap().len()), (&json!([[1, 1, 2, 2]]), 2));
    }
    assert_eq!(bo.ask("match 1 1 1 3")["ok"], false);
    let answer = bo.ask("match 1 1 1 2");
    assert_eq!((&answer["board"], &answer["place"]), (&json!([[0, 0, 2, 2]]), &json!(1)));
    let seen = ann.until(|line| line["place"] == 2);
    assert_eq!((&seen["board"], &seen["rivals"][0]["name"]), (&json!([[1, 1, 2, 2]]), &json!("Bo")));
    assert_eq!(seen["rivals"][0]["board"], json!([[0, 0, -2, -2]]));

    server.kill_and_restart(&sandbox);
    assert_eq!(bo.ask("match 1 3 1 4")["status"], "won");
    assert_eq!(cy.ask("resign")["status"], "lost");
    ann.ask("match 1 1 1 2");
    let last = ann.ask("match 1 3 1 4");
    assert_eq!(
        (&last["race_over"], &last["winners"], &last["place"]),
        (&json!(true), &json!([2]), &json!(2))
    );

    let verified: Value = serde_json::from_str(&sandbox.succeeds(&["verify", &link, "--json"])).unwrap();
    let places =
        verified["racers"].as_array().unwrap().iter().map(|racer| json!([racer["name"], racer["place"]]));
    assert_eq!(Value::from_iter(places), json!([["Ann", 2], ["Bo", 1], ["Cy", 3]]));
}

#[test]
fn a_room_and_a_short_link_take_the_levels_theme_along() {
    let sandbox = Sandbox::new();
    let server = Served::start(&sandbox, &[]);
    sandbox.write(
        "home/mods/dusk/1.svg",
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><circle r='7'/></svg>",
    );
    sandbox.write("five.lua", "return { game = 'gomoku', size = 9, theme = 'dusk' }");
    let room = make_room(&sandbox, &server, &["five.lua"]);
    let theme = ureq::get(format!("{room}/theme")).call().unwrap().into_body().read_to_string().unwrap();
    let theme: Value = serde_json::from_str(&theme).unwrap();
    assert!(theme["files"]["1.svg"]["Text"].as_str().unwrap().contains("circle"), "{theme}");

    let (link, friend) = (sandbox.succeeds(&["share", "five.lua", "--server", &server.url]), Sandbox::new());
    friend.succeeds(&["install", link.trim()]);
    assert!(friend.succeeds(&["list"]).contains("/dusk"));
}

/// `src/server/tests/stored.rs` has more about this file.
#[test]
fn games_that_a_server_of_version_1_stored_go_on_with_their_tokens() {
    let sandbox = Sandbox::new();
    sandbox.write("data/rooms.sqlite", include_bytes!("../data/server_1/rooms.sqlite"));
    let database = rusqlite::Connection::open(sandbox.path("data/rooms.sqlite")).unwrap();
    database.execute("UPDATE rooms SET opened = unixepoch()", []).unwrap();
    drop(database);
    let server = Served::start(&sandbox, &[]);
    let come_back = |id: &str, token| join(&sandbox, &format!("{}/r/{id}", server.url), &["--token", token]);

    let (mut ann, first) = come_back("y3xb95gft3mezv4b", "3tjbyn6pjq4k3479zx365wtu4vjziv6a");
    assert_eq!((&first["you"], &first["names"], stones(&first)), (&json!(2), &json!(["小波", "Ann"]), 3));
    assert_eq!(first["offer"], json!({ "of": "undo", "by": 1 }));
    assert_eq!(stones(&ann.ask("accept")), 2);

    let _ann = come_back("473exbbgnq3v67fs", "zz8x5m6bvgpxfyprqiyrt4hquyj7jrgc");
    let (mut bo, first) = come_back("473exbbgnq3v67fs", "tqmqy7q3fkp3seu848uykjfm7qcf2byw");
    assert_eq!((&first["board"], &first["score"]), (&json!([[1, 1, 0, 0, 0, 0]]), &json!(160)));
    assert_eq!(bo.ask("match 1 1 1 2")["status"], "won");
}
