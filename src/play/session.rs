//! A game being played in real time: its clock, its replay file, its hints and its computer players.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::host::Jobs;
use crate::players::{Advice, Brain, Chooser, position_changed};
use crate::problem::Problem;
use crate::referee::{Referee, Stop};
use crate::replay::Recorder;
use crate::rules::{Action, Allowance, Event, Millis, Refusal, State};

/// How much of the clock a crash can lose.
const SAVE_EVERY: Millis = Millis(3000);

/// What has happened since the last look.
pub enum News {
    /// The states before and after.
    Changed(Box<[State; 2]>, Vec<Event>),
    Refused(Refusal),
    /// A hint that could not be given, or that comes with a doubt.
    Advised(Advice),
    /// The replay could not be saved, or an outside engine forfeited. The game goes on.
    Trouble(Problem),
}

pub struct Session {
    referee: Referee,
    recorder: Recorder,
    /// While the clock runs: an instant, and the game time then.
    running: Option<(Instant, Millis)>,
    paused: bool,
    saved_at: Millis,
    save_failed: bool,
    computers: [Option<Chooser>; 2],
    adviser: Chooser,
    jobs: Jobs,
    news: Vec<News>,
}

impl Session {
    /// `wake` is called, from any thread, when there is something for [`Session::update`] to find.
    pub fn new(
        referee: Referee,
        recorder: Recorder,
        brains: [Option<Brain>; 2],
        wake: Arc<dyn Fn() + Send + Sync>,
    ) -> Self {
        Self {
            saved_at: referee.state().now,
            referee,
            recorder,
            running: None,
            paused: false,
            save_failed: false,
            computers: brains.map(|brain| brain.map(Chooser::for_brain)),
            adviser: Chooser::for_hints(),
            jobs: Jobs::new(move || wake()),
            news: Vec::new(),
        }
    }

    pub fn referee(&self) -> &Referee {
        &self.referee
    }

    pub fn state(&self) -> &State {
        self.referee.state()
    }

    pub fn recorder(&self) -> &Recorder {
        &self.recorder
    }

    /// By seat; `None` is a person.
    pub fn brains(&self) -> [Option<Brain>; 2] {
        self.computers.each_ref().map(|seat| seat.as_ref()?.brain().cloned())
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.tick();
        self.paused = paused;
        self.sync_clock();
        if paused && self.saved_at != self.state().now {
            self.save();
        }
    }

    /// Whether time that passes is shown, or counts for anything.
    pub fn is_timed(&self) -> bool {
        self.state().turn.is_none() || self.state().time_limit.is_some() || self.referee.ticks()
    }

    pub fn is_computers_turn(&self) -> bool {
        !self.state().is_over() && self.acting_seat().is_some_and(|seat| self.computers[seat].is_some())
    }

    pub fn is_seeking_hint(&self) -> bool {
        self.adviser.is_thinking()
    }

    /// How long until a clock on screen, or the game itself, next changes.
    pub fn next_tick(&self) -> Option<Duration> {
        let (state, now) = (self.state(), self.now());
        self.running?;
        let to_second = (self.referee.ticks() || state.turn.is_none()).then(|| (now.next_second() - now).0);
        let to_countdown = state.deadline().map(|deadline| ((deadline - now).0 + 999) % 1000 + 1);
        let to_goal = state.message().map(|(_, until)| (until - now).0);
        [to_second, to_countdown, to_goal]
            .into_iter()
            .flatten()
            .min()
            .map(|millis| Duration::from_millis(millis.into()))
    }

    /// Runs the clock, and collects what hints and computer players have found.
    pub fn update(&mut self) -> Vec<News> {
        self.tick();
        if self.running.is_some() {
            self.poll_hints();
            self.poll_computer();
        }
        std::mem::take(&mut self.news)
    }

    /// As [`Referee::check`], but there is nothing to undo until a person has moved.
    pub fn check(&self, action: Action) -> Result<(), Refusal> {
        self.referee.check(action)?;
        let by_computer = |seat| self.computers[seat as usize].is_some();
        let is_futile =
            action == Action::Undo && self.state().turn.is_some() && self.referee.movers().all(by_computer);
        if is_futile { Err(Refusal::NothingToUndo) } else { Ok(()) }
    }

    pub fn has_computer_won(&self) -> bool {
        self.state().winning_seat().is_some_and(|seat| self.computers[seat as usize].is_some())
    }

    /// The player's action. Against a computer, undo and redo go on to the player's own turn.
    pub fn act(&mut self, action: Action) -> bool {
        if let Err(refusal @ Refusal::NothingToUndo) = self.check(action) {
            self.news.push(News::Refused(refusal));
            return false;
        }
        let taken = self.apply(action);
        let has_person = self.computers.iter().any(Option::is_none);
        while taken && has_person && matches!(action, Action::Undo | Action::Redo) && self.is_computers_turn()
        {
            if self.referee.check(action).is_err() || !self.apply(action) {
                break;
            }
        }
        taken
    }

    pub fn ask_for_hint(&mut self) {
        if !self.state().allowances.has(Allowance::Hint) {
            self.news.push(News::Refused(Refusal::NoneLeft(Allowance::Hint)));
        } else {
            self.adviser.start(&self.referee, &self.jobs);
        }
    }

    /// Goes on with another game in this one's place, as after a reload.
    pub fn replace(&mut self, referee: Referee, recorder: Recorder, brains: [Option<Brain>; 2]) {
        self.computers = brains.map(|brain| brain.map(Chooser::for_brain));
        (self.referee, self.recorder, self.running) = (referee, recorder, None);
        self.stop_thinking();
        self.adviser = Chooser::for_hints();
        self.sync_clock();
        self.save();
    }

    fn acting_seat(&self) -> Option<usize> {
        self.state().turn.as_ref().map(|turn| turn.seat() as usize)
    }

    /// Rounded before it is applied, so the replay holds the very value that the rules saw.
    fn now(&self) -> Millis {
        let running = |(since, then): (Instant, Millis)| (then + since.elapsed().into()).min(Millis::LIMIT);
        self.running.map_or(self.state().now, running)
    }

    fn sync_clock(&mut self) {
        if self.paused || self.state().is_over() || self.referee.fault().is_some() {
            self.running = None;
        } else if self.running.is_none() {
            self.running = Some((Instant::now(), self.state().now));
        }
    }

    fn tick(&mut self) {
        if self.running.is_some() {
            let mut before = self.state().clone();
            let halted = self.referee.advance(self.now()).is_err();
            before.now = self.state().now;
            if before != *self.state() {
                if position_changed(&before, self.state()) {
                    self.stop_thinking();
                }
                self.news.push(News::Changed(Box::new([before, self.state().clone()]), Vec::new()));
            }
            if halted || self.state().is_over() || self.state().now - self.saved_at >= SAVE_EVERY {
                self.save();
            }
        }
        self.sync_clock();
    }

    fn apply(&mut self, action: Action) -> bool {
        self.tick();
        let before = self.state().clone();
        let applied = self.referee.apply(before.now, action);
        let taken = applied.is_ok();
        match applied {
            Ok(events) => {
                self.stop_thinking();
                self.news.push(News::Changed(Box::new([before, self.state().clone()]), events));
                self.save();
            }
            Err(Stop::Refused(refusal)) => self.news.push(News::Refused(refusal)),
            Err(Stop::Fault(_)) => self.save(),
        }
        self.sync_clock();
        taken
    }

    fn stop_thinking(&mut self) {
        self.adviser.cancel();
        self.computers
            .iter_mut()
            .flatten()
            .filter(|computer| computer.is_thinking())
            .for_each(Chooser::cancel);
    }

    fn poll_hints(&mut self) {
        let advice = self.adviser.poll().and_then(Result::ok);
        if let Some(hint) = advice.and_then(Advice::action).and_then(Action::as_hint) {
            self.apply(hint);
        }
        self.news.extend(advice.map(News::Advised));
    }

    fn poll_computer(&mut self) {
        let Some(computer) = self.acting_seat().and_then(|seat| self.computers[seat].as_mut()) else {
            return;
        };
        match computer.poll() {
            Some(Ok(advice)) => drop(advice.action().map(|action| self.apply(action))),
            Some(Err(problem)) => {
                self.news.push(News::Trouble(problem));
                self.apply(Action::Resign);
            }
            None => {}
        }
        let next = self
            .acting_seat()
            .filter(|_| self.running.is_some())
            .and_then(|seat| self.computers[seat].as_mut());
        if let Some(computer) = next.filter(|computer| !computer.is_thinking()) {
            computer.start(&self.referee, &self.jobs);
        }
    }

    /// A game that was only looked at leaves no file. A failure is told once.
    fn save(&mut self) {
        self.saved_at = self.state().now;
        if self.referee.log().is_empty() && !self.state().is_over() && self.referee.fault().is_none() {
            return;
        }
        let failure = self.recorder.save(&self.referee).err();
        if !std::mem::replace(&mut self.save_failed, failure.is_some()) {
            self.news.extend(failure.map(News::Trouble));
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.set_paused(true);
    }
}
