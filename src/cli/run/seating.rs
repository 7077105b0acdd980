//! Who has been making each seat's moves, since in `run` any move may be typed or left to `ai`.

use crate::model::Seat;
use crate::referee::Referee;
use crate::replay::{Meta, Occupant, Origin};

#[derive(Default)]
pub struct Seating {
    has_typed: [bool; 2],
    /// The greatest strength at which the computer has moved.
    computer: [Option<u8>; 2],
}

impl Seating {
    pub fn note_typed_move(&mut self, seat: Seat) {
        self.has_typed[seat.index()] = true;
    }

    pub fn note_computer_move(&mut self, seat: Seat, strength: u8) {
        self.computer[seat.index()] = self.computer[seat.index()].max(Some(strength));
    }

    /// Writes into `meta` what the computer has been: an opponent, if it has had one seat to itself
    /// in a game for two, and otherwise a help.
    pub fn describe(&self, referee: &Referee, meta: &mut Meta) {
        meta.players = [0, 1].map(|seat| match self.computer[seat] {
            Some(strength) if !self.has_typed[seat] => Occupant::Computer(strength),
            _ => Occupant::Human,
        });
        let level = referee.level();
        let first_is_the_player = level.traits.is_solo() || level.traits.opponent.is_some();
        let has_helped = match self.computer {
            [None, None] => false,
            [None, Some(_)] => self.has_typed[Seat::SECOND.index()],
            [Some(_), None] => self.has_typed[Seat::FIRST.index()] || first_is_the_player,
            [Some(_), Some(_)] => true,
        };
        meta.origin = if has_helped { Origin::Assisted } else { Origin::Played };
    }
}
