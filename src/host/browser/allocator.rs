//! Rust allocates through the `malloc` of Lua's C library, since two allocators cannot both grow
//! the module's one memory.

use std::alloc::{GlobalAlloc, Layout};
use std::ffi::c_void;

/// What `malloc` aligns every block to.
const MALLOC_ALIGNMENT: usize = 16;

unsafe extern "C" {
    fn malloc(size: usize) -> *mut c_void;
    fn aligned_alloc(alignment: usize, size: usize) -> *mut c_void;
    fn realloc(block: *mut c_void, size: usize) -> *mut c_void;
    fn free(block: *mut c_void);
}

struct Malloc;

#[global_allocator]
static ALLOCATOR: Malloc = Malloc;

// SAFETY: each block has the size and alignment that were asked for, and goes back to the same library.
unsafe impl GlobalAlloc for Malloc {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.align() <= MALLOC_ALIGNMENT {
            // SAFETY: `malloc` takes any size, and its blocks are aligned well enough.
            unsafe { malloc(layout.size()).cast() }
        } else {
            // SAFETY: the alignment is a power of two, and the size is a multiple of it.
            unsafe { aligned_alloc(layout.align(), layout.pad_to_align().size()).cast() }
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, _: Layout) {
        // SAFETY: the block came from the C library, and the caller gives it up.
        unsafe { free(block.cast()) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if layout.align() <= MALLOC_ALIGNMENT {
            // SAFETY: the block came from the C library, and any new one is aligned well enough.
            return unsafe { realloc(block.cast(), size).cast() };
        }
        // SAFETY: the caller vouches for the new size. The blocks are apart, and both hold what is copied.
        unsafe {
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                free(block.cast());
            }
            moved
        }
    }
}
