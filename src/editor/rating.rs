//! Plays a level in the background, to tell its author how it is.
//!
//! The five grades weigh how many tiles there are for each pair that can be matched, how often a random game is
//! lost, and how far the time limit is below the suggested one. The suggestion gives from 3.5 to 9 seconds for
//! each pair, by the first two of those. The suggested stars are the bot's scores when it uses nearly all of
//! that time, and at two quicker paces. None of this is fitted to people's results.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::source::Source;
use crate::content::{Bundle, Script};
use crate::experts::bot::{Bot, Failed, is_won, pace_within_limit};
use crate::experts::{Effort, forced_win, side_with_line, solve_until};
use crate::host::{Instant, Task};
use crate::level::{Gestures, Value};
use crate::model::{Action, Millis, Side};
use crate::problem::{Problem, ProblemKind};
use crate::referee::{Referee, Stop};
use crate::rules::Rng;
use crate::script::quietly;
use crate::search::Verdict;

/// Random games are played until there are this many, or until their time is up.
const RANDOM_GAMES: u64 = 24;
const RANDOM_PLAY_TIME: Duration = Duration::from_millis(120);
const FEWEST_RANDOM_GAMES: u64 = 3;
const BRISK: Millis = Millis(1000);
/// The time for each move of a player who earns the second star, and of one who earns the third.
const STAR_PACES: [Millis; 2] = [Millis(2900), Millis(1500)];
/// With this many tiles to look through for each pair that can be matched, a board is as hard as any.
const HARDEST_SEARCH: f32 = 24.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Rating {
    /// It cannot be dealt, or its script fails. With the cause.
    Fails(String),
    Pairs(PairsRating),
    /// The side to move can force a win in this many of its moves.
    Wins(Side, u32),
    /// The shortest win that was found takes more moves than the level allows.
    WinsTooLate {
        moves: u32,
        limit: u32,
    },
    /// This side has its line before anyone has moved.
    HasLine(Side),
    /// The game is over before anyone has moved.
    NothingToPlay,
    /// In this many moves.
    Solvable(usize),
    Unsolvable,
    /// A game in Lua for several, which is not searched for a win.
    ForSeveral,
    /// Search could not tell whether it can be won.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PairsRating {
    /// How many matches a win takes.
    pub pairs: u32,
    /// Whether the bot won with the level's own limits.
    pub is_won: bool,
    /// From 1 to 5.
    pub hardness: u8,
    /// `None` if there is no time limit.
    pub seconds_per_pair: Option<f32>,
    /// In seconds.
    pub suggested_time: u32,
    /// For a level that has the suggested time.
    pub suggested_stars: [i64; 3],
}

impl Rating {
    /// The keys that it suggests setting.
    pub fn suggestion(&self) -> Vec<(&'static str, Option<Value>)> {
        let number = |number: u32| Some(Value::Integer(number.into()));
        match self {
            Self::Pairs(rating) if rating.suggested_stars[0] > 0 => vec![
                ("time_limit", number(rating.suggested_time)),
                ("stars", Some(Value::List(rating.suggested_stars.map(Value::Integer).into()))),
            ],
            Self::Wins(_, moves) | Self::WinsTooLate { moves, .. } => {
                vec![("move_limit", number(*moves)), ("opponent", number(5))]
            }
            _ => Vec::new(),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct RatingTask {
    pub level: Script,
}

impl Task for RatingTask {
    type Output = Rating;

    fn run(self, stop: &AtomicBool) -> Rating {
        quietly(|| rate(Arc::new(self.level.into()), stop)).unwrap_or_else(|Failed { problems, .. }| {
            match problems.into_iter().next() {
                Some(problem) if problem.kind != ProblemKind::TooSlow => Rating::Fails(problem.message),
                _ => Rating::Unknown,
            }
        })
    }
}

fn rate(bundle: Arc<Bundle>, stop: &AtomicBool) -> Result<Rating, Failed> {
    let opening = Referee::start(bundle, 0)?;
    let traits = opening.level().traits;
    if traits.gestures == Gestures::Pairs && !is_won(&opening) {
        return rate_pairs(opening, stop).map(Rating::Pairs);
    }
    if opening.state().is_over() {
        return Ok(Rating::NothingToPlay);
    }
    if !traits.is_solo() && traits.gestures == Gestures::Listed && !opening.level().is_puzzle() {
        return Ok(Rating::ForSeveral);
    }
    if !traits.is_solo() {
        return Ok(rate_duel(&opening, stop));
    }
    Ok(match solve_until(&opening, stop).map_err(|problem| vec![problem])? {
        Some(Verdict::Solvable(line)) if wins(opening, &line) => Rating::Solvable(line.len()),
        Some(Verdict::Unsolvable) => Rating::Unsolvable,
        _ => Rating::Unknown,
    })
}

/// The solver looks ahead without the clock and without some hooks, so its line is played for real.
fn wins(mut referee: Referee, line: &[Action]) -> bool {
    line.iter().all(|&action| referee.apply(referee.state().now, action).is_ok()) && is_won(&referee)
}

fn rate_duel(opening: &Referee, stop: &AtomicBool) -> Rating {
    let state = opening.state();
    if let Some(side) = side_with_line(opening) {
        return Rating::HasLine(side);
    }
    // In a swap2 opening it is not yet settled who has which side.
    let is_settled = state.turn.held_by.is_none();
    match (is_settled.then(|| forced_win(opening, stop)).flatten(), state.move_limit) {
        (Some((_, moves)), Some(limit)) if moves > limit => Rating::WinsTooLate { moves, limit },
        (Some((side, moves)), _) => Rating::Wins(side, moves),
        (None, _) => Rating::Unknown,
    }
}

fn rate_pairs(opening: Referee, stop: &AtomicBool) -> Result<PairsRating, Failed> {
    let (bundle, start) = (opening.bundle().clone(), opening.state().clone());
    let pace = pace_within_limit(&start, BRISK);
    let best = Bot::by_hints(Effort::Quick, pace).play_until(opening, stop)?;
    let matches = best.standing_moves().filter(|action| matches!(action, Action::Match(..))).count();
    let pairs = if is_won(&best) { matches } else { start.board.tiles().count() / 2 }.max(1) as u32;

    let (mut random, began) = (RandomPlay::default(), Instant::now());
    for seed in 0..RANDOM_GAMES {
        if seed >= FEWEST_RANDOM_GAMES && began.elapsed() > RANDOM_PLAY_TIME || stop.load(Ordering::Relaxed) {
            break;
        }
        random.play(Referee::start(bundle.clone(), seed)?, pace).map_err(|problem| vec![problem])?;
    }
    let search = (random.tiles_per_choice / random.moves.max(1) as f32 / HARDEST_SEARCH).min(1.0);
    let dead_ends = random.lost as f32 / random.games.max(1) as f32;
    let fair_seconds = pairs as f32 * (3.5 + 4.5 * search + dead_ends);
    let suggested_time = ((fair_seconds / 15.0).ceil() as u32 * 15).clamp(30, Millis::LIMIT.0 / 1000);
    let limit = start.time_limit.map(|limit| limit.as_seconds() as f32);
    let haste = limit.map_or(0.0, |limit| (1.0 - limit / fair_seconds).max(0.0));

    Ok(PairsRating {
        pairs,
        is_won: is_won(&best),
        hardness: 1 + (5.0 * (0.6 * search + 0.4 * dead_ends + haste)).min(4.0) as u8,
        seconds_per_pair: limit.map(|limit| limit / pairs as f32),
        suggested_time,
        suggested_stars: stars(&best, pairs, suggested_time, stop)?,
    })
}

/// What games of random matches, with no shuffle, have shown.
#[derive(Default)]
struct RandomPlay {
    games: u32,
    lost: u32,
    moves: u32,
    /// Summed over the moves: the tiles on the board for each pair that could be matched.
    tiles_per_choice: f32,
}

impl RandomPlay {
    fn play(&mut self, mut referee: Referee, pace: Millis) -> Result<(), Problem> {
        let mut rng = Rng::for_search(referee.seed());
        // A level that deals again could go on for ever.
        for _ in 0..referee.state().board.cells().count() + 8 {
            let choices = referee.legal_actions();
            if choices.is_empty() || referee.state().is_over() {
                self.lost += u32::from(!is_won(&referee));
                break;
            }
            self.moves += 1;
            self.tiles_per_choice += referee.state().board.tiles().count() as f32 / choices.len() as f32;
            let played = referee.apply(referee.state().now + pace, choices[rng.below(choices.len())]);
            if let Err(Stop::Fault(problem)) = played {
                return Err(problem);
            }
        }
        self.games += 1;
        Ok(())
    }
}

/// The scores of a slow, a steady and a quick win in `seconds`. All are 0 if there was no win.
fn stars(best: &Referee, pairs: u32, seconds: u32, stop: &AtomicBool) -> Result<[i64; 3], Failed> {
    let won_score = |game: &Referee| is_won(game).then(|| game.state().score);
    if !best.has_hooks() {
        return Ok([won_score(best).unwrap_or(0); 3]);
    }
    let level = &best.bundle().level;
    let source = Source::parse(level.source.clone()).with("time_limit", &seconds.to_string());
    let timed = Arc::new(Bundle::from(Script { source, ..level.clone() }));
    let slow = Millis(seconds * 950 / pairs);
    let mut scores = Vec::new();
    for pace in [slow, STAR_PACES[0], STAR_PACES[1]] {
        let game = Bot::by_hints(Effort::Quick, pace).play_until(Referee::start(timed.clone(), 0)?, stop)?;
        scores.extend(won_score(&game).map(|score| score / 50 * 50));
    }
    scores.sort();
    let score = |index: usize| scores.get(index).or(scores.last()).copied().unwrap_or(0);
    Ok([score(0), score(1), score(2)])
}
