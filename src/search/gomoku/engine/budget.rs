//! When a search must stop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// A search's allowance. One that is limited by nodes alone gives the same answer every time.
#[derive(Clone, Copy, Debug)]
pub struct Budget<'a> {
    nodes: u64,
    max_nodes: u64,
    clock: Option<(Instant, Duration)>,
    stop: Option<&'a AtomicBool>,
    spent: bool,
}

impl<'a> Budget<'a> {
    pub fn nodes(max_nodes: u64) -> Budget<'a> {
        Budget { nodes: 0, max_nodes, clock: None, stop: None, spent: false }
    }

    /// Also ends the search once `time` has passed since `start`.
    pub fn within(self, start: Instant, time: Duration) -> Budget<'a> {
        Budget { clock: Some((start, time)), ..self }
    }

    /// Also ends the search once `stop` is set.
    pub fn until(self, stop: &'a AtomicBool) -> Budget<'a> {
        Budget { stop: Some(stop), ..self }
    }

    /// Counts a node, and says whether the budget has run out.
    #[inline]
    pub fn spend(&mut self) -> bool {
        self.nodes += 1;
        if self.nodes.is_multiple_of(64) {
            self.spent = self.used() >= 1.0;
        }
        self.spent
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.spent
    }

    /// The share of the budget that is gone: 1 or more when it all is.
    pub fn used(&self) -> f32 {
        if self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed)) {
            return 1.0;
        }
        let of_time = |(start, time): (Instant, Duration)| start.elapsed().div_duration_f32(time);
        (self.nodes as f32 / self.max_nodes as f32).max(self.clock.map_or(0.0, of_time))
    }

    /// Runs `work` on at most `share` of this budget.
    pub fn lend<T>(&mut self, share: f32, work: impl FnOnce(&mut Budget<'a>) -> T) -> T {
        let mut part = Budget {
            nodes: 0,
            max_nodes: ((self.max_nodes as f32 * share) as u64).max(1),
            clock: self.clock.map(|(start, time)| (start, time.min(start.elapsed() + time.mul_f32(share)))),
            ..*self
        };
        let result = work(&mut part);
        self.nodes += part.nodes;
        result
    }
}
