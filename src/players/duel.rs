//! Matches between two engines: each opening is played twice, with the colours exchanged.

use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use super::opponent::{Brain, Opponent};
use super::pbrain::{Program, Rival};
use crate::content::Script;
use crate::problem::Problem;
use crate::referee::Referee;
use crate::rules::gomoku::{Lines, Rule};
use crate::rules::{Action, Board, Cell, Millis, Rng, Side};
use crate::search::gomoku::{Question, balanced_opening};

pub struct Duel {
    pub brains: [Brain; 2],
    pub size: u8,
    pub rule: Rule,
    pub turn_time: Duration,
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
    pub moves: Vec<Cell>,
    pub winner: Option<Side>,
    /// What the loser did, if it hung, died or played illegally.
    pub forfeit: Option<Problem>,
    /// For each of the duel's brains.
    pub thinking: [Thinking; 2],
}

impl Duel {
    /// Whether each program can be started at all.
    pub fn check_programs(&self) -> Result<(), Problem> {
        self.brains.iter().try_for_each(|brain| match brain {
            Brain::Program(path) => Program::launch(path, Rival::Engine).map(drop),
            Brain::Own(_) => Ok(()),
        })
    }

    /// An even opening of three to six stones.
    pub fn make_opening(&self, rng: &mut Rng) -> Vec<Cell> {
        let lines = Lines { rule: self.rule, win_length: 5 };
        let empty = Question::new(Board::empty(self.size, self.size), lines, Side::Black);
        balanced_opening(&empty, 3 + rng.below(4), rng)
    }

    /// Reads one opening a line, as offsets from the centre: `0,0, 1,1, -2,0`. Each is tried out.
    pub fn read_openings(&self, text: &str) -> Result<Vec<Vec<Cell>>, Problem> {
        let centre = Cell::new(self.size / 2 + 1, self.size / 2 + 1);
        let read = |line: &str| {
            let numbers: Option<Vec<i8>> = line.split(',').map(|number| number.trim().parse().ok()).collect();
            let numbers = numbers.filter(|numbers| numbers.len() % 2 == 0);
            let numbers =
                numbers.ok_or_else(|| Problem::error("expected offsets such as `0,0, 1,1, -2,0`"))?;
            let cells: Option<Vec<Cell>> =
                numbers.chunks(2).map(|xy| centre.offset(xy[1].into(), xy[0].into())).collect();
            let cells = cells.ok_or_else(|| Problem::error("a stone is off the board"))?;
            self.open(&cells).map(|_| cells)
        };
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        let openings =
            lines.map(|(number, line)| read(line).map_err(|problem| problem.at_line(number, text)));
        let openings: Vec<_> = openings.collect::<Result<_, _>>()?;
        if openings.is_empty() { Err(Problem::error("there are no openings in it")) } else { Ok(openings) }
    }

    fn open(&self, opening: &[Cell]) -> Result<Referee, Problem> {
        let level =
            format!(r#"return {{ game = "gomoku", size = {}, rule = "{}" }}"#, self.size, self.rule.name());
        let bundle = Arc::new(Script::inline("match", &level).into());
        let mut referee = Referee::start(bundle, 0).map_err(|mut problems| problems.remove(0))?;
        for &cell in opening {
            place(&mut referee, Action::Place(cell))?;
        }
        if referee.state().is_over() { Err(Problem::error("the opening ends the game")) } else { Ok(referee) }
    }

    /// Plays one game with fresh engines, in which the first brain has `first_plays`.
    pub fn play(&self, opening: &[Cell], first_plays: Side) -> Result<Played, Problem> {
        let mut referee = self.open(opening)?;
        let mut opponents = self.brains.clone().map(|brain| Opponent::with_turn_time(brain, self.turn_time));
        let mut played =
            Played { moves: opening.to_vec(), winner: None, forfeit: None, thinking: Default::default() };
        while let Some(side) =
            referee.state().turn.as_ref().map(|turn| turn.to_move).filter(|_| !referee.state().is_over())
        {
            let seat = usize::from(side != first_plays);
            let ((wake, woken), asked) = (mpsc::channel(), Instant::now());
            opponents[seat].start(&referee, move || _ = wake.send(()));
            let _ = woken.recv();
            let took = opponents[seat].program_time().unwrap_or(asked.elapsed());
            match opponents[seat]
                .poll()
                .ok_or_else(|| Problem::error("the game has no move left, yet goes on"))?
            {
                Ok(action) => {
                    place(&mut referee, action)?;
                    played.moves.extend(action.cells());
                    played.thinking[seat].add(Thinking { moves: 1, total: took, longest: took });
                }
                Err(problem) => {
                    return Ok(Played { winner: Some(side.other()), forfeit: Some(problem), ..played });
                }
            }
        }
        Ok(Played { winner: referee.state().winner(), ..played })
    }
}

fn place(referee: &mut Referee, action: Action) -> Result<(), Problem> {
    referee.apply(Millis(0), action).map(drop).map_err(|stop| Problem::error(stop.to_string()))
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
