//! `links`: what the player's keys own on a server.

use serde_json::json;

use super::options::ServerOption;
use super::{Format, Outcome};
use crate::content::Home;
use crate::library::keys;
use crate::problem::printable;
use crate::text::Language;
use crate::wire::gallery::Card;

/// Lists what you have shared, published and entered on a server, the newest first
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    server: ServerOption,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: Args) -> Outcome {
    let signer = keys::signer(&Home::locate(), args.server.required()?)?;
    for number in 0..=u16::MAX {
        let page = signer.mine(number).send()?;
        for card in &page.cards {
            let (link, mut object) = (signer.server.short_link(&card.id), json!(card));
            object["link"] = json!(link.to_string());
            args.format.print(&object, format_args!("{link}  {}", in_words(card)))?;
        }
        if !page.has_more {
            break;
        }
    }
    Ok(())
}

pub fn in_words(card: &Card) -> String {
    let author = card.about.author.as_ref().map(|author| format!(", by {author}")).unwrap_or_default();
    printable(&format!("{}: {}{author}", card.status(Language::English), card.about.name.english()))
}
