//! Turns, passes and endings around a script's `moves` and `play`.

use crate::problem::Problem;
use crate::rules::{
    Action, Board, Call, Event, Field, Game, Hooks, ON_STUCK, Outcome, Reason, Refusal, State, Traits,
};

pub const MOVES: &str = "moves";
pub const PLAY: &str = "play";
pub const EVALUATE: &str = "evaluate";
/// Names the move that a hint should show.
pub const SUGGEST: &str = "suggest";
/// Makes up `game.vars.hidden` for a search, which is never shown the real one.
pub const GUESS: &str = "guess";
/// After `play`, while it is still that player's turn. It is how a modifier hears of moves.
pub const ON_MOVE: &str = "on_move";

const MAX_MOVES_IN_A_TURN: u32 = 1000;
const MAX_STUCK_CALLS: usize = 100;

#[derive(Clone)]
pub struct ScriptedGame {
    pub(super) traits: Traits,
    pub(super) opponent: Option<u8>,
    pub(super) preview: Option<Board>,
    /// What the scripts may look at, going by the methods that they name. Search must preserve it.
    pub(super) reads_move_count: bool,
    pub(super) reads_tile_ids: bool,
    pub reads_move_list: bool,
    pub draws_random_numbers: bool,
}

/// What `play` is told about a move, and what the scene is told.
fn describe(action: Action) -> Option<(Vec<(&'static str, Field)>, Event)> {
    Some(match action {
        Action::Place(to) => (vec![("to", Field::Cell(to))], Event::Placed(to)),
        Action::Move(from, to) => {
            (vec![("from", Field::Cell(from)), ("to", Field::Cell(to))], Event::Moved(from, to))
        }
        Action::Go(direction) => {
            (vec![("direction", Field::String(direction.name().into()))], Event::Went(direction))
        }
        Action::Press(id, to) => {
            let mut fields = vec![("button", Field::String(id.into()))];
            fields.extend(to.map(|to| ("to", Field::Cell(to))));
            (fields, Event::Pressed(id, to))
        }
        _ => return None,
    })
}

/// The ending that the level's target or move limit brings about, if one does.
fn ending_by_limits(state: &State) -> Option<Outcome> {
    let limit = state.move_limit.unwrap_or(u32::MAX);
    if state.turn.is_some() {
        return (state.moves / 2 >= limit).then_some(Outcome::Drawn(Reason::OutOfMoves));
    }
    if state.target_score.is_some_and(|target| state.score >= target) {
        return Some(Outcome::Won(None, Reason::TargetReached));
    }
    (state.moves >= limit).then_some(Outcome::Lost(Reason::OutOfMoves))
}

/// Whether `on_stuck` did anything that could give the player a move.
fn has_changed(before: &State, after: &State) -> bool {
    before.board != after.board
        || before.vars != after.vars
        || before.turn != after.turn
        || before.buttons != after.buttons
        || before.rng != after.rng
}

impl Game for ScriptedGame {
    fn traits(&self) -> Traits {
        self.traits
    }

    fn opponent(&self) -> Option<u8> {
        self.opponent
    }

    fn sketch(&self, state: &State) -> Board {
        self.preview.as_ref().unwrap_or(&state.board).clone()
    }

    fn copies_all_state(&self) -> bool {
        true
    }

    fn lists_presses(&self) -> bool {
        true
    }

    fn moves(&self, state: &State) -> Vec<Action> {
        state.listed_moves.to_vec()
    }

    fn check(&self, state: &State, action: Action) -> Result<(), Refusal> {
        if state.listed_moves.contains(&action) {
            return Ok(());
        }
        if let Some(cell) = action.cells().into_iter().find(|&cell| state.board.get(cell).is_none()) {
            return Err(Refusal::OffBoard(cell));
        }
        Err(match action {
            Action::Press(id, target) => {
                state.button(id).ok_or(Refusal::NoSuchButton)?.check(&state.board, target)?;
                Refusal::CannotPress
            }
            Action::Place(_) | Action::Move(..) | Action::Go(_) => Refusal::NotListed,
            _ => Refusal::NotInThisGame,
        })
    }

    fn play(&self, state: &mut State, action: Action, hooks: &mut dyn Hooks) -> Result<Vec<Event>, Problem> {
        let Some((fields, event)) = describe(action) else { return Ok(Vec::new()) };
        state.moves += 1;
        if let Action::Press(id, _) = action {
            state.spend_use(id);
        }
        if let Some(turn) = &mut state.turn {
            turn.press_clock(state.now);
        }
        let mut call = Call { hook: PLAY, fields };
        hooks.notify(&call, state)?;
        call.hook = ON_MOVE;
        hooks.notify(&call, state)?;

        let is_over = state.is_over();
        let Some(turn) = &mut state.turn else { return Ok(vec![event]) };
        if let Action::Place(to) | Action::Move(_, to) = action
            && let Some(piece) = state.board.tile_mut(to)
        {
            piece.number = u16::try_from(state.moves).unwrap_or(u16::MAX);
        }
        if std::mem::take(&mut turn.moves_again) {
            turn.extra_moves += 1;
        } else if !is_over {
            turn.pass(state.now);
        }
        if turn.extra_moves >= MAX_MOVES_IN_A_TURN {
            let message =
                format!("this turn never ends: it is past the limit of {MAX_MOVES_IN_A_TURN} moves");
            let help = "call `game:again()` only when the same player should move again".to_owned();
            return Err(hooks.blame(PLAY, message).with_help(help));
        }
        Ok(vec![event])
    }

    /// Lists the moves, and calls `on_stuck` for as long as there are none and it changes something.
    fn survey(&self, state: &mut State, hooks: &mut dyn Hooks) -> Result<(), Problem> {
        for _ in 0..MAX_STUCK_CALLS {
            state.listed_moves = hooks.list_moves(state)?;
            if !state.listed_moves.is_empty()
                || state.question().is_some()
                || ending_by_limits(state).is_some()
            {
                return Ok(());
            }
            let before = state.clone();
            hooks.notify(&Call::bare(ON_STUCK), state)?;
            if state.is_over() || !has_changed(&before, state) {
                return Ok(());
            }
        }
        let message = format!(
            "this turn never ends: `on_stuck` is past the limit of {MAX_STUCK_CALLS} calls without giving a player a move"
        );
        Err(hooks.blame(ON_STUCK, message).with_help("end the game when nobody can move".to_owned()))
    }

    fn judge(&self, state: &mut State, _before: &Board) {
        if let Some(outcome) = ending_by_limits(state) {
            state.end(outcome);
        } else if state.listed_moves.is_empty() {
            let stuck = if state.turn.is_some() { Outcome::Drawn } else { Outcome::Lost };
            state.end(stuck(Reason::NoMove));
        }
    }

    fn reopens(&self, _outcome: &Outcome) -> bool {
        true
    }
}
