//! An argument that holds games: a file, or a link, a share code or a list of moves typed in its place.

use std::num::NonZeroUsize;
use std::path::Path;

use super::output::report;
use super::short_link;
use crate::library::intake::{Expected, Incoming};
use crate::problem::Problem;
use crate::replay::{CodeOf, GameFile, Reading, Replay, is_position_string};
use crate::text::counted;

#[derive(Clone, Copy, clap::Args)]
pub struct GameNumber {
    /// Which game of a file that holds several, counted from 1
    #[arg(long = "game", value_name = "N")]
    number: Option<NonZeroUsize>,
}

impl GameNumber {
    pub fn is_given(self) -> bool {
        self.number.is_some()
    }

    /// The index of the game that was asked for, if one was.
    pub fn index_in(self, file: &GameFile) -> Result<Option<usize>, Problem> {
        match self.number.map(NonZeroUsize::get) {
            Some(number) if number > file.count() => {
                let cause =
                    format!("there is no game {number}: this holds {}", counted(file.count(), "game"));
                Err(file.blame(Problem::error(cause)))
            }
            number => Ok(number.map(|number| number - 1)),
        }
    }

    /// Reads the game that was asked for, or else the first, and shows any warnings.
    pub fn open(self, file: &GameFile, reading: Reading) -> Result<Replay, Problem> {
        let index = self.index_in(file)?;
        let (replay, notes) = file.open(index.unwrap_or(0), reading)?;
        notes.iter().for_each(report);
        index.is_none().then(|| others_left_out(file)).flatten().iter().for_each(report);
        Ok(replay)
    }
}

/// The warning for reading only the first game, if the file has more.
pub fn others_left_out(file: &GameFile) -> Option<Problem> {
    let note = Problem::warning(format!("only the first game of {} was read", file.count()));
    (file.count() > 1).then(|| file.blame(note.with_help("`--game N` picks another".to_owned())))
}

/// What to call an argument that is no file but a record in itself.
pub fn sort_of_typed(argument: &Path) -> Option<&'static str> {
    let text = argument.to_str().filter(|_| !argument.exists())?;
    if CodeOf::Replay.find(text).or_else(|| CodeOf::Pack.find(text)).is_some() {
        return Some("share code");
    }
    is_position_string(text).then_some("position string")
}

pub fn incoming(argument: &Path) -> Result<Incoming, Problem> {
    match sort_of_typed(argument) {
        Some(sort) => Ok(Incoming::pasted(&argument.to_string_lossy()).named(sort)),
        None if let Some(link) = short_link::in_place_of_file(argument) => short_link::replay_at(&link),
        None => Incoming::read(argument),
    }
}

pub fn games_in(argument: &Path) -> Result<GameFile, Problem> {
    incoming(argument)?.into_games(Expected::Game)
}
