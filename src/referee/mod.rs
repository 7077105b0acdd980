//! The only place where an action is applied. Playing, watching, undoing, resuming and verifying
//! all come through here, so none of them can disagree with another.

#[cfg(test)]
mod conformance;
mod entry;
#[cfg(test)]
pub mod fixtures;
mod fork;
mod lookahead;
mod prepared;
mod rivalry;
mod simulation;
mod stop;
#[cfg(test)]
mod tests;
mod undo;

use std::sync::Arc;
use std::time::Duration;

pub use self::entry::Entry;
use self::entry::hashed_bytes;
pub use self::lookahead::Lookahead;
pub use self::prepared::Prepared;
pub use self::rivalry::{Measure, Progress, most_racers};
use self::simulation::{CheckedChange, Rewind, Simulation};
pub use self::stop::Stop;
use crate::content::Bundle;
use crate::level::PLAYERS;
use crate::model::{Action, Allowance, Board, Event, Millis, Mistake, Reason, Refusal, Seat, Status};
use crate::problem::Problem;
use crate::rules::{DealLog, Dealt, Digest, Level, ON_SECOND, Rng, ScriptDeals, State};
use crate::script::{self, Loaded};

/// No dealer has this version, so a game that claims it is never dealt again.
const OTHER_DEALER: u32 = 0;
/// The work, as [`Simulation::work`] counts it, that a game's undos may cost in all: some seconds of
/// a processor, or thousands of undos in an ordinary game. Without it a short replay could take days.
const MAX_RETRACED: u64 = 1_000_000_000;

/// One step of the game as it stands, with undone moves struck out.
#[derive(Clone)]
struct Step {
    at: Millis,
    change: CheckedChange,
    /// With several players, who made the move and who was to act after it.
    seats: Option<(Seat, Seat)>,
    /// Kept where scripts have no state outside it, to spare undo a new simulation.
    before: Option<State>,
}

/// The step in which scripts were stopped for lack of patience: the clock's way to `at`, or an action then.
#[derive(Clone, Copy)]
pub struct Interruption {
    pub at: Millis,
    pub action: Option<Action>,
}

pub struct Referee {
    bundle: Arc<Bundle>,
    seed: u64,
    dealt: Board,
    dealer_version: u32,
    opening_hash: Digest,
    simulation: Simulation,
    steps: Vec<Step>,
    log: Vec<Entry>,
    undone: Vec<Action>,
    /// The work that undos have cost.
    retraced: u64,
    /// The next undo, as far as [`Referee::prepare_undo`] has got with it.
    rewind: Option<Rewind>,
    plans: Vec<Dealt>,
    deals: DealLog,
    fault: Option<Problem>,
    /// How long scripts may take over one step, where a page would freeze meanwhile.
    pub patience: Option<Duration>,
    interruption: Option<Interruption>,
    /// See [`Referee::enter_race`].
    takes_attacks: bool,
    mistakes: Vec<Mistake>,
}

impl Referee {
    /// Loads the scripts and deals. A level that lists `seeds` is played on one of those.
    pub fn start(bundle: Arc<Bundle>, seed: u64) -> Result<Self, Vec<Problem>> {
        Prepared::new(bundle, seed)?.start(seed)
    }

    /// Starts a recorded game again.
    pub fn restart(bundle: Arc<Bundle>, seed: u64) -> Result<Self, Vec<Problem>> {
        let bundle = bundle.noting_requests();
        let loaded = script::load(&bundle, seed)?;
        Self::open(bundle, recorded_seed(&loaded, seed), loaded, None)
    }

    /// Starts on a board that another version of the dealer gave, with what it gave the scripts later.
    pub fn start_on(
        bundle: Arc<Bundle>,
        seed: u64,
        dealt: Board,
        later: ScriptDeals,
    ) -> Result<Self, Vec<Problem>> {
        let bundle = bundle.noting_requests();
        let loaded = script::load(&bundle, seed)?;
        Self::open(bundle, recorded_seed(&loaded, seed), loaded, Some((dealt, later)))
    }

    fn open(
        mut bundle: Arc<Bundle>,
        seed: u64,
        loaded: Loaded,
        given: Option<(Board, ScriptDeals)>,
    ) -> Result<Self, Vec<Problem>> {
        let level = &loaded.level;
        // A count that was not there to be chosen has no place in the replay.
        if bundle.options.contains_key(PLAYERS) && !level.chosen.contains_key(PLAYERS) {
            Arc::make_mut(&mut bundle).options.remove(PLAYERS);
        }
        let dealer_version = if given.is_some() { OTHER_DEALER } else { level.spec.dealer_version };
        let (given, later) = given.unzip();
        let deals = DealLog::new(seed, later.unwrap_or_default());
        let unplanned = |board| Ok(Dealt { board, plan: Vec::new() });
        let dealt = match (level.game.dealer(), given) {
            (Some(dealer), None) => dealer.deal(&level.start, &mut Rng::for_dealer(seed, 0)),
            (None, None) => unplanned(level.start.board.clone()),
            (Some(dealer), Some(board)) if dealer.could_deal(&level.start, &board) => unplanned(board),
            (None, Some(board)) if level.start.board.has_the_codes_of(&board) => unplanned(board),
            (_, Some(_)) => Err("the recorded board does not fit the level".into()),
        };
        let mut dealt =
            dealt.map_err(|cause| vec![script::at_key(Problem::error(cause), &bundle.level, "layout")])?;
        dealt.board = level.start.board.dealt_as(&dealt.board);

        let simulation =
            Simulation::start(loaded, seed, &dealt.board, deals.clone()).map_err(|problem| vec![problem])?;
        Ok(Self {
            bundle,
            seed,
            dealt: dealt.board.clone(),
            dealer_version,
            opening_hash: Digest::of(&simulation.state, seed),
            simulation,
            steps: Vec::new(),
            log: Vec::new(),
            undone: Vec::new(),
            retraced: 0,
            rewind: None,
            plans: vec![dealt],
            deals,
            fault: None,
            patience: None,
            interruption: None,
            takes_attacks: false,
            mistakes: Vec::new(),
        })
    }

    pub fn bundle(&self) -> &Arc<Bundle> {
        &self.bundle
    }

    pub fn level(&self) -> &Level {
        &self.simulation.level
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn state(&self) -> &State {
        &self.simulation.state
    }

    /// Of every action so far, and of the present state.
    pub fn hash(&self) -> Digest {
        let so_far = self.log.last().map_or(self.opening_hash, |entry| entry.hash);
        so_far.and(Digest::of(self.state(), self.seed))
    }

    /// The version of the dealer that gives this game's deal and shuffles from its seed.
    pub fn dealer_version(&self) -> u32 {
        self.dealer_version
    }

    /// The board before `on_start`.
    pub fn dealt(&self) -> &Board {
        &self.dealt
    }

    /// Of the state after `on_start`.
    pub fn opening_hash(&self) -> Digest {
        self.opening_hash
    }

    /// What `on_start` showed.
    pub fn opening_events(&self) -> &[Event] {
        &self.simulation.opening_events
    }

    /// What the dealer gave scripts, in undone moves too.
    pub fn script_deals(&self) -> ScriptDeals {
        self.deals.deals()
    }

    /// Every action taken, undone ones too.
    pub fn log(&self) -> &[Entry] {
        &self.log
    }

    /// The moves that stand, oldest first: those that undo would strike out, last first.
    pub fn standing_moves(&self) -> impl DoubleEndedIterator<Item = Action> {
        self.timed_moves().map(|(_, action)| action)
    }

    /// The moves that stand, each with its time.
    pub fn timed_moves(&self) -> impl DoubleEndedIterator<Item = (Millis, Action)> {
        self.steps.iter().filter_map(|step| Some((step.at, step.change.action()?)))
    }

    /// In a whole game, the state before each move that stands, oldest first.
    pub fn earlier_states(&self) -> impl DoubleEndedIterator<Item = &State> {
        self.steps.iter().filter_map(|step| step.before.as_ref())
    }

    /// A warning for each script variable outside `game.vars` that has changed since this was last asked.
    pub fn stray_state(&mut self) -> Vec<Problem> {
        self.simulation.hooks.stray_state()
    }

    /// Who made each move that stands, in a game with several players.
    pub fn movers(&self) -> impl Iterator<Item = Seat> {
        self.steps.iter().filter_map(|step| Some(step.seats?.0))
    }

    /// The deal and each shuffle, with the dealer's way to clear it.
    pub fn plans(&self) -> &[Dealt] {
        &self.plans
    }

    /// Whether a script may edit the board or forbid moves, which voids what search proves.
    pub fn bends_rules(&self) -> bool {
        self.simulation.hooks.bends_rules()
    }

    pub fn has_hooks(&self) -> bool {
        !self.simulation.hooks.is_empty()
    }

    /// Whether the level or any modifier has this hook.
    pub fn has_hook(&self, hook: &'static str) -> bool {
        self.simulation.hooks.has(hook)
    }

    /// What `on_win` added to the score.
    pub fn win_bonus(&self) -> i64 {
        if self.state().status() == Status::Won { self.simulation.win_bonus } else { 0 }
    }

    /// Whether the game can change between actions, other than by running out of time.
    pub fn ticks(&self) -> bool {
        self.simulation.hooks.has(ON_SECOND)
    }

    pub fn fault(&self) -> Option<&Problem> {
        self.fault.as_ref()
    }

    /// With one, the fault only says that [`Referee::patience`] ran out.
    pub fn interruption(&self) -> Option<Interruption> {
        self.interruption
    }

    /// By its rules, or because a script failed.
    pub fn has_ended(&self) -> bool {
        self.state().is_over() || self.fault.is_some()
    }

    /// The move that a redo would make.
    pub fn last_undone(&self) -> Option<Action> {
        self.undone.last().copied()
    }

    /// Whether a hint or an undo was used.
    pub fn is_assisted(&self) -> bool {
        self.log.iter().any(|entry| entry.action.is_help())
    }

    /// The moves that would be accepted now, or while a question is showing, its answers. It calls no script.
    pub fn legal_actions(&self) -> Vec<Action> {
        let state = self.state();
        if state.is_over() || self.fault.is_some() {
            return Vec::new();
        }
        if let Some(question) = state.question() {
            return (1..=question.choices.len() as u8).map(Action::Answer).collect();
        }
        self.level()
            .game
            .moves(state)
            .into_iter()
            .filter(|action| !state.barred.contains_key(action))
            .collect()
    }

    /// The presses that would be accepted now, other than those among [`Referee::legal_actions`].
    pub fn legal_presses(&self) -> Vec<Action> {
        if self.fault.is_some() {
            return Vec::new();
        }
        let is_legal =
            |&press: &Action| self.simulation.goes_to_on_button(press) && self.check(press).is_ok();
        self.state().presses().filter(is_legal).collect()
    }

    /// Judges an action without taking it. A shuffle or an undo may still be refused when tried.
    pub fn check(&self, action: Action) -> Result<(), Refusal> {
        let state = self.state();
        let need =
            |allowance| state.allowances.has(allowance).then_some(()).ok_or(Refusal::NoneLeft(allowance));
        if let Some(outcome) = &state.outcome {
            let reopens = *outcome.reason() != Reason::TimeUp && self.level().game.reopens(outcome);
            if !(action == Action::Undo && reopens) {
                return Err(Refusal::GameOver);
            }
        }
        if let Some(shown) = action.hinted_move() {
            return need(Allowance::Hint).and_then(|()| self.check(shown));
        }
        match action {
            Action::Undo if self.takes_attacks => Err(Refusal::NotInThisGame),
            Action::Undo if self.standing_moves().next().is_none() => Err(Refusal::NothingToUndo),
            Action::Undo if self.retraced >= MAX_RETRACED * script::headroom() => Err(Refusal::UndoLimit),
            Action::Undo => need(Allowance::Undo),
            Action::Redo => self.check(*self.undone.last().ok_or(Refusal::NothingToRedo)?),
            Action::Forfeit(_) | Action::AgreeDraw if state.turn.is_solo() => Err(Refusal::NotInThisGame),
            Action::Forfeit(seat) if seat.number() > state.turn.players() => Err(Refusal::NotInThisGame),
            Action::Forfeit(seat) if state.turn.is_out(state.turn.player_of(seat)) => Err(Refusal::GameOver),
            Action::Resign | Action::Forfeit(_) | Action::AgreeDraw => Ok(()),
            Action::Answer(number) => {
                let count = state.question().ok_or(Refusal::NoQuestion)?.choices.len();
                if (1..=count).contains(&number.into()) { Ok(()) } else { Err(Refusal::NoSuchAnswer) }
            }
            _ if state.question().is_some() => Err(Refusal::AnswerFirst),
            Action::Suffer(_) => self.takes_attacks.then_some(()).ok_or(Refusal::NotInThisGame),
            Action::Shuffle => need(Allowance::Shuffle),
            _ => self.check_move(action),
        }
    }

    /// Judges a move or a press by the game's rules, and then by the scripts' answers.
    fn check_move(&self, action: Action) -> Result<(), Refusal> {
        let (state, game) = (self.state(), &self.level().game);
        match action {
            Action::Press(id, target) if self.simulation.goes_to_on_button(action) => {
                state.button(id).ok_or(Refusal::NoSuchButton)?.check(&state.board, target)?
            }
            _ => game.check(state, action)?,
        }
        match state.barred.get(&action.normalised()) {
            None => Ok(()),
            Some(None) if matches!(action, Action::Press(..)) => Err(Refusal::CannotPress),
            Some(why) => Err(Refusal::Forbidden(why.clone())),
        }
    }

    /// Lets the clock run to `to`. It stops where the game ends, and stands while a question is showing.
    /// Returns what scripts showed meanwhile.
    pub fn advance(&mut self, to: Millis) -> Result<Vec<Event>, Stop> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone().into());
        }
        if to < self.state().now {
            return Err(Refusal::ClockBackwards.into());
        }
        let ends_in_time =
            self.state().is_over() || self.state().deadline().is_some_and(|end| end <= Millis::LIMIT);
        if to > Millis::LIMIT && !ends_in_time {
            return Err(Refusal::ClockLimit.into());
        }
        let advanced = script::impatiently(self.patience, || self.simulation.advance(to.min(Millis::LIMIT)));
        self.halt_on_fault(advanced.map_err(Stop::Fault), to, None)
    }

    /// Lets the clock run to `at`, then takes the action or says why not. It returns only the
    /// action's events; to see those of the wait too, call [`Referee::advance`] first.
    pub fn apply(&mut self, at: Millis, action: Action) -> Result<Vec<Event>, Stop> {
        self.apply_with(at, action, None)
    }

    /// As [`Referee::apply`], but a shuffle gives `order` if there is one: what another version of
    /// the dealer gave.
    pub fn apply_with(
        &mut self,
        at: Millis,
        action: Action,
        order: Option<&[u16]>,
    ) -> Result<Vec<Event>, Stop> {
        self.advance(at)?;
        self.check(action).inspect_err(|refusal| self.note_mistake(action, refusal))?;
        let taken = self.take(action, order);
        let (events, order) = self.halt_on_fault(taken, at, Some(action))?;
        let hash = self.hash().then(&hashed_bytes(action, &order));
        self.log.push(Entry { at: self.state().now, action, order, hash });
        Ok(events)
    }

    fn note_mistake(&mut self, action: Action, refusal: &Refusal) {
        if self.mistakes.len() < Mistake::MOST_KEPT {
            self.mistakes.extend(Mistake::of(&self.simulation.state.board, action, refusal));
        }
    }

    /// The wrong pairs of words that were tried. They are no part of the game, and no hash covers them.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    fn take(&mut self, action: Action, order: Option<&[u16]>) -> Result<(Vec<Event>, Vec<u16>), Stop> {
        if let Some(shown) = action.hinted_move() {
            self.perform(CheckedChange::Spend(Allowance::Hint, 1))?;
            return Ok((vec![Event::Hinted(shown)], Vec::new()));
        }
        let played = match action {
            Action::Undo => {
                return script::quietly(|| self.undo()).map(|()| (vec![Event::Undone], Vec::new()));
            }
            Action::Redo => *self.undone.last().ok_or(Refusal::NothingToRedo)?,
            other => other,
        };
        let order = if played == Action::Shuffle { self.shuffle(order)? } else { Vec::new() };
        let change = if played == Action::Shuffle {
            CheckedChange::Shuffle(order.clone())
        } else {
            CheckedChange::Move(played)
        };
        let events = self.perform(change)?;
        self.undone.truncate(if action == Action::Redo { self.undone.len() - 1 } else { 0 });
        Ok((events, order))
    }

    fn shuffle(&mut self, given: Option<&[u16]>) -> Result<Vec<u16>, Refusal> {
        let state = &self.simulation.state;
        let dealer = self.level().game.dealer().ok_or(Refusal::NotInThisGame)?;
        let (order, plan) = match given {
            Some(order) => (order.to_vec(), Vec::new()),
            None => {
                let shuffled = dealer.shuffle(state, &mut Rng::for_dealer(self.seed, state.moves + 1))?;
                (shuffled.order, shuffled.plan)
            }
        };
        let board = state.board.permuted(&order).ok_or(Refusal::BadShuffle)?;
        self.plans.push(Dealt { board, plan });
        Ok(order)
    }

    fn perform(&mut self, change: CheckedChange) -> Result<Vec<Event>, Problem> {
        let state_is_everything = self.simulation.hooks.is_empty() || self.level().spec.is_whole_game();
        let before = (state_is_everything && change.action().is_some()).then(|| self.state().clone());
        let acting = |state: &State| (!state.turn.is_solo()).then(|| state.turn.seat());
        let mover = acting(self.state()).filter(|_| change.action().is_some());
        let events = script::impatiently(self.patience, || self.simulation.perform(&change))?;
        self.steps.push(Step {
            at: self.state().now,
            change,
            seats: mover.zip(acting(self.state())),
            before,
        });
        Ok(events)
    }

    fn halt_on_fault<T>(
        &mut self,
        result: Result<T, Stop>,
        at: Millis,
        action: Option<Action>,
    ) -> Result<T, Stop> {
        if let Err(Stop::Fault(problem)) = &result {
            self.fault = Some(problem.clone());
            self.interruption =
                (self.patience.is_some() && problem.could_not_check()).then_some(Interruption { at, action });
        }
        result
    }
}

/// The seed to play a game on that was recorded with `seed`. A `seeds` list that is drawn at random is
/// another list for each seed, so the seed that was played need not be in its own.
fn recorded_seed(loaded: &Loaded, seed: u64) -> u64 {
    if loaded.drew_from_seed { seed } else { loaded.level.playable_seed(seed) }
}
