//! Turns a replay into a record that other programs' formats can store.

use super::record::{GameResult, Move, Record, WonBy};
use crate::games::gomoku::Gomoku;
use crate::model::{Action, Millis, Outcome, Reason, Seat, Side, Square};
use crate::problem::Problem;
use crate::replay::Replay;

impl Record {
    /// The moves that stand. These formats store only moves, so it fails for a game with walls or
    /// scripted changes.
    pub fn of(replay: &Replay, format: &str) -> Result<Self, Problem> {
        let cannot = |why: &str| replay.cannot_be_held(format, why);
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
        record.first = opening.state().side_to_move();
        let (mut board, mut since) = (record.board.clone(), Millis(0));
        for (at, action) in referee.timed_moves() {
            let (Action::Place(point) | Action::Foul(point)) = action else { continue };
            if !board.is_empty_at(point) {
                return Err(cannot("its scripts move stones"));
            }
            board.put(point, record.side_of_move(record.moves.len()).kind());
            record.moves.push(Move { point, thought: at - since, line: None });
            since = at;
        }
        let state = referee.state();
        if board.codes() != state.board.codes() {
            return Err(cannot("its scripts change the board"));
        }
        record.players = [0, 1].map(|seat| replay.players[seat].clone());
        record.players.rotate_left(state.turn.player_of(Seat::FIRST).index());
        record.rule = Some(lines.rule);
        record.result = state.outcome.as_ref().map(result_of);
        Ok(record)
    }

    /// For formats with nothing but moves from Black's first: stones that were set up become moves.
    pub fn moves_from_empty(&self, format: &str) -> Result<Vec<Move>, Problem> {
        let stones = |side: Side| {
            let own = self.board.tiles().filter(|(_, stone)| stone.kind == side.kind());
            own.map(|(point, _)| Move { point, thought: Millis(0), line: None }).collect::<Vec<_>>()
        };
        let stones = [stones(Side::Black), stones(Side::White)];
        if stones[0].len() != stones[1].len() + self.first as usize {
            let cause =
                format!("{format} cannot hold this game: its starting stones cannot be played in turn");
            return Err(Problem::error(cause).with_help("SGF can".to_owned()));
        }
        let set_up = (0..stones[0].len() + stones[1].len()).map(|index| stones[index % 2][index / 2]);
        Ok(set_up.chain(self.moves.iter().copied()).collect())
    }
}

fn result_of(outcome: &Outcome) -> GameResult {
    let Some(winner) = outcome.winner() else { return GameResult::Drawn };
    let by = match outcome.reason() {
        Reason::Resigned => WonBy::Resignation,
        Reason::TimeUp => WonBy::Time,
        Reason::Foul(_) => WonBy::Forfeit,
        _ => WonBy::Unstated,
    };
    GameResult::Won(Side::of(winner), by)
}
