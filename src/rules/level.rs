//! A level that is ready to be played.

use std::any::Any;
use std::ops::Deref;
use std::sync::Arc;

use super::{Game, GameSpec, State};
use crate::level::{Api, Chosen, Faces, LevelOption, Presentation};
use crate::model::{Board, Topology};

/// A level's table once it has been checked. The fields of its [`Presentation`] read as its own.
#[derive(Clone)]
pub struct Level {
    pub presentation: Presentation,
    pub spec: &'static GameSpec,
    pub game: Arc<dyn Game>,
    /// The state before the deal.
    pub start: State,
    /// If there are any, the only seeds that it is played on.
    pub seeds: Vec<u64>,
    /// The newest version among the level and its modifiers.
    pub api: Api,
    pub faces: Arc<Faces>,
    /// What the level and then each modifier offers before the game.
    pub options: Vec<LevelOption>,
    /// The choice that is played, for every one of the options.
    pub chosen: Chosen,
}

impl Deref for Level {
    type Target = Presentation;

    fn deref(&self) -> &Presentation {
        &self.presentation
    }
}

impl Level {
    /// The shape of the board that a game begins on.
    pub fn topology(&self) -> &Topology {
        self.start.board.topology()
    }

    /// A board like those that the level deals, with its faces, made at once and only to be looked at.
    pub fn sketch(&self) -> Board {
        let mut board = self.game.sketch(&self.start);
        self.faces.dress(&mut board);
        board
    }

    /// A picture of a game of which a replay has recorded only the kinds on `recorded`. Where those are secret, or
    /// lie on a board of another shape, it is the sketch.
    pub fn sketch_of(&self, recorded: &Board) -> Board {
        let own = &self.start.board;
        let has_same_rows = own.topology().row_lengths().eq(recorded.topology().row_lengths());
        if self.traits.has_secrets || !has_same_rows && !own.topology().is_plain() {
            return self.sketch();
        }
        let mut board = own.followed_by(recorded);
        for (cell, floor) in own.floors().filter(|_| has_same_rows) {
            board.set_floor(cell, Some(floor.clone()));
        }
        self.faces.dress(&mut board);
        board
    }

    /// The kinds that its board can be dealt with, sorted.
    pub fn dealt_kinds(&self) -> Vec<u8> {
        self.game.dealer().map(|dealer| dealer.kinds(&self.start)).unwrap_or_default()
    }

    /// The rules of one particular game, for what only that game has.
    pub fn rules<G: Game>(&self) -> Option<&G> {
        (&*self.game as &dyn Any).downcast_ref()
    }

    /// The seed that is played when `wanted` is asked for.
    pub fn playable_seed(&self, wanted: u64) -> u64 {
        if self.seeds.is_empty() || self.seeds.contains(&wanted) {
            return wanted;
        }
        self.seeds[(wanted % self.seeds.len() as u64) as usize]
    }
}
