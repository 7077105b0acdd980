//! API 2's `pairs` and `next`, which go through a table's keys in order.
//!
//! A table's sorted keys are kept until it gains a key. The functions here share one upvalue, the
//! *cache*: a weak table that gives, for a table, either its *key list* or how often its smallest
//! key has been searched for without one. A key list may hold keys that have since been removed.

use std::ffi::c_int;

use mlua::ffi::{self, lua_State};

use super::order::{Key, UNORDERED_KEYS};
use crate::script::raw;

/// The table that is traversed, and the key to go on from.
const SUBJECT: c_int = 1;
const PREVIOUS: c_int = 2;
const CACHE: c_int = ffi::lua_upvalueindex(1);

/// Two places of a key list hold positions in it: the first key that may still be in the table,
/// and the key that `next` gave last.
const FIRST_ALIVE: i64 = 0;
const LAST_GIVEN: i64 = -1;

/// Instructions charged for a call, for each key that is looked at, and for each comparison.
const CALL_COST: u64 = 4;
const KEY_COST: u64 = 1;
const COMPARISON_COST: u64 = 1;

/// A table that keeps gaining keys, such as a work list, is searched and never sorted.
const SEARCHES_BEFORE_SORTING: i64 = 4;

pub unsafe extern "C-unwind" fn next(state: *mut lua_State) -> c_int {
    const KEYS: c_int = 3;
    // SAFETY: each closure that gets here has the cache as its first upvalue. The subject is checked first,
    // and the stack is cut to two values, so that the key list comes to lie at `KEYS`.
    unsafe {
        ffi::luaL_checktype(state, SUBJECT, ffi::LUA_TTABLE);
        ffi::lua_settop(state, PREVIOUS);
        raw::charge(state, CALL_COST);
        let wants_first = ffi::lua_isnil(state, PREVIOUS) != 0;
        if !push_cached(state) {
            let searches = ffi::lua_tointeger(state, KEYS);
            if wants_first && searches < SEARCHES_BEFORE_SORTING {
                ffi::lua_pushinteger(state, searches + 1);
                store_in_cache(state);
                return push_smallest(state);
            }
            ffi::lua_pop(state, 1);
            push_new_key_list(state);
        }
        let start =
            if wants_first { note(state, KEYS, FIRST_ALIVE) } else { place_after_previous(state, KEYS) };
        let (place, results) = push_alive_from(state, KEYS, start);
        set_note(state, KEYS, LAST_GIVEN, place);
        if wants_first {
            set_note(state, KEYS, FIRST_ALIVE, place);
        }
        results
    }
}

/// The upvalues of the function that `pairs` returns, after the cache.
const STEP_SUBJECT: c_int = ffi::lua_upvalueindex(2);
/// The key list, or the length of a table whose keys are just 1, 2, 3 and so on.
const STEP_KEYS: c_int = ffi::lua_upvalueindex(3);
/// The position in the key list of the key that was given last.
const STEP_PLACE: c_int = ffi::lua_upvalueindex(4);

pub unsafe extern "C-unwind" fn pairs(state: *mut lua_State) -> c_int {
    // SAFETY: its upvalue is the cache, and the subject is checked before it is read. Each step is given
    // the upvalues that it expects.
    unsafe {
        ffi::lua_settop(state, SUBJECT);
        if ffi::luaL_getmetafield(state, SUBJECT, c"__pairs".as_ptr()) != ffi::LUA_TNIL {
            ffi::lua_pushvalue(state, SUBJECT);
            ffi::lua_call(state, 1, 3);
            return 3;
        }
        ffi::luaL_checktype(state, SUBJECT, ffi::LUA_TTABLE);
        raw::charge(state, CALL_COST);
        ffi::lua_pushvalue(state, CACHE);
        ffi::lua_pushvalue(state, SUBJECT);
        if push_cached(state) {
            ffi::lua_pushinteger(state, 0);
            ffi::lua_pushcclosure(state, step_through_keys, 4);
        } else if let Some(length) = sequence_length(state) {
            ffi::lua_pop(state, 1);
            ffi::lua_pushinteger(state, length);
            ffi::lua_pushcclosure(state, step_through_sequence, 3);
        } else {
            ffi::lua_pop(state, 1);
            push_new_key_list(state);
            ffi::lua_pushinteger(state, 0);
            ffi::lua_pushcclosure(state, step_through_keys, 4);
        }
        ffi::lua_pushvalue(state, SUBJECT);
        ffi::lua_pushnil(state);
        3
    }
}

/// Both steps act as `next` when they are not called as a loop calls them.
unsafe extern "C-unwind" fn step_through_sequence(state: *mut lua_State) -> c_int {
    // SAFETY: `pairs` made this closure. The subject is read only if it is the table that `pairs` checked.
    unsafe {
        let is_in_loop = ffi::lua_isinteger(state, PREVIOUS) != 0 || ffi::lua_isnil(state, PREVIOUS) != 0;
        if !is_in_loop || ffi::lua_rawequal(state, SUBJECT, STEP_SUBJECT) == 0 {
            return next(state);
        }
        for previous in ffi::lua_tointeger(state, PREVIOUS).max(0)..ffi::lua_tointeger(state, STEP_KEYS) {
            raw::charge(state, KEY_COST);
            ffi::lua_pushinteger(state, previous + 1);
            if ffi::lua_rawgeti(state, SUBJECT, previous + 1) != ffi::LUA_TNIL {
                return 2;
            }
            ffi::lua_pop(state, 2);
        }
        ffi::lua_pushnil(state);
        1
    }
}

unsafe extern "C-unwind" fn step_through_keys(state: *mut lua_State) -> c_int {
    // SAFETY: `pairs` made this closure, with a key list. The subject is read only if it is the table that
    // `pairs` checked.
    unsafe {
        ffi::lua_settop(state, PREVIOUS);
        let last = ffi::lua_tointeger(state, STEP_PLACE);
        let is_in_loop = if last == 0 {
            ffi::lua_isnil(state, PREVIOUS) != 0
        } else {
            is_previous(state, STEP_KEYS, last)
        };
        if !is_in_loop || ffi::lua_rawequal(state, SUBJECT, STEP_SUBJECT) == 0 {
            return next(state);
        }
        let (place, results) = push_alive_from(state, STEP_KEYS, last + 1);
        ffi::lua_pushinteger(state, if results == 2 { place } else { 0 });
        ffi::lua_replace(state, STEP_PLACE);
        results
    }
}

/// Pushes the cache's entry for the subject, and tells whether it is a key list.
///
/// # Safety
/// `state` must be running one of the functions of this file, with a table as its subject.
unsafe fn push_cached(state: *mut lua_State) -> bool {
    // SAFETY: the subject and the cache are tables, and at most two values are pushed.
    unsafe {
        if lianlian_lua::take_new_keys(state, SUBJECT) {
            ffi::lua_pushnil(state);
            store_in_cache(state);
        }
        ffi::lua_pushvalue(state, SUBJECT);
        ffi::lua_rawget(state, CACHE) == ffi::LUA_TTABLE
    }
}

/// Pops a value, which becomes the cache's entry for the subject.
///
/// # Safety
/// `state` must be running one of the functions of this file, with a table as its subject. The value must
/// be on top of the stack.
unsafe fn store_in_cache(state: *mut lua_State) {
    // SAFETY: the subject goes under the value as its key, and the cache is a table.
    unsafe {
        ffi::lua_pushvalue(state, SUBJECT);
        ffi::lua_insert(state, -2);
        ffi::lua_rawset(state, CACHE);
    }
}

/// # Safety
/// `state` must be running one of the functions of this file, with a table as its subject and a key list at
/// `keys`.
unsafe fn note(state: *mut lua_State, keys: c_int, which: i64) -> i64 {
    // SAFETY: `keys` is a table, and what is pushed is popped.
    unsafe {
        ffi::lua_rawgeti(state, keys, which);
        let place = ffi::lua_tointeger(state, -1);
        ffi::lua_pop(state, 1);
        place.max(1)
    }
}

/// # Safety
/// `state` must be running one of the functions of this file, with a table as its subject and a key list at
/// `keys`.
unsafe fn set_note(state: *mut lua_State, keys: c_int, which: i64, place: i64) {
    // SAFETY: `keys` is a table, and the number that is pushed is stored in it.
    unsafe {
        ffi::lua_pushinteger(state, place);
        ffi::lua_rawseti(state, keys, which);
    }
}

/// # Safety
/// There must be a key list at `keys`, and two arguments on the stack.
unsafe fn is_previous(state: *mut lua_State, keys: c_int, place: i64) -> bool {
    // SAFETY: `keys` is a table, and what is pushed is popped.
    unsafe {
        ffi::lua_rawgeti(state, keys, place);
        let is_same = ffi::lua_rawequal(state, -1, PREVIOUS) != 0;
        ffi::lua_pop(state, 1);
        is_same
    }
}

/// The position in the key list of the first key past the previous one.
///
/// # Safety
/// `state` must be running one of the functions of this file, with a table as its subject and a key list at
/// `keys`.
unsafe fn place_after_previous(state: *mut lua_State, keys: c_int) -> i64 {
    // SAFETY: the previous key stays on the stack while its bytes are used, and so does each key that is
    // compared with it. A `Key` that borrows needs no dropping.
    unsafe {
        let last = note(state, keys, LAST_GIVEN);
        if is_previous(state, keys, last) {
            return last + 1;
        }
        let previous = key_at(state, PREVIOUS);
        let (mut low, mut high) = (1, ffi::lua_rawlen(state, keys) as i64 + 1);
        while low < high {
            raw::charge(state, COMPARISON_COST);
            let middle = low.midpoint(high);
            ffi::lua_rawgeti(state, keys, middle);
            if key_at(state, -1).compare(&previous).is_gt() {
                high = middle;
            } else {
                low = middle + 1;
            }
            ffi::lua_pop(state, 1);
        }
        low
    }
}

/// Pushes the first key from `start` on that is still in the subject, and its value; or else nil.
/// Returns the position that it got to, and how many values it pushed.
///
/// # Safety
/// `state` must be running one of the functions of this file, with a table as its subject and a key list at
/// `keys`.
unsafe fn push_alive_from(state: *mut lua_State, keys: c_int, start: i64) -> (i64, c_int) {
    let mut place = start;
    // SAFETY: both are tables, and each round pops the two values that it does not return.
    unsafe {
        while ffi::lua_rawgeti(state, keys, place) != ffi::LUA_TNIL {
            raw::charge(state, KEY_COST);
            ffi::lua_pushvalue(state, -1);
            if ffi::lua_rawget(state, SUBJECT) != ffi::LUA_TNIL {
                return (place, 2);
            }
            ffi::lua_pop(state, 2);
            place += 1;
        }
    }
    (place, 1)
}

/// Calls `visit` with each key of the subject on top of the stack, in Lua's own order, which differs
/// from run to run. Returns how many there were.
///
/// # Safety
/// `state` must be running one of the functions of this file, with a table as its subject. `visit` must
/// leave the stack as it finds it, and must not change the subject.
unsafe fn for_each_key(state: *mut lua_State, mut visit: impl FnMut()) -> u64 {
    let mut count = 0;
    // SAFETY: the last key is on top of the stack for each call of `lua_next`.
    unsafe {
        ffi::lua_pushnil(state);
        while ffi::lua_next(state, SUBJECT) != 0 {
            ffi::lua_pop(state, 1);
            visit();
            count += 1;
        }
    }
    count
}

/// The subject's length, if its keys are just 1, 2, 3 and so on.
///
/// # Safety
/// `state` must be running one of the functions of this file, with a table as its subject.
unsafe fn sequence_length(state: *mut lua_State) -> Option<i64> {
    let mut highest = 0;
    // SAFETY: the visitor only reads the key on top of the stack.
    unsafe {
        let count = for_each_key(state, || {
            let whole = if ffi::lua_isinteger(state, -1) != 0 { ffi::lua_tointeger(state, -1) } else { 0 };
            highest = if whole > 0 { highest.max(whole) } else { i64::MAX };
        });
        raw::charge(state, count * KEY_COST);
        (highest as u64 == count).then_some(highest)
    }
}

/// Pushes the subject's smallest key and its value, or else nil. Returns how many values that is.
///
/// # Safety
/// `state` must be running one of the functions of this file, with a table as its subject.
unsafe fn push_smallest(state: *mut lua_State) -> c_int {
    // SAFETY: the smallest key so far is kept at `slot`, so its bytes last. The visitor pushes nothing.
    unsafe {
        ffi::lua_pushnil(state);
        let (slot, mut smallest) = (ffi::lua_gettop(state), None);
        let count = for_each_key(state, || {
            let key = key_at(state, -1);
            if smallest.as_ref().is_none_or(|smallest| key.compare(smallest).is_lt()) {
                smallest = Some(key);
                ffi::lua_copy(state, -1, slot);
            }
        });
        raw::charge(state, count * (KEY_COST + COMPARISON_COST));
        if count == 0 {
            return 1;
        }
        ffi::lua_pushvalue(state, slot);
        ffi::lua_rawget(state, SUBJECT);
        2
    }
}

/// Sorts the subject's keys, puts the list in the cache, and pushes it.
///
/// # Safety
/// `state` must be running one of the functions of this file, with a table as its subject.
unsafe fn push_new_key_list(state: *mut lua_State) {
    // SAFETY: the subject keeps each key alive. Both lists have room for all keys from the start, so
    // storing in them allocates nothing and raises no error while the `Vec` is alive.
    unsafe {
        // All that can raise an error comes first: afterwards a `Vec` is alive.
        let count = for_each_key(state, || {
            key_at(state, -1);
        });
        raw::charge(state, count * (3 * KEY_COST + COMPARISON_COST * u64::from((count + 1).ilog2())));
        ffi::lua_createtable(state, count as c_int, 0);
        ffi::lua_createtable(state, count as c_int, 0);
        let (sorted, unsorted) = (ffi::lua_gettop(state) - 1, ffi::lua_gettop(state));

        let mut keys = Vec::with_capacity(count as usize);
        for_each_key(state, || {
            let place = keys.len() as i64 + 1;
            keys.push((key_at(state, -1), place));
            ffi::lua_pushvalue(state, -1);
            ffi::lua_rawseti(state, unsorted, place);
        });
        keys.sort_unstable_by(|(one, _), (other, _)| one.compare(other));
        for (place, (_, old_place)) in (1..).zip(keys) {
            ffi::lua_rawgeti(state, unsorted, old_place);
            ffi::lua_rawseti(state, sorted, place);
        }

        ffi::lua_copy(state, sorted, unsorted);
        store_in_cache(state);
    }
}

/// Raises an error for a key that has no order. A string's bytes last as long as the string does.
///
/// # Safety
/// `state` must be running a C function that holds nothing to drop, with a value at `index`.
unsafe fn key_at<'a>(state: *mut lua_State, index: c_int) -> Key<&'a [u8]> {
    // SAFETY: each value is read as the type that it has, so Lua converts nothing.
    unsafe {
        match ffi::lua_type(state, index) {
            ffi::LUA_TNUMBER if ffi::lua_isinteger(state, index) != 0 => {
                Key::Integer(ffi::lua_tointeger(state, index))
            }
            ffi::LUA_TNUMBER => Key::Number(ffi::lua_tonumber(state, index)),
            ffi::LUA_TBOOLEAN => Key::Boolean(ffi::lua_toboolean(state, index) != 0),
            ffi::LUA_TSTRING => {
                let mut length = 0;
                let bytes = ffi::lua_tolstring(state, index, &mut length);
                Key::String(std::slice::from_raw_parts(bytes.cast(), length))
            }
            _ => raw::raise(state, UNORDERED_KEYS),
        }
    }
}
