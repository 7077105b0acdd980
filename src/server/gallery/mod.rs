//! Short links, the gallery and scores. They share one database, `gallery.sqlite`.

mod failure;
mod inspection;
mod orders;
mod pack_file;
mod proof;
mod rates;
mod service;
mod store;
#[cfg(test)]
mod tests;

pub use self::failure::Failure;
pub use self::orders::obey;
pub use self::service::{Gallery, Policy};
pub use self::store::{Moderated, Queue, Store, filling};
