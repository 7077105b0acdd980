use super::state::GomokuState;
use super::{Lines, Rule, Stage};
use crate::level::{Gestures, Look, RuleNote, Traits};
use crate::model::{
    Action, Board, Cell, Choice, Event, Finish, Guide, Outcome, Reason, Refusal, Seat, Side, Square,
};
use crate::problem::Problem;
use crate::rules::{Call, Field, Game, Hooks, Rng, State};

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

fn pass_turn(state: &mut State) {
    state.turn.to_move = state.turn.next_player();
    match (Stage::of(state), state.moves) {
        (Stage::FirstThree, 3) => Stage::FirstChoice.enter(state),
        (Stage::TwoMore, 5) => Stage::LastChoice.enter(state),
        _ => {}
    }
}

fn choose(state: &mut State, choice: Choice) {
    let side = match choice {
        Choice::TwoMore => return Stage::TwoMore.enter(state),
        Choice::Black => Side::Black,
        Choice::White => Side::White,
    };
    state.turn.give(state.turn.seat(), side.player());
    Stage::Play.enter(state);
}

impl Gomoku {
    fn each_move(&self, state: &State) -> impl Iterator<Item = Action> {
        let choices = Stage::of(state).choices().iter().map(|&choice| Action::Choose(choice));
        let points =
            state.board.cells().map(Action::Place).filter(|&action| self.check(state, action).is_ok());
        points.chain(choices)
    }

    /// Only a stone that has just arrived can win, so a line in the starting position does not.
    /// If a script makes lines for both sides at once, the side that moved has it.
    fn new_line(&self, state: &State, before: &Board, mover: Side) -> Option<(Side, Vec<Cell>)> {
        let arrived =
            |&(cell, square): &(Cell, &Square)| before.get(cell).map(Square::code) != Some(square.code());
        [mover, mover.other()].into_iter().find_map(|side| {
            let mut stones =
                state.board.squares().filter(arrived).filter(|(_, s)| s.code() == side.kind() as i8);
            let line = stones.find_map(|(cell, _)| self.lines.winning_line(&state.board, cell))?;
            Some((side, line))
        })
    }
}

impl Game for Gomoku {
    fn notes(&self) -> Vec<RuleNote> {
        match self.lines.rule {
            Rule::Freestyle => Vec::new(),
            rule => vec![RuleNote::RuleSet(rule.name().into())],
        }
    }

    fn traits(&self) -> Traits {
        Traits {
            players: 2,
            opponent: self.opponent,
            look: Look::Stones,
            gestures: Gestures::Points,
            has_score: false,
            has_scores: false,
            has_secrets: false,
            counts_moves: false,
            can_shuffle: false,
            pair_points: 0,
        }
    }

    /// An empty board says little, so it gets a few stones.
    fn sketch(&self, state: &State) -> Board {
        let mut board = state.board.clone();
        let middle = board.topology().middle();
        let mut rng = Rng::for_search(self.lines.rule as u64);
        for stone in 0..if board.tiles().next().is_none() { 14 } else { 0 } {
            let point = middle.offset(rng.between(-2, 2) as i32, rng.between(-2, 2) as i32);
            if let Some(point) = point.filter(|&point| board.is_empty_at(point)) {
                board.put(point, stone % 2 + 1);
            }
        }
        board
    }

    fn guide(&self, state: &State) -> Guide {
        let stage = Stage::of(state);
        Guide {
            task: stage.task().map(Into::into),
            choices: stage.choices().into(),
            fouls: GomokuState::forbidden(state).iter().map(|&point| (Side::Black.player(), point)).collect(),
        }
    }

    fn moves(&self, state: &State) -> Vec<Action> {
        self.each_move(state).collect()
    }

    fn check(&self, state: &State, action: Action) -> Result<(), Refusal> {
        let choices = Stage::of(state).choices();
        let point = match action {
            Action::Choose(choice) if choices.contains(&choice) => return Ok(()),
            Action::Choose(_) => return Err(Refusal::NoChoice),
            Action::Place(point) | Action::Foul(point) => point,
            _ => return Err(Refusal::NotInThisGame),
        };
        if !choices.is_empty() {
            return Err(Refusal::ChooseFirst);
        }
        if *state.board.get(point).ok_or(Refusal::OffBoard(point))? != Square::Empty {
            return Err(Refusal::Taken(point));
        }
        let forbidden = state.side_to_move() == Side::Black && GomokuState::forbidden(state).contains(&point);
        match (action, forbidden.then(|| self.lines.foul(&state.board, point)).flatten()) {
            (Action::Place(_), Some(foul)) => Err(Refusal::Foul(foul)),
            (Action::Foul(_), None) => Err(Refusal::NotAFoul),
            _ => Ok(()),
        }
    }

    fn question(&self, state: &State, action: Action) -> Option<Call> {
        let Action::Place(point) = action else { return None };
        Some(place_call(CAN_PLACE, point, state.side_to_move()))
    }

    fn play(&self, state: &mut State, action: Action, hooks: &mut dyn Hooks) -> Result<Vec<Event>, Problem> {
        state.turn.press_clock(state.now);
        let side = state.side_to_move();
        match action {
            Action::Choose(choice) => choose(state, choice),
            Action::Foul(point) => {
                if let Some(foul) = self.lines.foul(&state.board, point) {
                    state.end(Side::Black.player(), Finish::Lost, Reason::Foul(foul));
                }
                put_stone(state, point, side);
            }
            Action::Place(point) => {
                put_stone(state, point, side);
                hooks.notify(&place_call(ON_PLACE, point, side), state)?;
                pass_turn(state);
            }
            _ => {}
        }
        Ok(action.cells().into_iter().map(Event::Placed).collect())
    }

    fn survey(&self, state: &mut State, _hooks: Option<&mut dyn Hooks>) -> Result<(), Problem> {
        let forbidden = self.lines.fouls(&state.board);
        if forbidden != GomokuState::forbidden(state)
            && let Some(own) = state.own.get_mut::<GomokuState>()
        {
            own.forbidden = forbidden;
        }
        Ok(())
    }

    fn judge(&self, state: &mut State, before: &Board) {
        if let Some((side, line)) = self.new_line(state, before, state.side_to_move().other()) {
            state.end(side.player(), Finish::Won, Reason::Line(line));
        } else if state.moves_left() == Some(0) {
            state.end(state.turn.player_of(Seat::FIRST), Finish::Lost, Reason::OutOfMoves);
        } else if self.each_move(state).all(|action| state.barred.contains_key(&action)) {
            state.draw(Reason::BoardFull);
        }
    }

    fn reopens(&self, _outcome: &Outcome) -> bool {
        true
    }
}
