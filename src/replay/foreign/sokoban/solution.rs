//! LURD: a letter for each step left, up, right or down, which is a capital if it pushes a crate.

use super::run_length::expand;
use super::warehouse::{BEAR, Warehouse};
use crate::content::Script;
use crate::model::{Action, Direction, Status};
use crate::problem::Problem;
use crate::referee::Stop;
use crate::replay::foreign::shipped::{Start, illegal, take};
use crate::replay::{Meta, Origin, Replay};

const LETTERS: [(char, Direction); 4] =
    [('l', Direction::Left), ('u', Direction::Up), ('r', Direction::Right), ('d', Direction::Down)];
const HEADING: &str = "solution";
/// At a second each, these fit in the day that a game may last.
const MAX_STEPS: usize = 80_000;
const LINE_LENGTH: usize = 70;

/// Its lines, each with its number.
#[derive(Clone, Debug, Default)]
pub struct Solution(pub(super) Vec<(u32, String)>);

fn direction(letter: char) -> Option<Direction> {
    LETTERS.iter().find(|(known, _)| letter.eq_ignore_ascii_case(known)).map(|&(_, direction)| direction)
}

pub(super) fn is_lurd(line: &str) -> bool {
    let is_step = |c: char| direction(c).is_some();
    line.contains(is_step) && line.chars().all(|c| is_step(c) || c.is_ascii_digit() || "() \t".contains(c))
}

/// For a line such as `Solution (Moves 5)` or `Solution: rRR`, the moves on it, which may be none.
pub(super) fn moves_after_heading(line: &str) -> Option<&str> {
    let line = line.trim_start_matches([';', ' ']).trim_end();
    let is_heading = line.split([' ', ':', '/', '(']).take(2).any(|word| word.eq_ignore_ascii_case(HEADING));
    is_heading
        .then(|| line.rsplit(':').next().map(str::trim).filter(|moves| is_lurd(moves)).unwrap_or_default())
}

impl Solution {
    /// For a text that has one solution and no room.
    pub fn read(text: &str) -> Option<Self> {
        let mut lines = Vec::new();
        for (number, line) in (1..).zip(text.lines().map(str::trim)) {
            match moves_after_heading(line) {
                Some(_) if !lines.is_empty() => return None,
                Some(moves) => lines.extend((!moves.is_empty()).then(|| (number, moves.to_owned()))),
                None if is_lurd(line) => lines.push((number, line.to_owned())),
                None if line.is_empty() || line.starts_with(';') => {}
                None => return None,
            }
        }
        (!lines.is_empty()).then_some(Self(lines))
    }

    /// The letters of the first `lines` lines. A count or a bracket may go on over a line's end.
    fn letters(&self, lines: usize) -> Option<String> {
        let written: String = self.0[..lines].iter().flat_map(|(_, line)| line.split_whitespace()).collect();
        expand(&written, MAX_STEPS)
    }

    /// The line that holds the step with this index.
    fn line_of(&self, step: usize) -> u32 {
        let counts: Vec<_> = (1..self.0.len()).collect();
        let before =
            counts.partition_point(|&lines| self.letters(lines).is_some_and(|letters| letters.len() <= step));
        self.0[before].0
    }

    /// Plays it in `room`. `text` is what it was read from.
    pub fn play_in(&self, room: &Warehouse, text: &str) -> Result<(Replay, Vec<Problem>), Problem> {
        self.play(room.level(), text)
    }

    pub fn play(&self, level: Script, text: &str) -> Result<(Replay, Vec<Problem>), Problem> {
        let letters = self.letters(self.0.len());
        let letters =
            letters.ok_or_else(|| Problem::said("xsb.bad_counts", &[]).at_line(self.0[0].0, text))?;
        let mut referee = Start::usual(level).begin()?;
        for (index, (letter, direction)) in
            letters.chars().filter_map(|c| Some((c, direction(c)?))).enumerate()
        {
            let cause = if referee.state().is_over() { "record.over" } else { "xsb.blocked" };
            take(&mut referee, Action::Go(direction)).map_err(|stop| match stop {
                Stop::Refused(_) => {
                    illegal(index + 1, &letter.to_string(), cause).at_line(self.line_of(index), text)
                }
                Stop::Fault(fault) => fault,
            })?;
        }
        let unsolved = (referee.state().status() != Status::Won).then(|| {
            Problem::said("xsb.unsolved", &[]).at_line(self.0[self.0.len() - 1].0, text).into_warning()
        });
        Ok((Replay::of(&referee, &Meta::now(Origin::Imported)), unsolved.into_iter().collect()))
    }
}

impl Replay {
    /// The moves that stand in a game of Sokoban.
    pub(crate) fn to_lurd(&self) -> Result<String, Problem> {
        Ok(self.room_and_steps("LURD")?.1 + "\n")
    }

    /// The room of a game of Sokoban, with the moves that stand as its solution.
    pub(crate) fn to_sok(&self) -> Result<String, Problem> {
        let (room, steps) = self.room_and_steps("SOK")?;
        let lines =
            steps.as_bytes().chunks(LINE_LENGTH).map(|line| format!("{}\n", String::from_utf8_lossy(line)));
        let solution = if steps.is_empty() {
            String::new()
        } else {
            format!("\nSolution\n{}", lines.collect::<String>())
        };
        Ok(format!("{}Title: {}\n{solution}", room.to_xsb(), room.title.replace('\n', " ")))
    }

    fn room_and_steps(&self, format: &str) -> Result<(Warehouse, String), Problem> {
        let cannot = |why: &str| self.cannot_be_held(format, why);
        if !self.bundle.level.modules.contains_key("sokoban") {
            return Err(cannot("it is not Sokoban"));
        }
        let room = Warehouse::on(&self.start()?.state().board, self.name.english().into());
        let room = room.map_err(|problem| cannot(&problem.message))?;
        let (played, mut usual) = (self.resume()?, Start::usual(room.level()).begin()?);
        let mut steps = String::new();
        for action in played.standing_moves() {
            let Some(&(letter, way)) = LETTERS.iter().find(|(_, way)| action == Action::Go(*way)) else {
                continue;
            };
            let (board, (down, right)) = (&usual.state().board, way.step());
            let ahead = board
                .tiles()
                .find(|(_, tile)| tile.kind == BEAR)
                .and_then(|(bear, _)| bear.offset(down, right));
            let pushes = ahead.is_some_and(|ahead| board.tile(ahead).is_some());
            steps.push(if pushes { letter.to_ascii_uppercase() } else { letter });
            take(&mut usual, action)
                .map_err(|_| self.cannot_be_held(format, "its scripts change the rules"))?;
        }
        Ok((room, steps))
    }
}
