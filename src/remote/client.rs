//! A guest in a hosted room. It comes back by itself after a lost connection, and asks again for whatever
//! was not answered.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use super::line::{Arrival, Line, SocketLine};
use super::running_clock::RunningClock;
use crate::host::{Clock, Host};
use crate::room::Report;
use crate::wire::{Ask, Asking, Hello, Link, Lobby, Rejection, ToClient, ToServer, Wish};

/// After this long with no message, the server is asked for one.
const QUIET: Duration = Duration::from_secs(25);
/// After this long with no message that is due, the connection counts as lost.
const PATIENCE: Duration = Duration::from_secs(12);
/// Before a new connection. It doubles after each that fails.
const FIRST_PAUSE: Duration = Duration::from_millis(200);
const LONGEST_PAUSE: Duration = Duration::from_secs(4);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Connection {
    /// For the first time.
    Connecting,
    Open,
    /// With the cause. It is being made again.
    Lost(String),
    /// For good.
    Rejected(Rejection),
}

/// What is done if nothing arrives first.
#[derive(Clone, Copy)]
enum Alarm {
    Ping,
    GiveUp,
    Connect,
}

pub struct Remote {
    line: Box<dyn Line>,
    clock: Clock,
    hello: Hello,
    connection: Connection,
    alarm: Option<(Duration, Alarm)>,
    pause: Duration,
    lobby: Option<Lobby>,
    replay: Option<(u32, Arc<str>)>,
    game_time: RunningClock,
    last_id: u32,
    unanswered: VecDeque<Asking>,
    news: VecDeque<ToClient>,
}

impl Remote {
    pub fn join(link: &Link, hello: Hello, host: &Host) -> Self {
        Self::over(Box::new(SocketLine::new(link, &host.jobs)), hello, host.clock.clone())
    }

    pub fn over(line: Box<dyn Line>, hello: Hello, clock: Clock) -> Self {
        let mut remote = Self {
            line,
            clock,
            hello,
            connection: Connection::Connecting,
            alarm: None,
            pause: FIRST_PAUSE,
            lobby: None,
            replay: None,
            game_time: RunningClock::default(),
            last_id: 0,
            unanswered: VecDeque::new(),
            news: VecDeque::new(),
        };
        remote.connect();
        remote
    }

    #[cfg(test)]
    pub fn token(&self) -> &crate::wire::Token {
        &self.hello.token
    }

    pub fn connection(&self) -> &Connection {
        &self.connection
    }

    /// The last that has arrived.
    pub fn lobby(&self) -> Option<&Lobby> {
        self.lobby.as_ref()
    }

    /// The text of the last that has arrived, with the number of its game.
    pub fn replay(&self) -> Option<&(u32, Arc<str>)> {
        self.replay.as_ref()
    }

    pub fn is_awaiting_answer(&self) -> bool {
        !self.unanswered.is_empty()
    }

    /// Returns the id that the answer will have.
    pub fn ask(&mut self, ask: Ask) -> u32 {
        self.last_id += 1;
        let asking =
            Asking { id: self.last_id, game: self.lobby.as_ref().map_or(0, |lobby| lobby.game), ask };
        if self.connection == Connection::Open {
            self.send(&ToServer::Asking(asking.clone()));
        }
        self.unanswered.push_back(asking);
        self.last_id
    }

    /// Takes in what has arrived, and adds the game's time if that is running.
    pub fn update(&mut self) {
        while let Some(arrival) = self.line.poll() {
            match arrival {
                Arrival::Frame(messages) => messages.into_iter().for_each(|message| self.hear(message)),
                Arrival::Lost(cause) => self.lose(cause),
            }
        }
        match self.alarm.take_if(|(at, _)| *at <= self.clock.now()) {
            Some((_, Alarm::Ping)) => self.send(&ToServer::Ping),
            Some((_, Alarm::GiveUp)) => self.lose("the server does not answer".into()),
            Some((_, Alarm::Connect)) => self.connect(),
            None => {}
        }
        if let Some(time) = self.game_time.read(self.clock.now()) {
            self.news.push_back(ToClient::Game(Report::Time(time)));
        }
    }

    /// The oldest message that [`Remote::update`] has taken in and that has not been handed out.
    pub fn take_news(&mut self) -> Option<ToClient> {
        self.news.pop_front()
    }

    /// How long until [`Remote::update`] has something to do, if nothing arrives first.
    pub fn next_tick(&self) -> Option<Duration> {
        let (now, alarm) = (self.clock.now(), self.alarm.map(|(at, _)| at));
        alarm.map(|at| at.saturating_sub(now)).into_iter().chain(self.game_time.next_tick(now)).min()
    }

    fn connect(&mut self) {
        self.line.connect(&self.hello);
        self.set_alarm(PATIENCE, Alarm::GiveUp);
    }

    /// Every message gets a message back.
    fn send(&mut self, message: &ToServer) {
        self.line.send(message);
        if !matches!(self.alarm, Some((_, Alarm::GiveUp))) {
            self.set_alarm(PATIENCE, Alarm::GiveUp);
        }
    }

    fn set_alarm(&mut self, after: Duration, alarm: Alarm) {
        self.alarm = Some((self.clock.now() + after, alarm));
    }

    fn hear(&mut self, message: ToClient) {
        self.set_alarm(QUIET, Alarm::Ping);
        match &message {
            ToClient::Rejected(why) if why.is_passing() => return self.lose(why.problem().one_line()),
            ToClient::Rejected(why) => {
                (self.connection, self.alarm) = (Connection::Rejected(why.clone()), None);
                self.game_time.stop();
            }
            ToClient::Lobby(lobby) => self.enter((**lobby).clone()),
            ToClient::Game(report) => self.game_time.follow(report, self.clock.now()),
            ToClient::Replay(text) => {
                self.replay = self.lobby.as_ref().map(|lobby| (lobby.game, text.clone()))
            }
            ToClient::Answer { id, .. } => {
                self.unanswered.retain(|asking| asking.id != *id);
                self.pause = FIRST_PAUSE;
            }
            _ => {}
        }
        self.news.push_back(message);
    }

    fn enter(&mut self, lobby: Lobby) {
        // A token gets its chair back whatever it wishes. One that has got up must not be seated again.
        self.hello.wish = Wish::Watch;
        self.lobby = Some(lobby);
        if std::mem::replace(&mut self.connection, Connection::Open) == Connection::Open {
            return;
        }
        if self.unanswered.is_empty() {
            self.pause = FIRST_PAUSE;
        }
        for asking in self.unanswered.clone() {
            self.send(&ToServer::Asking(asking));
        }
    }

    fn lose(&mut self, cause: String) {
        if matches!(self.connection, Connection::Rejected(_))
            || matches!(self.alarm, Some((_, Alarm::Connect)))
        {
            return;
        }
        self.connection = Connection::Lost(cause);
        self.game_time.stop();
        self.set_alarm(self.pause, Alarm::Connect);
        self.pause = (self.pause * 2).min(LONGEST_PAUSE);
    }
}
