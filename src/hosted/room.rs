//! The room itself: who is connected, what each may ask for, and what they are told.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::contest::{Beginning, Contest, Deed, GuestId};
use super::menu::Menu;
use super::seating::person;
use super::standing::{Begun, Changes, Ending, Standing, Stored};
use super::turns::Turns;
use crate::content::Bundle;
use crate::host::Host;
use crate::model::Refusal;
use crate::replay::Occupant;
use crate::room::Request;
use crate::wire::{
    Ask, Asking, Chair, Denial, Hello, Lobby, Proposal, Rejection, Sitter, Stage, Summary, Terms, ToClient,
    Wish,
};

const MAX_SPECTATORS: usize = 200;
/// After a restart, clocks wait this long for the players to come back.
const TIME_TO_RETURN: Duration = Duration::from_secs(30);
const EMOTE_PAUSE: Duration = Duration::from_secs(1);

struct Guest {
    /// The fingerprint of its token.
    key: String,
    occupant: Occupant,
    /// Whether it has been told the lobby as it stands, and this game's replay.
    has_lobby: bool,
    has_replay: bool,
    may_emote_at: Duration,
}

/// What has come of all that a room was told. Its letters are sent only once its changes are stored.
pub struct Output {
    pub changes: Changes,
    pub letters: BTreeMap<GuestId, Vec<ToClient>>,
}

pub struct Hosted {
    scripts: Arc<Bundle>,
    host: Host,
    menu: Menu,
    standing: Standing,
    /// As it was last given out to be stored.
    stored: Standing,
    /// `None` while the players gather, or if the game failed to start.
    contest: Option<Box<dyn Contest>>,
    /// Of the last game that ended.
    replay: Option<Arc<str>>,
    guests: BTreeMap<GuestId, Guest>,
    /// Until when the clock waits for players who were here before a restart.
    waits_until: Option<Duration>,
    /// What was turned down since the last move, and whose proposal it was.
    declined: Vec<(Proposal, Chair)>,
    closed_journal: Option<Option<Arc<str>>>,
    /// Answers and emotes, which follow the game's news.
    postscripts: Vec<(GuestId, ToClient)>,
}

/// For whoever keeps it.
impl Hosted {
    /// Runs the room's scripts, and plays its game again as far as the journal goes.
    pub fn open(stored: Stored, host: Host) -> Result<Self, Rejection> {
        let Stored { scripts, standing, journal, earlier_replay } = stored;
        let menu = Menu::read(&scripts, &standing.terms).map_err(Rejection::Unplayable)?;
        let mut room = Self {
            waits_until: standing.game.as_ref().map(|_| host.clock.now() + TIME_TO_RETURN),
            stored: standing.clone(),
            scripts,
            host,
            menu,
            standing,
            contest: None,
            replay: earlier_replay,
            guests: BTreeMap::new(),
            declined: Vec::new(),
            closed_journal: None,
            postscripts: Vec::new(),
        };
        room.standing.resize(room.menu.players);
        room.take_up(&journal);
        if room.standing.has_ended() {
            room.write_replay();
        }
        Ok(room)
    }

    pub fn admit(&mut self, id: GuestId, hello: Hello) -> Result<(), Rejection> {
        let (key, occupant) = (hello.token.fingerprint(), person(&hello.name));
        let is_known = self.standing.chair_of(&key).is_some() || self.standing.is_host(&key);
        let free = self.standing.free_chair().filter(|_| self.standing.chair_of(&key).is_none());
        match (hello.wish, free) {
            (Wish::Return, _) if !is_known => return Err(Rejection::UnknownToken),
            (Wish::Play, Some(_)) => self.standing.sit(&key, occupant.clone(), free).unwrap_or_default(),
            _ if !is_known && self.spectators() >= MAX_SPECTATORS => {
                return Err(Rejection::TooManyGuests(MAX_SPECTATORS));
            }
            _ => {}
        }
        let chair = self.standing.chair_of(&key);
        if let Some(contest) = &mut self.contest {
            contest.admit(id, chair);
        }
        let guest =
            Guest { key, occupant, has_lobby: false, has_replay: false, may_emote_at: Duration::ZERO };
        self.guests.insert(id, guest);
        self.outdate_lobby();
        self.begin_if_full();
        Ok(())
    }

    /// The connection has gone. Its chair stays taken.
    pub fn dismiss(&mut self, id: GuestId) {
        if self.guests.remove(&id).is_some() {
            self.contest.iter_mut().for_each(|contest| contest.dismiss(id));
            self.outdate_lobby();
        }
    }

    pub fn receive(&mut self, from: GuestId, Asking { id, game, ask }: Asking) {
        let Some(guest) = self.guests.get(&from) else { return };
        let key = guest.key.clone();
        let done = match ask {
            Ask::Rename(name) => self.rename(&key, &name),
            Ask::Emote(emote) => self.emote(from, |chair| ToClient::Emote(chair, emote)),
            _ if game != self.standing.games => Err(Refusal::Stale.into()),
            Ask::Sit(_) | Ask::SetTerms(_) | Ask::Fill(..) | Ask::Start => self.arrange(from, &key, ask),
            _ => self
                .standing
                .chair_of(&key)
                .ok_or(Denial::NotSeated)
                .and_then(|chair| self.take_part(chair, ask)),
        };
        self.postscripts.push((from, ToClient::Answer { id, denial: done.err() }));
    }

    /// How long a message takes to that guest and back.
    pub fn note_lag(&mut self, id: GuestId, round_trip: Duration) {
        let chair = self.guests.get(&id).and_then(|guest| self.standing.chair_of(&guest.key));
        if let (Some(chair), Some(contest)) = (chair, &mut self.contest) {
            contest.note_lag(chair, round_trip);
        }
    }

    /// Runs the game, and returns all that has come of it and of the calls since the last.
    pub fn update(&mut self) -> Output {
        let is_everybody_back = || self.standing.people().all(|(_, key)| self.is_present(key));
        if self.waits_until.is_some_and(|until| until <= self.host.clock.now() || is_everybody_back()) {
            self.waits_until = None;
        }
        let (mut news, mut deeds) = (Vec::new(), Vec::new());
        if let Some(contest) = self.contest.as_mut() {
            contest.update(self.waits_until.is_some() || self.standing.has_ended());
            (news, deeds) = (contest.take_news(), contest.take_deeds());
        }
        self.follow(&deeds);
        let standing = (self.standing != self.stored).then(|| self.standing.clone());
        if let Some(standing) = &standing {
            self.stored = standing.clone();
            self.outdate_lobby();
        }
        let changes = Changes { standing, closed_journal: self.closed_journal.take(), deeds };
        Output { changes, letters: self.letters(news) }
    }

    /// How long until [`Hosted::update`] has something to do, if nothing is received and no job finishes.
    pub fn next_tick(&self) -> Option<Duration> {
        let contest = self.contest.as_ref().filter(|_| !self.standing.has_ended())?;
        let waiting = self.waits_until.map(|until| until.saturating_sub(self.host.clock.now()));
        waiting.or_else(|| contest.next_tick())
    }

    /// Whether it could be dropped, and opened again when somebody comes.
    pub fn is_idle(&self) -> bool {
        let goes_on = self.contest.as_ref().is_some_and(|contest| contest.goes_on_unattended());
        self.guests.is_empty() && (self.standing.has_ended() || self.waits_until.is_some() || !goes_on)
    }

    pub fn summary(&self) -> Summary {
        let contest = self.contest.as_ref().filter(|_| !self.standing.has_ended());
        Summary {
            name: self.menu.name.clone(),
            is_race: self.menu.is_race,
            chairs: self.sitters(),
            stage: self.stage(),
            game: self.standing.games,
            awaited: contest.map(|contest| contest.awaited()).unwrap_or_default(),
        }
    }

    /// Of the last game that has ended.
    pub fn replay(&self) -> Option<Arc<str>> {
        self.replay.clone()
    }
}

/// Requests.
impl Hosted {
    /// A name stays as it is once its game has ended, since the replay holds it.
    fn rename(&mut self, key: &str, name: &str) -> Result<(), Denial> {
        if self.standing.has_ended() {
            return Err(Refusal::GameOver.into());
        }
        let occupant = person(name);
        self.standing.rename(key, &occupant);
        for guest in self.guests.values_mut().filter(|guest| guest.key == key) {
            guest.occupant = occupant.clone();
        }
        Ok(())
    }

    fn emote(&mut self, from: GuestId, message: impl Fn(Chair) -> ToClient) -> Result<(), Denial> {
        let (guest, now) = (self.guests.get_mut(&from).ok_or(Denial::NotSeated)?, self.host.clock.now());
        let chair = self.standing.chair_of(&guest.key).ok_or(Denial::NotSeated)?;
        if now < guest.may_emote_at {
            return Err(Denial::TooSoon);
        }
        guest.may_emote_at = now + EMOTE_PAUSE;
        self.postscripts.extend(self.guests.keys().map(|&id| (id, message(chair))));
        Ok(())
    }

    /// What is asked before a game.
    fn arrange(&mut self, from: GuestId, key: &str, ask: Ask) -> Result<(), Denial> {
        match ask {
            _ if self.standing.game.is_some() => return Err(Denial::AlreadyStarted),
            Ask::Sit(chair) => self.standing.sit(key, self.guests[&from].occupant.clone(), chair)?,
            _ if !self.standing.is_host(key) => return Err(Denial::NotHost),
            Ask::SetTerms(terms) => self.set_terms(terms)?,
            Ask::Fill(chair, strength) => self.standing.fill(chair, strength)?,
            _ => {
                let seated = self.standing.holders().count() as u8;
                if seated < self.menu.player_range.0 || self.standing.people().next().is_none() {
                    return Err(Denial::TooFewPlayers);
                }
                self.set_terms(Terms { players: Some(seated), ..self.standing.terms.clone() })?;
            }
        }
        self.begin_if_full();
        Ok(())
    }

    fn set_terms(&mut self, terms: Terms) -> Result<(), Denial> {
        self.menu = Menu::read(&self.scripts, &terms).map_err(Denial::BadTerms)?;
        self.standing.terms = terms;
        self.standing.resize(self.menu.players);
        Ok(())
    }

    /// What a player asks once a game has begun.
    fn take_part(&mut self, chair: Chair, ask: Ask) -> Result<(), Denial> {
        let has_hints = self.standing.game.as_ref().ok_or(Denial::NotStarted)?.has_hints;
        match ask {
            Ask::Propose(proposal) => {
                self.check_proposal(proposal, chair)?;
                self.standing.propose(proposal, chair)?;
                self.settle_proposal()
            }
            Ask::Accept(proposal) => {
                self.standing.accept(proposal, chair)?;
                self.settle_proposal()
            }
            Ask::Decline => {
                let open = self.standing.proposal.take().ok_or(Denial::NoSuchProposal)?;
                if open.by != chair && open.proposal != Proposal::Rematch {
                    self.declined.push((open.proposal, open.by));
                }
                Ok(())
            }
            Ask::Play { request: Request::Hint, .. } if !has_hints => Err(Denial::NeedsAgreement),
            _ if self.standing.has_ended() && !matches!(ask, Ask::Play { .. }) => {
                Err(Refusal::GameOver.into())
            }
            _ if matches!(self.stage(), Stage::Stopped(_)) => Err(Refusal::GameOver.into()),
            _ => self.contest.as_mut().ok_or(Denial::NotStarted)?.play(chair, ask),
        }
    }

    fn check_proposal(&self, proposal: Proposal, by: Chair) -> Result<(), Denial> {
        match (proposal, self.contest.as_ref().filter(|_| !self.standing.has_ended())) {
            (Proposal::Rematch, None) => Ok(()),
            (Proposal::Rematch, Some(_)) => Err(Denial::NotOver),
            (_, None) => Err(Refusal::GameOver.into()),
            _ if self.declined.contains(&(proposal, by)) => Err(Denial::AlreadyDeclined),
            (_, Some(contest)) => contest.check_proposal(proposal, by),
        }
    }

    /// Carries out the open proposal if all who have a say have agreed.
    fn settle_proposal(&mut self) -> Result<(), Denial> {
        let has_say = |&(chair, key): &(Chair, &str)| match &self.contest {
            Some(contest) if !self.standing.has_ended() => contest.is_in(chair),
            // Some of a class will always have left.
            _ if self.menu.is_race => self.is_present(key),
            _ => true,
        };
        let voters: Vec<_> = self.standing.people().filter(has_say).map(|(chair, _)| chair).collect();
        let Some(open) = self.standing.take_agreed(&voters) else { return Ok(()) };
        match (open.proposal, &mut self.standing.game, &mut self.contest) {
            (Proposal::Rematch, ..) => self.rematch(),
            (Proposal::Hints, Some(game), _) => game.has_hints = true,
            (proposal, _, Some(contest)) => contest.carry_out(proposal, open.by)?,
            _ => {}
        }
        Ok(())
    }
}

/// From one game to the next.
impl Hosted {
    fn begin_if_full(&mut self) {
        if self.standing.game.is_none() && self.standing.is_full() {
            let (seed, date) = (crate::host::random(), self.host.clock.date().as_second());
            self.standing.game = Some(Begun { seed, date, has_hints: false, ending: None });
            self.standing.games += 1;
            self.take_up(&[]);
        }
    }

    /// Sets up the game that has begun, if one has.
    fn take_up(&mut self, journal: &[Deed]) {
        let occupants = self.standing.occupants();
        let Some(game) = &mut self.standing.game else { return };
        let bundle = Arc::clone(&self.menu.bundle);
        let beginning =
            Beginning { bundle, seed: game.seed, occupants: &occupants, journal, host: &self.host };
        match Turns::begin(beginning) {
            Ok(turns) => self.contest = Some(Box::new(turns)),
            Err(cause) => game.ending = Some(Ending::Stopped(cause)),
        }
        for (&id, guest) in &mut self.guests {
            guest.has_replay = false;
            self.contest.iter_mut().for_each(|contest| contest.admit(id, self.standing.chair_of(&guest.key)));
        }
    }

    /// By turns, the chairs move round, so that another player begins. A race goes on without those who left.
    fn rematch(&mut self) {
        (self.contest, self.standing.game, self.waits_until) = (None, None, None);
        self.closed_journal = Some(self.replay.clone());
        self.declined.clear();
        if self.menu.is_race {
            let absent =
                self.standing.people().filter(|(_, key)| !self.is_present(key)).map(|(chair, _)| chair);
            for chair in absent.collect::<Vec<_>>() {
                self.standing.chairs[chair.index()] = None;
            }
        } else {
            self.standing.chairs.rotate_left(1);
        }
        self.begin_if_full();
    }

    /// Draws the consequences of what has just been done.
    fn follow(&mut self, deeds: &[Deed]) {
        for deed in
            deeds.iter().filter(|deed| deed.action.is_some_and(|action| action.hinted_move().is_none()))
        {
            self.standing.drop_proposal_after(deed);
            self.declined.clear();
        }
        let (Some(game @ Begun { ending: None, .. }), Some(contest)) =
            (&mut self.standing.game, &self.contest)
        else {
            return;
        };
        game.ending = match contest.stage() {
            Stage::Waiting | Stage::Playing => return,
            Stage::Over => Some(Ending::Over),
            Stage::Stopped(cause) => Some(Ending::Stopped(cause)),
        };
        self.standing.proposal = None;
        self.write_replay();
    }

    fn write_replay(&mut self) {
        if let (Some(contest), Some(game)) = (&self.contest, &self.standing.game) {
            self.replay = Some(contest.replay(&self.standing.occupants(), game.date).into());
        }
    }
}

/// What guests are told.
impl Hosted {
    fn is_present(&self, key: &str) -> bool {
        self.guests.values().any(|guest| guest.key == key)
    }

    fn spectators(&self) -> usize {
        self.guests.values().filter(|guest| self.standing.chair_of(&guest.key).is_none()).count()
    }

    fn stage(&self) -> Stage {
        match self.standing.game.as_ref().map(|game| &game.ending) {
            None => Stage::Waiting,
            Some(None) => Stage::Playing,
            Some(Some(Ending::Over)) => Stage::Over,
            Some(Some(Ending::Stopped(cause))) => Stage::Stopped(cause.clone()),
        }
    }

    fn sitters(&self) -> Vec<Option<Sitter>> {
        let sitters = self.standing.chairs.iter().map(|holder| {
            let holder = holder.as_ref()?;
            let is_present = holder.key.as_deref().is_none_or(|key| self.is_present(key));
            Some(Sitter { occupant: holder.occupant.clone(), is_present })
        });
        sitters.collect()
    }

    fn outdate_lobby(&mut self) {
        self.guests.values_mut().for_each(|guest| guest.has_lobby = false);
    }

    /// As a spectator sees it.
    fn lobby(&self) -> Lobby {
        Lobby {
            name: self.menu.name.clone(),
            is_race: self.menu.is_race,
            player_range: self.menu.player_range,
            options: self.menu.options.clone(),
            terms: self.standing.terms.clone(),
            chairs: self.sitters(),
            spectators: self.spectators(),
            you: None,
            is_host: false,
            stage: self.stage(),
            game: self.standing.games,
            proposal: self.standing.proposal.clone(),
            has_hints: self.standing.game.as_ref().is_some_and(|game| game.has_hints),
        }
    }

    fn letters(&mut self, news: Vec<(GuestId, ToClient)>) -> BTreeMap<GuestId, Vec<ToClient>> {
        let lobby = self.guests.values().any(|guest| !guest.has_lobby).then(|| self.lobby());
        let replay = self.replay.as_ref().filter(|_| self.standing.has_ended() && self.contest.is_some());
        let (mut lobbies, mut replays) = (Vec::new(), Vec::new());
        for (&id, guest) in &mut self.guests {
            if let Some(lobby) = lobby.as_ref().filter(|_| !std::mem::replace(&mut guest.has_lobby, true)) {
                let (you, is_host) = (self.standing.chair_of(&guest.key), self.standing.is_host(&guest.key));
                lobbies.push((id, ToClient::Lobby(Box::new(Lobby { you, is_host, ..lobby.clone() }))));
            }
            if let Some(replay) = replay.filter(|_| !std::mem::replace(&mut guest.has_replay, true)) {
                replays.push((id, ToClient::Replay(replay.clone())));
            }
        }
        let mut letters = BTreeMap::<_, Vec<_>>::new();
        for (id, message) in lobbies.into_iter().chain(news).chain(replays).chain(self.postscripts.drain(..))
        {
            letters.entry(id).or_default().push(message);
        }
        letters
    }
}
