//! Tables that only save time, and that go from one task to the next.

use std::any::Any;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A worker has so many at most: those of the computer and of hints, say.
const MAX_IN_A_WORKER: usize = 2;

thread_local! {
    /// By number, the latest last.
    static IN_THIS_WORKER: RefCell<VecDeque<(u64, Arc<dyn Any + Send + Sync>)>> = RefCell::default();
}

/// Its clones share one value, and one task at a time has that. A browser's worker is sent only its number. If
/// that worker has been sent the number before, it still has the value. Otherwise it starts from the default.
pub struct Kept<T> {
    number: u64,
    value: Arc<Mutex<T>>,
}

impl<T: Default> Default for Kept<T> {
    fn default() -> Self {
        Self { number: super::random(), value: Arc::default() }
    }
}

impl<T> Clone for Kept<T> {
    fn clone(&self) -> Self {
        Self { number: self.number, value: self.value.clone() }
    }
}

impl<T> Kept<T> {
    /// Waits until the task that has it lets go.
    pub fn take(&self) -> MutexGuard<'_, T> {
        self.value.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `None` while a task has it.
    pub fn take_if_free(&self) -> Option<MutexGuard<'_, T>> {
        self.value.try_lock().ok()
    }
}

impl<T> Serialize for Kept<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.number.serialize(serializer)
    }
}

impl<'de, T: Default + Send + 'static> Deserialize<'de> for Kept<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = u64::deserialize(deserializer)?;
        IN_THIS_WORKER.with_borrow_mut(|all| {
            let known =
                all.iter().position(|&(known, _)| known == number).and_then(|index| all.remove(index));
            let value: Arc<Mutex<T>> = known.and_then(|(_, value)| value.downcast().ok()).unwrap_or_default();
            all.push_back((number, value.clone()));
            all.drain(..all.len().saturating_sub(MAX_IN_A_WORKER));
            Ok(Self { number, value })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::task::{decode, encode};

    #[test]
    fn a_worker_that_is_sent_one_again_still_has_its_value() {
        let sent = |kept: &Kept<u32>| decode::<Kept<u32>>(&encode(kept));
        let [first, second, third] = std::array::from_fn(|_| Kept::default());
        *sent(&first).take() = 7;
        assert_eq!([*sent(&second).take(), *sent(&first).take()], [0, 7]);
        drop([sent(&second), sent(&third)]);
        assert_eq!(*sent(&first).take(), 0);
    }
}
