//! The one interface to whoever chooses a move: hints, the computer, the bot or an outside engine.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::advice::Advice;
use super::brain::Brain;
use super::limits::{Effort, HUMAN_PACE, Limits};
use super::mind::{ChooseTask, Errand, Mind, Searched};
use super::pbrain::{Clock, Program, Rival};
use super::registry::{is_worth_pondering, question_for_program};
use crate::host::{Job, Jobs, Machine};
use crate::model::{Action, Millis};
use crate::problem::Problem;
use crate::referee::Referee;
use crate::search::Strength;

const TURN_TIME: Duration = Duration::from_millis(1500);
/// It thinks for at most this many of its own turns while it waits for another player.
const PONDERED_TURNS: u32 = 4;

type Answer = Result<Advice, Problem>;

/// Chooses moves in one game, either in the background ([`Chooser::start`]) or while the caller
/// waits ([`Chooser::choose`]). Dropping it ends its job and its program.
pub struct Chooser {
    /// `None` gives hints.
    brain: Option<Brain>,
    rival: Rival,
    turn_time: Duration,
    pace: Millis,
    mind: Mind,
    program: Option<Program>,
    progress: Progress,
}

enum Progress {
    Idle,
    /// The job may have finished.
    Pondering(#[expect(dead_code, reason = "dropping it stops the search")] Job<Searched>),
    Searching(Job<Searched>),
    WaitingForProgram(Job<Answer>),
    Answered(Answer),
}

impl Chooser {
    pub fn for_hints() -> Self {
        Self {
            brain: None,
            rival: Rival::Person,
            turn_time: TURN_TIME,
            pace: HUMAN_PACE,
            mind: Mind::default(),
            program: None,
            progress: Progress::Idle,
        }
    }

    pub fn for_brain(brain: Brain) -> Self {
        Self { brain: Some(brain), ..Self::for_hints() }
    }

    /// For a game against another engine. It may think for `turn_time` a move.
    pub fn for_match(brain: Brain, turn_time: Duration) -> Self {
        Self { rival: Rival::Engine, turn_time, ..Self::for_brain(brain) }
    }

    /// Its hints are for a player who makes a move every `pace`.
    pub fn with_pace(self, pace: Millis) -> Self {
        Self { pace, ..self }
    }

    /// Begins to think for whoever is to act, and drops any earlier question. `jobs` asks for a
    /// frame once [`Chooser::poll`] has the answer.
    pub fn start(&mut self, referee: &Referee, jobs: &Jobs) {
        self.cancel();
        self.progress = self.begin(referee, jobs);
        if matches!(self.progress, Progress::Answered(_)) {
            jobs.wake();
        }
    }

    fn begin(&mut self, referee: &Referee, jobs: &Jobs) -> Progress {
        if let Some(ask) = self.program_call(referee) {
            return match ask {
                Ok(ask) => Progress::WaitingForProgram(jobs.spawn(move |_| ask())),
                Err(problem) => Progress::Answered(Err(problem)),
            };
        }
        if self.brain.is_none()
            && let Some(advice) = self.mind.hint_at_once(referee)
        {
            return Progress::Answered(Ok(advice));
        }
        let time = self.thinking_time(referee);
        Progress::Searching(jobs.start(ChooseTask::new(
            referee,
            &self.mind,
            self.errand(),
            time,
            self.pace,
            jobs.machine(),
        )))
    }

    /// Uses the time while another player is to move, if the machine can spare it and that makes it stronger.
    /// [`Chooser::start`] and [`Chooser::cancel`] end this.
    pub fn ponder(&mut self, referee: &Referee, jobs: &Jobs) {
        let is_idle = matches!(self.progress, Progress::Idle);
        if is_idle
            && self.brain == Some(Brain::Own(Strength::Master))
            && matches!(jobs.machine(), Machine::Own(_))
            && is_worth_pondering(referee)
        {
            let task = ChooseTask::new(
                referee,
                &self.mind,
                Errand::Ponder,
                self.turn_time * PONDERED_TURNS,
                self.pace,
                Machine::Own(1),
            );
            self.progress = Progress::Pondering(jobs.start(task));
        }
    }

    /// The answer, once. An error means that a program hung, died or played illegally, and should forfeit.
    pub fn poll(&mut self) -> Option<Result<Advice, Problem>> {
        let answer = match &mut self.progress {
            Progress::Idle | Progress::Pondering(_) => return None,
            Progress::Searching(job) => {
                let Searched { advice, memory } = job.take()?;
                self.mind.memory = memory;
                Ok(advice)
            }
            Progress::WaitingForProgram(job) => job.take()?,
            Progress::Answered(answer) => answer.clone(),
        };
        self.progress = Progress::Idle;
        if answer.is_err() {
            self.program = None;
        }
        Some(answer)
    }

    /// Forgets the move being thought about. The protocol cannot interrupt a program, so a thinking
    /// one is ended, and started again when next needed.
    pub fn cancel(&mut self) {
        if matches!(self.progress, Progress::WaitingForProgram(_)) {
            self.program = None;
        }
        self.progress = Progress::Idle;
    }

    /// Whether [`Chooser::start`] was called and [`Chooser::poll`] has not yet given its answer.
    pub fn is_thinking(&self) -> bool {
        !matches!(self.progress, Progress::Idle | Progress::Pondering(_))
    }

    /// Waits for the answer, for which our own search takes one core. An outside program always gets the turn time, whatever the effort.
    pub fn choose(&mut self, referee: &Referee, effort: Effort) -> Result<Advice, Problem> {
        self.choose_until(referee, effort, &AtomicBool::new(false))
    }

    /// As [`Chooser::choose`], but our own search is cut short once `stop` is set.
    pub fn choose_until(
        &mut self,
        referee: &Referee,
        effort: Effort,
        stop: &AtomicBool,
    ) -> Result<Advice, Problem> {
        if let Some(ask) = self.program_call(referee) {
            return ask?();
        }
        let (limits, errand) =
            (Limits { effort, pace: self.pace, machine: Machine::Sparing, stop }, self.errand());
        Ok(self.mind.search(referee, errand, limits))
    }

    /// How long our own search may take over this move.
    pub fn thinking_time(&self, referee: &Referee) -> Duration {
        if self.brain.is_some() { self.clock(referee).thinking_time() } else { self.turn_time }
    }

    /// How long a program took over its last move, leaving out its start-up and our pauses.
    pub fn program_time(&self) -> Option<Duration> {
        self.program.as_ref()?.last_move_time()
    }

    fn errand(&self) -> Errand {
        match self.brain {
            None => Errand::Hint,
            Some(Brain::Own(strength)) => Errand::Play(strength),
            Some(Brain::Program(_)) => Errand::Play(Strength::Master),
        }
    }

    fn clock(&self, referee: &Referee) -> Clock {
        let state = referee.state();
        let left = state.deadline().map(|end| Duration::from_millis((end - state.now).0.into()));
        Clock { turn: self.turn_time, left }
    }

    /// The blocking call that asks the outside program, or `None` where our own search moves. Few
    /// programs know swap2, so it opens for them.
    fn program_call(
        &mut self,
        referee: &Referee,
    ) -> Option<Result<impl FnOnce() -> Answer + Send + use<>, Problem>> {
        let Some(Brain::Program(path)) = &self.brain else { return None };
        let state = referee.state();
        if state.is_over() || state.turn.held_by.is_some() {
            return None;
        }
        let Some(question) = question_for_program(referee) else {
            return Some(Err(Problem::error("can play only five in a row").in_file(path.display())));
        };
        // The protocol knows only stones, so a script's own question is left to our search too.
        if !referee.legal_actions().iter().any(|action| matches!(action, Action::Place(_))) {
            return None;
        }
        let clock = self.clock(referee);
        let program = match self.program.take() {
            Some(program) => Ok(program),
            None => Program::launch(path, self.rival),
        };
        Some(program.map(|program| {
            let talk = self.program.insert(program).talk();
            move || talk.ask(&question, clock).map(|point| Advice::Best(Action::Place(point)))
        }))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;
    use crate::host::Task;
    use crate::referee::fixtures::{place, start};

    fn answer(chooser: &mut Chooser, referee: &Referee) -> Answer {
        let (wake, woken) = mpsc::channel();
        chooser.start(referee, &Jobs::new(move || _ = wake.send(())));
        assert!(chooser.is_thinking());
        woken.recv().unwrap();
        let answer = chooser.poll().unwrap();
        assert!(!chooser.is_thinking() && chooser.poll().is_none());
        answer
    }

    #[test]
    fn asking_wakes_the_caller_once_the_answer_is_there() {
        for level in ["return {}", "return { layout = '1 1 2 2' }"] {
            assert!(matches!(answer(&mut Chooser::for_hints(), &start(level, 0)), Ok(Advice::Wins(_))));
        }
    }

    #[test]
    fn a_cancelled_question_gives_way_to_the_next() {
        let mut referee = start("return { game = 'gomoku' }", 1);
        let won = start("return { game = 'gomoku', layout = 'XXXX.\\n.....\\nOOO..\\n.....\\nO....' }", 1);
        referee.apply(Millis(0), place(2, 2)).unwrap();
        let an_hour = Duration::from_secs(3600);
        let mut chooser = Chooser::for_match(Brain::Own(Strength::Master), an_hour);
        chooser.start(&referee, &Jobs::new(|| {}));
        chooser.cancel();
        assert!(chooser.poll().is_none());
        assert_eq!(answer(&mut chooser, &won), Ok(Advice::Best(place(1, 5))));
    }

    #[test]
    fn a_missing_program_is_a_problem_that_names_it() {
        let mut chooser = Chooser::for_brain(Brain::Program("no/such/pbrain-x".into()));
        let problem = answer(&mut chooser, &start("return { game = 'gomoku' }", 1)).unwrap_err().one_line();
        assert!(problem.starts_with("no/such/pbrain-x: cannot be started"), "{problem}");
    }

    #[test]
    fn a_search_and_its_answer_survive_being_sent_as_text() {
        let (game, an_hour) = (start("return { layout = '1 1 2 2' }", 0), Duration::from_secs(3600));
        let task =
            ChooseTask::new(&game, &Mind::default(), Errand::Hint, an_hour, HUMAN_PACE, Machine::Sparing);
        let task: ChooseTask = serde_json::from_str(&serde_json::to_string(&task).unwrap()).unwrap();
        let output = serde_json::to_string(&task.run(&AtomicBool::new(false))).unwrap();
        let searched: Searched = serde_json::from_str(&output).unwrap();
        assert!(matches!(searched.advice, Advice::Wins(_)));
        assert_eq!(searched.memory.pairs.len(), 2);
    }
}
