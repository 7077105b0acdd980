//! Gomoku games in other programs' formats. Each format is read into a [`Record`] and written from
//! one; only this file knows how a record becomes a replay, and a replay a record.

mod position;
mod psq;
mod sgf;
mod sgf_syntax;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub(super) use self::position::is_position_string;
use super::{Meta, Origin, Player, Replay};
use crate::content::Script;
use crate::problem::Problem;
use crate::referee::{Referee, Stop};
use crate::rules::gomoku::{Gomoku, Rule, SIDES};
use crate::rules::{Action, Board, Cell, Millis, Outcome, Refusal, Side, Square};

/// What an untimed move is given, so that the game can be watched.
const UNTIMED_MOVE: Millis = Millis(1000);

/// A game of alternating stones, not yet checked against any rule.
pub(super) struct Record {
    /// With any stones that were set up.
    board: Board,
    first: Side,
    rule: Option<Rule>,
    /// The rule is only hinted at, so it gives way if the moves break it.
    rule_is_a_guess: bool,
    moves: Vec<Move>,
    /// Black's, then White's.
    players: [Player; 2],
    /// Known only when reading.
    resigned: Option<Side>,
    /// Known only when writing.
    outcome: Option<Outcome>,
    notes: Vec<Problem>,
}

#[derive(Clone, Copy)]
struct Move {
    point: Cell,
    thought: Millis,
    /// Where it was read, counted from 1.
    line: u32,
}

/// `None` if the text is in none of these formats.
pub(super) fn read(text: &str) -> Option<Result<Record, Problem>> {
    psq::read(text).or_else(|| sgf::read(text)).or_else(|| position::read(text))
}

impl Record {
    fn new(rows: u32, cols: u32) -> Result<Self, Problem> {
        let side = |lines: u32| u8::try_from(lines).ok().filter(|lines| SIDES.contains(lines));
        let (Some(rows), Some(cols)) = (side(rows), side(cols)) else {
            let cause =
                format!("the board is {cols}×{rows}; a Gomoku board is from 5×5 to the limit of 26×26");
            return Err(Problem::error(cause));
        };
        Ok(Self::on(Board::empty(rows, cols)))
    }

    fn on(board: Board) -> Self {
        Self {
            board,
            first: Side::Black,
            rule: None,
            rule_is_a_guess: false,
            moves: Vec::new(),
            players: Default::default(),
            resigned: None,
            outcome: None,
            notes: Vec::new(),
        }
    }

    /// Adds a move by its row and column from the top left, counted from 1.
    fn push(&mut self, (row, col): (i64, i64), thought: Millis, line: u32) -> Result<(), Problem> {
        let (number, rows, cols) = (self.moves.len() + 1, self.board.rows(), self.board.cols());
        let point = u8::try_from(row).ok().zip(u8::try_from(col).ok()).map(Cell::from);
        let point = point.filter(|&point| self.board.get(point).is_some());
        let point =
            point.ok_or_else(|| Problem::error(format!("move {number} is off the {cols}×{rows} board")))?;
        self.moves.push(Move { point, thought, line });
        Ok(())
    }

    fn side_of_move(&self, index: usize) -> Side {
        if index.is_multiple_of(2) { self.first } else { self.first.other() }
    }

    /// Plays the moves under `rule`, else the record's rule, else freestyle.
    pub(super) fn into_replay(
        mut self,
        rule: Option<Rule>,
        text: &str,
    ) -> Result<(Replay, Vec<Problem>), Problem> {
        let guessed = self.rule.filter(|_| rule.is_none() && self.rule_is_a_guess);
        let played = self.play(rule.or(self.rule).unwrap_or(Rule::Freestyle), text);
        let mut referee = match (played, guessed) {
            (Err(problem), Some(_)) => self.play(Rule::Freestyle, text).map_err(|_| problem)?,
            (Ok(referee), Some(guess)) if guess != Rule::Freestyle => {
                let note = format!("the rule is taken to be {}, from the name of the event", guess.name());
                self.notes.push(Problem::warning(note));
                referee
            }
            (played, _) => played?,
        };
        if let Some(loser) = self.resigned.filter(|_| !referee.state().is_over()) {
            let at = referee.state().now + UNTIMED_MOVE;
            if loser != self.side_of_move(self.moves.len()) || referee.apply(at, Action::Resign).is_err() {
                let note = format!("that {} resigned out of turn was left out", loser.name());
                self.notes.push(Problem::warning(note));
            }
        }
        let mut players = self.players;
        players.rotate_left(self.first as usize);
        Ok((Replay::of(&referee, &Meta { players, ..Meta::now(Origin::Imported) }), self.notes))
    }

    fn play(&self, rule: Rule, text: &str) -> Result<Referee, Problem> {
        let bundle = Script::inline("imported", &self.level_source(rule)).into();
        let mut referee = Referee::start(Arc::new(bundle), 0).map_err(|mut problems| problems.remove(0))?;
        let timed = self.moves.iter().any(|played| played.thought > Millis(0));
        for (index, played) in self.moves.iter().enumerate() {
            let at =
                Millis::LIMIT.min(referee.state().now + if timed { played.thought } else { UNTIMED_MOVE });
            let action = match referee.check(Action::Place(played.point)) {
                Err(Refusal::Foul(_)) => Action::Foul(played.point),
                _ => Action::Place(played.point),
            };
            referee.apply(at, action).map_err(|stop| {
                let (number, point) = (index + 1, position::name(played.point, &self.board));
                let help = (stop == Stop::Refused(Refusal::GameOver)).then(|| {
                    format!("under the {} rule it ended at move {index}; `--rule` picks another", rule.name())
                });
                let problem = Problem::error(format!("move {number} ({point}) is illegal: {stop}"));
                problem.at_line(played.line, text).with_help(help)
            })?;
        }
        Ok(referee)
    }

    fn level_source(&self, rule: Rule) -> String {
        let mut source = String::from("return {\n  game = \"gomoku\",\n");
        source += "  name = { en = \"Imported game\", zh = \"导入的对局\" },\n";
        source += &format!("  rule = \"{}\",\n  to_move = \"{}\",\n", rule.name(), self.first.name());
        if self.board.rows() == self.board.cols() && self.board.tiles().next().is_none() {
            return source + &format!("  size = {},\n}}\n", self.board.rows());
        }
        let row =
            |row: &Vec<i8>| row.iter().map(|&code| [" .", " X", " O"][code as usize]).collect::<String>();
        let rows: String = self.board.codes().iter().map(|codes| format!("   {}\n", row(codes))).collect();
        source + &format!("  layout = [[\n{rows}  ]],\n}}\n")
    }

    /// The moves that stand. Fails where stones alone would not tell the game.
    fn of(replay: &Replay, format: &str) -> Result<Self, Problem> {
        let cannot = |why: &str| {
            replay.locate(Problem::error(format!("{format} cannot hold this game: {why}")), "game")
        };
        let referee = replay.resume()?;
        let lines = referee.level().rules::<Gomoku>().ok_or_else(|| cannot("it is not Gomoku"))?.lines;
        let opening = replay.start()?;
        let mut record = Self::on(opening.state().board.clone());
        if lines.win_length != 5 {
            return Err(cannot(&format!("a line of {} wins it", lines.win_length)));
        }
        if record.board.squares().any(|(_, square)| *square == Square::Wall) {
            return Err(cannot("its board has walls"));
        }
        record.first = opening.state().turn.as_ref().map_or(Side::Black, |turn| turn.to_move);
        let (mut board, mut since) = (record.board.clone(), Millis(0));
        for (at, action) in referee.timed_moves() {
            let (Action::Place(point) | Action::Foul(point)) = action else { continue };
            if !board.is_empty_at(point) {
                return Err(cannot("its scripts move stones"));
            }
            board.put(point, record.side_of_move(record.moves.len()).kind());
            record.moves.push(Move { point, thought: at - since, line: 0 });
            since = at;
        }
        let state = referee.state();
        if board.codes() != state.board.codes() {
            return Err(cannot("its scripts change the board"));
        }
        record.players = replay.players.clone();
        record.players.rotate_left(state.turn.as_ref().map_or(0, |turn| turn.first_plays as usize));
        record.rule = Some(lines.rule);
        record.outcome = state.outcome.clone();
        Ok(record)
    }

    /// For formats with nothing but moves from Black's first: stones that were set up become moves.
    fn moves_from_empty(&self, format: &str) -> Result<Vec<Move>, Problem> {
        let stones = |side: Side| {
            let own = self.board.tiles().filter(|(_, stone)| stone.kind == side.kind());
            own.map(|(point, _)| Move { point, thought: Millis(0), line: 0 }).collect::<Vec<_>>()
        };
        let stones = [stones(Side::Black), stones(Side::White)];
        if stones[0].len() != stones[1].len() + self.first as usize {
            let cause =
                format!("{format} cannot hold this game: no turns taken from Black's first give its start");
            return Err(Problem::error(cause).with_help("SGF can".to_owned()));
        }
        let set_up = (0..stones[0].len() + stones[1].len()).map(|index| stones[index % 2][index / 2]);
        Ok(set_up.chain(self.moves.iter().copied()).collect())
    }
}
