//! The seats of a game that the computer plays.

use crate::experts::{Brain, Chooser};
use crate::host::Jobs;
use crate::model::{Action, Millis, Question, Seat, Seats};
use crate::problem::Problem;
use crate::referee::Referee;
use crate::rules::State;

/// The computer waits this long after a move, so that the player can tell the two moves apart.
const PAUSE: Millis = Millis(350);
/// It waits longer where several of them may move in a row, and until its dice have been seen.
const PAUSE_AMONG_MANY: Millis = Millis(700);
const PAUSE_FOR_DICE: Millis = Millis(1100);

/// By seat; `None` is a person.
pub struct Computers(Vec<Option<Chooser>>);

impl Computers {
    pub fn new(brains: &[Option<Brain>]) -> Self {
        Self(brains.iter().map(|brain| brain.clone().map(Chooser::for_brain)).collect())
    }

    pub fn seats(&self) -> Seats {
        Seat::all(self.0.len() as u8).filter(|seat| self.0[seat.index()].is_some()).collect()
    }

    /// Whoever is to act answers a question. A card with only one choice is there to be read, and so
    /// it is left to the person at the board.
    pub fn seat_to_move(&self, state: &State) -> Option<Seat> {
        let (seat, is_page) = (state.turn.seat(), state.question().is_some_and(Question::is_page));
        (self.seats().contains(seat) && !state.is_over() && !is_page).then_some(seat)
    }

    /// Until when the computer holds its move back. On a clock it gives no time away, and while a
    /// question is open no time passes.
    pub fn waits_until(&self, referee: &Referee) -> Option<Millis> {
        let state = referee.state();
        let has_drawn_chance =
            referee.earlier_states().next_back().is_some_and(|before| before.rng != state.rng);
        let pause = match state.turn.players() {
            _ if has_drawn_chance && state.dice.iter().next().is_some() => PAUSE_FOR_DICE,
            ..=2 => PAUSE,
            _ => PAUSE_AMONG_MANY,
        };
        let until = (referee.log().last()?.at + pause).min(Millis::LIMIT);
        let can_wait = state.time_limit.is_none() && state.question().is_none();
        (self.seat_to_move(state).is_some() && can_wait && state.now < until).then_some(until)
    }

    /// Sets the computer thinking if it is to move and has not begun. While a person is to move, the computer
    /// who comes next may think ahead.
    pub fn think(&mut self, referee: &Referee, jobs: &Jobs) {
        if let Some(computer) = self.whose_turn(referee.state()).filter(|computer| !computer.is_thinking()) {
            computer.start(referee, jobs);
        }
        let state = referee.state();
        if self.seat_to_move(state).is_none()
            && !state.is_over()
            && let Some(Some(next)) = self.0.get_mut(state.turn.seat_of(state.turn.next_player()).index())
        {
            next.ponder(referee, jobs);
        }
    }

    /// Its move, once that is ready. One that finds no move resigns, so that the game cannot hang on it.
    pub fn poll(&mut self, referee: &Referee) -> Option<Result<Action, Problem>> {
        if self.waits_until(referee).is_some() {
            return None;
        }
        let answer = self.whose_turn(referee.state())?.poll()?;
        Some(answer.map(|advice| advice.action().unwrap_or(Action::Resign)))
    }

    pub fn cancel(&mut self) {
        for computer in self.0.iter_mut().flatten() {
            computer.cancel();
        }
    }

    fn whose_turn(&mut self, state: &State) -> Option<&mut Chooser> {
        let seat = self.seat_to_move(state)?;
        self.0[seat.index()].as_mut()
    }
}
