//! The bot's way of playing one game.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::content::Bundle;
use crate::experts::at_random::{any_answer, any_of, any_press};
use crate::experts::chooser::Chooser;
use crate::experts::limits::Effort;
use crate::experts::preference::MovePreference;
use crate::level::Gestures;
use crate::model::{Action, Millis, Status};
use crate::problem::Problem;
use crate::referee::{Referee, Stop};
use crate::replay::{Meta, Origin, Replay};
use crate::rules::{Rng, State};

/// Turns beyond one for each cell, for levels that deal again or put tiles back.
const SPARE_TURNS: usize = 2000;
/// Turns in a row without a move, after which shuffling or waiting is given up.
const PATIENCE: usize = 30;
/// A bot that tries things out presses a button once in this many turns.
const TURNS_PER_PRESS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Follows hints, and shuffles when stuck. In any game but a link game it plays at random.
    Hints,
    /// Takes any legal move, gives any answer, presses buttons now and then, and never shuffles.
    Random,
}

/// A script failed in one of the bot's games.
#[derive(Debug)]
pub struct Failed {
    pub problems: Vec<Problem>,
    /// The game up to there, unless it did not even start.
    pub game: Option<Box<Replay>>,
}

impl Failed {
    pub fn in_game(referee: &Referee, problems: Vec<Problem>) -> Self {
        Self { problems, game: Some(Box::new(Replay::of(referee, &Meta::now(Origin::Scratch)))) }
    }
}

impl From<Vec<Problem>> for Failed {
    fn from(problems: Vec<Problem>) -> Self {
        Self { problems, game: None }
    }
}

/// Plays a move every `pace` until the game ends or nothing more can be done. A script's failure is
/// an error.
pub fn play(bundle: Arc<Bundle>, seed: u64, style: Style, pace: Millis) -> Result<Referee, Failed> {
    let referee = Referee::start(bundle, seed)?;
    Bot::of_style(style, &referee, pace).play(referee)
}

/// A game by hints in which the bot also tries the buttons and the answers, won or not.
pub fn play_once(bundle: Arc<Bundle>, seed: u64, pace: Millis) -> Result<Referee, Failed> {
    let referee = Referee::start(bundle, seed)?;
    Bot { tries_things: true, ..Bot::of_style(Style::Hints, &referee, pace) }.play(referee)
}

pub fn is_won(referee: &Referee) -> bool {
    referee.state().status() == Status::Won
}

/// `wanted`, or faster if that is needed to clear the board with time for a few shuffles.
pub fn pace_within_limit(state: &State, wanted: Millis) -> Millis {
    let moves = state.board.tiles().count() as u32 / 2 + 4;
    state.time_limit.map_or(wanted, |limit| wanted.min(Millis(limit.0 / moves)))
}

pub struct Bot {
    /// With none, it plays at random.
    hints: Option<(Chooser, Effort)>,
    /// Where this has a wish, it comes before hints.
    preference: Option<MovePreference>,
    /// Whether it presses buttons and picks answers at random, whatever hints say.
    tries_things: bool,
    pace: Millis,
    rng: Rng,
}

impl Bot {
    pub fn at_random(pace: Millis, luck: u64) -> Self {
        Self { hints: None, preference: None, tries_things: true, pace, rng: Rng::for_search(luck) }
    }

    pub fn by_hints(effort: Effort, pace: Millis) -> Self {
        let hints = Some((Chooser::for_hints().with_pace(pace), effort));
        Self { hints, tries_things: false, ..Self::at_random(pace, 0) }
    }

    pub(super) fn by_preference(preference: MovePreference, pace: Millis, luck: u64) -> Self {
        Self {
            preference: Some(preference),
            rng: Rng::for_search(luck),
            ..Self::by_hints(Effort::Quick, pace)
        }
    }

    fn of_style(style: Style, referee: &Referee, pace: Millis) -> Self {
        if style == Style::Hints && referee.level().traits.gestures == Gestures::Pairs {
            Self { rng: Rng::for_search(referee.seed()), ..Self::by_hints(Effort::Quick, pace) }
        } else {
            Self::at_random(pace, referee.seed())
        }
    }

    pub fn play(self, referee: Referee) -> Result<Referee, Failed> {
        self.play_until(referee, &AtomicBool::new(false))
    }

    /// As [`Bot::play`], but the game is left unfinished once `stop` is set.
    pub fn play_until(mut self, mut referee: Referee, stop: &AtomicBool) -> Result<Referee, Failed> {
        match self.take_turns(&mut referee, stop) {
            Ok(()) => Ok(referee),
            Err(problems) => Err(Failed::in_game(&referee, problems)),
        }
    }

    fn take_turns(&mut self, referee: &mut Referee, stop: &AtomicBool) -> Result<(), Vec<Problem>> {
        let mut idle_turns = 0;
        for _ in 0..referee.state().board.cells().count() + SPARE_TURNS {
            // The clock runs first, since a tick may change what can be played.
            let has_waited = accepted(referee.advance(referee.state().now + self.pace))?;
            if !has_waited
                || referee.state().is_over()
                || idle_turns > PATIENCE
                || stop.load(Ordering::Relaxed)
            {
                break;
            }
            let now = referee.state().now;
            let chosen = self.choose(referee, stop);
            let may_shuffle = chosen.is_none() && self.hints.is_some();
            if may_shuffle && accepted(referee.apply(now, Action::Shuffle))? {
                idle_turns += 1;
            } else if let Some(action) = chosen.or_else(|| self.any_move(referee)) {
                accepted(referee.apply(now, action))?;
                idle_turns = 0;
            } else if referee.ticks() {
                idle_turns += 1;
            } else {
                break;
            }
        }
        Ok(())
    }

    fn choose(&mut self, referee: &Referee, stop: &AtomicBool) -> Option<Action> {
        let (state, rng) = (referee.state(), &mut self.rng);
        if self.tries_things {
            if state.question().is_some() {
                return any_answer(state, rng);
            }
            if !state.buttons.is_empty()
                && rng.below(TURNS_PER_PRESS) == 0
                && let Some(press) = any_press(referee, rng)
            {
                return Some(press);
            }
        }
        if let Some(liked) = self.preference.and_then(|preference| preference.pick(referee, rng)) {
            return Some(liked);
        }
        let (chooser, effort) = self.hints.as_mut()?;
        chooser.choose_until(referee, *effort, stop).ok()?.action()
    }

    fn any_move(&mut self, referee: &Referee) -> Option<Action> {
        any_of(&referee.legal_actions(), &mut self.rng).or_else(|| any_press(referee, &mut self.rng))
    }
}

fn accepted<T>(result: Result<T, Stop>) -> Result<bool, Vec<Problem>> {
    match result {
        Ok(_) => Ok(true),
        Err(Stop::Refused(_)) => Ok(false),
        Err(Stop::Fault(problem)) => Err(vec![problem]),
    }
}
