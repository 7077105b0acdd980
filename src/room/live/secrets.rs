//! Notices when a game shows something about its deal that could not be seen at the start.

use crate::rules::State;

pub enum Secrets {
    /// With the state in which the players met the game.
    Kept(Box<State>),
    Seen,
}

impl Secrets {
    pub fn follow(&mut self, state: &State) {
        if matches!(self, Self::Kept(start) if gives_away(start, state)) {
            *self = Self::Seen;
        }
    }
}

fn gives_away(start: &State, now: &State) -> bool {
    let has_drawn_chance = now.rng != start.rng || now.script_deals != start.script_deals;
    has_drawn_chance || now.moves != start.moves && (start.hides_something() || now.hides_something())
}
