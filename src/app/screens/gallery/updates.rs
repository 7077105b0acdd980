//! Finds out which installed packs have a newer version at the link that they came from.

use super::asking::Asking;
use crate::app::context::Context;
use crate::library::catalog::PackInfo;
use crate::library::following::Following;
use crate::remote::gallery;
use crate::wire::Link;
use crate::wire::gallery::Card;

/// A server that does not answer offers no update, and is not complained about.
pub struct Updates {
    following: Following,
    /// Each link with its newest version, which is 0 until it is known.
    asked: Vec<(Link, Asking<Card>, u32)>,
}

impl Updates {
    pub fn new(context: &Context) -> Self {
        Self { following: Following::load(&context.home), asked: Vec::new() }
    }

    /// The link to fetch `pack` from again, if it has an update.
    pub fn of(&mut self, pack: &PackInfo, context: &mut Context) -> Option<Link> {
        let catalog = context.catalog()?;
        let installed =
            self.following.installed(&catalog).into_iter().find(|found| found.pack.id == pack.id)?;
        if self.asked.iter().all(|(link, ..)| *link != installed.link) {
            self.asked.push((
                installed.link.clone(),
                Asking::new(gallery::card(&installed.link), context),
                0,
            ));
        }
        let (_, asking, newest) = self.asked.iter_mut().find(|(link, ..)| *link == installed.link)?;
        if let Some(Ok(card)) = asking.take() {
            *newest = card.version;
        }
        (*newest > installed.version).then_some(installed.link)
    }
}
