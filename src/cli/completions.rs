use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Outcome, print};

/// Prints a script that completes these commands in a shell
#[derive(clap::Args)]
pub struct Args {
    shell: Shell,
}

pub fn run(args: Args) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "lianlian", &mut script);
    print(String::from_utf8_lossy(&script).trim_end())
}
