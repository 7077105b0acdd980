//! Choices made at random, for the bot and for trials.

use crate::model::Action;
use crate::referee::Referee;
use crate::rules::{Rng, State};

pub fn any_of<T: Copy>(items: &[T], rng: &mut Rng) -> Option<T> {
    items.get(rng.below(items.len())).copied()
}

/// `None` unless a question is showing.
pub fn any_answer(state: &State, rng: &mut Rng) -> Option<Action> {
    Some(Action::Answer(1 + rng.below(state.question()?.choices.len()) as u8))
}

/// A legal press. Each button is as likely as any other, however many cells it can be aimed at.
pub fn any_press(referee: &Referee, rng: &mut Rng) -> Option<Action> {
    let state = referee.state();
    let mut buttons: Vec<_> = state.buttons.iter().collect();
    rng.shuffle(&mut buttons);
    for button in buttons {
        let mut presses = button.presses(&state.board);
        presses.retain(|&press| referee.check(press).is_ok());
        if !presses.is_empty() {
            return any_of(&presses, rng);
        }
    }
    None
}
