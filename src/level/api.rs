//! The versions of the Lua API.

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
    pub(super) const NEWEST: i64 = 2;
}
