//! One run of a game's rules and scripts, forward only.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::model::{Action, Allowance, Attack, Board, ButtonId, Cell, Event, Millis, Reason, Seat, Status};
use crate::problem::Problem;
use crate::rules::{
    CAN_PRESS, Call, DealLog, Field, Hooks, Level, ON_ANSWER, ON_BUTTON, ON_SECOND, ON_SHUFFLE, ON_START,
    ON_WIN, Rng, State,
};
use crate::script::{self, Loaded, LuaHooks};

/// About half a minute of a processor. It bounds the time that any replay takes to check.
const MAX_WORK: u64 = 4_000_000_000;
const CHANGE_WORK: u64 = 300;
const QUESTION_WORK: u64 = 200;
/// How often `on_clear` and `on_stuck` may be called about one change.
const MAX_IMPASSES: usize = 100;
/// A long wait keeps only this many of its latest events.
const MAX_CLOCK_EVENTS: usize = 256;

/// A change that has been checked.
#[derive(Clone)]
pub(super) enum CheckedChange {
    Move(Action),
    Shuffle(Vec<u16>),
    /// All that a hint, an undo or an undone shuffle leaves behind.
    Spend(Allowance, u32),
    /// With several players, all that an undone move leaves behind: this seat's clock runs from here.
    Clock(Seat),
}

impl CheckedChange {
    /// The action that undo would strike out.
    pub fn action(&self) -> Option<Action> {
        match self {
            Self::Move(action) => Some(*action),
            Self::Shuffle(_) => Some(Action::Shuffle),
            Self::Spend(..) | Self::Clock(_) => None,
        }
    }
}

/// Whether the scripts are asked again which moves they allow.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Answers {
    Renew,
    Keep,
}

pub(super) struct Simulation {
    pub level: Level,
    pub hooks: LuaHooks,
    pub state: State,
    /// What `on_start` showed.
    pub opening_events: Vec<Event>,
    /// What `on_win` added to the score when it last ran.
    pub win_bonus: i64,
    /// See [`Simulation::work`].
    rules_work: u64,
}

/// A new simulation that is on its way to the game without its last move.
pub(super) struct Rewind {
    pub simulation: Simulation,
    pub steps_done: usize,
    /// The length of the log when it began. Any later action makes it useless.
    pub log_length: usize,
}

impl Simulation {
    pub fn start(loaded: Loaded, seed: u64, dealt: &Board, deals: DealLog) -> Result<Self, Problem> {
        let Loaded { level, mut hooks, .. } = loaded;
        hooks.keep_deals_in(deals);
        let mut state = State { board: dealt.clone(), rng: Rng::for_hooks(seed), ..level.start.clone() };
        level.faces.dress(&mut state.board);
        let mut simulation =
            Self { level, hooks, state, opening_events: Vec::new(), win_bonus: 0, rules_work: 0 };
        simulation.opening_events = simulation.change(Answers::Renew, |this| this.notify(ON_START))?;
        Ok(simulation)
    }

    /// What the run has cost, in units of about one Lua instruction. It is the same on every machine.
    pub fn work(&self) -> u64 {
        self.rules_work + self.hooks.spent()
    }

    /// Lets the clock run to `to`, or until the game ends or a question stops it.
    pub fn advance(&mut self, to: Millis) -> Result<Vec<Event>, Problem> {
        let mut events = Vec::new();
        while self.state.now < to && !self.state.is_over() && self.state.question().is_none() {
            events.append(&mut self.tick_toward(to)?);
            events.drain(..events.len().saturating_sub(MAX_CLOCK_EVENTS));
        }
        Ok(events)
    }

    /// Lets the clock run to `to` even while a question is showing. Undo needs this: it gives back no
    /// time, also when it takes back the answer that had let the clock run.
    pub fn catch_up(&mut self, to: Millis) -> Result<(), Problem> {
        while self.state.now < to && !self.state.is_over() {
            if self.is_out_of_time() {
                self.run_out_of_time()?;
            } else {
                self.tick_toward(to)?;
            }
        }
        Ok(())
    }

    /// Moves the clock to the next instant at which something happens. At one instant `on_second`
    /// comes before the time limit, so that it can still add time.
    fn tick_toward(&mut self, to: Millis) -> Result<Vec<Event>, Problem> {
        let tick = self.hooks.has(ON_SECOND).then(|| self.state.now.next_second());
        let next = [tick, self.state.deadline()].into_iter().flatten().fold(to, Millis::min);
        if tick != Some(next) && self.state.deadline() != Some(next) {
            self.state.now = next;
            return Ok(Vec::new());
        }
        // Running out of time is a change too: in a game for two it is a win, which scripts are told of.
        self.change(Answers::Renew, |this| {
            this.state.now = next;
            if tick == Some(next) { this.notify(ON_SECOND) } else { Ok(Vec::new()) }
        })
    }

    pub fn perform(&mut self, change: &CheckedChange) -> Result<Vec<Event>, Problem> {
        // API 1 asked again after a hint or an undo too, and its scripts can count those calls.
        let asks_again = change.action().is_some()
            || self.level.spec.question.is_some_and(|hook| self.hooks.has_in_api_1(hook));
        self.change(if asks_again { Answers::Renew } else { Answers::Keep }, |this| this.make(change))
    }

    /// Makes a move on a search's copy of the state. Without `lists_moves`, the moves that come next
    /// are not asked for.
    pub fn try_out(&mut self, state: &mut State, action: Action, lists_moves: bool) -> Result<(), Problem> {
        self.on_copy(state, if lists_moves { Answers::Renew } else { Answers::Keep }, |this| {
            this.make(&CheckedChange::Move(action))
        })
    }

    /// Asks for the legal moves of a search's copy of the state.
    pub fn list_moves(&mut self, state: &mut State) -> Result<(), Problem> {
        self.on_copy(state, Answers::Renew, |_| Ok(Vec::new()))
    }

    /// How a whole game would have begun on another seed.
    pub fn made_up_opening(&mut self, seed: u64) -> Result<State, Problem> {
        let start = &self.level.start;
        let mut state =
            State { board: start.board.dealt_as(&start.board), rng: Rng::for_hooks(seed), ..start.clone() };
        self.hooks.keep_deals_in(DealLog::new(seed, Default::default()));
        self.on_copy(&mut state, Answers::Renew, |this| this.notify(ON_START))?;
        Ok(state)
    }

    /// Makes a change to `state` in place. If a script fails, part of it may have been made.
    fn on_copy(
        &mut self,
        state: &mut State,
        answers: Answers,
        make: impl FnOnce(&mut Self) -> Result<Vec<Event>, Problem>,
    ) -> Result<(), Problem> {
        // A whole game is judged without the board from before, and to keep that would cost a copy.
        let unread = Board::stand_in();
        std::mem::swap(&mut self.state, state);
        let made = make(self).and_then(|_| self.conclude(unread, answers));
        self.state.events.clear();
        std::mem::swap(&mut self.state, state);
        made
    }

    /// Whether a press is for `on_button`, and not one of the game's own moves.
    pub fn goes_to_on_button(&self, press: Action) -> bool {
        !self.level.spec.is_whole_game()
            || self.hooks.has(ON_BUTTON) && self.level.game.check(&self.state, press).is_err()
    }

    fn make(&mut self, change: &CheckedChange) -> Result<Vec<Event>, Problem> {
        if !matches!(change.action(), None | Some(Action::Answer(_))) {
            self.state.questions.note_move();
        }
        match *change {
            CheckedChange::Move(Action::Resign) => self.state.lose(Reason::Resigned),
            CheckedChange::Move(Action::Forfeit(seat)) => {
                self.state.put_out(self.state.turn.player_of(seat), Reason::Resigned);
            }
            CheckedChange::Move(Action::AgreeDraw) => self.state.draw(Reason::Agreed),
            CheckedChange::Move(Action::Answer(number)) => return self.answer(number),
            CheckedChange::Move(Action::Suffer(attack)) => return self.suffer(attack),
            CheckedChange::Move(press @ Action::Press(id, target)) if self.goes_to_on_button(press) => {
                return self.press(id, target);
            }
            CheckedChange::Move(action) => {
                return self.level.game.play(&mut self.state, action, &mut self.hooks);
            }
            CheckedChange::Shuffle(ref order) => return self.shuffle(order),
            CheckedChange::Spend(allowance, count) => self.state.allowances.spend(allowance, count),
            CheckedChange::Clock(seat) => self.state.turn.run_clock_of(seat, self.state.now),
        }
        Ok(Vec::new())
    }

    /// Calls a hook that takes only the game. What it shows is collected when the change is over.
    fn notify(&mut self, hook: &'static str) -> Result<Vec<Event>, Problem> {
        self.hooks.notify(&Call::bare(hook), &mut self.state)?;
        Ok(Vec::new())
    }

    fn shuffle(&mut self, order: &[u16]) -> Result<Vec<Event>, Problem> {
        if let Some(shuffled) = self.state.board.permuted(order) {
            self.state.board = shuffled;
        }
        self.state.allowances.spend(Allowance::Shuffle, 1);
        self.state.moves += 1;
        self.notify(ON_SHUFFLE)?;
        Ok(vec![Event::Shuffled])
    }

    fn press(&mut self, id: ButtonId, target: Option<Cell>) -> Result<Vec<Event>, Problem> {
        self.state.spend_use(id);
        self.let_scripts_edit(&Call::about_press(ON_BUTTON, id, target))?;
        Ok(vec![Event::Pressed(id, target)])
    }

    fn suffer(&mut self, attack: Attack) -> Result<Vec<Event>, Problem> {
        self.let_scripts_edit(&Call::about_attack(attack))?;
        Ok(vec![Event::Suffered(attack)])
    }

    /// Calls a hook, and has the game follow up if that has moved or removed tiles.
    fn let_scripts_edit(&mut self, call: &Call) -> Result<(), Problem> {
        let (board, deals) = (self.state.board.clone(), self.state.script_deals);
        self.hooks.notify(call, &mut self.state)?;
        if self.state.script_deals == deals && !self.state.board.has_the_codes_of(&board) {
            self.level.game.after_press(&mut self.state);
        }
        Ok(())
    }

    fn answer(&mut self, number: u8) -> Result<Vec<Event>, Problem> {
        if let Some(question) = self.state.questions.pop() {
            let mut fields = vec![("index", Field::Integer(number.into()))];
            fields.extend(question.id.clone().map(|id| ("id", Field::String(id))));
            self.hooks.notify_script(question.asker, &Call { hook: ON_ANSWER, fields }, &mut self.state)?;
        }
        Ok(vec![Event::Answered(number)])
    }

    /// Makes a change and draws its consequences, or if a script fails, makes none of it. Returns the
    /// change's own events, followed by what scripts showed.
    fn change(
        &mut self,
        answers: Answers,
        make: impl FnOnce(&mut Self) -> Result<Vec<Event>, Problem>,
    ) -> Result<Vec<Event>, Problem> {
        if self.work() >= MAX_WORK * script::headroom() {
            return Err(Problem::error("this game is past the limit of work for its rules and scripts"));
        }
        self.rules_work += CHANGE_WORK + self.state.board.topology().cell_count() as u64;
        let before = self.state.clone();
        let made = make(self).and_then(|events| self.conclude(&before.board, answers).map(|()| events));
        let mut events = made.inspect_err(|_| self.state = before)?;
        self.level.faces.dress(&mut self.state.board);
        for mut event in std::mem::take(&mut self.state.events) {
            if let Event::Step(board) = &mut event {
                self.level.faces.dress(board);
            }
            events.push(event);
        }
        Ok(events)
    }

    /// Decides how the game stands. An open question puts that off, since its answer may change it.
    fn conclude(&mut self, before: &Board, answers: Answers) -> Result<(), Problem> {
        self.survey(answers)?;
        self.offer_ways_out(before)?;
        let last_judged = self.state.last_judged.take();
        let last_judged = last_judged.as_ref().unwrap_or(before);
        if self.state.question().is_some() {
            (self.state.last_judged, self.state.stuck) = (Some(last_judged.clone()), false);
            return Ok(());
        }
        self.level.game.judge(&mut self.state, last_judged);
        self.run_out_of_time()?;
        if self.state.status() == Status::Won && !self.hooks.is_empty() {
            let score = self.state.score;
            self.notify(ON_WIN)?;
            self.win_bonus = self.state.score.saturating_sub(score);
            self.state.events.extend((self.win_bonus != 0).then_some(Event::WinBonus(self.win_bonus)));
        }
        Ok(())
    }

    /// With three players or more, the game may go on without the one whose time is up.
    fn run_out_of_time(&mut self) -> Result<(), Problem> {
        while self.is_out_of_time() && !self.state.is_over() {
            self.state.lose(Reason::TimeUp);
            if !self.state.is_over() {
                self.survey(Answers::Renew)?;
                let board = self.state.board.clone();
                if self.state.question().is_none() {
                    self.level.game.judge(&mut self.state, &board);
                }
            }
        }
        Ok(())
    }

    fn is_out_of_time(&self) -> bool {
        self.state.deadline().is_some_and(|deadline| self.state.now >= deadline)
    }

    /// Calls `on_clear` or `on_stuck`, once for each board from which play cannot go on.
    fn offer_ways_out(&mut self, before: &Board) -> Result<(), Problem> {
        let has_hook = self.level.spec.api_2_hooks.iter().any(|hook| self.hooks.has(hook));
        // A whole game has called its `on_stuck` while it listed its moves.
        if self.level.spec.is_whole_game() || !has_hook {
            return Ok(());
        }
        let (mut known, mut calls) = (before.clone(), 0);
        loop {
            self.state.impasse_told &= self.state.board.has_the_codes_of(&known);
            if self.state.is_over() || self.state.question().is_some() || self.is_out_of_time() {
                return Ok(());
            }
            let impasse = self.level.game.impasse(&self.state);
            let was_told = std::mem::replace(&mut self.state.impasse_told, impasse.is_some());
            let Some(hook) = impasse.filter(|hook| !was_told && self.hooks.has(hook)) else { return Ok(()) };
            if calls == MAX_IMPASSES {
                let message = format!(
                    "`{hook}` is past the limit of {MAX_IMPASSES} calls without giving the player a move"
                );
                return Err(self.hooks.blame(hook, message));
            }
            (known, calls) = (self.state.board.clone(), calls + 1);
            self.notify(hook)?;
            self.survey(Answers::Renew)?;
        }
    }

    /// Brings up to date which moves are legal.
    fn survey(&mut self, answers: Answers) -> Result<(), Problem> {
        let asks = answers == Answers::Renew && !self.state.is_over();
        self.level.game.survey(&mut self.state, asks.then_some(&mut self.hooks))?;
        if asks {
            self.ask_about_moves()?;
        }
        Ok(())
    }

    /// Asks about every move and every press once, in a fixed order. Clicks, hints and engines read
    /// the answers, so nothing that goes unrecorded ever calls a script.
    fn ask_about_moves(&mut self) -> Result<(), Problem> {
        let move_hook = self.level.spec.question.filter(|hook| self.hooks.has(hook));
        if move_hook.is_none() && !self.hooks.has(CAN_PRESS) {
            return Ok(());
        }
        let (game, state) = (&self.level.game, &self.state);
        let mut barred = BTreeMap::new();
        if let Some(hook) = move_hook {
            let mut moves = game.moves(state);
            // Scripts have no say in the choice of a colour.
            moves.retain(|action| !matches!(action, Action::Choose(_)));
            self.rules_work += QUESTION_WORK * moves.len() as u64;
            barred.extend(self.hooks.forbid(hook, &moves, &|action| game.question(state, action), state)?);
        }
        if self.hooks.has(CAN_PRESS) {
            let presses: Vec<_> = state.presses().collect();
            let call_about = |action| match action {
                Action::Press(id, target) => Some(Call::about_press(CAN_PRESS, id, target)),
                _ => None,
            };
            self.rules_work += QUESTION_WORK * presses.len() as u64;
            barred.extend(self.hooks.forbid(CAN_PRESS, &presses, &call_about, state)?);
        }
        self.state.barred = Arc::new(barred);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::referee::fixtures::start;

    #[test]
    fn the_limit_of_work_holds_from_both_sides() {
        let mut simulation = start("return { on_second = function() end }", 1).simulation;
        simulation.rules_work += MAX_WORK - 1 - simulation.work();
        assert_eq!(simulation.advance(Millis(1000)), Ok(Vec::new()));
        assert!(simulation.advance(Millis(2000)).unwrap_err().message.contains("limit of work"));
    }
}
