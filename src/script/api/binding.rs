//! The two ways from Lua into a method. Both run the method's one definition.
//!
//! The ordinary way goes through mlua, and can read any argument and raise any error. A search calls
//! some methods millions of times, so those are first tried straight on Lua's stack. If an argument
//! is unusual or the call is a mistake, that attempt changes nothing and the ordinary way takes over.

use std::cell::UnsafeCell;
use std::ffi::c_int;
use std::rc::Rc;

use lianlian_lua::plain::Plain;
use mlua::ffi::{self, lua_State};
use mlua::{Function, LightUserData, Lua, MultiValue, Table, Value};

use super::answer::Answer;
use super::arguments::{Argument, Arguments, MAX_ARGUMENTS};
use super::caller::Caller;
use super::method::{Context, Fault, Impact, METHOD_COST, Method, Reply};
use super::trial;
use crate::level::Api;
use crate::rules::State;
use crate::script::raw;
use crate::script::runtime::{Access, Runtime};

/// A method of one script's `game`.
struct Binding {
    method: &'static Method,
    runtime: Rc<Runtime>,
    caller: Rc<Caller>,
    /// A direct call's answer while it is handed to Lua. On Rust's stack, a Lua error would leak it.
    held: UnsafeCell<Answer>,
}

pub(super) fn function(
    lua: &Lua,
    method: &'static Method,
    runtime: &Rc<Runtime>,
    caller: &Rc<Caller>,
) -> mlua::Result<Function> {
    if method.impact == Impact::Shows && caller.shared.is_searching.get() && caller.api >= Api::V2 {
        return raw::closure(lua, do_nothing, ());
    }
    let is_direct = method.is_direct && caller.api >= Api::V2;
    let is_trial = method.name == trial::TRY && caller.shared.level.spec.is_whole_game();
    let (runtime, caller) = (Rc::clone(runtime), Rc::clone(caller));
    let binding = Rc::new(Binding { method, runtime, caller, held: UnsafeCell::new(Answer::Nothing) });
    let address = LightUserData(Rc::as_ptr(&binding).cast_mut().cast());
    let ordinary = lua.create_function(move |lua, (receiver, a, b, c, d): (Value, _, _, _, _)| {
        binding.call_ordinarily(lua, &receiver, &[a, b, c, d]).map_err(|fault| match fault {
            Fault::Misuse(cause) => mlua::Error::runtime(format!("`game:{}` {cause}", method.name)),
            Fault::Lua(error) => error,
        })
    })?;
    if is_trial {
        return trial::function(lua, ordinary);
    }
    if is_direct { raw::closure(lua, call_directly, (address, ordinary)) } else { Ok(ordinary) }
}

impl Binding {
    fn call_ordinarily(
        &self,
        lua: &Lua,
        receiver: &Value,
        values: &[Value; MAX_ARGUMENTS],
    ) -> Result<MultiValue, Fault> {
        self.runtime.meter.charge(METHOD_COST)?;
        if !receiver.as_table().is_some_and(Table::has_metatable) {
            return Err("must be called with a colon, not a dot".to_owned().into());
        }
        let mut access = self.runtime.access.borrow_mut();
        let state = self.state_in(&mut access)?;
        let answer = self.run(Some(lua), state, &values.each_ref().map(Argument::of))?;
        Ok(answer.into_values(lua, &state.board)?)
    }

    /// The state, if the method may be used at this moment.
    #[inline]
    fn state_in<'a>(&self, access: &'a mut Access) -> Result<&'a mut State, String> {
        match access {
            Access::Read(_, hook) if self.method.impact != Impact::Reads => {
                Err(format!("cannot be used in `{hook}`, which only answers a question"))
            }
            Access::Read(state, _) | Access::Write(state) => Ok(state),
            Access::Loading(_) | Access::Closed => Err("can be used only inside a hook".into()),
        }
    }

    #[inline]
    fn run(&self, lua: Option<&Lua>, state: &mut State, arguments: &[Argument]) -> Reply {
        let Self { method, runtime, caller, .. } = self;
        if method.impact == Impact::Bends {
            runtime.bends_rules.set(true);
        }
        let arguments = Arguments::new(arguments, caller.api);
        (method.run)(&mut Context { lua, runtime, caller, state, arguments })
    }
}

/// Its upvalues are the address of the binding, and the ordinary function, which owns the binding.
unsafe extern "C-unwind" fn call_directly(lua: *mut lua_State) -> c_int {
    // SAFETY: the second upvalue keeps the binding alive, and the stack keeps the arguments. A C function has
    // room for 20 values, and this pushes at most four. No script runs and no finaliser calls a method
    // meanwhile, so nothing else touches `held` or the state. Whatever needs dropping is gone, or in `held`,
    // before a call that can raise an error.
    unsafe {
        let binding = &*ffi::lua_touserdata(lua, ffi::lua_upvalueindex(1)).cast::<Binding>();
        let decline = || raw::call_second_upvalue(lua);
        let room = &mut [Plain::Nil; 1 + MAX_ARGUMENTS];
        let Some([Plain::Object, given @ ..]) = binding.runtime.forms.names.read_stack(lua, room) else {
            return decline();
        };
        let mut arguments = [Argument::Nil; MAX_ARGUMENTS];
        for (slot, &plain) in arguments.iter_mut().zip(given) {
            let Some(found) = Argument::of_plain(plain) else { return decline() };
            *slot = found;
        }
        let Some(state) = binding.state_in(&mut *binding.runtime.access.as_ptr()).ok() else {
            return decline();
        };
        let answer = match binding.run(None, state, &arguments[..given.len()]) {
            Ok(Answer::Integer(whole)) => {
                raw::charge(lua, METHOD_COST);
                ffi::lua_pushinteger(lua, whole);
                return 1;
            }
            Ok(answer) => answer,
            Err(fault) => {
                drop(fault);
                return decline();
            }
        };
        let held = &mut *binding.held.get();
        *held = answer;
        raw::charge(lua, METHOD_COST);
        held.push(lua, &state.board)
    }
}

unsafe extern "C-unwind" fn do_nothing(_: *mut lua_State) -> c_int {
    0
}
