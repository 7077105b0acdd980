//! What a room's keeper calls.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::fields::{Guest, Hosted};
use crate::content::{Bundle, Script};
use crate::host::Host;
use crate::hosted::contest::GuestId;
use crate::hosted::menu::Menu;
use crate::hosted::seating::person;
use crate::hosted::standing::{Changes, Stored};
use crate::wire::{Hello, Rejection, Summary, ToClient, Token, Wish};

const MAX_SPECTATORS: usize = 200;
/// After a restart, clocks wait this long for the players to come back.
const TIME_TO_RETURN: Duration = Duration::from_secs(30);

/// What has come of all that a room was told. Its letters are sent only once its changes are stored.
pub struct Output {
    pub changes: Changes,
    pub letters: BTreeMap<GuestId, Vec<ToClient>>,
}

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

    pub fn summary(&self, asker: Option<&Token>) -> Summary {
        let contest = self.contest.as_ref().filter(|_| !self.standing.has_ended());
        Summary {
            name: self.menu.name.clone(),
            is_race: self.menu.is_race,
            chairs: self.sitters(),
            stage: self.stage(),
            game: self.standing.games,
            awaited: contest.map(|contest| contest.awaited()).unwrap_or_default(),
            you: asker.and_then(|token| self.standing.chair_of(&token.fingerprint())),
        }
    }

    /// `None` while they must be kept from its guests, since any script may hold an answer. The first replay gives
    /// them away, and those that ship with the game are no secret.
    pub fn open_scripts(&self) -> Option<Arc<Bundle>> {
        (self.replay.is_some() || self.scripts.scripts().all(Script::is_shipped))
            .then(|| Arc::clone(&self.scripts))
    }

    /// Of the last game that has ended.
    pub fn replay(&self) -> Option<Arc<str>> {
        self.replay.clone()
    }
}
