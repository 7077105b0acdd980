//! The versions of the Lua API.

/// What a script's `api` key says. A script sees nothing that came after its own version.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Api {
    #[default]
    V1 = 1,
    V2,
    V3,
}

impl Api {
    pub const NEWEST: Self = Self::V3;

    pub fn numbered(number: i64) -> Option<Self> {
        [Self::V1, Self::V2, Self::V3].into_iter().find(|api| i64::from(api.number()) == number)
    }

    pub fn number(self) -> u8 {
        self as u8
    }

    /// The advice for an older script that uses something of this version.
    pub fn upgrade_help(self) -> String {
        format!("add `api = {}` to the table that the script returns", self.number())
    }
}
