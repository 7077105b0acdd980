//! What the rules of all games share: the state, and what a game and its scripts must supply. It is
//! pure, in integers, and has no clock but the one handed in.

mod deal_log;
mod dealer;
mod digest;
mod game;
mod gravity;
mod hooks;
mod level;
mod own;
pub mod pass;
mod rng;
mod script_dealer;
mod sight;
mod spec;
mod state;
mod traces;
mod witness;

pub use deal_log::{DealLog, ScriptDeals};
pub use dealer::{Dealer, Dealt, Shuffled};
pub use digest::Digest;
pub use game::Game;
pub use gravity::{Gravity, Lane};
pub use hooks::{
    ALIKE, CAN_PRESS, Call, Field, Hooks, ON_ANSWER, ON_ATTACK, ON_BUTTON, ON_CLEAR, ON_SECOND, ON_SHUFFLE,
    ON_START, ON_STUCK, ON_WIN,
};
pub use level::Level;
pub use own::{Own, OwnState};
pub use pass::Passes;
pub use rng::Rng;
pub use spec::GameSpec;
pub use state::State;
pub use traces::{TraceName, note_count};
pub use witness::Witness;
