//! Turns, passes and endings around a script's `moves` and `play`.

use super::ScriptedState;
use crate::level::Traits;
use crate::model::{Action, Board, Event, Finish, Outcome, Players, Reason, Refusal};
use crate::problem::Problem;
use crate::rules::{Call, Game, Hooks, ON_STUCK, State};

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

/// The ending that the level's target or move limit brings about, if one does.
fn ending_by_limits(state: &State) -> Option<(Players, Finish, Reason)> {
    if let Some(target) = state.target_score
        && state.leaders().iter().any(|player| state.score_of(player) >= target)
    {
        return Some((state.leaders(), Finish::Won, Reason::TargetReached));
    }
    let rounds = state.moves / u32::from(state.turn.players());
    (rounds >= state.move_limit?).then(|| (state.turn.still_in(), unfinished(state), Reason::OutOfMoves))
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

/// Gives the turn to whoever makes the next move.
fn end_move(state: &mut State) {
    let named = ScriptedState::of(state).next_mover;
    if named.is_some() {
        ScriptedState::change(state, |own| own.next_mover = None);
    }
    if named == Some(state.player()) && !state.turn.is_out(state.player()) {
        ScriptedState::change(state, |own| own.extra_moves += 1);
    } else if !state.is_over() {
        ScriptedState::pass_to(state, named.unwrap_or_else(|| state.turn.next_player()));
    }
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
        Err(match action.without_choice() {
            Action::Press(id, target) => {
                state.button(id).ok_or(Refusal::NoSuchButton)?.check(&state.board, target)?;
                Refusal::CannotPress
            }
            _ if ScriptedState::of(state)
                .listed_moves
                .iter()
                .any(|listed| listed.without_choice() == action) =>
            {
                Refusal::NeedsChoice
            }
            Action::Place(_) | Action::Move(..) | Action::Go(_) => Refusal::NotListed,
            _ => Refusal::NotInThisGame,
        })
    }

    fn play(&self, state: &mut State, action: Action, hooks: &mut dyn Hooks) -> Result<Vec<Event>, Problem> {
        let Some(event) = Event::of_move(action) else { return Ok(Vec::new()) };
        // These go before what the scripts show, in a list that a search uses again and again.
        state.events.push(event);
        state.events.extend(action.choice().map(Event::Chose));
        state.moves += 1;
        if let Action::Press(id, _) = action {
            state.spend_use(id);
        }
        if !state.turn.is_solo() {
            state.turn.press_clock(state.now);
        }
        hooks.notify_of_move(PLAY, action, state)?;
        hooks.notify_of_move(ON_MOVE, action, state)?;

        if state.turn.is_solo() {
            return Ok(Vec::new());
        }
        // The number would tell which tile a secret move had touched.
        if let Action::Place(to) | Action::Move(_, to) = action.without_choice()
            && !self.traits.has_secrets
            && let Some(piece) = state.board.tile_mut(to)
        {
            piece.number = u16::try_from(state.moves).unwrap_or(u16::MAX);
        }
        end_move(state);
        if ScriptedState::of(state).extra_moves >= MAX_MOVES_IN_A_TURN {
            let message =
                format!("this turn never ends: it is past the limit of {MAX_MOVES_IN_A_TURN} moves");
            let help = "call `game:again()` only when the same player should move again".to_owned();
            return Err(hooks.blame(PLAY, message).with_help(help));
        }
        Ok(Vec::new())
    }

    /// Lists the moves, and calls `on_stuck` for as long as there are none and it changes something.
    fn survey(&self, state: &mut State, hooks: Option<&mut dyn Hooks>) -> Result<(), Problem> {
        let Some(hooks) = hooks else {
            if !state.is_over() {
                state.board.close_up_stacks();
            }
            return Ok(());
        };
        for _ in 0..MAX_STUCK_CALLS {
            if state.turn.is_out(state.player()) {
                ScriptedState::pass(state);
            }
            state.board.close_up_stacks();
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
        if let Some((those, finish, reason)) = ending_by_limits(state) {
            state.end_for(those, finish, reason);
        } else if ScriptedState::of(state).listed_moves.is_empty() {
            state.end(state.player(), unfinished(state), Reason::NoMove);
        }
    }

    fn reopens(&self, _outcome: &Outcome) -> bool {
        true
    }
}
