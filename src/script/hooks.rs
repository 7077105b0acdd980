//! Calls the hooks of a level and its modifiers.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{Function, Table, Value};

use super::api::{self, Shared, listing, moves};
use super::budget::{MOVE_INCOME, QUESTION_INCOME, SECOND_INCOME, headroom};
use super::pool::{Loan, POOL};
use super::runtime::Access;
use super::sandbox::Sandbox;
use super::strays::{self, Variables};
use super::values::{describe, rounded_down};
use super::vars::{self, MAX_KEPT_BYTES, ScriptVars};
use super::{fingerprint, hook_argument};
use crate::content::Script;
use crate::games::scripted::{EVALUATE, MOVES, ON_MOVE, PLAY, SUGGEST, ScriptedState};
use crate::games::scripted::{Entries, VarsLedger};
use crate::level::Api;
use crate::model::{Action, Board};
use crate::problem::Problem;
use crate::rules::{Call, DealLog, Hooks, ON_SECOND, State};
use crate::text::Text;

/// A script whose top level has run.
pub struct LoadedScript<'a> {
    pub script: &'a Script,
    /// What it returned.
    pub table: Table,
    pub api: Api,
}

struct Hook {
    name: &'static str,
    script: usize,
    api: Api,
    function: Function,
    /// One for each script, which it may keep from hook to hook.
    game: Table,
    /// Its script's `game.vars`, where they are kept in the state.
    vars: Option<Rc<ScriptVars>>,
    /// Since API 3, the second argument of `moves`.
    add: Option<Function>,
}

pub struct LuaHooks {
    /// In the order of their scripts.
    hooks: Vec<Hook>,
    shared: Rc<Shared>,
    /// As they were at the last call of [`LuaHooks::stray_state`].
    variables: Option<Variables>,
    ledger: VarsLedger,
    /// For the copies that the ledger counts.
    loan: Loan,
    /// It takes the place of a state that is lent to a hook.
    stand_in: Cell<Option<State>>,
    /// See [`LuaHooks::leave_vars_in_lua`].
    leaves_vars_in_lua: bool,
    sandbox: Sandbox,
}

impl LuaHooks {
    /// `scripts` are in the order in which they ran.
    pub fn new(sandbox: Sandbox, shared: Shared, scripts: &[LoadedScript]) -> mlua::Result<Self> {
        let (shared, mut hooks) = (Rc::new(shared), Vec::new());
        for (script, &LoadedScript { script: source, ref table, api }) in scripts.iter().enumerate() {
            let game = api::game(
                &sandbox.lua,
                &sandbox.runtime,
                api::Caller::new(&shared, script, api, &source.media),
            )?;
            let vars = (api >= Api::V2).then(|| ScriptVars::install(&sandbox.lua, &game)).transpose()?;
            let vars = vars.filter(|_| shared.level.spec.is_whole_game()).map(Rc::new);
            let mut names = shared.level.spec.hooks_of(api);
            if script == 0 {
                names.extend(shared.level.spec.level_functions);
            }
            for name in names {
                if let Value::Function(function) = table.raw_get(name)? {
                    let takes_add = name == MOVES && api >= Api::V3;
                    let add = takes_add
                        .then(|| listing::add_function(&sandbox.lua, &sandbox.runtime))
                        .transpose()?;
                    hooks.push(Hook {
                        name,
                        script,
                        api,
                        function,
                        game: game.clone(),
                        vars: vars.clone(),
                        add,
                    });
                }
            }
        }
        Ok(Self {
            hooks,
            shared,
            variables: None,
            ledger: VarsLedger::default(),
            stand_in: Cell::default(),
            leaves_vars_in_lua: false,
            loan: POOL.loan(),
            sandbox,
        })
    }

    /// A hash of the hooks' own variables, and of all that those hold.
    pub fn fingerprint(&self) -> mlua::Result<u64> {
        let functions = self.hooks.iter().map(|hook| hook.function.clone());
        fingerprint::of(&self.sandbox.lua, &self.sandbox.runtime.sources.borrow(), functions)
    }

    /// Calls one script's hook, which may change the game.
    fn run(&self, hook: &Hook, call: &Call, state: &mut State) -> Result<(), Problem> {
        self.sandbox.meter().begin(if call.hook == ON_SECOND { SECOND_INCOME } else { MOVE_INCOME });
        self.restore_vars(hook, state)?;
        let is_move = [PLAY, ON_MOVE].contains(&hook.name);
        let stays_in_lua =
            |vars: &ScriptVars| self.leaves_vars_in_lua && is_move && !vars.moves_store_tables();
        let copied_vars = hook.vars.as_deref().filter(|vars| !stays_in_lua(vars));
        if let Some(vars) = copied_vars {
            vars.forget();
        }
        self.lend_to_change(state, || self.call(hook, call, None))?;
        if let Some(vars) = copied_vars {
            let copy = self.copy_vars(hook, vars, state)?;
            if is_move {
                vars.note_move();
            }
            self.check_kept_vars(hook, ScriptedState::of(state).vars.of(hook.script), copy.as_ref())?;
            ScriptedState::change(state, |own| own.vars.set(hook.script, copy));
        }
        Ok(())
    }

    /// Calls a function that only answers a question about the game.
    fn ask(&self, hook: &Hook, state: &State) -> Result<Value, Problem> {
        self.sandbox.meter().begin(MOVE_INCOME);
        self.restore_vars(hook, state)?;
        let access = Access::Read(state.clone(), hook.name);
        let ((answer, _), _) = self.lend(access, || self.call(hook, &Call::bare(hook.name), None))?;
        self.check_vars_unchanged(hook, state)?;
        Ok(answer)
    }

    fn restore_vars(&self, hook: &Hook, state: &State) -> Result<(), Problem> {
        let Some(vars) = &hook.vars else { return Ok(()) };
        vars.restore(&self.sandbox.lua, ScriptedState::of(state).vars.of(hook.script))
            .map_err(|error| self.sandbox.failure(hook.script, error))
    }

    fn copy_vars(&self, hook: &Hook, vars: &ScriptVars, state: &State) -> Result<Option<Entries>, Problem> {
        let (copy, work) =
            vars.copy(ScriptedState::of(state).vars.of(hook.script), &self.ledger).map_err(|fault| {
                let help = "`game.vars` holds numbers, strings, booleans and tables of those".to_owned();
                self.blame_field(hook, fault.field(), fault.message()).with_help(help)
            })?;
        self.charge(hook, work)?;
        Ok(copy)
    }

    fn check_kept_vars(
        &self,
        hook: &Hook,
        before: Option<&Entries>,
        after: Option<&Entries>,
    ) -> Result<(), Problem> {
        let kept = self.ledger.bytes();
        if kept as u64 <= MAX_KEPT_BYTES as u64 * headroom() && self.loan.cover(kept) {
            return Ok(());
        }
        let message = format!(
            "the copies of `game.vars` that this game keeps are past the limit of {} MiB",
            MAX_KEPT_BYTES >> 20
        );
        let help =
            "each move keeps a copy of every table that it changed, so split a large table into small ones";
        let field = vars::changed_key(before, after).and_then(vars::name);
        Err(self.blame_field(hook, field, message).with_help(help.to_owned()))
    }

    fn check_vars_unchanged(&self, hook: &Hook, state: &State) -> Result<(), Problem> {
        let Some(vars) = hook.vars.as_ref().filter(|_| !self.shared.is_searching.get()) else {
            return Ok(());
        };
        let (before, after) =
            (ScriptedState::of(state).vars.of(hook.script), self.copy_vars(hook, vars, state)?);
        let Some(key) = vars::changed_key(before, after.as_ref()) else { return Ok(()) };
        let message =
            format!("`{}` changed `{}`, but it only answers a question", hook.name, vars::path([key]));
        Err(self
            .blame_field(hook, vars::name(key), message)
            .with_help("change the game in `play`".to_owned()))
    }

    /// Points at the line that sets this field of `game.vars`, or else at the hook.
    fn blame_field(&self, hook: &Hook, field: Option<String>, message: String) -> Problem {
        let sources = self.sandbox.runtime.sources.borrow();
        let place = sources.place_of(&hook.function).zip(field);
        match place.and_then(|(start, field)| sources.mention(start, &["vars", ".", &field])) {
            Some(place) => sources.locate(Problem::error(message), Some(place), 0),
            None => self.sandbox.blame(hook.script, &hook.function, message),
        }
    }

    fn charge(&self, hook: &Hook, instructions: u64) -> Result<(), Problem> {
        self.sandbox.meter().charge(instructions).map_err(|error| self.sandbox.failure(hook.script, error))
    }

    /// `cause` ends the sentence "`hook` …".
    fn bad_answer(&self, hook: &Hook, cause: String) -> Problem {
        self.sandbox.blame(hook.script, &hook.function, format!("`{}` {cause}", hook.name))
    }

    fn named(&self, name: &str) -> impl Iterator<Item = &Hook> {
        self.hooks.iter().filter(move |hook| hook.name == name)
    }

    /// Lends scripts the state itself. If it were a copy, their first change would copy the whole board.
    fn lend_to_change<T>(&self, state: &mut State, work: impl FnOnce() -> T) -> T {
        let stand_in = self.stand_in.take().unwrap_or_else(|| State::new(Board::empty(1, 1)));
        let access = &self.sandbox.runtime.access;
        access.replace(Access::Write(std::mem::replace(state, stand_in)));
        let result = work();
        if let Access::Write(changed) = access.replace(Access::Closed) {
            self.stand_in.set(Some(std::mem::replace(state, changed)));
        }
        result
    }

    /// Lends scripts a state to read. A copy shares all its parts with the original.
    fn lend<T>(
        &self,
        access: Access,
        work: impl FnOnce() -> Result<T, Problem>,
    ) -> Result<(T, Access), Problem> {
        self.sandbox.runtime.access.replace(access);
        let result = work();
        let access = self.sandbox.runtime.access.replace(Access::Closed);
        Ok((result?, access))
    }

    fn call(&self, hook: &Hook, call: &Call, points: Option<i64>) -> Result<(Value, Value), Problem> {
        self.shared.running_hook.set(hook.name);
        if let Some(add) = &hook.add {
            return self.sandbox.call(hook.script, &hook.function, &hook.game, add);
        }
        // SAFETY: this pushes one value, and holds nothing that needs dropping.
        unsafe {
            let push_argument = |state| hook_argument::push(state, call, points);
            self.sandbox.call_with(hook.script, &hook.function, &hook.game, push_argument)
        }
    }

    /// `None` allows the move; otherwise it is forbidden, perhaps with a sentence.
    fn verdict(&self, hook: &Hook, call: &Call) -> Result<Option<Option<Text>>, Problem> {
        let sentence = match self.call(hook, call, None)? {
            (Value::Nil | Value::Boolean(true), _) => return Ok(None),
            (Value::Boolean(false), Value::Nil) => return Ok(Some(None)),
            (Value::Boolean(false), sentence) | (sentence, _) => sentence,
        };
        let text = if sentence.is_number() || sentence.is_integer() { None } else { api::text(&sentence) };
        let fault = |cause: String| self.sandbox.blame(hook.script, &hook.function, cause);
        let (name, given) = (hook.name, || describe(&sentence));
        let text = text.ok_or_else(|| {
            fault(format!("`{name}` must return true, false or a sentence, not {}", given()))
        })?;
        api::check_text(&text).map_err(|cause| fault(format!("the sentence from `{name}` {cause}")))?;
        // Sentences are kept outside Lua, where its memory limit does not see them.
        let bytes: usize = text.0.values().map(String::len).sum();
        self.charge(hook, bytes as u64)?;
        Ok(Some(Some(text)))
    }
}

/// What the referee and the search ask, besides the calls that the rules make.
impl LuaHooks {
    pub fn has(&self, hook: &str) -> bool {
        self.named(hook).next().is_some()
    }

    /// Whether no script defines any hook, so that the [`State`] is the whole game.
    pub fn is_empty(&self) -> bool {
        self.hooks.is_empty()
    }

    /// Whether a hook may edit the board or forbid a move, which voids what search proves.
    pub fn bends_rules(&self) -> bool {
        self.sandbox.runtime.bends_rules.get()
    }

    /// The instructions that scripts have run so far, loading included.
    pub fn spent(&self) -> u64 {
        self.sandbox.meter().spent()
    }

    /// As [`Hooks::notify`], for one script only. Scripts are numbered from 0, the level first.
    pub fn notify_script(&mut self, script: usize, call: &Call, state: &mut State) -> Result<(), Problem> {
        match self.named(call.hook).find(|hook| hook.script == script) {
            Some(hook) => self.run(hook, call, state),
            None => Ok(()),
        }
    }

    /// Whether a script of API 1 has this hook.
    pub fn has_in_api_1(&self, hook: &str) -> bool {
        self.named(hook).any(|hook| hook.api == Api::V1)
    }

    /// From now on, what the dealer does for scripts is looked up and noted in `log`.
    pub fn keep_deals_in(&mut self, log: DealLog) {
        self.shared.deals.replace(log);
    }

    /// Asks a hook about each of several moves. Returns each that a script forbids, with its sentence
    /// if it gave one. There can be thousands, so `call_about` makes each call only when it is due.
    pub fn forbid(
        &mut self,
        name: &'static str,
        actions: &[Action],
        call_about: &dyn Fn(Action) -> Option<Call>,
        state: &State,
    ) -> Result<Vec<(Action, Option<Text>)>, Problem> {
        if actions.is_empty() {
            return Ok(Vec::new());
        }
        let (hooks, meter) = (Vec::from_iter(self.named(name)), self.sandbox.meter());
        meter.begin(QUESTION_INCOME * (actions.len() * hooks.len()) as u64);
        let ask = |&action: &Action| {
            let call = call_about(action)?;
            meter.excuse_time_so_far();
            let first_no = hooks.iter().find_map(|hook| self.verdict(hook, &call).transpose());
            first_no.map(|verdict| Ok((action, verdict?)))
        };
        let ask_all = || actions.iter().filter_map(ask).collect();
        self.named(name).try_for_each(|hook| self.restore_vars(hook, state))?;
        let (forbidden, _) = self.lend(Access::Read(state.clone(), name), ask_all)?;
        self.named(name).try_for_each(|hook| self.check_vars_unchanged(hook, state))?;
        Ok(forbidden)
    }

    /// Asks a whole game's `evaluate`, if it has one.
    pub fn evaluate(&mut self, state: &State) -> Result<Option<f64>, Problem> {
        let Some(hook) = self.named(EVALUATE).next() else { return Ok(None) };
        match self.ask(hook, state)? {
            Value::Integer(whole) => Ok(Some(whole as f64)),
            Value::Number(number) if !number.is_nan() => Ok(Some(number)),
            other => Err(self.bad_answer(hook, format!("must return a number, not {}", describe(&other)))),
        }
    }

    /// Asks a whole game's `suggest` for one of the legal moves, if it has one.
    pub fn suggest(&mut self, state: &State) -> Result<Option<Action>, Problem> {
        let Some(hook) = self.named(SUGGEST).next() else { return Ok(None) };
        let answer = self.ask(hook, state)?;
        if answer.is_nil() {
            return Ok(None);
        }
        match moves::read(&answer, state) {
            Ok(action) if ScriptedState::of(state).listed_moves.contains(&action) => Ok(Some(action)),
            Ok(action) => {
                Err(self.bad_answer(hook, format!("returned `{action}`, which `moves` does not list")))
            }
            Err(cause) => Err(self.bad_answer(hook, format!("returned a move that {cause}"))),
        }
    }

    /// A warning for each variable outside `game.vars` that has changed since this was last asked.
    pub fn stray_state(&mut self) -> Vec<Problem> {
        let sources = self.sandbox.runtime.sources.borrow();
        let functions = self.hooks.iter().map(|hook| &hook.function);
        let games: Vec<_> = self.hooks.iter().map(|hook| &hook.game).collect();
        let Ok(now) = strays::find(&self.sandbox.lua, &sources, functions, &games) else {
            return Vec::new();
        };
        let warnings = self.variables.as_ref().map(|before| strays::warn_of_changes(before, &now, &sources));
        self.variables = Some(now);
        warnings.unwrap_or_default()
    }

    /// From now on only a search calls the scripts, so what nobody will see or rely on may be skipped.
    pub fn begin_search(&mut self) {
        self.shared.is_searching.set(true);
    }

    /// While this is on, a move leaves `game.vars` in Lua for the next hook, and the state's copy of it
    /// goes out of date. It is for moves that are made one after the other on one state.
    pub fn leave_vars_in_lua(&mut self, is_on: bool) {
        self.leaves_vars_in_lua = is_on;
        if !is_on {
            self.hooks.iter().filter_map(|hook| hook.vars.as_ref()).for_each(|vars| vars.forget());
        }
    }
}

impl Hooks for LuaHooks {
    fn notify(&mut self, call: &Call, state: &mut State) -> Result<(), Problem> {
        self.named(call.hook).try_for_each(|hook| self.run(hook, call, state))
    }

    fn ask_for_moves(&mut self, name: &str, state: &State) -> Result<Arc<[Action]>, Problem> {
        let Some(hook) = self.named(name).next() else { return Ok(Arc::default()) };
        self.sandbox.runtime.added.replace(hook.add.as_ref().map(|_| Vec::with_capacity(32)));
        let returned = self.ask(hook, state);
        let list = moves::gather(&self.sandbox.lua, self.sandbox.runtime.added.take(), &returned?, state);
        let mut list =
            list.map_err(|cause| self.bad_answer(hook, cause).with_help(moves::SHAPES.to_owned()))?;
        self.charge(hook, list.len() as u64 * moves::MOVE_COST)?;
        moves::tidy(&mut list, state);
        if !self.shared.is_searching.get() {
            moves::check_choices(&list, self.shared.level.api)
                .map_err(|cause| self.bad_answer(hook, cause))?;
        }
        Ok(list.into())
    }

    fn blame(&self, hook: &str, message: String) -> Problem {
        match self.named(hook).next() {
            Some(hook) => self.sandbox.blame(hook.script, &hook.function, message),
            None => Problem::error(message),
        }
    }

    fn ask_for_points(&mut self, call: &Call, mut points: i64, state: &State) -> Result<i64, Problem> {
        for hook in self.named(call.hook) {
            self.sandbox.meter().begin(MOVE_INCOME);
            let access = Access::Read(state.clone(), call.hook);
            let ((answer, _), _) = self.lend(access, || self.call(hook, call, Some(points)))?;
            if !answer.is_nil() {
                points = rounded_down(&answer).ok_or_else(|| {
                    let message =
                        format!("`{}` must return a number or nil, not {}", hook.name, describe(&answer));
                    self.sandbox.blame(hook.script, &hook.function, message)
                })?;
            }
        }
        Ok(points)
    }
}
