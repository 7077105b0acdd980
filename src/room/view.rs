//! What one viewer may know of a game at one instant.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::model::{
    Action, Allowances, Board, Button, ButtonId, Cell, Die, Event, Guide, Hud, LegalMoves, Millis, Outcome,
    Player, Question, Seat, Status, Tile, Turn, Way,
};
use crate::text::Text;

/// Plain data that can be sent. It never holds the seed, a generator, `game.vars`, a hash, or the kind of a
/// tile that its viewer cannot see.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    /// How many actions the room has taken. An action names the number of the view that it answers.
    pub number: usize,
    #[serde(default = "stand_in", skip_serializing_if = "Board::is_stand_in")]
    pub board: Board,
    pub now: Millis,
    pub turn: Turn,
    /// Each seat has this long.
    #[serde(default, skip_serializing_if = "is_default")]
    pub time_limit: Option<Millis>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub score: i64,
    /// By player, in a game in which each has one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub scores: Vec<i64>,
    /// The last throw.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dice: Vec<Die>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub target_score: Option<i64>,
    pub moves: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub moves_left: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub allowances: Allowances,
    /// Each way in which tiles fall, once.
    #[serde(default, skip_serializing_if = "is_default")]
    pub falls: Vec<Way>,
    /// How often scripts have dealt or shuffled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub script_deals: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hud: Arc<Hud>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub buttons: Arc<Vec<Button>>,
    /// The card that is showing. While there is one, the clock stands and no move is taken.
    #[serde(default, skip_serializing_if = "is_default")]
    pub question: Option<Question>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub guide: Guide,
    /// The points on which a script forbids a piece.
    #[serde(default, skip_serializing_if = "is_default")]
    pub barred: Vec<Cell>,
    /// Tiles remain and no pair can be matched.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stuck: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub outcome: Option<Outcome>,
    pub offer: Offer,
    pub history: History,
    /// What led here from the last view. In the first, it is what `on_start` showed.
    pub events: Vec<Event>,
    /// The covered tiles that those events matched, face up and where they were.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turned_up: Vec<(Cell, Tile)>,
}

fn stand_in() -> Board {
    Board::stand_in().clone()
}

/// A view is sent after every move, and most games use few of its fields.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// What the viewer may do now.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    /// Whether the game is waiting for one of the viewer's seats.
    pub is_turn: bool,
    /// Only in a game that is played from its list of moves. Where pairs are sought, that would be the answer.
    pub moves: LegalMoves,
    /// The presses, shuffle, undo and redo that would be accepted.
    pub others: Vec<Action>,
}

/// What the actions so far come to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct History {
    pub last_move: Option<Action>,
    /// Whether a hint or an undo was used.
    pub is_assisted: bool,
    /// Once the game is over: how many pairs were matched, and what `on_win` added to the score.
    pub pairs: usize,
    pub win_bonus: i64,
}

impl View {
    pub fn is_over(&self) -> bool {
        self.outcome.is_some()
    }

    pub fn status(&self) -> Status {
        self.outcome.as_ref().map_or(Status::Playing, Outcome::status)
    }

    /// `None` in a game for one, even when it is won.
    pub fn winner(&self) -> Option<Player> {
        self.outcome.as_ref()?.winner()
    }

    /// All who have won a game for several.
    pub fn winners(&self) -> impl Iterator<Item = Player> + use<> {
        let outcome = self.outcome.as_ref().filter(|_| !self.turn.is_solo());
        outcome.map(Outcome::winners).unwrap_or_default().iter()
    }

    /// The instant at which the running clock runs out.
    pub fn deadline(&self) -> Option<Millis> {
        Some(self.turn.deadline(self.time_limit?))
    }

    pub fn time_left(&self, seat: Seat) -> Option<Millis> {
        Some(self.time_limit? - self.turn.time_used(seat, self.now))
    }

    /// The message that is showing, and when it will go.
    pub fn message(&self) -> Option<(&Text, Millis)> {
        self.hud.message_at(self.now)
    }

    pub fn button(&self, id: ButtonId) -> Option<&Button> {
        self.buttons.iter().find(|button| button.id == id)
    }

    /// The button that is the viewer's one legal move, if it needs no aim.
    pub fn only_press(&self) -> Option<&Button> {
        let [Action::Press(id, None)] = *self.offer.moves.all() else { return None };
        self.button(id)
    }

    pub fn allows(&self, action: Action) -> bool {
        self.offer.others.contains(&action) || self.offer.moves.allows(action)
    }

    /// The cells at which a button may be aimed.
    pub fn aims(&self, button: ButtonId) -> Vec<Cell> {
        let aim = |action: &Action| match *action {
            Action::Press(id, cell) if id == button => cell,
            _ => None,
        };
        self.offer.others.iter().chain(self.offer.moves.all()).filter_map(aim).collect()
    }
}
