//! A server in miniature: one room, its storage, and connections that a test can cut.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use crate::content::{Bundle, Script};
use crate::host::Host;
use crate::hosted::{GuestId, Hosted, Standing, Stored};
use crate::model::Action;
use crate::remote::{Arrival, Line, Remote};
use crate::room::{Mirror, Report, Request, View};
use crate::wire::{Ask, Codec, Denial, Hello, Lobby, Terms, ToClient, ToServer, Token, Wish};

#[derive(Default)]
struct Connection {
    codec: Codec,
    frames: VecDeque<String>,
}

struct Inside {
    room: Hosted,
    stored: Stored,
    connections: BTreeMap<GuestId, Connection>,
    last_guest: u64,
    /// Every frame that was ever sent, with the name in its connection's hello.
    sent: Vec<(String, String)>,
    names: BTreeMap<GuestId, String>,
}

#[derive(Clone)]
pub struct World {
    inside: Rc<RefCell<Inside>>,
    pub host: Host,
}

fn through_text<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

impl Inside {
    fn update(&mut self) {
        let output = self.room.update();
        if let Some(replay) = output.changes.closed_journal {
            (self.stored.earlier_replay, self.stored.journal) = (replay, Vec::new());
        }
        if let Some(standing) = &output.changes.standing {
            self.stored.standing = through_text(standing);
        }
        self.stored.journal.extend(through_text(&output.changes.deeds));
        output.letters.into_iter().for_each(|(guest, messages)| self.send(guest, messages));
    }

    fn send(&mut self, guest: GuestId, messages: Vec<ToClient>) {
        if let Some(connection) = self.connections.get_mut(&guest) {
            let frame = connection.codec.write(messages);
            self.sent.push((self.names[&guest].clone(), frame.clone()));
            connection.frames.push_back(frame);
        }
    }
}

impl World {
    pub fn new(source: &str) -> Self {
        Self::of(Script::inline("test", source).into(), Terms::default())
    }

    pub fn of(scripts: Bundle, terms: Terms) -> Self {
        let (scripts, standing, host) = (Arc::new(scripts), Standing::new(terms, None), Host::fake());
        let stored = Stored { scripts, standing, journal: Vec::new(), earlier_replay: None };
        let room = Hosted::open(stored.clone(), host.clone()).unwrap();
        let (connections, sent, names) = Default::default();
        Self {
            inside: Rc::new(RefCell::new(Inside { room, stored, connections, last_guest: 0, sent, names })),
            host,
        }
    }

    pub fn join(&self, name: &str) -> Person {
        self.enter(Hello { name: name.into(), token: Token::random(), wish: Wish::Play })
    }

    pub fn enter(&self, hello: Hello) -> Person {
        let line = Box::new(TestLine { world: self.clone(), open: None });
        let mut person = Person {
            remote: Remote::over(line, hello, self.host.clock.clone()),
            game: None,
            heard: Vec::new(),
        };
        person.listen();
        person
    }

    pub fn wait(&self, millis: u64) {
        self.host.clock.advance(Duration::from_millis(millis));
        self.inside.borrow_mut().update();
    }

    /// Loses every connection, with whatever was on its way to a guest.
    pub fn cut(&self) {
        let inside = &mut *self.inside.borrow_mut();
        std::mem::take(&mut inside.connections).into_keys().for_each(|guest| inside.room.dismiss(guest));
        inside.update();
    }

    /// Loses all that was not stored, and comes back after that long.
    pub fn restart(&self, millis: u64) {
        let inside = &mut *self.inside.borrow_mut();
        inside.connections.clear();
        self.host.clock.advance(Duration::from_millis(millis));
        inside.room = Hosted::open(inside.stored.clone(), self.host.clone()).unwrap();
    }

    pub fn room<T>(&self, look: impl FnOnce(&mut Hosted) -> T) -> T {
        look(&mut self.inside.borrow_mut().room)
    }

    pub fn stored(&self) -> Stored {
        self.inside.borrow().stored.clone()
    }

    /// Every byte that the guests of this name were sent.
    pub fn sent_to(&self, name: &str) -> Vec<String> {
        self.inside
            .borrow()
            .sent
            .iter()
            .filter(|(to, _)| to == name)
            .map(|(_, frame)| frame.clone())
            .collect()
    }
}

struct TestLine {
    world: World,
    open: Option<(GuestId, Codec)>,
}

impl Line for TestLine {
    fn connect(&mut self, hello: &Hello) {
        let inside = &mut *self.world.inside.borrow_mut();
        inside.last_guest += 1;
        let guest = GuestId(inside.last_guest);
        if let Some((earlier, _)) = self.open.replace((guest, Codec::default())) {
            inside.room.dismiss(earlier);
        }
        inside.connections.insert(guest, Connection::default());
        inside.names.insert(guest, hello.name.clone());
        if let Err(why) = inside.room.admit(guest, through_text(hello)) {
            inside.send(guest, vec![ToClient::Rejected(why)]);
        }
        inside.update();
    }

    fn send(&mut self, message: &ToServer) {
        let inside = &mut *self.world.inside.borrow_mut();
        let Some(&(guest, _)) =
            self.open.as_ref().filter(|(guest, _)| inside.connections.contains_key(guest))
        else {
            return;
        };
        match through_text(message) {
            ToServer::Asking(asking) => inside.room.receive(guest, asking),
            ToServer::Ping => inside.send(guest, vec![ToClient::Pong]),
        }
        inside.update();
    }

    fn poll(&mut self) -> Option<Arrival> {
        let (guest, codec) = self.open.as_mut()?;
        match self.world.inside.borrow_mut().connections.get_mut(guest) {
            Some(connection) => Some(Arrival::Frame(codec.read(&connection.frames.pop_front()?).unwrap())),
            None => self.open.take().map(|_| Arrival::Lost("cut".into())),
        }
    }
}

/// A client, with all that it has heard.
pub struct Person {
    pub remote: Remote,
    pub game: Option<Mirror>,
    pub heard: Vec<ToClient>,
}

impl Person {
    pub fn listen(&mut self) -> &mut Self {
        self.remote.update();
        while let Some(message) = self.remote.take_news() {
            match (&message, &mut self.game) {
                (ToClient::Game(Report::Opened(opened)), game) => {
                    *game = Some(Mirror::new((**opened).clone()))
                }
                (ToClient::Game(report), Some(game)) => game.follow(report),
                _ => {}
            }
            self.heard.push(message);
        }
        self
    }

    /// Finds that its connection is lost, and makes a new one.
    pub fn come_back(&mut self, world: &World) {
        self.listen();
        world.wait(200);
        self.listen().listen();
    }

    pub fn lobby(&mut self) -> Lobby {
        self.listen().remote.lobby().unwrap().clone()
    }

    pub fn view(&mut self) -> View {
        self.listen().game.as_ref().unwrap().view.clone()
    }

    pub fn answer_to(&mut self, asked: u32) -> Option<Option<Denial>> {
        self.listen().heard.iter().find_map(|message| match message {
            ToClient::Answer { id, denial } if *id == asked => Some(denial.clone()),
            _ => None,
        })
    }

    pub fn ask(&mut self, ask: Ask) -> Option<Denial> {
        let id = self.listen().remote.ask(ask);
        self.answer_to(id).expect("every request is answered")
    }

    pub fn act(&mut self, action: Action) -> Option<Denial> {
        let number = self.view().number;
        self.ask(Ask::Play { number, request: Request::Act(action) })
    }

    pub fn replay(&mut self) -> Option<crate::replay::Replay> {
        self.listen().heard.iter().rev().find_map(|message| match message {
            ToClient::Replay(text) => Some(crate::replay::Replay::parse(text).unwrap()),
            _ => None,
        })
    }
}
