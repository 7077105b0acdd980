//! Where the player can go. Screens name each other only through this, so none imports another.

use std::path::PathBuf;
use std::sync::Arc;

use crate::content::Bundle;
use crate::players::Brain;
use crate::problem::Problem;
use crate::referee::Referee;
use crate::replay::{Meta, Origin, Player, Replay, Timeline};
use crate::text::Text;

pub enum Route {
    Levels(Shelf),
    CustomLink,
    CustomGomoku,
    Modifiers,
    Play(Box<Launch>),
    Watch(Arc<Replay>),
    Share(Arc<Replay>),
    Library,
    Mods,
    Settings,
    Help,
    Pick(Wanted),
    Trouble(Vec<Problem>),
}

impl Route {
    /// The name of the level that it shows, if it shows one.
    pub fn level_name(&self) -> Option<Text> {
        match self {
            Self::Play(launch) => Some(launch.referee.level().name.clone()),
            Self::Watch(replay) => Some(replay.name.clone()),
            _ => None,
        }
    }
}

/// The id of the built-in campaign's pack.
pub const CAMPAIGN: &str = "campaign";

/// A selection of levels.
#[derive(Clone, PartialEq)]
pub enum Shelf {
    Campaign,
    FreePlay,
    Gomoku,
    Pack(String),
}

/// What a file is being picked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Replay,
    Mod,
    Engine,
}

/// A game about to be played.
pub struct Launch {
    pub referee: Referee,
    /// By seat; `None` is a person.
    pub brains: [Option<Brain>; 2],
    pub origin: Origin,
    /// The replay file that it goes on in.
    pub resumes: Option<(PathBuf, Meta)>,
    pub ghost: Option<Arc<Timeline>>,
}

impl Launch {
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
        }
    }

    /// With our own engine wherever it sat in `players`. A replay never starts an outside program.
    pub fn seated_as(mut self, players: &[Player; 2]) -> Self {
        self.brains = players.each_ref().map(|player| match player {
            Player::Computer(strength) => Brain::own(*strength),
            _ => None,
        });
        self
    }
}

impl From<Launch> for Route {
    fn from(launch: Launch) -> Self {
        Self::Play(Box::new(launch))
    }
}

impl From<Result<Launch, Vec<Problem>>> for Route {
    fn from(launch: Result<Launch, Vec<Problem>>) -> Self {
        launch.map_or_else(Self::Trouble, Self::from)
    }
}

impl From<Problem> for Route {
    fn from(problem: Problem) -> Self {
        Self::Trouble(vec![problem])
    }
}
