//! The memory that all the games of a process share. Each game has limits of its own, but a server has
//! thousands of games, and an allocation that fails would end them all.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Memory is lent in steps of this size, and the first step is free. So an ordinary game borrows nothing,
/// and goes on whatever the others hold.
const STEP: usize = 1 << 20;

pub static POOL: Pool = Pool::new();

/// It has no limit until it is given one.
pub struct Pool {
    steps: AtomicUsize,
    lent: AtomicUsize,
}

impl Pool {
    const fn new() -> Self {
        Self { steps: AtomicUsize::new(usize::MAX), lent: AtomicUsize::new(0) }
    }

    pub fn limit(&self, bytes: usize) {
        self.steps.store(bytes / STEP, Relaxed);
    }

    pub fn loan(&'static self) -> Loan {
        Loan { pool: self, steps: Cell::new(0) }
    }
}

/// What one user of memory has borrowed. Dropping it pays that back.
pub struct Loan {
    pool: &'static Pool,
    steps: Cell<usize>,
}

impl Loan {
    /// Grows or shrinks to fit `bytes`. False if the pool has too little left.
    #[inline]
    pub fn cover(&self, bytes: usize) -> bool {
        bytes / STEP == self.steps.get() || self.resize(bytes / STEP)
    }

    #[cold]
    fn resize(&self, steps: usize) -> bool {
        let (had, limit) = (self.steps.get(), self.pool.steps.load(Relaxed));
        let relent = |lent: usize| Some(lent - had + steps).filter(|&lent| steps < had || lent <= limit);
        let is_granted = self.pool.lent.fetch_update(Relaxed, Relaxed, relent).is_ok();
        if is_granted {
            self.steps.set(steps);
        }
        is_granted
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        self.cover(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_one_game_holds_no_other_can_borrow_but_a_small_game_needs_nothing() {
        static SMALL: Pool = Pool::new();
        SMALL.limit(10 * STEP);
        let (greedy, other) = (SMALL.loan(), SMALL.loan());
        assert!(greedy.cover(10 * STEP) && !greedy.cover(11 * STEP));
        assert!(other.cover(STEP - 1) && !other.cover(STEP));
        assert!(greedy.cover(8 * STEP) && other.cover(2 * STEP) && !other.cover(3 * STEP));
        drop(greedy);
        assert!(other.cover(10 * STEP));
    }
}
