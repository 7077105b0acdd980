//! The gallery through its HTTP interface, as players with keys of their own use it.

mod fuzz;
mod limits;
mod links;
mod publishing;
mod scores;
mod stored;

use std::sync::Arc;

use super::Store;
use crate::content::{Bundle, Files, Pack, Script};
use crate::host::net::{Request, Response};
use crate::model::{Action, Millis};
use crate::referee::Referee;
use crate::remote::gallery::{self, Answer, Signer, Upload};
use crate::replay::{Meta, Origin, Replay};
use crate::server::tests::TestServer;
use crate::wire::Link;
use crate::wire::gallery::{Browsing, Card, Entered, Key, RowQuery, Scoreboard, Standings};

const POND: &str = "return { name = 'Pond', layout = '1 1 2 2' }";

fn open_server() -> TestServer {
    TestServer::with(|config| config.gallery.lists_at_once = true)
}

fn player(server: &TestServer) -> Signer {
    Signer { server: server.url(), keys: vec![Key::random()] }
}

fn operator(server: &TestServer) -> Store {
    Store::open(server.data()).unwrap()
}

fn start(source: &str) -> Referee {
    start_on(Script::inline("pond", source).into(), 1)
}

fn start_on(bundle: Bundle, seed: u64) -> Referee {
    Referee::start(Arc::new(bundle), seed).unwrap()
}

fn record(game: &Referee) -> Replay {
    Replay::of(game, &Meta::now(Origin::Played))
}

/// Makes the first legal move every `pace` milliseconds, and gives up where there is none.
fn played_out(mut game: Referee, pace: u32) -> Replay {
    while !game.has_ended() {
        let action = game.legal_actions().first().copied().unwrap_or(Action::Resign);
        game.apply(game.state().now + Millis(pace), action).unwrap();
    }
    record(&game)
}

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let files = Files::in_memory(String::new(), files.iter().map(|(path, text)| (path.to_string(), *text)));
    Pack { id: "pack".into(), builtin: false, files }.zip_bytes().unwrap()
}

/// A pack of one level. `keys` are those of its manifest, one a line.
fn pack(keys: &str, level: &str) -> Upload {
    Upload::published("lake", &zip(&[("pack.ron", &format!("(\n{keys}\n)")), ("pond.lua", level)]), None)
}

impl Signer {
    fn put(&self, upload: &Upload) -> Link {
        self.server.short_link(&self.upload(upload).send().unwrap().id)
    }

    fn share_level(&self, source: &str) -> Link {
        self.put(&Upload::level(&record(&start(source))))
    }

    fn score(&self, link: &Link, replay: &Replay, name: &str) -> Answer<Entered> {
        self.enter(&board(link), replay, name, false).send()
    }
}

fn board(link: &Link) -> Scoreboard {
    Scoreboard::find(&link.to_string(), Default::default()).unwrap()
}

fn card(link: &Link) -> Card {
    gallery::card(link).send().unwrap()
}

fn table(link: &Link) -> Standings {
    gallery::standings(&board(link), &RowQuery::default(), &[]).send().unwrap()
}

fn names(standings: &Standings) -> Vec<&str> {
    standings.rows.iter().map(|row| row.name.as_str()).collect()
}

/// The English names of the packs on the first page.
fn listed(server: &TestServer, browsing: Browsing) -> Vec<String> {
    let cards = gallery::browse(&server.url(), &browsing).send().unwrap().cards;
    cards.iter().map(|card| card.about.name.english().into()).collect()
}

fn found(server: &TestServer, search: &str) -> Vec<String> {
    listed(server, Browsing { search: search.into(), ..Browsing::default() })
}

#[track_caller]
fn refusal<T>(answer: Answer<T>) -> String {
    Vec::from_iter(answer.err().expect("it is refused").iter().map(|problem| problem.one_line())).join("\n")
}

fn get(address: String) -> Response {
    Request::get(address).send().unwrap()
}
