//! Quick ways to read and make small values. `plain.h` is the C side.

use std::ffi::{CStr, c_int, c_void};
use std::mem::MaybeUninit;

use mlua_sys as ffi;
use mlua_sys::lua_State;

/// The fields of a move, in the order in which [`Names::read_move`] gives them.
pub const MOVE_FIELDS: [&CStr; 5] = [c"from", c"to", c"direction", c"button", c"choice"];

/// A table in Lua's own form. It is valid for as long as Lua holds that table.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct RawTable(*const c_void);

/// A value as it is read with no help from any metatable.
#[derive(Clone, Copy)]
#[repr(C)]
pub enum Plain {
    Other,
    Nil,
    Integer(i64),
    /// The start and the length of a string.
    Word(*const u8, usize),
    /// A table whose `row` and `col` are integers.
    Place(i64, i64),
    /// A table that is two integers and no more, as `{ 1, 2 }` makes it.
    Pair(i64, i64),
    /// Any other table with no metatable.
    Table(RawTable),
    /// A table with a metatable.
    Object,
}

/// The keys that are looked for, as the strings of one Lua state.
#[repr(C)]
pub struct Names {
    row: *const c_void,
    col: *const c_void,
    move_fields: [*const c_void; MOVE_FIELDS.len()],
}

/// The pattern for tables with `N` named fields. `N` is a power of two, so that they have no spare room.
pub struct Shape<const N: usize>(RawTable);

unsafe extern "C-unwind" {
    fn lianlian_read_stack(state: *mut lua_State, names: *const Names, out: *mut Plain, room: c_int)
    -> c_int;
    fn lianlian_read_item(list: RawTable, number: i64, names: *const Names, out: *mut Plain);
    fn lianlian_count_entries(table: RawTable) -> usize;
    fn lianlian_read_move(entry: RawTable, names: *const Names, out: *mut Plain) -> c_int;
    fn lianlian_push_record(state: *mut lua_State, shape: RawTable, values: *const i64);
    fn lianlian_pack_record(state: *mut lua_State, shape: RawTable);
}

/// Pops the top value, and keeps it for as long as the state lives.
unsafe fn keep(state: *mut lua_State) -> *const c_void {
    // SAFETY: the caller has pushed the value, in a protected call.
    unsafe {
        let address = ffi::lua_topointer(state, -1);
        ffi::luaL_ref(state, ffi::LUA_REGISTRYINDEX);
        address
    }
}

impl Names {
    /// # Safety
    /// The call must be protected. The result serves only `state` and its coroutines.
    pub unsafe fn new(state: *mut lua_State) -> Self {
        // SAFETY: each string is popped before the next is pushed.
        let name = |name: &CStr| unsafe {
            ffi::lua_pushstring(state, name.as_ptr());
            keep(state)
        };
        Self { row: name(c"row"), col: name(c"col"), move_fields: MOVE_FIELDS.map(name) }
    }

    /// The values on the stack of the running C function. `None` if there are more than `room` takes.
    ///
    /// # Safety
    /// `state` must be running a C function.
    #[inline]
    pub unsafe fn read_stack<'a>(&self, state: *mut lua_State, room: &'a mut [Plain]) -> Option<&'a [Plain]> {
        // SAFETY: it writes no more values than there is room for.
        let count = unsafe { lianlian_read_stack(state, self, room.as_mut_ptr(), room.len() as c_int) };
        room.get(..count as usize)
    }

    /// # Safety
    /// Lua must still hold `list`.
    #[inline]
    pub unsafe fn read_item(&self, list: RawTable, number: usize) -> Plain {
        let mut item = MaybeUninit::uninit();
        // SAFETY: it always writes the item.
        unsafe {
            lianlian_read_item(list, number as i64, self, item.as_mut_ptr());
            item.assume_init()
        }
    }

    /// The value of each of [`MOVE_FIELDS`]. `None` if the table may have any other.
    ///
    /// # Safety
    /// Lua must still hold `entry`.
    #[inline]
    pub unsafe fn read_move(&self, entry: RawTable) -> Option<[Plain; MOVE_FIELDS.len()]> {
        let mut fields = [Plain::Nil; MOVE_FIELDS.len()];
        // SAFETY: it writes one value for each field.
        (unsafe { lianlian_read_move(entry, self, fields.as_mut_ptr()) } != 0).then_some(fields)
    }
}

impl RawTable {
    /// # Safety
    /// Lua must still hold the table.
    #[inline]
    pub unsafe fn count_entries(self) -> usize {
        // SAFETY: it only reads the table.
        unsafe { lianlian_count_entries(self) }
    }
}

impl<const N: usize> Shape<N> {
    /// # Safety
    /// As for [`Names::new`]. The fields must all differ.
    pub unsafe fn new(state: *mut lua_State, fields: [&CStr; N]) -> Self {
        const { assert!(N.is_power_of_two()) };
        // SAFETY: the table lies just under each number. It has exactly `N` nodes, and each gets the index of
        // its field.
        unsafe {
            ffi::lua_createtable(state, 0, N as c_int);
            for (index, field) in (0..).zip(fields) {
                ffi::lua_pushinteger(state, index);
                ffi::lua_setfield(state, -2, field.as_ptr());
            }
            Self(RawTable(keep(state)))
        }
    }

    /// Pushes a new table with these values in its fields.
    ///
    /// # Safety
    /// The call must be protected, and the stack must have a free slot.
    #[inline]
    pub unsafe fn push(&self, state: *mut lua_State, values: [i64; N]) {
        // SAFETY: the shape holds only indices into `values`.
        unsafe { lianlian_push_record(state, self.0, values.as_ptr()) }
    }

    /// Pops a value for each field, and pushes a new table with them.
    ///
    /// # Safety
    /// As for [`Shape::push`]. The values must be there, and none may be nil.
    #[inline]
    pub unsafe fn pack(&self, state: *mut lua_State) {
        // SAFETY: the shape holds only indices into those values.
        unsafe { lianlian_pack_record(state, self.0) }
    }
}
