//! What a hosted room needs of the game that is played in it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::host::Host;
use crate::model::{Action, Millis};
use crate::referee::Referee;
use crate::replay::Occupant;
use crate::wire::{Ask, Chair, Denial, Proposal, Stage, ToClient};

/// Names one connection. A person with two tabs is two guests with one chair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GuestId(pub u64);

/// One line of a game's journal. With the seed, the lines give the game again. It is a stored format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deed {
    pub chair: Chair,
    pub at: Millis,
    /// `None` only says that the clock has run this far.
    pub action: Option<Action>,
    /// In a race, that of the attempt which a person made, so that a repeat is known after a restart too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub serial: Option<u32>,
}

/// All that a game is begun from, or taken up again from.
pub struct Beginning<'a> {
    /// Just dealt. In a race it is the first racer's.
    pub referee: Referee,
    /// By chair.
    pub occupants: &'a [Occupant],
    pub journal: &'a [Deed],
    pub host: &'a Host,
}

/// One game, from its deal to its replay.
pub trait Contest {
    /// The guest's next news shows the game as it stands.
    fn admit(&mut self, guest: GuestId, chair: Option<Chair>);

    fn dismiss(&mut self, guest: GuestId);

    /// Carries out a move or a resignation.
    fn play(&mut self, chair: Chair, ask: Ask) -> Result<(), Denial>;

    /// Whether this could be done now, if the others agreed. It is never asked about a rematch.
    fn check_proposal(&self, proposal: Proposal, by: Chair) -> Result<(), Denial>;

    fn carry_out(&mut self, proposal: Proposal, by: Chair) -> Result<(), Denial>;

    /// How long a message takes to that player and back.
    fn note_lag(&mut self, chair: Chair, round_trip: Duration);

    /// Runs the clock, unless it `is_held`, and the computer's players.
    fn update(&mut self, is_held: bool);

    /// How long until [`Contest::update`] has something to do, if no job finishes first.
    fn next_tick(&self) -> Option<Duration>;

    /// What its guests have not been told yet, oldest first.
    fn take_news(&mut self) -> Vec<(GuestId, ToClient)>;

    /// What has not been stored yet. Nobody hears the news until it is.
    fn take_deeds(&mut self) -> Vec<Deed>;

    fn stage(&self) -> Stage;

    /// Whether that player has neither lost nor finished.
    fn is_in(&self, chair: Chair) -> bool;

    fn awaited(&self) -> Vec<Chair>;

    /// Whether it would go on with nobody there, because a clock runs or the computer is to move.
    fn goes_on_unattended(&self) -> bool;

    /// The text of its replay. `date` is when it began, in Unix seconds.
    fn replay(&self, occupants: &[Occupant], date: i64) -> String;
}
