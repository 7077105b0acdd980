//! Who has been making each seat's moves, since in `run` any move may be typed or left to `ai`.

use crate::model::{MAX_PLAYERS, Seat};
use crate::referee::Referee;
use crate::replay::{Meta, Occupant, Origin};

#[derive(Default)]
pub struct Seating {
    has_typed: [bool; MAX_PLAYERS],
    /// The greatest strength at which the computer has moved.
    computer: [Option<u8>; MAX_PLAYERS],
}

impl Seating {
    pub fn note_typed_move(&mut self, seat: Seat) {
        self.has_typed[seat.index()] = true;
    }

    pub fn note_computer_move(&mut self, seat: Seat, strength: u8) {
        self.computer[seat.index()] = self.computer[seat.index()].max(Some(strength));
    }

    /// Writes into `meta` what the computer has been: an opponent, if it has had some seats to itself
    /// and left a person the rest, and otherwise a help.
    pub fn describe(&self, referee: &Referee, meta: &mut Meta) {
        let traits = referee.level().traits;
        let seats = || 0..usize::from(traits.players);
        let occupant = |seat: usize| match self.computer[seat] {
            Some(strength) if !self.has_typed[seat] => Occupant::Computer(strength),
            _ => Occupant::Human,
        };
        meta.players = seats().map(occupant).collect();
        let is_persons = |seat: usize| self.has_typed[seat] || seat == 0 && traits.opponent.is_some();
        let has_moved = |seat: usize| self.computer[seat].is_some();
        let has_helped = seats().all(has_moved) || seats().any(|seat| has_moved(seat) && is_persons(seat));
        meta.origin = if has_helped { Origin::Assisted } else { Origin::Played };
    }
}
