use std::collections::BTreeMap;
use std::mem::discriminant;
use std::sync::Arc;

use super::allowance::Allowances;
use super::{
    Action, Board, Button, ButtonId, Effect, Event, Gravity, Hud, Millis, Outcome, Question, Questions,
    Reason, Rng, Seat, Side, Status, Turn, Vars,
};
use crate::text::Text;

const MESSAGE_TIME: Millis = Millis(3000);

/// All that is known of a game at one instant, apart from its scripts' own variables. It is cheap
/// to clone, and is what the scene draws.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub board: Board,
    pub now: Millis,
    pub score: i64,
    pub target_score: Option<i64>,
    /// In a game for two, each player has this long.
    pub time_limit: Option<Millis>,
    /// Matches, shuffles and stones that stand.
    pub moves: u32,
    pub move_limit: Option<u32>,
    pub allowances: Allowances,
    pub gravity: Gravity,
    /// Only in a game for two.
    pub turn: Option<Turn>,
    pub hud: Arc<Hud>,
    /// The moves that a question hook has forbidden, normalised, each with its sentence.
    pub barred: Arc<BTreeMap<Action, Option<Text>>>,
    /// Tiles remain and no pair can be matched.
    pub stuck: bool,
    pub outcome: Option<Outcome>,
    /// The scripts' stream.
    pub rng: Rng,
    pub buttons: Arc<Vec<Button>>,
    pub questions: Questions,
    /// How many times scripts have called the dealer, for a deal or a shuffle.
    pub script_deals: u32,
    /// Whether `on_clear` or `on_stuck` has already been called about the board as it stands.
    pub impasse_told: bool,
    /// While a question keeps the game from being judged: the board when it last was.
    pub last_judged: Option<Board>,
    /// What scripts have shown during the change that is being made. Between changes it is empty.
    pub events: Vec<Event>,
    /// In a whole game, the scripts' `game.vars`.
    pub vars: Vars,
    /// In a whole game, what `moves` returned for this position.
    pub listed_moves: Arc<[Action]>,
}

impl State {
    pub fn new(board: Board) -> Self {
        Self {
            board,
            now: Millis(0),
            score: 0,
            target_score: None,
            time_limit: None,
            moves: 0,
            move_limit: None,
            allowances: Allowances::default(),
            gravity: Gravity::None,
            turn: None,
            hud: Arc::default(),
            barred: Arc::default(),
            stuck: false,
            outcome: None,
            rng: Rng::for_hooks(0),
            buttons: Arc::default(),
            questions: Questions::default(),
            script_deals: 0,
            impasse_told: false,
            last_judged: None,
            events: Vec::new(),
            vars: Vars::default(),
            listed_moves: Arc::default(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.outcome.is_some()
    }

    /// Who is to move. A lone player counts as Black.
    pub fn player(&self) -> Side {
        self.turn.as_ref().map_or(Side::Black, |turn| turn.to_move)
    }

    pub fn status(&self) -> Status {
        match self.outcome {
            None => Status::Playing,
            Some(Outcome::Won(..)) => Status::Won,
            Some(Outcome::Lost(_)) => Status::Lost,
            Some(Outcome::Drawn(_)) => Status::Drawn,
        }
    }

    pub fn winner(&self) -> Option<Side> {
        match self.outcome {
            Some(Outcome::Won(winner, _)) => winner,
            _ => None,
        }
    }

    pub fn winning_seat(&self) -> Option<Seat> {
        Some(self.turn.as_ref()?.seat_of(self.winner()?))
    }

    /// The instant at which the running clock runs out.
    pub fn deadline(&self) -> Option<Millis> {
        let limit = self.time_limit?;
        Some(
            self.turn
                .as_ref()
                .map_or(limit, |turn| turn.since + (limit - turn.used[turn.running() as usize])),
        )
    }

    /// On the clock of `side`, or of whoever is to act.
    pub fn time_left(&self, side: Option<Side>) -> Option<Millis> {
        let used =
            |turn: &Turn| turn.time_used(side.map_or(turn.seat(), |side| turn.seat_of(side)), self.now);
        Some(self.time_limit? - self.turn.as_ref().map_or(self.now, used))
    }

    /// In a game for two, the limit is on the first player's stones.
    pub fn moves_left(&self) -> Option<u32> {
        let made = if self.turn.is_some() { self.moves.div_ceil(2) } else { self.moves };
        Some(self.move_limit?.saturating_sub(made))
    }

    /// The message that is showing, and when it will go.
    pub fn message(&self) -> Option<(&Text, Millis)> {
        let (message, given) = self.hud.message.as_ref()?;
        Some((message, *given + MESSAGE_TIME)).filter(|&(_, until)| self.now < until)
    }

    /// The card that is showing. While there is one, the clock stands and no move is taken.
    pub fn question(&self) -> Option<&Question> {
        self.questions.iter().next().filter(|_| !self.is_over())
    }

    pub fn button(&self, id: ButtonId) -> Option<&Button> {
        self.buttons.iter().find(|button| button.id == id)
    }

    pub fn button_mut(&mut self, id: ButtonId) -> Option<&mut Button> {
        Arc::make_mut(&mut self.buttons).iter_mut().find(|button| button.id == id)
    }

    /// Every press that uses and aims allow, whether or not a script forbids it.
    pub fn presses(&self) -> impl Iterator<Item = Action> {
        self.buttons.iter().flat_map(|button| button.presses(&self.board))
    }

    pub fn spend_use(&mut self, id: ButtonId) {
        if let Some(Button { uses: Some(uses), .. }) = self.button_mut(id) {
            *uses = uses.saturating_sub(1);
        }
    }

    /// Adds an effect to this change, unless it has as many of that sort as it may.
    pub fn show(&mut self, effect: Effect) {
        let is_same_sort = |event: &&Event| matches!(event, Event::Effect(other) if discriminant(other) == discriminant(&effect));
        if self.events.iter().filter(is_same_sort).count() < effect.limit() {
            self.events.push(Event::Effect(effect));
        }
    }

    /// Ends the game, unless it has ended: the first outcome stands.
    pub fn end(&mut self, outcome: Outcome) {
        self.outcome.get_or_insert(outcome);
    }

    /// A win for whoever is to act.
    pub fn win(&mut self, reason: Reason) {
        self.end(Outcome::Won(self.acting_side(), reason));
    }

    /// A loss for whoever is to act, which in a game for two is the other's win.
    pub fn lose(&mut self, reason: Reason) {
        self.end(match self.acting_side() {
            Some(side) => Outcome::Won(Some(side.other()), reason),
            None => Outcome::Lost(reason),
        });
    }

    fn acting_side(&self) -> Option<Side> {
        self.turn.as_ref().map(|turn| turn.side_of(turn.seat()))
    }
}
