//! A game being played in real time: its clock, its replay file, its hints and its computer players.

mod autosave;
mod coach;
mod computers;
mod stopwatch;
#[cfg(test)]
mod tests;

use std::time::Duration;

use self::autosave::{Autosave, has_ended};
use self::coach::Coach;
pub use self::coach::Setback;
use self::computers::Computers;
use self::stopwatch::Stopwatch;
use crate::host::Host;
use crate::players::{Advice, Brain, position_changed};
use crate::problem::Problem;
use crate::referee::{Referee, Stop};
use crate::replay::{Recorder, Replay};
use crate::rules::{Action, Allowance, Event, Millis, ON_SHUFFLE, Players, Refusal, Seat, State};

/// How long a dead end is shown before it is shuffled.
const SHUFFLE_PAUSE: Millis = Millis(700);
/// How much of a frame may go into replaying the game for an undo.
const UNDO_SLICE: Duration = Duration::from_millis(8);

/// What has happened since the last look.
pub enum News {
    /// The states before and after.
    Changed(Box<[State; 2]>, Vec<Event>),
    Refused(Refusal),
    /// The answer to a request for a hint.
    Advised(Advice),
    /// Another window had played this game further, and it now stands as it did there.
    CaughtUp,
    /// The replay could not be saved, or an outside engine forfeited. The game goes on.
    Trouble(Problem),
}

pub struct Session {
    referee: Referee,
    autosave: Autosave,
    host: Host,
    stopwatch: Stopwatch,
    paused: bool,
    held: bool,
    computers: Computers,
    coach: Coach,
    /// When a dead end will be shuffled without the player asking.
    shuffles_at: Option<Millis>,
    /// Undos that were asked for and are still being worked out.
    pending_undos: usize,
    news: Vec<News>,
}

/// What the game is like now.
impl Session {
    pub fn referee(&self) -> &Referee {
        &self.referee
    }

    pub fn state(&self) -> &State {
        self.referee.state()
    }

    pub fn recorder(&self) -> &Recorder {
        &self.autosave.recorder
    }

    /// The game so far.
    pub fn replay(&self) -> Replay {
        Replay::of(&self.referee, self.recorder().meta())
    }

    /// By seat; `None` is a person.
    pub fn brains(&self) -> [Option<Brain>; 2] {
        self.computers.brains()
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Whether the clock is running.
    pub fn is_running(&self) -> bool {
        self.stopwatch.read().is_some()
    }

    /// Whether time that passes is shown, or counts for anything.
    pub fn is_timed(&self) -> bool {
        self.shows_seconds() || self.state().time_limit.is_some()
    }

    fn shows_seconds(&self) -> bool {
        self.referee.level().traits().players == Players::One || self.referee.ticks()
    }

    pub fn is_computers_turn(&self) -> bool {
        self.computers.seat_to_move(self.state()).is_some()
    }

    pub fn is_computer(&self, seat: Seat) -> bool {
        self.computers.plays(seat)
    }

    pub fn is_person_against_computer(&self) -> bool {
        self.computers.faces_a_person()
    }

    /// While it is, the clock stands and no other action is taken.
    pub fn is_undoing(&self) -> bool {
        self.pending_undos > 0
    }

    /// The move that a hint is showing.
    pub fn hint(&self) -> Option<Action> {
        self.coach.hint
    }

    pub fn is_seeking_hint(&self) -> bool {
        self.coach.is_seeking_hint()
    }

    pub fn setback(&self) -> Option<Setback> {
        self.coach.setback.filter(|_| !self.state().is_over())
    }

    pub fn is_about_to_shuffle(&self) -> bool {
        self.shuffles_at.is_some()
    }

    /// As [`Referee::check`], but there is nothing to undo until a person has moved.
    pub fn check(&self, action: Action) -> Result<(), Refusal> {
        self.referee.check(action)?;
        let has_computer = self.is_computer(Seat::First) || self.is_computer(Seat::Second);
        if action == Action::Undo && has_computer && self.referee.movers().all(|seat| self.is_computer(seat))
        {
            return Err(Refusal::NothingToUndo);
        }
        Ok(())
    }

    /// How long until a clock on screen, or the game itself, next changes.
    pub fn next_tick(&self) -> Option<Duration> {
        if self.is_undoing() {
            return Some(Duration::ZERO);
        }
        let (state, now) = (self.state(), self.stopwatch.read()?);
        let countdown = |deadline: Millis| now + Millis(((deadline - now).0 + 999) % 1000 + 1);
        let instants = [
            self.shows_seconds().then(|| now.next_second()),
            state.deadline().map(countdown),
            state.message().map(|(_, until)| until),
            self.shuffles_at,
            self.computers.waits_until(&self.referee),
        ];
        let soonest = instants.into_iter().flatten().min()?;
        Some(Duration::from_millis((soonest - now).0.into()))
    }
}

/// Playing.
impl Session {
    /// Its clock starts with the first [`Session::update`].
    pub fn new(referee: Referee, recorder: Recorder, brains: [Option<Brain>; 2], host: &Host) -> Self {
        let mut session = Self {
            autosave: Autosave::new(recorder, &referee),
            referee,
            host: host.clone(),
            stopwatch: Stopwatch::new(host.clock.clone()),
            paused: false,
            held: false,
            computers: Computers::new(brains),
            coach: Coach::new(),
            shuffles_at: None,
            pending_undos: 0,
            news: Vec::new(),
        };
        session.autosave.is_wanted |= session.is_computer(Seat::First) && session.is_computer(Seat::Second);
        session.plan_shuffle();
        session
    }

    /// Goes on with another game in this one's place, as after a reload, and returns this one.
    pub fn replace(
        &mut self,
        referee: Referee,
        recorder: Recorder,
        brains: [Option<Brain>; 2],
    ) -> (Referee, Recorder) {
        let old = std::mem::replace(&mut self.autosave, Autosave::new(recorder, &referee));
        self.autosave.is_wanted = true;
        self.computers = Computers::new(brains);
        let old = (self.take_up(referee), old.recorder);
        self.save();
        old
    }

    /// Returns the referee that it had.
    fn take_up(&mut self, referee: Referee) -> Referee {
        let old = std::mem::replace(&mut self.referee, referee);
        self.computers.cancel();
        (self.coach, self.shuffles_at, self.pending_undos) = (Coach::new(), None, 0);
        self.plan_shuffle();
        self.stopwatch.stop();
        self.sync_stopwatch();
        old
    }

    /// Goes on from where another window has taken this game.
    fn catch_up(&mut self) {
        if let Some(further) = self.autosave.recorder.catch_up(&self.referee) {
            self.autosave.saved_at = further.state().now;
            self.take_up(further);
            self.news.push(News::CaughtUp);
        }
    }

    /// The player's pause.
    pub fn set_paused(&mut self, paused: bool) {
        self.tick();
        if std::mem::replace(&mut self.paused, paused) && !paused {
            self.catch_up();
        }
        self.sync_stopwatch();
        if paused && self.autosave.saved_at != self.state().now {
            self.save();
        }
    }

    /// Stops the clock while the board cannot be shown, whether or not the player has paused.
    pub fn set_held(&mut self, held: bool) {
        if held != self.held {
            self.tick();
            self.held = held;
            self.sync_stopwatch();
        }
    }

    /// Runs the clock, and collects what hints and computer players have found.
    pub fn update(&mut self) -> Vec<News> {
        self.tick();
        if self.recorder().is_behind() {
            self.catch_up();
        }
        self.work_on_undos();
        if !self.paused && !self.held && !self.is_undoing() && self.referee.fault().is_none() {
            self.poll_coach();
            self.poll_computer();
            if self.shuffles_at.take_if(|at| *at <= self.referee.state().now).is_some() {
                self.apply(Action::Shuffle);
            }
        }
        std::mem::take(&mut self.news)
    }

    /// Takes the player's action, and says whether it was accepted. Against a computer, undo and redo
    /// go on to the player's own turn.
    pub fn act(&mut self, action: Action) -> bool {
        self.autosave.is_wanted |= self.check(action).is_ok();
        if action == Action::Undo {
            self.tick();
            self.pending_undos += 1;
            return self.work_on_undos();
        }
        if self.is_undoing() || !self.apply(action) {
            return false;
        }
        while action == Action::Redo && self.is_waiting_for_computer() && self.check(action).is_ok() {
            if !self.apply(action) {
                break;
            }
        }
        self.coach.judge_puzzle(&self.referee, &self.host.jobs, false);
        true
    }

    fn is_waiting_for_computer(&self) -> bool {
        self.is_person_against_computer() && self.is_computers_turn()
    }

    /// With scripts, an undo plays the game again without its last move. That can take longer than a
    /// frame, so it is done in slices. Returns false if an undo was refused.
    fn work_on_undos(&mut self) -> bool {
        let slice_ends = self.host.clock.now() + UNDO_SLICE;
        let mut is_accepted = true;
        while self.is_undoing() && is_accepted && self.host.clock.now() < slice_ends {
            if let Err(refusal) = self.check(Action::Undo) {
                self.news.push(News::Refused(refusal));
                is_accepted = false;
            } else if self.referee.prepare_undo() {
                is_accepted = self.apply(Action::Undo);
                if !(self.is_waiting_for_computer() && self.check(Action::Undo).is_ok()) {
                    self.pending_undos -= 1;
                    self.coach.judge_puzzle(&self.referee, &self.host.jobs, true);
                }
            }
        }
        if !is_accepted {
            self.pending_undos = 0;
        }
        self.sync_stopwatch();
        is_accepted
    }

    /// Asking again while a hint is showing would spend another for nothing, so that does nothing.
    pub fn ask_for_hint(&mut self) {
        if self.hint().is_some() || self.is_seeking_hint() {
            return;
        }
        if self.state().allowances.has(Allowance::Hint) {
            self.autosave.is_wanted = true;
            self.coach.seek_hint(&self.referee, &self.host.jobs);
        } else {
            self.news.push(News::Refused(Refusal::NoneLeft(Allowance::Hint)));
        }
    }

    fn sync_stopwatch(&mut self) {
        let state = self.referee.state();
        let is_waiting = self.paused || self.held || self.is_undoing() || state.question().is_some();
        if is_waiting || has_ended(&self.referee) {
            self.stopwatch.stop();
        } else {
            self.stopwatch.run_from(state.now);
        }
    }

    fn tick(&mut self) {
        if let Some(now) = self.stopwatch.read().filter(|&now| now > self.state().now) {
            let mut before = self.state().clone();
            let events = self.referee.advance(now).unwrap_or_default();
            before.now = self.state().now;
            if before != *self.state() || !events.is_empty() {
                if position_changed(&before, self.state()) {
                    self.leave_position(true);
                }
                self.news.push(News::Changed(Box::new([before, self.state().clone()]), events));
            }
            if self.autosave.is_due(&self.referee) {
                self.save();
            }
        }
        self.sync_stopwatch();
    }

    fn apply(&mut self, action: Action) -> bool {
        self.tick();
        let before = self.state().clone();
        let applied = self.referee.apply(before.now, action);
        let taken = applied.is_ok();
        match applied {
            Ok(events) => {
                self.leave_position(false);
                self.coach.hint = action.hinted_move();
                self.news.push(News::Changed(Box::new([before, self.state().clone()]), events));
                self.save();
            }
            Err(Stop::Refused(refusal)) => self.news.push(News::Refused(refusal)),
            Err(Stop::Fault(_)) => self.save(),
        }
        self.sync_stopwatch();
        taken
    }

    /// Drops all that was being worked out for the old position.
    fn leave_position(&mut self, by_itself: bool) {
        self.coach.start_over(&self.referee, &self.host.jobs, by_itself);
        self.computers.cancel();
        self.plan_shuffle();
    }

    /// A dead end is shuffled for the player where that costs nothing. A player who has just undone
    /// the shuffle wants to go further back, and is left to choose.
    fn plan_shuffle(&mut self) {
        let state = self.referee.state();
        // A shuffle counts as a move, and a script that watches for one may charge for it.
        let is_free = state.allowances.left(Allowance::Shuffle).is_none()
            && state.move_limit.is_none()
            && !self.referee.has_hook(ON_SHUFFLE);
        let was_undone = self.referee.log().last().is_some_and(|entry| entry.action == Action::Undo);
        let can_shuffle = self.referee.level().traits().can_shuffle && self.check(Action::Shuffle).is_ok();
        if state.stuck && is_free && can_shuffle && !was_undone {
            self.shuffles_at.get_or_insert(state.now + SHUFFLE_PAUSE);
        } else {
            self.shuffles_at = None;
        }
    }

    fn poll_coach(&mut self) {
        let Some(advice) = self.coach.poll() else { return };
        if let Some(hint) = advice.action().and_then(Action::as_hint) {
            self.apply(hint);
        }
        self.news.push(News::Advised(advice));
    }

    fn poll_computer(&mut self) {
        match self.computers.poll(&self.referee) {
            Some(Ok(action)) => drop(self.apply(action)),
            Some(Err(problem)) => {
                self.news.push(News::Trouble(problem));
                self.apply(Action::Resign);
            }
            None => {}
        }
        if self.referee.fault().is_none() {
            self.computers.think(&self.referee, &self.host.jobs);
        }
    }

    fn save(&mut self) {
        let failure = self.autosave.save(&self.referee);
        self.news.extend(failure.map(News::Trouble));
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.set_paused(true);
    }
}
