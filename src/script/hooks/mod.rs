//! Calls the hooks of a level and its modifiers.

mod keeping;

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use lianlian_lua::plain::Plain;
use mlua::ffi::{self, lua_State};
use mlua::{Function, RegistryKey, Table, Value};

use super::api::{self, Shared, listing, moves};
use super::budget::{MOVE_INCOME, QUESTION_INCOME, SECOND_INCOME};
use super::pool::{Loan, POOL};
use super::sandbox::Sandbox;
use super::strays::{self, Variables};
use super::values::{describe, rounded_down};
use super::vars::ScriptVars;
use super::{fingerprint, hook_argument};
use crate::content::Script;
use crate::games::scripted::{EVALUATE, MOVES, SUGGEST, ScriptedState, VarsLedger};
use crate::level::Api;
use crate::model::Action;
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
    add: Option<RegistryKey>,
    /// Where `function` and `game` are in Lua's registry.
    keys: [RegistryKey; 2],
}

impl Hook {
    /// Calls it with the game, and with the one value that `push_argument` pushes. It leaves one result.
    ///
    /// # Safety
    /// The call must be protected, and the stack must have room for two values besides what is pushed.
    #[inline]
    unsafe fn call_raw(&self, state: *mut lua_State, push_argument: impl FnOnce()) {
        // SAFETY: the function lies just under its two arguments.
        unsafe {
            for key in &self.keys {
                ffi::lua_rawgeti(state, ffi::LUA_REGISTRYINDEX, key.id().into());
            }
            push_argument();
            ffi::lua_call(state, 2, 1);
        }
    }
}

/// What a hook that may change the game is told.
#[derive(Clone, Copy)]
enum News<'a> {
    Call(&'a Call),
    Move(Action),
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
    /// How often a hook that may change the game has run.
    changes: Cell<u64>,
    /// The last list of moves, whose memory serves the next.
    spare_list: Vec<Action>,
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
                    let lua = &sandbox.lua;
                    let add = takes_add
                        .then(|| lua.create_registry_value(listing::add_function(lua, &sandbox.runtime)?))
                        .transpose()?;
                    let keys = [lua.create_registry_value(&function)?, lua.create_registry_value(&game)?];
                    hooks.push(Hook {
                        name,
                        script,
                        api,
                        function,
                        game: game.clone(),
                        vars: vars.clone(),
                        add,
                        keys,
                    });
                }
            }
        }
        Ok(Self {
            hooks,
            shared,
            variables: None,
            ledger: VarsLedger::default(),
            changes: Cell::new(0),
            spare_list: Vec::new(),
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
    fn run(&self, hook: &Hook, news: News, state: &mut State) -> Result<(), Problem> {
        self.sandbox.meter().begin(if hook.name == ON_SECOND { SECOND_INCOME } else { MOVE_INCOME });
        self.restore_vars(hook, state)?;
        self.changes.set(self.changes.get() + 1);
        let is_move = matches!(news, News::Move(_));
        let stays_in_lua =
            |vars: &ScriptVars| self.leaves_vars_in_lua && is_move && !vars.moves_store_tables();
        let copied_vars = hook.vars.as_deref().filter(|vars| !stays_in_lua(vars));
        if let Some(vars) = copied_vars {
            vars.forget();
        }
        self.shared.running_hook.set(hook.name);
        // SAFETY: the argument takes at most six slots while it is made, and all here is borrowed.
        self.sandbox.runtime.lend(state, None, || unsafe {
            self.sandbox.call_quickly(hook.script, &hook.function, |lua| {
                hook.call_raw(lua, || match news {
                    News::Call(call) => hook_argument::push(lua, call, None),
                    News::Move(action) => self.sandbox.runtime.forms.push_move(lua, action),
                });
                false
            })
        })?;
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

    /// Calls a function that only answers a question about the game. `take` sees the answer first, and says
    /// whether it has read it. If not, the answer is returned.
    fn ask(
        &self,
        hook: &Hook,
        state: &mut State,
        mut take: impl FnMut(Plain) -> bool,
    ) -> Result<Option<Value>, Problem> {
        self.sandbox.meter().begin(MOVE_INCOME);
        self.restore_vars(hook, state)?;
        self.shared.running_hook.set(hook.name);
        let runtime = &self.sandbox.runtime;
        // SAFETY: the stack holds only the call and then its answer, and all here is borrowed.
        let answer = runtime.lend(state, Some(hook.name), || unsafe {
            self.sandbox.call_quickly(hook.script, &hook.function, |lua| {
                hook.call_raw(lua, || match &hook.add {
                    Some(add) => _ = ffi::lua_rawgeti(lua, ffi::LUA_REGISTRYINDEX, add.id().into()),
                    None => ffi::lua_pushnil(lua),
                });
                !matches!(runtime.forms.names.read_stack(lua, &mut [Plain::Nil]), Some(&[answer]) if take(answer))
            })
        })?;
        self.check_vars_unchanged(hook, state)?;
        Ok(answer)
    }

    fn answer_of(&self, hook: &Hook, state: &State) -> Result<Value, Problem> {
        Ok(self.ask(hook, &mut state.clone(), |_| false)?.unwrap_or_default())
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

    fn call(&self, hook: &Hook, call: &Call, points: Option<i64>) -> Result<(Value, Value), Problem> {
        self.shared.running_hook.set(hook.name);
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
            Some(hook) => self.run(hook, News::Call(call), state),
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
        let ask_all = || actions.iter().filter_map(ask).collect::<Result<_, _>>();
        self.named(name).try_for_each(|hook| self.restore_vars(hook, state))?;
        let forbidden = self.sandbox.runtime.lend(&mut state.clone(), Some(name), ask_all)?;
        self.named(name).try_for_each(|hook| self.check_vars_unchanged(hook, state))?;
        Ok(forbidden)
    }

    /// Asks a whole game's `evaluate`, if it has one.
    pub fn evaluate(&mut self, state: &State) -> Result<Option<f64>, Problem> {
        let Some(hook) = self.named(EVALUATE).next() else { return Ok(None) };
        match self.answer_of(hook, state)? {
            Value::Integer(whole) => Ok(Some(whole as f64)),
            Value::Number(number) if !number.is_nan() => Ok(Some(number)),
            other => Err(self.bad_answer(hook, format!("must return a number, not {}", describe(&other)))),
        }
    }

    /// Asks a whole game's `suggest` for one of the legal moves, if it has one.
    pub fn suggest(&mut self, state: &State) -> Result<Option<Action>, Problem> {
        let Some(hook) = self.named(SUGGEST).next() else { return Ok(None) };
        let answer = self.answer_of(hook, state)?;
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
        self.sandbox.favour_speed();
    }

    /// How often a hook that may change the game has run.
    pub fn changes(&self) -> u64 {
        self.changes.get()
    }

    /// Lets a search go on after a script has run past a limit.
    pub fn forgive(&mut self) {
        self.sandbox.meter().forgive();
    }

    /// While this is on, a move leaves `game.vars` in Lua for the next hook, and the state's copy of it
    /// goes out of date. It is for moves that are made one after the other on one state.
    pub fn leave_vars_in_lua(&mut self, is_on: bool) {
        if std::mem::replace(&mut self.leaves_vars_in_lua, is_on) && !is_on {
            self.hooks.iter().filter_map(|hook| hook.vars.as_ref()).for_each(|vars| vars.forget());
        }
    }
}

impl Hooks for LuaHooks {
    fn notify(&mut self, call: &Call, state: &mut State) -> Result<(), Problem> {
        self.named(call.hook).try_for_each(|hook| self.run(hook, News::Call(call), state))
    }

    fn notify_of_move(&mut self, hook: &str, action: Action, state: &mut State) -> Result<(), Problem> {
        self.named(hook).try_for_each(|hook| self.run(hook, News::Move(action), state))
    }

    fn ask_for_moves(&mut self, name: &str, state: &mut State) -> Result<Arc<[Action]>, Problem> {
        let (runtime, spare) = (&self.sandbox.runtime, std::mem::take(&mut self.spare_list));
        let Some(hook) = self.named(name).next() else { return Ok(Arc::default()) };
        runtime.added.replace(Some(spare));
        let take = |answer| match (answer, &mut *runtime.added.borrow_mut(), runtime.access.borrow().state())
        {
            (Plain::Nil, ..) => hook.add.is_some(),
            // SAFETY: the answer is still on Lua's stack.
            (_, Some(list), Some(state)) => unsafe {
                moves::read_usual_list(answer, &runtime.forms.names, state, list)
            },
            _ => false,
        };
        let unread = self.ask(hook, state, take);
        let mut list = runtime.added.take().unwrap_or_default();
        if let Some(returned) = unread? {
            moves::read_list(&returned, state, &mut list)
                .map_err(|cause| self.bad_answer(hook, cause).with_help(moves::SHAPES.to_owned()))?;
        }
        self.charge(hook, list.len() as u64 * moves::MOVE_COST)?;
        moves::tidy(&mut list, state);
        if !self.shared.is_searching.get() {
            moves::check_choices(&list, self.shared.level.api)
                .map_err(|cause| self.bad_answer(hook, cause))?;
        }
        let moves = list[..].into();
        list.clear();
        self.spare_list = list;
        Ok(moves)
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
            let ask = || self.call(hook, call, Some(points));
            let (answer, _) = self.sandbox.runtime.lend(&mut state.clone(), Some(call.hook), ask)?;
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
