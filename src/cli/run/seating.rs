//! Who has been making each seat's moves, since in `run` any move may be typed or left to `ai`.

use crate::referee::Referee;
use crate::replay::{Meta, Origin, Player};
use crate::rules::{Players, Seat, State};

#[derive(Default)]
pub struct Seating {
    has_typed: [bool; 2],
    /// The greatest strength at which the computer has moved.
    computer: [Option<u8>; 2],
}

impl Seating {
    pub fn note_typed_move(&mut self, seat: Seat) {
        self.has_typed[seat as usize] = true;
    }

    pub fn note_computer_move(&mut self, seat: Seat, strength: u8) {
        self.computer[seat as usize] = self.computer[seat as usize].max(Some(strength));
    }

    /// Writes into `meta` what the computer has been: an opponent, if it has had one seat to itself
    /// in a game for two, and otherwise a help.
    pub fn describe(&self, referee: &Referee, meta: &mut Meta) {
        meta.players = [0, 1].map(|seat| match self.computer[seat] {
            Some(strength) if !self.has_typed[seat] => Player::Computer(strength),
            _ => Player::Human,
        });
        let level = referee.level();
        let first_is_the_player = level.traits().players == Players::One || level.game.opponent().is_some();
        let has_helped = match self.computer {
            [None, None] => false,
            [None, Some(_)] => self.has_typed[Seat::Second as usize],
            [Some(_), None] => self.has_typed[Seat::First as usize] || first_is_the_player,
            [Some(_), Some(_)] => true,
        };
        meta.origin = if has_helped { Origin::Assisted } else { Origin::Played };
    }
}

/// A lone player has the first seat.
pub fn acting_seat(state: &State) -> Seat {
    state.turn.as_ref().map_or(Seat::First, |turn| turn.seat())
}
