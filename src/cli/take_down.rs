//! `take-down`: removes something of the player's from a server.

use super::{Outcome, print, short_link};
use crate::content::Home;
use crate::library::keys;

/// Removes what you have shared, published or entered from its server, with its scores
#[derive(clap::Args)]
pub struct Args {
    /// A short link
    link: String,
}

pub fn run(args: Args) -> Outcome {
    let link = short_link::required(&args.link)?;
    keys::signer(&Home::locate(), link.server.clone())?.take_down(&link.id).send()?;
    print(format_args!("Took down {link}."))
}
