//! Letting a server's quick work go first. A thread that has stepped aside runs only while a processor
//! has nothing else to do, and so do the threads that it starts. That cannot be undone.

use std::cell::Cell;

thread_local! {
    static MAY_STEP_ASIDE: Cell<bool> = const { Cell::new(false) };
}

/// From now on, a script that takes long makes this thread step aside.
pub fn offer_to_step_aside() {
    MAY_STEP_ASIDE.set(true);
}

/// Whether this thread has offered to, and has not done it yet.
pub fn may_step_aside() -> bool {
    MAY_STEP_ASIDE.get()
}

/// Only Linux gives each thread a priority of its own. Elsewhere, threads share the processors equally.
pub fn step_aside() {
    MAY_STEP_ASIDE.set(false);
    #[cfg(target_os = "linux")]
    // SAFETY: it takes only numbers. On Linux, process 0 is the calling thread.
    unsafe {
        libc::setpriority(libc::PRIO_PROCESS, 0, 19);
    }
}
