//! Where a replay is played again: by a bare referee, or in a room.

use crate::model::{Action, Event, Millis};
use crate::referee::{Referee, Stop};

/// Its methods are those of [`Referee`].
pub trait Venue {
    fn of(referee: Referee) -> Self;
    fn referee(&self) -> &Referee;
    fn advance(&mut self, to: Millis) -> Result<Vec<Event>, Stop>;
    fn apply_with(&mut self, at: Millis, action: Action, order: Option<&[u16]>) -> Result<Vec<Event>, Stop>;
}

impl Venue for Referee {
    fn of(referee: Referee) -> Self {
        referee
    }

    fn referee(&self) -> &Referee {
        self
    }

    fn advance(&mut self, to: Millis) -> Result<Vec<Event>, Stop> {
        self.advance(to)
    }

    fn apply_with(&mut self, at: Millis, action: Action, order: Option<&[u16]>) -> Result<Vec<Event>, Stop> {
        self.apply_with(at, action, order)
    }
}
