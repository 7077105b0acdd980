//! One Lua state, in which each script of a game has globals of its own.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use mlua::chunk::ChunkMode;
use mlua::{Function, IntoLua, Lua, LuaOptions, StdLib, Table, Value};

use super::api::Access;
use super::budget::{self, Meter, Overrun};
use super::diagnose::{self, Place, Sources};
use super::log::Log;
use super::{counter, library};
use crate::content::Script;
use crate::problem::{Problem, did_you_mean};
use crate::rules::Rng;

pub const MAX_SOURCE_BYTES: usize = 1 << 20;

/// What the functions that Lua calls have in common.
pub struct Host {
    pub meter: Meter,
    pub access: RefCell<Access>,
    pub sources: RefCell<Sources>,
    pub log: Log,
    /// Told from the source at first, and set too by a method whose name was computed.
    pub bends_rules: Cell<bool>,
    /// Where the last error was raised.
    raised_at: Cell<Option<Place>>,
}

/// A script that has been run.
struct Tenant {
    chunk: usize,
    /// Its own `string` table, where `text:method()` looks while it runs.
    strings: Table,
}

pub struct Sandbox {
    pub lua: Lua,
    pub host: Rc<Host>,
    make_globals: Function,
    string_metatable: Table,
    xpcall: Function,
    note_place: Function,
    tenants: Vec<Tenant>,
    running: Cell<Option<usize>>,
}

impl Sandbox {
    pub fn new(seed: u64) -> mlua::Result<Self> {
        let libraries = StdLib::STRING | StdLib::TABLE | StdLib::MATH | StdLib::UTF8 | StdLib::COROUTINE;
        let lua = Lua::new_with(libraries, LuaOptions::new())?;
        let host = Rc::new(Host {
            meter: Meter::new(),
            access: RefCell::new(Access::Loading(Rng::for_loading(seed))),
            sources: RefCell::default(),
            log: Log::default(),
            bends_rules: Cell::new(false),
            raised_at: Cell::new(None),
        });
        let (string_metatable, make_globals) = library::install(&lua, &host)?;
        let noting = Rc::clone(&host);
        let note_place = lua.create_function(move |lua, error: Value| {
            noting.raised_at.set(noting.sources.borrow().running_place(lua));
            Ok(error)
        })?;
        let xpcall = lua.globals().raw_get("xpcall")?;
        lua.set_memory_limit(lua.used_memory() + budget::MEMORY)?;
        counter::install(&lua, &host)?;
        let (tenants, running) = (Vec::new(), Cell::new(None));
        Ok(Self { lua, host, make_globals, string_metatable, xpcall, note_place, tenants, running })
    }

    pub fn meter(&self) -> &Meter {
        &self.host.meter
    }

    /// Runs a script's top level. Scripts are numbered from 0 in the order in which they are run.
    pub fn run(&mut self, script: &Script) -> Result<Table, Problem> {
        self.meter().begin_loading();
        let name = format!("{}.lua", script.id);
        let chunk = self.host.sources.borrow_mut().add(&name, script.shown_name(), &script.source);
        let body =
            self.admit(script, chunk).map_err(|error| self.problem(&Value::Error(error.into()), chunk))?;
        match self.call(self.tenants.len() - 1, &body, mlua::Nil, mlua::Nil)? {
            (Value::Table(table), _) => Ok(table),
            (other, _) => {
                let given = if other.is_nil() { "nothing".into() } else { diagnose::describe(&other) };
                let problem =
                    Problem::error(format!("a script must return a table, and this returns {given}"));
                Err(problem.in_file(script.shown_name()).with_help("end it with `return { … }`".to_owned()))
            }
        }
    }

    fn admit(&mut self, script: &Script, chunk: usize) -> mlua::Result<Function> {
        let globals: Table = self.make_globals.call(self.module_compiler(script)?)?;
        self.tenants.push(Tenant { chunk, strings: globals.raw_get("string")? });
        compile(&self.lua, &self.host, chunk, globals)
    }

    fn module_compiler(&self, script: &Script) -> mlua::Result<Function> {
        let (host, script) = (Rc::clone(&self.host), script.clone());
        self.lua.create_function(move |lua, (path, globals): (String, Table)| {
            let modules = &script.modules;
            let found =
                modules.get_key_value(&path).or_else(|| modules.get_key_value(path.strip_prefix("lib/")?));
            let Some((path, source)) = found else {
                let help = did_you_mean(&path, modules.keys().map(String::as_str));
                let help = help.unwrap_or_else(|| "`require` reads only the pack's own `lib/` folder".into());
                return Err(mlua::Error::runtime(format!("there is no module `{path}`; {help}")));
            };
            let name = diagnose::module_name(&script, path);
            let chunk = host.sources.borrow_mut().add(&name, name.clone(), source);
            compile(lua, &host, chunk, globals)
        })
    }

    /// Calls a function on behalf of a script, and returns its first two results.
    pub fn call(
        &self,
        script: usize,
        function: &Function,
        first: impl IntoLua,
        second: impl IntoLua,
    ) -> Result<(Value, Value), Problem> {
        let tenant = &self.tenants[script];
        let attempt = || {
            if self.running.replace(Some(script)) != Some(script) {
                self.string_metatable.raw_set("__index", &tenant.strings)?;
            }
            let results: (bool, Value, Value) =
                self.xpcall.call((function, &self.note_place, first, second))?;
            if results.0 {
                self.meter().check_time()?;
            }
            Ok(results)
        };
        match attempt() {
            Ok((true, one, other)) if self.meter().overrun().is_none() => Ok((one, other)),
            Ok((_, error, _)) => Err(self.problem(&error, tenant.chunk)),
            Err(error) => Err(self.failure(script, error)),
        }
    }

    /// For an error met while working on a script's behalf.
    pub fn failure(&self, script: usize, error: mlua::Error) -> Problem {
        self.problem(&Value::Error(error.into()), self.tenants[script].chunk)
    }

    /// For a fault in what a function returned.
    pub fn blame(&self, script: usize, function: &Function, message: String) -> Problem {
        let sources = self.host.sources.borrow();
        sources.locate(Problem::error(message), sources.place_of(function), self.tenants[script].chunk)
    }

    fn problem(&self, error: &Value, chunk: usize) -> Problem {
        let message = diagnose::message(error);
        let overrun =
            self.meter().overrun().or((message == library::OUT_OF_MEMORY).then_some(Overrun::Memory));
        let (sources, raised_at) = (self.host.sources.borrow(), self.host.raised_at.take());
        let (named, message) = sources.split_place(&message);
        let problem = match overrun {
            Some(overrun) => Problem::error(overrun.to_string()).with_help(overrun.help().to_owned()),
            None => Problem::error(message).with_help(diagnose::help(message)),
        };
        sources.locate(problem, named.or(raised_at), chunk)
    }
}

fn compile(lua: &Lua, host: &Host, chunk: usize, globals: Table) -> mlua::Result<Function> {
    let (name, source) = host.sources.borrow().chunk(chunk);
    if source.len() > MAX_SOURCE_BYTES {
        let limit = MAX_SOURCE_BYTES >> 20;
        return Err(mlua::Error::runtime(format!("{name} is past the limit of {limit} MiB for a script")));
    }
    // Lua's compiler takes quadratic time over a long chain of jumps.
    let jumps: u64 =
        ["elseif", "goto", "break", "::"].iter().map(|word| source.matches(word).count() as u64).sum();
    host.meter.charge(2 * source.len() as u64 + jumps * jumps / 8)?;
    let text = source.strip_prefix('\u{feff}').unwrap_or(&source);
    lua.load(text)
        .set_name(format!("={name}"))
        .set_mode(ChunkMode::Text)
        .set_environment(globals)
        .into_function()
}
