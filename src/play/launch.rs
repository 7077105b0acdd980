//! A game that is ready to be played, and who is to play it.

use std::sync::Arc;
use std::time::Duration;

use crate::content::Bundle;
use crate::experts::Brain;
use crate::level::{Chosen, LevelOption, Presentation};
use crate::model::{Board, Millis, Seat};
use crate::problem::Problem;
use crate::referee::Referee;
use crate::replay::{Meta, Occupant, Origin, Replay};
use crate::room::Rerun;

/// What a game was started from. Only its host knows this, since the seed tells every secret.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    pub bundle: &'a Arc<Bundle>,
    pub seed: u64,
    /// What the level and its modifiers offer before the game, and the choice that is played for each.
    pub options: &'a [LevelOption],
    pub chosen: &'a Chosen,
}

impl<'a> Setup<'a> {
    pub fn of(referee: &'a Referee) -> Self {
        let level = referee.level();
        Self {
            bundle: referee.bundle(),
            seed: referee.seed(),
            options: &level.options,
            chosen: &level.chosen,
        }
    }
}

pub struct Launch {
    pub referee: Referee,
    /// By seat; `None` is a person.
    pub brains: Vec<Option<Brain>>,
    pub origin: Origin,
    /// The name of the replay that it goes on in.
    pub resumes: Option<(String, Meta)>,
    pub ghost: Option<Arc<Rerun>>,
    /// Whether it tries out the editor's draft. The game then has a button and a key that go back.
    pub from_editor: bool,
}

impl Launch {
    /// In a game from the editor, scripts get this long for a step. See [`Referee::patience`].
    pub fn limit_trial(&mut self, patience: Option<Duration>) {
        self.referee.patience = patience.filter(|_| self.from_editor);
    }

    pub fn new(bundle: Arc<Bundle>, seed: u64) -> Result<Self, Vec<Problem>> {
        Referee::start(bundle, seed).map(Self::of)
    }

    /// With the computer seated if the level asks for it.
    pub fn of(referee: Referee) -> Self {
        Self {
            brains: Brain::of_level(referee.level()),
            referee,
            origin: Origin::Played,
            resumes: None,
            ghost: None,
            from_editor: false,
        }
    }

    /// From where `replay` ends, with the same players.
    pub fn resuming(replay: &Replay) -> Result<Self, Problem> {
        Ok(Self { origin: replay.origin, ..Self::of(replay.resume()?) }.seated_as(&replay.players))
    }

    /// The game of a replay that has no moves, for practice. The computer sits where it sat in the
    /// replay, or else where the level asks for it.
    pub fn of_shared_deal(replay: &Replay) -> Result<Self, Problem> {
        let launch = Self::of(replay.resume()?).for_practice();
        let had_computer = replay.players.iter().any(|player| matches!(player, Occupant::Computer(_)));
        Ok(if had_computer { launch.seated_as(&replay.players) } else { launch })
    }

    /// From the start of `replay`, with that game as the ghost.
    pub fn racing(replay: &Replay) -> Result<Self, Problem> {
        Self::against(Arc::new(Rerun::of(replay)?))
    }

    pub fn against(ghost: Arc<Rerun>) -> Result<Self, Problem> {
        let launch = Self::of(ghost.replay.referee_at(0, Millis(0))?).for_practice();
        Ok(Self { ghost: Some(ghost), ..launch })
    }

    /// From the middle of `replay`: after that many `actions`, and with the clock at `now`.
    pub fn taking_over(replay: &Replay, actions: usize, now: Millis) -> Result<Self, Problem> {
        let launch = Self::of(replay.referee_at(actions, now)?).seated_as(&replay.players);
        Ok(Self { origin: Origin::TakenOver, ..launch })
    }

    pub fn level(&self) -> &Presentation {
        self.referee.level()
    }

    /// If its level is raced.
    pub fn most_racers(&self) -> u8 {
        self.referee.most_racers()
    }

    pub fn setup(&self) -> Setup<'_> {
        Setup::of(&self.referee)
    }

    /// The board that the game begins or goes on with.
    pub fn board(&self) -> &Board {
        &self.referee.state().board
    }

    /// See [`crate::rules::Level::sketch_of`].
    pub fn sketch_of(&self, recorded: &Board) -> Board {
        self.referee.level().sketch_of(recorded)
    }

    /// The record of the game as it stands.
    pub fn replay(&self, meta: &Meta) -> Replay {
        Replay::of(&self.referee, meta)
    }

    /// A practice game earns no stars or records.
    pub fn for_practice(self) -> Self {
        Self { origin: Origin::Practice, ..self }
    }

    /// Seats `rival` in every seat but the player's. `None` leaves them to people.
    pub fn seat(&mut self, rival: Option<Brain>, player_moves_first: bool) {
        let person = if player_moves_first { Seat::FIRST } else { Seat::SECOND };
        self.brains = Brain::around_one(self.level().traits.players, person, rival);
    }

    /// With our own engine wherever it sat in `players`. A replay never starts an outside program.
    pub fn seated_as(mut self, players: &[Occupant]) -> Self {
        let brain = |player: &Occupant| match player {
            Occupant::Computer(strength) => Brain::own(*strength),
            _ => None,
        };
        self.brains = players.iter().take(self.level().traits.players.into()).map(brain).collect();
        self
    }
}
