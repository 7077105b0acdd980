//! The computer's seat in Gomoku: our own engine, or a program that the player names.

#[cfg(test)]
mod puzzle_tests;
mod task;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use self::task::Task;
use super::pbrain::{Clock, Program, Rival};
use crate::problem::Problem;
use crate::referee::Referee;
use crate::replay::Player;
use crate::rules::{Action, Level, Stage};
pub use crate::search::gomoku::Strength;
use crate::search::gomoku::{Budget, Thinker};

const TURN_TIME: Duration = Duration::from_millis(1500);
const TABLE_BYTES: usize = 16 << 20;
/// Stands in for the top strength's time where the answer must be repeatable.
const REPEATABLE_NODES: u64 = 150_000;

/// Who plays for the computer. A program comes only from the player, never from a level or a replay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Brain {
    Own(Strength),
    /// A program that speaks the Gomocup protocol.
    Program(PathBuf),
}

impl Brain {
    pub fn own(strength: u8) -> Option<Self> {
        Strength::numbered(strength).map(Self::Own)
    }

    /// By seat, as a level asks for them; `None` is a person.
    pub fn of_level(level: &Level) -> [Option<Self>; 2] {
        [None, level.game.opponent().and_then(Self::own)]
    }

    /// As a replay names them.
    pub fn players(brains: &[Option<Self>; 2]) -> [Player; 2] {
        brains.each_ref().map(|brain| match brain {
            None => Player::Human,
            Some(Self::Own(strength)) => Player::Computer(strength.number()),
            Some(Self::Program(path)) => {
                Player::Named(path.file_stem().unwrap_or_default().to_string_lossy().into())
            }
        })
    }
}

/// The move for whoever is to act, or None if this is not Gomoku or nothing may be played.
/// It blocks, and the same game always gets the same answer.
pub fn choose(referee: &Referee, strength: Strength) -> Option<Action> {
    let nodes = strength.nodes().min(REPEATABLE_NODES);
    Task::of(referee)?.answer(&mut Thinker::new(nodes as usize * 16), strength, &mut Budget::nodes(nodes))
}

struct Thought {
    answer: Receiver<Result<Action, Problem>>,
    stop: Arc<AtomicBool>,
}

impl Drop for Thought {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

/// Thinks on a thread of its own. No method waits for it, and dropping this ends thread and program.
pub struct Opponent {
    brain: Brain,
    rival: Rival,
    turn_time: Duration,
    thinker: Arc<Mutex<Thinker>>,
    program: Option<Program>,
    thought: Option<Thought>,
}

type Work = Box<dyn FnOnce(&AtomicBool) -> Result<Action, Problem> + Send>;

impl Opponent {
    pub fn new(brain: Brain) -> Opponent {
        Opponent { rival: Rival::Person, ..Opponent::with_turn_time(brain, TURN_TIME) }
    }

    /// An opponent that may think for `turn_time` a move, or less if the game's clock is short.
    pub fn with_turn_time(brain: Brain, turn_time: Duration) -> Opponent {
        let thinker = Arc::new(Mutex::new(Thinker::new(TABLE_BYTES)));
        Opponent { brain, rival: Rival::Engine, turn_time, thinker, program: None, thought: None }
    }

    /// Begins to think for whoever is to act, and calls `wake` once `poll` has the answer.
    /// It does nothing where there is no move to make.
    pub fn start(&mut self, referee: &Referee, wake: impl Fn() + Send + 'static) {
        self.cancel();
        let Some(task) = Task::of(referee) else { return };
        let state = referee.state();
        let left = state.deadline().map(|end| Duration::from_millis((end - state.now).0.into()));
        let work = self.work(task, Clock { turn: self.turn_time, left });
        let (sender, answer) = mpsc::channel();
        let stop = Arc::new(AtomicBool::new(false));
        self.thought = Some(Thought { answer, stop: stop.clone() });
        std::thread::spawn(move || {
            let result = work.and_then(|work| work(&stop));
            if sender.send(result).is_ok() {
                wake();
            }
        });
    }

    fn work(&mut self, task: Task, clock: Clock) -> Result<Work, Problem> {
        let strength = match &self.brain {
            Brain::Own(strength) => *strength,
            // Few programs know swap2, so our engine opens for them.
            Brain::Program(_) if task.stage != Stage::Play => Strength::Master,
            Brain::Program(path) => {
                let program = self.program.take().map_or_else(|| Program::launch(path, self.rival), Ok)?;
                let talk = self.program.insert(program).talk();
                return Ok(Box::new(move |_| talk.ask(&task.question, clock).map(Action::Place)));
            }
        };
        let (thinker, start) = (self.thinker.clone(), Instant::now());
        Ok(Box::new(move |stop| {
            let mut budget = Budget::nodes(strength.nodes()).within(start, clock.thinking_time()).until(stop);
            let mut thinker = thinker.lock().unwrap_or_else(PoisonError::into_inner);
            task.answer(&mut thinker, strength, &mut budget)
                .ok_or_else(|| Problem::error("the computer found no move"))
        }))
    }

    /// The answer, once. An error means that a program hung, died or played illegally, and should forfeit.
    pub fn poll(&mut self) -> Option<Result<Action, Problem>> {
        let result = match self.thought.as_ref()?.answer.try_recv() {
            Ok(result) => result,
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => Err(Problem::error("the computer stopped thinking")),
        };
        self.thought = None;
        if result.is_err() {
            self.program = None;
        }
        Some(result)
    }

    /// Forgets the move being thought about. The protocol cannot interrupt a program, so a thinking
    /// one is ended, and started again when next needed.
    pub fn cancel(&mut self) {
        if self.thought.take().is_some() {
            self.program = None;
        }
    }

    pub fn brain(&self) -> &Brain {
        &self.brain
    }

    /// Whether `start` was called and `poll` has not yet given its answer.
    pub fn is_thinking(&self) -> bool {
        self.thought.is_some()
    }

    /// How long a program took over its last move, leaving out its start-up and our pauses.
    pub fn program_time(&self) -> Option<Duration> {
        self.program.as_ref()?.last_move_time()
    }
}
