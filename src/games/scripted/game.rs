//! Turns, passes and endings around a script's `moves` and `play`.

use super::ScriptedState;
use crate::level::Traits;
use crate::model::{Action, Board, Event, Finish, Outcome, Reason, Refusal};
use crate::problem::Problem;
use crate::rules::{Call, Field, Game, Hooks, ON_STUCK, State};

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
fn ending_by_limits(state: &State) -> Option<(Finish, Reason)> {
    if state.turn.is_solo() && state.target_score.is_some_and(|target| state.score >= target) {
        return Some((Finish::Won, Reason::TargetReached));
    }
    let rounds = state.moves / u32::from(state.turn.players());
    (rounds >= state.move_limit?).then(|| (unfinished(state), Reason::OutOfMoves))
}

/// What a game that cannot go on comes to.
fn unfinished(state: &State) -> Finish {
    if state.turn.is_solo() { Finish::Lost } else { Finish::Drawn }
}

/// Whether `on_stuck` did anything that could give the player a move.
fn has_changed(before: &State, after: &State) -> bool {
    before.board != after.board
        || before.own != after.own
        || before.turn != after.turn
        || before.buttons != after.buttons
        || before.rng != after.rng
}

impl Game for ScriptedGame {
    fn traits(&self) -> Traits {
        self.traits
    }

    fn sketch(&self, state: &State) -> Board {
        self.preview.as_ref().unwrap_or(&state.board).clone()
    }

    fn moves(&self, state: &State) -> Vec<Action> {
        ScriptedState::of(state).listed_moves.to_vec()
    }

    fn check(&self, state: &State, action: Action) -> Result<(), Refusal> {
        if ScriptedState::of(state).listed_moves.contains(&action) {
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
        if !state.turn.is_solo() {
            state.turn.press_clock(state.now);
        }
        let mut call = Call { hook: PLAY, fields };
        hooks.notify(&call, state)?;
        call.hook = ON_MOVE;
        hooks.notify(&call, state)?;

        if state.turn.is_solo() {
            return Ok(vec![event]);
        }
        if let Action::Place(to) | Action::Move(_, to) = action
            && let Some(piece) = state.board.tile_mut(to)
        {
            piece.number = u16::try_from(state.moves).unwrap_or(u16::MAX);
        }
        if ScriptedState::of(state).moves_again {
            ScriptedState::change(state, |own| {
                (own.moves_again, own.extra_moves) = (false, own.extra_moves + 1)
            });
        } else if !state.is_over() {
            ScriptedState::pass(state);
        }
        if ScriptedState::of(state).extra_moves >= MAX_MOVES_IN_A_TURN {
            let message =
                format!("this turn never ends: it is past the limit of {MAX_MOVES_IN_A_TURN} moves");
            let help = "call `game:again()` only when the same player should move again".to_owned();
            return Err(hooks.blame(PLAY, message).with_help(help));
        }
        Ok(vec![event])
    }

    /// Lists the moves, and calls `on_stuck` for as long as there are none and it changes something.
    fn survey(&self, state: &mut State, hooks: Option<&mut dyn Hooks>) -> Result<(), Problem> {
        let Some(hooks) = hooks else { return Ok(()) };
        for _ in 0..MAX_STUCK_CALLS {
            let moves = hooks.ask_for_moves(MOVES, state)?;
            ScriptedState::change(state, |own| own.listed_moves = moves);
            if !ScriptedState::of(state).listed_moves.is_empty()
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
        if let Some((finish, reason)) = ending_by_limits(state) {
            state.end(state.player(), finish, reason);
        } else if ScriptedState::of(state).listed_moves.is_empty() {
            state.end(state.player(), unfinished(state), Reason::NoMove);
        }
    }

    fn reopens(&self, _outcome: &Outcome) -> bool {
        true
    }
}
