//! Arguments that several subcommands share.

use std::hash::{BuildHasher, RandomState};

#[derive(clap::Args)]
pub struct SeedOption {
    /// Picks the deal: any number from 0 to 2^64 - 1
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl SeedOption {
    /// The seed that was asked for, or a new one that is short enough to pass on.
    pub fn or_random(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000)
    }
}

/// One level, with its seed and modifiers.
#[derive(clap::Args)]
pub struct GameOptions {
    /// A Lua file, `pack/stem`, or a stem that only one pack has (see `list`)
    pub level: String,
    #[command(flatten)]
    pub seed: SeedOption,
    /// Adds a modifier, by its id or path; may be given several times
    #[arg(long = "mod", value_name = "M")]
    pub modifiers: Vec<String>,
}
