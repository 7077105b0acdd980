//! The versions of the Lua API.

use super::Keys;

/// What a script's `api` key says. A script sees nothing that came after its own version.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Api {
    #[default]
    V1,
    V2,
}

impl Api {
    /// The advice for a script that uses something newer than its version.
    pub const UPGRADE_HELP: &str = "add `api = 2` to the table that the script returns";
    const NEWEST: i64 = 2;

    /// Levels and modifiers both have this key.
    pub fn read(keys: &mut Keys) -> Self {
        match keys.integer("api", 1..=i64::MAX) {
            None | Some(1) => Self::V1,
            Some(Self::NEWEST) => Self::V2,
            Some(later) => {
                let ours = Self::NEWEST;
                keys.fail(
                    "api",
                    format!("this needs a newer Lianlian: its `api` is {later}, and ours is {ours}"),
                );
                Self::V2
            }
        }
    }
}
