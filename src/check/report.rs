//! What `check` is asked to do, and what it finds.

use std::collections::BTreeSet;

use serde::Serialize;

use super::balance::{Balance, SelfPlay};
use crate::content::Script;
use crate::experts::bot::Survey;
use crate::host::Instant;
use crate::level::Chosen;
use crate::problem::Problem;
use crate::replay::Replay;

#[derive(Clone)]
pub struct Request {
    /// How many deals of each level to play.
    pub seeds: u64,
    /// Each choice applies to the scripts that have that option.
    pub chosen: Chosen,
    /// These are added to every game that is played.
    pub modifiers: Vec<Script>,
    pub self_play: SelfPlay,
    /// A script of a pack that has not been begun by then fails unchecked.
    pub deadline: Option<Instant>,
}

impl Request {
    /// With the default for every option, no modifier, and no games of the computer against itself.
    pub fn of_seeds(seeds: u64) -> Self {
        Self {
            seeds,
            chosen: Chosen::new(),
            modifiers: Vec::new(),
            self_play: SelfPlay::Games(0),
            deadline: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Level,
    Modifier,
    Theme,
    Pack,
    /// Too broken to tell what it is.
    File,
}

impl Subject {
    pub fn name(self) -> &'static str {
        match self {
            Self::Level => "level",
            Self::Modifier => "modifier",
            Self::Theme => "theme",
            Self::Pack => "pack",
            Self::File => "file",
        }
    }
}

/// A game in which a script failed, or which the bot could not win.
pub struct FailedGame {
    /// What set it apart, such as "seed 3" or "with the modifier `ice`".
    pub circumstance: String,
    pub replay: Replay,
}

/// The names of the theme's marks and sounds that a script uses.
#[derive(Default)]
pub struct UsedNames {
    pub marks: BTreeSet<String>,
    pub sounds: BTreeSet<String>,
}

/// How a whole game goes when it is played at random.
#[derive(Serialize)]
pub struct GameFigures {
    pub games: usize,
    /// In moves.
    pub mean_length: f64,
    /// The mean number of legal moves.
    pub branching: f64,
    /// These three are shares of the games, from 0 to 1.
    pub first_player_wins: f64,
    pub draws: f64,
    pub unfinished: f64,
    #[serde(skip)]
    pub has_opponent: bool,
    /// What the solver found, in a game for one with no chance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution_moves: Option<usize>,
}

pub struct Report {
    pub subject: Subject,
    pub id: String,
    /// Its own, without those of its parts.
    pub problems: Vec<Problem>,
    pub failed_games: Vec<FailedGame>,
    /// On how many seeds it was played without a fault.
    pub seeds: u64,
    /// Of a link level, or of a modifier on a plain one.
    pub survey: Option<Survey>,
    /// Of a whole game.
    pub figures: Option<GameFigures>,
    /// Of a whole game for several players.
    pub balance: Option<Balance>,
    /// The levels, modifiers and themes of a pack.
    pub parts: Vec<Report>,
    /// The theme that a level asks for.
    pub(super) theme: Option<String>,
    /// The ids of its options.
    pub(super) options: Vec<String>,
    pub(super) used_names: UsedNames,
}

impl Report {
    pub(super) fn new(subject: Subject, id: &str, problems: Vec<Problem>) -> Self {
        Self {
            subject,
            id: id.into(),
            problems,
            failed_games: Vec::new(),
            seeds: 0,
            survey: None,
            figures: None,
            balance: None,
            parts: Vec::new(),
            theme: None,
            options: Vec::new(),
            used_names: UsedNames::default(),
        }
    }

    /// With those of its parts.
    pub fn all_problems(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().chain(self.parts.iter().flat_map(|part| &part.problems))
    }

    /// Whether it has no error. It may have warnings.
    pub fn passed(&self) -> bool {
        !self.all_problems().any(Problem::is_error)
    }

    /// Adds the problems that it does not have yet.
    pub(super) fn add(&mut self, problems: impl IntoIterator<Item = Problem>) {
        for problem in problems {
            if !self.problems.contains(&problem) {
                self.problems.push(problem);
            }
        }
    }
}
