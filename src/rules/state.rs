use std::collections::BTreeMap;
use std::mem::discriminant;
use std::sync::Arc;

use super::{Gravity, Own, Rng};
use crate::model::{
    Action, Allowances, Board, Button, ButtonId, Dice, Die, Effect, Event, Finish, Hud, MAX_PLAYERS, Millis,
    Outcome, Player, Players, Question, Questions, Reason, Seat, Side, Status, Turn,
};
use crate::text::Text;

/// All that is known of a game at one instant, apart from its scripts' own variables. It is cheap
/// to clone. It holds secrets, so the screens get only a view of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub board: Board,
    pub now: Millis,
    pub score: i64,
    /// By player, where several each have their part of `score`.
    pub scores: [i64; MAX_PLAYERS],
    /// The last throw. It is only shown.
    pub dice: Dice,
    pub target_score: Option<i64>,
    /// Each seat has this long.
    pub time_limit: Option<Millis>,
    /// Matches, shuffles and stones that stand.
    pub moves: u32,
    pub move_limit: Option<u32>,
    pub allowances: Allowances,
    pub gravity: Gravity,
    pub turn: Turn,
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
    pub own: Own,
}

impl State {
    pub fn new(board: Board) -> Self {
        Self {
            board,
            now: Millis(0),
            score: 0,
            scores: [0; MAX_PLAYERS],
            dice: Dice::default(),
            target_score: None,
            time_limit: None,
            moves: 0,
            move_limit: None,
            allowances: Allowances::default(),
            gravity: Gravity::None,
            turn: Turn::new(1, Player::FIRST),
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
            own: Own::default(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.outcome.is_some()
    }

    /// Who is to move.
    pub fn player(&self) -> Player {
        self.turn.to_move
    }

    /// In a game for two, [`State::player`] by its public name.
    pub fn side_to_move(&self) -> Side {
        Side::of(self.player())
    }

    pub fn status(&self) -> Status {
        self.outcome.as_ref().map_or(Status::Playing, Outcome::status)
    }

    /// `None` in a game for one, even when it is won.
    pub fn winner(&self) -> Option<Player> {
        self.outcome.as_ref()?.winner()
    }

    /// In a game for two, [`State::winner`] by its public name.
    pub fn winning_side(&self) -> Option<Side> {
        self.winner().filter(|_| self.turn.players() == 2).map(Side::of)
    }

    /// Nobody until the game is over.
    pub fn winners(&self) -> Players {
        self.outcome.as_ref().map(Outcome::winners).unwrap_or_default()
    }

    /// Those with the highest score among the players who are still in.
    pub fn leaders(&self) -> Players {
        let best = self.turn.still_in().iter().map(|player| self.score_of(player)).max();
        self.turn.still_in().iter().filter(|&player| Some(self.score_of(player)) == best).collect()
    }

    pub fn score_of(&self, player: Player) -> i64 {
        if self.turn.is_solo() { self.score } else { self.scores[player.index()] }
    }

    pub fn winning_seat(&self) -> Option<Seat> {
        Some(self.turn.seat_of(self.winner()?))
    }

    /// The instant at which the running clock runs out.
    pub fn deadline(&self) -> Option<Millis> {
        Some(self.turn.deadline(self.time_limit?))
    }

    pub fn time_left(&self, seat: Seat) -> Option<Millis> {
        Some(self.time_limit? - self.turn.time_used(seat, self.now))
    }

    /// With several players, the limit is on the first one's moves.
    pub fn moves_left(&self) -> Option<u32> {
        Some(self.move_limit?.saturating_sub(self.moves.div_ceil(self.turn.players().into())))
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

    /// Rolls a die. The first of a change takes the place of the last throw.
    pub fn roll(&mut self, sides: u8) -> u8 {
        let die = Die { sides, value: self.rng.between(1, sides.into()) as u8, player: self.player() };
        let rolled = self.events.iter().filter(|event| matches!(event, Event::Rolled(_))).count();
        if rolled == 0 {
            self.dice = Dice::default();
        }
        self.dice.push(die);
        self.events.extend((rolled < Dice::MAX_SHOWN).then_some(Event::Rolled(die)));
        die.value
    }
}

/// Endings. The first outcome stands.
impl State {
    /// Gives `player` this `finish`. A draw is one for all who are still in. See [`State::put_out`] for a loss.
    pub fn end(&mut self, player: Player, finish: Finish, reason: Reason) {
        match finish {
            Finish::Won => self.end_for(player.into(), finish, reason),
            Finish::Drawn => self.draw(reason),
            Finish::Lost => self.put_out(player, reason),
        }
    }

    /// Ends the game with this `finish` for each of `those`, and a loss for the rest.
    pub fn end_for(&mut self, those: Players, finish: Finish, reason: Reason) {
        self.outcome.get_or_insert(Outcome::shared_by(self.turn.players(), those, finish, reason));
    }

    /// A loss for one player or several, in turn or not. If only one is left in, that one wins. Otherwise
    /// the game goes on, and hands the turn on before it next lists the moves.
    pub fn put_out(&mut self, players: impl Into<Players>, reason: Reason) {
        if self.is_over() {
            return;
        }
        let leaving = players.into().without(self.turn.out());
        let left = self.turn.still_in().without(leaving);
        if self.turn.players() > 2 {
            self.turn.put_out(leaving);
        }
        if left.iter().count() > 1 {
            self.events.extend(leaving.iter().map(Event::WentOut));
        } else {
            self.end_for(left, Finish::Won, reason);
        }
    }

    /// A win for whoever is to act.
    pub fn win(&mut self, reason: Reason) {
        self.end(self.turn.player_of(self.turn.seat()), Finish::Won, reason);
    }

    /// A loss for whoever is to act, which in a game for two is the other's win.
    pub fn lose(&mut self, reason: Reason) {
        self.put_out(self.turn.player_of(self.turn.seat()), reason);
    }

    pub fn draw(&mut self, reason: Reason) {
        self.end_for(self.turn.still_in(), Finish::Drawn, reason);
    }
}
