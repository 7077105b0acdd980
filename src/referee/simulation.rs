//! One run of a game's rules and scripts, forward only.

use std::sync::Arc;

use crate::problem::Problem;
use crate::rules::{
    Action, Allowance, Board, Call, Event, Hooks, Level, Millis, ON_SECOND, ON_START, ON_WIN, Reason, Rng,
    State, Status,
};
use crate::script::Loaded;

/// A change that has been checked.
#[derive(Clone)]
pub(super) enum Deed {
    Move(Action),
    Shuffle(Vec<u16>),
    /// All that a hint, an undo or an undone shuffle leaves behind.
    Spend(Allowance),
}

impl Deed {
    /// The action that undo would strike out.
    pub fn action(&self) -> Option<Action> {
        match self {
            Self::Move(action) => Some(*action),
            Self::Shuffle(_) => Some(Action::Shuffle),
            Self::Spend(_) => None,
        }
    }
}

pub(super) struct Simulation {
    pub level: Level,
    pub hooks: Box<dyn Hooks>,
    pub state: State,
}

impl Simulation {
    pub fn start(loaded: Loaded, seed: u64, dealt: &Board) -> Result<Self, Problem> {
        let state = State { board: dealt.clone(), rng: Rng::for_hooks(seed), ..loaded.level.start.clone() };
        let mut simulation = Self { level: loaded.level, hooks: loaded.hooks, state };
        simulation.change(|this| this.hooks.notify(&Call::bare(ON_START), &mut this.state))?;
        Ok(simulation)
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
            } else {
                self.state.now = next;
                self.check_time();
            }
        }
        Ok(())
    }

    pub fn perform(&mut self, deed: &Deed) -> Result<Vec<Event>, Problem> {
        self.change(|Self { level, hooks, state }| {
            match deed {
                Deed::Move(Action::Resign) => state.lose(Reason::Resigned),
                Deed::Move(action) => return level.game.play(state, *action, hooks.as_mut()),
                Deed::Spend(allowance) => state.allowances.spend(*allowance),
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
        let before = self.state.clone();
        let made = make(self).and_then(|made| self.conclude(&before.board).map(|()| made));
        made.inspect_err(|_| self.state = before)
    }

    fn conclude(&mut self, before: &Board) -> Result<(), Problem> {
        self.level.game.prepare(&mut self.state);
        self.ask_questions()?;
        self.level.game.judge(&mut self.state, before);
        self.check_time();
        if self.state.status() == Status::Won && !self.hooks.is_empty() {
            self.hooks.notify(&Call::bare(ON_WIN), &mut self.state)?;
        }
        Ok(())
    }

    fn check_time(&mut self) {
        if self.state.deadline().is_some_and(|deadline| self.state.now >= deadline) {
            self.state.lose(Reason::TimeUp);
        }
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
        let forbidden = self.hooks.forbid(&calls, state)?;
        self.state.barred =
            Arc::new(forbidden.into_iter().map(|(index, why)| (actions[index], why)).collect());
        Ok(())
    }
}
