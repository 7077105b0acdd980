//! The computer learns a game: it practises, shows how far it has come, and at the end has to beat the computer
//! as it was.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::cores::{cores, on_each_core};
use super::pupil::{Pupil, Way};
use super::sparring::{Bout, Points, start};
use crate::content::{Bundle, LearnedFile, Lesson};
use crate::experts::learned::learned_for;
use crate::experts::share::Share;
use crate::host::Task;
use crate::level::{Chosen, Gestures};
use crate::problem::Problem;
use crate::rules::Level;
use crate::script::quietly;
use crate::search::Budget;
use crate::search::general::Learned;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Practice,
    /// The judge plays against the playouts, to show which of them is worth more practice.
    Trial,
    /// The ways that are left play against each other.
    Choice,
    Exam,
}

/// Each takes the same time.
const STAGES: [Stage; 13] = {
    use Stage::{Choice, Exam, Practice as P, Trial};
    [P, P, P, P, Trial, P, P, P, P, P, P, Choice, Exam]
};
const ROUNDS: usize = 10;
/// Of each round of practice, the share for the games that measure its progress.
const QUIZ_SHARE: f32 = 0.08;
/// Of the first round, the share for random games that show what there is to see.
const SURVEY_SHARE: f32 = 0.2;
/// The time for a move is chosen so that about this many games fit.
const QUIZ_GAMES: f32 = 30.0;
const TRIAL_GAMES: f32 = 50.0;
const EXAM_GAMES: f32 = 80.0;
const SHORTEST_MOVE: Duration = Duration::from_micros(500);
const LONGEST_MOVE: Duration = Duration::from_millis(100);
/// It passes if its score less this much of its margin is over a half. One that is no better passes once in twenty.
const DOUBT: f64 = 0.84;
/// Playouts gain more from time than the judge does, and a real move has far more time than these. So the judge
/// does without them only if it scores this much against both together.
const CLEAR_LEAD: f64 = 0.6;
/// A judge that scores less than the first of these in the trial is given up, and from the second on, the playouts
/// get no more practice.
const HOPELESS: f64 = 0.12;
const FAR_AHEAD: f64 = 0.75;

/// Each run of the task takes it one stage further.
#[derive(Serialize, Deserialize)]
pub struct Course {
    bundle: Arc<Bundle>,
    chosen: Chosen,
    players: u8,
    time: Duration,
    stage: usize,
    /// What the level's file holds for these options. The course goes on from there.
    former: Option<Learned>,
    pupil: Option<Pupil>,
    field: Field,
    /// Its score against the plain search after each round. There is none where no game ended in time.
    pub scores: Vec<Option<Share>>,
    pub practice_games: u64,
    pub ending: Option<Result<Graduation, Problem>>,
}

/// The ways that may still be chosen.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Field {
    Untried,
    Open,
    /// The judge is used, with or without playouts.
    Judged,
    Settled(Way),
}

impl Field {
    fn favourite(self) -> Way {
        match self {
            Self::Untried | Self::Open => Way::Both,
            Self::Judged => Way::Judge,
            Self::Settled(way) => way,
        }
    }

    /// The share of the practice that is for the playouts. They learn most at first, while the judge keeps gaining.
    fn drill_share(self) -> f32 {
        match self {
            Self::Untried => 0.3,
            Self::Open => 0.15,
            Self::Settled(Way::Playouts) => 1.0,
            Self::Judged | Self::Settled(_) => 0.0,
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Graduation {
    /// Against the computer as it was, with the same time for a move.
    pub score: Share,
    pub games: usize,
    pub move_time: Duration,
    /// Whether that computer had learned the game already.
    pub had_learned: bool,
    /// What is to be saved. `None` if it did not prove stronger.
    pub lesson: Option<Lesson>,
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
        (self.stage as f32 + running.div_duration_f32(self.stage_time).min(1.0)) / STAGES.len() as f32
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
        LearnedFile::check_replaceable(level)?;
        Ok(Self {
            bundle: bundle.clone(),
            chosen: referee.level().chosen.clone(),
            players: referee.state().turn.players(),
            time,
            stage: 0,
            pupil: None,
            former: learned_for(referee),
            field: Field::Untried,
            scores: Vec::new(),
            practice_games: 0,
            ending: None,
        })
    }

    pub fn pace(&self) -> Pace {
        Pace { stage: self.stage, stage_time: self.stage_time() }
    }

    fn stage_time(&self) -> Duration {
        self.time / STAGES.len() as u32
    }

    fn advance(&mut self, stop: &AtomicBool) -> Result<(), Problem> {
        let budget = &mut Budget::time(self.stage_time()).until(stop);
        let mut pupil = match self.pupil.take() {
            Some(pupil) => pupil,
            None => {
                budget.lend(SURVEY_SHARE, |part| Pupil::enrol(&self.bundle, self.former.as_ref(), part))?
            }
        };
        if pupil.has_hunch {
            self.field = Field::Settled(Way::Judge);
        }
        match (STAGES[self.stage], self.field) {
            (Stage::Practice, _) => self.practise(&mut pupil, budget)?,
            (Stage::Exam, _) => self.ending = Some(Ok(self.examine(&pupil, budget)?)),
            (Stage::Trial | Stage::Choice, Field::Settled(_)) => self.train(&mut pupil, budget)?,
            (Stage::Trial, _) => {
                self.field = match self.compare(&pupil, [Way::Judge, Way::Playouts], budget)? {
                    ..HOPELESS => Field::Settled(Way::Playouts),
                    FAR_AHEAD.. => Field::Judged,
                    _ => Field::Open,
                };
            }
            (Stage::Choice, Field::Judged) => {
                self.field = Field::Settled(self.way_of_judging(&pupil, budget)?)
            }
            (Stage::Choice, Field::Untried | Field::Open) => {
                let judged = budget.lend(0.5, |half| self.way_of_judging(&pupil, half))?;
                let is_ahead = self.compare(&pupil, [judged, Way::Playouts], budget)? > 0.5;
                self.field = Field::Settled(if is_ahead { judged } else { Way::Playouts });
            }
        }
        (self.pupil, self.stage) = (Some(pupil), self.stage + 1);
        Ok(())
    }

    fn practise(&mut self, pupil: &mut Pupil, budget: &mut Budget) -> Result<(), Problem> {
        budget.lend((budget.left() - QUIZ_SHARE).max(0.0), |part| self.train(pupil, part))?;
        let time = budget.time_left() * cores() as u32;
        let (points, move_time) =
            self.spar(pupil, [Some(pupil.learned(self.field.favourite())), None], QUIZ_GAMES, budget)?;
        if points.games > 0 {
            let length = time.div_duration_f32(move_time) / points.games as f32;
            // Where it is longer, the time went into work that a move needs however short it is.
            pupil.game_length = pupil.game_length.min(length);
        }
        self.scores.push((points.games > 0).then(|| Share::of(points.won, points.games)));
        Ok(())
    }

    fn train(&mut self, pupil: &mut Pupil, budget: &Budget) -> Result<(), Problem> {
        let last = STAGES.iter().rposition(|&stage| stage == Stage::Practice).unwrap_or(0);
        let progress =
            [self.stage, self.stage + 1].map(|stages| (stages as f32 / (last + 1) as f32).min(1.0));
        self.practice_games += pupil.practise(&self.bundle, self.field.drill_share(), progress, budget)?;
        Ok(())
    }

    /// The first way's score against the second. If no game ends in time, it is a half.
    fn compare(&self, pupil: &Pupil, ways: [Way; 2], budget: &Budget) -> Result<f64, Problem> {
        let (points, _) = self.spar(pupil, ways.map(|way| Some(pupil.learned(way))), TRIAL_GAMES, budget)?;
        Ok((points.won + 1.0) / (points.games + 2) as f64)
    }

    fn way_of_judging(&self, pupil: &Pupil, budget: &Budget) -> Result<Way, Problem> {
        let score = self.compare(pupil, [Way::Judge, Way::Both], budget)?;
        Ok(if score > CLEAR_LEAD { Way::Judge } else { Way::Both })
    }

    /// Returns the first side's points, and the time that a move had.
    fn spar(
        &self,
        pupil: &Pupil,
        sides: [Option<Learned>; 2],
        games: f32,
        budget: &Budget,
    ) -> Result<(Points, Duration), Problem> {
        let time = budget.time_left().mul_f32(cores() as f32 / (games * pupil.game_length.max(1.0)));
        let bout = Bout { bundle: &self.bundle, sides, move_time: time.clamp(SHORTEST_MOVE, LONGEST_MOVE) };
        let all = on_each_core(&mut vec![(); cores()], |(), rng| bout.play(budget, rng))?;
        let sum =
            |sum: Points, more: Points| Points { won: sum.won + more.won, games: sum.games + more.games };
        Ok((all.into_iter().fold(Points::default(), sum), bout.move_time))
    }

    /// It is tried as it will be read from its file.
    fn examine(&self, pupil: &Pupil, budget: &Budget) -> Result<Graduation, Problem> {
        let stored = pupil.learned(self.field.favourite()).store(self.players);
        let as_read = stored.load(self.players);
        let is_sound = as_read.is_some();
        let (points, move_time) = self.spar(pupil, [as_read, self.former.clone()], EXAM_GAMES, budget)?;
        let score = Share::of(points.won, points.games);
        let passes = is_sound && score.share - DOUBT * score.margin > 0.5;
        let lesson = passes.then(|| Lesson::new(&self.bundle.level, self.chosen.clone(), stored));
        Ok(Graduation { score, games: points.games, move_time, had_learned: self.former.is_some(), lesson })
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
