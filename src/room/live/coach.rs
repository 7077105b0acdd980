//! What the player has been told about the position: a hint, or that the win is gone.

use crate::experts::{Advice, Chooser, LostWinTask};
use crate::host::{Job, Jobs};
use crate::model::Action;
use crate::referee::Referee;
use crate::room::Setback;

pub struct Coach {
    chooser: Chooser,
    /// The move that the last hint showed.
    pub hint: Option<Action>,
    pub setback: Option<Setback>,
    lost_win: Option<Job<bool>>,
}

impl Coach {
    pub fn new() -> Self {
        Self { chooser: Chooser::for_hints(), hint: None, setback: None, lost_win: None }
    }

    pub fn seek_hint(&mut self, referee: &Referee, jobs: &Jobs) {
        self.chooser.start(referee, jobs);
    }

    pub fn is_seeking_hint(&self) -> bool {
        self.chooser.is_thinking()
    }

    /// The position has changed, so what was said about it no longer holds. A hint that is still
    /// being sought is sought again, unless the player has moved without waiting for it.
    pub fn start_over(&mut self, referee: &Referee, jobs: &Jobs, keeps_seeking: bool) {
        self.hint = None;
        self.setback.take_if(|setback| *setback != Setback::LostWin);
        if keeps_seeking && self.is_seeking_hint() && !referee.state().is_over() {
            self.chooser.start(referee, jobs);
        } else {
            self.chooser.cancel();
        }
    }

    /// In a puzzle, begins to find out whether it can still be won. Only an undo brings a win back.
    pub fn judge_puzzle(&mut self, referee: &Referee, jobs: &Jobs, after_undo: bool) {
        if after_undo {
            self.setback = None;
        }
        self.lost_win = None;
        if self.setback.is_none() && referee.state().moves > 0 {
            self.lost_win = LostWinTask::of(referee).map(|task| jobs.start(task));
        }
    }

    /// Collects what the searches have found, and returns the answer to a request for a hint.
    pub fn poll(&mut self) -> Option<Advice> {
        if self.lost_win.as_mut().and_then(Job::take) == Some(true) {
            self.setback = Some(Setback::LostWin);
        }
        let advice = self.chooser.poll()?.ok()?;
        if let Advice::Doomed { undos } = advice {
            self.setback = Some(Setback::Doomed { undos });
        }
        Some(advice)
    }
}
