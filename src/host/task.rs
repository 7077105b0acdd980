//! Work that would hold up a frame.

use std::sync::atomic::AtomicBool;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Long work, described as plain data. A browser has no threads that share memory, so it sends the
/// description to a worker and gets the output back.
pub trait Task: Serialize + DeserializeOwned + Send + 'static {
    type Output: Serialize + DeserializeOwned + Send + 'static;

    /// Should return soon after `stop` is set. Its output is then thrown away.
    fn run(self, stop: &AtomicBool) -> Self::Output;
}

/// Writes a task or its output for the way to or from a worker.
#[cfg(any(test, target_family = "wasm"))]
pub(super) fn encode(value: &impl Serialize) -> Vec<u8> {
    ron::Options::default().without_recursion_limit().to_string(value).expect("a task is plain data").into()
}

#[cfg(any(test, target_family = "wasm"))]
pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> T {
    ron::Options::default().without_recursion_limit().from_bytes(bytes).expect("a task reads what it writes")
}
