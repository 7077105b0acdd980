//! API 2's `table` functions. Each pays for its work and then runs Lua's own function.
//!
//! A list with a metatable may claim any length and do anything when it is read. It is handed to
//! the version in `all_versions.lua`, the second upvalue, whose loops are counted like a script's.

use std::ffi::c_int;

use mlua::ffi::{self, lua_State};
use mlua::{Function, Lua, Table};

use crate::script::raw;

const CALL_COST: u64 = 2;
const COMPARISON_COST: u64 = 3;

/// `fallbacks` is the `table` of `all_versions.lua`.
pub fn functions(lua: &Lua, fallbacks: &Table) -> mlua::Result<Table> {
    let wrappers: [(&str, ffi::lua_CFunction); 5] = [
        ("insert", insert),
        ("remove", remove),
        ("move", move_items),
        ("concat", concat),
        ("unpack", unpack),
    ];
    let originals: Table = lua.globals().raw_get("table")?;
    let functions = lua.create_table_from([("sort", raw::closure(lua, sort, ())?)])?;
    for (name, wrapper) in wrappers {
        let upvalues: (Function, Function) = (originals.raw_get(name)?, fallbacks.raw_get(name)?);
        functions.raw_set(name, raw::closure(lua, wrapper, upvalues)?)?;
    }
    Ok(functions)
}

/// # Safety
/// There must be a value at `index`, and a free slot on the stack.
unsafe fn has_metatable(state: *mut lua_State, index: c_int) -> bool {
    // SAFETY: it pops only the metatable that was pushed.
    unsafe {
        let found = ffi::lua_getmetatable(state, index) != 0;
        if found {
            ffi::lua_pop(state, 1);
        }
        found
    }
}

/// An argument that is not a whole number gives 0 here, and Lua's own function then reports it.
///
/// # Safety
/// `state` must be running a C function, and `index` must be that of a value or a missing argument.
unsafe fn integer(state: *mut lua_State, index: c_int) -> i64 {
    // SAFETY: it only reads, and Lua takes null for the flag that is not wanted.
    unsafe { ffi::lua_tointegerx(state, index, std::ptr::null_mut()) }
}

/// Pays for `items` steps on the list in the first argument, and does the work.
///
/// # Safety
/// `state` must be running a closure whose upvalues are Lua's own function and the fallback. `items` must
/// own nothing that needs dropping.
unsafe fn run(state: *mut lua_State, items: impl FnOnce() -> i64) -> c_int {
    // SAFETY: the upvalues are those that the two calls expect, and an error leaves nothing to drop.
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TTABLE);
        if has_metatable(state, 1) {
            return raw::call_second_upvalue(state);
        }
        raw::charge(state, CALL_COST + items().max(0) as u64);
        raw::run_original(state)
    }
}

/// How many items lie past the position in the second argument.
///
/// # Safety
/// The first argument must be a table with no metatable.
unsafe fn items_to_shift(state: *mut lua_State) -> i64 {
    // SAFETY: taking its length runs no script, and the length is popped again.
    unsafe {
        ffi::lua_len(state, 1);
        let length = integer(state, -1);
        ffi::lua_pop(state, 1);
        length - integer(state, 2).max(0)
    }
}

unsafe extern "C-unwind" fn insert(state: *mut lua_State) -> c_int {
    // SAFETY: `functions` made this closure with the upvalues that `run` needs, and `run` checks the list
    // before it asks for the count.
    unsafe { run(state, || if ffi::lua_gettop(state) == 3 { items_to_shift(state) } else { 0 }) }
}

unsafe extern "C-unwind" fn remove(state: *mut lua_State) -> c_int {
    // SAFETY: `functions` made this closure with the upvalues that `run` needs, and `run` checks the list
    // before it asks for the count.
    unsafe { run(state, || if ffi::lua_isnoneornil(state, 2) == 0 { items_to_shift(state) } else { 0 }) }
}

unsafe extern "C-unwind" fn move_items(state: *mut lua_State) -> c_int {
    // SAFETY: `functions` made this closure with the upvalues that `run` needs. The fifth argument is read
    // only if it is there.
    unsafe {
        if ffi::lua_isnoneornil(state, 5) == 0 && has_metatable(state, 5) {
            return raw::call_second_upvalue(state);
        }
        run(state, || integer(state, 3).saturating_sub(integer(state, 2)))
    }
}

/// It ends at the first gap, so it can pay afterwards, by the length of its result.
unsafe extern "C-unwind" fn concat(state: *mut lua_State) -> c_int {
    // SAFETY: `functions` made this closure with the upvalues that `run` needs. It leaves one result on
    // top, and room above that.
    unsafe {
        let results = run(state, || 0);
        raw::charge(state, ffi::lua_rawlen(state, -1) as u64 / 2);
        results
    }
}

/// Lua's stack bounds its results, so it can pay afterwards.
unsafe extern "C-unwind" fn unpack(state: *mut lua_State) -> c_int {
    // SAFETY: `functions` made this closure with the upvalues that `run` needs. Room is made before the
    // charge.
    unsafe {
        let results = run(state, || 0);
        ffi::luaL_checkstack(state, 1, std::ptr::null());
        raw::charge(state, results as u64);
        results
    }
}

/// `table.sort` as a merge sort: it is stable, and picks no pivots at random.
unsafe extern "C-unwind" fn sort(state: *mut lua_State) -> c_int {
    // SAFETY: Lua calls this as a C function, which has room for 20 values. The two work tables are at 3
    // and 4, and only numbers are alive when an error is raised.
    unsafe {
        ffi::luaL_checktype(state, 1, ffi::LUA_TTABLE);
        if ffi::lua_isnoneornil(state, 2) == 0 {
            ffi::luaL_checktype(state, 2, ffi::LUA_TFUNCTION);
        }
        ffi::lua_settop(state, 2);
        let count = ffi::luaL_len(state, 1).max(0);
        raw::charge(state, CALL_COST + count as u64);

        // Runs of sorted items go back and forth between two tables, and double in length each time.
        let (mut from, mut to) = (3, 4);
        ffi::lua_createtable(state, count as c_int, 0);
        ffi::lua_createtable(state, count as c_int, 0);
        for place in 1..=count {
            raw::charge(state, 1);
            ffi::lua_geti(state, 1, place);
            ffi::lua_rawseti(state, from, place);
        }
        let mut width = 1;
        while width < count {
            for start in (1..=count).step_by(2 * width as usize) {
                merge(state, from, to, [start, start + width, (start + 2 * width).min(count + 1)]);
            }
            (from, to, width) = (to, from, 2 * width);
        }
        for place in 1..=count {
            raw::charge(state, 1);
            ffi::lua_rawgeti(state, from, place);
            ffi::lua_seti(state, 1, place);
        }
        0
    }
}

/// Merges the runs `start..middle` and `middle..end` of the table at `from` into the one at `to`.
///
/// # Safety
/// `state` must be running `sort`, with its work tables at `from` and `to`.
unsafe fn merge(state: *mut lua_State, from: c_int, to: c_int, [start, middle, end]: [i64; 3]) {
    let (mut left, mut right) = (start, middle);
    for place in start..end {
        // SAFETY: both indices are tables, and the item that is pushed is stored at once.
        unsafe {
            let takes_right = right < end && (left == middle || comes_before(state, from, right, left));
            let taken = if takes_right { &mut right } else { &mut left };
            ffi::lua_rawgeti(state, from, *taken);
            ffi::lua_rawseti(state, to, place);
            *taken += 1;
        }
    }
}

/// Compares two items of the table at `list`, by the function in the second argument if there is one.
///
/// # Safety
/// `state` must be running `sort`, with a work table at `list`.
unsafe fn comes_before(state: *mut lua_State, list: c_int, one: i64, other: i64) -> bool {
    // SAFETY: it pushes three values and then restores the top, and holds nothing to drop.
    unsafe {
        raw::charge(state, COMPARISON_COST);
        let top = ffi::lua_gettop(state);
        ffi::lua_pushvalue(state, 2);
        ffi::lua_rawgeti(state, list, one);
        ffi::lua_rawgeti(state, list, other);
        let answer = if ffi::lua_isnil(state, 2) != 0 {
            ffi::lua_compare(state, -2, -1, ffi::LUA_OPLT)
        } else {
            ffi::lua_call(state, 2, 1);
            ffi::lua_toboolean(state, -1)
        };
        ffi::lua_settop(state, top);
        answer != 0
    }
}
