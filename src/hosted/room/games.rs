//! From one game to the next.

use std::sync::Arc;

use super::fields::Hosted;
use crate::hosted::contest::{Beginning, Contest, Deed};
use crate::hosted::racing::Racing;
use crate::hosted::standing::{Begun, Ending};
use crate::hosted::turns::Turns;
use crate::wire::Stage;

impl Hosted {
    pub(super) fn begin_if_full(&mut self) {
        if self.standing.game.is_none() && self.standing.is_full() {
            let (seed, date) = (crate::host::random(), self.host.clock.date().as_second());
            self.standing.game = Some(Begun { seed, date, has_hints: false, ending: None });
            self.standing.games += 1;
            self.take_up(&[]);
        }
    }

    /// Sets up the game that has begun, if one has.
    pub(super) fn take_up(&mut self, journal: &[Deed]) {
        let occupants = self.standing.occupants();
        let Some(game) = &mut self.standing.game else { return };
        let begun = self.menu.start(game.seed).and_then(|referee| {
            let beginning = Beginning { referee, occupants: &occupants, journal, host: &self.host };
            Ok(if self.menu.is_race {
                let bundle = Arc::clone(&self.menu.bundle);
                Box::new(Racing::begin(beginning, bundle, game.seed, self.standing.games)?)
                    as Box<dyn Contest>
            } else {
                Box::new(Turns::begin(beginning)?)
            })
        });
        match begun {
            Ok(contest) => self.contest = Some(contest),
            Err(cause) => game.ending = Some(Ending::Stopped(cause)),
        }
        for (&id, guest) in &mut self.guests {
            guest.has_replay = false;
            self.contest.iter_mut().for_each(|contest| contest.admit(id, self.standing.chair_of(&guest.key)));
        }
    }

    /// By turns, the chairs move round, so that another player begins. A race goes on without those who left.
    pub(super) fn rematch(&mut self) {
        (self.contest, self.standing.game, self.waits_until) = (None, None, None);
        self.closed_journal = Some(self.replay.clone());
        self.declined.clear();
        if self.menu.is_race {
            let absent =
                self.standing.people().filter(|(_, key)| !self.is_present(key)).map(|(chair, _)| chair);
            for chair in absent.collect::<Vec<_>>() {
                self.standing.chairs[chair.index()] = None;
            }
        } else {
            self.standing.chairs.rotate_left(1);
        }
        self.begin_if_full();
    }

    /// Draws the consequences of what has just been done.
    pub(super) fn follow(&mut self, deeds: &[Deed]) {
        for deed in
            deeds.iter().filter(|deed| deed.action.is_some_and(|action| action.hinted_move().is_none()))
        {
            self.standing.drop_proposal_after(deed);
            self.declined.clear();
        }
        let (Some(game @ Begun { ending: None, .. }), Some(contest)) =
            (&mut self.standing.game, &self.contest)
        else {
            return;
        };
        game.ending = match contest.stage() {
            Stage::Waiting | Stage::Playing => return,
            Stage::Over => Some(Ending::Over),
            Stage::Stopped(cause) => Some(Ending::Stopped(cause)),
        };
        self.standing.proposal = None;
        self.write_replay();
    }

    pub(super) fn write_replay(&mut self) {
        if let (Some(contest), Some(game)) = (&self.contest, &self.standing.game) {
            self.replay = Some(contest.replay(&self.standing.occupants(), game.date).into());
        }
    }
}
