//! The computer learns a game: it practises, shows how far it has come, and at the end has to beat the computer
//! as it was.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::sparring::{Bout, Points, model_of, start};
use crate::content::{Bundle, LearnedFile};
use crate::experts::learned::learned_for;
use crate::experts::share::Share;
use crate::host::{self, Kept, Task, side_by_side};
use crate::level::{Chosen, Gestures};
use crate::problem::Problem;
use crate::rules::{Level, Rng};
use crate::script::quietly;
use crate::search::Budget;
use crate::search::general::{Learned, Reliance, Trainer};

/// The time is split into this many rounds of practice, and two more stages of the same length.
const ROUNDS: usize = 10;
const STAGES: usize = ROUNDS + 2;
/// Of each round, the share for the games that measure its progress.
const QUIZ_SHARE: f32 = 0.08;
/// Of the first round, the share for random games that show what there is to see.
const SURVEY_SHARE: f32 = 0.1;
/// The time for a move is chosen so that about this many games fit.
const QUIZ_GAMES: f32 = 30.0;
const EXAM_GAMES: f32 = 80.0;
const SHORTEST_MOVE: Duration = Duration::from_micros(500);
const LONGEST_MOVE: Duration = Duration::from_millis(100);
/// It passes if its score less this much of its margin is over a half. One that is no better passes once in twenty.
const DOUBT: f64 = 0.84;
/// Playouts gain more from time than the judge does, and a real move has far more time than these. So the judge is
/// left alone only if it scores this much. With luck no lead is that clear, and any will do.
const CLEAR_LEAD: f64 = 0.67;
/// More cores would work against each other.
const MAX_CORES: usize = 8;

/// Each run of the task takes it one stage further.
#[derive(Serialize, Deserialize)]
pub struct Course {
    bundle: Arc<Bundle>,
    chosen: Chosen,
    time: Duration,
    stage: usize,
    /// The file that the level has, and what that holds for these options. The course goes on from there.
    file: LearnedFile,
    former: Option<Learned>,
    pupil: Option<Learned>,
    /// Of a random game, in moves.
    game_length: f32,
    trainers: Kept<Vec<Trainer>>,
    /// Its score against the plain search after each round. There is none where no game ended in time.
    pub scores: Vec<Option<Share>>,
    pub practice_games: u64,
    pub ending: Option<Result<Graduation, Problem>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Graduation {
    /// Against the computer as it was, with the same time for a move.
    pub score: Share,
    pub games: usize,
    pub move_time: Duration,
    /// Whether that computer had learned the game already.
    pub had_learned: bool,
    /// The new text of the level's learned file. `None` if it did not prove stronger.
    pub file: Option<String>,
}

/// Where a course stands before its next stage.
#[derive(Clone, Copy)]
pub struct Pace {
    stage: usize,
    stage_time: Duration,
}

impl Pace {
    /// How much of the course is done, from 0 to 1, when that stage has run for `running`.
    pub fn progress(self, running: Duration) -> f32 {
        (self.stage as f32 + running.div_duration_f32(self.stage_time).min(1.0)) / STAGES as f32
    }
}

impl Course {
    pub const ROUNDS: usize = ROUNDS;
    pub const USUAL_TIME: Duration = Duration::from_secs(60);

    /// Whether the level's game is one that can be learned.
    pub fn suits(level: &Level) -> bool {
        level.traits.gestures == Gestures::Listed && !level.traits.is_solo()
    }

    pub fn new(bundle: &Arc<Bundle>, time: Duration) -> Result<Self, Problem> {
        let (referee, level) = (&start(bundle, 0)?, &bundle.level);
        if !Self::suits(referee.level()) {
            let cause = "only a game with `game = \"board\"` and two players or more can be learned";
            return Err(Problem::error(cause).in_file(level.shown_name()));
        }
        let former = learned_for(referee);
        Ok(Self {
            bundle: bundle.clone(),
            chosen: referee.level().chosen.clone(),
            time,
            stage: 0,
            file: LearnedFile::to_go_on_with(level)?,
            pupil: None,
            former,
            game_length: 0.0,
            trainers: Kept::default(),
            scores: Vec::new(),
            practice_games: 0,
            ending: None,
        })
    }

    pub fn pace(&self) -> Pace {
        Pace { stage: self.stage, stage_time: self.stage_time() }
    }

    fn stage_time(&self) -> Duration {
        self.time / STAGES as u32
    }

    fn advance(&mut self, stop: &AtomicBool) -> Result<(), Problem> {
        let budget = &mut Budget::time(self.stage_time()).until(stop);
        let referee = start(&self.bundle, host::random())?;
        let mut pupil = match self.pupil.take() {
            Some(pupil) => pupil,
            None => {
                let (model, players) = (&mut model_of(&referee)?, referee.state().turn.players());
                let rng = &mut Rng::for_search(host::random());
                let (blank, length) =
                    budget.lend(SURVEY_SHARE, |part| Learned::blank(model, players, part, rng))?;
                self.game_length = length;
                self.former.clone().unwrap_or(blank)
            }
        };
        let relying = |reliance| Some(Arc::new(pupil.relying(reliance)));
        if self.stage < ROUNDS {
            let share = budget.left() - QUIZ_SHARE;
            pupil = budget.lend(share.max(0.0), |part| self.practise(pupil, part))?;
            let sides = [Some(Arc::new(pupil.relying(Reliance::Alone))), None];
            let (points, _) = self.spar(sides, QUIZ_GAMES, budget)?;
            self.scores.push((points.games > 0).then(|| Share::of(points.won, points.games)));
        } else if self.stage == ROUNDS {
            let sides = [relying(Reliance::Alone), relying(Reliance::WithPlayouts)];
            let (points, _) = self.spar(sides, EXAM_GAMES, budget)?;
            let needed = if model_of(&referee)?.draws_random_numbers() { 0.5 } else { CLEAR_LEAD };
            let is_better_alone = points.won > needed * points.games as f64;
            pupil.reliance = if is_better_alone { Reliance::Alone } else { Reliance::WithPlayouts };
        } else {
            self.ending = Some(Ok(self.examine(&pupil, referee.state().turn.players(), budget)?));
        }
        (self.pupil, self.stage) = (Some(pupil), self.stage + 1);
        Ok(())
    }

    fn practise(&mut self, pupil: Learned, budget: &Budget) -> Result<Learned, Problem> {
        let (shared, mut trainers) = (Mutex::new(pupil), self.trainers.take());
        let progress = [self.stage, self.stage + 1].map(|rounds| rounds as f32 / ROUNDS as f32);
        trainers.resize_with(cores(), Trainer::default);
        let games = on_each_core(&mut trainers, |trainer, rng| {
            let model = &mut model_of(&start(&self.bundle, host::random())?)?;
            trainer.train(model, &shared, progress, &mut budget.clone(), rng)
        })?;
        self.practice_games += games.into_iter().sum::<u64>();
        Ok(shared.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    /// Returns the first side's points, and the time that a move had.
    fn spar(
        &self,
        sides: [Option<Arc<Learned>>; 2],
        games: f32,
        budget: &Budget,
    ) -> Result<(Points, Duration), Problem> {
        let time =
            self.stage_time().mul_f32(budget.left() * cores() as f32 / (games * self.game_length.max(1.0)));
        let bout = Bout { bundle: &self.bundle, sides, move_time: time.clamp(SHORTEST_MOVE, LONGEST_MOVE) };
        let all = on_each_core(&mut vec![(); cores()], |(), rng| bout.play(budget, rng))?;
        let sum =
            |sum: Points, more: Points| Points { won: sum.won + more.won, games: sum.games + more.games };
        Ok((all.into_iter().fold(Points::default(), sum), bout.move_time))
    }

    /// It is tried as it will be read from its file.
    fn examine(&self, pupil: &Learned, players: u8, budget: &Budget) -> Result<Graduation, Problem> {
        let stored = pupil.store();
        let as_read = stored.load(players);
        let is_sound = as_read.is_some();
        let (points, move_time) =
            self.spar([as_read, self.former.clone()].map(|side| side.map(Arc::new)), EXAM_GAMES, budget)?;
        let score = Share::of(points.won, points.games);
        let passes = is_sound && score.share - DOUBT * score.margin > 0.5;
        let file = passes.then(|| self.file.clone().with(self.chosen.clone(), stored).to_text());
        Ok(Graduation { score, games: points.games, move_time, had_learned: self.former.is_some(), file })
    }
}

impl Task for Course {
    type Output = Self;

    fn run(mut self, stop: &AtomicBool) -> Self {
        if let Err(problem) = quietly(|| self.advance(stop)) {
            self.ending = Some(Err(problem));
        }
        self
    }
}

fn cores() -> usize {
    host::this_machine().cores().min(MAX_CORES)
}

/// Runs `work` for all `parts` at once, each with luck of its own.
fn on_each_core<Part: Send, T: Send>(
    parts: &mut [Part],
    work: impl Fn(&mut Part, &mut Rng) -> Result<T, Problem> + Sync,
) -> Result<Vec<T>, Problem> {
    let mut runs: Vec<_> = parts.iter_mut().map(|part| (part, None)).collect();
    let run = |(part, result): &mut (&mut Part, Option<_>)| {
        *result = Some(quietly(|| work(part, &mut Rng::for_search(host::random()))));
    };
    if let Some((first, others)) = runs.split_first_mut() {
        side_by_side(others, run, || run(first));
    }
    runs.into_iter().filter_map(|(_, result)| result).collect()
}
