//! Which seats belong to the people at one screen.

use crate::experts::Brain;
use crate::model::{Seat, Seats};
use crate::referee::Referee;

/// The seats that this screen acts and sees for. If the computer has every seat, it keeps the first, from
/// which to pause and to turn a story's pages.
pub(super) fn seats_here(referee: &Referee, brains: &[Option<Brain>], holder: Option<Seat>) -> Seats {
    match people(referee, brains) {
        people if people.is_empty() => Seat::FIRST.into(),
        people if is_passed_round(referee, people) => holder.into_iter().collect(),
        people => people,
    }
}

pub(super) fn people(referee: &Referee, brains: &[Option<Brain>]) -> Seats {
    let seats = referee.state().turn.seats();
    seats.filter(|seat| brains.get(seat.index()).is_none_or(Option::is_none)).collect()
}

pub(super) fn is_passed_round(referee: &Referee, people: Seats) -> bool {
    referee.level().traits.has_secrets && people.iter().count() > 1
}
