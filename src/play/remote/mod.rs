//! A game by turns in a room on a server, with the person at this screen in one of its seats or watching.

mod guess;

use self::guess::Guess;
use super::session::News;
use super::sitting::Sitting;
use crate::level::Presentation;
use crate::model::{Action, Cell, Player, Question, Seat};
use crate::remote::Remote;
use crate::replay::Occupant;
use crate::room::{Conditions, Mirror, Report, Request, View};
use crate::text::Language;
use crate::wire::{Ask, Chair, Denial, Emote, Lobby, OpenProposal, Sitter, ToClient};

/// What has happened in a room, apart from its game's own news.
pub enum Happening {
    /// A rematch has begun.
    NewGame,
    /// The connection is back, and the game is as the server has it.
    Resumed,
    Emote(Chair, Emote),
    /// This player's offer was turned down.
    Declined,
    Denied(Denial),
}

pub struct RemoteSession {
    remote: Remote,
    /// The last that was heard.
    lobby: Lobby,
    mirror: Mirror,
    /// Which of the room's games the mirror has.
    game: u32,
    /// With the id of the request that it waits on.
    guess: Option<(u32, Guess)>,
    /// The covered tile that the room was last told is selected.
    selected: Option<Cell>,
    /// Whether this player has asked for the open offer to be closed.
    is_withdrawing: bool,
    news: Vec<News>,
    happenings: Vec<Happening>,
}

impl RemoteSession {
    pub fn new(remote: Remote, lobby: Lobby, opening: (Presentation, View)) -> Self {
        let mut session = Self {
            remote,
            game: lobby.game,
            lobby,
            mirror: Mirror::new(opening),
            guess: None,
            selected: None,
            is_withdrawing: false,
            news: Vec::new(),
            happenings: Vec::new(),
        };
        session.listen();
        session
    }

    pub fn remote(&self) -> &Remote {
        &self.remote
    }

    pub fn lobby(&self) -> &Lobby {
        &self.lobby
    }

    /// `None` for a spectator.
    pub fn seat(&self) -> Option<Seat> {
        self.lobby.you?.seat()
    }

    /// Whether the server last said that it waits for this player. A move on its way does not change that.
    pub fn is_awaited(&self) -> bool {
        self.mirror.view.offer.is_turn && !self.mirror.view.is_over() && !self.lobby.stage.has_ended()
    }

    /// The offer that is open, if it waits for this player.
    pub fn proposal_to_answer(&self) -> Option<&OpenProposal> {
        let (seat, view) = (self.seat()?, &self.mirror.view);
        let has_say = view.is_over() || !view.turn.is_out(view.turn.player_of(seat));
        self.lobby.proposal.as_ref().filter(|open| has_say && !open.agreed.contains(&seat.into()))
    }

    pub fn ask(&mut self, ask: Ask) {
        self.is_withdrawing |= ask == Ask::Decline;
        self.remote.ask(ask);
    }

    pub fn ask_for_hint(&mut self) {
        self.request(Request::Hint);
    }

    /// Takes in what has arrived. The news is kept until it is asked for.
    pub fn listen(&mut self) {
        self.remote.update();
        let (before, had_hints) = ((self.game, self.mirror.view.number), self.lobby.has_hints);
        let mut had_offered = false;
        while let Some(message) = self.remote.take_news() {
            had_offered |= self.lobby.proposal.as_ref().is_some_and(|open| Some(open.by) == self.lobby.you);
            match message {
                ToClient::Lobby(lobby) => self.lobby = *lobby,
                ToClient::Game(report) => self.follow(report),
                ToClient::Emote(chair, emote) => self.happenings.push(Happening::Emote(chair, emote)),
                ToClient::Answer { id, denial } => self.settle(id, denial),
                _ => {}
            }
        }
        // An offer that is accepted or outdated changes the game too, and one that is declined changes nothing.
        if self.lobby.proposal.is_none() {
            let is_unchanged =
                before == (self.game, self.mirror.view.number) && had_hints == self.lobby.has_hints;
            if !std::mem::take(&mut self.is_withdrawing) && had_offered && is_unchanged {
                self.happenings.push(Happening::Declined);
            }
        }
    }

    pub fn take_happenings(&mut self) -> Vec<Happening> {
        std::mem::take(&mut self.happenings)
    }

    fn request(&mut self, request: Request) -> u32 {
        self.remote.ask(Ask::Play { number: self.mirror.view.number, request })
    }

    fn follow(&mut self, report: Report) {
        match &report {
            Report::Opened(opened) => {
                let is_new = std::mem::replace(&mut self.game, self.lobby.game) != self.game;
                // A move that the server has not had is being sent again, and stays on the board.
                self.guess.take_if(|(_, guess)| is_new || guess.view.number != opened.1.number);
                self.selected = None;
                self.news.clear();
                self.happenings.push(if is_new { Happening::NewGame } else { Happening::Resumed });
            }
            Report::Changed { view, is_new_position } => {
                let mut after = view.clone();
                let answered = self.guess.take_if(|(_, guess)| guess.view.number != view.number);
                let before = match answered {
                    Some((_, guess)) => guess.give_way_to(&mut after),
                    None => self.mirror.view.clone(),
                };
                if self.guess.is_none() {
                    let is_new_position = *is_new_position;
                    self.news.push(News::Changed { before: before.into(), after, is_new_position });
                }
            }
            Report::Time(now) => self.guess.iter_mut().for_each(|(_, guess)| guess.view.now = *now),
            Report::Refused(refusal) => self.news.push(News::Refused(refusal.clone())),
            Report::Advised(advice) => self.news.push(News::Advised(*advice)),
            Report::Conditions(_) => {}
        }
        self.mirror.follow(&report);
    }

    /// A guess that is still showing when its answer comes was wrong, and is taken back.
    fn settle(&mut self, id: u32, denial: Option<Denial>) {
        if let Some((_, guess)) = self.guess.take_if(|(asked, _)| *asked == id) {
            let after = View { events: Vec::new(), ..self.mirror.view.clone() };
            self.news.push(News::Changed {
                before: guess.view.into(),
                after: after.into(),
                is_new_position: true,
            });
        }
        self.happenings.extend(denial.map(Happening::Denied));
    }
}

impl Sitting for RemoteSession {
    fn level(&self) -> &Presentation {
        &self.mirror.level
    }

    fn view(&self) -> &View {
        self.guess.as_ref().map_or(&self.mirror.view, |(_, guess)| &guess.view)
    }

    fn conditions(&self) -> Conditions {
        self.mirror.conditions
    }

    fn names(&self, language: Language) -> Vec<String> {
        Chair::all()
            .take(self.lobby.chairs.len())
            .map(|chair| labelled(&self.lobby, chair, language))
            .collect()
    }

    fn is_awaited(&self) -> bool {
        self.is_awaited()
    }

    fn facing(&self) -> Player {
        self.view().turn.player_of(self.seat().unwrap_or(Seat::FIRST))
    }

    /// Any player may turn a story's page that comes on the computer's turn.
    fn is_others_turn(&self) -> bool {
        let view = self.view();
        let acting = self.lobby.chairs.get(view.turn.seat().index()).and_then(Option::as_ref);
        let turns_page = view.question.as_ref().is_some_and(Question::is_page)
            && acting.is_some_and(|sitter| matches!(sitter.occupant, Occupant::Computer(_)))
            && self.seat().is_some()
            && self.guess.is_none();
        !view.offer.is_turn && !view.is_over() && !turns_page
    }

    fn update(&mut self) -> Vec<News> {
        self.listen();
        std::mem::take(&mut self.news)
    }

    /// An action out of turn, or on top of one that is on its way, is not sent.
    fn act(&mut self, action: Action) -> bool {
        if self.is_others_turn() || self.view().is_over() {
            return false;
        }
        let guess = Guess::new(&self.mirror.level, &self.mirror.view, action);
        if guess.shows_a_move() {
            let (before, after) = (self.mirror.view.clone().into(), guess.view.clone().into());
            self.news.push(News::Changed { before, after, is_new_position: true });
        }
        self.guess = Some((self.request(Request::Act(action)), guess));
        true
    }

    fn select(&mut self, cell: Option<Cell>) {
        let covered = cell.filter(|&cell| self.view().board.tile(cell).is_some_and(|tile| tile.is_covered()));
        if std::mem::replace(&mut self.selected, covered) != covered && self.seat().is_some() {
            self.request(Request::Select(covered));
        }
    }
}

/// The name of whoever is in this chair. One who gave none is called by the chair's number.
pub fn name_in(chairs: &[Option<Sitter>], chair: Chair, language: Language) -> String {
    match chairs.get(chair.index()) {
        Some(Some(Sitter { occupant, .. })) if *occupant != Occupant::Human => occupant.shown(language),
        _ => language.fill("hud.player", &[&chair.number()]),
    }
}

/// As [`name_in`], and it says who is at this screen and who is away. A computer in a race goes by its pace.
pub fn labelled(lobby: &Lobby, chair: Chair, language: Language) -> String {
    let name = match lobby.chairs.get(chair.index()) {
        Some(Some(sitter)) if lobby.is_race => sitter.occupant.shown_as(chair.into(), language),
        _ => name_in(&lobby.chairs, chair, language),
    };
    match lobby.chairs.get(chair.index()) {
        _ if lobby.you == Some(chair) => language.fill("together.you", &[&name]),
        Some(Some(sitter)) if !sitter.is_present => language.fill("together.away", &[&name]),
        _ => name,
    }
}
