//! Notices when a game shows something about its deal that could not be seen at the start.

use crate::app::context::Context;
use crate::app::route::Launch;
use crate::library::seen_deals;
use crate::referee::Referee;
use crate::replay::Origin;
use crate::rules::State;

pub enum Secrets {
    /// With the state in which the player met the game.
    Kept(Box<State>),
    Seen,
}

impl Secrets {
    /// `is_peeking` is whether a covered tile is selected, which shows its face.
    pub fn follow(&mut self, referee: &Referee, is_peeking: bool, context: &mut Context) {
        if matches!(self, Self::Kept(start) if is_peeking || gives_away(start, referee.state())) {
            *self = Self::Seen;
            if let Err(problem) = seen_deals::add(&context.home, referee) {
                context.warn(&problem);
            }
        }
    }

    pub fn are_seen(&self) -> bool {
        matches!(self, Self::Seen)
    }
}

fn gives_away(start: &State, now: &State) -> bool {
    let has_drawn_chance = now.rng != start.rng || now.script_deals != start.script_deals;
    let hides_something = |state: &State| {
        state.vars.has_hidden() || state.board.tiles().any(|(_, tile)| tile.marks().cover.is_some())
    };
    has_drawn_chance || now.moves != start.moves && (hides_something(start) || hides_something(now))
}

/// The origin to record. A new game on a deal whose secrets are known is assisted.
pub fn origin_of(launch: &Launch, context: &Context) -> Origin {
    let is_known = || launch.resumes.is_none() && seen_deals::contains(&context.home, &launch.referee);
    match launch.origin {
        Origin::Played if is_known() => Origin::Assisted,
        // This origin is assisted too, and like practice it earns nothing.
        Origin::Practice if is_known() => Origin::TakenOver,
        origin => origin,
    }
}
