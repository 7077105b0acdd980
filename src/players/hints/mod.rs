//! Hints for the link game: a move that still wins, or the news that none does.

mod line;
mod question;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::Duration;

use self::line::Line;
use self::question::{Answer, Question};
pub use super::bot::solution;
use crate::referee::Referee;
use crate::rules::Action;
use crate::rules::link::{LinkGame, Position};
use crate::search::link::{Budget, Verdict, solve};

const THINKING_TIME: Duration = Duration::from_millis(1500);
const NODES: u64 = 1_000_000;

/// Each action is a legal [`Action::Match`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advice {
    Wins(Action),
    /// Scripts bend the rules, or the goal is not to clear the board.
    Unproved(Action),
    /// The search ran out of time.
    Unknown(Action),
    /// No move clears the board without a shuffle. That many undos reach a position that does.
    Doomed {
        undos: Option<usize>,
    },
    /// No pair can go.
    Stuck,
}

impl Advice {
    pub fn action(self) -> Option<Action> {
        match self {
            Self::Wins(action) | Self::Unproved(action) | Self::Unknown(action) => Some(action),
            Self::Doomed { .. } | Self::Stuck => None,
        }
    }
}

/// Searches the board as it stands, by the plain rules. Where time runs out, the dealer's line
/// serves if it still holds. `None` if this is not a link game.
pub fn solve_board(referee: &Referee, time: Duration) -> Option<(Position, Verdict)> {
    let (state, reach) = (referee.state(), referee.level().rules::<LinkGame>()?.reach);
    let position = Position::new(&state.board, reach, state.gravity);
    let planned = || line::origin(referee)?.plan().rest(&state.board, &position);
    let verdict = match solve(&position, &mut Budget::time(time)) {
        Verdict::Unknown => planned().map_or(Verdict::Unknown, Verdict::Solvable),
        decided => decided,
    };
    Some((position, verdict))
}

/// A question whose answer has not been collected. Dropping it stops the search.
struct Pending {
    answer: Receiver<Answer>,
    /// What to say if the search never answers.
    fallback: Advice,
    stop: Arc<AtomicBool>,
}

impl Drop for Pending {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

#[derive(Default)]
pub struct Adviser {
    /// The last way to clear the board that was found. It is checked before each use.
    line: Line,
    pending: Option<Pending>,
}

impl Adviser {
    pub fn new() -> Self {
        Self::default()
    }

    /// Drops any earlier question, and calls `wake` once [`Adviser::poll`] has the answer.
    pub fn ask(&mut self, referee: &Referee, wake: impl Fn() + Send + 'static) {
        let (sender, answer) = channel();
        let stop = Arc::new(AtomicBool::new(false));
        // A send fails only once the question has been dropped.
        let reply = move |answer| sender.send(answer).map(|()| wake()).unwrap_or_default();
        let fallback = match self.recall(referee) {
            Ok(advice) => {
                reply(advice.into());
                advice
            }
            Err(question) => {
                let (stop, fallback) = (stop.clone(), question.guess());
                let search = move || reply(question.answer(&mut Budget::time(THINKING_TIME).until(&stop)));
                // With no thread to be had, the channel closes and `poll` gives the fallback.
                drop(std::thread::Builder::new().name("hint".into()).spawn(search));
                fallback
            }
        };
        self.pending = Some(Pending { answer, fallback, stop });
    }

    pub fn poll(&mut self) -> Option<Advice> {
        let pending = self.pending.as_ref()?;
        let answer = match pending.answer.try_recv() {
            Ok(answer) => answer,
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => pending.fallback.into(),
        };
        self.pending = None;
        Some(self.learn(answer))
    }

    pub fn cancel(&mut self) {
        self.pending = None;
    }

    /// Whether an answer is still to be collected.
    pub fn is_busy(&self) -> bool {
        self.pending.is_some()
    }

    /// Blocks, and counts nodes and not time, so that it says the same on every machine.
    pub fn advise(&mut self, referee: &Referee) -> Advice {
        self.advise_within(referee, NODES)
    }

    pub(super) fn advise_within(&mut self, referee: &Referee, nodes: u64) -> Advice {
        self.recall(referee).unwrap_or_else(|question| self.learn(question.answer(&mut Budget::nodes(nodes))))
    }

    /// Answers from a line that is known already, or says what to search for.
    fn recall(&mut self, referee: &Referee) -> Result<Advice, Box<Question>> {
        let Some(question) = Question::about(referee) else { return Ok(Advice::Stuck) };
        if let Some(advice) = question.by_line(&self.line) {
            return Ok(advice);
        }
        let origin = line::origin(referee);
        let planned = origin.as_ref().map(line::Origin::plan).unwrap_or_default();
        let advice = question.by_line(&planned).ok_or_else(|| Box::new(question.with_origin(origin)))?;
        self.line = planned;
        Ok(advice)
    }

    fn learn(&mut self, answer: Answer) -> Advice {
        if let Some(line) = answer.line {
            self.line = line;
        }
        answer.advice
    }
}
