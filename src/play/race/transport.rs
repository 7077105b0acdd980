//! The way between a racer and their race.

use std::time::Duration;

use crate::model::Racer;
use crate::room::race::{RaceReport, RaceRequest};
use crate::wire::Emote;

pub enum Heard {
    Report(RaceReport),
    Emote(Racer, Emote),
}

pub trait Transport {
    /// Requests arrive in order. One that may have been lost is sent again.
    fn send(&mut self, request: RaceRequest);

    /// What has arrived since the last call.
    fn receive(&mut self) -> Vec<Heard>;

    /// How long until [`Transport::receive`] has something to do, if nothing arrives first.
    fn next_tick(&self) -> Option<Duration>;

    /// Asks for another race, once this one is over.
    fn go_again(&mut self);

    /// Whether this is a racer whom other people can hear.
    fn can_emote(&self) -> bool {
        false
    }

    fn emote(&mut self, _emote: Emote) {}

    /// While another race is on offer: whether this racer has agreed, how many have, and of how many.
    fn votes(&self) -> Option<(bool, usize, usize)> {
        None
    }

    /// Returns whether the race now stands, which it does only if nobody else is in it.
    fn set_paused(&mut self, _is_paused: bool) -> bool {
        false
    }
}
