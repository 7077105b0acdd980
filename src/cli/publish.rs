//! `publish`: puts a pack in a server's gallery.

use std::path::PathBuf;

use super::options::ServerOption;
use super::share::parcel_at;
use super::{Outcome, print, report, short_link};
use crate::content::Home;
use crate::library::intake::{self, Expected};
use crate::library::keys;
use crate::remote::gallery::Upload;
use crate::text::Language;

/// Puts a pack in a server's gallery, or updates it there, and prints its link
#[derive(clap::Args)]
pub struct Args {
    /// A folder, a zip or a Lua file
    pack: PathBuf,
    #[command(flatten)]
    server: ServerOption,
    /// The link of the published pack that this one is made from
    #[arg(long, value_name = "LINK")]
    remix_of: Option<String>,
}

pub fn run(args: Args) -> Outcome {
    let server = args.server.required()?;
    let original = args.remix_of.as_deref().map(short_link::required).transpose()?;
    intake::require(&args.pack, Expected::Checkable)?;
    let parcel = parcel_at(&args.pack)?;
    let upload = Upload::published(parcel.stem(), parcel.zip(), original.map(|link| link.id));
    let card = keys::signer(&Home::locate(), server.clone())?.upload(&upload).send()?;
    print(server.short_link(&card.id))?;
    report(Language::English.fill(card.listing.news(), &[&card.version]));
    Ok(())
}
