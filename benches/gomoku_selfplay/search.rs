//! The one part of the library's `search` that the engine imports.

#[allow(unused_imports, reason = "its tests are not built here")]
#[path = "../../src/search/budget.rs"]
mod budget;

pub use budget::Budget;
