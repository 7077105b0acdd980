//! What a race and its racers tell each other. All of it is plain data that can be sent.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::level::Presentation;
use crate::model::{Action, Board, Button, ButtonId, Cell, Millis, Racer, Refusal, Square};
use crate::referee::{Measure, Progress};
use crate::replay::Occupant;
use crate::room::view::View;
use crate::rules::pass::Pass;

/// Nobody is sent a board before this has passed.
pub const COUNTDOWN: Millis = Millis(3000);
/// How long an attack is seen coming.
pub const FLIGHT: Millis = Millis(600);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RaceRequest {
    Act(Attempt),
    /// The racer has selected the covered tile with this id, or none.
    Select(Option<u32>),
    /// Whom the racer's attacks go to. With `None`, that is whoever is just ahead.
    Target(Option<Racer>),
    /// The attack with this number has reached the racer's screen, and may land. Requests arrive in order, so
    /// every move that was made before then is taken first.
    Brace(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    /// Higher than that of the racer's last attempt. One that is not is a repeat, and is not taken.
    pub serial: u32,
    pub action: Action,
    /// The ids of the tiles that a match or a press is meant for. It follows them if they have moved.
    pub tiles: [Option<u32>; 2],
}

impl Attempt {
    pub fn on(board: &Board, serial: u32, action: Action) -> Self {
        let id = |cell| board.tile(cell).map(|tile| tile.id);
        let tiles = match action {
            Action::Match(one, other) => [id(one), id(other)],
            Action::Press(_, Some(cell)) => [id(cell), None],
            _ => [None; 2],
        };
        Self { serial, action, tiles }
    }

    /// The action as it is on `board`. `None` if one of its tiles has gone.
    pub fn action_on(&self, board: &Board) -> Option<Action> {
        let follow = |cell, id: Option<u32>| id.map_or(Some(cell), |id| cell_of(board, id));
        Some(match self.action {
            Action::Match(one, other) => {
                Action::Match(follow(one, self.tiles[0])?, follow(other, self.tiles[1])?)
            }
            Action::Press(id, Some(cell)) => Action::Press(id, Some(follow(cell, self.tiles[0])?)),
            other => other,
        })
    }
}

pub(super) fn cell_of(board: &Board, id: u32) -> Option<Cell> {
    board.tiles().find(|(_, tile)| tile.id == id).map(|(cell, _)| cell)
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum RaceReport {
    /// The race as it stands. Each connection and each race begins with this.
    Opened(Box<Opening>),
    Clock(RaceClock),
    /// To its racer only.
    Board(Box<OwnBoard>),
    /// To its racer only: the attempt with this serial was not taken.
    Refused(u32, Refusal),
    Rival(Racer, RivalView),
    /// An attack is on its way. `number` counts those on the racer that it goes `to`.
    Attack {
        from: Racer,
        to: Racer,
        id: ButtonId,
        number: u32,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Opening {
    pub card: RaceCard,
    pub clock: RaceClock,
    /// By racer, the viewer's own among them.
    pub field: Vec<RivalView>,
    /// `None` for a spectator, and during the countdown.
    pub board: Option<OwnBoard>,
}

/// What stays the same all through a race.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RaceCard {
    /// Tells this race from the others in its room.
    pub round: u32,
    pub level: Presentation,
    /// By racer.
    pub names: Vec<Occupant>,
    /// `None` for a spectator.
    pub you: Option<Racer>,
    pub measure: Measure,
    pub has_attacks: bool,
    /// The level's buttons. An attack is shown as the one that has its id.
    pub items: Arc<Vec<Button>>,
    /// The pairs of kinds that match, the lower first, where that is not simply the same kind.
    pub alike: Option<Vec<(u8, u8)>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RaceClock {
    /// Since the countdown began.
    pub elapsed: Millis,
    pub has_begun: bool,
    /// Whether it stands, as it does until the racers are back after a restart.
    pub is_held: bool,
    /// Once somebody has finished: when the race ends for the rest.
    pub closes_at: Option<Millis>,
    pub is_over: bool,
    /// Why a script has stopped the race, if one has.
    pub fault: Option<String>,
}

impl RaceClock {
    /// Since the start.
    pub fn now(&self) -> Millis {
        self.elapsed - COUNTDOWN
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OwnBoard {
    pub view: View,
    /// The serial of the last attempt that the race has taken.
    pub answered: u32,
    /// How far the view's clock is behind the race's.
    pub late: Millis,
    /// What gravity does after a match.
    pub passes: Vec<Pass>,
}

/// All that anybody may see of a racer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RivalView {
    pub progress: Progress,
    /// `None` where the deal has secrets. It is everybody's deal, so even the shape of a board would tell them.
    pub silhouette: Option<Silhouette>,
}

/// Where a board has tiles, and nothing of what they are. It has one character for each cell, row by row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Silhouette(Vec<String>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    Empty,
    Wall,
    Tile,
    Covered,
    Locked,
}

const SIGNS: [(Spot, char); 5] =
    [(Spot::Empty, '.'), (Spot::Wall, '#'), (Spot::Tile, 'o'), (Spot::Covered, '?'), (Spot::Locked, '*')];

impl Silhouette {
    pub fn of(board: &Board) -> Self {
        let sign = |cell| {
            let spot = match board.get(cell) {
                Some(Square::Tile(tile)) if tile.is_locked() => Spot::Locked,
                Some(Square::Tile(tile)) if tile.is_covered() => Spot::Covered,
                Some(Square::Tile(_)) => Spot::Tile,
                Some(Square::Wall) => Spot::Wall,
                Some(Square::Empty) | None => Spot::Empty,
            };
            SIGNS[spot as usize].1
        };
        let row = |row| (1..=board.cols()).map(|col| sign(Cell::new(row, col))).collect();
        Self((1..=board.rows()).map(row).collect())
    }

    pub fn rows(&self) -> Vec<Vec<Spot>> {
        let spot =
            |sign| SIGNS.iter().find(|(_, known)| *known == sign).map_or(Spot::Empty, |(spot, _)| *spot);
        self.0.iter().map(|row| row.chars().map(spot).collect()).collect()
    }
}
