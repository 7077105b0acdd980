//! What guests ask for.

use std::time::Duration;

use super::fields::Hosted;
use crate::hosted::contest::GuestId;
use crate::hosted::menu::Menu;
use crate::hosted::seating::person;
use crate::model::Refusal;
use crate::room::Request;
use crate::wire::{Ask, Asking, Chair, Denial, Proposal, Stage, Terms, ToClient};

const EMOTE_PAUSE: Duration = Duration::from_secs(1);

impl Hosted {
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
            Ask::Fill(_, Some(_)) if !self.menu.takes_computer => return Err(Denial::ComputerCannotRace),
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
