//! One Lua state, in which each script of a game has globals of its own.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ffi::c_int;
use std::rc::Rc;

use mlua::chunk::ChunkMode;
use mlua::{Function, IntoLua, Lua, LuaOptions, LuaString, RegistryKey, StdLib, Table, Value, ffi};

use super::budget::{Meter, Overrun};
use super::draws::Draws;
use super::forms::Forms;
use super::heap::Heap;
use super::library::Library;
use super::log::quietly;
use super::runtime::{Access, Runtime};
use super::sources::{module_name, sources_of};
use super::stack::Stack;
use super::values::{describe, error_message};
use super::{api1, diagnose, raw};
use crate::content::Script;
use crate::content::lexer::{self, Token};
use crate::level::Api;
use crate::problem::{Problem, ProblemKind, did_you_mean};

pub const MAX_SOURCE_BYTES: usize = 1 << 20;

/// A script that has been started.
struct Started {
    chunk: usize,
    api: Api,
    /// The metatable of strings while it runs, so that `text:method()` looks in its own `string`.
    string_metatable: Table,
    /// What it returned, in which a failing hook's name is looked up.
    table: Option<Table>,
}

pub struct Sandbox {
    pub lua: Lua,
    pub runtime: Rc<Runtime>,
    library: Library,
    /// What each version of the API adds to the library. It is made when the first script needs it.
    additions: BTreeMap<Api, Table>,
    /// The message handler of every call. It fills `raised_in`.
    note_stack: RegistryKey,
    /// Its one item takes a value from Lua's stack to mlua.
    hatch: (Table, RegistryKey),
    main_thread: *mut ffi::lua_State,
    raised_in: Rc<RefCell<Stack>>,
    scripts: Vec<Started>,
    running: Cell<Option<usize>>,
    _heap: Rc<Heap>,
}

impl Sandbox {
    pub fn new(draws: Draws) -> mlua::Result<Self> {
        let libraries = StdLib::STRING | StdLib::TABLE | StdLib::MATH | StdLib::UTF8 | StdLib::COROUTINE;
        let lua = Lua::new_with(libraries, LuaOptions::new())?;
        let mut made = None;
        // SAFETY: the call is protected, and the forms stay with this state.
        unsafe { lua.exec_raw::<()>((), |state| made = Some((state, Forms::new(state))))? };
        let (main_thread, forms) = made.expect("the call has run");
        let runtime = Rc::new(Runtime::new(draws, forms));
        let hatch = lua.create_table_with_capacity(1, 0)?;
        let hatch = (hatch.clone(), lua.create_registry_value(hatch)?);
        let library = Library::install(&lua, &runtime)?;
        let raised_in = Rc::new(RefCell::new(Stack::default()));
        let (noted, sources_of) = (Rc::clone(&raised_in), Rc::clone(&runtime));
        let note_stack = lua.create_function(move |lua, error: Value| {
            noted.replace(Stack::of(lua, &sources_of.sources.borrow()));
            Ok(error)
        })?;
        let note_stack = lua.create_registry_value(note_stack)?;
        let _heap = Heap::install(&lua, &runtime)?;
        raw::start_counting(&lua, &runtime)?;
        let (scripts, running) = (Vec::new(), Cell::new(None));
        Ok(Self {
            lua,
            runtime,
            library,
            additions: BTreeMap::new(),
            note_stack,
            hatch,
            main_thread,
            raised_in,
            scripts,
            running,
            _heap,
        })
    }

    pub fn meter(&self) -> &Meter {
        &self.runtime.meter
    }

    /// Runs a script's top level. Scripts are numbered from 0 in the order in which they are run.
    ///
    /// Each API has its own library, but a script tells its API only in the table that it returns.
    /// So the API is guessed from the source, and after a wrong guess the script is run again.
    pub fn run(&mut self, script: &Script) -> Result<Table, Problem> {
        let (number, guess) = (self.scripts.len(), api_in_source(script));
        let draws_before = self.runtime.access.borrow().draws().cloned();
        let run_again = |this: &mut Self, api| {
            this.scripts.truncate(number);
            this.running.set(None);
            if let Some(draws) = draws_before {
                this.runtime.access.replace(Access::Loading(draws));
            }
            quietly(|| this.run_as(script, api))
        };
        match self.run_as(script, guess) {
            Ok(table) if api_in_table(&table) != guess => run_again(self, api_in_table(&table)),
            Err(problem) if guess != Api::V1 => {
                run_again(self, Api::V1).ok().filter(|table| api_in_table(table) == Api::V1).ok_or(problem)
            }
            result => result,
        }
    }

    fn run_as(&mut self, script: &Script, api: Api) -> Result<Table, Problem> {
        self.meter().begin_loading();
        let name = format!("{}.lua", script.id);
        let chunk = self.runtime.sources.borrow_mut().add(&name, script.shown_name(), &script.source);
        let body = self.admit(script, chunk, api).map_err(|error| self.problem_of(error, chunk))?;
        let number = self.scripts.len() - 1;
        match self.call(number, &body, mlua::Nil, mlua::Nil)? {
            (Value::Table(table), _) => {
                self.scripts[number].table = Some(table.clone());
                Ok(table)
            }
            (other, _) => {
                let given = if other.is_nil() { "nothing".into() } else { describe(&other) };
                let problem =
                    Problem::error(format!("a script must return a table, and this returns {given}"));
                Err(problem.in_file(script.shown_name()).with_help("end it with `return { … }`".to_owned()))
            }
        }
    }

    /// Gives the script its globals, and compiles it.
    fn admit(&mut self, script: &Script, chunk: usize, api: Api) -> mlua::Result<Function> {
        let additions = self.additions_of(api)?;
        let globals = self.library.globals(&additions, self.module_compiler(script)?)?;
        let string_metatable = self.library.string_metatable(&self.lua, api, &globals)?;
        self.scripts.push(Started { chunk, api, string_metatable, table: None });
        // Lua works out `^` on constants as it compiles.
        self.enter(self.scripts.len() - 1);
        compile(&self.lua, &self.runtime, chunk, globals)
    }

    fn additions_of(&mut self, api: Api) -> mlua::Result<Table> {
        if let Some(known) = self.additions.get(&api) {
            return Ok(known.clone());
        }
        let made = if api == Api::V1 {
            api1::additions(&self.lua, &self.library)?
        } else {
            self.library.current_additions(&self.lua)?
        };
        self.additions.insert(api, made.clone());
        Ok(made)
    }

    fn module_compiler(&self, script: &Script) -> mlua::Result<Function> {
        let (runtime, script) = (Rc::clone(&self.runtime), script.clone());
        self.lua.create_function(move |lua, (path, globals): (String, Table)| {
            let modules = &script.modules;
            let found =
                modules.get_key_value(&path).or_else(|| modules.get_key_value(path.strip_prefix("lib/")?));
            let Some((path, source)) = found else {
                let help = did_you_mean(&path, modules.keys().map(String::as_str));
                let help = help.unwrap_or_else(|| "`require` reads only the pack's own `lib/` folder".into());
                return Err(mlua::Error::runtime(format!("there is no module `{path}`; {help}")));
            };
            let name = module_name(&script, path);
            let chunk = runtime.sources.borrow_mut().add(&name, name.clone(), source);
            compile(lua, &runtime, chunk, globals)
        })
    }

    /// Sets what belongs to the whole Lua state to what this script should see.
    #[inline]
    fn enter(&self, script: usize) {
        let started = &self.scripts[script];
        lianlian_lua::set_portable_math(started.api >= Api::V2);
        if self.running.replace(Some(script)) != Some(script) {
            self.lua.set_type_metatable::<LuaString>(Some(started.string_metatable.clone()));
        }
    }

    /// Calls a function on behalf of a script, and returns its first two results.
    pub fn call(
        &self,
        script: usize,
        function: &Function,
        first: impl IntoLua,
        second: impl IntoLua,
    ) -> Result<(Value, Value), Problem> {
        // SAFETY: nothing more is pushed.
        unsafe { self.call_with(script, function, (first, second), |_| {}) }
    }

    /// As [`Sandbox::call`], with `push_more` adding arguments straight to Lua's stack.
    ///
    /// # Safety
    /// `push_more` must only push, at most 16 values, and must keep to the rule in `raw.rs`.
    pub unsafe fn call_with(
        &self,
        script: usize,
        function: &Function,
        arguments: impl mlua::IntoLuaMulti,
        push_more: impl FnOnce(*mut ffi::lua_State),
    ) -> Result<(Value, Value), Problem> {
        const HANDLER: i32 = 1;
        self.enter(script);
        let mut status = ffi::LUA_OK;
        // SAFETY: the stack holds the handler, the function and its arguments.
        let results = unsafe {
            self.lua.exec_raw::<(Value, Value)>((&self.note_stack, function, arguments), |state| {
                push_more(state);
                status = ffi::lua_pcall(state, ffi::lua_gettop(state) - 2, 2, HANDLER);
                ffi::lua_remove(state, HANDLER);
            })
        };
        let (one, other) = results.map_err(|error| self.failure(script, error))?;
        if status == ffi::LUA_OK && self.meter().end().is_ok() {
            return Ok((one, other));
        }
        Err(self.failed_call(script, function, &one))
    }

    /// As [`Sandbox::call`], with mlua left out: `work` pushes `function` and its arguments, and calls it. It
    /// says whether it has left a value on the stack that is to be returned.
    ///
    /// # Safety
    /// `work` starts on an empty stack with room for 20 values, and must keep to the rule in `raw.rs`.
    #[inline]
    pub unsafe fn call_quickly<Work: FnMut(*mut ffi::lua_State) -> bool>(
        &self,
        script: usize,
        function: &Function,
        mut work: Work,
    ) -> Result<Option<Value>, Problem> {
        unsafe extern "C-unwind" fn run<Work: FnMut(*mut ffi::lua_State) -> bool>(
            state: *mut ffi::lua_State,
        ) -> c_int {
            // SAFETY: its one argument is the address of `work`, which outlives the call.
            unsafe {
                let work = &mut *ffi::lua_touserdata(state, 1).cast::<Work>();
                ffi::lua_settop(state, 0);
                work(state).into()
            }
        }
        self.enter(script);
        let state = self.main_thread;
        // SAFETY: no script is running, so the main thread has room for these three values. Outside the protected
        // call nothing allocates: the hatch has room for its item. The stack is left as it was.
        let (status, has_value) = unsafe {
            let handler = ffi::lua_gettop(state) + 1;
            ffi::lua_rawgeti(state, ffi::LUA_REGISTRYINDEX, self.note_stack.id().into());
            ffi::lua_pushcfunction(state, run::<Work>);
            ffi::lua_pushlightuserdata(state, (&raw mut work).cast());
            let status = ffi::lua_pcall(state, 1, ffi::LUA_MULTRET, handler);
            let has_value = ffi::lua_gettop(state) > handler;
            if has_value {
                ffi::lua_rawgeti(state, ffi::LUA_REGISTRYINDEX, self.hatch.1.id().into());
                ffi::lua_insert(state, -2);
                ffi::lua_rawseti(state, -2, 1);
            }
            ffi::lua_settop(state, handler - 1);
            (status, has_value)
        };
        let value = has_value.then(|| self.take_from_hatch(script)).transpose()?;
        if status == ffi::LUA_OK && self.meter().end().is_ok() {
            return Ok(value);
        }
        Err(self.failed_call(script, function, &value.unwrap_or_default()))
    }

    fn take_from_hatch(&self, script: usize) -> Result<Value, Problem> {
        let taken =
            self.hatch.0.raw_get(1).and_then(|value| self.hatch.0.raw_set(1, mlua::Nil).map(|()| value));
        taken.map_err(|error| self.failure(script, error))
    }

    #[cold]
    fn failed_call(&self, script: usize, function: &Function, error: &Value) -> Problem {
        let (stack, sources) = (self.raised_in.take(), self.runtime.sources.borrow());
        let problem = self.problem(error, &stack, self.scripts[script].chunk);
        problem.with_stack(stack.lines(&sources, function, self.name_of(script, function)))
    }

    /// From now on Lua collects garbage less often, and holds more of it.
    pub fn favour_speed(&self) {
        const PAUSE_PERCENT: c_int = 400;
        // SAFETY: it only sets a number.
        unsafe { ffi::lua_gc(self.main_thread, ffi::LUA_GCSETPAUSE, PAUSE_PERCENT) };
        self.meter().expect_steady_work();
    }

    /// The key of the script's table that holds `function`.
    fn name_of(&self, script: usize, function: &Function) -> Option<String> {
        let entries = self.scripts[script].table.as_ref()?.pairs::<Value, Value>().flatten();
        let holding = entries.filter(|(_, value)| value.as_function() == Some(function));
        holding.filter_map(|(key, _)| Some(key.as_string()?.to_string_lossy())).min()
    }

    /// For an error met while working on a script's behalf.
    pub fn failure(&self, script: usize, error: mlua::Error) -> Problem {
        self.problem_of(error, self.scripts[script].chunk)
    }

    /// For a fault in what a function returned.
    pub fn blame(&self, script: usize, function: &Function, message: String) -> Problem {
        let sources = self.runtime.sources.borrow();
        sources.locate(Problem::error(message), sources.place_of(function), self.scripts[script].chunk)
    }

    fn problem_of(&self, error: mlua::Error, chunk: usize) -> Problem {
        self.problem(&Value::Error(error.into()), &self.raised_in.take(), chunk)
    }

    fn problem(&self, error: &Value, stack: &Stack, chunk: usize) -> Problem {
        let out_of_memory = || raw::is_out_of_memory(&self.lua, error).then_some(Overrun::Memory);
        let (message, sources) = (error_message(error), self.runtime.sources.borrow());
        let (named_place, message) = sources.split_place(&message);
        let problem = match self.meter().overrun().or_else(out_of_memory) {
            Some(overrun) => {
                let kind = if overrun == Overrun::Time { ProblemKind::TooSlow } else { ProblemKind::Mistake };
                Problem::error(overrun.to_string()).with_help(overrun.help().to_owned()).of_kind(kind)
            }
            None => Problem::error(message).with_help(diagnose::help(message)),
        };
        sources.locate(problem, named_place.or(stack.innermost()), chunk)
    }
}

/// The version that the script writes out, as in `api = 2` or `["api"] = 2`, or else that a module
/// of it does. A level may leave its whole table to a module.
pub fn api_in_source(script: &Script) -> Api {
    use Token::{Name, Number, String, Symbol};
    let written_in = |source: &str| {
        let tokens: Vec<_> = lexer::tokens(source).into_iter().map(|(_, token)| token).collect();
        let written_at = |index: usize| match tokens[index..] {
            [Name("api"), Symbol("="), Number(version), ..]
            | [String("api"), Symbol("]"), Symbol("="), Number(version), ..] => {
                Some(version.parse().ok().and_then(Api::numbered).unwrap_or_default())
            }
            _ => None,
        };
        (0..tokens.len()).filter_map(written_at).max()
    };
    sources_of(script).filter(|source| source.contains("api")).find_map(written_in).unwrap_or_default()
}

/// A faulty `api` is reported when the keys are read.
fn api_in_table(table: &Table) -> Api {
    match table.raw_get("api") {
        Ok(Value::Integer(2) | Value::Number(2.0)) => Api::V2,
        Ok(Value::Integer(3) | Value::Number(3.0)) => Api::V3,
        _ => Api::V1,
    }
}

fn compile(lua: &Lua, runtime: &Runtime, chunk: usize, globals: Table) -> mlua::Result<Function> {
    let (name, source) = runtime.sources.borrow().chunk(chunk);
    if source.len() > MAX_SOURCE_BYTES {
        let limit = MAX_SOURCE_BYTES >> 20;
        return Err(mlua::Error::runtime(format!("{name} is past the limit of {limit} MiB for a script")));
    }
    // Lua's compiler takes quadratic time over a long chain of jumps.
    let jumps: u64 =
        ["elseif", "goto", "break", "::"].iter().map(|word| source.matches(word).count() as u64).sum();
    runtime.meter.charge(2 * source.len() as u64 + jumps * jumps / 8)?;
    let text = source.strip_prefix('\u{feff}').unwrap_or(&source);
    lua.load(text)
        .set_name(format!("={name}"))
        .set_mode(ChunkMode::Text)
        .set_environment(globals)
        .into_function()
}
