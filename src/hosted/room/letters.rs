//! What guests are told.

use std::collections::BTreeMap;

use super::fields::Hosted;
use crate::hosted::contest::GuestId;
use crate::hosted::standing::Ending;
use crate::wire::{Lobby, Sitter, Stage, ToClient};

impl Hosted {
    pub(super) fn is_present(&self, key: &str) -> bool {
        self.guests.values().any(|guest| guest.key == key)
    }

    pub(super) fn spectators(&self) -> usize {
        self.guests.values().filter(|guest| self.standing.chair_of(&guest.key).is_none()).count()
    }

    pub(super) fn stage(&self) -> Stage {
        match self.standing.game.as_ref().map(|game| &game.ending) {
            None => Stage::Waiting,
            Some(None) => Stage::Playing,
            Some(Some(Ending::Over)) => Stage::Over,
            Some(Some(Ending::Stopped(cause))) => Stage::Stopped(cause.clone()),
        }
    }

    pub(super) fn sitters(&self) -> Vec<Option<Sitter>> {
        let sitters = self.standing.chairs.iter().map(|holder| {
            let holder = holder.as_ref()?;
            let is_present = holder.key.as_deref().is_none_or(|key| self.is_present(key));
            Some(Sitter { occupant: holder.occupant.clone(), is_present })
        });
        sitters.collect()
    }

    pub(super) fn outdate_lobby(&mut self) {
        self.guests.values_mut().for_each(|guest| guest.has_lobby = false);
    }

    /// As a spectator sees it.
    fn lobby(&self) -> Lobby {
        Lobby {
            name: self.menu.name.clone(),
            is_race: self.menu.is_race,
            player_range: self.menu.player_range,
            takes_computer: self.menu.takes_computer,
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

    pub(super) fn letters(&mut self, news: Vec<(GuestId, ToClient)>) -> BTreeMap<GuestId, Vec<ToClient>> {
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
