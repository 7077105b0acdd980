//! The allocator of a Lua state. It holds scripts to their memory limit, tells the meter of large
//! values, which make single instructions slow, and reuses small blocks.

use std::cell::Cell;
use std::ffi::c_void;
use std::ptr;
use std::rc::Rc;

use mlua::{Lua, ffi};

use super::budget::{self, MEMORY};
use super::pool::{Loan, POOL};
use super::runtime::Runtime;

/// Freed blocks are kept for reuse if their size is a multiple of `GRAIN` up to `LARGEST_SPARE`.
/// That covers small tables, which hooks make and drop by the million.
const GRAIN: usize = 8;
const LARGEST_SPARE: usize = 256;
const MAX_SPARE_BYTES: usize = 1 << 20;

/// Ordering two strings can take this many times as long for each byte as other work does.
const STRING_SLOWNESS: u64 = 16;

/// Stands between a Lua state and the allocator that mlua gave it, until it is dropped.
pub struct Heap {
    _keeps_state_open: Lua,
    state: *mut ffi::lua_State,
    runtime: Rc<Runtime>,
    inner: ffi::lua_Alloc,
    inner_data: *mut c_void,
    /// Counted from when the heap was installed.
    used: Cell<isize>,
    loan: Loan,
    /// For each size, a list of free blocks. Each block starts with a pointer to the next.
    spares: [Cell<*mut c_void>; LARGEST_SPARE / GRAIN + 1],
    spare_bytes: Cell<usize>,
}

impl Heap {
    pub fn install(lua: &Lua, runtime: &Rc<Runtime>) -> mlua::Result<Rc<Self>> {
        // Unless it knows of some limit, mlua assumes that allocations never fail.
        lua.set_memory_limit(usize::MAX)?;
        let (mut state, mut inner_data) = (ptr::null_mut(), ptr::null_mut());
        // SAFETY: the state lives as long as `lua`, which the heap keeps. The `Rc` keeps the heap in
        // one place, and `drop` takes it out of the state again.
        unsafe {
            lua.exec_raw::<()>((), |main| state = main)?;
            let inner = ffi::lua_getallocf(state, &mut inner_data);
            let heap = Rc::new(Self {
                _keeps_state_open: lua.clone(),
                state,
                runtime: Rc::clone(runtime),
                inner,
                inner_data,
                used: Cell::new(0),
                loan: POOL.loan(),
                spares: [const { Cell::new(ptr::null_mut()) }; _],
                spare_bytes: Cell::new(0),
            });
            ffi::lua_setallocf(state, allocate, Rc::as_ptr(&heap).cast_mut().cast());
            Ok(heap)
        }
    }

    fn spares_of(&self, size: usize) -> Option<&Cell<*mut c_void>> {
        if size.is_multiple_of(GRAIN) { self.spares.get(size / GRAIN) } else { None }
    }

    /// Books a block's change of size, unless that would go past the limit.
    fn book(&self, old_size: usize, new_size: usize) -> bool {
        let used = self.used.get().saturating_add(booked_size(new_size) - booked_size(old_size));
        let is_past_limit = used > MEMORY as isize && used as u64 > MEMORY as u64 * budget::headroom();
        if (is_past_limit || !self.loan.cover(used.max(0) as usize)) && new_size > old_size {
            // Lua now collects all garbage and tries again, which is slow.
            self.runtime.meter.check_soon();
            return false;
        }
        self.used.set(used);
        true
    }

    unsafe fn take_spare(&self, size: usize) -> Option<*mut c_void> {
        let list = self.spares_of(size).filter(|list| !list.get().is_null())?;
        self.spare_bytes.set(self.spare_bytes.get() - size);
        // SAFETY: `free` wrote the pointer to the next block there.
        Some(list.replace(unsafe { list.get().cast::<*mut c_void>().read() }))
    }

    unsafe fn free(&self, block: *mut c_void, size: usize) {
        // SAFETY: Lua has given the block up. One that is kept is large enough for a pointer.
        unsafe {
            match self.spares_of(size) {
                Some(list) if self.spare_bytes.get() < MAX_SPARE_BYTES => {
                    block.cast::<*mut c_void>().write(list.replace(block));
                    self.spare_bytes.set(self.spare_bytes.get() + size);
                }
                _ => drop((self.inner)(self.inner_data, block, size, 0)),
            }
        }
    }
}

impl Drop for Heap {
    fn drop(&mut self) {
        // SAFETY: the state is still open. Every block came from the inner allocator.
        unsafe {
            ffi::lua_setallocf(self.state, self.inner, self.inner_data);
            for size in (GRAIN..=LARGEST_SPARE).step_by(GRAIN) {
                while let Some(block) = self.take_spare(size) {
                    (self.inner)(self.inner_data, block, size, 0);
                }
            }
        }
    }
}

/// A block's size as it counts toward the limit. Where pointers have 32 bits, Lua's small objects
/// are up to 24 bytes smaller. That is added back, so that a script which is past the limit on the
/// desktop is past it in a browser too.
fn booked_size(size: usize) -> isize {
    let size = size.min(isize::MAX as usize / 2);
    let missing = if cfg!(target_pointer_width = "32") { size.min(32) * 3 / 4 } else { 0 };
    (size + missing) as isize
}

/// Lua's `lua_Alloc`. For a new block, `old_size` holds the type of the value in place of a size.
unsafe extern "C" fn allocate(
    heap: *mut c_void,
    block: *mut c_void,
    old_size: usize,
    new_size: usize,
) -> *mut c_void {
    // SAFETY: `install` gave Lua this pointer, and Lua describes its blocks truly.
    unsafe {
        let heap = &*heap.cast::<Heap>();
        if !heap.book(if block.is_null() { 0 } else { old_size }, new_size) {
            return ptr::null_mut();
        }
        if new_size == 0 {
            if !block.is_null() {
                heap.free(block, old_size);
            }
            return ptr::null_mut();
        }
        // A list that grows takes spare blocks too, or those of its sizes would only pile up.
        if let Some(spare) = heap.take_spare(new_size) {
            if !block.is_null() {
                ptr::copy_nonoverlapping(block.cast::<u8>(), spare.cast::<u8>(), old_size.min(new_size));
                heap.free(block, old_size);
            }
            return spare;
        }
        let is_string = block.is_null() && old_size == ffi::LUA_TSTRING as usize;
        heap.runtime.meter.expect_work_on(new_size as u64 * if is_string { STRING_SLOWNESS } else { 1 });
        (heap.inner)(heap.inner_data, block, old_size, new_size)
    }
}
