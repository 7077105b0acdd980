//! A race in a room on a server.

use std::time::Duration;

use super::transport::{Heard, Transport};
use crate::remote::Remote;
use crate::replay::Occupant;
use crate::room::race::RaceRequest;
use crate::wire::{Ask, Emote, Proposal, Sitter, ToClient};

impl Transport for Remote {
    fn send(&mut self, request: RaceRequest) {
        self.ask(Ask::Race(request));
    }

    fn receive(&mut self) -> Vec<Heard> {
        self.update();
        let heard = |news| match news {
            ToClient::Race(report) => Some(Heard::Report(report)),
            ToClient::Emote(chair, emote) => Some(Heard::Emote(chair.into(), emote)),
            _ => None,
        };
        std::iter::from_fn(|| self.take_news()).filter_map(heard).collect()
    }

    fn next_tick(&self) -> Option<Duration> {
        Self::next_tick(self)
    }

    fn go_again(&mut self) {
        self.ask(Ask::Propose(Proposal::Rematch));
    }

    fn can_emote(&self) -> bool {
        self.lobby().is_some_and(|lobby| lobby.you.is_some())
    }

    fn emote(&mut self, emote: Emote) {
        self.ask(Ask::Emote(emote));
    }

    fn votes(&self) -> Option<(bool, usize, usize)> {
        let lobby = self.lobby()?;
        let agreed = &lobby.proposal.as_ref()?.agreed;
        let votes = |sitter: &&Sitter| sitter.is_present && !matches!(sitter.occupant, Occupant::Computer(_));
        let voters = lobby.chairs.iter().flatten().filter(votes).count();
        Some((lobby.you.is_some_and(|you| agreed.contains(&you)), agreed.len(), voters.max(agreed.len())))
    }
}
