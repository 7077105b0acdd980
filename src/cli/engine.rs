use std::io;
use std::path::Path;

use super::Outcome;
use crate::experts::pbrain;

/// Plays Gomoku over the Gomocup protocol, on standard input and output
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Outcome {
    Ok(pbrain::serve(io::BufReader::new(io::stdin()), io::stdout().lock())?)
}

/// Managers start an engine with no arguments, and know it by a name that starts with `pbrain-`.
pub fn is_named_as_engine() -> bool {
    let program = std::env::args_os().next().unwrap_or_default();
    let name = Path::new(&program).file_name().unwrap_or_default();
    name.to_string_lossy().to_ascii_lowercase().starts_with("pbrain-")
}
