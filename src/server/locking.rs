//! Taking a lock.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic ends one room or one request, and the rest go on.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
