//! The command line. Each subcommand is one file with its `Args` and its `run`.

mod admin;
mod bare_file;
mod bin;
mod check;
mod completions;
#[cfg(target_os = "linux")]
mod desktop_entry;
mod duel;
mod edit;
mod engine;
mod export;
mod game_argument;
mod import;
mod import_words;
mod install;
mod join;
mod learn;
mod links;
mod list;
mod new;
mod options;
mod output;
mod overwrite;
mod pack;
mod play;
mod publish;
mod review;
mod room;
mod run;
mod scores;
mod serve;
mod share;
mod short_link;
mod solve;
mod take_down;
mod uninstall;
mod verify;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::options::{GameOptions, SeedOption};
use self::output::{Failure, Format, Outcome, print, report};

/// Lianliankan (连连看) and Gomoku (五子棋), with Lua levels, themes and replays.
///
/// With no command, opens the menu. With a replay or a level in place of the command, opens that.
/// LIANLIAN_HOME replaces the folder that holds mods, replays, progress and settings.
#[derive(Parser)]
#[command(name = "lianlian", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Args),
    Watch(watch::Args),
    Run(run::Args),
    Verify(verify::Args),
    Solve(solve::Args),
    Review(review::Args),
    Check(check::Args),
    Learn(learn::Args),
    List(list::Args),
    New(new::Args),
    Edit(edit::Args),
    Pack(pack::Args),
    Install(install::Args),
    Uninstall(uninstall::Args),
    Bin(bin::Args),
    Export(export::Args),
    Import(import::Args),
    Share(share::Args),
    Publish(publish::Args),
    Scores(scores::Args),
    Links(links::Args),
    TakeDown(take_down::Args),
    Serve(serve::Args),
    Admin(admin::Args),
    Room(room::Args),
    Join(join::Args),
    Engine(engine::Args),
    Match(duel::Args),
    #[cfg(target_os = "linux")]
    DesktopEntry(desktop_entry::Args),
    Completions(completions::Args),
}

fn dispatch(command: Option<Command>) -> Outcome {
    match command {
        None => Ok(crate::window::open(crate::content::Home::locate(), None, None)?),
        Some(Command::Solve(args)) => solve::run(args),
        Some(Command::Review(args)) => review::run(args),
        Some(Command::Run(args)) => run::run(args),
        Some(Command::Verify(args)) => verify::run(args),
        Some(Command::Play(args)) => play::run(args),
        Some(Command::Watch(args)) => watch::run(args),
        Some(Command::List(args)) => list::run(args),
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Learn(args)) => learn::run(args),
        Some(Command::New(args)) => new::run(args),
        Some(Command::Edit(args)) => edit::run(args),
        Some(Command::Pack(args)) => pack::run(args),
        Some(Command::Install(args)) => install::run(args),
        Some(Command::Uninstall(args)) => uninstall::run(args),
        Some(Command::Bin(args)) => bin::run(args),
        Some(Command::Share(args)) => share::run(args),
        Some(Command::Publish(args)) => publish::run(args),
        Some(Command::Scores(args)) => scores::run(args),
        Some(Command::Links(args)) => links::run(args),
        Some(Command::TakeDown(args)) => take_down::run(args),
        Some(Command::Admin(args)) => admin::run(args),
        Some(Command::Serve(args)) => serve::run(args),
        Some(Command::Room(args)) => room::run(args),
        Some(Command::Join(args)) => join::run(args),
        Some(Command::Engine(args)) => engine::run(args),
        Some(Command::Match(args)) => duel::run(args),
        Some(Command::Import(args)) => import::run(args),
        Some(Command::Export(args)) => export::run(args),
        #[cfg(target_os = "linux")]
        Some(Command::DesktopEntry(args)) => desktop_entry::run(args),
        Some(Command::Completions(args)) => completions::run(args),
    }
}

/// The whole program. Exit 0 is success, 1 is bad content or a failed check, and 2 is bad usage.
pub fn main() -> ExitCode {
    let command = if engine::is_named_as_engine() {
        Some(Command::Engine(engine::Args {}))
    } else {
        Cli::parse_from(bare_file::with_implied_command(std::env::args_os().collect(), &Cli::command()))
            .command
    };
    // An install that was killed can leave a large one.
    crate::host::clear_abandoned_drafts(&crate::content::Home::locate().mods());
    crate::library::migration::run(&crate::content::Home::locate()).iter().for_each(report);
    let outcome = dispatch(command);
    crate::experts::pbrain::wait_for_programs();
    outcome.map_or_else(Failure::exit, |()| ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_arguments_are_consistent() {
        Cli::command().debug_assert();
    }
}
