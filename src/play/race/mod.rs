//! A race from the racer's side. The same session plays one in this process and one on a server.

mod local;
mod remote;
mod session;
mod transport;

pub use self::local::LocalRace;
pub use self::session::{RaceHappening, RaceSession};
pub use self::transport::{Heard, Transport};
