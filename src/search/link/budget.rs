//! When a search must give up.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Nodes between two looks at the clock and the flag.
const STRIDE: u64 = 64;

/// Counted in nodes, each about the work of one move, or in time.
pub struct Budget<'a> {
    nodes: u64,
    deadline: Option<Instant>,
    stop: Option<&'a AtomicBool>,
    next_look: u64,
}

impl<'a> Budget<'a> {
    /// Gives the same verdict on every machine.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes, deadline: None, stop: None, next_look: nodes }
    }

    pub fn time(time: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time), ..Self::nodes(u64::MAX) }
    }

    /// Also runs out once `stop` is set.
    pub fn until(self, stop: &'a AtomicBool) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// Books work, and tells whether the search may go on.
    pub(super) fn spend(&mut self, nodes: usize) -> bool {
        self.nodes = self.nodes.saturating_sub(nodes as u64);
        if self.nodes < self.next_look {
            self.next_look = self.nodes.saturating_sub(STRIDE);
            let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
            if is_late || self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed)) {
                self.nodes = 0;
            }
        }
        self.nodes > 0
    }

    /// Lends one of `parts` equal parts of what is left.
    pub fn share<T>(&mut self, parts: u32, search: impl FnOnce(&mut Self) -> T) -> T {
        let (now, nodes) = (Instant::now(), self.nodes / u64::from(parts));
        let deadline = self.deadline.map(|deadline| now + deadline.saturating_duration_since(now) / parts);
        let mut share = Self { deadline, stop: self.stop, ..Self::nodes(nodes) };
        let found = search(&mut share);
        self.nodes -= nodes - share.nodes;
        found
    }
}
