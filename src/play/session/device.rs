//! Several people with secrets from each other share one screen by passing it round. The room then shows the
//! screen only what its holder may see, and while nobody holds it, only what all may see.

use super::seating::{is_passed_round, people, seats_here};
use super::{News, Session};
use crate::model::{Player, Question, Seat, Seats};

impl Session {
    /// The person who must take the device before the game can go on.
    pub fn passes_to(&self) -> Option<Seat> {
        let (view, people) = (self.view(), people(self.referee(), &self.brains));
        if !is_passed_round(self.referee(), people) || view.is_over() {
            return None;
        }
        let acting = view.turn.seat();
        let Some(holder) = self.holder else {
            return people.iter().find(|&seat| seat >= acting).or(people.iter().next());
        };
        // Whoever holds the device reads a page of a story first.
        let is_page = view.question.as_ref().is_some_and(Question::is_page);
        (acting != holder && people.contains(acting) && !is_page).then_some(acting)
    }

    /// Whether the device is on its way to somebody, and so shows nobody's secrets.
    pub fn is_put_down(&self) -> bool {
        self.holder.is_none() && self.passes_to().is_some()
    }

    /// Hides the holder's secrets, if there is anybody here to hide them from.
    pub fn put_device_down(&mut self) {
        if self.holder.is_some() {
            self.hand_to(None);
        }
    }

    pub fn take_device(&mut self) {
        if let Some(seat) = self.passes_to() {
            self.hand_to(Some(seat));
        }
    }

    /// The player who sits at the bottom of the screen.
    pub fn facing(&self) -> Player {
        let seat = self.holder.or(self.passes_to()).or(self.seats_here().iter().next());
        self.view().turn.player_of(seat.unwrap_or(Seat::FIRST))
    }

    pub(super) fn seats_here(&self) -> Seats {
        seats_here(self.referee(), &self.brains, self.holder)
    }

    fn hand_to(&mut self, holder: Option<Seat>) {
        self.select(None);
        self.holder = holder;
        self.room.reseat(self.ticket, self.seats_here());
        (_, self.mirror.view) = self.room.opening(self.ticket);
        // What the last holder has not been shown yet is not for the next.
        self.news.retain(|news| matches!(news, News::Trouble(_) | News::CaughtUp));
    }
}
