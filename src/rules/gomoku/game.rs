use super::{Lines, Rule};
use crate::problem::Problem;
use crate::rules::notes::RuleNote;
use crate::rules::{
    Action, Board, Call, Cell, Choice, Event, Field, Game, Gestures, Hooks, Look, Outcome, Players, Reason,
    Refusal, Rng, Seat, Side, Square, Stage, State, Traits, Turn,
};

pub(super) const CAN_PLACE: &str = "can_place";
/// After the stone is down, while it is still that side's turn and before lines are looked for.
pub(super) const ON_PLACE: &str = "on_place";

pub struct Gomoku {
    pub lines: Lines,
    pub(super) opponent: Option<u8>,
}

fn place_call(hook: &'static str, point: Cell, side: Side) -> Call {
    let (row, col) = (Field::Integer(point.row.into()), Field::Integer(point.col.into()));
    Call { hook, fields: vec![("row", row), ("col", col), ("side", Field::Side(side))] }
}

fn put_stone(state: &mut State, point: Cell, side: Side) {
    state.moves += 1;
    state.board.put(point, side.kind());
    if let Some(stone) = state.board.tile_mut(point) {
        stone.number = u16::try_from(state.moves).unwrap_or(u16::MAX);
    }
}

fn pass_turn(turn: &mut Turn, stones_played: u32) {
    turn.to_move = turn.to_move.other();
    turn.stage = match (turn.stage, stones_played) {
        (Stage::FirstThree, 3) => Stage::FirstChoice,
        (Stage::TwoMore, 5) => Stage::LastChoice,
        (stage, _) => stage,
    };
}

fn choose(turn: &mut Turn, choice: Choice) {
    let side = match choice {
        Choice::TwoMore => return turn.stage = Stage::TwoMore,
        Choice::Black => Side::Black,
        Choice::White => Side::White,
    };
    turn.first_plays = if turn.seat() == Seat::First { side } else { side.other() };
    turn.stage = Stage::Play;
}

impl Gomoku {
    /// Only a stone that has just arrived can win, so a line in the starting position does not.
    /// If a script makes lines for both sides at once, the side that moved has it.
    fn new_line(&self, state: &State, before: &Board, mover: Side) -> Option<Outcome> {
        let arrived =
            |&(cell, square): &(Cell, &Square)| before.get(cell).map(Square::code) != Some(square.code());
        [mover, mover.other()].into_iter().find_map(|side| {
            let mut stones =
                state.board.squares().filter(arrived).filter(|(_, s)| s.code() == side.kind() as i8);
            let line = stones.find_map(|(cell, _)| self.lines.winning_line(&state.board, cell))?;
            Some(Outcome::Won(Some(side), Reason::Line(line)))
        })
    }
}

impl Game for Gomoku {
    fn notes(&self) -> Vec<RuleNote> {
        match self.lines.rule {
            Rule::Freestyle => Vec::new(),
            rule => vec![RuleNote::RuleSet(rule.name())],
        }
    }

    fn traits(&self) -> Traits {
        Traits {
            players: Players::Two,
            look: Look::Stones,
            gestures: Gestures::Points,
            has_score: false,
            counts_moves: false,
            can_shuffle: false,
        }
    }

    /// An empty board says little, so it gets a few stones.
    fn sketch(&self, state: &State) -> Board {
        let mut board = state.board.clone();
        let middle = Cell::new(board.rows().div_ceil(2), board.cols().div_ceil(2));
        let mut rng = Rng::for_search(self.lines.rule as u64);
        for stone in 0..if board.tiles().next().is_none() { 14 } else { 0 } {
            let point = middle.offset(rng.between(-2, 2) as i32, rng.between(-2, 2) as i32);
            if let Some(point) = point.filter(|&point| board.is_empty_at(point)) {
                board.put(point, stone % 2 + 1);
            }
        }
        board
    }

    fn opponent(&self) -> Option<u8> {
        self.opponent
    }

    fn moves(&self, state: &State) -> Vec<Action> {
        let choices =
            state.turn.iter().flat_map(|turn| turn.stage.choices()).map(|&choice| Action::Choose(choice));
        let points =
            state.board.cells().map(Action::Place).filter(|&action| self.check(state, action).is_ok());
        points.chain(choices).collect()
    }

    fn check(&self, state: &State, action: Action) -> Result<(), Refusal> {
        let turn = state.turn.as_ref().ok_or(Refusal::NotInThisGame)?;
        let point = match action {
            Action::Choose(choice) if turn.stage.choices().contains(&choice) => return Ok(()),
            Action::Choose(_) => return Err(Refusal::NoChoice),
            Action::Place(point) | Action::Foul(point) => point,
            _ => return Err(Refusal::NotInThisGame),
        };
        if !turn.stage.choices().is_empty() {
            return Err(Refusal::ChooseFirst);
        }
        if *state.board.get(point).ok_or(Refusal::OffBoard(point))? != Square::Empty {
            return Err(Refusal::Taken(point));
        }
        let forbidden = turn.to_move == Side::Black && turn.forbidden.contains(&point);
        match (action, forbidden.then(|| self.lines.foul(&state.board, point)).flatten()) {
            (Action::Place(_), Some(foul)) => Err(Refusal::Foul(foul)),
            (Action::Foul(_), None) => Err(Refusal::NotAFoul),
            _ => Ok(()),
        }
    }

    fn question(&self, state: &State, action: Action) -> Option<Call> {
        let Action::Place(point) = action else { return None };
        Some(place_call(CAN_PLACE, point, state.turn.as_ref()?.to_move))
    }

    fn play(&self, state: &mut State, action: Action, hooks: &mut dyn Hooks) -> Result<Vec<Event>, Problem> {
        let Some(turn) = &mut state.turn else { return Ok(Vec::new()) };
        turn.press_clock(state.now);
        let side = turn.to_move;
        match action {
            Action::Choose(choice) => choose(turn, choice),
            Action::Foul(point) => {
                if let Some(foul) = self.lines.foul(&state.board, point) {
                    state.end(Outcome::Won(Some(Side::White), Reason::Foul(foul)));
                }
                put_stone(state, point, side);
            }
            Action::Place(point) => {
                put_stone(state, point, side);
                hooks.notify(&place_call(ON_PLACE, point, side), state)?;
                if let Some(turn) = &mut state.turn {
                    pass_turn(turn, state.moves);
                }
            }
            _ => {}
        }
        Ok(action.cells().into_iter().map(Event::Placed).collect())
    }

    fn prepare(&self, state: &mut State) {
        if let Some(turn) = &mut state.turn {
            turn.forbidden = self.lines.fouls(&state.board);
        }
    }

    fn judge(&self, state: &mut State, before: &Board) {
        let Some(turn) = &state.turn else { return };
        let (mover, second_side) = (turn.to_move.other(), turn.side_of(Seat::Second));
        if let Some(outcome) = self.new_line(state, before, mover) {
            state.end(outcome);
        } else if state.moves_left() == Some(0) {
            state.end(Outcome::Won(Some(second_side), Reason::OutOfMoves));
        } else if self.moves(state).iter().all(|action| state.barred.contains_key(action)) {
            state.end(Outcome::Drawn(Reason::BoardFull));
        }
    }

    fn reopens(&self, _outcome: &Outcome) -> bool {
        true
    }
}
