//! `lianlian room`: makes a room on a server.

use serde_json::json;

use super::options::{ChoiceOptions, ServerOption};
use super::{Failure, Format, Outcome};
use crate::content::{Bundle, Home};
use crate::level::PLAYERS;
use crate::library::catalog;
use crate::remote::Invitation;
use crate::script;
use crate::wire::{MAX_CHAIRS, MAX_CLOCK_SECONDS};

/// Makes a room on a server, and prints its link. The game starts when its seats are full
#[derive(clap::Args)]
#[command(mut_arg("players", |players| players.value_parser(clap::value_parser!(u8).range(1..=i64::from(MAX_CHAIRS)))))]
pub struct Args {
    /// A Lua file, `pack/stem`, or a stem that only one pack has (see `list`)
    level: String,
    #[command(flatten)]
    server: ServerOption,
    /// Everybody plays the same deal of a level for one. Such a level is always raced
    #[arg(long)]
    race: bool,
    /// The time that each player has
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_CLOCK_SECONDS)))]
    clock: Option<u32>,
    /// Adds a modifier, by its id or path; may be given several times
    #[arg(long = "mod", value_name = "M")]
    modifiers: Vec<String>,
    #[command(flatten)]
    choices: ChoiceOptions,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: Args) -> Outcome {
    let server = args.server.required()?;
    let mut options = args.choices.chosen();
    // It counts the room's chairs, and in a race each of those has a game for one.
    let players = options.remove(PLAYERS).map(|count| count.parse()).transpose();
    let players = players.map_err(|_| Failure::Usage("`players` is a number".into()))?;
    let home = Home::locate();
    let mut bundle = Bundle { options, ..catalog::bundle(&home, &args.level, &args.modifiers)? };
    if args.race {
        if *script::quietly(|| script::load(&bundle, 0))?.level.presentation.player_counts.start() > 1 {
            return Err(Failure::Usage(
                "only a level for one can be raced, and this is played by turns".into(),
            ));
        }
        bundle.set_players(1);
    }
    let mut invitation = Invitation::new(catalog::with_theme(&home, &bundle), None)?;
    let terms = invitation.terms_mut();
    (terms.players, terms.clock) = (players, args.clock);
    let link = Invitation::link(&server, invitation.request(&server).send())?;
    args.format.print(&json!({ "link": link.to_string() }), &link)
}
