//! `lianlian join`: a seat in a room, with no window.

mod command;
mod printer;
mod race;

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use self::command::Command;
use self::printer::{Line, Printer};
use super::run::read_line;
use super::run::reply::Reply;
use super::{Failure, Format, Outcome, report};
use crate::host::Host;
use crate::model::Action;
use crate::problem::Problem;
use crate::remote::{Connection, Remote};
use crate::room::race::{RaceMirror, RaceReport, RaceRequest};
use crate::room::{Mirror, Report, Request};
use crate::text::Language;
use crate::wire::{
    Ask, Chair, Denial, Emote, Hello, Link, Lobby, Proposal, Stage, Target, ToClient, Token, Wish,
};

/// It gives up once the server has been out of reach for this long.
const LONGEST_OUTAGE: Duration = Duration::from_secs(120);

/// Takes the next free seat in a room, and then works like `run`, in real time
#[derive(clap::Args)]
pub struct Args {
    /// The room's link
    link: String,
    /// What the others, and the replay, call you
    #[arg(long, value_name = "N", default_value = "")]
    name: String,
    /// Takes no seat
    #[arg(long)]
    watch: bool,
    /// Takes the seat again that printed this token
    #[arg(long, value_name = "T", conflicts_with = "watch")]
    token: Option<String>,
    #[command(flatten)]
    format: Format,
}

/// What wakes the loop.
enum Wake {
    Network,
    /// `None` is the end of the input.
    Typed(Option<Result<String, String>>),
}

pub fn run(args: Args) -> Outcome {
    let link = Link::find(&args.link).filter(|link| link.target == Target::Room);
    let link = link
        .ok_or_else(|| Problem::error("that is not a room's link, which ends with /r/ and 16 characters"))?;
    let (token, wish) = match args.token {
        Some(text) => (Token::try_from(text.trim().to_owned()).map_err(Problem::error)?, Wish::Return),
        None => (Token::random(), if args.watch { Wish::Watch } else { Wish::Play }),
    };
    let (sender, wakes) = mpsc::channel();
    let next_line = read_input(sender.clone());
    let host = Host::system(move || drop(sender.send(Wake::Network)));
    let remote = Remote::join(&link, Hello { name: args.name, token: token.clone(), wish }, &host);
    let mut guest = Guest::new(remote, Printer::new(args.format, token), wish);
    let (mut typed, mut outage) = (VecDeque::new(), None);
    loop {
        guest.listen()?;
        check_connection(&guest.remote, &link, &mut outage)?;
        while guest.is_ready()
            && let Some(line) = typed.pop_front()
        {
            let Some(line) = line else { return Ok(()) };
            if !guest.take(line)? {
                return Ok(());
            }
            next_line.send(()).ok();
        }
        let wake = guest.next_tick().map_or_else(|| wakes.recv().ok(), |wait| wakes.recv_timeout(wait).ok());
        if let Some(Wake::Typed(line)) = wake {
            typed.push_back(line);
        }
    }
}

/// Reads a line, and then another each time that it is told to.
fn read_input(lines: Sender<Wake>) -> Sender<()> {
    let (go_on, told) = mpsc::channel();
    std::thread::spawn(move || {
        while lines.send(Wake::Typed(read_line(&mut io::stdin().lock()).unwrap_or(None))).is_ok()
            && told.recv().is_ok()
        {}
    });
    go_on
}

/// `outage` is when the connection was lost, if it is.
fn check_connection(remote: &Remote, link: &Link, outage: &mut Option<Instant>) -> Result<(), Problem> {
    match remote.connection() {
        Connection::Rejected(why) => return Err(why.problem()),
        Connection::Lost(cause)
            if remote.lobby().is_none() || outage.is_some_and(|at| at.elapsed() > LONGEST_OUTAGE) =>
        {
            return Err(link.server.unreachable(cause));
        }
        Connection::Lost(cause) if outage.is_none() => {
            report(link.server.unreachable(cause).into_warning().with_help("trying again".to_owned()));
            *outage = Some(Instant::now());
        }
        Connection::Open => *outage = None,
        Connection::Connecting | Connection::Lost(_) => {}
    }
    Ok(())
}

/// What must happen before the last line of the input is answered.
#[derive(Clone, Copy, PartialEq)]
enum Awaited {
    Answer { is_hint: bool },
    Hint,
    Time(Instant),
}

/// What has been heard since the last line was printed.
#[derive(Default)]
struct Unprinted {
    news: Reply,
    emotes: Vec<(Chair, Emote)>,
    is_new_view: bool,
    is_new_lobby: bool,
    has_race_news: bool,
}

struct Guest {
    remote: Remote,
    printer: Printer,
    wish: Wish,
    lobby: Option<Lobby>,
    game: Option<Mirror>,
    /// In a race, `game` is the player's own board.
    race: Option<RaceMirror>,
    started: Instant,
    awaited: Option<Awaited>,
    unprinted: Unprinted,
}

impl Guest {
    fn new(remote: Remote, printer: Printer, wish: Wish) -> Self {
        Self {
            remote,
            printer,
            wish,
            lobby: None,
            game: None,
            race: None,
            started: Instant::now(),
            awaited: None,
            unprinted: Unprinted::default(),
        }
    }

    fn is_ready(&self) -> bool {
        self.lobby.is_some() && self.awaited.is_none()
    }

    fn next_tick(&self) -> Option<Duration> {
        let waiting = match self.awaited {
            Some(Awaited::Time(until)) => Some(until.saturating_duration_since(Instant::now())),
            _ => None,
        };
        waiting.into_iter().chain(self.remote.next_tick()).min()
    }

    /// Prints what the room has said.
    fn listen(&mut self) -> Outcome {
        self.remote.update();
        while let Some(message) = self.remote.take_news() {
            self.hear(message)?;
        }
        let is_seeking_hint = self.game.as_ref().is_some_and(|game| game.conditions.is_seeking_hint);
        match self.awaited {
            Some(Awaited::Time(until)) if until <= Instant::now() => self.reply(None)?,
            Some(Awaited::Hint) if !is_seeking_hint => self.reply(None)?,
            Some(Awaited::Hint) => {}
            _ => self.flush()?,
        }
        match self.lobby.as_ref().map(|lobby| &lobby.stage) {
            Some(Stage::Stopped(cause)) => {
                Err(Problem::error(format!("the game has stopped: {cause}")).into())
            }
            _ => Ok(()),
        }
    }

    fn hear(&mut self, message: ToClient) -> Outcome {
        match message {
            ToClient::Lobby(lobby) => self.hear_lobby(*lobby)?,
            ToClient::Game(Report::Opened(opened)) => {
                let game = self.game.insert(Mirror::new(*opened));
                self.unprinted.news.events.clone_from(&game.view.events);
                self.unprinted.is_new_view = true;
            }
            ToClient::Game(report) => {
                if let Report::Changed { view, .. } = &report {
                    self.flush_view()?;
                    self.unprinted.news.events.extend(view.events.iter().cloned());
                    self.unprinted.is_new_view = true;
                }
                self.game.iter_mut().for_each(|game| game.follow(&report));
            }
            ToClient::Race(report) => self.hear_race(report)?,
            ToClient::Emote(chair, emote) => self.unprinted.emotes.push((chair, emote)),
            ToClient::Answer { denial: None, .. }
                if self.awaited == Some(Awaited::Answer { is_hint: true }) =>
            {
                self.awaited = Some(Awaited::Hint);
            }
            ToClient::Answer { denial, .. } => {
                self.reply(denial.map(|denial| denial.sentence(Language::English)))?
            }
            ToClient::Replay(_) | ToClient::Pong | ToClient::Rejected(_) => {}
        }
        Ok(())
    }

    /// It shows no attack in flight, so each lands when the race stops waiting for that.
    fn hear_race(&mut self, report: RaceReport) -> Outcome {
        let board = match &report {
            RaceReport::Opened(opened) => opened.board.as_ref(),
            RaceReport::Board(board) => Some(&**board),
            _ => None,
        };
        let view = board.map(|board| board.view.clone());
        if view.is_some() {
            self.flush_view()?;
        }
        self.unprinted.has_race_news |=
            !matches!(report, RaceReport::Attack { .. } | RaceReport::Refused(..));
        match &mut self.race {
            Some(race) => race.follow(report, self.started.elapsed()),
            None => self.race = RaceMirror::new(report, self.started.elapsed()),
        }
        if let Some((race, view)) = self.race.as_ref().zip(view) {
            self.unprinted.news.events.extend(view.events.iter().cloned());
            self.unprinted.is_new_view = true;
            self.game = Some(Mirror::new((race.card.level.clone(), view)));
        }
        Ok(())
    }

    /// In a race a move names its tiles, and an undo needs nobody's agreement.
    fn race_command(&mut self, command: Command) -> Command {
        let action = match command {
            Command::Play(Request::Act(action)) => {
                self.game.as_ref().map_or(action, |game| game.view.offer.moves.spelt_like(action))
            }
            Command::Ask(Ask::Propose(Proposal::TakeBack)) => Action::Undo,
            Command::Play(Request::Hint) if self.race.is_some() => {
                return Command::Ask(Ask::Propose(Proposal::Hints));
            }
            _ => return command,
        };
        let attempt = self.race.as_mut().and_then(|race| race.attempt(action));
        attempt.map_or(command, |attempt| Command::Ask(Ask::Race(RaceRequest::Act(attempt))))
    }

    fn hear_lobby(&mut self, lobby: Lobby) -> Outcome {
        if self.wish == Wish::Play && lobby.you.is_none() && self.lobby.is_none() {
            let problem = Problem::error("this room has no free seat");
            return Err(problem
                .with_help("`--watch` watches, and `--token` takes your own seat again".to_owned())
                .into());
        }
        if self.lobby.as_ref().is_some_and(|old| old.game != lobby.game || lobby.stage == Stage::Waiting) {
            self.flush()?;
            (self.game, self.race) = (None, None);
        }
        // Who is connected is no change of the game, and JSON does not tell it.
        let names = |lobby: &Lobby| {
            Vec::from_iter(lobby.chairs.iter().map(|sitter| Some(sitter.as_ref()?.occupant.clone())))
        };
        let told = |lobby: &Lobby| (names(lobby), lobby.you, lobby.stage.clone(), lobby.proposal.clone());
        self.unprinted.is_new_lobby |= self.lobby.as_ref().map(told) != Some(told(&lobby));
        self.lobby = Some(lobby);
        Ok(())
    }

    /// Returns whether to go on.
    fn take(&mut self, line: Result<String, String>) -> Result<bool, Failure> {
        let Some(lobby) = &self.lobby else { return Ok(true) };
        let command = line.and_then(|line| Command::parse(&line, lobby));
        match (command.map(|command| self.race_command(command)), &self.game) {
            (Ok(Command::Quit), _) => return Ok(false),
            (Ok(Command::Ask(ask)), _) => self.ask(ask),
            (Ok(Command::Play(mut request)), Some(game)) => {
                if let Request::Act(action) = &mut request {
                    *action = game.view.offer.moves.spelt_like(*action);
                }
                self.ask(Ask::Play { number: game.view.number, request })
            }
            (Ok(Command::Play(_)), None) => {
                self.reply(Some(Denial::NotStarted.sentence(Language::English)))?
            }
            (Ok(Command::Wait(time)), _) => self.awaited = Some(Awaited::Time(Instant::now() + time)),
            (Ok(Command::Help), _) => {
                self.unprinted.news.note = Some(command::help());
                self.reply(None)?;
            }
            (Err(slip), _) => self.reply(Some(slip))?,
        }
        Ok(true)
    }

    fn ask(&mut self, ask: Ask) {
        self.awaited =
            Some(Awaited::Answer { is_hint: matches!(ask, Ask::Play { request: Request::Hint, .. }) });
        self.remote.ask(ask);
    }

    fn reply(&mut self, error: Option<String>) -> Outcome {
        (self.unprinted.news.error, self.awaited) = (error, None);
        self.print(true)
    }

    /// Each view gets a line of its own.
    fn flush_view(&mut self) -> Outcome {
        if self.unprinted.is_new_view { self.print(false) } else { Ok(()) }
    }

    fn flush(&mut self) -> Outcome {
        let Unprinted { emotes, is_new_view, is_new_lobby, has_race_news, .. } = &self.unprinted;
        if *is_new_view || *is_new_lobby || *has_race_news || !emotes.is_empty() {
            self.print(false)
        } else {
            Ok(())
        }
    }

    fn print(&mut self, is_reply: bool) -> Outcome {
        let Unprinted { news, emotes, is_new_view, .. } = &std::mem::take(&mut self.unprinted);
        let Some(lobby) = &self.lobby else { return Ok(()) };
        if let Some(race) = &mut self.race {
            race.update(self.started.elapsed());
            race.take_requests();
            self.game.iter_mut().zip(race.view()).for_each(|(game, view)| game.view.now = view.now);
        }
        let (game, race, is_new_view) = (self.game.as_ref(), self.race.as_ref(), *is_new_view);
        self.printer.print(&Line { lobby, game, race, news, emotes, is_reply, is_new_view })
    }
}
