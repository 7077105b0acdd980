//! Rooms as players meet them, against a server in this process.

mod by_link;
mod cards;
mod code;
mod inviting;
mod playing;
mod racing;
mod returning;

use std::sync::Arc;

use crate::app::Route;
use crate::app::harness::Harness;
use crate::app::input::Input;
use crate::app::route::Invite;
use crate::content::{Home, Script};
use crate::library::catalog;
use crate::replay::{Replay, Store};
use crate::server::tests::TestServer;

const GOMOKU: &str = "name = 'Five', game = 'gomoku', size = 9";

fn invite_to(keys: &str) -> Invite {
    Invite { bundle: Arc::new(Script::inline("level", &format!("return {{ {keys} }}")).into()), game: None }
}

fn invite_to_level(id: &str) -> Invite {
    Invite { bundle: Arc::new(catalog::find_level(&Home::in_memory(), id).unwrap().into()), game: None }
}

fn player_at(home: Home, name: &str) -> Harness {
    let mut app = Harness::at(home);
    app.context().settings.name = Some(name.into());
    app.expect_board(9, 9).send([]);
    app
}

fn player(name: &str) -> Harness {
    player_at(Home::in_memory(), name)
}

/// The same player in a window that has just been opened.
fn restarted(mut app: Harness) -> Harness {
    let (home, name) = (app.context().home.clone(), app.context().player_name());
    drop(app);
    player_at(home, &name)
}

impl Harness {
    fn paste(&mut self, text: &str) -> &mut Self {
        self.outputs.borrow_mut().clipboard = Some(text.into());
        self.send([Input::Command('v')])
    }

    fn copy_link(&mut self) -> String {
        self.click("share.link").outputs.borrow_mut().clipboard.take().unwrap()
    }

    #[track_caller]
    fn comes_to_show(&mut self, words: &str) -> &mut Self {
        self.until(|app| app.shows(words))
    }

    /// As [`Harness::until`], with the clock running, as it must for a new connection or a result.
    #[track_caller]
    fn in_time(&mut self, done: impl Fn(&mut Self) -> bool) -> &mut Self {
        self.until(|app| done(app.wait(0.02)))
    }

    fn is_called(&self) -> bool {
        self.title().starts_with("● Your turn")
    }

    /// Waits for the turn, and then until the server has taken the stone.
    #[track_caller]
    fn put_stone(&mut self, row: u8, col: u8) -> &mut Self {
        self.until(|app| app.is_called()).click_cells(&[(row, col)]).until(|app| !app.is_called())
    }

    fn replays(&mut self) -> Vec<Replay> {
        let store = Store::of(&self.context().home);
        store.names().iter().map(|name| store.read(name).unwrap()).collect()
    }
}

/// Ann in the lobby of a new room, and its link.
fn hosted(server: &TestServer, invite: Invite) -> (Harness, String) {
    let mut ann = player("Ann");
    ann.context().settings.server = Some(server.url().to_string());
    let link = ann.open(Route::Invite(invite)).reaches("lobby").copy_link();
    (ann, link)
}

fn guest(name: &str, link: &str) -> Harness {
    let mut app = player(name);
    app.paste(link).until(|app| ["lobby", "play"].contains(&app.screen().as_str()));
    app
}

/// Ann and Bo at the board, and the link of their room.
fn at_the_board(server: &TestServer, keys: &str) -> (Harness, Harness, String) {
    let (mut ann, link) = hosted(server, invite_to(keys));
    let bo = guest("Bo", &link);
    ann.reaches("play");
    (ann, bo, link)
}

/// The first player makes five in the top row.
fn win(first: &mut Harness, second: &mut Harness) {
    for col in 1..5 {
        first.put_stone(1, col);
        second.put_stone(3, col);
    }
    first.put_stone(1, 5).in_time(|app| app.screen() == "won");
}
