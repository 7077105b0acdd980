//! One run of a game's rules and scripts, forward only.

use std::sync::Arc;

use crate::problem::Problem;
use crate::rules::{
    Action, Allowance, Board, Call, Event, Hooks, Level, Millis, ON_SECOND, ON_START, ON_WIN, Reason, Rng,
    Seat, State, Status,
};
use crate::script::Loaded;

/// About half a minute of a processor. It bounds the time that any replay takes to check.
const MAX_WORK: u64 = 4_000_000_000;
const CHANGE_WORK: u64 = 300;
const QUESTION_WORK: u64 = 200;

/// A change that has been checked.
#[derive(Clone)]
pub(super) enum Deed {
    Move(Action),
    Shuffle(Vec<u16>),
    /// All that a hint, an undo or an undone shuffle leaves behind.
    Spend(Allowance),
    /// In a game for two, all that an undone move leaves behind: this seat's clock runs from here.
    Clock(Seat),
}

impl Deed {
    /// The action that undo would strike out.
    pub fn action(&self) -> Option<Action> {
        match self {
            Self::Move(action) => Some(*action),
            Self::Shuffle(_) => Some(Action::Shuffle),
            Self::Spend(_) | Self::Clock(_) => None,
        }
    }
}

pub(super) struct Simulation {
    pub level: Level,
    pub hooks: Box<dyn Hooks>,
    pub state: State,
    /// See [`Simulation::work`].
    rules_work: u64,
}

impl Simulation {
    pub fn start(loaded: Loaded, seed: u64, dealt: &Board) -> Result<Self, Problem> {
        let state = State { board: dealt.clone(), rng: Rng::for_hooks(seed), ..loaded.level.start.clone() };
        let mut simulation = Self { level: loaded.level, hooks: loaded.hooks, state, rules_work: 0 };
        simulation.change(|this| this.hooks.notify(&Call::bare(ON_START), &mut this.state))?;
        Ok(simulation)
    }

    /// What the run has cost, in units of about one Lua instruction. It is the same on every machine.
    pub fn work(&self) -> u64 {
        self.rules_work + self.hooks.spent()
    }

    /// At one instant `on_second` comes before the time limit, so that it can still add time.
    pub fn advance(&mut self, to: Millis) -> Result<(), Problem> {
        let ticks = self.hooks.has(ON_SECOND);
        while self.state.now < to && !self.state.is_over() {
            let tick = ticks.then(|| self.state.now.next_second());
            let next = [tick, self.state.deadline()].into_iter().flatten().fold(to, Millis::min);
            if tick == Some(next) {
                self.change(|this| {
                    this.state.now = next;
                    this.hooks.notify(&Call::bare(ON_SECOND), &mut this.state)
                })?;
            } else if self.state.deadline() == Some(next) {
                // In a game for two this is a win, which scripts are told of.
                self.change(|this| {
                    this.state.now = next;
                    Ok(())
                })?;
            } else {
                self.state.now = next;
            }
        }
        Ok(())
    }

    pub fn perform(&mut self, deed: &Deed) -> Result<Vec<Event>, Problem> {
        self.change(|Self { level, hooks, state, .. }| {
            match deed {
                Deed::Move(Action::Resign) => state.lose(Reason::Resigned),
                Deed::Move(action) => return level.game.play(state, *action, hooks.as_mut()),
                Deed::Spend(allowance) => state.allowances.spend(*allowance),
                Deed::Clock(seat) => {
                    state.turn.iter_mut().for_each(|turn| turn.run_clock_of(*seat, state.now))
                }
                Deed::Shuffle(order) => {
                    if let Some(shuffled) = state.board.permuted(order) {
                        state.board = shuffled;
                    }
                    state.allowances.spend(Allowance::Shuffle);
                    state.moves += 1;
                    return Ok(vec![Event::Shuffled]);
                }
            }
            Ok(Vec::new())
        })
    }

    /// Makes a change and draws its consequences, or if a script fails, makes none of it.
    fn change<T>(&mut self, make: impl FnOnce(&mut Self) -> Result<T, Problem>) -> Result<T, Problem> {
        if self.work() >= MAX_WORK {
            return Err(Problem::error("this game is past the limit of work for its rules and scripts"));
        }
        self.rules_work +=
            CHANGE_WORK + u64::from(self.state.board.rows()) * u64::from(self.state.board.cols());
        let before = self.state.clone();
        let made = make(self).and_then(|made| self.conclude(&before.board).map(|()| made));
        made.inspect_err(|_| self.state = before)
    }

    fn conclude(&mut self, before: &Board) -> Result<(), Problem> {
        self.level.game.prepare(&mut self.state);
        self.ask_questions()?;
        self.level.game.judge(&mut self.state, before);
        if self.state.deadline().is_some_and(|deadline| self.state.now >= deadline) {
            self.state.lose(Reason::TimeUp);
        }
        if self.state.status() == Status::Won && !self.hooks.is_empty() {
            self.hooks.notify(&Call::bare(ON_WIN), &mut self.state)?;
        }
        Ok(())
    }

    /// Asks about every move once, in a fixed order. Clicks, hints and engines read the answers, so
    /// nothing that goes unrecorded ever calls a script.
    fn ask_questions(&mut self) -> Result<(), Problem> {
        if self.state.is_over() || !self.hooks.has(self.level.spec.question) {
            return Ok(());
        }
        let (game, state) = (&self.level.game, &self.state);
        let asked =
            game.moves(state).into_iter().filter_map(|action| Some((action, game.question(state, action)?)));
        let (actions, calls): (Vec<_>, Vec<_>) = asked.unzip();
        self.rules_work += QUESTION_WORK * calls.len() as u64;
        let forbidden = self.hooks.forbid(&calls, state)?;
        self.state.barred =
            Arc::new(forbidden.into_iter().map(|(index, why)| (actions[index], why)).collect());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::referee::fixtures::start;

    #[test]
    fn the_limit_of_work_holds_from_both_sides() {
        let mut simulation = start("return { on_second = function() end }", 1).simulation;
        simulation.rules_work += MAX_WORK - 1 - simulation.work();
        assert_eq!(simulation.advance(Millis(1000)), Ok(()));
        assert!(simulation.advance(Millis(2000)).unwrap_err().message.contains("limit of work"));
    }
}
