//! Matches between two engines: each opening is played twice, with the colours exchanged.

use std::sync::Arc;
use std::time::Duration;

use super::at_random::any_of;
use super::brain::Brain;
use super::chooser::Chooser;
use super::limits::Effort;
use super::pbrain::{Program, Rival};
use super::registry::expert_for;
use crate::content::Bundle;
use crate::host::Clock;
use crate::model::{Action, Cell, Millis, Seat, Side};
use crate::problem::Problem;
use crate::referee::{Referee, Stop};
use crate::rules::Rng;
use crate::script::quietly;

/// A game that goes on for this many moves is a draw.
const MAX_MOVES: usize = 2500;
const RANDOM_OPENING_MOVES: usize = 4;

pub struct Duel {
    pub brains: [Brain; 2],
    pub bundle: Arc<Bundle>,
    pub turn_time: Duration,
}

/// Where both games of a pair begin.
#[derive(Clone)]
pub struct Opening {
    seed: u64,
    moves: Vec<Action>,
}

/// How long one engine thought.
#[derive(Clone, Copy, Debug, Default)]
pub struct Thinking {
    pub moves: u32,
    pub total: Duration,
    pub longest: Duration,
}

impl Thinking {
    pub fn add(&mut self, other: Thinking) {
        self.moves += other.moves;
        self.total += other.total;
        self.longest = self.longest.max(other.longest);
    }
}

pub struct Played {
    pub moves: Vec<Action>,
    /// The colour that the first brain had at the end.
    pub first_plays: Side,
    pub winner: Option<Side>,
    /// What the loser did, if it hung, died or played illegally.
    pub forfeit: Option<Problem>,
    /// For each of the duel's brains.
    pub thinking: [Thinking; 2],
}

impl Duel {
    /// Whether the level is for two players, and each program can be started at all.
    pub fn check(&self) -> Result<(), Problem> {
        if self.start(0)?.level().traits.players != 2 {
            let problem = Problem::error("`match` takes a game for two, and this level is for one player");
            return Err(problem.in_file(self.bundle.level.shown_name()));
        }
        for brain in &self.brains {
            if let Brain::Program(path) = brain {
                Program::launch(path, Rival::Engine)?;
            }
        }
        Ok(())
    }

    /// An even opening where the game's expert can make one, and otherwise a few random moves.
    pub fn make_opening(&self, seed: u64, rng: &mut Rng) -> Result<Opening, Problem> {
        let mut referee = self.start(seed)?;
        let even = expert_for(referee.level()).and_then(|mut expert| expert.opening(&referee, rng));
        let mut moves = Vec::new();
        for index in 0..even.as_ref().map_or(RANDOM_OPENING_MOVES, Vec::len) {
            let next = match &even {
                Some(even) => Some(even[index]),
                None => any_of(&referee.legal_actions(), rng),
            };
            // The opening ends before a move that a script forbids, or that would end the game.
            match next {
                Some(action) if apply(&mut referee, action).is_ok() && !referee.state().is_over() => {
                    moves.push(action)
                }
                _ => break,
            }
        }
        Ok(Opening { seed, moves })
    }

    /// Reads one opening a line, as offsets from the centre: `0,0, 1,1, -2,0`. Each is tried out.
    pub fn read_openings(&self, text: &str) -> Result<Vec<Opening>, Problem> {
        let mut openings = Vec::new();
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
            openings.push(self.read_opening(line).map_err(|problem| problem.at_line(number, text))?);
        }
        if openings.is_empty() { Err(Problem::error("there are no openings in it")) } else { Ok(openings) }
    }

    fn read_opening(&self, line: &str) -> Result<Opening, Problem> {
        let board = self.start(0)?.state().board.clone();
        let centre = Cell::new(board.rows() / 2 + 1, board.cols() / 2 + 1);
        let numbers: Option<Vec<i8>> = line.split(',').map(|number| number.trim().parse().ok()).collect();
        let numbers = numbers.filter(|numbers| numbers.len() % 2 == 0);
        let numbers = numbers.ok_or_else(|| Problem::error("expected offsets such as `0,0, 1,1, -2,0`"))?;
        let moves: Option<Vec<_>> = numbers
            .chunks(2)
            .map(|xy| centre.offset(xy[1].into(), xy[0].into()).map(Action::Place))
            .collect();
        let opening =
            Opening { seed: 0, moves: moves.ok_or_else(|| Problem::error("a stone is off the board"))? };
        self.open(&opening)?;
        Ok(opening)
    }

    fn start(&self, seed: u64) -> Result<Referee, Problem> {
        quietly(|| Referee::start(self.bundle.clone(), seed)).map_err(|mut problems| problems.remove(0))
    }

    fn open(&self, opening: &Opening) -> Result<Referee, Problem> {
        let mut referee = self.start(opening.seed)?;
        for &action in &opening.moves {
            apply(&mut referee, action)?;
        }
        if referee.state().is_over() { Err(Problem::error("the opening ends the game")) } else { Ok(referee) }
    }

    /// Plays one game with fresh engines, in which the first brain has `first_seat`. The game's own
    /// clock stands still.
    pub fn play(&self, opening: &Opening, first_seat: Seat) -> Result<Played, Problem> {
        let mut referee = self.open(opening)?;
        let mut choosers = self.brains.clone().map(|brain| Chooser::for_match(brain, self.turn_time));
        let mut played = Played {
            moves: opening.moves.clone(),
            first_plays: Side::Black,
            winner: None,
            forfeit: None,
            thinking: Default::default(),
        };
        loop {
            let turn = referee.state().turn;
            (played.first_plays, played.winner) =
                (Side::of(turn.player_of(first_seat)), referee.state().winning_side());
            if referee.state().is_over() || played.moves.len() >= MAX_MOVES {
                break;
            }
            let brain = usize::from(turn.seat() != first_seat);
            let (chooser, clock) = (&mut choosers[brain], Clock::system());
            let advice = match chooser.choose(&referee, Effort::Timed(chooser.thinking_time(&referee))) {
                Ok(advice) => advice,
                Err(problem) => {
                    let winner = Some(Side::of(turn.player_of(turn.seat())).other());
                    return Ok(Played { winner, forfeit: Some(problem), ..played });
                }
            };
            let took = chooser.program_time().unwrap_or(clock.now());
            let action =
                advice.action().ok_or_else(|| Problem::error("the game has no move left, yet goes on"))?;
            apply(&mut referee, action)?;
            played.moves.push(action);
            played.thinking[brain].add(Thinking { moves: 1, total: took, longest: took });
        }
        Ok(played)
    }
}

fn apply(referee: &mut Referee, action: Action) -> Result<(), Problem> {
    match quietly(|| referee.apply(Millis(0), action)) {
        Ok(_) => Ok(()),
        Err(Stop::Fault(problem)) => Err(problem),
        Err(Stop::Refused(refusal)) => Err(Problem::error(refusal.to_string())),
    }
}

/// The first engine's points, game by game: 1, ½ or 0.
#[derive(Default)]
pub struct Score(pub Vec<f64>);

impl Score {
    pub fn count(&self, points: f64) -> usize {
        self.0.iter().filter(|&&game| game == points).count()
    }

    pub fn share(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len() as f64
    }

    /// Half the width of a 95% interval. The two games of an opening are not independent, so a pair is
    /// one sample. One pair won and one lost are added, or a clean sweep would claim no error at all.
    pub fn margin(&self) -> f64 {
        let pairs = self.0.chunks(2).map(|pair| pair.iter().sum::<f64>() / pair.len() as f64);
        let samples: Vec<f64> = pairs.chain([0.0, 1.0]).collect();
        let count = samples.len() as f64;
        let mean = samples.iter().sum::<f64>() / count;
        let variance = samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f64>() / (count - 1.0);
        1.96 * (variance / count).sqrt()
    }

    /// The rating difference that the share implies. A clean sweep implies none.
    pub fn elo(&self) -> Option<f64> {
        Some(400.0 * (self.share() / (1.0 - self.share())).log10()).filter(|elo| elo.is_finite())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_margin_counts_pairs_not_games() {
        let colour_decides = Score([1.0, 0.0].repeat(50));
        let opening_decides = Score([1.0, 1.0, 0.0, 0.0].repeat(25));
        assert_eq!((colour_decides.share(), opening_decides.share()), (0.5, 0.5));
        assert!((0.02..0.03).contains(&colour_decides.margin()));
        assert!((0.13..0.14).contains(&opening_decides.margin()));
        assert_eq!(Score(vec![1.0, 1.0, 1.0, 0.0]).elo().map(f64::round), Some(191.0));
        assert_eq!(Score(vec![1.0; 4]).elo(), None);
    }
}
