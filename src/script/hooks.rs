//! Calls the hooks of a level and its modifiers.

use std::rc::Rc;

use mlua::{Function, IntoLua, Lua, Table, Value};

use super::api::{self, Access, Shared};
use super::budget::{MOVE_INCOME, QUESTION_INCOME, SECOND_INCOME};
use super::diagnose::describe;
use super::sandbox::Sandbox;
use crate::content::Script;
use crate::problem::Problem;
use crate::rules::{Api, Call, DealLog, Field, Hooks, ON_SECOND, State};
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
}

pub struct LuaHooks {
    /// In the order of their scripts.
    hooks: Vec<Hook>,
    shared: Rc<Shared>,
    sandbox: Sandbox,
}

impl LuaHooks {
    /// `scripts` are in the order in which they ran.
    pub fn new(sandbox: Sandbox, shared: Shared, scripts: &[LoadedScript]) -> mlua::Result<Self> {
        let (shared, mut hooks) = (Rc::new(shared), Vec::new());
        for (script, &LoadedScript { script: source, ref table, api }) in scripts.iter().enumerate() {
            let game = api::game(
                &sandbox.lua,
                &sandbox.host,
                api::Caller::new(&shared, script, api, &source.media),
            )?;
            for name in shared.level.spec.hooks_of(api) {
                if let Value::Function(function) = table.raw_get(name)? {
                    hooks.push(Hook { name, script, api, function, game: game.clone() });
                }
            }
        }
        Ok(Self { hooks, shared, sandbox })
    }

    /// Calls one script's hook, which may change the game.
    fn run(&self, hook: &Hook, call: &Call, state: &mut State) -> Result<(), Problem> {
        self.sandbox.meter().begin(if call.hook == ON_SECOND { SECOND_INCOME } else { MOVE_INCOME });
        self.shared.running_hook.set(call.hook);
        if let (_, Access::Write(changed)) =
            self.lend(Access::Write(state.clone()), || self.call(hook, call, None))?
        {
            *state = changed;
        }
        Ok(())
    }

    fn named(&self, name: &str) -> impl Iterator<Item = &Hook> {
        self.hooks.iter().filter(move |hook| hook.name == name)
    }

    /// Lends scripts a copy of the state, and returns it with what they did.
    fn lend<T>(
        &self,
        access: Access,
        work: impl FnOnce() -> Result<T, Problem>,
    ) -> Result<(T, Access), Problem> {
        self.sandbox.host.access.replace(access);
        let result = work();
        let access = self.sandbox.host.access.replace(Access::Closed);
        Ok((result?, access))
    }

    fn call(&self, hook: &Hook, call: &Call, points: Option<i64>) -> Result<(Value, Value), Problem> {
        let argument = argument(&self.sandbox.lua, call, points);
        let argument = argument.map_err(|error| self.sandbox.failure(hook.script, error))?;
        self.sandbox.call(hook.script, &hook.function, &hook.game, argument)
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
        self.sandbox
            .meter()
            .charge(bytes as u64)
            .map_err(|error| self.sandbox.failure(hook.script, error))?;
        Ok(Some(Some(text)))
    }
}

impl Hooks for LuaHooks {
    fn has(&self, hook: &str) -> bool {
        self.named(hook).next().is_some()
    }

    fn is_empty(&self) -> bool {
        self.hooks.is_empty()
    }

    fn bends_rules(&self) -> bool {
        self.sandbox.host.bends_rules.get()
    }

    fn spent(&self) -> u64 {
        self.sandbox.meter().spent()
    }

    fn notify(&mut self, call: &Call, state: &mut State) -> Result<(), Problem> {
        self.named(call.hook).try_for_each(|hook| self.run(hook, call, state))
    }

    fn notify_script(&mut self, script: usize, call: &Call, state: &mut State) -> Result<(), Problem> {
        match self.named(call.hook).find(|hook| hook.script == script) {
            Some(hook) => self.run(hook, call, state),
            None => Ok(()),
        }
    }

    fn has_in_api_1(&self, hook: &str) -> bool {
        self.named(hook).any(|hook| hook.api == Api::V1)
    }

    fn blame(&self, hook: &str, message: String) -> Problem {
        match self.named(hook).next() {
            Some(hook) => self.sandbox.blame(hook.script, &hook.function, message),
            None => Problem::error(message),
        }
    }

    fn keep_deals_in(&mut self, log: DealLog) {
        self.shared.deals.replace(log);
    }

    fn forbid(&mut self, calls: &[Call], state: &State) -> Result<Vec<(usize, Option<Text>)>, Problem> {
        let Some(name) = calls.first().map(|call| call.hook) else { return Ok(Vec::new()) };
        self.sandbox.meter().begin(QUESTION_INCOME * (calls.len() * self.named(name).count()) as u64);
        let ask = |(index, call): (usize, &Call)| {
            let first_no = self.named(name).find_map(|hook| self.verdict(hook, call).transpose());
            first_no.map(|verdict| Ok((index, verdict?)))
        };
        let ask_all = || calls.iter().enumerate().filter_map(ask).collect();
        Ok(self.lend(Access::Read(state.clone(), name), ask_all)?.0)
    }

    fn score(&mut self, call: &Call, mut points: i64, state: &State) -> Result<i64, Problem> {
        for hook in self.named(call.hook) {
            self.sandbox.meter().begin(MOVE_INCOME);
            let access = Access::Read(state.clone(), call.hook);
            let ((answer, _), _) = self.lend(access, || self.call(hook, call, Some(points)))?;
            if !answer.is_nil() {
                points = api::rounded_down(&answer).ok_or_else(|| {
                    let message =
                        format!("`{}` must return a number or nil, not {}", hook.name, describe(&answer));
                    self.sandbox.blame(hook.script, &hook.function, message)
                })?;
            }
        }
        Ok(points)
    }
}

/// A new table for each call, so that one script cannot change what the next is told.
fn argument(lua: &Lua, call: &Call, points: Option<i64>) -> mlua::Result<Option<Table>> {
    if call.fields.is_empty() {
        return Ok(None);
    }
    let table = lua.create_table_with_capacity(0, call.fields.len() + 1)?;
    for (name, field) in &call.fields {
        let value = match field {
            Field::Integer(whole) => Value::Integer(*whole),
            Field::Cell(cell) => api::Place(*cell).into_lua(lua)?,
            Field::Cells(cells) => {
                Value::Table(lua.create_sequence_from(cells.iter().copied().map(api::Place))?)
            }
            Field::String(text) => text.as_str().into_lua(lua)?,
            Field::Side(side) => side.name().into_lua(lua)?,
        };
        table.raw_set(*name, value)?;
    }
    if let Some(points) = points {
        table.raw_set("points", points)?;
    }
    Ok(Some(table))
}
