//! When a search must stop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::host::Clock;

/// Nodes between two looks at the limits, since reading a clock costs as much as a node.
const STRIDE: u64 = 64;
/// Longer limits are cut to this, so that shares of them cannot overflow.
const LONGEST: Duration = Duration::from_secs(365 * 24 * 60 * 60);

/// A search's allowance, in nodes and perhaps in time. A node is about the work of trying one move.
/// A budget of nodes alone gives the same answer on every machine.
#[derive(Clone)]
pub struct Budget<'a> {
    nodes: u64,
    max_nodes: u64,
    /// A clock that was started with the search, and the time at which the search must end.
    deadline: Option<(Clock, Duration)>,
    stop: Option<&'a AtomicBool>,
    is_spent: bool,
}

impl<'a> Budget<'a> {
    pub fn nodes(max_nodes: u64) -> Self {
        Self { nodes: 0, max_nodes, deadline: None, stop: None, is_spent: max_nodes == 0 }
    }

    pub fn time(time: Duration) -> Self {
        Self::nodes(u64::MAX).within(time)
    }

    /// Also runs out once `time` has passed from now.
    pub fn within(self, time: Duration) -> Self {
        let deadline = Some((Clock::system(), time.min(LONGEST)));
        Self { deadline, is_spent: self.is_spent || time.is_zero(), ..self }
    }

    /// Also runs out once `stop` is set.
    pub fn until(self, stop: &'a AtomicBool) -> Self {
        Self { stop: Some(stop), is_spent: self.is_spent || stop.load(Ordering::Relaxed), ..self }
    }

    /// Counts work that has been done.
    #[inline]
    pub fn spend(&mut self, nodes: usize) {
        let before = self.nodes;
        self.nodes += nodes as u64;
        if before / STRIDE != self.nodes / STRIDE {
            self.is_spent = self.used() >= 1.0;
        }
    }

    /// Counts work that is about to be done, and returns whether the search may go on with it.
    #[inline]
    pub fn afford(&mut self, nodes: usize) -> bool {
        self.spend(nodes);
        !self.is_spent
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.is_spent
    }

    /// How many nodes it has counted.
    pub fn spent(&self) -> u64 {
        self.nodes
    }

    /// The share of the budget that is gone: 1 or more when it all is.
    pub fn used(&self) -> f32 {
        if self.max_nodes == 0 || self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed)) {
            return 1.0;
        }
        let of_nodes = self.nodes as f32 / self.max_nodes as f32;
        match &self.deadline {
            None => of_nodes,
            Some((_, time)) if time.is_zero() => 1.0,
            Some((clock, time)) => of_nodes.max(clock.now().div_duration_f32(*time)),
        }
    }

    /// The share of the budget that is left, from 0 to 1.
    pub fn left(&self) -> f32 {
        (1.0 - self.used()).max(0.0)
    }

    /// Zero if it has no limit of time.
    pub fn time_left(&self) -> Duration {
        self.deadline.as_ref().map(|(clock, time)| time.saturating_sub(clock.now())).unwrap_or_default()
    }

    /// Runs `work` on at most `share` of the whole budget.
    pub fn lend<T>(&mut self, share: f32, work: impl FnOnce(&mut Self) -> T) -> T {
        let max_nodes = ((self.max_nodes as f32 * share) as u64).max(1);
        let mut part = Self { nodes: 0, max_nodes, ..self.clone() };
        if let Some((clock, time)) = &mut part.deadline {
            *time = (*time).min(clock.now() + time.mul_f32(share));
        }
        let result = work(&mut part);
        self.nodes += part.nodes;
        result
    }

    /// Runs `work` on at most `max_nodes` of this budget.
    pub fn lend_nodes<T>(&mut self, max_nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut part = Self { nodes: 0, max_nodes, ..self.clone() };
        let result = work(&mut part);
        self.spend(part.nodes as usize);
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn nodes_allowed(budget: &mut Budget) -> u64 {
        let mut nodes = 0;
        while budget.afford(1) {
            nodes += 1;
        }
        nodes
    }

    #[test]
    fn what_is_lent_is_spent_by_the_lender_too() {
        let mut budget = Budget::nodes(1024);
        assert_eq!(budget.lend(0.25, nodes_allowed), 255);
        assert_eq!(budget.lend_nodes(256, nodes_allowed), 255);
        assert_eq!((budget.left(), nodes_allowed(&mut budget)), (0.5, 511));
    }

    #[test]
    fn a_stop_ends_even_an_endless_budget() {
        let stop = AtomicBool::new(false);
        let mut budget = Budget::time(Duration::MAX).until(&stop);
        assert!(budget.lend(1.0, |part| part.afford(1000)));
        stop.store(true, Ordering::Relaxed);
        assert!(nodes_allowed(&mut budget) < STRIDE);
    }
}
